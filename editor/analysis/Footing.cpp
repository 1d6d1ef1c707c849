#include "editor/analysis/Footing.h"

#include "runtime/sim/Body.h"

namespace brushwalk {
namespace {

/// Anything nearer overhead than this stands on the floor, and hides it.
constexpr double leastGap = 0.01;

/// The part of the floor from which the solid is met less than `height` straight up.
Polygon partUnder(Polygon floor, const ConvexSolid& solid, const ConvexSolid::Side& ceiling, double height)
{
    const Polygon outline = solid.polygonOf(ceiling);
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec3& from = outline[corner];
        if (const std::optional<Plane> fence =
                Plane::through({from, from + worldUp, outline[(corner + 1) % outline.size()]})) {
            clipPolygon(floor, *fence);
        }
    }
    const Plane& plane = ceiling.plane;
    clipPolygon(floor, {-plane.normal, -(plane.distance - plane.normal.y * leastGap)});
    clipPolygon(floor, {plane.normal, plane.distance - plane.normal.y * (height - leastGap)});
    return floor;
}

} // namespace

std::vector<FootingPatch> footingOf(const Map& map, const CollisionWorld& world, const PresenceOf& presence)
{
    const Body body(world, map.player());
    const double height = body.box().size().y;
    const double crouched = map.player().flies() ? height : body.withCrouch(true).box().size().y;
    std::vector<FootingPatch> patches;
    const auto addOverhead = [&](const Polygon& floor, const ConvexSolid& above) {
        for (const ConvexSolid::Side& ceiling : above.sides()) {
            for (const auto& [room, footing] : {std::pair(height, Footing::CrouchOnly), {crouched, Footing::TooLow}}) {
                if (Polygon part = ceiling.plane.normal.y < -1e-3 ? partUnder(floor, above, ceiling, room) : Polygon();
                    part.size() >= 3) {
                    patches.push_back({std::move(part), footing});
                }
            }
        }
    };
    for (const auto& [id, brush] : map.brushes()) {
        if (!body.isBlockedBy(id) || (presence && presence(id) == Presence::Hidden)) {
            continue;
        }
        const ConvexSolid& solid = *brush->shape.solid();
        for (const ConvexSolid::Side& side : solid.sides()) {
            if (side.plane.normal.y < 1e-3) {
                continue;
            }
            const Polygon floor = solid.polygonOf(side);
            const bool walkable = body.canStandOn(side.plane.normal);
            patches.push_back({floor, walkable ? Footing::Walkable : Footing::TooSteep});
            Bounds column = Bounds::none();
            std::ranges::for_each(floor,
                                  [&](const Vec3& corner) { column.include({corner, corner + worldUp * height}); });
            for (const Candidate& above :
                 walkable ? world.allAlong({.box = column, .filter = body.filter()}) : std::vector<Candidate>()) {
                if (above.brush != id && above.brush != noId) {
                    addOverhead(floor, *map.brush(above.brush)->shape.solid());
                }
            }
        }
    }
    std::ranges::stable_sort(patches, {}, &FootingPatch::footing);
    return patches;
}

} // namespace brushwalk
