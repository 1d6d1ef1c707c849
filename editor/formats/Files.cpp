#include "editor/formats/Files.h"

#include "editor/formats/Backups.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/MapFileProgress.h"
#include "runtime/review/EncounterText.h"

namespace brushwalk {

namespace fs = std::filesystem;

Result<std::string> textToSave(const Map& map, const fs::path& path, const Progress& progress)
{
    if (map.folder.empty() || map.folder == folderOf(path)) {
        return mapTextFor(map, path, progress);
    }
    Map moved = map;
    moved.apply(pinnedAssetsOf(map));
    return mapTextFor(moved, path, progress);
}

Result<void> saveMap(const Map& map, const fs::path& path)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "the name must end in .bwmap, which is the format that Brushwalk saves");
    }
    const Result<std::string> text = textToSave(map, path);
    return text ? replaceMap(path, FileKind::Map, *text) : std::unexpected(text.error());
}

Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters, const fs::path& path)
{
    if (hasExtension(path, ".csv")) {
        return writeOutput(path, FileKind::ImpactsCsv, encountersCsv(map, encounters));
    }
    return hasExtension(path, ".json") ? writeOutput(path, FileKind::ImpactsJson, encountersJson(encounters) + "\n")
                                       : unwritable(path, "the name must end in .csv or .json");
}

} // namespace brushwalk
