#pragma once

#include "editor/tools/ToolBox.h"

namespace brushwalk {

/// Sets down an instance of a `.bwmap`, or a prop of a model, on the surface under the pointer. The user has chosen the
/// file, so an export may pack it.
void placeFileAt(ToolBox& tools, const Pointer& pointer, const std::filesystem::path& file,
                 std::string_view collision = "none");

} // namespace brushwalk
