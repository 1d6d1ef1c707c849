#include "runtime/base/Report.h"
#include "runtime/map/MapFile.h"
#include "runtime/sim/Replay.h"

using namespace brushwalk;

namespace {

Result<void> printHashes(const Map& map, const CollisionWorld& world, const Result<Walk>& walk)
{
    const Result<Placement> start = walk ? walk->startIn(map) : std::unexpected(walk.error());
    if (!start) {
        return std::unexpected(start.error());
    }
    Simulation simulation(map, world, *start);
    for (Replay replay(*walk); !replay.finished();) {
        replay.advance(simulation);
        std::cout << simulation.state().tick << ' ' << simulation.state().hash() << '\n';
    }
    return {};
}

} // namespace

// Prints the hash of every tick of a walk, and of the map's routes, with nothing but the libraries that need no Qt.
int main(int argc, char** argv)
{
    const Result<LoadedMap> loaded = argc == 3 ? loadMap(argv[1]) : refusal("Usage: brushwalk-hashes MAP WALK");
    if (!loaded) {
        return reportFailure(loaded.error());
    }
    const CollisionWorld world(loaded->map);
    Result<void> played = printHashes(loaded->map, world, loadWalk(argv[2]));
    for (const PinnedWalk& route : loaded->map.routes) {
        played = played ? printHashes(loaded->map, world, parseWalk(route, argv[1])) : played;
    }
    return played ? exitFine : reportFailure(played.error());
}
