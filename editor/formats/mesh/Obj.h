#pragma once

#include "editor/formats/FileSet.h"
#include "editor/formats/mesh/MeshScene.h"

namespace brushwalk {

/// A Wavefront OBJ at the path, with its `.mtl` and a folder of PNGs beside it. Those take other names where the
/// user has files of their own. Throws ReadFailure.
FileSet writeObj(const MeshScene& scene, const std::filesystem::path& path, const Progress& progress = {});

} // namespace brushwalk
