#include "runtime/scene/Occluders.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/scene/BrushLook.h"

#include <utility>

namespace brushwalk {
namespace {

/// Units. A sliver that is thinner than this shows nothing.
constexpr double flush = 0.02;
/// Past this, a face is shown whole.
constexpr std::size_t mostParts = 256;

/// Empty for a brush that neither hides nor lights anything.
std::optional<Contents> contentsOf(const Map& map, const Brush& brush, MaterialSlots& places)
{
    const BrushLook look = lookOf(map, brush);
    if (brush.shape.solid() == nullptr || !look.drawnInPlay) {
        return std::nullopt;
    }
    const Contents glowing = glows(map, brush) ? contents::lava : 0;
    bool isSeen = false;
    bool isOpaque = true;
    bool hasHoles = false;
    const std::string* tested = nullptr;
    for (const Face& face : brush.shape.faces()) {
        if (face.surface == Surface::Normal && (tested == nullptr || *tested != face.material)) {
            tested = &face.material;
            isOpaque &= isTextured(look, face) ? opacityOf(brush.contents) == 255 : look.isOpaque();
            hasHoles |= places.slotOf(face.material).hasHoles;
        }
        isSeen |= face.surface != Surface::Hidden;
    }
    if (!isSeen || hasHoles || map.roleOf(brush) != Role::WorldPart) {
        return glowing != 0 ? std::optional(glowing) : std::nullopt;
    }
    if (!isOpaque) {
        return contents::empty | glowing;
    }
    // One can stand inside a brush that does not block, and must see the floor there.
    return (brush.contents & contents::solid) != 0 ? contents::solid : contents::lava;
}

bool castsShadow(const PatchFlags& patch)
{
    return !patch.omitted && patch.role == Role::WorldPart && patch.surface == Surface::Normal &&
           patch.contents == contents::solid;
}

/// Adds the pieces of `part` that lie outside the solid, and the one within it.
void cut(FaceParts& parts, const Polygon& part, const Vec3& normal, const ConvexSolid& solid)
{
    std::vector<Polygon>& outside = parts.uncovered;
    const std::size_t before = outside.size();
    Polygon rest = part;
    for (const ConvexSolid::Side& side : solid.sides()) {
        double lowest = std::numeric_limits<double>::infinity();
        double highest = -lowest;
        for (const Vec3& point : rest) {
            lowest = std::min(lowest, side.plane.heightOf(point));
            highest = std::max(highest, side.plane.heightOf(point));
        }
        const bool liesOnIt = lowest > -flush && highest < flush;
        if (liesOnIt ? glm::dot(side.plane.normal, normal) > -0.5 : lowest > -flush) {
            outside.resize(before);
            outside.push_back(part);
            return;
        }
        if (highest >= flush) {
            clipPolygon(outside.emplace_back(rest), {-side.plane.normal, -side.plane.distance});
            clipPolygon(rest, side.plane);
        }
    }
    parts.covered.push_back(std::move(rest));
}

} // namespace

Occluders::Occluders(const Map& map, MaterialSlots& places)
    : m_map(mapOf(changeFor(map, map.allIds(), places))), m_world(m_map)
{
}

Map Occluders::mapOf(const MapChange& change)
{
    Map map;
    map.apply(change);
    return map;
}

MapChange Occluders::changeFor(const Map& map, const std::set<Id>& ids, MaterialSlots& places)
{
    MapChange change;
    for (const Id id : ids) {
        const Brush* const brush = map.brush(id);
        const Patch* const patch = map.patch(id);
        if (const std::optional<Contents> kind = brush != nullptr ? contentsOf(map, *brush, places) : std::nullopt) {
            change.put(Brush{{id}, noId, brush->shape, *kind});
        } else if (patch != nullptr && castsShadow(PatchFlags(map, *patch)) &&
                   !places.slotOf(patch->material).hasHoles) {
            change.put(Patch{{id}, noId, patch->material, patch->rows, {}, {}, patch->terrain});
        }
    }
    return change;
}

void Occluders::update(const Map& map, const Touched& touched, MaterialSlots& places)
{
    MapChange change = changeFor(map, touched.ids, places);
    MapChange removal;
    std::ranges::for_each(touched.ids, [&](Id id) { removal.remove(m_map, id); });
    change.fillFrom(removal);
    m_map.apply(change);
    m_world.update(m_map, touched);
}

std::vector<const Brush*> Occluders::around(const Map& map, const Brush& brush) const
{
    std::vector<const Brush*> brushes;
    const Bounds region = brush.shape.solid()->bounds().grown(2 * flush);
    const Brush* const own = m_map.brush(brush.id);
    const bool isSeenThrough = own != nullptr && (own->contents & contents::empty) != 0;
    const Filter filter{.contents = contents::solid | (isSeenThrough ? contents::empty : 0)};
    for (const Candidate& near : m_world.allAlong({Vec3{0}, Vec3{0}, region, filter})) {
        const Brush* const other = map.brush(near.brush);
        if (other != nullptr && other->id != brush.id &&
            (near.contents == contents::solid || other->contents == brush.contents)) {
            brushes.push_back(other);
        }
    }
    return brushes;
}

std::vector<const Brush*> Occluders::within(const Map& map, const Bounds& region) const
{
    std::vector<const Brush*> brushes;
    for (const Candidate& near : m_world.allAlong({Vec3{0}, Vec3{0}, region, {.contents = contents::solid}})) {
        if (const Brush* const brush = map.brush(near.brush)) {
            brushes.push_back(brush);
        }
    }
    return brushes;
}

std::vector<const Patch*> Occluders::patchesWithin(const Bounds& region) const
{
    std::vector<const Patch*> patches;
    for (const Candidate& near : m_world.allAlong({Vec3{0}, Vec3{0}, region, {.contents = contents::solid}})) {
        if (near.isPatch) {
            patches.push_back(m_map.patch(near.brush));
        }
    }
    std::ranges::sort(patches, {}, &Patch::id);
    patches.erase(std::ranges::unique(patches).begin(), patches.end());
    return patches;
}

bool Occluders::seesSky(const Vec3& from, const Vec3& direction) const
{
    const Trace met = trace(from, from + direction * (2 * worldLimit));
    const Brush* const brush = met.hit && !met.startSolid && met.face != noFace ? m_map.brush(met.brush) : nullptr;
    return !met.hit || (brush != nullptr && brush->shape.faces()[met.face].surface == Surface::Sky);
}

std::optional<FaceParts> partsOf(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes)
{
    const Bounds region = boundsOf(face).grown(flush);
    FaceParts parts{{face}};
    for (const Brush* brush : brushes) {
        const ConvexSolid* const solid = brush->shape.solid();
        if (!solid->bounds().meets(region)) {
            continue;
        }
        for (const Polygon& part : std::exchange(parts.uncovered, {})) {
            cut(parts, part, normal, *solid);
        }
        if (parts.uncovered.size() > mostParts) {
            return std::nullopt;
        }
    }
    return parts;
}

std::vector<Polygon> uncoveredParts(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes)
{
    std::optional<FaceParts> parts = partsOf(face, normal, brushes);
    return parts ? std::move(parts->uncovered) : std::vector<Polygon>{face};
}

} // namespace brushwalk
