#include "runtime/scene/Occluders.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

/// Units. A sliver that is thinner than this shows nothing.
constexpr double flush = 0.02;
/// Past this, a face is shown whole.
constexpr std::size_t mostParts = 256;

/// Empty for a brush that hides nothing.
std::optional<Contents> kindOf(const Map& map, const Brush& brush, MaterialSlots& places)
{
    const BrushLook look = lookOf(map, brush);
    if (brush.shape.solid() == nullptr || !look.drawnInPlay || map.roleOf(brush) != Role::WorldPart) {
        return std::nullopt;
    }
    bool isSeen = false;
    bool isOpaque = true;
    const std::string* tested = nullptr;
    for (const Face& face : brush.shape.faces()) {
        if (face.surface == Surface::Normal && (tested == nullptr || *tested != face.material)) {
            tested = &face.material;
            isOpaque &= isTextured(look, face) ? opacityOf(brush.contents) == 255 : look.isOpaque();
            if (places.slotOf(face.material).hasHoles) {
                return std::nullopt;
            }
        }
        isSeen |= face.surface != Surface::Hidden;
    }
    // One can stand inside a brush that does not block, and must see the floor there.
    const bool hides = isOpaque && (brush.contents & contents::solid) != 0;
    return isSeen && (hides || !isOpaque) ? std::optional(hides ? contents::solid : contents::empty) : std::nullopt;
}

bool castsShadow(const PatchFlags& patch)
{
    return !patch.omitted && patch.role == Role::WorldPart && patch.surface == Surface::Normal &&
           patch.contents == contents::solid;
}

/// Adds the pieces of `part` that lie outside the solid.
void addOutside(std::vector<Polygon>& outside, const Polygon& part, const Vec3& normal, const ConvexSolid& solid)
{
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
        if (const std::optional<Contents> kind = brush != nullptr ? kindOf(map, *brush, places) : std::nullopt) {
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
    const bool isSeenThrough = own != nullptr && own->contents == contents::empty;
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

bool Occluders::seesSky(const Vec3& from, const Vec3& direction) const
{
    const Trace met = trace(from, from + direction * (2 * worldLimit));
    const Brush* const brush = met.hit && !met.startSolid && met.face != noFace ? m_map.brush(met.brush) : nullptr;
    return !met.hit || (brush != nullptr && brush->shape.faces()[met.face].surface == Surface::Sky);
}

std::vector<Polygon> uncoveredParts(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes)
{
    Bounds region = Bounds::none();
    std::ranges::for_each(face, [&](const Vec3& point) { region.include(point); });
    std::vector<Polygon> parts{face};
    for (const Brush* brush : brushes) {
        const ConvexSolid* const solid = brush->shape.solid();
        if (!solid->bounds().meets(region.grown(flush))) {
            continue;
        }
        std::vector<Polygon> outside;
        for (const Polygon& part : parts) {
            addOutside(outside, part, normal, *solid);
        }
        if (outside.size() > mostParts) {
            return {face};
        }
        parts = std::move(outside);
    }
    return parts;
}

} // namespace brushwalk
