#pragma once

#include "editor/survey/Floor.h"
#include "runtime/map/Id.h"

#include <string>

namespace brushwalk {

namespace surveying {
struct ReachabilityGraph;
}

/// How much of a level a survey got to, from any spawn.
struct SurveyCoverage {
    struct Missed {
        /// `noId` for a stretch of floor.
        Id entity = noId;
        Vec3 position{0};
        /// `item "gold key"`, or "52,000 square units of floor".
        std::string what;
    };

    /// Square units of floor with headroom, reached or not, without distant scenery.
    double floorArea = 0;
    int itemCount = 0;
    int itemsReached = 0;
    /// Goals, then items, and then the largest stretches of floor.
    std::vector<Missed> missed;
};

SurveyCoverage coverageOf(const surveying::ReachabilityGraph& reachability, std::span<const FloorPatch> floor);

/// A whole number with its digits in threes: "1,200".
std::string grouped(double number);

} // namespace brushwalk
