#pragma once

#include "editor/tools/ToolBox.h"

namespace brushwalk {

/// What choosing a class from a list does: a defined class that is made of brushes is given to the selected ones, and
/// any other is placed by the next click.
void useClass(ToolBox& tools, const std::string& className);

} // namespace brushwalk
