#pragma once

#include "ui/walktest/PlayMode.h"

namespace brushwalk {

/// What fired what in the latest play, beside the items, flags and counters of its present tick.
QWidget* makeLogicPanel(Workspace& workspace, PlayMode& play);

} // namespace brushwalk
