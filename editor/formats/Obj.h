#pragma once

#include "editor/formats/FileSet.h"
#include "editor/formats/MeshScene.h"

namespace brushwalk {

/// A Wavefront OBJ at the path, with its `.mtl` and a folder of PNGs beside it. Throws ReadFailure when cancelled.
FileSet writeObj(const MeshScene& scene, const std::filesystem::path& path, const Progress& progress = {});

} // namespace brushwalk
