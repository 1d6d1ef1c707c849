#include "runtime/collision/CollisionWorld.h"
#include "runtime/collision/TraceText.h"
#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::querySuite {
namespace {

const Bounds cube = Bounds::around(Vec3{0}, 8);

/// Along +X: water, a trigger, a ghost, something left out, an actor, a door, a clip, a wall.
Map filterLevel()
{
    const auto slab = [](int id, int x, const std::string& rest = {}) {
        return R"({"id": )" + std::to_string(id) + rest + R"(, "box": {"min": [)" + std::to_string(x) +
               R"(, -64, -64], "max": [)" + std::to_string(x + 16) + ", 64, 64]}}";
    };
    return mapFrom(R"("brushes": [)" + slab(1, 100, R"(, "contents": ["empty", "water"])") + "," +
                   slab(3, 300, R"(, "collide": [])") + "," + slab(7, 700, R"(, "contents": ["clip"])") + "," +
                   slab(8, 800) + R"(], "entities": [{"id": 20, "class": "trigger", "brushes": [)" + slab(2, 200) +
                   R"(]}, {"id": 40, "class": "door", "omitted": true, "brushes": [)" + slab(4, 400) +
                   R"(]}, {"id": 5, "class": "actor", "position": [500, -50, 0], "properties": {"userFlags": 256}},
                          {"id": 60, "class": "door", "brushes": [)" +
                   slab(6, 600) + "]}]");
}

} // namespace

class QueryTest : public QObject {
    Q_OBJECT

private slots:
    void filtersChooseWhatIsHit_data()
    {
        QTest::addColumn<Filter>("filter");
        QTest::addColumn<QString>("hit");
        QTest::newRow("default") << Filter{} << "actor 5";
        QTest::newRow("water") << Filter{.contents = contents::water} << "brush 1";
        QTest::newRow("actors ignore contents") << Filter{.contents = 0} << "actor 5";
        QTest::newRow("user flags are ANDed") << Filter{.userFlags = 255} << "brush 6 of entity 60";
        QTest::newRow("models") << Filter{.collide = collide::models} << "brush 6 of entity 60";
        QTest::newRow("meshes") << Filter{.collide = collide::meshes} << "brush 7";
        QTest::newRow("no sub-models") << Filter{.collide = collide::all | collide::noSubModels, .userFlags = 0}
                                       << "brush 7";
        QTest::newRow("solid only") << Filter{contents::solid, collide::meshes} << "brush 8";
        QTest::newRow("nothing") << Filter{.collide = 0} << "";
    }
    void filtersChooseWhatIsHit()
    {
        QFETCH(Filter, filter);
        QFETCH(QString, hit);
        const CollisionWorld world(filterLevel());
        for (const Bounds& box : {Bounds{}, cube}) {
            const Trace trace = world.sweep({Vec3{0}, {1000, 0, 0}, box, filter});
            QCOMPARE(trace.hit ? nameOfHit(trace) : "", hit.toStdString());
        }
    }

    void eachFaceOfABoxHasItsNumber()
    {
        Map map;
        addBox(map, Vec3{-32}, Vec3{32});
        const CollisionWorld world(map);
        for (int face = 0; face < 6; ++face) {
            const Vec3 normal = planesOf({})[face].normal;
            const Trace trace = world.sweep({normal * 104.0, normal * -24.0, cube});
            QCOMPARE(trace.face, face);
            QCOMPARE(trace.plane.normal, normal);
            QCOMPARE(trace.impact, normal * (40 + tolerance::skin));
            QCOMPARE(trace.ratio, (64 - tolerance::skin) / 128);
        }
    }

    void touchingIsNotInside()
    {
        Map map;
        addFloor(map);
        const CollisionWorld world(map);
        const Vec3 resting{0, 8, 0};
        QVERIFY(!world.overlaps(resting, cube));
        QVERIFY(!world.sweep({resting, {500, 8, 70}, cube}).hit);
        QVERIFY(!world.sweep({resting + worldUp, resting, cube}).hit);
        QVERIFY(!world.sweep({Vec3{0}, {500, 0, 70}}).hit);
        const Trace pressing = world.sweep({resting, Vec3{0}, cube});
        QVERIFY(pressing.hit && !pressing.startSolid && pressing.ratio == 0);
        const Trace leaving = world.sweep({{0, 7.999, 0}, {0, 100, 0}, cube});
        QVERIFY(leaving.hit && leaving.startSolid && leaving.ratio == 0);
        QCOMPARE(leaving.plane.normal, worldUp);
    }

    void nothingSlipsThroughASeam()
    {
        Map map;
        for (const double x : {-64, 0}) {
            for (const double z : {-64, 0}) {
                addBox(map, {x, -16, z}, {x + 64, 0, z + 64});
            }
        }
        const CollisionWorld world(map);
        for (const Vec3& above : {Vec3{0, 50, 0}, Vec3{0, 50, 9}}) {
            const Trace trace = world.sweep({above, above - worldUp * 100.0});
            QVERIFY(trace.hit && !trace.startSolid);
            QCOMPARE(trace.plane.normal, worldUp);
        }
        QVERIFY(!world.sweep({{-99, 0, 0}, {99, 0, 0}}).hit);
        QVERIFY(!world.sweep({{64, 50, 0}, {64, -50, 0}}).hit);
        QVERIFY(world.sweep({{0, -8, 0}, {0, 50, 0}}).startSolid);
        QCOMPARE(world.contentsAt({0, -8, 0}), contents::solid);
        QCOMPARE(world.contentsAt({0, 0, 0}), 0U);
        // The box's leading edge is right on the seam.
        for (const Vec3& move : {Vec3{9, -1, 0}, Vec3{1, -9, 0}}) {
            QCOMPARE(world.sweep({{-8, 8, 30}, Vec3{-8, 8, 30} + move, cube}).plane.normal, worldUp);
        }
    }

    void contentsAtAPoint()
    {
        const CollisionWorld world(filterLevel());
        QCOMPARE(world.contentsAt({108, 0, 0}), contents::empty | contents::water);
        QCOMPARE(world.contentsAt({208, 0, 0}), 0U);
        QCOMPARE(world.contentsAt({608, 0, 0}), contents::solid);
        QCOMPARE(world.contentsAt({608, 0, 0}, collide::meshes), 0U);
    }

    void anEditedWorldAnswersAsAFreshOneDoes()
    {
        Random random(5);
        Map map;
        CollisionWorld edited(map);
        for (int round = 0; round < 30; ++round) {
            for (int count = 0; count < 100; ++count) {
                const Id id = random.below(400);
                MapChange change;
                // On a coarse grid, so that hits often tie.
                const Vec3 corner = glm::round(random.offset(6)) * 64.0;
                change.put(Brush{{id, id}, noId, BrushShape::box({corner, corner + 128.0})});
                if (random.chance(round % 10 < 7 ? 0.2 : 0.95)) {
                    change.brushes[id] = nullptr;
                }
                const MapChange undo = map.apply(change);
                edited.update(map, map.touchedBy(change, undo));
            }
            const CollisionWorld fresh(map);
            for (int trial = 0; trial < 200; ++trial) {
                const Sweep sweep{random.offset(600), random.offset(600), cube};
                QCOMPARE(traceJson(edited.sweep(sweep)).text(), traceJson(fresh.sweep(sweep)).text());
            }
        }
    }

    void theTreeStaysShallowWhenFilledInOrder()
    {
        for (const double spacing : {0.0, 3.0}) {
            constexpr int count = 20000;
            BoundsTree tree;
            for (int item = 0; item < count; ++item) {
                tree.insert({item, cube.moved({item * spacing, 0, 0})});
            }
            QVERIFY2(tree.depth() <= 23, QByteArray::number(tree.depth()));
            std::set<int> found;
            tree.sweep(BoxProbe(Vec3{0}, {65000, 0, 0}, {}), [&](int item) {
                found.insert(item);
                return 1.0;
            });
            QCOMPARE(std::ssize(found), count);
        }
    }

    void thePortableTestMatchesTheVectorOne()
    {
        Random random(6);
        int met = 0;
        for (int trial = 0; trial < 20000; ++trial) {
            FourBoxes boxes;
            for (int slot = 0; slot < 4; ++slot) {
                boxes.set(slot, Bounds::between(random.offset(99), random.offset(99)));
            }
            boxes.clear(random.below(4));
            const Vec3 from = random.offset(99);
            const BoxProbe probe(from, from + random.offset(99) * glm::round(random.offset(1)), cube);
            FourFloats entries{};
            FourFloats portableEntries{};
            const auto limit = static_cast<float>(random.between(0, 1));
            const unsigned mask = probe.meets(boxes, limit, entries);
            QCOMPARE(probe.meetsPortably(boxes, limit, portableEntries), mask);
            QVERIFY(entries == portableEntries);
            met += std::popcount(mask);
        }
        QVERIFY(met > 2000);
    }

    void actorsAreRefittedOrRound()
    {
        Map map;
        addEntity(
            map,
            R"("class": "actor", "yaw": 45, "properties": {"mins": [-10, 0, -10], "maxs": [10, 10, 10], "scale": 2})");
        const Id balls = addEntity(
            map, R"("class": "actor", "position": [500, 0, 0], "yaw": 90, "properties": {"scale": 2, "spheres": [
            {"center": [0, 0, -50], "radius": 5}, {"center": [0, 0, 50], "radius": 15}]})");
        const CollisionWorld world(map);
        const auto stop = [&](Sweep sweep) {
            sweep.skin = 0;
            return world.sweep(sweep).impact;
        };
        COMPARE_NEAR(stop({{-99, 15, 25}, {0, 15, 25}}).x, -20 * std::sqrt(2.0), 1e-6);
        COMPARE_NEAR(stop({.from = {-99, 23, 0}, .to = {0, 23, 0}, .radius = 5}).x, -20 * std::sqrt(2.0) - 4, 1e-5);
        COMPARE_NEAR(stop({{406, 99, 0}, {406, -99, 0}}).y, 8.0, 1e-5);
        COMPARE_NEAR(stop({.from = {630, 99, 0}, .to = {630, -99, 0}, .radius = 20}).y, 40.0, 1e-5);
        COMPARE_NEAR(stop({{628, 99, 0}, {628, -99, 0}, Bounds::around(Vec3{0}, 10)}).y, 34.0, 1e-5);
        QVERIFY(!world.sweep({{500, 99, 0}, {500, -99, 0}}).hit);
        const Trace inside = world.sweep({{600, 5, 0}, {600, 99, 0}});
        QVERIFY(inside.startSolid && inside.kind == HitKind::Actor && inside.entity == balls);
    }

    void aCallbackRefusesCandidatesAndOverlapsListThem()
    {
        Map map;
        const Id near = addBox(map, {0, 0, 0}, {10, 10, 10});
        const Id water = addBox(map, {5, 0, 0}, {30, 10, 10}, contents::water);
        const Id door = addEntity(map, R"("class": "door")", Bounds{{20, 0, 0}, {30, 10, 10}});
        const CollisionWorld world(map);
        const FilterCallback notNear = [&](const Candidate& each) { return each.brush != near; };
        const Sweep across{.from = {-9, 5, 5}, .to = {99, 5, 5}, .filter = {.accepts = &notNear}};
        QCOMPARE(world.sweep(across).entity, door);
        QVERIFY(!world.sweep(across, std::array{PosedEntity{door, {.offset = {0, 50, 0}}}}).hit);
        QVERIFY(!world.sweep(across, std::array{PosedEntity{.entity = door, .absent = true}}).hit);

        const Sweep ball{.from = {13, 5, 5}, .to = {13, 5, 5}, .filter = {.contents = ~0U}, .radius = 4};
        const std::vector<Candidate> touched = world.allAlong(ball);
        QVERIFY(touched.size() == 2 && touched[0].brush == near && touched[1].brush == water);
        QCOMPARE(world.contentsAlong(ball), contents::solid | contents::water);
    }
};

REGISTER_SUITE(QueryTest);

} // namespace brushwalk::test::querySuite

#include "QueryTest.moc"
