#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace brushwalk {

/// A row with the options of the chosen tool, and fields for exact turns, scales and shears.
QWidget* makeToolOptions(Workspace& workspace);

} // namespace brushwalk
