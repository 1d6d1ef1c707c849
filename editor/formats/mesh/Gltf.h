#pragma once

#include "editor/formats/mesh/MeshScene.h"

namespace brushwalk {

/// Binary glTF 2.0, with its images inside. Throws ReadFailure when cancelled, or too large for the format.
std::string writeGlb(const MeshScene& scene, const Progress& progress = {});

} // namespace brushwalk
