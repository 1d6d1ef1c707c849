#include "editor/tools/Picking.h"

#include "editor/document/Places.h"
#include "editor/formats/fgd/Definitions.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

constexpr double edgeReachPixels = 16;
constexpr double wireReachPixels = 4;
constexpr double furthestGround = 8192;
constexpr double armsLength = 512;

std::optional<Pick> hitOn(const ConvexSolid& solid, Id id, const Ray& ray)
{
    const std::optional<ConvexSolid::Crossing> entry = solid.entryOf(ray);
    if (!entry) {
        return std::nullopt;
    }
    return Pick{id, ray.at(entry->distance), entry->side->plane.normal, entry->side->face, entry->distance};
}

/// A patch is hit from either side.
std::optional<Pick> hitOn(const Patch& patch, const Ray& ray)
{
    const PatchSurface surface(patch);
    std::optional<Pick> nearest;
    for (const auto& [first, second, third] : surface.triangles) {
        const PlanePoints corners{surface.vertices[first].position, surface.vertices[second].position,
                                  surface.vertices[third].position};
        const std::optional<Plane> plane = Plane::through(corners);
        const std::optional<double> distance = plane ? ray.distanceTo(*plane) : std::nullopt;
        if (!distance || (nearest && nearest->distance <= *distance)) {
            continue;
        }
        const Vec3 point = ray.at(*distance);
        const auto isWithin = [&](int edge) {
            const Vec3& start = corners.at(edge);
            return glm::dot(glm::cross(corners.at((edge + 1) % 3) - start, point - start), plane->normal) >= -1e-6;
        };
        if (isWithin(0) && isWithin(1) && isWithin(2)) {
            nearest =
                Pick{patch.id, point, glm::faceforward(plane->normal, ray.direction, plane->normal), noFace, *distance};
        }
    }
    return nearest;
}

/// In a flat view.
std::vector<ObjectIndex::Entry> objectsWithinReach(const Document& document, const Pointer& pointer)
{
    const Bounds column = Bounds::between(pointer.flatPoint(Vec3{-worldLimit}), pointer.flatPoint(Vec3{worldLimit}));
    return document.index().near(column.grown(wireReachPixels / pointer.view.scale));
}

/// 0 in perspective.
double seenArea(const Map& map, Id id, const Viewpoint& view)
{
    const Vec3 size = view.flatAxis ? placeOf(map, id)->size() : Vec3{0};
    return view.flatAxis ? size[(*view.flatAxis + 1) % 3] * size[(*view.flatAxis + 2) % 3] : 0;
}

/// The nearest point entity or part of an instance that a flat view shows too small or too thin to be hit exactly.
std::optional<Pick> pickSpeck(const Document& document, const Pointer& pointer)
{
    const Map& map = document.map();
    const int axis = *pointer.view.flatAxis;
    std::optional<Pick> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& [id, bounds] : objectsWithinReach(document, pointer)) {
        const Vec3 pixels = bounds.size() * pointer.view.scale;
        const Vec3 aim = pointer.flatPoint(bounds.center());
        const Vec3 point = glm::clamp(aim, bounds.min, bounds.max);
        if (std::min(pixels[(axis + 1) % 3], pixels[(axis + 2) % 3]) < wireReachPixels &&
            (map.entity(id) != nullptr || map.isDerived(id)) && glm::distance(aim, point) < least &&
            document.isEditable(id)) {
            least = glm::distance(aim, point);
            const Ray ray = pointer.ray();
            nearest = Pick{id, point, -ray.direction, noFace, glm::dot(point - ray.origin, ray.direction)};
        }
    }
    return nearest;
}

/// A flat view sees a pillar or an arch from its edge, where no ray would meet it.
void addPatchesSeenAsLines(const Document& document, const Pointer& pointer, std::vector<Pick>& picks)
{
    const Ray ray = pointer.ray();
    for (const ObjectIndex::Entry& entry : objectsWithinReach(document, pointer)) {
        const Patch* const patch = document.map().patch(entry.id);
        if (patch == nullptr || std::ranges::count(picks, entry.id, &Pick::id) > 0) {
            continue;
        }
        for (const auto& [from, to] : wiresOf(*patch)) {
            if (const auto [pixels, point] = pointer.view.nearestOnSegment(pointer.pixel, from, to);
                pixels < wireReachPixels) {
                const double distance = glm::dot(point - ray.origin, ray.direction);
                picks.push_back({entry.id, ray.at(distance), -ray.direction, noFace, distance});
                break;
            }
        }
    }
}

std::optional<Pick> hitOn(const Map& map, const ObjectIndex::Entry& entry, const Ray& ray)
{
    if (const Patch* patch = map.patch(entry.id)) {
        return hitOn(*patch, ray);
    }
    if (const Brush* brush = map.brush(entry.id)) {
        return hitOn(*brush->shape.solid(), entry.id, ray);
    }
    const auto box = ConvexSolid::fromBox(entry.bounds);
    return box ? hitOn(*box, entry.id, ray) : std::nullopt;
}

/// The index knows a point entity only by its marker, and its FGD file may give it a larger box.
std::vector<Pick> hitsOnDefinedBoxes(const Map& map, const Ray& ray)
{
    std::vector<Pick> picks;
    if (map.definitionFiles().empty()) {
        return picks;
    }
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    for (const auto& [id, entity] : map.entities()) {
        const std::optional<Bounds> box = definitions->boxOf(map, *entity);
        if (!box || glm::length(glm::cross(box->center() - ray.origin, ray.direction)) > glm::length(box->size())) {
            continue;
        }
        if (const std::optional<Pick> pick = hitOn(map, {.id = id, .bounds = *box}, ray)) {
            picks.push_back(*pick);
        }
    }
    return picks;
}

bool facesViewer(const Plane& plane, const Viewpoint& view)
{
    return view.flatAxis ? glm::dot(plane.normal, view.axes.forward) < -1e-6 : plane.heightOf(view.position) > 0;
}

/// At an edge of a brush's outline, the face that is turned away.
std::optional<Pick> pickHiddenFace(const Document& document, const Pointer& pointer, double reach)
{
    std::optional<Pick> best;
    for (const Brush* brush : brushesIn(document.map(), document.selection())) {
        const ConvexSolid* const solid = brush->shape.solid();
        for (const ConvexSolid::Edge& edge : solid != nullptr ? solid->edges() : std::span<const ConvexSolid::Edge>()) {
            const ConvexSolid::Side& first = solid->sides()[edge.sides[0]];
            const ConvexSolid::Side& second = solid->sides()[edge.sides[1]];
            if (facesViewer(first.plane, pointer.view) == facesViewer(second.plane, pointer.view)) {
                continue;
            }
            const auto [pixels, point] = pointer.view.nearestOnSegment(
                pointer.pixel, solid->vertices()[edge.vertices[0]], solid->vertices()[edge.vertices[1]]);
            if (pixels < reach) {
                reach = pixels;
                const ConvexSolid::Side& hidden = facesViewer(first.plane, pointer.view) ? second : first;
                best = Pick{brush->id, point, hidden.plane.normal, hidden.face};
            }
        }
    }
    return best;
}

/// A sort key. Of two objects in the same place, such as a copy on its original, the visible one has the lower.
std::pair<double, Id> depthOf(const Map& map, Id id)
{
    const Brush* const brush = map.brush(id);
    return {brush != nullptr ? -drawOrderOf(*brush).place : -static_cast<double>(id), -id};
}

} // namespace

std::vector<Pick> pickAll(const Document& document, const Pointer& pointer, bool lockedToo)
{
    const Ray ray = pointer.ray();
    std::vector<Pick> picks = hitsOnDefinedBoxes(document.map(), ray);
    const auto boxes = std::ssize(picks);
    for (const ObjectIndex::Entry& entry : document.index().along(ray)) {
        const std::optional<Pick> pick = hitOn(document.map(), entry, ray);
        if (pick && std::ranges::count(picks.begin(), picks.begin() + boxes, entry.id, &Pick::id) == 0) {
            picks.push_back(*pick);
        }
    }
    if (pointer.view.flatAxis && !document.map().patches().empty()) {
        addPatchesSeenAsLines(document, pointer, picks);
    }
    std::erase_if(picks, [&](const Pick& pick) {
        return document.presenceOf(pick.id) > (lockedToo ? Presence::Locked : Presence::Shown);
    });
    std::ranges::sort(picks, {}, [&](const Pick& pick) {
        return std::tuple(seenArea(document.map(), pick.id, pointer.view), pick.distance,
                          depthOf(document.map(), pick.id));
    });
    return picks;
}

std::optional<Pick> pickFirst(const Document& document, const Pointer& pointer)
{
    if (pointer.view.flatAxis) {
        const std::vector<Pick> picks = pickAll(document, pointer);
        const std::optional<Pick> speck = pickSpeck(document, pointer);
        const auto areaOf = [&](const Pick& pick) { return seenArea(document.map(), pick.id, pointer.view); };
        // A speck that is only near wins over the floor under it, and not over another that is hit.
        const bool isLarge =
            !picks.empty() && speck &&
            areaOf(picks.front()) > std::max(areaOf(*speck), std::pow(4 * wireReachPixels / pointer.view.scale, 2));
        return picks.empty() || isLarge ? speck : picks.front();
    }
    const Ray ray = pointer.ray();
    const auto nearness = [&](const Pick& pick) { return std::pair(pick.distance, depthOf(document.map(), pick.id)); };
    std::optional<Pick> first;
    const auto consider = [&](const std::optional<Pick>& pick) {
        if (pick && (!first || nearness(*pick) < nearness(*first)) && document.isEditable(pick->id)) {
            first = pick;
        }
    };
    std::ranges::for_each(hitsOnDefinedBoxes(document.map(), ray), consider);
    document.index().visitAlong(ray, [&](const ObjectIndex::Entry& entry) {
        consider(hitOn(document.map(), entry, ray));
        return first ? first->distance + 1 : std::numeric_limits<double>::infinity();
    });
    return first;
}

namespace {

Id entityExactlyUnder(const Document& document, const Pointer& pointer)
{
    const Map& map = document.map();
    for (const Pick& pick : pickAll(document, pointer, true)) {
        const Entity* const entity = map.entity(map.entity(pick.id) != nullptr ? pick.id : map.holderOf(pick.id));
        if (entity != nullptr && entity->role() != Role::WorldPart) {
            return entity->id;
        }
        // A flat view sees through the world.
        if (!pointer.view.flatAxis) {
            break;
        }
    }
    return noId;
}

} // namespace

Id pickEntity(const Document& document, const Pointer& pointer)
{
    // A gate seen edge on is a line.
    for (int step = 0; step <= 4 * static_cast<int>(handlePixels / 2); ++step) {
        constexpr std::array<Vec2, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        Pointer beside = pointer;
        const int pixels = (step + 3) / 4;
        beside.pixel += ways.at(step % 4) * static_cast<double>(pixels);
        if (const Id entity = entityExactlyUnder(document, beside); entity != noId) {
            return entity;
        }
    }
    return noId;
}

std::optional<Pick> pickSelected(const Document& document, const Pointer& pointer)
{
    const Map& map = document.map();
    double wall = std::numeric_limits<double>::infinity();
    for (const Pick& pick : pickAll(document, pointer)) {
        if (covers(map, document.selection(), pick.id) && pick.distance <= wall + tolerance::weld) {
            return pick;
        }
        const Brush* const brush = map.brush(pick.id);
        if (!pointer.view.flatAxis && brush != nullptr && lookOf(map, *brush).isOpaque()) {
            wall = std::min(wall, pick.distance);
        }
    }
    return std::nullopt;
}

std::optional<Pick> pickSelectedFace(const Document& document, const Pointer& pointer)
{
    for (const Pick& pick : pickAll(document, pointer)) {
        if (document.map().brush(pick.id) == nullptr || !covers(document.map(), document.selection(), pick.id)) {
            continue;
        }
        // A flat view cannot pull the face that looks at it, so from inside the outline the nearest edge is meant.
        return pointer.view.flatAxis ? pickHiddenFace(document, pointer, std::numeric_limits<double>::infinity())
                                     : pick;
    }
    return pickHiddenFace(document, pointer, edgeReachPixels);
}

Pick pickSurface(const Document& document, const Pointer& pointer)
{
    std::optional<Pick> nearest;
    for (const Pick& pick : pickAll(document, pointer, true)) {
        if (document.world().answers(pick.id, {}) && (!nearest || pick.distance < nearest->distance)) {
            nearest = pick;
        }
    }
    if (nearest) {
        return *nearest;
    }
    const Ray ray = pointer.ray();
    const std::optional<double> ground = ray.distanceTo(Plane{});
    const double distance = ground && (*ground < furthestGround || pointer.view.flatAxis) ? *ground : armsLength;
    return {.point = ray.at(distance), .distance = distance};
}

std::optional<Pick> pickFace(const Document& document, const Pointer& pointer)
{
    std::optional<Pick> nearest;
    for (const Pick& pick : pickAll(document, pointer)) {
        if (document.map().brush(pick.id) != nullptr && (!nearest || pick.distance < nearest->distance)) {
            nearest = pick;
        }
    }
    return nearest;
}

} // namespace brushwalk
