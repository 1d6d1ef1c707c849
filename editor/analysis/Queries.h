#pragma once

#include "runtime/base/Problem.h"
#include "runtime/collision/CollisionWorld.h"

#include <string>
#include <vector>

namespace brushwalk {

/// A world with its movers as they stand when play starts, which answers the queries of `brushwalk-cli trace`.
class QueryScene {
public:
    explicit QueryScene(const Map& map);

    /// Both the query and its answer are one JSON object. `file` and `line` say where the query stands.
    Result<std::string> answer(const std::string& query, const std::string& file, int line) const;

private:
    CollisionWorld m_world;
    std::vector<PosedEntity> m_poses;
};

} // namespace brushwalk
