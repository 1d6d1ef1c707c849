#include "editor/formats/Files.h"

#include "editor/formats/QuakeImport.h"
#include "runtime/map/Text.h"
#include "runtime/review/EncounterText.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

bool hasExtension(const fs::path& path, std::string_view extension)
{
    return equalIgnoringCase(path.extension().string(), extension);
}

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

bool isNativeMap(const fs::path& path)
{
    return hasExtension(path, ".bwmap");
}

Result<LoadedMap> openMap(const fs::path& path)
{
    std::error_code ignored;
    if (isNativeMap(path) || fs::is_directory(path, ignored)) {
        return loadMap(path);
    }
    const Result<std::string> text = readTextFile(path);
    if (!text) {
        return std::unexpected(text.error());
    }
    if (!hasExtension(path, ".map")) {
        return std::unexpected(Problem{path.string(), 0, "is not a format that Brushwalk reads; use .bwmap or .map"});
    }
    return importQuakeMap(*text, path.string());
}

Result<void> saveMap(const Map& map, const fs::path& path)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "the name must end in .bwmap, which is the format that Brushwalk writes");
    }
    return writeAtomically(path, writeMap(map));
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
