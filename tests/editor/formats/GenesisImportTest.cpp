#include "editor/formats/Formats.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Solids.h"
#include "runtime/map/Texturing.h"
#include "tests/editor/formats/GenesisText.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QTemporaryDir>

#include <random>

namespace brushwalk::test::genesisImportSuite {
namespace {

using Text = GenesisText;

constexpr std::uint32_t cut = 0x80;
const Bounds cube = Bounds::around(Vec3{0}, 64);
const std::string quarterTurnAboutY = "0.707107 0 0.707107 0";

Text withFloor()
{
    return {{Text::box({{-1024, -16, -1024}, {1024, 0, 1024}}, {})}};
}

const Entity& named(const Map& map, const std::string& name)
{
    for (const auto& [id, entity] : map.entities()) {
        if (entity->name == name) {
            return *entity;
        }
    }
    throw std::runtime_error("no entity is named " + name);
}

const Face& faceTowards(const Map& map, const Vec3& normal)
{
    const BrushShape& shape = map.brushes().begin()->second->shape;
    return shape.faces()[std::ranges::find(shape.solid()->sides(), normal, [](const auto& side) {
                             return side.plane.normal;
                         })->face];
}

} // namespace

class GenesisImportTest : public QObject {
    Q_OBJECT

private slots:
    void carvingAgreesWithTestingEachPointInOrder()
    {
        std::mt19937 random(7);
        const auto within = [&](double reach) { return std::uniform_real_distribution(-reach, reach)(random); };
        for (int round = 0; round < 20; ++round) {
            Text level;
            std::vector<std::pair<BrushShape, bool>> stated;
            for (int index = 0; index < 10; ++index) {
                const Vec3 half{70 + within(50), 70 + within(50), 70 + within(50)};
                const BrushShape shape =
                    turnedBox({-half, half}, index % 2 * within(90), {within(120), within(120), within(120)});
                stated.emplace_back(shape, within(1) > 0.2);
                level.brushes.push_back(Text::leaf(*shape.solid(), {stated.back().second ? cut : 1}));
            }
            const CollisionWorld world(level.map());
            for (int index = 0; index < 500; ++index) {
                const Vec3 point{within(200), within(200), within(200)};
                bool solid = false;
                bool isNearFace = false;
                for (const auto& [shape, cuts] : stated) {
                    solid = holds(*shape.solid(), point) ? !cuts : solid;
                    isNearFace = isNearFace || std::ranges::any_of(shape.solid()->sides(), [&](const auto& side) {
                                     return std::abs(side.plane.heightOf(point)) < 0.2;
                                 });
                }
                QVERIFY(isNearFace || (world.contentsAt(point) != 0) == solid);
            }
        }
    }

    void aHollowIsCarvedAloneAndTakesItsInsidesTexture()
    {
        const std::string outer = Text::box(cube, {0x401});
        const std::string inner = Text::box(cube.grown(-16), {.flags = 0x91, .texture = "plaster"});
        const Map map = Text{{Text::box(cube.grown(-56), {}), Text::container({outer, inner}, {0x401})}}.map();
        const double shell = 128 * 128 * 128 - 96 * 96 * 96;
        COMPARE_NEAR(volumeOf(map, map.allIds()), shell + 16 * 16 * 16, 1e-6);
        const Trace wall = CollisionWorld(map).sweep({{20, 0, 0}, {100, 0, 0}});
        QCOMPARE(map.brush(wall.brush)->shape.faces()[wall.face].material, "plaster");

        const Map rebuilt = Text{{Text::container({outer}, {0x401})}}.map();
        COMPARE_NEAR(volumeOf(rebuilt, rebuilt.allIds()), shell, 1e-6);
    }

    void aCutKeepsToItsModelAndLeavesNoSliver()
    {
        Text level{{Text::box(cube, {}), Text::box(cube, {.model = 1}),
                    Text::box({{-63.9997, -64.0002, 0}, {63.98, 63.9999, 99}}, {cut})}};
        level.addModel("PhysicsObject", {}, {{}});
        const Map map = level.map();
        QCOMPARE(map.brushes().size(), 2U);
        QCOMPARE(map.boundsOfMembers(noId), (Bounds{cube.min, {64, 64, 0}}));
        QCOMPARE(map.boundsOfMembers(named(map, "m1").id), cube);
    }

    void flagsBecomeContents()
    {
        using namespace contents;
        for (const auto& [flags, faceFlags, expected] : std::vector<std::array<std::uint32_t, 3>>{
                 {0x1, 0, solid},
                 {0x2, 0, window | translucent | detail},
                 {0x44, 0, empty | wavy},
                 {0x0, 0, empty},
                 {0x100, 0, clip | detail},
                 {0x4000, 0, hint},
                 {0x8001, 0, solid | area},
                 {0x21, 0, solid | translucent},
                 {0x1, 0x800, solid | translucent},
                 {0x1, 0x801, solid},
                 {0x10040, 0, empty | water | user1},
                 {0x20040, 0, empty | lava | user1 << 1},
                 {0x80000001, 0, solid | user1 << 15},
             }) {
            const Map map = Text{{Text::box(cube, {.flags = flags, .faceFlags = faceFlags})}}.map();
            QCOMPARE(map.brushes().begin()->second->contents, expected);
        }
        QCOMPARE(faceTowards(Text{{Text::box(cube, {.faceFlags = 0x800})}}.map(), worldUp).material, "{rock");
        QCOMPARE(faceTowards(Text{{Text::box(cube, {.faceFlags = 0x4})}}.map(), worldUp).surface, Surface::Sky);
        const Map sheet = Text{{Text::box(cube, {0x801})}}.map();
        QCOMPARE(std::ranges::count(sheet.brushes().begin()->second->shape.faces(), Surface::Hidden, &Face::surface),
                 4);
    }

    void texturesAreAligned()
    {
        const auto texel = [](const Text::Style& style, const Vec3& normal) {
            const Map map = Text{{Text::box(cube, style)}}.map();
            return Vec3{textureCoordinates(*faceTowards(map, normal).alignment, {10, 20, 30}, Vec2{1}), 0};
        };
        QCOMPARE(texel({}, {-1, 0, 0}), Vec3(30, -20, 0));
        QCOMPARE(texel({}, {0, 1, 0}), Vec3(10, 30, 0));
        QCOMPARE(texel({}, {0, 0, 1}), Vec3(10, -20, 0));
        QCOMPARE(texel({.mapping = "Rotate 90 Shift 3 4 Scale -2 0"}, {0, 1, 0}), Vec3(18, 14, 0));
        const Text::Style locked{.faceFlags = 0x100, .afterFace = "Transform 0 1 0 1 0 0 0 0 -1 0 0 0\nPos 1 2 3\n"};
        QCOMPARE(texel(locked, {0, 0, 1}), Vec3(18, 9, 0));
    }

    void aSpotlightKeepsItsConeAndItsAim()
    {
        Text level{{Text::box(cube, {})}};
        level.addEntity({}, {{"classname", "spotlight"}, {"arc", "25"}, {"angles", "0 90 -45"}, {"%name%", "lamp"}});
        const QTemporaryDir folder;
        const Map map = openMap(writeFile(folder.filePath("a.3dt"), level.text().c_str()).toStdString()).value().map;
        const PointLight light = lightOf(named(map, "lamp")).value();
        QCOMPARE(light.cone, 50.0);
        COMPARE_NEAR(light.direction, glm::normalize(Vec3(0, -1, -1)), 1e-6);
    }

    void entitiesAndTheLookComeAlong()
    {
        Text level{{Text::box(cube, {.group = 4})}};
        level.addEntity({1, 2, 3}, {{"classname", "DeathMatchStart"}, {"%name%", "second"}});
        level.addEntity({4, 5, 6}, {{"classname", "PlayerStart"}, {"Origin", "4 5 6"}, {"%name%", "first"}});
        level.addEntity({}, {{"classname", "light"}, {"light", "250"}, {"color", "0 50 100"}, {"%name%", "lamp"}});
        level.addEntity({}, {{"classname", "ItemHealth"}, {"Amount", R"(a \"lot\")"}, {"%name%", "kit"}});
        level.addEntity({}, {{"classname", "Trigger"}, {"%name%", "theirs"}});
        level.addEntity({}, {{"classname", "Camera"}});
        const QTemporaryDir folder;
        writeFile(folder.filePath("stone.txl"), "");
        const Result<LoadedMap> loaded =
            openMap(writeFile(folder.filePath("a.3DT"), level.text().c_str()).toStdString());
        VERIFY_OK(loaded);
        const Map& map = loaded->map;
        QCOMPARE(map.entities().size(), 6U);
        QCOMPARE(map.spawns().size(), 2U);
        QCOMPARE(map.spawns().front()->origin(), Vec3(4, 5, 6));
        QCOMPARE(lightOf(named(map, "lamp")), (PointLight{{}, Vec3{0, 128, 255} / 255.0, 375}));
        QCOMPARE(named(map, "kit").properties.text("Amount"), R"(a "lot")");
        QCOMPARE(named(map, "theirs").className, "genesis_Trigger");
        QCOMPARE(map.brushes().begin()->second->owner, named(map, "cellar").id);
        QCOMPARE(joined(map.look().sky, ","), "left,right,top,,front,back");
        QCOMPARE(map.look().textures, std::vector{map.folder / "stone.txl"});
    }

    void aLiftThatWasSavedAtItsTopStartsBelowAndCarries()
    {
        Text level = withFloor();
        level.brushes.push_back(Text::box({{-64, 300, -64}, {64, 316, 64}}, {.model = 1}));
        level.addModel("MovingPlat", {}, {{}, {2, {0, 300, 0}}, {3, {0, 300, 0}}, {5}}, 2);
        Trial trial(level.map(), {{0, 16, 0}});
        QCOMPARE(named(trial.map, "m1").className, "platform");
        COMPARE_NEAR(trial.run(60).position.y, 166.0, 6);
        COMPARE_NEAR(trial.run(70).position.y, 316.0, 0.1);
    }

    void aHingedDoorSwingsAboutItsPivot()
    {
        Text level = withFloor();
        level.brushes.push_back(Text::box({{0, 0, -8}, {200, 250, 8}}, {.model = 1}));
        level.addModel("Door", {}, {{}, {1, {}, quarterTurnAboutY}, {2, {}, quarterTurnAboutY}, {3}});
        Trial trial(level.map(), {{100, 0, 100}});
        const Entity& door = named(trial.map, "m1");
        QCOMPARE(door.className, "door");
        trial.run(70);
        COMPARE_NEAR(trial.poseOf(door.id).apply(Vec3{200, 0, 0}), Vec3(0, 0, -200), 0.01);
        QVERIFY(trial.run(60, {.forward = 1}).position.z < -100);
    }

    void anyOtherMotionKeepsItsTimetable_data()
    {
        QTest::addColumn<QString>("className");
        QTest::newRow("for ever") << "ModelController";
        QTest::newRow("when near") << "Door";
    }

    void anyOtherMotionKeepsItsTimetable()
    {
        QFETCH(QString, className);
        Text level = withFloor();
        level.brushes.push_back(Text::box({{0, 0, -8}, {200, 250, 8}}, {.model = 1}));
        level.addModel(className.toStdString(), {},
                       {{}, {1, {0, 100, 0}, quarterTurnAboutY}, {4, {0, 400, 0}, quarterTurnAboutY}, {5}});
        Trial trial(level.map(), {{100, 0, 100}});
        const auto tipAfter = [&](int ticks) {
            trial.run(ticks);
            return trial.poseOf(named(trial.map, "m1").id).apply(Vec3{200, 0, 0});
        };
        // A door starts a tick after it has seen the player.
        const int lag = className == "Door" ? 1 : 0;
        COMPARE_NEAR(tipAfter(30 + lag), Vec3(141.421, 50, -141.421), 0.01);
        COMPARE_NEAR(tipAfter(120), Vec3(0, 250, -200), 0.01);
        COMPARE_NEAR(tipAfter(300), Vec3(0, lag == 1 ? 400 : 250, -200), 0.01);
    }

    void changingLevelIsAGoal()
    {
        Text level = withFloor();
        level.brushes.push_back(Text::box({{-64, 0, -200}, {64, 250, -190}}, {.model = 1}));
        level.addModel("ChangeLevel", {}, {{}});
        Trial trial(level.map());
        trial.run(90, {.forward = 1});
        QVERIFY(trial.met(Event::Kind::Goal));
    }

    void aDamagedFileIsRefusedAtItsLine()
    {
        Text level{{Text::box(cube, {.model = 1})}};
        level.addModel("Door", {}, {{}, {1, {0, 9, 0}}});
        const std::string text = level.text();
        for (std::size_t size = 0; size + 2 < text.size(); size += 3) {
            const Result<LoadedMap> loaded = importGenesisLevel(text.substr(0, size), "a.3dt");
            QVERIFY(!loaded && loaded.error().line > 0);
        }
        const auto refusalWith = [&](const char* from, const QByteArray& to) {
            return errorOf(importGenesisLevel(QByteArray(text.c_str()).replace(from, to).toStdString(), "a.3dt"));
        };
        QCOMPARE(refusalWith("HullSize 16.0", "HullSize nan"), R"(a.3dt:12: expected a number, found "nan")");
        VERIFY_CONTAINS(refusalWith("1.31", "1.6"), R"(version "1.6" cannot be read)");
        VERIFY_CONTAINS(refusalWith("NumPoints 4", "NumPoints 2000000000"), R"(expected "Vec3d")");
        VERIFY_CONTAINS(refusalWith("1 0 9 0", "-1 0 9 0"), "earlier than the one before");
        const QByteArray nest = Text::container({""}, {}).c_str();
        VERIFY_CONTAINS(refusalWith("Brushlist 1\n", "Brushlist 1\n" + nest.repeated(9999)), "nested more than 64");
        VERIFY_CONTAINS(errorOf(importGenesisLevel(text, "a.3dt", [](double) { return false; })), "cancelled");
    }
};

REGISTER_SUITE(GenesisImportTest);

} // namespace brushwalk::test::genesisImportSuite

#include "GenesisImportTest.moc"
