#include "editor/analysis/MapSummary.h"
#include "editor/cli/Commands.h"
#include "runtime/assets/AssetWarnings.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/parts/games/GameProfile.h"

namespace brushwalk::cli {
namespace {

std::string spawnJson(const Entity* spawn)
{
    JsonObject object;
    object.add("position", spawn->origin()).add("yaw", spawn->yaw).add("id", spawn->id);
    return object.add("class", spawn->className).add("name", spawn->name).text();
}

std::string infoJson(const Map& map, const std::vector<Problem>& warnings)
{
    const Bounds bounds = map.bounds();
    JsonObject object;
    object.add("brushes", map.brushes().size()).add("patches", map.patches().size());
    object.add("entities", map.entities().size());
    object.add("bounds", bounds.isNone() ? std::nullopt : std::optional(bounds));
    object.add("game", gameOf(map).name).add("gameAssumed", map.game().isAssumed);
    object.add("preset", map.playerSettings().preset());
    object.addRaw("spawns", jsonArray(map.spawns(), spawnJson));
    object.addRaw("missingMaterials", jsonArray(missingMaterials(map)));
    object.addRaw("warnings", jsonArray(warnings, [](const Problem& warning) { return toJson(warning.text()); }));
    return object.text();
}

void printInfo(const Map& map, const std::string& file)
{
    std::cout << file << ": " << describeSize(map) << '\n';
    if (const Bounds bounds = map.bounds(); !bounds.isNone()) {
        std::cout << "Bounds: " << readable(bounds.min) << " to " << readable(bounds.max) << '\n';
    }
    std::cout << "Game: " << gameOf(map).name
              << (map.game().isAssumed ? " (assumed, since the file does not say; --game chooses another)" : "")
              << '\n';
    std::cout << "Player: " << map.playerSettings().preset() << " preset\n";
    const std::vector<const Entity*> spawns = map.spawns();
    std::cout << "Spawns: " << spawns.size() << '\n';
    for (const Entity* spawn : spawns) {
        std::cout << "  " << (spawn->name.empty() ? spawn->className : spawn->name) << " at "
                  << readable(spawn->origin()) << ", yaw " << readable(spawn->yaw) << '\n';
    }
    if (const std::vector<std::string> missing = missingMaterials(map); !missing.empty()) {
        std::cout << "Materials without an image: " << joined(missing, ", ") << '\n';
    }
}

} // namespace

int info(const LoadedMap& loaded, const Arguments& arguments)
{
    const MaterialLibrary library(loaded.map);
    std::vector<Problem> warnings = assetWarnings(loaded.map, library);
    reportWarnings(warnings);
    warnings.insert(warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    if (arguments.json) {
        std::cout << infoJson(loaded.map, warnings) << '\n';
    } else {
        printInfo(loaded.map, arguments.map);
    }
    return exitFine;
}

} // namespace brushwalk::cli
