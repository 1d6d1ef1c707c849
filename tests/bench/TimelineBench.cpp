#include "tests/bench/TimelineBench.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/review/Timeline.h"
#include "tests/support/LongPlay.h"

#include <malloc.h>

#include <ctime>
#include <iostream>

namespace brushwalk::test {

void benchTimeline(const Map& map, bool json)
{
    constexpr int seeks = 2000;
    const auto megabytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; };
    const auto milliseconds = [] { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
    const CollisionWorld world(map);
    const Walk walk = restlessWalk(map, 60);
    Replay replay(walk);
    const double empty = megabytes();
    const double began = milliseconds();
    Timeline timeline(map, world, *walk.start);
    while (!replay.finished()) {
        timeline.play(replay);
    }
    const double recording = milliseconds() - began;
    const double memory = megabytes() - empty;

    Random random(1);
    double slowest = 0;
    for (int seek = 0; seek < seeks; ++seek) {
        const double before = milliseconds();
        timeline.seek(random.below(timeline.samples().size()));
        slowest = std::max(slowest, milliseconds() - before);
    }
    if (json) {
        std::cout << JsonObject()
                         .add("megabytes", memory)
                         .add("recordMilliseconds", recording)
                         .add("slowestSeekMilliseconds", slowest)
                         .text()
                  << '\n';
        return;
    }
    std::cout << "An hour of play: " << readable(memory, 1) << " MB with " << timeline.encounters().size()
              << " impacts, simulated in " << readable(recording, 0) << " ms\nSlowest of " << seeks
              << " seeks: " << readable(slowest) << " ms\n";
}

} // namespace brushwalk::test
