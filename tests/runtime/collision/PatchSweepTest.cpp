#include "runtime/collision/CollisionWorld.h"
#include "runtime/collision/Facets.h"
#include "runtime/collision/TraceText.h"
#include "runtime/map/Fingerprint.h"
#include "tests/runtime/collision/SeparatingAxes.h"
#include "tests/support/Levels.h"
#include "tests/support/Patches.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::patchSweepSuite {
namespace {

const Bounds cube = Bounds::around(Vec3{0}, 8);
const Sweep ahead{{0, 99, 0}, {0, 99, -999}};

/// A rumpled sheet in a door, with its triangles as they stand after the pose.
struct Rumpled {
    Rumpled(Random& random, const Vec3& center, bool turned)
    {
        const Id door = addEntity(map, R"("class": "door")");
        const auto pointAt = [&](int row, int column) {
            return center + Vec3{64 * row - 128, 0, 64 * column - 128} + random.offset(60);
        };
        patch = addPatch(map, 5, 5, pointAt, {}, door);
        if (turned) {
            poses.push_back(
                {door,
                 {random.offset(50), center, turnAbout(glm::normalize(random.offset(1)), random.between(0, 360))}});
        }
        for (const Facet& facet : facetsOf(map, patch)) {
            triangles.push_back(turned ? poses[0].pose.apply(facet.corners) : facet.corners);
        }
    }

    /// By another way than the sweep's: the foot's weights, or else the nearest edge.
    double distanceTo(const Vec3& point) const
    {
        double least = 1e9;
        for (const Polygon& corners : triangles) {
            const Vec3 u = corners[1] - corners[0];
            const Vec3 v = corners[2] - corners[0];
            const Vec3 local = glm::inverse(glm::dmat3(u, v, glm::normalize(glm::cross(u, v)))) * (point - corners[0]);
            if (local.x >= 0 && local.y >= 0 && local.x + local.y <= 1) {
                least = std::min(least, std::abs(local.z));
            }
            for (int corner = 0; corner < 3; ++corner) {
                const Vec3 edge = corners[(corner + 1) % 3] - corners[corner];
                const double share = std::clamp(glm::dot(point - corners[corner], edge) / glm::dot(edge, edge), 0., 1.);
                least = std::min(least, glm::length(corners[corner] + edge * share - point));
            }
        }
        return least;
    }

    Map map;
    Id patch = noId;
    std::vector<PosedEntity> poses;
    std::vector<Polygon> triangles;
};

} // namespace

class PatchSweepTest : public QObject {
    Q_OBJECT

private slots:
    void everyShapeHitsEitherSide()
    {
        Map map;
        const Id patch = addScreen(map, 0);
        const CollisionWorld world(map);
        for (const double side : {1.0, -1.0}) {
            const Vec3 from{0, 256, 100 * side};
            const Vec3 to{0, 256, -100 * side};
            for (const auto& [sweep, reach] : {std::pair(Sweep{from, to}, 0),
                                               {Sweep{from, to, cube}, 8},
                                               {Sweep{.from = from, .to = to, .radius = 30}, 30}}) {
                const Trace trace = world.sweep(sweep);
                QVERIFY(trace.hit && !trace.startSolid && trace.isPatch && trace.kind == HitKind::Mesh);
                QCOMPARE(trace.brush, patch);
                QCOMPARE(trace.plane.normal, Vec3(0, 0, side));
                COMPARE_NEAR(trace.impact.z, side * (reach + tolerance::skin), 1e-9);
                QVERIFY(traceJson(trace).text().contains(R"("face": null)"));
                QCOMPARE(nameOfHit(trace), "patch " + std::to_string(patch));
            }
            QVERIFY(!world.sweep({{0, 9, 0}, from}).hit);
            QVERIFY(!world.sweep({{-300, 9, 8 * side}, {300, 400, 8 * side}, cube}).hit);
            const Trace inside = world.sweep({{0, 99, side}, from, cube});
            QVERIFY(inside.startSolid && inside.plane.normal.z == side && inside.gap == -7);
        }
        QCOMPARE(world.contentsAt({0, 99, 0}), 0U);
    }

    void boxesAndRaysAgreeWithSeparatingAxes()
    {
        Random random(1);
        std::array<int, 3> outcomes{};
        for (int round = 0; round < 12; ++round) {
            const Vec3 center = random.offset(round < 8 ? 500 : 64000);
            const Rumpled sheet(random, center, round % 2 == 1);
            const CollisionWorld world(sheet.map);
            std::vector<SeparatingAxes> references;
            references.reserve(sheet.triangles.size());
            for (const Polygon& corners : sheet.triangles) {
                references.emplace_back(corners, std::vector<std::vector<int>>{{0, 1, 2}});
            }
            for (int trial = 0; trial < 800; ++trial) {
                const bool isRay = trial % 4 == 0;
                const Bounds box = isRay ? Bounds{} : Bounds::between(random.offset(30), random.offset(30));
                const Sweep sweep{center + random.offset(170), center + random.offset(170), box, {}, 0};
                std::optional<SeparatingAxes::Contact> first;
                for (const SeparatingAxes& reference : references) {
                    // The reference knows no contact that is over as it begins.
                    const auto contact = reference.sweep(sweep.from, sweep.to, isRay ? box.grown(1e-9) : box);
                    first = contact && (!first || contact->time < first->time) ? contact : first;
                }
                const Trace trace = world.sweep(sweep, sheet.poses);
                QCOMPARE(trace.hit, first.has_value());
                QCOMPARE(trace.startSolid, first && first->time < 0);
                if (trace.hit && !trace.startSolid) {
                    COMPARE_NEAR(trace.impact, glm::mix(sweep.from, sweep.to, first->time), 1e-5);
                    COMPARE_NEAR(trace.plane.normal, first->normal, 1e-6);
                }
                ++outcomes.at((trace.hit ? 1 : 0) + (trace.startSolid ? 1 : 0));
            }
        }
        qInfo("%d misses, %d hits, %d starts inside", outcomes[0], outcomes[1], outcomes[2]);
        QVERIFY(std::ranges::min(outcomes) > 400);
    }

    void spheresStopAtTheirRadius()
    {
        Random random(2);
        int hits = 0;
        for (int round = 0; round < 4; ++round) {
            const Rumpled sheet(random, Vec3{0}, round % 2 == 1);
            const CollisionWorld world(sheet.map);
            for (int trial = 0; trial < 150; ++trial) {
                const Sweep sweep{random.offset(170), random.offset(170), {}, {}, 0, random.between(10, 40)};
                const Trace trace = world.sweep(sweep, sheet.poses);
                QCOMPARE(trace.startSolid, sheet.distanceTo(sweep.from) < sweep.radius);
                for (int step = 1; step <= 12 && !trace.startSolid; ++step) {
                    QVERIFY(sheet.distanceTo(glm::mix(sweep.from, trace.impact, step / 12.0)) > sweep.radius - 1e-6);
                }
                if (trace.hit && !trace.startSolid) {
                    COMPARE_NEAR(sheet.distanceTo(trace.impact), sweep.radius, 1e-6);
                    ++hits;
                }
            }
        }
        QVERIFY(hits > 150);
    }

    void nothingSlipsBetweenTriangles()
    {
        Map map;
        const Id patch = addCylinder(map, 256, 256);
        const CollisionWorld world(map);
        const std::array shapes{Bounds{}, Bounds{{-8, 0, -8}, {8, 0, 8}}, Bounds{{0, -8, 0}, {0, 8, 0}}};
        for (const Facet& facet : facetsOf(map, patch)) {
            for (const double share : {0.0, 0.3, 0.5}) {
                const Vec3 onSeam = glm::mix(facet.corners[0], facet.corners[1], share);
                for (const Bounds& shape : shapes) {
                    QVERIFY(world.sweep({worldUp * onSeam.y, onSeam + horizontal(onSeam), shape}).hit);
                }
            }
        }
    }

    void theMaterialSaysWhatBlocks_data()
    {
        QTest::addColumn<bool>("stopsThePlayer");
        QTest::addColumn<bool>("isSolid");
        for (const char* name : {"gothic_block/blocks11b", "skies/hellsky", "common/caulk", "base_trim/beam",
                                 "base_wall/eclipse", "sfx/bouncepad01", ""}) {
            QTest::newRow(name) << true << true;
        }
        for (const char* name : {"common/clip", "textures/common/weapclip"}) {
            QTest::newRow(name) << true << false;
        }
        for (const char* name : {"liquids/lavahell", "base/CalmWater", "sfx/flame1side", "sfx/beam", "lights/flare2",
                                 "common/nodraw", "common/trigger", "common/hint", "common/botclip"}) {
            QTest::newRow(name) << false << false;
        }
    }
    void theMaterialSaysWhatBlocks()
    {
        Map map;
        addScreen(map, -100, QTest::currentDataTag());
        const CollisionWorld world(map);
        QTEST(world.sweep(ahead).hit, "stopsThePlayer");
        QTEST(world.sweep({ahead.from, ahead.to, {}, {contents::solid}}).hit, "isSolid");
        QCOMPARE(world.contentsAlong({ahead.from, ahead.to, cube, {contents::water | contents::lava}}), 0U);
    }

    void theOwnerSaysWhatBlocks()
    {
        Map map;
        addScreen(map, -100, {}, addEntity(map, R"("class": "trigger")"));
        addScreen(map, -200, {}, addEntity(map, R"("class": "func_illusionary")"));
        addScreen(map, -300, {}, addEntity(map, R"("class": "door", "omitted": true)"));
        const Id door = addEntity(map, R"("class": "door")");
        addScreen(map, -400, {}, door);
        const Id grouped = addScreen(map, -500, {}, addEntity(map, R"("class": "func_group")"));
        const CollisionWorld world(map);
        QVERIFY(world.sweep(ahead).entity == door && world.sweep(ahead).kind == HitKind::Model);
        QCOMPARE(world.sweep({ahead.from, ahead.to, {}, {.collide = collide::meshes}}).brush, grouped);
        QCOMPARE(world.sweep(ahead, std::array{PosedEntity{door, {.offset = {0, 200, 0}}}}).brush, grouped);
    }

    void theWorldAndTheFingerprintFollowEdits()
    {
        Map map = floorOnly();
        const std::string bare = fingerprintOf(map);
        const Id id = addScreen(map, -100);
        CollisionWorld world(map);
        std::set<std::string> prints{bare, fingerprintOf(map)};
        const auto edit = [&](const auto& alter) {
            Patch patch = *map.patch(id);
            alter(patch);
            MapChange change;
            change.put(patch);
            world.update(map, map.touchedBy(change, map.apply(change)));
            return prints.insert(fingerprintOf(map)).second;
        };
        QCOMPARE(prints.size(), 2U);
        QVERIFY(!edit([](Patch& patch) { patch.material = "brick"; }));
        QVERIFY(!edit([](Patch& patch) { patch.rows[0][0].uv.x = 7; }));
        QVERIFY(edit([](Patch& patch) { patch.rows[1][1].position.z = -300; }));
        QVERIFY(world.sweep(ahead).brush == id && world.sweep(ahead).impact.z < -110);
        QVERIFY(edit([](Patch& patch) { patch.material = "liquids/pool"; }));
        QVERIFY(!world.sweep(ahead).hit && world.ignoredAlong(ahead).at(0).isPatch);
        QVERIFY(edit([](Patch& patch) { patch.rows.pop_back(); }));
        QVERIFY(world.ignoredAlong(ahead).empty());
        MapChange removal;
        removal.remove(map, id);
        map.apply(removal);
        QCOMPARE(fingerprintOf(map), bare);
    }
};

REGISTER_SUITE(PatchSweepTest);

} // namespace brushwalk::test::patchSweepSuite

#include "PatchSweepTest.moc"
