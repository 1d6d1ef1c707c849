#include "runtime/collision/CollisionWorld.h"

namespace brushwalk {
namespace {

constexpr Contents anyContents = ~Contents{0};

/// Its corners surround a point, and lie off the planes that levels usually have.
const Bounds seamSamples{{-1.0e-4, -1.3e-4, -1.7e-4}, {1.0e-4, 1.3e-4, 1.7e-4}};

} // namespace

CollisionWorld::CollisionWorld(const Map& map) : m_colliders(collidersOf(map)) {}

void CollisionWorld::update(const Map& map, const Touched& touched)
{
    for (const Id id : touched.ids) {
        m_colliders.replace(id, colliderFor(map, id));
    }
}

std::vector<CollisionWorld::Collider> CollisionWorld::collidersOf(const Map& map)
{
    std::vector<Collider> colliders;
    colliders.reserve(map.brushes().size());
    for (const Id id : map.allIds()) {
        if (std::optional<Collider> collider = colliderFor(map, id)) {
            colliders.push_back(std::move(*collider));
        }
    }
    return colliders;
}

std::optional<CollisionWorld::Collider> CollisionWorld::colliderFor(const Map& map, Id id)
{
    if (const Brush* brush = map.brush(id)) {
        const ConvexSolid* const solid = brush->shape.solid();
        const Role role = map.roleOf(*brush);
        if (solid == nullptr || role == Role::Volume || map.isOmitted(*brush)) {
            return std::nullopt;
        }
        return Collider{.id = id,
                        .entity = role == Role::Model ? brush->owner : noId,
                        .kind = role == Role::Model ? HitKind::Model : HitKind::Mesh,
                        .contents = brush->contents,
                        .collide = map.collideOf(*brush),
                        .bounds = solid->bounds(),
                        .hull = Hull(*solid)};
    }
    const Entity* const entity = map.entity(id);
    if (entity == nullptr || entity->role() != Role::Actor || entity->omitted) {
        return std::nullopt;
    }
    const Bounds box = actorBounds(*entity);
    return Collider{.id = id,
                    .entity = id,
                    .kind = HitKind::Actor,
                    .collide = collide::actors,
                    .userFlags = actorUserFlags(*entity),
                    .bounds = box,
                    .hull = Hull(box)};
}

bool CollisionWorld::Collider::answers(const Filter& filter) const
{
    if ((collide & filter.collide) == 0) {
        return false;
    }
    if (kind == HitKind::Actor) {
        return (userFlags & filter.userFlags) != 0;
    }
    return (contents & filter.contents) != 0 && (kind == HitKind::Mesh || (filter.collide & collide::noSubModels) == 0);
}

bool CollisionWorld::answers(Id id, const Filter& filter) const
{
    const Collider* const collider = m_colliders.find(id);
    return collider != nullptr && collider->answers(filter);
}

Trace CollisionWorld::sweep(const Sweep& query) const
{
    const bool isRay = query.box.min == query.box.max;
    const Vec3 rayFrom = query.from + query.box.min;
    const Vec3 rayTo = query.to + query.box.min;
    const Collider* nearest = nullptr;
    Hull::Passage first{.entry = 1};
    m_colliders.sweep(BoxProbe(query.from, query.to, query.box), [&](const Collider& collider) {
        if (collider.answers(query.filter)) {
            const std::optional<Hull::Passage> passage =
                isRay ? collider.hull.passageOfRay(rayFrom, rayTo)
                      : collider.hull.passageOfBox(query.from, query.to, query.box);
            if (passage &&
                (nearest == nullptr || std::pair(passage->entry, collider.id) < std::pair(first.entry, nearest->id)) &&
                (!passage->grazes || runsInSeam(rayFrom, rayTo, query.filter, *passage))) {
                nearest = &collider;
                first = *passage;
            }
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
            .plane = nearest->hull.planeOf(first.side),
            .gap = first.height - first.approach * ratio,
            .kind = nearest->kind,
            .brush = nearest->kind == HitKind::Actor ? noId : nearest->id,
            .entity = nearest->entity,
            .face = nearest->hull.faceOf(first.side),
            .contents = nearest->contents};
}

/// A ray along a face passes, unless other brushes close in on every side: otherwise it would slip between floor tiles.
bool CollisionWorld::runsInSeam(const Vec3& from, const Vec3& to, const Filter& filter,
                                const Hull::Passage& passage) const
{
    constexpr double depth = 1e-3;
    const double ratio = passage.entry < 0 ? 0 : passage.entry + depth / passage.approach;
    const Bounds around = seamSamples.moved(from + (to - from) * ratio);
    for (int corner = 0; corner < 8; ++corner) {
        if (contentsStrictlyAt(around.corner(corner), filter) == 0) {
            return false;
        }
    }
    return true;
}

Contents CollisionWorld::contentsStrictlyAt(const Vec3& point, const Filter& filter) const
{
    Contents found = 0;
    m_colliders.near({point, point}, [&](const Collider& collider) {
        if (collider.answers(filter) && collider.hull.passageOfBox(point, point, {})) {
            found |= collider.contents;
        }
    });
    return found;
}

Contents CollisionWorld::contentsAt(const Vec3& point, Collide collide) const
{
    const Filter filter{.contents = anyContents, .collide = collide};
    Contents onEverySide = anyContents;
    for (int corner = 0; corner < 8 && onEverySide != 0; ++corner) {
        onEverySide &= contentsStrictlyAt(point + seamSamples.corner(corner), filter);
    }
    return onEverySide | contentsStrictlyAt(point, filter);
}

} // namespace brushwalk
