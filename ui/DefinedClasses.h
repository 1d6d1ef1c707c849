#pragma once

#include "ui/Workspace.h"

namespace brushwalk {

/// What choosing a class from a list does: a defined class that is made of brushes is given to the selected ones, and
/// any other is placed by the next click.
void useClass(ToolBox& tools, const std::string& className);

/// From now on, outlines each point entity of a defined class in its size and colour.
void markDefinedEntities(Workspace& workspace);

} // namespace brushwalk
