#include "runtime/collision/CollisionWorld.h"

#include "runtime/collision/Avx2.h"
#include "runtime/collision/Footprint.h"
#include "runtime/collision/WorldObject.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"

#include <atomic>

namespace brushwalk {
namespace {

constexpr Contents anyContents = ~Contents{0};

/// Its corners surround a point, and lie off the planes that levels usually have.
const Bounds seamSamples{{-1.0e-4, -1.3e-4, -1.7e-4}, {1.0e-4, 1.3e-4, 1.7e-4}};

std::uint64_t newVersion()
{
    static std::atomic<std::uint64_t> latest;
    return ++latest;
}

/// Uses a single comparison, since a branch for each axis would be mispredicted.
inline bool meetsOnceMoved(const Bounds& box, const Vec3& offset, const Bounds& region)
{
    const auto gap = [&](int axis) {
        return std::max(box.min[axis] + offset[axis] - region.max[axis],
                        region.min[axis] - box.max[axis] - offset[axis]);
    };
    return std::max(std::max(gap(0), gap(1)), gap(2)) <= 0;
}

Bounds boxOf(const Sweep& query)
{
    return query.isSphere() ? Bounds::around(Vec3{0}, query.radius) : query.box;
}

/// Calls `isLast` with the index of each box that the probe may meet, in order, until it returns true.
template <std::size_t Width, typename Visit>
void forEachMet(const std::vector<BoxRows<Width>>& boxes, const BoxProbe& probe, const Visit& isLast)
{
    std::array<float, Width> entries;
    for (std::size_t group = 0; group < boxes.size(); ++group) {
        for (unsigned met = probe.meets(boxes[group], 1, entries); met != 0; met &= met - 1) {
            if (isLast(group * Width + std::countr_zero(met))) {
                return;
            }
        }
    }
}

bool goesWide(CollisionWorld::Vectors vectors, const Sweep& query)
{
    return vectors == CollisionWorld::Vectors::Avx2 && !query.isSphere();
}

} // namespace

/// What a brush takes from the entity that it belongs to.
struct CollisionWorld::Ownership {
    Ownership() = default;
    Ownership(const Map& map, const Brush& brush)
        : owner(brush.owner), role(map.roleOf(brush)), omitted(map.isOmitted(brush))
    {
    }

    Id owner = noId;
    Role role = Role::WorldPart;
    bool omitted = false;
};

CollisionWorld::Object::Object(const Candidate& what, Collide flags, std::uint32_t actorFlags, Collider&& shape)
    : candidate(what), userFlags(actorFlags), collide(static_cast<std::uint8_t>(flags)), isHull(shape.isHull()),
      collider(std::move(shape)), id(what.object()), bounds(collider.bounds())
{
}

CollisionWorld::CollisionWorld(const Map& map, Vectors widest)
    : m_objects(objectsOf(map)), m_vectors(hasAvx2() ? widest : Vectors::Baseline), m_version(newVersion())
{
    for (const auto& [id, entity] : map.entities()) {
        if (m_objects.find(id) != nullptr || !map.membersOf(id).empty()) {
            assemble(map, id);
        }
    }
}

void CollisionWorld::update(const Map& map, const Touched& touched)
{
    m_version = newVersion();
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
    objects.reserve(map.brushes().size() + map.patches().size() + map.entities().size());
    const auto add = [&](std::optional<Object>&& object) {
        if (object) {
            objects.push_back(std::move(*object));
        }
    };
    Ownership ownership;
    for (const auto& [id, brush] : map.brushes()) {
        // Finding an entity's class is slow, so it is reused for consecutive brushes of one entity.
        ownership = brush->owner == ownership.owner ? ownership : Ownership(map, *brush);
        add(objectFor(*brush, ownership));
    }
    for (const auto& [id, patch] : map.patches()) {
        add(objectFor(map, *patch));
    }
    for (const auto& [id, entity] : map.entities()) {
        add(objectFor(map, *entity));
    }
    return objects;
}

std::optional<CollisionWorld::Object> CollisionWorld::objectFor(const Map& map, Id id)
{
    if (const Brush* brush = map.brush(id)) {
        return objectFor(*brush, Ownership(map, *brush));
    }
    if (const Patch* patch = map.patch(id)) {
        return objectFor(map, *patch);
    }
    const Entity* const entity = map.entity(id);
    return entity != nullptr ? objectFor(map, *entity) : std::nullopt;
}

std::optional<CollisionWorld::Object> CollisionWorld::objectFor(const Brush& brush, const Ownership& ownership)
{
    if (brush.shape.solid() == nullptr || ownership.role == Role::Volume || ownership.omitted) {
        return std::nullopt;
    }
    const bool isModel = ownership.role == Role::Model;
    const Candidate candidate{isModel ? HitKind::Model : HitKind::Mesh, brush.id, isModel ? brush.owner : noId,
                              brush.contents};
    return std::make_optional<Object>(candidate, brush.collide.value_or(isModel ? collide::models : collide::meshes), 0,
                                      Collider(brush.shape));
}

std::optional<CollisionWorld::Object> CollisionWorld::objectFor(const Map& map, const Patch& patch)
{
    const PatchFlags flags(map, patch);
    const PatchSurface surface(patch);
    if (surface.triangles.empty() || flags.role == Role::Volume || flags.omitted) {
        return std::nullopt;
    }
    const bool isModel = flags.role == Role::Model;
    return Object({isModel ? HitKind::Model : HitKind::Mesh, patch.id, isModel ? patch.owner : noId, flags.contents,
                   true, patch.terrain.has_value()},
                  flags.collide, 0, Collider(surface));
}

std::optional<CollisionWorld::Object> CollisionWorld::objectFor(const Map& map, const Entity& entity)
{
    if (entity.role() != Role::Actor || map.isOmitted(entity)) {
        return std::nullopt;
    }
    return Object({.kind = HitKind::Actor, .entity = entity.id}, collide::actors, actorUserFlags(entity),
                  Collider(ActorShape(entity)));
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
            assembly.objects.push_back(m_objects.slotOf(*object));
            assembly.isOfBrushes = assembly.isOfBrushes && object->isHull && object->candidate.kind != HitKind::Actor;
            assembly.bounds.include(object->bounds);
            assembly.tags |= object->tags();
        }
    };
    add(entity);
    std::ranges::for_each(map.membersOf(entity), add);
    if (const auto made = m_assemblies.find(entity); made != m_assemblies.end()) {
        auto& [objects, boxes, tags, bounds, isOfBrushes] = made->second;
        std::ranges::sort(objects, {}, [this](std::int32_t slot) { return m_objects.at(slot).id; });
        boxes.resize((objects.size() + Assembly::width - 1) / Assembly::width);
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const Object& object = m_objects.at(objects[index]);
            boxes[index / Assembly::width].set(static_cast<int>(index % Assembly::width), object.bounds, object.tags());
        }
    }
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
void CollisionWorld::forEachDrawnMeeting(const Sweep& query, Poses poses, const Visit& visit) const
{
    double limit = 1;
    m_objects.sweep(BoxProbe(query.from, query.to, boxOf(query), Answering ? tagsFor(query.filter) : allTags),
                    [&](const Object& object) {
                        if (object.isAsDrawn(poses) && object.answers(query.filter) == Answering) {
                            if (const std::optional<Meeting> meeting = object.collider.meet(query)) {
                                limit = visit(object, *meeting);
                            }
                        }
                        return limit;
                    });
}

template <typename Visit>
void CollisionWorld::forEachAssembly(const Sweep& query, Tags wanted, Poses poses, const Visit& visit) const
{
    if (poses.empty()) {
        return;
    }
    const Bounds region = query.region().grown(1);
    for (const auto& [entity, pose, absent] : poses) {
        const auto found = m_assemblies.find(entity);
        if (absent || found == m_assemblies.end() || (found->second.tags & wanted) == 0) {
            continue;
        }
        const Bounds& bounds = found->second.bounds;
        if (pose.isTurned() ? pose.apply(bounds).meets(region) : meetsOnceMoved(bounds, pose.offset, region)) {
            visit(found->second, pose);
        }
    }
}

template <bool Answering, typename Visit>
void CollisionWorld::forEachMeetingWith(const Assembly& assembly, const Pose& pose, const Sweep& query,
                                        const Visit& visit) const
{
    // A negative limit says that nothing with a higher id matters.
    const auto isLast = [&](const Object& object) {
        const std::optional<Meeting> meeting =
            object.answers(query.filter) == Answering ? object.collider.meet(query, pose) : std::nullopt;
        return meeting && visit(object, *meeting) < 0;
    };
    if (!pose.isTurned()) {
        const BoxProbe probe(query.from - pose.offset, query.to - pose.offset, boxOf(query),
                             Answering ? tagsFor(query.filter) : allTags);
        forEachMet(assembly.boxes, probe,
                   [&](std::size_t index) { return isLast(m_objects.at(assembly.objects[index])); });
        return;
    }
    const Bounds region = query.region().grown(1);
    for (const std::int32_t slot : assembly.objects) {
        if (const Object& object = m_objects.at(slot); pose.apply(object.bounds).meets(region) && isLast(object)) {
            return;
        }
    }
}

template <bool Answering, typename Visit>
void CollisionWorld::forEachPosedMeeting(const Sweep& query, Poses poses, const Visit& visit) const
{
    forEachAssembly(query, Answering ? tagsFor(query.filter) : allTags, poses,
                    [&](const Assembly& assembly, const Pose& pose) {
                        forEachMeetingWith<Answering>(assembly, pose, query, visit);
                    });
}

void CollisionWorld::consider(const Object& object, const Meeting& meeting, const Sweep& query, Poses poses,
                              Nearest& nearest) const
{
    if (nearest.yieldsTo(object, meeting.entry) && (!meeting.grazes || runsInSeam(query, poses, meeting))) {
        nearest = {&object, meeting};
    }
}

void CollisionWorld::cover(const Bounds& region, double slack, Vicinity& vicinity) const
{
    if (m_vectors == Vectors::Baseline || (vicinity.version == m_version && vicinity.region.contains(region))) {
        return;
    }
    vicinity.version = m_version;
    vicinity.region = region.grown(slack);
    if constexpr (canUseAvx2) {
        fillWide(vicinity);
    }
}

Trace CollisionWorld::sweep(const Sweep& query, Poses poses, const Vicinity* vicinity) const
{
    Nearest found;
    const auto visit = [&](const Object& object, const Meeting& meeting) {
        consider(object, meeting, query, poses, found);
        return found.limit();
    };
    if (!goesWide(m_vectors, query)) {
        forEachDrawnMeeting<true>(query, poses, visit);
    } else if constexpr (canUseAvx2) {
        if (query.box.min == query.box.max) {
            findNearestWide<true>(query, poses, vicinity, found);
        } else {
            findNearestWide<false>(query, poses, vicinity, found);
        }
    }
    forEachAssembly(query, tagsFor(query.filter), poses, [&](const Assembly& assembly, const Pose& pose) {
        if (!goesWide(m_vectors, query) || query.box.min == query.box.max || pose.isTurned() || !assembly.isOfBrushes) {
            forEachMeetingWith<true>(assembly, pose, query, [&](const Object& object, const Meeting& meeting) {
                visit(object, meeting);
                return found.mayYieldTo(object) ? found.limit() : -1;
            });
        } else if constexpr (canUseAvx2) {
            findNearestWide(query, assembly, pose, found);
        }
    });
    const auto& [nearest, first] = found;
    if (nearest == nullptr) {
        Footprint::note(query, query.to);
        return {.impact = query.to};
    }

    const bool inside = first.entry < 0;
    const double ratio = inside ? 0 : std::max(0.0, (first.height - query.skin) / first.approach);
    const Vec3 way = query.to - query.from;
    Footprint::note(query, query.from + way * std::max(first.entry, 0.0));
    return {.hit = true,
            .startSolid = inside,
            .ratio = ratio,
            .impact = query.from + way * ratio,
            .plane = first.plane,
            .gap = first.height - first.approach * ratio,
            .kind = nearest->candidate.kind,
            .brush = nearest->candidate.brush,
            .entity = nearest->candidate.entity,
            .face = first.face,
            .contents = nearest->candidate.contents,
            .isPatch = nearest->candidate.isPatch,
            .isTerrain = nearest->candidate.isTerrain};
}

template <bool Answering>
std::vector<Candidate> CollisionWorld::candidatesAlong(const Sweep& query, Poses poses) const
{
    Footprint::note(query, query.to);
    std::vector<Candidate> found;
    const auto visit = [&](const Object& object, const Meeting& meeting) {
        if (!meeting.grazes) {
            found.push_back(object.candidate);
        }
        return 1.0;
    };
    forEachDrawnMeeting<Answering>(query, poses, visit);
    forEachPosedMeeting<Answering>(query, poses, visit);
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

Contents CollisionWorld::contentsAlong(const Sweep& query, Poses poses, const Vicinity* vicinity) const
{
    Footprint::note(query, query.to);
    Contents found = 0;
    const auto visit = [&](const Object& object, const Meeting& meeting) {
        found |= meeting.grazes ? 0 : object.candidate.contents;
        return 1.0;
    };
    if (!goesWide(m_vectors, query)) {
        forEachDrawnMeeting<true>(query, poses, visit);
    } else if constexpr (canUseAvx2) {
        // Most of the time no liquid or ladder is near.
        const bool isBare = vicinity != nullptr && vicinity->version == m_version &&
                            (vicinity->tags & tagsFor(query.filter)) == 0 && vicinity->region.contains(query.region());
        found = isBare ? 0 : drawnContentsWide(query, poses, vicinity);
    }
    forEachPosedMeeting<true>(query, poses, visit);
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
