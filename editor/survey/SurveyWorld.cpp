#include "editor/survey/SurveyWorld.h"

#include "runtime/base/Text.h"
#include "runtime/collision/Facets.h"
#include "runtime/parts/PartSource.h"
#include "runtime/sim/Narration.h"

namespace brushwalk::surveying {
namespace {

constexpr double narrowestCell = 16;
/// Open space is cut into about this many cells at most.
constexpr double mostAirCells = 8000;

std::vector<Landmark> landmarksOf(const Map& map, const EntityGraph& entityGraph)
{
    const Names names(map);
    std::vector<Landmark> landmarks;
    for (const auto& [id, entity] : map.entities()) {
        if (const Part* part = entityGraph.partOf(id); part != nullptr && part->kind == Part::Kind::Goal) {
            landmarks.push_back({id, true, part->drawn, part->volume});
        } else if (equalIgnoringCase(entity->className, "forbidden") && !map.isOmitted(*entity)) {
            Part volume = PartSource{map, names, *entity}.begin(Part::Kind::Trigger);
            landmarks.push_back({id, false, volume.drawn, std::move(volume.volume)});
        }
    }
    return landmarks;
}

/// An upright, slanted face behind which the whole part is at most this thick.
std::optional<Plane> slantedFaceOf(const Map& map, const Part& part, double thickness)
{
    std::vector<Vec3> corners;
    std::vector<Plane> faces;
    for (const Id id : map.membersOf(part.id)) {
        for (const Facet& facet : facetsOf(map, id)) {
            corners.insert(corners.end(), facet.corners.begin(), facet.corners.end());
            if (!facet.plane.isAxial() && std::abs(facet.plane.normal.y) < 0.1) {
                faces.push_back(facet.plane);
            }
        }
    }
    const auto face = std::ranges::find_if(faces, [&](const Plane& plane) {
        return std::ranges::all_of(corners, [&](const Vec3& corner) {
            return std::abs(plane.heightOf(corner)) <= thickness + tolerance::touching;
        });
    });
    return face != faces.end() ? std::optional(*face) : std::nullopt;
}

} // namespace

bool Landmark::isTouched(const Body& body, const Vec3& from, const Vec3& to) const
{
    // As in play, touching a goal is enough; a forbidden volume has to be entered.
    const Sweep query = body.query(from, to - from, isGoal ? 4 * tolerance::skin : 0);
    return std::ranges::any_of(volume, [&](const Collider& collider) { return collider.meet(query).has_value(); });
}

SurveyWorld::SurveyWorld(MapSnapshot surveyed, Id chosenStart, const SurveyWorld* former)
    : snapshot(std::move(surveyed)), start(chosenStart), simulation(map, world, {}),
      cell(std::max(narrowestCell, std::min(player().box().size().x, player().box().size().z))),
      latches(map, entityGraph(), cell, former != nullptr ? &former->latches : nullptr), airCell(cell),
      landmarks(landmarksOf(map, entityGraph()))
{
    if (start == noId && !map.spawns().empty()) {
        start = map.spawns().front()->id;
    }
    isFixed = [this](const Candidate& candidate) {
        return candidate.entity == noId || entityGraph().partOf(candidate.entity) == nullptr;
    };
    bounds.include(map.bounds());
    bounds.include(world.bounds());
    for (const Part& part : entityGraph().parts()) {
        if (part.hasBody() || (part.kind == Part::Kind::Goal && player().flies())) {
            bounds.include(part.track.rangeOf(part.drawn));
        }
        if (const std::optional<Plane> face =
                part.hasBody() && (isFloor(part) || player().flies()) ? slantedFaceOf(map, part, cell) : std::nullopt) {
            slantedLeaves.emplace(part.id, *face);
        }
        if ((part.kind == Part::Kind::Teleporter && part.exit) || part.kind == Part::Kind::Push ||
            part.kind == Part::Kind::Checkpoint) {
            shortcuts.push_back(&part);
        }
    }
    for (const Entity* spawn : map.spawns()) {
        if (player().flies() || bounds.isNone()) {
            bounds.include(spawn->origin());
        }
    }
    const Vec3 space = bounds.isNone() ? Vec3{0} : bounds.size() + 2 * cell;
    while (player().flies() && space.x * space.y * space.z > mostAirCells * airCell * airCell * airCell) {
        airCell += cell;
    }
    std::vector<Bounds> boxes;
    boxes.reserve(landmarks.size());
    for (const Landmark& landmark : landmarks) {
        boxes.push_back(landmark.bounds.grown(1));
    }
    landmarkIndex = BoxIndex(std::move(boxes));
    for (const auto& [id, entity] : map.entities()) {
        if (entity->role() == Role::Actor && !map.isOmitted(*entity) && entityGraph().partOf(id) == nullptr) {
            actors.push_back(actorBounds(*entity));
        }
    }
    actorIndex = BoxIndex(actors);
    clearings = Clearings(*this);
}

Body SurveyWorld::fixedBody(bool crouched) const
{
    return Body(world, player(), nullptr, crouched && !player().flies()).meetingOnly(isFixed);
}

Trace SurveyWorld::fixedRay(const Vec3& from, const Vec3& to) const
{
    return world.sweep({from, to, {}, {player().contents, player().collide, player().userFlags, &isFixed}});
}

std::vector<Id> SurveyWorld::fixedShapes() const
{
    const Body body(world, player());
    std::vector<Id> ids = brushesAndPatchesOf(map);
    std::erase_if(ids,
                  [&](Id id) { return !body.isBlockedBy(id) || entityGraph().partOf(map.holderOf(id)) != nullptr; });
    return ids;
}

bool SurveyWorld::isOutside(const Vec3& position) const
{
    return player().flies() ? !bounds.grown(cell).contains(position)
                            : position.y + std::max(player().mins.y, 0.0) < bounds.min.y - cell;
}

bool SurveyWorld::hasRoomToJump(const Vec3& from, const Vec3& to) const
{
    const Vec3 middle = player().box().center();
    const Vec3 peak = horizontal(glm::mix(from, to, 0.4)) + worldUp * (from.y + player().jumpHeight / 2);
    return !fixedRay(from + middle, peak + middle).hit && !fixedRay(peak + middle, to + middle).hit;
}

std::vector<const Part*> SurveyWorld::trafficIn(const Bounds& box) const
{
    std::vector<const Part*> near;
    entityGraph().findNear(box, near);
    std::erase_if(near, [&](const Part* part) { return !latches.isPeriodic(*part) || !latches.mayRestIn(*part, box); });
    return near;
}

bool SurveyWorld::isInTraffic(const Vec3& position, double margin) const
{
    return !trafficIn(player().box().moved(position).grown(margin)).empty();
}

bool SurveyWorld::hasContents(const Part& part, Contents wanted) const
{
    return std::ranges::any_of(map.membersOf(part.id), [&](Id id) { return world.answers(id, {.contents = wanted}); });
}

Pose SurveyWorld::shutPoseOf(const Part& part) const
{
    const Vec3 middle = part.drawn.center();
    const Pose end = part.track.poseAt(part.track.duration());
    const auto isInWall = [&](const Vec3& point) { return fixedRay(point, point).startSolid; };
    return part.kind == Part::Kind::Door && !end.isTurned() && isInWall(middle) && !isInWall(end.apply(middle))
               ? end
               : Pose();
}

Trace SurveyWorld::sweepAgainst(const Part& part, Sweep query) const
{
    const FilterCallback isPart = [&](const Candidate& candidate) { return candidate.entity == part.id; };
    query.filter = {player().contents, player().collide, player().userFlags, &isPart};
    return world.sweep(query);
}

bool SurveyWorld::isOpenSpace() const
{
    if (!player().flies() || start == noId) {
        return false;
    }
    const Vec3 origin = map.entity(start)->origin();
    int open = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 far = origin + Bounds::around(Vec3{0}, largestComponent(bounds.size())).corner(corner);
        open += fixedRay(origin, far).hit ? 0 : 1;
    }
    return open >= 4 && !fixedRay(origin, origin + worldUp * bounds.size().y).hit;
}

double SurveyWorld::topSpeed() const
{
    if (player().body != BodyKind::Ship) {
        return player().walkSpeed * std::max(1.0, player().runFactor);
    }
    // With little damping, a ship runs out of room first.
    const double undamped =
        std::sqrt(2 * player().thrust * (bounds.isNone() ? cell : glm::length(bounds.size()) + cell));
    const double kept = player().damping;
    return kept < 1 ? std::min(player().thrust * secondsPerTick * kept / (1 - kept), undamped) : undamped;
}

double SurveyWorld::jumpRange(double rise) const
{
    if (rise > player().ledgeHeight() || player().gravity <= 0) {
        return 0;
    }
    const double fall = player().ledgeHeight() - rise;
    const double down = std::max(player().steadyFall ? 0 : std::sqrt(2 * fall / player().gravity),
                                 fall / std::max(player().maxFallSpeed, 1.0));
    return topSpeed() * (std::sqrt(2 * player().jumpHeight / player().gravity) + down);
}

std::string SurveyWorld::nameOf(Id entity) const
{
    return labelOf(*map.entity(entity));
}

} // namespace brushwalk::surveying
