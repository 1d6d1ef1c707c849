#include "runtime/lighting/CurveMesh.h"
#include "tests/runtime/lighting/LitLevel.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Terrains.h"

namespace brushwalk::test::curveLightSuite {
namespace {

constexpr double roomHalf = 70;

/// Under the sun and the sky, about 500 units each way from the origin.
Map groundOf(const QString& kind)
{
    Map map;
    map.apply({.look = Look{.ambient = Color{}, .sun = Sun{30, 60}, .bounces = 2}});
    const Lattice lattice{{-512, 0, -512}};
    if (kind == "level terrain") {
        addTerrainTo(map, lattice, 32, [](const LatticePoint&) { return 0.0; });
    } else if (kind == "hills") {
        addTerrainTo(map, lattice, 32, [](const LatticePoint& point) {
            return 14 * std::sin(point.x * 0.9) + 12 * std::cos(point.y * 0.7);
        });
    } else if (kind == "plateau") {
        addTerrainTo(map, lattice, 32, [](const LatticePoint& point) {
            return std::max(std::abs(point.x - 16), std::abs(point.y - 16)) > 3 ? -24.0 : 0.0;
        });
    } else {
        Patch patch{map.newIdentity(), noId, "grass"};
        patch.rows.resize(3);
        forEachPoint({-1, -1}, {1, 1}, [&](const LatticePoint& point) {
            const double height = kind == "dome" ? (point == LatticePoint{0} ? 150 : -40) : 50.0 * point.x * point.y;
            patch.rows[point.y + 1].push_back({{point.x * 500, height, point.y * 500}});
        });
        MapChange change;
        change.put(std::move(patch));
        map.apply(change);
    }
    return map;
}

struct Hut {
    double half = roomHalf;
    double thickness = 0;
    double turn = 0;
    /// The height of its walls' undersides.
    double foot = 0;

    /// Walls and a roof, and no floor.
    MapChange builtIn(Map& map) const
    {
        const double outer = half + thickness;
        MapChange change;
        for (const double yaw : {0, 90, 180, 270}) {
            change.put(
                Brush{map.newIdentity(), noId, turnedBox({{half, foot, -outer}, {outer, 128, outer}}, turn + yaw)});
        }
        change.put(Brush{map.newIdentity(), noId, turnedBox({{-outer, 128, -outer}, {outer, 136, outer}}, turn)});
        return change;
    }

    Vec3 place(double across, double along) const { return turnAbout(worldUp, turn) * Vec3{across, 0, along}; }
};

/// As it is drawn, straight above or below the point.
Light lightOfGround(const LitLevel& level, const Vec3& point)
{
    for (const auto& [id, patch] : level.map.patches()) {
        if (patch->material != "grass") {
            continue;
        }
        const CurveMesh mesh(*patch, PatchSurface(*patch), 0, level.light->surfaces().find(id).get(), true);
        PatchSurface plan(*patch);
        plan.vertices.assign(mesh.vertices.begin(), mesh.vertices.end());
        std::ranges::for_each(plan.vertices, [](PatchSurface::Vertex& vertex) { vertex.position.y = 0; });
        for (const Curve::Triangle& triangle : mesh.triangles) {
            const Vec3 weights = weightsIn(plan, triangle, point);
            if (const Sheet* const sheet = mesh.vertices[triangle[0]].sheet;
                sheet != nullptr && glm::all(glm::greaterThan(weights, Vec3{-1e-9}))) {
                Vec2 across{0};
                for (int corner = 0; corner < 3; ++corner) {
                    across += mesh.vertices[triangle[corner]].across * weights[corner];
                }
                return LitLevel::filtered(*sheet, across * Vec2(sheet->whole->size() - 1) - sheet->first);
            }
        }
    }
    throw std::runtime_error("no lit ground is there");
}

} // namespace

class CurveLightTest : public QObject {
    Q_OBJECT

private slots:
    void aSealedRoomOnTheGroundStaysBlack_data()
    {
        QTest::addColumn<QString>("ground");
        QTest::addColumn<Hut>("hut");
        QTest::newRow("on level terrain") << "level terrain" << Hut{.thickness = 8};
        QTest::newRow("along its cells") << "level terrain" << Hut{.half = 64, .thickness = 1};
        QTest::newRow("at the brink of a plateau") << "plateau" << Hut{.half = 95, .thickness = 1};
        for (const char* ground : {"hills", "dome", "saddle"}) {
            QTest::addRow("sunk into %s", ground) << ground << Hut{.thickness = 16, .foot = -64};
            QTest::addRow("thin and turned, in %s", ground) << ground << Hut{.thickness = 1, .turn = 25, .foot = -64};
        }
    }

    /// It is built in a level that is lit already, and in one that is not.
    void aSealedRoomOnTheGroundStaysBlack()
    {
        QFETCH(QString, ground);
        QFETCH(Hut, hut);
        LitLevel edited(groundOf(ground));
        edited.finish().edit(hut.builtIn(edited.map));
        LitLevel fresh(edited.map);
        for (const LitLevel* level : {&edited.finish(), &fresh.finish()}) {
            for (int step = -10; step <= 10; ++step) {
                const double along = step * (hut.half - 0.2) / 10;
                for (const double across : {hut.half - 0.2, hut.half - 3, hut.half - 20}) {
                    for (const Vec3& point : {hut.place(across, along), hut.place(-across, along),
                                              hut.place(along, across), hut.place(along, -across)}) {
                        QCOMPARE(lightOfGround(*level, point), Light{0});
                    }
                }
                // Nor does its darkness creep out: the sky lights even its shady sides.
                for (const double side : {1, -1}) {
                    QVERIFY(lightOfGround(*level, hut.place(side * (hut.half + hut.thickness + 0.5), along)).z > 0.15);
                }
            }
            QCOMPARE(level->at(hut.place(0, 0) + worldUp * 128.0, -worldUp), Light{0});
        }
    }

    /// Each wall goes on under the ground, where the sky reaches it from below.
    void aWallThatIsSunkIntoTerrainIsNotLitFromUnderIt()
    {
        Map map = groundOf("level terrain");
        map.apply({.look = Look{.ambient = Color{}, .bounces = 1, .skyLight = Color{255, 255, 255}}});
        map.apply(Hut{.thickness = 8, .foot = -64}.builtIn(map));
        LitLevel level(map);
        QVERIFY(level.finish().at({roomHalf, -2, 0}, {-1, 0, 0}).x > 0.05);
        QCOMPARE(level.at({roomHalf, 0.2, 0}, {-1, 0, 0}), Light{0});
    }

    void terrainOfWideCellsHasFineLuxels()
    {
        Map map;
        map.apply({.look = Look{.sun = Sun{30, 60}, .bounces = 0}});
        addTerrainTo(map, Lattice{.across = {128, 0}, .along = {0, 128}}, 4, [](const LatticePoint&) { return 0.0; });
        LitLevel level(map);
        QCOMPARE(level.finish().light->surfaces().sheets().at(0)->step, 16.0);
    }

    void aRoomOfPatchesStaysBlack_data()
    {
        QTest::addColumn<double>("foot");
        QTest::newRow("on a brush") << 0.0;
        QTest::newRow("hills") << -64.0;
    }

    /// A round tower, under a roof that overhangs it.
    void aRoomOfPatchesStaysBlack()
    {
        QFETCH(double, foot);
        constexpr double radius = 90;
        Map map = groundOf("hills");
        MapChange change;
        if (foot == 0) {
            std::ranges::for_each(map.patches(), [&](const auto& entry) { change.remove(map, entry.first); });
            addBox(map, {-256, -16, -256}, {256, 0, 256});
        }
        addBox(map, {-100, 128, -100}, {100, 136, 100});
        Patch tower{map.newIdentity(), noId, "stone"};
        for (const double height : {foot, 64.0, 128.0}) {
            std::vector<Patch::ControlPoint>& row = tower.rows.emplace_back();
            for (const Vec2& way :
                 std::array<Vec2, 9>{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}}) {
                row.push_back({{way.x * radius, height, way.y * radius}});
            }
        }
        change.put(std::move(tower));
        map.apply(change);
        LitLevel level(map);
        level.finish();
        const auto lightAt = [&](const Vec3& point) {
            return foot == 0 ? level.at(point) : lightOfGround(level, point);
        };
        for (int yaw = 0; yaw < 360; yaw += 5) {
            const Vec3 way = turnAbout(worldUp, yaw) * Vec3{1, 0, 0};
            QCOMPARE(lightAt(way * (radius - 1)), Light{0});
            QCOMPARE(level.at(way * (radius - 1) + worldUp * 128.0, -worldUp), Light{0});
            QVERIFY(lightAt(way * (radius + 8)).z > 0.1);
        }
    }

    void noSeamShowsWhereAWallHasCutTheGround()
    {
        Map map = groundOf("hills");
        map.apply(Hut{.half = 60, .thickness = 4, .turn = 25, .foot = -64}.builtIn(map));
        LitLevel level(map);
        level.finish();
        // Where two cells meet, all round the hut and through its shadow.
        for (int along = -150; along <= 150; along += 7) {
            for (const double line : {-96, 96}) {
                QVERIFY(strongestOf(glm::abs(lightOfGround(level, {line - 0.1, 0, along}) -
                                             lightOfGround(level, {line + 0.1, 0, along}))) < 0.04);
            }
        }
    }
};

REGISTER_SUITE(CurveLightTest);

} // namespace brushwalk::test::curveLightSuite

#include "CurveLightTest.moc"
