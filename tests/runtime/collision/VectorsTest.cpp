#include "editor/formats/Formats.h"
#include "runtime/collision/TraceText.h"
#include "runtime/sim/Simulation.h"
#include "runtime/sim/Start.h"
#include "tests/support/Levels.h"
#include "tests/support/Patches.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"

#include <ranges>

namespace brushwalk::test::vectorsSuite {
namespace {

using Vectors = CollisionWorld::Vectors;

auto bitsOf(const Trace& trace)
{
    const Vec3& normal = trace.plane.normal;
    const std::array numbers{trace.ratio, trace.gap, trace.impact.x, trace.impact.y,      trace.impact.z,
                             normal.x,    normal.y,  normal.z,       trace.plane.distance};
    return std::tuple(std::bit_cast<std::array<std::uint64_t, 9>>(numbers), trace.hit, trace.startSolid, trace.brush,
                      trace.entity, trace.face, trace.contents);
}

/// On a coarse grid, so that hits often tie and rays run in seams, with a crowd in the middle.
Map jumble(Random& random, const Vec3& center)
{
    constexpr std::array kinds{contents::solid, contents::solid, contents::clip, contents::water, contents::user1};
    Map map;
    for (int count = 0; count < 700; ++count) {
        const Vec3 corner = center + glm::round(random.offset(count < 200 ? 1 : 12)) * 32.0;
        const Bounds box{Vec3{0}, glm::round(random.offset(1) + 2.0) * 32.0};
        addBrush(map,
                 random.chance(0.5) ? BrushShape::box(box.moved(corner))
                                    : turnedBox(box, 15.0 * random.below(6), corner),
                 kinds.at(random.below(kinds.size())));
    }
    for (int count = 0; count < 20; ++count) {
        addBrush(map, ramp(center + random.offset(600), random.between(10, 70), 40));
    }
    addPatch(map, 5, 5, [&](int, int) { return center + random.offset(300); });
    addEntity(map, R"("class": "actor", "position": )" + toJson(center + 200.0));
    return map;
}

} // namespace

class VectorsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY(CollisionWorld(Map(), Vectors::Baseline).vectors() == Vectors::Baseline);
        if (CollisionWorld(Map()).vectors() != Vectors::Avx2) {
            QSKIP("Without AVX2 there is only one variant.");
        }
    }

    void answersAreTheSameToTheBit()
    {
        Random random(1);
        std::array<int, 3> outcomes{};
        for (const Vec3& center : {Vec3{0}, Vec3{60000, -60000, 32}}) {
            const Map map = jumble(random, center);
            const CollisionWorld plain(map, Vectors::Baseline);
            const CollisionWorld wide(map);
            Vicinity vicinity;
            for (int trial = 0; trial < 40000; ++trial) {
                const bool onGrid = random.chance(0.5);
                const auto offset = [&](double reach) {
                    return onGrid ? glm::round(random.offset(reach) / 16.0) * 16.0 : random.offset(reach);
                };
                const Vec3 from = center + offset(520);
                const std::array reaches{0.0, 20.0, 100.0, 2000.0};
                const Sweep sweep{from,
                                  from + offset(reaches.at(trial % 4)) * glm::round(random.offset(1.4)),
                                  random.chance(0.4) ? Bounds{} : Bounds::between(offset(30), offset(30)),
                                  {random.chance(0.7) ? contents::blocking : contents::water | contents::user1}};
                wide.cover(Bounds::around(from, 30), 20, vicinity);
                const Trace expected = plain.sweep(sweep);
                QVERIFY2(bitsOf(wide.sweep(sweep)) == bitsOf(expected), traceJson(expected).text().c_str());
                QVERIFY2(bitsOf(wide.sweep(sweep, {}, &vicinity)) == bitsOf(expected),
                         traceJson(expected).text().c_str());
                QCOMPARE(wide.contentsAlong(sweep, {}, &vicinity), plain.contentsAlong(sweep));
                ++outcomes.at((expected.hit ? 1 : 0) + (expected.startSolid ? 1 : 0));
            }
        }
        QVERIFY(std::ranges::min(outcomes) > 4000);
    }

    void answersAboutMoversAreTheSameToTheBit()
    {
        Random random(3);
        Map map = jumble(random, Vec3{0});
        const Id door = addEntity(map, R"("class": "door")");
        CollisionWorld wide(map);
        std::vector<Id> brushes;
        std::ranges::copy(map.brushes() | std::views::keys, std::back_inserter(brushes));
        int doorHits = 0;
        for (int round = 0; round < 40; ++round) {
            // One of the world's brushes joins the door, and another goes.
            Brush joined = *map.brush(brushes.at(300 + round));
            joined.owner = door;
            MapChange change;
            change.put(joined);
            change.remove(map, brushes.at(round));
            map.apply(change);
            wide.update(map, {{joined.id, brushes.at(round), door}});
            const CollisionWorld plain(map, Vectors::Baseline);
            for (int trial = 0; trial < 500; ++trial) {
                const std::array poses{PosedEntity{door, {.offset = glm::round(random.offset(4)) * 12.5}}};
                const Vec3 from = map.boundsOf(brushes.at(300 + random.below(round + 1))).value().center() +
                                  glm::round(random.offset(100));
                const Sweep sweep{from, from + random.offset(100) * glm::round(random.offset(1.4)),
                                  Bounds::around(Vec3{0}, 8)};
                const Trace expected = plain.sweep(sweep, poses);
                QVERIFY2(bitsOf(wide.sweep(sweep, poses)) == bitsOf(expected), traceJson(expected).text().c_str());
                doorHits += expected.hit && expected.entity == door ? 1 : 0;
            }
        }
        QVERIFY(doorHits > 500);
    }

    void aVicinityDoesNotOutliveItsWorld()
    {
        Map map = floorOnly();
        CollisionWorld world(map);
        Vicinity vicinity;
        world.cover(Bounds::around(Vec3{0}, 99), 0, vicinity);
        const Sweep down{{0, 50, 0}, {0, -5, 0}};
        const Id box = addBox(map, Vec3{-9}, Vec3{9});
        QCOMPARE(CollisionWorld(map).sweep(down, {}, &vicinity).brush, box);
        world.update(map, {{box}});
        QCOMPARE(world.sweep(down, {}, &vicinity).brush, box);
    }

    void walksAreTheSame()
    {
        const Map map = openMap(projectFile("maps/gym.bwmap").toStdString()).value().map;
        const CollisionWorld plain(map, Vectors::Baseline);
        const CollisionWorld wide(map);
        Simulation first(map, plain, findSpawn(map).value());
        Simulation second(map, wide, findSpawn(map).value());
        Random random(2);
        Input input;
        for (int tick = 0; tick < 36000; ++tick) {
            input = tick % 20 == 0 ? random.anyInput() : input;
            first.step(input);
            second.step(input);
            QCOMPARE(second.state().digest(), first.state().digest());
        }
    }
};

REGISTER_SUITE(VectorsTest);

} // namespace brushwalk::test::vectorsSuite

#include "VectorsTest.moc"
