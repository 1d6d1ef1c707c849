#pragma once

#include "runtime/parts/games/GameProfile.h"

namespace brushwalk {

/// What a game's liquids do to the player, besides being swum in.
struct Liquids {
    struct Current {
        Id brush = noId;
        /// Level. One that names two directions is the sum of both.
        Vec3 direction{0};
    };

    Liquids() = default;
    Liquids(const Map& map, const GameProfile& rules);

    /// Null only while both lists are empty.
    const GameProfile* game = nullptr;
    /// Brushes in play, by rising id.
    std::vector<Id> slime;
    std::vector<Current> currents;
};

/// The sum of the level directions that a brush's contents bits name.
Vec3 currentOf(std::uint32_t bits);
/// The direction of the brush's current, which is 0 for one that goes up or down; empty if it has none.
std::optional<Vec3> currentOf(const Brush& brush, const GameProfile& game);

} // namespace brushwalk
