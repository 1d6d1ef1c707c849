#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// What an earlier survey reached, as its JSON has it.
struct Baseline {
    struct Goal {
        Id entity = noId;
        /// The first release wrote neither.
        std::string name;
        std::optional<Vec3> position;
    };

    double reachableArea = 0;
    std::vector<Goal> goals;
    /// Empty in a report of the first release.
    std::optional<std::vector<FloorPatch>> floor;
};

/// The value of a report's `floor`: the reached polygons, each a list of corners.
std::string floorJson(const Survey& survey);

/// Refuses a report of an incomplete survey, one of over 256 MiB or 2,000,000 polygons, and a polygon of over 256
/// corners.
Result<Baseline> parseBaseline(std::string_view text, const std::string& file);

struct LostFloor {
    std::string sentence;
    Vec3 position{0};
};

/// The stretches of an earlier floor that are cut off, and then those that are gone. The survey must be complete.
std::vector<LostFloor> floorLostSince(std::span<const FloorPatch> before, const Survey& survey);

/// A sentence for each goal, and each stretch of floor, that is no longer reached. The survey must be complete.
std::vector<std::string> lostSince(const Baseline& baseline, const Survey& survey);

} // namespace brushwalk
