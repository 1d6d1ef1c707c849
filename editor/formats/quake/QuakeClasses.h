#pragma once

#include "editor/formats/Losses.h"
#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/parts/PartSource.h"

namespace brushwalk {

/// An entity as a `.map` has it, less its brushes and patches.
struct QuakeStandIn {
    QuakeEntity entity;
    /// Such as the corners of a train's path.
    std::vector<QuakeEntity> companions;
    /// How far its brushes must move: Quake's lifts are built in their top position.
    Vec3 shift{0};
    /// The bounds of a brush to add, where Quake's class needs one and the entity has none.
    std::optional<Bounds> volume;
    /// A volume of ours, whose brushes are to wear the texture of triggers.
    bool isTrigger = false;
    /// Its class is a point, so its brushes are not written.
    bool isPoint = false;
    /// Where to add an origin brush.
    std::optional<Vec3> pivot;
};

/// Writes imported entities with their own keys, and ours as the classes of a game that behave most like them.
class QuakeClasses {
public:
    QuakeClasses(const Map& map, const GameProfile& game, Losses& losses)
        : m_map(map), m_names(map), m_game(game), m_losses(losses)
    {
    }

    QuakeStandIn standInFor(const Entity& entity) const;

private:
    const Map& m_map;
    Names m_names;
    const GameProfile& m_game;
    Losses& m_losses;
};

} // namespace brushwalk
