#pragma once

#include "runtime/geometry/Vector.h"
#include "runtime/map/Id.h"

#include <string>
#include <vector>

namespace brushwalk {

/// A level as its player goes through it: areas within which the player moves freely, and what lies between them.
struct Progression {
    struct Area {
        /// A point of its floor.
        Vec3 position{0};
        /// "Start", or "Area 3".
        std::string name;
        /// The items, switches and goals in it that lead on.
        std::vector<std::string> holds;
        /// From 0: it rises with each gate that has to be opened first.
        int stage = 0;
        /// For drawing: its distance from the start, and its place among the areas that are as far.
        int row = 0;
        int column = 0;
        bool hasGoal = false;
        /// A trap, or a softlock that begins within it.
        bool isDeadEnd = false;
    };
    struct Passage {
        int from = 0;
        int to = 0;
        Vec3 position{0};
        /// `noId` for a drop, a push or a teleporter.
        Id gate = noId;
        /// The gate, and what opens it.
        std::vector<std::string> label;
        bool isOneWay = true;
        /// Taking it can leave the level unfinishable.
        bool isSoftlock = false;
    };

    /// The start comes first.
    std::vector<Area> areas;
    std::vector<Passage> passages;
    int stageCount = 1;
};

} // namespace brushwalk
