#pragma once

#include "editor/formats/Formats.h"

// The one way in which a map is saved or converted, for the window and the command line alike.

namespace brushwalk {

enum class Overwrite : std::uint8_t {
    /// Only a file of the same kind is replaced, and a map only once it is backed up.
    IfSafe,
    /// The user is saving over this very file, and would otherwise lose work: it may be damaged, and a backup that
    /// fails is only reported.
    Agreed,
};

struct Written {
    /// Why the map that was there has no backup.
    std::optional<Problem> notBackedUp;
};

/// A map as files, made but not yet written, so that the user can first hear what they lack.
struct Conversion {
    /// The file that the user named.
    std::filesystem::path path;
    const MapFormat* format = nullptr;
    Overwrite overwrite = Overwrite::IfSafe;
    FileSet files;
    /// A sentence, without its full stop, for each kind of thing that the format cannot hold.
    std::vector<std::string> losses;

    /// Into a folder that exists. On failure, which cancelling is too, everything is left as it was. A map that it
    /// replaces is backed up.
    Result<Written> write(const Progress& progress = {}) const;
};

/// To the format that the extension names. It is refused if it would pack a file that `checkPackable` does not allow.
Result<Conversion> convertMap(const Map& map, const std::filesystem::path& path, const Progress& progress = {},
                              std::span<const std::filesystem::path> allowedFolders = {},
                              Overwrite overwrite = Overwrite::IfSafe);

/// Converts to a `.bwmap` and writes that. In another folder, the map may go on packing what it could pack before.
Result<Written> saveMap(const Map& map, const std::filesystem::path& path, const Progress& progress = {},
                        Overwrite overwrite = Overwrite::IfSafe);

} // namespace brushwalk
