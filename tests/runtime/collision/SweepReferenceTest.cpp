#include "runtime/collision/CollisionWorld.h"
#include "runtime/geometry/Angles.h"
#include "tests/runtime/collision/SeparatingAxes.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::sweepReferenceSuite {
namespace {

struct Polyhedron {
    std::vector<Vec3> corners;
    std::vector<std::vector<int>> faces;
};

/// A prism or a pyramid over a regular polygon: with four sides, a box.
Polyhedron randomPolyhedron(Random& random, const Vec3& center)
{
    const int sides = random.chance(0.4) ? 4 : 3 + random.below(6);
    const bool pointed = random.chance(0.3);
    Polyhedron shape{.faces = {{}}};
    for (int side = 0; side < sides; ++side) {
        const double degrees = 45 + 360.0 * side / sides;
        const int next = (side + 1) % sides;
        shape.corners.emplace_back(cosDegrees(degrees), -1, sinDegrees(degrees));
        shape.faces.front().push_back(side);
        shape.faces.push_back(pointed ? std::vector{side, next, sides}
                                      : std::vector{side, next, sides + next, sides + side});
    }
    if (pointed) {
        shape.corners.emplace_back(0, 1, 0);
    } else {
        shape.faces.emplace_back();
        for (int side = 0; side < sides; ++side) {
            shape.corners.push_back(shape.corners[side] + Vec3{0, 2, 0});
            shape.faces.back().push_back(sides + side);
        }
    }
    Vec3 scale = random.within({Vec3{20}, Vec3{160}});
    scale[random.below(3)] *= random.chance(0.2) ? 0.01 : 1;
    const double yaw = random.chance(0.3) ? 0 : random.between(0, 360);
    const Orientation axes = Orientation::fromAngles(yaw, yaw == 0 || random.chance(0.3) ? 0 : random.between(-90, 90));
    const double shear = random.chance(0.3) ? random.between(-2, 2) : 0;
    for (Vec3& corner : shape.corners) {
        const Vec3 scaled = corner * scale;
        corner = center + axes.right * (scaled.x + shear * scaled.y) + axes.up * scaled.y + axes.forward * scaled.z;
    }
    return shape;
}

BrushShape brushOf(const Polyhedron& shape)
{
    std::vector<PlanePoints> planes;
    for (const std::vector<int>& face : shape.faces) {
        PlanePoints points{shape.corners[face[0]], shape.corners[face[1]], shape.corners[face[2]]};
        if (Plane::through(points)->heightOf(averageOf(shape.corners)) > 0) {
            std::swap(points[1], points[2]);
        }
        planes.push_back(points);
    }
    return shapeOf(planes);
}

Sweep randomSweep(Random& random, const Vec3& center)
{
    Sweep sweep{.from = center + random.offset(800)};
    Vec3 move = random.offset(std::array{16.0, 256.0, 2048.0}.at(random.below(3)));
    if (random.chance(0.3)) {
        move[random.below(3)] = 0;
    }
    sweep.to = sweep.from + move;
    if (random.chance(0.75)) {
        sweep.box = random.chance(0.5) ? Player{}.box() : Bounds::between(random.offset(40), random.offset(40));
    }
    return sweep;
}

/// From the point to the nearest triangle of the surface.
double distanceTo(const Polyhedron& shape, const Vec3& point)
{
    const auto toSegment = [&](const Vec3& a, const Vec3& b) {
        return glm::length(point -
                           glm::mix(a, b, glm::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0, 1.0)));
    };
    double least = 1e300;
    for (const std::vector<int>& face : shape.faces) {
        for (std::size_t corner = 2; corner < face.size(); ++corner) {
            const Vec3& a = shape.corners[face[0]];
            const Vec3& b = shape.corners[face[corner - 1]];
            const Vec3& c = shape.corners[face[corner]];
            const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
            const auto isLeftOf = [&](const Vec3& from, const Vec3& to) {
                return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
            };
            least = std::min(
                {least, toSegment(a, b), toSegment(b, c), toSegment(c, a),
                 isLeftOf(a, b) && isLeftOf(b, c) && isLeftOf(c, a) ? std::abs(glm::dot(point - a, normal)) : least});
        }
    }
    return least;
}

/// Puts the shape into a door, and returns a random pose for that. The shape is moved to match.
PosedEntity addPosed(Map& map, Polyhedron& shape, Random& random)
{
    const Entity door{map.newIdentity(), "door"};
    MapChange change;
    change.put(door);
    change.put(Brush{map.newIdentity(), door.id, brushOf(shape)});
    map.apply(change);
    const Vec3 axis = random.chance(0.5) ? worldUp : glm::normalize(random.offset(1));
    const Pose pose{random.offset(50), random.offset(50),
                    turnAbout(axis, random.chance(0.3) ? 90.0 * random.below(4) : random.between(0, 360))};
    shape.corners = pose.apply(shape.corners);
    return {door.id, pose};
}

} // namespace

class SweepReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithSeparatingAxes_data()
    {
        QTest::addColumn<double>("distance");
        QTest::newRow("at the origin") << 0.0;
        QTest::newRow("4,000 out") << 4000.0;
        QTest::newRow("30,000 out") << -30000.0;
        QTest::newRow("at the world's edge") << 64000.0;
    }
    /// 25,000 sweeps a row.
    void agreesWithSeparatingAxes()
    {
        QFETCH(double, distance);
        Random random(static_cast<std::uint64_t>(std::abs(distance)));
        const Vec3 center{distance};
        Map map;
        std::map<Id, SeparatingAxes> references;
        for (int count = 0; count < 150; ++count) {
            const Polyhedron shape = randomPolyhedron(random, center + random.offset(800));
            references.try_emplace(addBrush(map, brushOf(shape)), shape.corners, shape.faces);
        }
        const CollisionWorld world(map);
        int hits = 0;
        int edgeHits = 0;
        int startsInside = 0;
        double worst = 0;
        for (int trial = 0; trial < 25000; ++trial) {
            Sweep sweep = randomSweep(random, center);
            std::optional<SeparatingAxes::Contact> expected;
            Id expectedBrush = noId;
            for (const auto& [id, reference] : references) {
                const auto contact = reference.sweep(sweep.from, sweep.to, sweep.box);
                if (contact && (!expected || contact->time < expected->time)) {
                    expected = contact;
                    expectedBrush = id;
                }
            }
            const Trace trace = world.sweep(sweep);
            QCOMPARE(trace.hit, expected.has_value());
            QCOMPARE(trace.startSolid, expected && expected->time < 0);
            startsInside += trace.startSolid ? 1 : 0;
            if (!trace.hit || trace.startSolid) {
                QCOMPARE(trace.impact, trace.hit ? sweep.from : sweep.to);
                continue;
            }
            ++hits;
            edgeHits += trace.face == noFace ? 1 : 0;
            QCOMPARE(trace.brush, expectedBrush);
            COMPARE_NEAR(trace.plane.normal, expected->normal, 1e-5);

            const Vec3 contact = sweep.from + (sweep.to - sweep.from) * expected->time;
            const double gap = glm::dot(trace.impact - contact, expected->normal);
            QVERIFY(gap > 0 && gap <= 1.0 / 16);
            QVERIFY(!world.overlaps(trace.impact, sweep.box));
            sweep.skin = 0;
            worst = std::max(worst, glm::length(world.sweep(sweep).impact - contact));
        }
        qInfo("%d hits, %d on edges; %d start inside; contact at most %g units off", hits, edgeHits, startsInside,
              worst);
        QVERIFY(worst < 1e-4);
        QVERIFY(hits > 5000 && edgeHits > 1000 && startsInside > 1000);
    }

    void boxesAgreeOnTurnedMovers()
    {
        Random random(11);
        int hits = 0;
        for (int round = 0; round < 400; ++round) {
            Map map;
            Polyhedron shape = randomPolyhedron(random, Vec3{0});
            const std::array poses{addPosed(map, shape, random)};
            const SeparatingAxes reference(shape.corners, shape.faces);
            const CollisionWorld world(map);
            for (int trial = 0; trial < 50; ++trial) {
                const Sweep sweep{.from = random.offset(400),
                                  .to = random.offset(200),
                                  .box = Bounds::between(random.offset(40), random.offset(40)),
                                  .skin = 0};
                const auto expected = reference.sweep(sweep.from, sweep.to, sweep.box);
                const Trace trace = world.sweep(sweep, poses);
                QCOMPARE(trace.hit, expected.has_value());
                QCOMPARE(trace.startSolid, expected && expected->time < 0);
                if (trace.hit && !trace.startSolid) {
                    ++hits;
                    COMPARE_NEAR(trace.impact, glm::mix(sweep.from, sweep.to, expected->time), 1e-4);
                    COMPARE_NEAR(trace.plane.normal, expected->normal, 1e-5);
                }
            }
        }
        qInfo("%d hits", hits);
        QVERIFY(hits > 4000);
    }

    /// A sphere must stop where its distance from the surface is its radius, and never have been nearer on the way.
    void spheresAgreeWithTheDistanceToTriangles()
    {
        Random random(12);
        int hits = 0;
        int roundHits = 0;
        double worst = 0;
        for (int round = 0; round < 400; ++round) {
            Map map;
            Polyhedron shape = randomPolyhedron(random, Vec3{0});
            const std::array poses{addPosed(map, shape, random)};
            const SeparatingAxes reference(shape.corners, shape.faces);
            const CollisionWorld world(map);
            for (int trial = 0; trial < 25; ++trial) {
                const Sweep sweep{
                    .from = random.offset(400), .to = random.offset(200), .skin = 0, .radius = random.between(0.5, 80)};
                const Trace trace = world.sweep(sweep, poses);
                QCOMPARE(trace.startSolid,
                         reference.sweep(sweep.from, sweep.from, {}) || distanceTo(shape, sweep.from) < sweep.radius);
                if (trace.startSolid) {
                    continue;
                }
                QVERIFY(!reference.sweep(sweep.from, trace.impact, {}));
                for (int sample = 0; sample <= 40; ++sample) {
                    QVERIFY(distanceTo(shape, glm::mix(sweep.from, trace.impact, sample / 40.0)) > sweep.radius - 1e-5);
                }
                if (trace.hit) {
                    ++hits;
                    roundHits += trace.face == noFace ? 1 : 0;
                    worst = std::max(worst, std::abs(distanceTo(shape, trace.impact) - sweep.radius));
                    // Where a face meets its rounded edge, the normal is only as good as the root of the distance.
                    COMPARE_NEAR(distanceTo(shape, trace.impact - trace.plane.normal * sweep.radius), 0.0, 1e-4);
                    COMPARE_NEAR(trace.plane.heightOf(trace.impact), sweep.radius, 1e-5);
                }
            }
        }
        qInfo("%d hits, %d on edges and corners; contact at most %g units off", hits, roundHits, worst);
        QVERIFY(worst < 1e-5 && roundHits > 1000 && hits - roundHits > 1000);
    }
};

REGISTER_SUITE(SweepReferenceTest);

} // namespace brushwalk::test::sweepReferenceSuite

#include "SweepReferenceTest.moc"
