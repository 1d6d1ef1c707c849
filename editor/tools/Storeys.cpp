#include "editor/tools/Storeys.h"

#include "editor/document/Places.h"
#include "editor/formats/fgd/Definitions.h"

namespace brushwalk {
namespace {

/// The least upward part of the normal of a floor.
constexpr double levelEnough = 0.5;

/// Whether walls carry the top, as they do a room's or a corridor's ceiling. A bridge rests only on its ends.
bool isRoofOver(const Document& document, const Pick& top, const Pick& floor)
{
    constexpr double eaves = 32;
    const Bounds span = placeOf(document.map(), top.id).value_or(Bounds{top.point, top.point}).grown(eaves);
    const Vec3 from = document.world().sweep({floor.point + worldUp, top.point}).impact - worldUp;
    const auto wallsAcross = [&](int axis) {
        return std::ranges::count_if(std::array{span.min[axis], span.max[axis]}, [&](double end) {
            Vec3 to = from;
            to[axis] = end;
            return document.world().sweep({from, to}).hit;
        });
    };
    return wallsAcross(span.size().x < span.size().z ? 0 : 2) == 2 || wallsAcross(0) + wallsAcross(2) > 2;
}

Bounds restingBoxOf(const Map& map, Id id)
{
    const Entity* const entity = map.entity(id);
    const std::optional<Bounds> defined =
        entity != nullptr && entity->role() != Role::Spawn ? definitionsOf(map)->boxOf(map, *entity) : std::nullopt;
    return defined ? *defined : boundsOf(map, {id});
}

/// How far the box can fall, or how far it must rise if that is negative. Empty over the void.
std::optional<double> fallOf(const CollisionWorld& world, const Bounds& box, const FilterCallback& counts)
{
    // What it is stuck in, such as the wall that a lamp is let into.
    std::set<Id> passed;
    const FilterCallback accepts = [&](const Candidate& each) {
        return !passed.contains(each.object()) && counts(each);
    };
    for (;;) {
        const Trace trace = world.sweep({Vec3{0}, worldUp * (-2 * worldLimit), box, {.accepts = &accepts}, 0});
        if (!trace.hit) {
            return std::nullopt;
        }
        const bool isLevel = trace.plane.normal == worldUp && !trace.isPatch;
        if (!trace.startSolid || trace.plane.normal.y > levelEnough) {
            const double fall = trace.startSolid ? trace.gap / trace.plane.normal.y : -trace.impact.y;
            const double fine = std::floor(fall / Grid::finest + 1e-6) * Grid::finest;
            return isLevel && std::abs(box.min.y - trace.plane.distance - fall) < Grid::finest
                       ? box.min.y - trace.plane.distance
                       : fine;
        }
        passed.insert(trace.object());
    }
}

bool standsOver(const Bounds& upper, const Bounds& lower)
{
    return upper.min.x < lower.max.x && lower.min.x < upper.max.x && upper.min.z < lower.max.z &&
           lower.min.z < upper.max.z;
}

} // namespace

Pick floorInSight(const Workbench& bench, const Pointer& pointer)
{
    const Document& document = bench.document;
    const Vec3 headroom = worldUp * (document.map().player().box().size().y / 2);
    std::vector<Pick> floors = pickAll(document, pointer, true);
    std::erase_if(floors, [&](const Pick& pick) {
        return pick.normal.y < levelEnough || !document.world().answers(pick.id, {}) ||
               document.world().sweep({pick.point + worldUp / 2.0, pick.point + headroom}).hit;
    });
    if (floors.empty()) {
        return pickSurface(document, pointer);
    }
    std::ranges::sort(floors, {}, &Pick::distance);
    const std::optional<Section>& section = document.filter().section;
    const bool isCut = section && section->axis == 1;
    const double height = isCut ? section->high : bench.eye.y;
    const auto below = std::ranges::find_if(floors, [&](const Pick& pick) { return pick.point.y <= height; });
    if (below == floors.end()) {
        return floors.back();
    }
    const auto next = std::ranges::find_if(floors, [&](const Pick& pick) { return pick.point.y < below->point.y - 1; });
    const bool isInTheOpen = !document.world().sweep({below->point + worldUp, below->point + worldUp * worldLimit}).hit;
    return next != floors.end() && isInTheOpen && isRoofOver(document, *below, *next) ? *next : *below;
}

Section sectionInSight(const Workbench& bench, int axis)
{
    const double height = bench.document.map().player().box().size().y;
    Bounds held = bench.selected;
    if (held.isNone()) {
        const Bounds all = bench.document.map().bounds();
        const Vec3 eye = all.isNone() ? Vec3{0} : glm::clamp(bench.eye, all.min, all.max);
        const Viewpoint top = Viewpoint::flat(1, eye, 1, Vec2{2});
        const Vec3 floor = floorInSight(bench, {top, Vec2{1}}).point;
        held = {floor, floor};
    }
    if (axis == 1) {
        return {axis, bench.grid.below(held.min.y), bench.grid.above(std::max(held.max.y, held.min.y + height))};
    }
    const double margin = std::max(0.0, 2 * height - held.size()[axis] / 2);
    return {axis, bench.grid.below(held.min[axis] - margin), bench.grid.above(held.max[axis] + margin)};
}

Result<void> dropToFloor(const Workbench& bench)
{
    Document& document = bench.document;
    document.interruptGesture();
    const Map& map = document.map();
    std::vector<std::pair<Bounds, Id>> objects;
    for (const Id id : document.selection()) {
        if (const Bounds box = restingBoxOf(map, id); !box.isNone()) {
            objects.emplace_back(box, id);
        }
    }
    std::ranges::stable_sort(objects, {}, [](const auto& object) { return object.first.min.y; });
    // The collision world has the fallen where they were, so each is met by a box that is as much higher as it fell.
    struct Fallen {
        Id id;
        Bounds box;
        double fall;
    };
    std::vector<Fallen> fallen;
    Selection aside;
    const FilterCallback counts = [&](const Candidate& each) {
        return !covers(map, aside, map.sourceOf(each.object()));
    };
    const bool carriesTextures = underLock(bench, {}).carriesTextures;
    MapChange change;
    bool foundFloor = false;
    for (const auto& [box, id] : objects) {
        aside.insert(id);
        std::optional<double> fall = fallOf(document.world(), box, counts);
        for (const Fallen& lower : fallen) {
            const FilterCallback isLower = [&](const Candidate& each) {
                return covers(map, {lower.id}, map.sourceOf(each.object()));
            };
            if (const std::optional<double> onto =
                    standsOver(box, lower.box) ? fallOf(document.world(), box.moved(worldUp * lower.fall), isLower)
                                               : std::nullopt) {
                fall = std::min(fall.value_or(*onto), *onto);
            }
        }
        foundFloor = foundFloor || fall;
        if (fall.value_or(0) == 0) {
            aside.erase(id);
            continue;
        }
        Affine move = Affine::moving(worldUp * -*fall);
        move.carriesTextures = carriesTextures;
        const Result<MapChange> moved = transformed(piecesOf(map, {id}).objects, move);
        if (!moved) {
            return std::unexpected(moved.error());
        }
        change.fillFrom(*moved);
        fallen.push_back({id, box, *fall});
    }
    if (!foundFloor) {
        return refusal("There is no floor below the selection");
    }
    document.edit(Document::tr("Drop to Floor"), change);
    return {};
}

} // namespace brushwalk
