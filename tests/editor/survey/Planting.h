#pragma once

#include "editor/survey/Survey.h"
#include "tests/support/Random.h"

namespace brushwalk::test {

/// Sound, roofed rooms in rows and columns, off any grid. Doorways join them, some barely wider than the player and
/// some with doors. The spawn is in the first room and the goal in the last.
Map roomsLevel(Random& random, int columns, int rows, std::string_view preset);

struct PlantedFault {
    FindingKind kind = FindingKind::Hole;
    /// How it was made, for a message.
    std::string recipe;
    Vec3 position{0};
    /// A finding counts if it shows this near, in plan.
    double radius = 0;

    bool isShownBy(const Finding& finding) const;
};

/// Builds one fault of each kind into the level, as far as there is room, on floor that `sound` reached on foot.
/// `hasThinShell` allows holes through the level's west side, as that of `roomsLevel` does.
std::vector<PlantedFault> plantFaults(Map& map, const Survey& sound, Random& random, bool hasThinShell);

} // namespace brushwalk::test
