#pragma once

#include "ui/Workspace.h"

namespace brushwalk {

enum class OtherFormat : std::uint8_t { QuakeMap, Gltf, Obj };

/// Asks for a file, says what the format cannot hold of the map, and writes it. The document keeps its own file.
void exportAs(Workspace& workspace, QWidget* window, OtherFormat format);

} // namespace brushwalk
