#pragma once

#include "editor/analysis/Checks.h"
#include "runtime/parts/EntityGraph.h"

namespace brushwalk {

struct LogicFault {
    CheckKind kind = CheckKind::LooseWiring;
    Id entity = noId;
    /// The end of a sentence that starts with the entity.
    std::string what;
    std::optional<QuickFix> fix;
};

/// What is wrong with the connections, needs and counters of the entities in play.
std::vector<LogicFault> logicFaults(const Map& map, const EntityGraph& entityGraph);

/// Those of the kind `InvalidValue` alone, in any key that play reads.
std::vector<LogicFault> invalidValues(const Map& map);

} // namespace brushwalk
