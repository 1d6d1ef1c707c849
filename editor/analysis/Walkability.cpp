#include "editor/analysis/Walkability.h"

#include "editor/modelling/Sculpting.h"
#include "runtime/collision/Facets.h"
#include "runtime/sim/Body.h"

namespace brushwalk {
namespace {

/// Anything nearer overhead than this stands on the floor, and hides it.
constexpr double leastGap = 0.01;

/// The part of the floor from which the ceiling is met less than `height` straight up.
Polygon partUnder(Polygon floor, const Facet& ceiling, double height)
{
    const Polygon& outline = ceiling.corners;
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

Bounds columnOver(const Polygon& floor, double height)
{
    Bounds column = Bounds::none();
    std::ranges::for_each(floor, [&](const Vec3& corner) { column.include({corner, corner + worldUp * height}); });
    return column;
}

} // namespace

std::vector<WalkabilityPatch> walkabilityOf(const Map& map, const CollisionWorld& world, const PresenceOf& presence)
{
    const Body body(world, map.player());
    const double height = body.box().size().y;
    const double crouched = map.player().flies() ? height : body.withCrouch(true).box().size().y;
    std::vector<WalkabilityPatch> patches;
    std::unordered_map<Id, std::vector<Facet>> facets;
    const auto facetsFor = [&](Id id) -> const std::vector<Facet>& {
        const auto [entry, isNew] = facets.try_emplace(id);
        if (isNew) {
            entry->second = facetsOf(map, id);
        }
        return entry->second;
    };
    const auto addOverhead = [&](const Polygon& floor, const Bounds& column, Id above) {
        for (const Facet& ceiling : facetsFor(above)) {
            if (ceiling.plane.normal.y >= -1e-3 || !columnOver(ceiling.corners, 0).meets(column)) {
                continue;
            }
            for (const auto& [room, footing] :
                 {std::pair(height, Walkability::CrouchOnly), {crouched, Walkability::TooLow}}) {
                if (Polygon part = partUnder(floor, ceiling, room); part.size() >= 3) {
                    patches.push_back({std::move(part), footing});
                }
            }
        }
    };
    for (const Id id : brushesAndPatchesOf(map)) {
        if (!body.isBlockedBy(id) || (presence && presence(id) == Presence::Hidden)) {
            continue;
        }
        // A terrain never overhangs itself.
        const Patch* const ground = map.patch(id);
        const FilterCallback isOther = [&](const Candidate& near) {
            return !near.isTerrain || !isSameTerrain(*map.patch(near.brush), *ground);
        };
        Filter overhead = body.filter();
        overhead.accepts = ground != nullptr && ground->terrain ? &isOther : nullptr;
        for (const Facet& side : facetsFor(id)) {
            if (side.plane.normal.y < 1e-3) {
                continue;
            }
            const Polygon& floor = side.corners;
            const bool walkable = body.canStandOn(side.plane.normal);
            patches.push_back({floor, walkable ? Walkability::Walkable : Walkability::TooSteep});
            const Bounds column = columnOver(floor, height);
            for (const Candidate& above :
                 walkable ? world.allAlong({.box = column, .filter = overhead}) : std::vector<Candidate>()) {
                if (above.brush != id || above.isPatch) {
                    addOverhead(floor, column, above.brush);
                }
            }
        }
    }
    std::ranges::stable_sort(patches, {}, &WalkabilityPatch::walkability);
    return patches;
}

} // namespace brushwalk
