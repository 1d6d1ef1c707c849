#include "editor/formats/MapReaders.h"

#include "editor/formats/GameTextures.h"
#include "editor/formats/fgd/Definitions.h"
#include "editor/formats/genesis/GenesisImport.h"
#include "editor/formats/merge/ConflictedFile.h"
#include "editor/formats/plans/PlanLevel.h"
#include "editor/formats/quake/QuakeImport.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/LinkedFile.h"
#include "runtime/map/Merging.h"

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// The look takes over the sources that were found, so that the map keeps them wherever it is saved.
void adoptSourcesBeside(Map& map, const fs::path& file)
{
    // The two differ for a symbolic link, which may have some of the files beside it.
    for (const fs::path& folder : {wholePathOf(file).parent_path(), folderOf(file)}) {
        map.folder = folder;
        Look look = map.look();
        look.textures = textureSourcesOf(map);
        std::error_code ignored;
        std::erase_if(look.textures, [&](const fs::path& source) { return !fs::exists(source, ignored); });
        if (look.definitions.empty()) {
            look.definitions = definitionFilesBeside(map);
        }
        map.apply({.look = look});
    }
}

} // namespace

Result<LoadedMap> openNativeMap(const fs::path& path, const PlanOptions& /*options*/, const Progress& progress)
{
    const Result<std::string> text = readTextFile(path);
    Result<LoadedMap> loaded =
        text ? parseMapWithConflicts(*text, path.string(), folderOf(path), progress) : std::unexpected(text.error());
    if (loaded) {
        migrateImport(loaded->map);
        adoptFilesBesideLink(loaded->map, path);
        fitBareActors(loaded->map);
        prepareForMerging(loaded->map);
    }
    return loaded;
}

Result<LoadedMap> openQuakeMap(const fs::path& path, const PlanOptions& /*options*/, const Progress& progress)
{
    const Result<std::string> bytes = readFile(path);
    std::vector<Problem> damaged;
    Result<LoadedMap> loaded =
        bytes ? importQuakeMap(*bytes, path.string(), progress, texturesBeside(folderOf(path), &damaged))
              : std::unexpected(bytes.error());
    if (loaded) {
        loaded->warnings.insert(loaded->warnings.end(), damaged.begin(), damaged.end());
        adoptSourcesBeside(loaded->map, path);
        const std::vector<Problem> failures = readDefinitions(loaded->map.look().definitions).failures;
        loaded->warnings.insert(loaded->warnings.end(), failures.begin(), failures.end());
    }
    return loaded;
}

Result<LoadedMap> openFloorPlan(const fs::path& path, const PlanOptions& options, const Progress& progress)
{
    const Result<FloorPlan> plan = readFloorPlan(path);
    return plan ? levelFromPlan(*plan, options, path, progress) : std::unexpected(plan.error());
}

Result<LoadedMap> openGenesisLevel(const fs::path& path, const PlanOptions& /*options*/, const Progress& progress)
{
    const Result<std::string> text = readTextFile(path);
    return text ? importGenesisLevel(*text, path, progress) : std::unexpected(text.error());
}

} // namespace brushwalk
