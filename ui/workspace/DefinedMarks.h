#pragma once

#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// From now on, outlines each point entity of a defined class in its size and colour.
void markDefinedEntities(Workspace& workspace);

} // namespace brushwalk
