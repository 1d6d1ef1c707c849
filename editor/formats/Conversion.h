#pragma once

#include "editor/formats/FileSet.h"
#include "runtime/map/Map.h"

namespace brushwalk {

/// A map in another format, made but not yet written, so that the user can first hear what it lacks.
struct Conversion {
    FileSet files;
    /// A sentence, without its full stop, for each kind of thing that the format cannot hold.
    std::vector<std::string> losses;

    /// Into a folder that exists. On failure, which cancelling is too, everything is left as it was.
    Result<void> write(const Progress& progress = {}) const;
};

/// To `.bwmap`, `.map`, `.glb` or `.obj`, as the extension says.
Result<Conversion> convertMap(const Map& map, const std::filesystem::path& path, const Progress& progress = {});

} // namespace brushwalk
