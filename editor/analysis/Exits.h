#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// A goal or an imported exit that names a next level.
struct LevelExit {
    Id entity = noId;
    /// The entity, for a message.
    std::string label;
    /// As it is written.
    std::string next;
    /// Empty if there is no such level.
    std::optional<std::filesystem::path> level;

    /// For an exit without a level; it follows the label.
    std::string fault() const;
    bool operator==(const LevelExit&) const = default;
};

/// Those in play, by id.
std::vector<LevelExit> exitsOf(const Map& map);

} // namespace brushwalk
