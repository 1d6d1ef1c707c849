#include "editor/formats/RuntimeExport.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/base/Text.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/runtime/lighting/LitLevel.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::lightingSuite {
namespace {

Id addBlock(Map& map, const Vec3& min, const Vec3& max, const std::string& material = "white")
{
    return addBrush(map, BrushShape::box({min, max}, material));
}

/// Six slabs that share only edges, which is the hardest case for leaks.
void addRoom(Map& map, const Bounds& inside, const std::string& material, double thickness = 16)
{
    for (int side = 0; side < 6; ++side) {
        Bounds slab = inside;
        const int axis = side / 2;
        slab.min[axis] = side % 2 == 0 ? inside.min[axis] - thickness : inside.max[axis];
        slab.max[axis] = slab.min[axis] + thickness;
        addBlock(map, slab.min, slab.max, material);
    }
}

Id addLamp(Map& map, const Vec3& at, const std::string& more = "", const std::string& members = "")
{
    return addEntity(map, R"("class": "light", "position": [)" + std::to_string(at.x) + "," + std::to_string(at.y) +
                              "," + std::to_string(at.z) + "]" + members +
                              R"(, "properties": {"color": [255, 255, 255], "brightness": 0.8, "range": 600)" + more +
                              "}");
}

/// The most by which two levels of the same solids differ in a luxel's channel.
int largestDifference(const LitLevel& first, const LitLevel& second)
{
    const std::vector<Sheet*> ours = first.light->surfaces().sheets();
    const std::vector<Sheet*> theirs = second.light->surfaces().sheets();
    int largest = ours.size() == theirs.size() ? 0 : 255;
    for (std::size_t sheet = 0; sheet < ours.size() && largest < 255; ++sheet) {
        if (ours[sheet]->luxels.size() != theirs[sheet]->luxels.size()) {
            return 255;
        }
        for (std::size_t luxel = 0; luxel < ours[sheet]->luxels.size(); ++luxel) {
            const Color a = ours[sheet]->luxels[luxel];
            const Color b = theirs[sheet]->luxels.at(luxel);
            largest =
                std::max({largest, std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
        }
    }
    return largest;
}

/// The brightest luxel of the faces that lie in the room.
int brightestWithin(const LitLevel& level, const Bounds& room)
{
    int brightest = -1;
    for (const Sheet* sheet : level.light->surfaces().sheets()) {
        if (room.contains(sheet->bounds.center() + sheet->normal * 0.25)) {
            for (const Color& luxel : sheet->luxels) {
                brightest = std::max<int>({brightest, luxel.red, luxel.green, luxel.blue});
            }
        }
    }
    return brightest;
}

} // namespace

class LightingTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Map darkMap(std::optional<int> bounces) const
    {
        Map map;
        map.folder = m_folder.path().toStdString();
        map.apply({.look = Look{.ambient = Color{}, .sun = Sun{.color = {}}, .bounces = bounces}});
        return map;
    }

    static void changeLook(Map& map, const std::function<void(Look&)>& change)
    {
        Look look = map.look();
        change(look);
        map.apply({.look = look});
    }

    /// A room with a pillar, a lamp, and a second lamp that a trigger toggles.
    Map furnishedRoom() const
    {
        Map map = darkMap(2);
        addRoom(map, {{-192, 0, -128}, {192, 128, 128}}, "grey");
        addBlock(map, {-16, 0, -16}, {16, 128, 16}, "red");
        addLamp(map, {-100, 90, 40});
        addLamp(map, {100, 60, -40}, R"(, "enabled": false)", R"(, "name": "spare")");
        addEntity(map, R"("class": "trigger", "properties": {"target": "spare"})", Bounds{{40, 0, 40}, {80, 40, 80}});
        return map;
    }

private slots:
    void initTestCase()
    {
        QDir(m_folder.path()).mkdir("textures");
        QImage half = plainImage(Qt::white, {256, 256});
        for (int texel = 0; texel < 128 * 256; ++texel) {
            half.setPixelColor(texel % 128, texel / 128, Qt::transparent);
        }
        for (const auto& [name, image] : {std::pair("white", plainImage(Qt::white)),
                                          {"red", plainImage(Qt::red)},
                                          {"grey", plainImage(QColor(128, 128, 128))},
                                          {"half", half}}) {
            writeFile(m_folder.filePath(QString("textures/%1.png").arg(name)), encoded(image));
        }
        writeFile(m_folder.filePath("plate.obj"), "v -40 0 -40\nv -40 0 40\nv 40 0 40\nv 40 0 -40\nv 0 8 0\n"
                                                  "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
    }

    void aClosedRoomConvergesToTheAnalyticBrightness_data()
    {
        QTest::addColumn<int>("bounces");
        for (const int bounces : {0, 1, 2, 12}) {
            QTest::addRow("%d", bounces) << bounces;
        }
    }

    /// No light leaves, so each bounce adds the reflectance times the last to the mean over the walls.
    void aClosedRoomConvergesToTheAnalyticBrightness()
    {
        QFETCH(int, bounces);
        constexpr double half = 128;
        constexpr double reflectance = 128 / 255.0;
        const Vec3 lamp{30, 50, -20};
        Map map = darkMap(bounces);
        addRoom(map, Bounds::around(Vec3{0}, half), "grey");
        addLamp(map, lamp);
        LitLevel level(map);
        level.finish();
        double direct = 0;
        double measured = 0;
        for (int side = 0; side < 6; ++side) {
            const Vec3 normal = AmbientCube::normalOf(side);
            forEachPoint({0, 0}, {15, 15}, [&](const LatticePoint& cell) {
                Vec3 point = normal * -half;
                point[(side / 2 + 1) % 3] = cell.x * 16 + 8 - half;
                point[(side / 2 + 2) % 3] = cell.y * 16 + 8 - half;
                const double distance = glm::distance(lamp, point);
                direct += 0.8 * (1 - distance / 600) * (0.5 + 0.5 * glm::dot(normal, lamp - point) / distance);
                measured += level.at(point, normal).x;
            });
        }
        const double expected =
            direct * (bounces == 12 ? 1 : 1 - std::pow(reflectance, bounces + 1)) / (1 - reflectance);
        qInfo("%.2f%% off", 100 * (measured / expected - 1));
        COMPARE_NEAR(measured / expected, 1.0, 0.03);
    }

    void aRedWallTintsAWhiteFloor()
    {
        Map map = darkMap(2);
        addBlock(map, {-256, -16, -256}, {256, 0, 256});
        addBlock(map, {-272, 0, -256}, {-256, 256, 256}, "red");
        addLamp(map, {0, 128, 0});
        LitLevel level(map);
        const Light near = level.finish().at({-230, 0, 0});
        const Light far = level.at({230, 0, 0});
        QVERIFY(near.x > near.y * 1.25);
        QVERIFY(far.x < far.y * 1.1);
        QCOMPARE(near.y, near.z);
    }

    void aSealedRoomBesideALitOneStaysBlack_data()
    {
        QTest::addColumn<double>("thickness");
        QTest::addColumn<double>("place");
        QTest::addColumn<double>("turn");
        QTest::newRow("16 on the grid") << 16.0 << 0.0 << 0.0;
        QTest::newRow("8 around a luxel") << 8.0 << -4.0 << 0.0;
        QTest::newRow("1 between luxels") << 1.0 << 7.0 << 0.0;
        QTest::newRow("2 and turned") << 2.0 << 0.0 << 25.0;
    }

    /// The wall stands on a floor, and under a ceiling, that run through both rooms.
    void aSealedRoomBesideALitOneStaysBlack()
    {
        QFETCH(double, thickness);
        QFETCH(double, place);
        QFETCH(double, turn);
        Map map = darkMap(3);
        changeLook(map, [](Look& look) { look.sun = Sun{45, 45}; });
        addRoom(map, {{-256, 0, -96}, {256, 128, 96}}, "white", thickness);
        addBrush(map, turnedBox({{place, 0, -160}, {place + thickness, 128, 160}}, turn));
        addLamp(map, {-64, 64, 0}, R"(, "size": 200)");
        LitLevel level(map);
        level.finish();
        QVERIFY(level.at({-100, 0, 0}).x > 0.5);
        for (int z = -90; z <= 90; z += 4) {
            const double wall = (place + thickness + z * sinDegrees(turn)) / cosDegrees(turn);
            for (const double away : {0.2, 3.0, 12.0, 100.0}) {
                QCOMPARE(level.at({wall + away, 0, z}), Light{0});
                QCOMPARE(level.at({wall + away, 128, z}, -worldUp), Light{0});
            }
        }
        QCOMPARE(brightestWithin(level, {{place + thickness + turn * 2, 0, -96}, {256, 128, 96}}), 0);
        QCOMPARE(level.light->lightAround(Bounds::around({100, 40, 0}, 16)).value(), AmbientCube{});
    }

    void noLightSlipsThroughACorner()
    {
        const Bounds room{{0, 0, 0}, {128, 128, 128}};
        Map map = darkMap(2);
        addBlock(map, {-256, -16, -256}, {256, 0, 256});
        addRoom(map, room, "white", 8);
        for (const Vec3& lamp : {Vec3{-64, 64, -64}, Vec3{-32, 160, 64}, Vec3{192, 192, 192}}) {
            addLamp(map, lamp);
        }
        QCOMPARE(brightestWithin(LitLevel(map).finish(), room), 0);
    }

    void noSeamShowsBetweenFlushBrushes_data()
    {
        QTest::addColumn<double>("seam");
        QTest::addColumn<double>("width");
        QTest::newRow("on the lattice") << 0.0 << 256.0;
        QTest::newRow("off it") << 21.0 << 256.0;
        QTest::newRow("between two chunks") << 512.0 << 256.0;
        QTest::newRow("beside a vast brush") << 8.0 << 4000.0;
    }

    void noSeamShowsBetweenFlushBrushes()
    {
        QFETCH(double, seam);
        QFETCH(double, width);
        Map map = darkMap(2);
        const Id left = addBlock(map, {seam - 256, -16, -192}, {seam, 0, 192});
        const Id right = addBlock(map, {seam, -16, -192}, {seam + width, 0, 192});
        addBlock(map, {seam - 200, 0, -208}, {seam + 200, 160, -192}, "red");
        addBlock(map, {seam - 70, 40, -20}, {seam - 30, 60, 20});
        addLamp(map, {seam - 120, 130, 30}, R"(, "size": 24)");
        LitLevel level(map);
        level.finish();
        float darkest = 1;
        float brightest = 0;
        for (int z = -188; z < 190; z += 3) {
            const Light light = level.at({seam, 0, z}, worldUp, left);
            QVERIFY(strongestOf(glm::abs(light - level.at({seam, 0, z}, worldUp, right))) < 0.012);
            darkest = std::min(darkest, light.y);
            brightest = std::max(brightest, light.y);
        }
        QVERIFY2(darkest < brightest / 2, "a shadow crosses the seam");
    }

    void theSkyLightsWhatIsOpenToIt()
    {
        Map map = darkMap(1);
        changeLook(map, [](Look& look) { look.skyLight = Color{51, 102, 204}; });
        addBlock(map, {-1024, -16, -256}, {1024, 0, 256});
        addBlock(map, {512, 32, -256}, {1024, 40, 256});
        LitLevel level(map);
        COMPARE_NEAR(Vec3(level.finish().at({-800, 0, 0})), Vec3(0.2, 0.4, 0.8), 0.02);
        QVERIFY(level.at({768, 0, 0}).z < 0.08);
    }

    void aGlowingMaterialLightsItsSurroundings()
    {
        Map map = darkMap(1);
        changeLook(map, [](Look& look) { look.glow = {{"red", 0.75}}; });
        addRoom(map, Bounds::around(Vec3{0}, 128), "RED");
        addBlock(map, {-16, -16, -16}, {16, 0, 16});
        LitLevel level(map);
        COMPARE_NEAR(Vec3(level.finish().at(Vec3{0})), Vec3(0.75, 0, 0), 0.02);
        COMPARE_NEAR(Vec3(level.at({0, -128, 0})), Vec3(fullLight), 0.02);
    }

    void aButtonsGlowLightsTheWallAndFollowsAnEdit()
    {
        Map map = darkMap(1);
        changeLook(map, [](Look& look) { look.glow = {{"red", 2}}; });
        addRoom(map, {{-256, 0, -64}, {256, 128, 64}}, "white");
        Brush panel = *map.brush(addBlock(map, {-216, 16, -32}, {-152, 24, 32}, "red"));
        panel.owner = addEntity(map, R"("class": "button")");
        MapChange change;
        change.put(panel);
        map.apply(change);
        LitLevel level(map);
        QVERIFY(level.finish().at({-184, 0, 0}).x > 0.8);
        QVERIFY(level.at({184, 0, 0}).x < 0.02);

        panel.shape = BrushShape::box({{152, 16, -32}, {216, 24, 32}}, "red");
        change.put(panel);
        level.edit(change);
        QVERIFY(level.finish().at({-184, 0, 0}).x < 0.02);
        QVERIFY(level.at({184, 0, 0}).x > 0.8);
    }

    void aWallThatDoesNotBlockStillStopsLight()
    {
        Map map = darkMap(2);
        addRoom(map, {{-256, 0, -96}, {256, 128, 96}}, "white");
        Brush wall = *map.brush(addBlock(map, {0, 0, -96}, {16, 128, 96}));
        wall.contents = contents::empty;
        MapChange change;
        change.put(wall);
        map.apply(change);
        addLamp(map, {-64, 64, 0});
        LitLevel level(map);
        QVERIFY(level.finish().at({-100, 0, 0}).x > 0.5);
        QVERIFY(level.at({0, 64, 0}, Vec3{-1, 0, 0}).x > 0.5);
        QVERIFY(level.at({100, 0, 0}).x < 0.02);
        QVERIFY(level.at({256, 64, 0}, Vec3{-1, 0, 0}).x < 0.02);
    }

    void aWideLampCastsASoftShadow()
    {
        const auto penumbraOf = [&](const std::string& size) {
            Map map = darkMap(0);
            addBlock(map, {-256, -16, -64}, {256, 0, 64});
            addBlock(map, {0, 128, -256}, {256, 132, 256});
            addLamp(map, {0, 256, 0}, R"(, "size": )" + size);
            LitLevel level(map);
            const float full = level.finish().at({-100, 0, 0}).x;
            int width = 0;
            for (int x = -100; x < 100; ++x) {
                const float share = level.at({x, 0, 0}).x / full;
                width += share > 0.1 && share < 0.9 ? 1 : 0;
            }
            return width;
        };
        QVERIFY(penumbraOf("0") <= 28);
        QVERIFY(penumbraOf("128") >= 64);
    }

    void aSpotLightsOnlyItsCone_data()
    {
        QTest::addColumn<QString>("entity");
        QTest::addColumn<bool>("isClassic");
        QTest::addColumn<bool>("isSpot");
        const QString own = R"("class": "light", "yaw": -90, "properties": {"cone": 40, "pitch": -45})";
        const QString mangled = R"("class": "light", "properties": {"light": "400", "mangle": "0 -45 0"})";
        QTest::newRow("ours") << own << false << true;
        QTest::newRow("ours, in classic light") << own << true << true;
        QTest::newRow("by mangle") << mangled << false << true;
        QTest::newRow("by mangle, in classic light") << mangled << true << false;
        QTest::newRow("by target")
            << R"("class": "light", "properties": {"light": "400", "target": "t", "_cone": "20"})" << false << true;
        QTest::newRow("by a missing target")
            << R"("class": "light", "properties": {"light": "400", "target": "x"})" << false << false;
        QTest::newRow("light_spot")
            << R"("class": "light_spot", "properties": {"_light": "255 255 255 400", "angle": "0", "pitch": "-45", "_cone2": "20"})"
            << false << true;
    }

    void aSpotLightsOnlyItsCone()
    {
        QFETCH(QString, entity);
        QFETCH(bool, isClassic);
        QFETCH(bool, isSpot);
        Map map = darkMap(isClassic ? std::nullopt : std::optional(0));
        addBlock(map, {-256, -16, -256}, {256, 0, 256});
        addEntity(map, R"("position": [0, 128, 0], )" + entity.toStdString());
        addEntity(map, R"("class": "info_null", "position": [128, 0, 0], "properties": {"targetname": "t"})");
        LitLevel level(map);
        QVERIFY(level.finish().at({128, 0, 0}).x > 0.5);
        for (const Vec3& outside : {Vec3{-128, 0, 0}, Vec3{0, 0, 0}, Vec3{128, 0, 112}}) {
            QCOMPARE(level.at(outside) == Light{0}, isSpot);
        }
    }

    void propsAndCutOutsCastShadowsUnlessTheLightIsClassic()
    {
        for (const bool isClassic : {false, true}) {
            Map map = darkMap(isClassic ? std::nullopt : std::optional(0));
            changeLook(map, [](Look& look) { look.sun = Sun{0, 90, {255, 255, 255}}; });
            addBlock(map, {-256, -16, -256}, {256, 0, 256});
            addBlock(map, {0, 64, -64}, {256, 66, 64}, "half");
            addEntity(map, R"("class": "prop", "position": [-128, 64, 0], "properties": {"model": "plate.obj"})");
            LitLevel level(map);
            level.finish();
            for (const auto& [x, isShaded] : {std::pair(-128, true), {-220, false}, {64, false}, {192, true}}) {
                COMPARE_NEAR(double{level.at({x, 0, 0}).x}, isShaded && !isClassic ? 0.0 : 1.0, 0.02);
            }
        }
    }

    void aPropTakesTheLightOfTheRoomThatItIsMostlyIn()
    {
        const auto brightestOn = [&](const std::string& position, bool hasLamp) {
            Map map = darkMap(0);
            changeLook(map, [](Look& look) { look.sun = Sun{0, 90, {255, 255, 255}}; });
            addRoom(map, {{-128, 0, -128}, {128, 128, 128}}, "white", hasLamp ? 64 : 4);
            if (hasLamp) {
                addLamp(map, {0, 64, 0});
            }
            const Id prop = addEntity(
                map, R"("class": "prop", "properties": {"model": "plate.obj", "scale": 2}, "position": )" + position);
            LitLevel level(map);
            const std::vector<Color>& luxels = level.finish().light->surfaces().find(prop)->sheets.at(0)->luxels;
            return lightIn(std::ranges::max(luxels, {}, &Color::red)).x;
        };
        // Its tip pokes through the roof.
        QCOMPARE(brightestOn("[0, 117, 0]", false), 0.0F);
        QVERIFY(brightestOn("[0, 40, -130]", true) > 0.4F);
    }

    void aDoorThatRisesThroughTheRoofBringsNoSunIn()
    {
        Map map = darkMap(0);
        changeLook(map, [](Look& look) { look.sun = Sun{-90, 30, {255, 255, 255}}; });
        addRoom(map, {{-128, 0, -128}, {128, 256, 128}}, "white");
        const Id door = addEntity(map, R"("class": "door")", Bounds{{-8, 0, -64}, {8, 256, 64}});
        LitLevel level(map);
        for (int rise = 100; rise < 132; rise += 5) {
            level.finish().light->pose(std::array{PosedEntity{door, {.offset = {0, rise, 0}}}});
            QVERIFY(level.at({8, 250, 0}, {1, 0, 0}).x > 0.5);
            QCOMPARE(level.at({8, 255 - rise, 0}, {1, 0, 0}), Light{0});
        }
    }

    void aLampOnAVastFloorKeepsItsPoolWhereverItIsMoved()
    {
        Map map = darkMap(0);
        addBlock(map, {-16000, -16, -16000}, {16000, 0, 16000});
        const Id lamp = addLamp(map, {100, 200, 100}, R"(, "cone": 60, "pitch": -90)");
        LitLevel level(map);
        QVERIFY(level.finish().at({100, 0, 100}).x > 0.45 && level.at({300, 0, 100}).x < 0.02);
        Entity moved = *map.entity(lamp);
        moved.position = Vec3{9000, 200, 9000};
        MapChange change;
        change.put(moved);
        level.edit(change);
        QVERIFY(level.finish().at({9000, 0, 9000}).x > 0.45 && level.at({9200, 0, 9000}).x < 0.02);
        QCOMPARE(largestDifference(level, LitLevel(level.map).finish()), 0);
    }

    void aSmoothBrushHasNoStepAtItsEdges()
    {
        const auto stepAtEdge = [&](bool smooth) {
            Map map = darkMap(0);
            std::vector<PlanePoints> planes{Plane{worldUp, 64}.points(), Plane{-worldUp, 64}.points()};
            for (int side = 0; side < 8; ++side) {
                planes.push_back(Plane{{cosDegrees(45 * side), 0, sinDegrees(45 * side)}, 96}.points());
            }
            Brush prism{map.newIdentity(), noId, shapeOf(planes)};
            setSmoothShading(prism, smooth);
            MapChange change{.look = map.look()};
            change.look->sun = Sun{-90, 0, {255, 255, 255}};
            change.put(prism);
            map.apply(change);
            LitLevel level(map);
            const Vec3 edge{96, 0, 96 * std::tan(std::numbers::pi / 8)};
            return std::abs(level.finish().at(edge, {1, 0, 0}).x - level.at(edge, glm::normalize(Vec3{1, 0, 1})).x);
        };
        QVERIFY(stepAtEdge(false) > 0.12);
        QVERIFY(stepAtEdge(true) < 0.03);
    }

    void aDoorTakesTheLightOfWhereItIs()
    {
        Map map = darkMap(2);
        addBlock(map, {-128, -16, -128}, {2200, 0, 128});
        addLamp(map, {0, 200, 0});
        const Id door = addEntity(map, R"("class": "door")", Bounds{{-32, 16, -32}, {32, 64, 32}});
        LitLevel level(map);
        const Light top = level.finish().at({0, 64, 0});
        const Light underside = level.at({0, 16, 0}, -worldUp);
        QVERIFY(top.x > 0.5 && underside.x > 0.3);
        level.light->pose(std::array{PosedEntity{door, {.offset = {40, 0, 0}}}});
        COMPARE_NEAR(Vec3(level.at({0, 64, 0})), Vec3(top), 0.1);
        COMPARE_NEAR(Vec3(level.at({0, 16, 0}, -worldUp)), Vec3(underside), 0.2);
        level.light->pose(std::array{PosedEntity{door, {.offset = {2000, 0, 0}}}});
        QVERIFY(level.at({0, 64, 0}).x < 0.02);
        level.light->pose(std::array{PosedEntity{door}});
        QCOMPARE(level.at({0, 64, 0}), top);
    }

    void anEditRelightsOnlyWhatItReachesAndAgreesWithAFreshBake()
    {
        Map map = furnishedRoom();
        const Bounds farRoom{{2000, 0, 0}, {2128, 128, 128}};
        addRoom(map, farRoom, "white");
        addLamp(map, farRoom.center());
        LitLevel level(map);
        const auto farRevisions = [&] {
            std::uint32_t sum = 0;
            for (const Sheet* sheet : level.light->surfaces().sheets()) {
                sum += farRoom.contains(sheet->bounds.center() + sheet->normal) ? sheet->revision : 0;
            }
            return sum;
        };
        level.finish();
        const std::uint32_t before = farRevisions();
        Entity lamp = *map.entities().begin()->second;
        lamp.position = Vec3{120, 30, 90};
        Brush pillar = *std::next(map.brushes().begin(), 6)->second;
        pillar.shape = pillar.shape.moved({-90, 0, 35});
        std::array<MapChange, 4> edits;
        edits[0].put(lamp);
        edits[1].put(pillar);
        edits[2].remove(map, pillar.id);
        edits[3].put(Brush{map.newIdentity(), noId, BrushShape::box({{60, 0, -128}, {62, 128, 128}}, "red")});
        for (const MapChange& edit : edits) {
            level.edit(edit);
            QVERIFY(largestDifference(level, LitLevel(level.map).finish()) > 20);
            level.light->settle(level.pool);
            while (level.light->relight(level.pool, Vec3{0}) || level.light->refine(level.pool, Vec3{0})) {
            }
            QVERIFY(largestDifference(level, LitLevel(level.map).finish()) <= 2);
        }
        QCOMPARE(farRevisions(), before);
    }

    void aBakeShowsWhatTheLiveLightDoesWithItsSwitches()
    {
        const Map map = furnishedRoom();
        const LightBake bake = bakeLight(map, MaterialLibrary(map)).value();
        QCOMPARE(parseBake(writeBake(bake), "a").value(), bake);
        QCOMPARE(bake.layers.size(), 1U);
        LitLevel alone(map, 1);
        QCOMPARE(alone.light->bake(alone.pool, {}).value(), bake);

        LitLevel live(map);
        LitLevel baked(map);
        QVERIFY(baked.light->adopt(bake, baked.pool));
        QCOMPARE(largestDifference(live.finish(), baked), 0);
        baked.light->setSwitched({bake.layers.front().light});
        QVERIFY(largestDifference(live, baked) > 40);
        live.light->setSwitched({bake.layers.front().light});
        QVERIFY(largestDifference(live.finish(), baked) <= 2);
        baked.light->setSwitched({});
        QCOMPARE(largestDifference(LitLevel(map).finish(), baked), 0);
    }

    void onlyASheetNearALampKeepsWhatRelightingNeeds()
    {
        Map map = darkMap(1);
        changeLook(map, [](Look& look) { look.sun = Sun{}; });
        addBlock(map, {-128, -16, -128}, {128, 0, 128});
        addBlock(map, {-16, 0, -16}, {16, 64, 16});
        Entity lamp = *map.entity(addLamp(map, {5000, 40, 0}));
        LitLevel level(map);
        level.finish();
        const auto countOf = [&](auto holds) { return std::ranges::count_if(level.light->surfaces().sheets(), holds); };
        const auto hasCorners = [](const Sheet* sheet) { return sheet->corners.capacity() > 0; };
        QVERIFY(countOf([](const Sheet* sheet) { return sheet->normal.y > 0 && !sheet->direct.empty(); }) > 0);
        QCOMPARE(countOf([](const Sheet* sheet) { return sheet->normal.y < 0 && sheet->direct.capacity() > 0; }), 0);
        for (const double x : {80, 5000}) {
            lamp.position = Vec3{x, 40, 0};
            MapChange change;
            change.put(lamp);
            level.edit(change);
            QVERIFY(largestDifference(level.finish(), LitLevel(level.map).finish()) <= 2);
            QCOMPARE(countOf(hasCorners) > 0, x == 80);
        }
    }

    void aStaleOrDamagedBakeIsNoticed()
    {
        const Map map = furnishedRoom();
        const LightBake bake = bakeLight(map, MaterialLibrary(map)).value();
        const std::string bytes = writeBake(bake);
        for (const std::size_t place :
             {std::size_t{0}, std::size_t{9}, std::size_t{22}, bytes.size() / 2, bytes.size() - 1}) {
            std::string damaged = bytes;
            damaged[place] ^= 1;
            QVERIFY(!parseBake(damaged, "a"));
            QVERIFY(!parseBake(bytes.substr(0, place), "a"));
        }
        Entity lamp = *map.entities().begin()->second;
        lamp.position->x += 1;
        Brush pillar = *std::next(map.brushes().begin(), 6)->second;
        std::array<MapChange, 4> edits{MapChange{.look = map.look()}};
        edits[0].look->bounces = 1;
        edits[1].put(lamp);
        pillar.shape = BrushShape::box(pillar.shape.solid()->bounds(), "white");
        edits[2].put(pillar);
        edits[3].remove(map, map.entities().rbegin()->first);
        for (const MapChange& edit : edits) {
            Map edited = map;
            edited.apply(edit);
            LitLevel level(edited);
            QVERIFY(!level.light->adopt(bake, level.pool));
            QCOMPARE(largestDifference(level.finish(), LitLevel(edited).finish()), 0);
        }
    }

    void anExportsBakeFitsItAndIsRenewedWhenDamaged()
    {
        Map map = furnishedRoom();
        addBlock(map, {40, 64, -64}, {160, 66, 64}, "half");
        addEntity(map, R"("class": "prop", "position": [-128, 30, 0], "yaw": 33, "properties": {"model": ")" +
                           m_folder.filePath("plate.obj").toStdString() + R"(", "scale": 0.7})");
        std::vector<Face> faces = BrushShape::box({{-90, 0, -90}, {-60, 30, -60}}, "grey").faces();
        faces[0].material = "white";
        faces[0].surface = Surface::Hidden;
        addBrush(map, BrushShape(faces));
        const QTemporaryDir exported;
        const std::filesystem::path folder = exported.path().toStdString();
        for (int round = 0; round < 2; ++round) {
            VERIFY_OK(exportMap(map, folder));
            LitLevel level(loadMap(folder, {}, modelReader()).value().map);
            QVERIFY(level.light->adopt(parseBake(brushwalk::readFile(folder / "map.bwlight").value(), "a").value(),
                                       level.pool));
            writeFile(exported.filePath("map.bwlight"), "damaged");
        }
    }

    void theFrozenExportStillStartsLit()
    {
        const std::filesystem::path folder = projectFile("tests/samples/version3.light").toStdString();
        const std::string text = brushwalk::readFile(folder / "map.bwmap").value();
        LitLevel level(loadMap(folder).value().map);
        QCOMPARE(writeMap(level.map), text);
        QCOMPARE(level.map.look().fog, (Fog{{20, 30, 40}, 64, 900}));
        QVERIFY(level.light->adopt(parseBake(brushwalk::readFile(folder / "map.bwlight").value(), "a").value(),
                                   level.pool));
        const Light unswitched = level.at({-32, 0, 0});
        level.light->setSwitched({5});
        QVERIFY(level.at({-32, 0, 0}).x > unswitched.x + 0.4);
    }
};

REGISTER_SUITE(LightingTest);

} // namespace brushwalk::test::lightingSuite

#include "LightingTest.moc"
