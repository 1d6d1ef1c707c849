#include "editor/formats/Files.h"

#include "runtime/map/MapFileProgress.h"
#include "runtime/map/Text.h"
#include "runtime/review/EncounterText.h"

namespace brushwalk {

namespace fs = std::filesystem;

Result<void> saveMap(const Map& map, const fs::path& path)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "the name must end in .bwmap, which is the format that Brushwalk saves");
    }
    const Result<std::string> text = mapTextFor(map, path);
    return text ? writeAtomically(path, *text) : std::unexpected(text.error());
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
