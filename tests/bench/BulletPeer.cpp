#include "tests/bench/BulletPeer.h"

#include "runtime/collision/Facets.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

namespace brushwalk::test {
namespace {

/// Bullet's tolerances are made for metres. At this scale its casts stop refining at our skin.
constexpr double metresPerUnit = 1.0 / 32;

btScalar metres(double units)
{
    return static_cast<btScalar>(units * metresPerUnit);
}

btVector3 metres(const Vec3& units)
{
    return {metres(units.x), metres(units.y), metres(units.z)};
}

btTransform placedAt(const Vec3& position)
{
    return btTransform(btMatrix3x3::getIdentity(), metres(position));
}

void appendPoint(std::vector<float>& numbers, const Vec3& point)
{
    numbers.insert(numbers.end(), {metres(point.x), metres(point.y), metres(point.z)});
}

struct NearestTriangle : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& /*normal*/, btScalar fraction, int /*part*/, int /*triangle*/) override
    {
        return fraction;
    }
};

} // namespace

PeerInput::PeerInput(const Map& map, const CollisionWorld& world)
{
    const Body body(world, map.player());
    const auto addPiece = [&](const std::vector<Vec3>& points, bool isBox) {
        Piece& piece = pieces.emplace_back();
        std::ranges::for_each(points, [&](const Vec3& point) { piece.bounds.include(point); });
        for (const Vec3& point : isBox ? std::span<const Vec3>() : points) {
            appendPoint(piece.points, point - piece.bounds.center());
        }
    };
    const auto addPolygon = [&](const Polygon& corners) {
        const auto first = static_cast<int>(vertices.size() / 3);
        std::ranges::for_each(corners, [&](const Vec3& corner) { appendPoint(vertices, corner); });
        for (int corner = 2; corner < std::ssize(corners); ++corner) {
            indices.insert(indices.end(), {first, first + corner - 1, first + corner});
        }
    };
    const auto addSolid = [&](const ConvexSolid& solid) {
        addPiece(solid.vertices(),
                 std::ranges::all_of(solid.sides(), [](const auto& side) { return side.plane.isAxial(); }));
        std::ranges::for_each(solid.sides(), [&](const auto& side) { addPolygon(solid.polygonOf(side)); });
    };
    for (const auto& [id, brush] : map.brushes()) {
        if (body.isBlockedBy(id)) {
            addSolid(*brush->shape.solid());
        }
    }
    for (const auto& [id, entity] : map.entities()) {
        if (body.isBlockedBy(id)) {
            if (const auto solid = ConvexSolid::fromBox(actorBounds(*entity))) {
                addSolid(*solid);
            }
        }
    }
    for (const auto& [id, patch] : map.patches()) {
        const std::vector<Facet> bothSides = body.isBlockedBy(id) ? facetsOf(map, id) : std::vector<Facet>();
        for (std::size_t front = 0; front < bothSides.size(); front += 2) {
            addPiece(bothSides[front].corners, false);
            addPolygon(bothSides[front].corners);
        }
    }
}

struct BulletPeer::Parts {
    std::vector<std::unique_ptr<btConvexShape>> shapes;
    std::vector<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghostPairs;
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    btTriangleIndexVertexArray triangles;
    std::optional<btBvhTriangleMeshShape> mesh;
    Bounds swept;
    btBoxShape sweptShape{{0, 0, 0}};
};

BulletPeer::BulletPeer(const PeerInput& input, bool optimized) : m_parts(std::make_unique<Parts>())
{
    Parts& parts = *m_parts;
    // What never moves needs no pairs.
    parts.broadphase.m_deferedcollide = true;
    parts.objects.resize(input.pieces.size());
    for (const PeerInput::Piece& piece : input.pieces) {
        btCollisionObject& object = parts.objects[parts.shapes.size()];
        if (piece.points.empty()) {
            parts.shapes.push_back(std::make_unique<btBoxShape>(metres(piece.bounds.size() / 2.0)));
            parts.shapes.back()->setMargin(0);
        } else {
            auto hull = std::make_unique<btConvexHullShape>(
                piece.points.data(), static_cast<int>(piece.points.size() / 3), 3 * sizeof(float));
            hull->setMargin(0);
            hull->recalcLocalAabb();
            parts.shapes.push_back(std::move(hull));
        }
        object.setCollisionShape(parts.shapes.back().get());
        object.setWorldTransform(placedAt(piece.bounds.center()));
        parts.world.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, ~btBroadphaseProxy::StaticFilter);
    }
    if (optimized) {
        parts.broadphase.optimize();
    }
    parts.broadphase.m_deferedcollide = false;

    btIndexedMesh indexed;
    indexed.m_numTriangles = static_cast<int>(input.indices.size() / 3);
    indexed.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(input.indices.data());
    indexed.m_triangleIndexStride = 3 * sizeof(int);
    indexed.m_numVertices = static_cast<int>(input.vertices.size() / 3);
    indexed.m_vertexBase = reinterpret_cast<const unsigned char*>(input.vertices.data());
    indexed.m_vertexStride = 3 * sizeof(float);
    parts.triangles.addIndexedMesh(indexed);
    // The quantized tree is the faster one, and numbers its triangles in 21 bits.
    parts.mesh.emplace(&parts.triangles, indexed.m_numTriangles < (1 << 21));
}

BulletPeer::~BulletPeer() = default;

std::optional<double> BulletPeer::sweep(const Sweep& query)
{
    Parts& parts = *m_parts;
    if (query.box.min == query.box.max) {
        const btVector3 from = metres(query.from);
        const btVector3 to = metres(query.to);
        NearestTriangle nearest(from, to);
        parts.mesh->performRaycast(&nearest, from, to);
        return nearest.m_hitFraction < 1 ? std::optional<double>(nearest.m_hitFraction) : std::nullopt;
    }
    if (query.box != parts.swept) {
        parts.swept = query.box;
        parts.sweptShape.setMargin(0);
        parts.sweptShape.setImplicitShapeDimensions(metres(query.box.size() / 2.0));
    }
    const btTransform from = placedAt(query.from + query.box.center());
    const btTransform to = placedAt(query.to + query.box.center());
    btCollisionWorld::ClosestConvexResultCallback nearest(from.getOrigin(), to.getOrigin());
    parts.world.convexSweepTest(&parts.sweptShape, from, to, nearest);
    return nearest.hasHit() ? std::optional<double>(nearest.m_closestHitFraction) : std::nullopt;
}

std::vector<Vec3> BulletPeer::play(const Player& player, std::span<const Stroll> strolls, Sweeping sweeping)
{
    Parts& parts = *m_parts;
    parts.broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&parts.ghostPairs);
    btBoxShape shape(metres(player.box().size() / 2.0));
    std::vector<Vec3> ends;
    for (const Stroll& stroll : strolls) {
        btPairCachingGhostObject ghost;
        ghost.setCollisionShape(&shape);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        btKinematicCharacterController character(&ghost, &shape, metres(player.stepHeight), {0, 1, 0});
        character.setGravity(metres(-worldUp * player.gravity));
        character.setFallSpeed(metres(player.maxFallSpeed));
        character.setJumpSpeed(metres(std::sqrt(2 * player.gravity * player.jumpHeight)));
        character.setMaxSlope(static_cast<btScalar>(player.maxSlope / degreesPerRadian));
        character.setUseGhostSweepTest(sweeping == Sweeping::Ghost);
        // Last, since telling the character which way is up turns its ghost.
        ghost.setWorldTransform(placedAt(stroll.start + player.box().center()));
        parts.world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
        double yaw = 0;
        for (const Input& input : stroll.inputs) {
            const Vec2 stick =
                Vec2(input.strafe, input.forward) / std::max(1.0, std::hypot(input.strafe, input.forward));
            const double stride = player.walkSpeed * (input.run ? player.runFactor : 1) * secondsPerTick;
            for (int tick = 0; tick < Stroll::ticksPerInput; ++tick) {
                yaw += input.yaw / degreesPerRadian;
                const Vec3 right{std::cos(yaw), 0, -std::sin(yaw)};
                character.setWalkDirection(metres((right * stick.x + glm::cross(worldUp, right) * stick.y) * stride));
                if (input.jump && character.canJump()) {
                    character.jump();
                }
                character.updateAction(&parts.world, static_cast<btScalar>(secondsPerTick));
                // Of a whole step of the world, the character needs only its stale pairs dropped.
                parts.broadphase.calculateOverlappingPairs(&parts.dispatcher);
            }
        }
        const btVector3& end = ghost.getWorldTransform().getOrigin();
        ends.push_back(Vec3{end.x(), end.y(), end.z()} / metresPerUnit - player.box().center());
        parts.world.removeCollisionObject(&ghost);
    }
    return ends;
}

} // namespace brushwalk::test
