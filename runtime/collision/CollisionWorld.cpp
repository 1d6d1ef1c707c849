#include "runtime/collision/CollisionWorld.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"

namespace brushwalk {
namespace {

constexpr Contents anyContents = ~Contents{0};

/// Its corners surround a point, and lie off the planes that levels usually have.
const Bounds seamSamples{{-1.0e-4, -1.3e-4, -1.7e-4}, {1.0e-4, 1.3e-4, 1.7e-4}};

} // namespace

CollisionWorld::CollisionWorld(const Map& map) : m_objects(objectsOf(map))
{
    for (const auto& [id, entity] : map.entities()) {
        assemble(map, id);
    }
}

void CollisionWorld::update(const Map& map, const Touched& touched)
{
    for (const Id id : touched.ids) {
        m_objects.replace(id, objectFor(map, id));
    }
    for (const Id id : touched.ids) {
        assemble(map, id);
    }
}

std::vector<CollisionWorld::Object> CollisionWorld::objectsOf(const Map& map)
{
    std::vector<Object> objects;
    objects.reserve(map.brushes().size());
    std::set<Id> ids = map.allIds();
    for (const auto& [id, patch] : map.patches()) {
        ids.insert(id);
    }
    for (const Id id : ids) {
        if (std::optional<Object> object = objectFor(map, id)) {
            objects.push_back(std::move(*object));
        }
    }
    return objects;
}

std::optional<CollisionWorld::Object> CollisionWorld::objectFor(const Map& map, Id id)
{
    if (const Brush* brush = map.brush(id)) {
        const Role role = map.roleOf(*brush);
        if (brush->shape.solid() == nullptr || role == Role::Volume || map.isOmitted(*brush)) {
            return std::nullopt;
        }
        const bool isModel = role == Role::Model;
        return Object{
            .id = id,
            .candidate = {isModel ? HitKind::Model : HitKind::Mesh, id, isModel ? brush->owner : noId, brush->contents},
            .collide = map.collideOf(*brush),
            .collider = Collider(brush->shape)};
    }
    if (const Patch* patch = map.patch(id)) {
        const PatchFlags flags(map, *patch);
        const PatchSurface surface(*patch);
        if (surface.triangles.empty() || flags.role == Role::Volume || flags.omitted) {
            return std::nullopt;
        }
        const bool isModel = flags.role == Role::Model;
        return Object{.id = id,
                      .candidate = {isModel ? HitKind::Model : HitKind::Mesh, id, isModel ? patch->owner : noId,
                                    flags.contents, true},
                      .collide = flags.collide,
                      .collider = Collider(surface)};
    }
    const Entity* const entity = map.entity(id);
    if (entity == nullptr || entity->role() != Role::Actor || map.isOmitted(*entity)) {
        return std::nullopt;
    }
    return Object{.id = id,
                  .candidate = {.kind = HitKind::Actor, .entity = id},
                  .collide = collide::actors,
                  .userFlags = actorUserFlags(*entity),
                  .collider = Collider(ActorShape(*entity))};
}

void CollisionWorld::assemble(const Map& map, Id entity)
{
    m_assemblies.erase(entity);
    if (const Entity* found = map.entity(entity); found == nullptr || found->role() == Role::WorldPart) {
        return;
    }
    const auto add = [&](Id id) {
        if (const Object* object = m_objects.find(id)) {
            Assembly& assembly = m_assemblies[entity];
            assembly.objects.push_back(id);
            assembly.bounds.include(object->bounds);
        }
    };
    add(entity);
    std::ranges::for_each(map.membersOf(entity), add);
}

bool CollisionWorld::Object::answers(const Filter& filter) const
{
    const bool passes = candidate.kind == HitKind::Actor
                            ? (userFlags & filter.userFlags) != 0
                            : (candidate.contents & filter.contents) != 0 &&
                                  (candidate.kind == HitKind::Mesh || (filter.collide & collide::noSubModels) == 0);
    return passes && (collide & filter.collide) != 0 && (filter.accepts == nullptr || (*filter.accepts)(candidate));
}

bool CollisionWorld::answers(Id id, const Filter& filter) const
{
    const Object* const object = m_objects.find(id);
    return object != nullptr && object->answers(filter);
}

std::optional<Meeting> CollisionWorld::meetingWith(Id id, const Sweep& query, Poses poses) const
{
    const Object* const object = m_objects.find(id);
    if (object == nullptr) {
        return std::nullopt;
    }
    const auto posed = std::ranges::find(poses, object->candidate.entity, &PosedEntity::entity);
    if (posed == poses.end()) {
        return object->collider.meet(query);
    }
    return posed->absent ? std::nullopt : object->collider.meet(query, posed->pose);
}

std::vector<Crossing> CollisionWorld::crossingsOf(Id id, const Sweep& query, Poses poses) const
{
    const Object* const object = m_objects.find(id);
    if (object == nullptr) {
        return {};
    }
    const auto posed = std::ranges::find(poses, object->candidate.entity, &PosedEntity::entity);
    if (posed == poses.end()) {
        return object->collider.crossings(query);
    }
    return posed->absent ? std::vector<Crossing>() : object->collider.crossings(query, posed->pose);
}

template <bool Answering, typename Visit>
void CollisionWorld::forEachMeeting(const Sweep& query, Poses poses, const Visit& visit) const
{
    double limit = 1;
    const auto report = [&](const Object& object, const std::optional<Meeting>& meeting) {
        if (meeting) {
            limit = visit(object, *meeting);
        }
    };
    const Bounds box = query.isSphere() ? Bounds::around(Vec3{0}, query.radius) : query.box;
    m_objects.sweep(BoxProbe(query.from, query.to, box), [&](const Object& object) {
        const Id entity = object.candidate.entity;
        if ((entity == noId || std::ranges::find(poses, entity, &PosedEntity::entity) == poses.end()) &&
            object.answers(query.filter) == Answering) {
            report(object, object.collider.meet(query));
        }
        return limit;
    });
    const Bounds region = query.region().grown(1);
    for (const PosedEntity& posed : poses) {
        const auto assembly = m_assemblies.find(posed.entity);
        const bool isTurned = posed.pose.isTurned();
        const auto isNear = [&](const Bounds& drawn) {
            return (isTurned ? posed.pose.apply(drawn) : drawn.moved(posed.pose.offset)).meets(region);
        };
        if (posed.absent || assembly == m_assemblies.end() || !isNear(assembly->second.bounds)) {
            continue;
        }
        for (const Id id : assembly->second.objects) {
            if (const Object& object = *m_objects.find(id);
                isNear(object.bounds) && object.answers(query.filter) == Answering) {
                report(object, object.collider.meet(query, posed.pose));
            }
        }
    }
}

Trace CollisionWorld::sweep(const Sweep& query, Poses poses) const
{
    const Object* nearest = nullptr;
    Meeting first{.entry = 1};
    forEachMeeting(query, poses, [&](const Object& object, const Meeting& meeting) {
        if ((nearest == nullptr || std::pair(meeting.entry, object.id) < std::pair(first.entry, nearest->id)) &&
            (!meeting.grazes || runsInSeam(query, poses, meeting))) {
            nearest = &object;
            first = meeting;
        }
        return std::max(first.entry, 0.0);
    });
    if (nearest == nullptr) {
        return {.impact = query.to};
    }

    const bool inside = first.entry < 0;
    const double ratio = inside ? 0 : std::max(0.0, (first.height - query.skin) / first.approach);
    return {.hit = true,
            .startSolid = inside,
            .ratio = ratio,
            .impact = query.from + (query.to - query.from) * ratio,
            .plane = first.plane,
            .gap = first.height - first.approach * ratio,
            .kind = nearest->candidate.kind,
            .brush = nearest->candidate.brush,
            .entity = nearest->candidate.entity,
            .face = first.face,
            .contents = nearest->candidate.contents,
            .isPatch = nearest->candidate.isPatch};
}

template <bool Answering>
std::vector<Candidate> CollisionWorld::candidatesAlong(const Sweep& query, Poses poses) const
{
    std::vector<Candidate> found;
    forEachMeeting<Answering>(query, poses, [&](const Object& object, const Meeting& meeting) {
        if (!meeting.grazes) {
            found.push_back(object.candidate);
        }
        return 1.0;
    });
    std::ranges::sort(found, {}, &Candidate::object);
    return found;
}

std::vector<Candidate> CollisionWorld::allAlong(const Sweep& query, Poses poses) const
{
    return candidatesAlong<true>(query, poses);
}

std::vector<Candidate> CollisionWorld::ignoredAlong(const Sweep& query, Poses poses) const
{
    return candidatesAlong<false>(query, poses);
}

Contents CollisionWorld::contentsAlong(const Sweep& query, Poses poses) const
{
    Contents found = 0;
    forEachMeeting(query, poses, [&](const Object& object, const Meeting& meeting) {
        found |= meeting.grazes ? 0 : object.candidate.contents;
        return 1.0;
    });
    return found;
}

/// A ray along a face passes, unless other brushes close in on every side: otherwise it would slip between floor tiles.
bool CollisionWorld::runsInSeam(const Sweep& ray, Poses poses, const Meeting& meeting) const
{
    constexpr double depth = 1e-3;
    const double ratio = meeting.entry < 0 ? 0 : meeting.entry + depth / meeting.approach;
    const Bounds around = seamSamples.moved(ray.from + ray.box.min + (ray.to - ray.from) * ratio);
    for (int corner = 0; corner < 8; ++corner) {
        if (contentsAlong({around.corner(corner), around.corner(corner), {}, ray.filter}, poses) == 0) {
            return false;
        }
    }
    return true;
}

Contents CollisionWorld::contentsAt(const Vec3& point, Collide collide, Poses poses) const
{
    const auto strictlyAt = [&](const Vec3& sample) {
        return contentsAlong({sample, sample, {}, {.contents = anyContents, .collide = collide}}, poses);
    };
    Contents onEverySide = anyContents;
    for (int corner = 0; corner < 8 && onEverySide != 0; ++corner) {
        onEverySide &= strictlyAt(point + seamSamples.corner(corner));
    }
    return onEverySide | strictlyAt(point);
}

} // namespace brushwalk
