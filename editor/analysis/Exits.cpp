#include "editor/analysis/Exits.h"

#include "runtime/base/Text.h"
#include "runtime/map/Project.h"
#include "runtime/parts/NextLevel.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {

std::string LevelExit::fault() const
{
    return "leads to " + inQuotes(next) + ", but there is no such level";
}

std::vector<LevelExit> exitsOf(const Map& map)
{
    std::vector<LevelExit> exits;
    for (const auto& [id, entity] : map.entities()) {
        const std::string next = nextLevelOf(map, *entity);
        if (!next.empty() && !map.isOmitted(*entity)) {
            exits.push_back({id, labelOf(*entity), next, findLevel(map.folder, next)});
        }
    }
    return exits;
}

} // namespace brushwalk
