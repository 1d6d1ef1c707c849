#include "editor/formats/Files.h"

#include "runtime/map/Paths.h"
#include "runtime/map/Text.h"
#include "runtime/review/EncounterText.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

Map onlyWhatPlays(Map map)
{
    MapChange removal;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->omitted) {
            removal.remove(map, id);
        }
    }
    map.apply(removal);
    map.routes.clear();
    return map;
}

/// The folder and those of its parents that do not exist, innermost first.
std::vector<fs::path> missingFolders(const fs::path& folder)
{
    std::vector<fs::path> missing;
    std::error_code ignored;
    for (fs::path path = folder;
         path.has_relative_path() && fs::symlink_status(path, ignored).type() == fs::file_type::not_found;
         path = path.parent_path()) {
        missing.push_back(path);
    }
    return missing;
}

} // namespace

Result<void> saveMap(const Map& map, const fs::path& path)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "the name must end in .bwmap, which is the format that Brushwalk writes");
    }
    return writeAtomically(path, writeMap(map, folderOf(path)));
}

Result<void> exportMap(const Map& map, const fs::path& folder)
{
    const std::vector<fs::path> created = missingFolders(folder);
    std::error_code error;
    fs::create_directories(folder, error);
    Result<void> written =
        error ? unwritable(folder, error.message()) : saveMap(onlyWhatPlays(map), folder / exportedMapName);
    if (!written) {
        for (const fs::path& path : created) {
            fs::remove(path, error);
        }
    }
    return written;
}

Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters, const fs::path& path)
{
    if (hasExtension(path, ".csv")) {
        return writeAtomically(path, encountersCsv(map, encounters));
    }
    return hasExtension(path, ".json") ? writeAtomically(path, encountersJson(encounters) + "\n")
                                       : unwritable(path, "the name must end in .csv or .json");
}

} // namespace brushwalk
