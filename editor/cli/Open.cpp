#include "editor/cli/Commands.h"
#include "editor/formats/GameTextures.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/map/Project.h"

namespace brushwalk::cli {

Result<LoadedMap> open(const std::string& file, const Arguments& arguments)
{
    Result<LoadedMap> loaded = openMap(file, arguments.plan);
    if (!loaded) {
        return loaded;
    }
    if (const GameProfile* game = gameNamed(arguments.game)) {
        loaded->map.apply(changeOfGame(loaded->map, *game, texturesBeside(loaded->map.folder)));
    }
    if (!arguments.player.empty()) {
        // What dying does belongs to the level.
        const PlayerKey& onDeath = playerKeyNamed("onDeath");
        MapChange change{.player = PlayerSettings()
                                       .withPreset(arguments.player)
                                       ->with(onDeath, onDeath.toJson(loaded->map.player()))
                                       .value()};
        if (loaded->map.project()) {
            Project project = *loaded->map.project();
            project.player = PlayerSettings();
            change.project = std::make_shared<const Project>(std::move(project));
        }
        loaded->map.apply(change);
    }
    for (const std::filesystem::path& folder : arguments.assets) {
        addAssetFolder(loaded->map, std::filesystem::canonical(folder));
        joinSources(*loaded, file, modelReader());
        // Once more, for what the instances hold.
        addAssetFolder(loaded->map, std::filesystem::canonical(folder));
        fitBareActors(loaded->map);
    }
    return loaded;
}

} // namespace brushwalk::cli
