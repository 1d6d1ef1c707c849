#pragma once

#include "runtime/assets/Model.h"

// Quake's models, which FGD files name.

namespace brushwalk {

/// The first frame in the first skin, facing +Z with Y up. `palette` is 256 RGB triples, or empty for grey. Throws
/// ReadFailure.
Model decodeMdl(std::string_view bytes, std::string_view palette);

/// The path may lead through a PAK or a PK3 as if that were a folder. The palette is the game's, from a folder above.
Result<Model> loadMdl(const std::filesystem::path& path);

} // namespace brushwalk
