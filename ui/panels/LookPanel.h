#pragma once

#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// The map's ambient light, sun, sky and avatar.
QWidget* makeLookPanel(Workspace& workspace);

} // namespace brushwalk
