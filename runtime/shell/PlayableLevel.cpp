#include "runtime/shell/PlayableLevel.h"

#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetWarnings.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/lighting/LightBake.h"
#include "runtime/map/MapFile.h"
#include "runtime/parts/games/GameChange.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

void checkAssets(const Map& map, const MaterialLibrary& library, const std::string& file)
{
    reportWarnings(assetWarnings(map, library));
    if (const std::optional<Problem> missing = missingMaterialsWarning(map, library)) {
        reportWarnings(std::array{Problem{file, 0, missing->what}});
    }
}

} // namespace

Result<Map> loadForPlay(const std::filesystem::path& path)
{
    Result<LoadedMap> loaded = loadMap(path, {}, modelReader());
    if (std::error_code ignored;
        !loaded && std::filesystem::is_regular_file(path, ignored) && !hasExtension(path, ".bwmap")) {
        return std::unexpected(Problem{
            path.string(), 0, "is not a .bwmap. Other levels must be exported first: brushwalk-cli export MAP FOLDER"});
    }
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    migrateImport(loaded->map);
    if (!loaded->faults.empty()) {
        return std::unexpected(loaded->faults.front());
    }
    reportWarnings(loaded->warnings);
    fitBareActors(loaded->map);
    return std::move(loaded->map);
}

Placement startOfPlay(const Map& map, const std::string& file)
{
    if (const Result<Placement> spawn = findSpawn(map)) {
        return *spawn;
    }
    reportWarnings(std::array{Problem{file, 0, "the map has no spawn; play starts on its widest brush"}});
    return placeWithoutSpawn(map);
}

void showForPlay(SceneView& view, LiveMaterials& materials, const Map& map, const std::string& file)
{
    materials.follow(map);
    std::error_code ignored;
    const std::filesystem::path named = file;
    const std::filesystem::path bake =
        bakeFileOf(std::filesystem::is_directory(named, ignored) ? named / exportedMapName : named);
    view.omitAids();
    // Checking the assets decodes the images. Drafts need that for the first frame; a bake is read meanwhile.
    if (std::filesystem::is_regular_file(bake, ignored)) {
        view.showMap(map, bake);
        checkAssets(map, materials.library(), file);
    } else {
        checkAssets(map, materials.library(), file);
        view.showMap(map);
    }
}

const Entity* LevelFinish::observe(const Simulation& simulation)
{
    const std::vector<Part>& parts = simulation.entityGraph().parts();
    const auto isDone = [this](const Part& part) {
        return part.kind != Part::Kind::Goal || (!part.isExit && m_touched.contains(part.id));
    };
    for (const Event& event : simulation.events()) {
        if (event.kind == Event::Kind::Reset || (event.isDeath() && simulation.player().onDeath == OnDeath::Restart)) {
            m_touched.clear();
        } else if (event.kind == Event::Kind::Goal) {
            m_touched.insert(event.entity);
            if (simulation.entityGraph().partOf(event.entity)->isExit || std::ranges::all_of(parts, isDone)) {
                return simulation.map().entity(event.entity);
            }
        }
    }
    return nullptr;
}

} // namespace brushwalk
