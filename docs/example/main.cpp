#include "runtime/map/MapFile.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Simulation.h"
#include "runtime/sim/Start.h"

#include <iostream>

using namespace brushwalk;

// Walks ahead from a map's spawn for two seconds.
int main(int argc, char** argv)
{
    const Result<LoadedMap> loaded = argc == 2 ? loadMap(argv[1]) : refusal("Usage: stroll MAP");
    const Result<Placement> spawn = loaded ? findSpawn(loaded->map) : std::unexpected(loaded.error());
    if (!spawn) {
        std::cerr << spawn.error().text() << '\n';
        return 2;
    }
    const CollisionWorld world(loaded->map);
    Simulation simulation(loaded->map, world, *spawn);
    for (int tick = 0; tick < 2 * ticksPerSecond; ++tick) {
        simulation.step({.forward = 1});
    }
    std::cout << "at " << readable(simulation.state().position) << ", hash " << simulation.state().hash() << '\n';
}
