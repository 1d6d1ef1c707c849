#pragma once

#include "runtime/assets/Archive.h"

#include <span>

namespace brushwalk {

/// A loose file, or one inside an archive.
struct GameFile {
    /// What holds its bytes on disk: the file itself, or its archive.
    std::filesystem::path holder;
    std::shared_ptr<const Archive> archive;
    std::string member;

    /// For one in an archive, as if that were a folder.
    std::filesystem::path path() const { return archive ? holder / member : holder; }
    Result<std::string> read() const;
};

/// A game's search path: archives and folders, of which the first that has a file gives it. Names start at the game's
/// folder, as `pics/colormap.pcx` does, and match in any letter case. None leads above that folder.
class GameFiles {
public:
    explicit GameFiles(std::span<const std::filesystem::path> places);
    /// The folder's archives, and then its loose files, as in Quake, Quake 2 and Quake 3.
    static GameFiles in(const std::filesystem::path& folder);

    std::optional<GameFile> find(std::string_view name) const;
    /// Its copy in each place that has one.
    std::vector<GameFile> findAll(std::string_view name) const;
    /// The names, in lower case and sorted, of the files directly in this folder that have this extension.
    std::vector<std::string> namesIn(std::string_view folder, std::string_view extension) const;

    /// The archives that cannot be read.
    std::vector<Problem> warnings() const;

private:
    struct Place {
        std::filesystem::path path;
        /// Null for a folder.
        std::shared_ptr<const Archive> archive;

        std::optional<GameFile> find(std::string_view name) const;
    };

    std::vector<Place> m_places;
};

/// In lower case and with forward slashes, as games compare the names of files and shaders.
std::string gameNameOf(std::string_view written);

} // namespace brushwalk
