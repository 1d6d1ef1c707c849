#include "editor/formats/ImpactsFile.h"

#include "runtime/base/Paths.h"
#include "runtime/review/EncounterText.h"

namespace brushwalk {

namespace fs = std::filesystem;

Result<void> saveEncounters(const Map& map, std::span<const Encounter* const> encounters, const fs::path& path)
{
    if (hasExtension(path, ".csv")) {
        return writeOutput(path, FileKind::ImpactsCsv, encountersCsv(map, encounters));
    }
    return hasExtension(path, ".json") ? writeOutput(path, FileKind::ImpactsJson, encountersJson(encounters) + "\n")
                                       : unwritable(path, "the name must end in .csv or .json");
}

} // namespace brushwalk
