#pragma once

#include "editor/formats/FileSet.h"
#include "runtime/map/Map.h"
#include "runtime/storage/Output.h"

namespace brushwalk {

/// A map in another format, made but not yet written, so that the user can first hear what it lacks.
struct Conversion {
    /// The file that the user named.
    std::filesystem::path path;
    FileKind kind = FileKind::Map;
    FileSet files;
    /// A sentence, without its full stop, for each kind of thing that the format cannot hold.
    std::vector<std::string> losses;

    /// Into a folder that exists. On failure, which cancelling is too, everything is left as it was. A map that it
    /// replaces is backed up.
    Result<void> write(const Progress& progress = {}) const;
};

/// To `.bwmap`, `.map`, `.glb` or `.obj`, as the extension says. It is refused if it would replace a file of another
/// kind, or pack one that `checkPackable` does not allow.
Result<Conversion> convertMap(const Map& map, const std::filesystem::path& path, const Progress& progress = {},
                              std::span<const std::filesystem::path> allowedFolders = {});

} // namespace brushwalk
