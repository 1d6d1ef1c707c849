#pragma once

#include "runtime/collision/CollisionWorld.h"
#include "runtime/scene/MaterialSlots.h"

namespace brushwalk {

/// The parts of the static world that hide faces and stop light. Doors and other models do neither, since they may
/// move; it holds those that glow.
class Occluders {
public:
    Occluders(const Map& map, MaterialSlots& places);
    void update(const Map& map, const Touched& touched, MaterialSlots& places);

    /// The brushes that can hide this one's faces: opaque ones, and for a liquid or a window those of its own kind.
    std::vector<const Brush*> around(const Map& map, const Brush& brush) const;

    /// The opaque brushes that meet the region.
    std::vector<const Brush*> within(const Map& map, const Bounds& region) const;
    /// Likewise, patches and tiles of terrain, by rising id.
    std::vector<const Patch*> patchesWithin(const Bounds& region) const;

    /// What a ray stops at: opaque things that block, or also the brushes that glow or are opaque without blocking.
    enum class Stops : std::uint8_t { Solid, Drawn };

    Trace trace(const Vec3& from, const Vec3& to, Stops stops = Stops::Solid) const
    {
        return cast(from, to, stops, true);
    }
    bool isInside(const Vec3& point) const { return cast(point, point, Stops::Solid, false).hit; }
    bool isClear(const Vec3& from, const Vec3& to) const { return !cast(from, to, Stops::Solid, false).hit; }
    /// Whether the way is open to a sky face, or out of the level.
    bool seesSky(const Vec3& from, const Vec3& direction) const;

    /// It is told of every ray, and whether that must find its nearest hit. It is there to measure them.
    using Watcher = std::function<void(const Vec3& from, const Vec3& to, bool needsNearest)>;
    void setWatcher(Watcher watcher) { m_watcher = std::move(watcher); }
    /// What it holds: `solid` marks what is opaque, `empty` what is seen through, and `lava` what else stops
    /// a `Drawn` ray.
    const Map& map() const { return m_map; }

private:
    static MapChange changeFor(const Map& map, const std::set<Id>& ids, MaterialSlots& places);
    static Map mapOf(const MapChange& change);
    Trace cast(const Vec3& from, const Vec3& to, Stops stops, bool needsNearest) const
    {
        if (m_watcher) {
            m_watcher(from, to, needsNearest);
        }
        return m_world.sweep(
            {from, to, {}, {.contents = contents::solid | (stops == Stops::Drawn ? contents::lava : 0)}});
    }

    Map m_map;
    CollisionWorld m_world;
    Watcher m_watcher;
};

/// Convex parts that make up a face.
struct FaceParts {
    std::vector<Polygon> uncovered;
    std::vector<Polygon> covered;
};

/// Cuts a brush's face by these brushes. A face that is flush with one of theirs is not covered by it. Empty when there
/// would be too many parts.
std::optional<FaceParts> partsOf(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes);
/// The uncovered parts or, when there would be too many, the whole face.
std::vector<Polygon> uncoveredParts(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes);

} // namespace brushwalk
