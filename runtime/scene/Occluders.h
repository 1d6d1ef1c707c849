#pragma once

#include "runtime/collision/CollisionWorld.h"
#include "runtime/scene/MaterialSlots.h"

namespace brushwalk {

/// The parts of the static world that hide faces and stop light. Doors and other models do neither, since they may
/// move.
class Occluders {
public:
    Occluders(const Map& map, MaterialSlots& places);
    void update(const Map& map, const Touched& touched, MaterialSlots& places);

    /// The brushes that can hide this one's faces: opaque ones, and for a liquid or a window those of its own kind.
    std::vector<const Brush*> around(const Map& map, const Brush& brush) const;

    bool isInside(const Vec3& point) const { return !isClear(point, point); }
    bool isClear(const Vec3& from, const Vec3& to) const { return !trace(from, to).hit; }
    /// Whether the way is open to a sky face, or out of the level.
    bool seesSky(const Vec3& from, const Vec3& direction) const;

private:
    static MapChange changeFor(const Map& map, const std::set<Id>& ids, MaterialSlots& places);
    static Map mapOf(const MapChange& change);
    Trace trace(const Vec3& from, const Vec3& to) const
    {
        return m_world.sweep({from, to, {}, {.contents = contents::solid}});
    }

    /// Here `solid` marks what is opaque, and `empty` what is seen through.
    Map m_map;
    CollisionWorld m_world;
};

/// What is left of a brush's face outside these brushes. A face that is flush with one of theirs stays.
std::vector<Polygon> uncoveredParts(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes);

} // namespace brushwalk
