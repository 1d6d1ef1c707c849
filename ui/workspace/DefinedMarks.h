#pragma once

#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// From now on, gives each point entity of a defined class its box, its name, an arrow for its facing, and its model.
void markDefinedEntities(Workspace& workspace);

} // namespace brushwalk
