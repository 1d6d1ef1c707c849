#include "tests/support/Levels.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Terrains.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::terrainWalkSuite {
namespace {

/// Bumps and level stretches around the centre, 3,072 wide. A cell rises by `roughness` of its width at most.
Map roughGround(Random& random, std::string_view preset, const Vec3& center, double yaw, double cell, double roughness)
{
    Map map = mapFrom(QString(R"("player": {"preset": "%1"})").arg(QString::fromUtf8(preset)).toStdString());
    const int cells = static_cast<int>(3072 / cell);
    const Vec2 across = Vec2{cosDegrees(yaw), sinDegrees(yaw)} * cell;
    Lattice lattice{center, across, {-across.y, across.x}};
    lattice.origin = lattice.positionOf(Vec2{-cells / 2.0}, 0);
    std::map<std::pair<int, int>, double> heights;
    addTerrainTo(map, lattice, cells, [&](const LatticePoint& point) {
        const double height = point.y / 5 % 3 == 1 ? 0 : std::floor(random.between(0, roughness * cell) * 8) / 8;
        return heights.try_emplace({point.x, point.y}, height).first->second;
    });
    return map;
}

double groundAt(const Map& map, const Vec3& point)
{
    for (const auto& [id, patch] : map.patches()) {
        const TerrainTile& tile = *patch->terrain;
        if (const Vec2 place = tile.lattice.placeOf(point) - Vec2(tile.first);
            place == glm::clamp(place, Vec2{0}, Vec2(tile.cells))) {
            return tile.surfaceAt(place).y;
        }
    }
    return -worldLimit;
}

} // namespace

class TerrainWalkTest : public QObject {
    Q_OBJECT

private slots:
    void noSeamSlowsAWalker_data()
    {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<double>("offset");
        QTest::addColumn<double>("yaw");
        QTest::addColumn<double>("cell");
        for (const std::string_view preset : walkerPresets) {
            QTest::addRow("%s", std::string(preset).c_str()) << QString::fromUtf8(preset) << 0.0 << 0.0 << 32.0;
        }
        QTest::newRow("cells smaller than the player") << "default" << 0.0 << 0.0 << 16.0;
        QTest::newRow("cells larger than the player") << "quake" << 0.0 << 0.0 << 96.0;
        QTest::newRow("turned and far out") << "quake" << 60000.3 << 27.0 << 32.0;
    }
    void noSeamSlowsAWalker()
    {
        QFETCH(QString, preset);
        QFETCH(double, offset);
        QFETCH(double, yaw);
        QFETCH(double, cell);
        Random random(1);
        const Vec3 center{offset, 0, -offset};
        Trial trial(roughGround(random, preset.toStdString(), center, yaw, cell, 0.55));
        for (int round = 0; round < 32; ++round) {
            // Half of the walks run along the seams of cells and of tiles, with the middle or a side of the body.
            const bool isAligned = round % 2 == 0;
            const Vec3 start = isAligned ? glm::round(random.offset(2)) * 16.0 : random.offset(128);
            trial.simulation.restart({center + horizontal(start) + worldUp * 60.0,
                                      isAligned ? 45.0 * random.below(8) - yaw : random.between(0, 360)});
            trial.run(40);
            const Input input{.forward = 1, .run = round % 3 == 0};
            const double stride = glm::length(trial.run(40, input).velocity) * secondsPerTick;
            QVERIFY(stride > 3.9);
            for (int tick = 0; tick < 100; ++tick) {
                const Vec3 from = trial.state().position;
                const State& state = trial.run(1, input);
                QVERIFY2(state.motion == Motion::Standing &&
                             glm::length(horizontal(state.position - from)) > 0.999 * stride,
                         tickJson(state, trial.simulation.impacts()).c_str());
            }
        }
        QVERIFY(trial.responded(Response::Ramp));
        QVERIFY(!trial.responded(Response::Slide) && !trial.responded(Response::Stop) &&
                !trial.responded(Response::Step));
    }

    void nobodyGetsUnderCrags()
    {
        Random random(2);
        for (const char* preset : {"default", "quake", "drone"}) {
            Trial trial(roughGround(random, preset, Vec3{0}, 0, 48, 4));
            for (int round = 0; round < 12; ++round) {
                trial.simulation.restart({horizontal(random.offset(200)) + worldUp * random.between(260, 3000)});
                for (int moment = 0; moment < 12; ++moment) {
                    const Vec3 at = trial.run(20, random.anyInput()).position;
                    QVERIFY2(at.y >= groundAt(trial.map, at) - 1e-3, tickJson(trial.state(), {}).c_str());
                }
            }
        }
    }

    void nothingTunnelsAtAnySpeed()
    {
        Random random(3);
        const Map map = roughGround(random, "default", Vec3{0}, 0, 32, 3);
        const CollisionWorld world(map);
        for (int count = 0; count < 6000; ++count) {
            // A third go straight through a corner of a cell, and a third through an edge.
            Vec3 aim = horizontal(random.offset(1000));
            aim.x = count % 9 < 6 ? std::round(aim.x / 32) * 32 : aim.x;
            aim.z = count % 9 < 3 ? std::round(aim.z / 32) * 32 : aim.z;
            aim.y = groundAt(map, aim);
            const Vec3 way = (random.chance(0.5) ? Vec3{0} : horizontal(random.offset(400))) + worldUp * 30000.0;
            Sweep sweep{aim + way, aim - way};
            sweep.box = count % 3 == 1 ? Bounds::around(Vec3{0}, random.between(0.01, 30)) : Bounds{};
            sweep.radius = count % 3 == 2 ? random.between(0.01, 30) : 0;
            const Trace trace = world.sweep(sweep);
            QVERIFY(trace.hit && trace.isTerrain && !trace.startSolid);
            QVERIFY(trace.impact.y >= aim.y - 1e-4);
            if (count % 3 == 0 && horizontal(way) == Vec3{0}) {
                sweep.skin = 0;
                COMPARE_NEAR(world.sweep(sweep).impact.y, aim.y, 1e-4);
            }
        }
    }

    void aHoleIsFallenThrough()
    {
        Map map = floorOnly();
        addTerrainTo(map, {{-512, 300, -512}}, 32, [](const LatticePoint& /*point*/) { return 0.0; });
        Trial trial(map, {{0, 300, 300}});
        QCOMPARE(trial.run(75, {.forward = 1}).position.y, 300.0);

        // Where four tiles meet.
        MapChange change;
        for (const auto& [id, original] : map.patches()) {
            Patch patch = *original;
            applyDab({Dab::Kind::Cut, Vec3{0}, 100}, std::array{&*patch.terrain});
            change.put(patch);
        }
        trial.edit(change);
        QCOMPARE(trial.world.sweep({{0, 900, 0}, {0, -900, 0}}).isTerrain, false);
        trial.simulation.restart({{0, 300, 300}});
        QCOMPARE(trial.run(180, {.forward = 1}).position.y, 0.0);
    }

    void aPlayerSunkToTheNeckComesUp()
    {
        Map map;
        addTerrainTo(map, {{-256, 0, -256}}, 16, [](const LatticePoint& /*point*/) { return 0.0; });
        Trial trial(map, {{0, 2 - map.player().box().max.y, 0}});
        COMPARE_NEAR(trial.run(30).position.y, 0.0, 0.1);
    }

    void aMaterialsNameMakesNoLiquidOfIt()
    {
        Map map;
        addTerrainTo(map, {}, 1, [](const LatticePoint& /*point*/) { return 0.0; });
        for (const char* material : {"liquids/water", "common/trigger", "common/hint"}) {
            Patch patch = *map.patches().begin()->second;
            patch.material = material;
            MapChange change;
            change.put(patch);
            map.apply(change);
            QCOMPARE(CollisionWorld(map).sweep({{8, 9, 9}, {8, -9, 9}}).contents, contents::solid);
        }
    }
};

REGISTER_SUITE(TerrainWalkTest);

} // namespace brushwalk::test::terrainWalkSuite

#include "TerrainWalkTest.moc"
