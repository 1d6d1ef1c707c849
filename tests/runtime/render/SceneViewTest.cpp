#include "runtime/render/SceneView.h"
#include "runtime/assets/LiveMaterials.h"
#include "runtime/lighting/ChunkContent.h"
#include "runtime/lighting/LevelLight.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/Texturing.h"
#include "runtime/play/Game.h"
#include "runtime/render/Textures.h"
#include "runtime/scene/Occluders.h"
#include "runtime/shell/PlayableLevel.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Frames.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QScreen>
#include <QTemporaryDir>
#include <QWindow>

namespace brushwalk::test::sceneViewSuite {
namespace {

constexpr int side = 256;

/// The strongest channel: 'r', 'g' or 'b'; '-' when none stands out.
char hueOf(const QColor& color)
{
    std::array channels{std::pair(color.red(), 'r'), std::pair(color.green(), 'g'), std::pair(color.blue(), 'b')};
    std::ranges::sort(channels);
    return channels[2].first > channels[1].first + 30 ? channels[2].second : '-';
}

} // namespace

/// The camera looks from (0, 0, 128) at the plane z = 0, on which a unit is a pixel.
class SceneViewTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<LiveMaterials> m_materials;
    std::optional<SceneView> m_view;
    Map m_map;

    void write(const QString& name, const QImage& image)
    {
        writeFile(m_folder->filePath("textures/" + name + ".png"), encoded(image));
    }

    Id addWall(const std::string& material, double z = 0, Contents flags = contents::solid)
    {
        return addBrush(m_map, BrushShape::box({{-512, -512, z - 8}, {512, 512, z}}, material), flags);
    }

    Patch addCurve(const std::string& material)
    {
        Patch patch{m_map.newIdentity(), noId, material};
        for (const double y : {-64, 0, 64}) {
            patch.rows.push_back({{{-64, y, 0}}, {{0, y, 32}}, {{64, y, 0}}});
        }
        MapChange change;
        change.put(patch);
        m_map.apply(change);
        return patch;
    }

    void apply(const MapChange& change)
    {
        const Touched touched = m_map.touchedBy(change, m_map.apply(change));
        m_materials->update(m_map, touched);
        m_view->updateMap(m_map, touched);
    }

    QImage frame() { return frameOf(*m_view); }

    QImage shown()
    {
        m_materials->follow(m_map);
        m_view->showMap(m_map);
        return frame();
    }

    static QColor at(const QImage& image, int x, int y) { return image.pixelColor(side / 2 + x, side / 2 - y); }

private slots:
    void init()
    {
        m_folder.emplace();
        QDir(m_folder->path()).mkdir("textures");
        m_map = {};
        m_map.folder = m_folder->path().toStdString();
        write("red", plainImage(Qt::red));
        write("white", plainImage(Qt::white));
        m_view.emplace(m_materials.emplace());
        m_view->window()->resize(side, side);
        m_view->window()->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_view->window()));
        m_view->setMode(SceneView::Mode::Play);
        m_view->setCamera({.position = {0, 0, 128}, .fieldOfView = 90});
    }

    void cleanup() { m_view.reset(); }

    void anImageLiesAsItsAlignmentSays_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("square") << QSize(64, 64);
        QTest::newRow("a strip") << QSize(128, 16);
        QTest::newRow("odd") << QSize(48, 80);
        QTest::newRow("large") << QSize(512, 320);
    }

    void anImageLiesAsItsAlignmentSays()
    {
        QFETCH(QSize, size);
        QImage image = plainImage(Qt::blue, size);
        for (int texel = 0; texel < size.width() / 2 * (size.height() / 2); ++texel) {
            image.setPixelColor(texel % (size.width() / 2), texel / (size.width() / 2), Qt::green);
        }
        write("quarter", image);
        addWall("red", -64);
        Brush wall = *m_map.brush(addWall("quarter"));
        std::vector<Face> faces = wall.shape.faces();
        faces[5].alignment = defaultAlignment({0, 0, 1});
        faces[5].alignment->scale = Vec2{64} / Vec2{size.width(), size.height()};
        wall.shape = BrushShape(faces);
        MapChange change;
        change.put(wall);
        m_map.apply(change);
        const QImage picture = shown();
        for (const auto& [x, y, hue] :
             {std::tuple(16, -16, 'g'), {48, -16, 'b'}, {16, -48, 'b'}, {-48, 48, 'g'}, {-16, 16, 'b'}}) {
            QCOMPARE(hueOf(at(picture, x, y)), hue);
        }
    }

    void aChangedImageShowsAndAMissingOneIsAPlaceholder()
    {
        addWall("late");
        const QImage placeholder = shown();
        QCOMPARE(hueOf(at(placeholder, 16, -16)), '-');
        QVERIFY(at(placeholder, 16, -16) != at(placeholder, 48, -16));
        for (const auto& [color, size, hue] :
             {std::tuple(Qt::green, 16, 'g'), {Qt::red, 16, 'r'}, {Qt::blue, 512, 'b'}}) {
            write("late", plainImage(color, {size, size}));
            QTRY_COMPARE_WITH_TIMEOUT(hueOf(at(frame(), 0, 0)), hue, 30000);
        }
    }

    void imagesOfSeveralPagesAndFramesEachShowOnTheirFace()
    {
        constexpr int row = 16;
        constexpr int tile = side / row;
        const std::array colors{std::pair(Qt::red, 'r'), std::pair(Qt::green, 'g'), std::pair(Qt::blue, 'b')};
        const auto cornerOf = [](int index) { return glm::ivec2{index % row, index / row} * tile - side / 2; };
        for (int index = 0; index < row * row; ++index) {
            const QString name = QString("tile%1").arg(index);
            write(name, plainImage(colors[index % 3].first, index % 50 == 0 ? QSize(512, 512) : QSize(16, 16)));
            const Vec3 corner(cornerOf(index), -1);
            addBrush(m_map, BrushShape::box({corner, corner + Vec3{tile, tile, 1}}, name.toStdString()));
        }
        const QImage picture = shown();
        for (int index = 0; index < row * row; ++index) {
            const glm::ivec2 middle = cornerOf(index) + tile / 2;
            QCOMPARE(hueOf(at(picture, middle.x, middle.y)), colors[index % 3].second);
        }
    }

    void aGameOutOfSightDrawsNoFrames_data()
    {
        QTest::addColumn<bool>("minimises");
        QTest::newRow("hidden") << false;
        QTest::newRow("minimised") << true;
    }

    void aGameOutOfSightDrawsNoFrames()
    {
        QFETCH(bool, minimises);
        addFloor(m_map);
        shown();
        const CollisionWorld world(m_map);
        Walk walk;
        walk.inputs.push_back({std::int64_t{3600} * ticksPerSecond, {.yaw = 2}});
        const Game game(*m_view, m_map, world, {.walk = walk});
        minimises ? m_view->window()->showMinimized() : m_view->window()->hide();
        QVERIFY(QTest::qWaitFor([&] { return !m_view->isOnScreen(); }, 60000));
        const std::int64_t frames = m_view->frameCount();
        const std::int64_t lastTick = game.timeline().tick() + ticksPerSecond;
        QVERIFY(QTest::qWaitFor([&] { return game.timeline().tick() > lastTick; }, 60000));
        QCOMPARE(m_view->frameCount(), frames);
        m_view->window()->showNormal();
        QVERIFY(QTest::qWaitFor([&] { return m_view->frameCount() > frames; }, 60000));
    }

    void holesAndWindowsShowWhatIsBehind()
    {
        QImage net = plainImage(Qt::green, {64, 64});
        for (int texel = 0; texel < 32 * 64; ++texel) {
            net.setPixelColor(texel % 32, texel / 32, Qt::transparent);
        }
        write("net", net);
        addWall("red", -64);
        const Id front = addWall("net");
        const QImage cutOut = shown();
        QCOMPARE(hueOf(at(cutOut, 16, 0)), 'r');
        QCOMPARE(hueOf(at(cutOut, 48, 0)), 'g');

        Brush window = *m_map.brush(front);
        window.contents = contents::window;
        MapChange change;
        change.put(window);
        apply(change);
        const QColor blend = at(frame(), 48, 0);
        QVERIFY2(blend.red() > 40 && blend.green() > 80, qPrintable(blend.name()));
    }

    void waterWavesWithTimeAndTintsAnEyeInsideIt()
    {
        addWall("white", -64);
        addWall("water", 0, contents::empty | contents::wavy | contents::water);
        const QImage still = shown();
        QCOMPARE(frame(), still);
        m_view->setTime(1);
        QVERIFY(frame() != still);
        m_view->setContentsAtEye(contents::lava);
        QCOMPARE(hueOf(at(frame(), 0, 0)), 'r');
    }

    void aLightColoursFadesAndCastsShadows()
    {
        addWall("white");
        m_map.apply({.look = Look{.ambient = Color{20, 20, 20}, .sun = Sun{.color = {}}}});
        addEntity(
            m_map,
            R"("class": "light", "position": [0, 0, 48], "properties": {"color": [0, 255, 0], "brightness": 1, "range": 200})");
        const QImage open = shown();
        QCOMPARE(hueOf(at(open, 100, 0)), 'g');
        QVERIFY(at(open, 0, 0).green() > at(open, 100, 0).green() + 60);

        MapChange fence;
        fence.put(Brush{m_map.newIdentity(), noId, BrushShape::box({{32, -256, 0}, {34, 256, 44}})});
        apply(fence);
        const QImage shadowed = frame();
        QVERIFY(at(shadowed, 100, 0).green() < 30);
        QCOMPARE(at(shadowed, -100, 0), at(open, -100, 0));
        m_view->setLit(false);
        QVERIFY(at(frame(), 100, 0).red() > 200);
    }

    void fogThickensEvenlyAndGoesWithTheLight()
    {
        addWall("red");
        m_map.apply({.look = Look{.fog = Fog{{0, 0, 255}, 64, 192}}});
        const QColor half = at(shown(), 0, 0);
        QVERIFY2(std::abs(half.blue() - 128) < 4 && half.red() > 90 && half.red() < 130, qPrintable(half.name()));
        m_view->setCamera({.position = {0, 0, 200}});
        QCOMPARE(at(frame(), 0, 0), QColor(Qt::blue));
        m_view->setLit(false);
        QCOMPARE(at(frame(), 0, 0).blue(), 0);
    }

    void aDraggedLampIsFollowedWithoutAPauseAndASwitchIsToo()
    {
        addWall("white");
        m_map.apply({.look = Look{.ambient = Color{}, .sun = Sun{.color = {}}, .bounces = 1}});
        Entity lamp = *m_map.entity(
            addEntity(m_map, R"("class": "light", "position": [-80, 0, 24], "properties": {"range": 70})"));
        QVERIFY(at(shown(), -80, 0).red() > 150);
        QCOMPARE(at(frame(), 80, 0), QColor(Qt::black));
        // Each look at the screen comes after another edit, so the edits never pause.
        QVERIFY(QTest::qWaitFor(
            [&] {
                lamp.position = Vec3{80, 0, lamp.origin().z == 24 ? 25 : 24};
                MapChange change;
                change.put(lamp);
                apply(change);
                const QImage screen = m_view->window()->screen()->grabWindow(m_view->window()->winId()).toImage();
                return at(screen, 80, 0).red() > 150 && at(screen, -80, 0).red() == 0;
            },
            60000));
        m_view->setSwitchedLights({lamp.id});
        QCOMPARE(at(frame(), 80, 0), QColor(Qt::black));
    }

    void itemsAndTheAvatarTakeTheLightOfWhereTheyAre()
    {
        m_map.apply({.look = Look{.ambient = Color{}, .sun = Sun{.color = {}}, .bounces = 0}});
        addWall("white", -400);
        addEntity(m_map,
                  R"("class": "light", "position": [-64, 0, 80], "properties": {"color": [255, 0, 0], "range": 150})");
        for (const char* x : {"-64", "100"}) {
            addEntity(m_map,
                      R"("class": "item", "properties": {"shape": "gem", "color": [255, 255, 255]}, "position": [)" +
                          std::string(x) + ", 50, 0]");
        }
        const QImage items = shown();
        QCOMPARE(hueOf(at(items, -64, 50)), 'r');
        QCOMPARE(at(items, 100, 50), QColor(Qt::black));
        const auto avatarAt = [&](int x) {
            m_view->showAvatar(BodyKind::Walker, {x, -64, 0}, {{-16, 0, -16}, {16, 60, 16}}, {}, {255, 255, 255});
            return at(frame(), x, -28);
        };
        QCOMPARE(hueOf(avatarAt(-64)), 'r');
        QCOMPARE(avatarAt(100), QColor(Qt::black));
    }

    void anItemHasAContactShadowInPlay()
    {
        m_map.apply({.look = Look{.ambient = Color{200, 200, 200}, .sun = Sun{.color = {}}, .bounces = 0}});
        addBrush(m_map, BrushShape::box({{-512, -16, -512}, {512, 0, 512}}, "white"));
        addEntity(m_map, R"("class": "item", "position": [0, 56, -320])");
        shown();
        const CollisionWorld world(m_map);
        Game game(*m_view, m_map, world, {});
        game.setSpeed(0);
        const QImage picture = frame();
        const double down =
            m_map.player().eyeHeight / 320 / std::tan(m_map.player().fieldOfView / 2 / degreesPerRadian);
        const int y = static_cast<int>(-down * side / 2);
        QVERIFY(at(picture, 0, y).red() < at(picture, 60, y).red() - 40);
    }

    void theSunShinesThroughSkyFacesAlone()
    {
        addWall("white");
        Brush roof = *m_map.brush(addWall("white", 200));
        m_map.apply({.look = Look{.ambient = Color{}, .sun = Sun{180, 0, {255, 0, 0}}}});
        QCOMPARE(at(shown(), 0, 0), QColor(Qt::black));
        std::vector<Face> faces = roof.shape.faces();
        faces[4].surface = Surface::Sky;
        roof.shape = BrushShape(faces);
        MapChange change;
        change.put(roof);
        apply(change);
        QCOMPARE(hueOf(at(frame(), 0, 0)), 'r');
    }

    void theSkyIsTheLooksBoxOrItsClouds()
    {
        write("green", plainImage(Qt::green));
        m_map.apply({.look = Look{.sky = {"green", "", "", "", "red", ""}}});
        QCOMPARE(at(shown(), 0, 0), QColor(Qt::red));
        m_view->setCamera({.yaw = 90});
        QCOMPARE(at(frame(), 0, 0), QColor(Qt::green));
        apply({.look = Look{.sky = {"red"}}});
        QCOMPARE(at(frame(), 0, 0), QColor(Qt::red));
    }

    void modelsAreDrawnForActorsAndTheAvatar()
    {
        const std::string model = writeFile(m_folder->filePath("a.obj"), sampleObj()).toStdString();
        writeFile(m_folder->filePath("paint.mtl"), "newmtl paint\nKd 0 1 0\n");
        addWall("red", -64);
        addEntity(
            m_map,
            R"("class": "actor", "position": [-64, 0, 0], "yaw": 180, "properties": {"model": "a.obj", "scale": 30})");
        m_map.apply({.look = Look{.avatar = model}});
        const QImage actor = shown();
        QCOMPARE(hueOf(at(actor, -64, 15)), 'g');
        QCOMPARE(hueOf(at(actor, 64, -50)), 'r');
        m_view->showAvatar(BodyKind::Walker, {64, -64, 0}, {{-8, 0, -8}, {8, 60, 8}}, Orientation::fromAngles(180), {});
        QCOMPARE(hueOf(at(frame(), 64, -50)), 'g');
        writeFile(m_folder->filePath("paint.mtl"), "newmtl paint\nKd 0 0 1.0\n");
        QTRY_COMPARE_WITH_TIMEOUT(hueOf(at(frame(), -64, 15)), 'b', 30000);
    }

    void aPatchIsDrawnFromBothSides()
    {
        addCurve("red");
        QCOMPARE(hueOf(at(shown(), 0, 0)), 'r');
        m_view->setCamera({.position = {0, 0, -128}, .yaw = 180});
        QCOMPARE(hueOf(at(frame(), 0, 0)), 'r');
    }

    void aToolPatchIsNotDrawnAndALiquidOneIsSeenThrough()
    {
        addWall("red", -64);
        write("pondwater", plainImage(Qt::blue));
        Patch patch = addCurve("common/clip");
        QCOMPARE(hueOf(at(shown(), 0, 0)), 'r');
        QCOMPARE(materialsInUse(m_map), std::vector<std::string>{"red"});

        patch.material = "pondwater";
        MapChange change;
        change.put(patch);
        apply(change);
        const QColor blend = at(frame(), 0, 0);
        QVERIFY2(blend.red() > 60 && blend.blue() > 100, qPrintable(blend.name()));
    }

    void ofTwoFlushFacesTheLaterShows()
    {
        addWall("white", 0.01);
        addBrush(m_map, BrushShape::box({{-300, -200, -4}, {400, 500, 0}}, "red"));
        m_view->setCamera({.position = {7, 3, 128}, .yaw = 11, .pitch = 7});
        const QImage picture = shown();
        for (int place = -100; place < 100; ++place) {
            QCOMPARE(hueOf(at(picture, place, place / 2)), 'r');
        }
    }

    void ofThreeFlushFacesEachShowsWhereNoLaterOneIs()
    {
        write("blue", plainImage(Qt::blue));
        write("green", plainImage(Qt::green));
        const auto addSlab = [&](const char* material, double left, double z, double place) {
            Brush brush{m_map.newIdentity(), noId, BrushShape::box({{left, -300, -8}, {300, 300, z}}, material)};
            setDrawOrder(brush, place);
            MapChange change;
            change.put(brush);
            m_map.apply(change);
        };
        // Each earlier one is newer, and a hair nearer.
        addSlab("red", 40, 0, 8);
        addSlab("blue", -40, 0.005, 7);
        addSlab("green", -300, 0.01, 6);
        const QImage picture = shown();
        QCOMPARE((std::array{hueOf(at(picture, -80, 9)), hueOf(at(picture, 0, 9)), hueOf(at(picture, 80, 9))}),
                 (std::array{'g', 'b', 'r'}));
    }

    void whatIsCoveredOrOutOfViewIsNotDrawn()
    {
        const std::array<ChunkObject, 2> objects{{{addWall("red")}, {addWall("red", -8)}}};
        ChunkAssets assets;
        const Occluders occluders(m_map, assets.places);
        const ChunkContent content = buildChunk(m_map, objects, assets, {&occluders});
        QCOMPARE(content.geometries.at({Pass::Textured}).vertices.size(), sizeof(SurfaceVertex) * 4 * 10);
        shown();
        QCOMPARE(m_view->drawCalls(), 1);
        m_view->setCamera({.position = {0, 0, 128}, .yaw = 180});
        QCOMPARE(m_view->drawCalls(), 0);
    }

    void aViewWithoutAidsPlaysAlikeAndHasNoMarkers()
    {
        addWall("red");
        addEntity(m_map, R"("class": "light", "position": [0, 0, 40])");
        const QImage withAids = shown();
        m_view->setMode(SceneView::Mode::Edit);
        QVERIFY(m_view->drawCalls() > 1);
        m_view->omitAids();
        shown();
        QCOMPARE(m_view->drawCalls(), 1);
        m_view->setMode(SceneView::Mode::Play);
        QCOMPARE(frame(), withAids);
    }

    void aLevelThatIsShownForPlayIsInTheFirstFrame_data()
    {
        QTest::addColumn<bool>("isBaked");
        QTest::newRow("baked") << true;
        QTest::newRow("not baked") << false;
    }

    void aLevelThatIsShownForPlayIsInTheFirstFrame()
    {
        QFETCH(bool, isBaked);
        addWall("red");
        addEntity(m_map, R"("class": "light", "position": [0, 0, 40])");
        if (isBaked) {
            writeFile(m_folder->filePath("a.bwlight"),
                      QByteArray::fromStdString(writeBake(bakeLight(m_map, MaterialLibrary(m_map)).value())));
        }
        showForPlay(*m_view, *m_materials, m_map, m_folder->filePath("a.bwmap").toStdString());
        QCOMPARE(m_view->drawCalls(), 1);
    }

    void theFirstCaptureHasADoorInTheLightOfWhereItIs()
    {
        m_map.apply({.look = Look{.ambient = Color{}, .sun = Sun{.color = {}}, .bounces = 0}});
        addEntity(m_map,
                  R"("class": "light", "position": [0, 0, 60], "properties": {"color": [0, 255, 0], "range": 150})");
        const Id door = addEntity(m_map, R"("class": "door")", Bounds{{968, -32, -8}, {1032, 32, 0}});
        m_materials->follow(m_map);
        const QString bake =
            writeFile(m_folder->filePath("a.bwlight"),
                      QByteArray::fromStdString(writeBake(bakeLight(m_map, m_materials->library()).value())));
        m_view->showMap(m_map, bake.toStdString());
        m_view->setPoses(m_map, std::array{PosedEntity{door, {.offset = {-1000, 0, 0}}}});
        QCOMPARE(hueOf(at(frame(), 0, 0)), 'g');
    }

    void aMipmapHasTheRoundedMeanOfEachChannel()
    {
        const std::array<uchar, 16> texels{255, 0, 10, 255, 255, 1, 20, 0, 255, 1, 30, 255, 255, 0, 41, 255};
        const auto smallestOf = [&](int width, int height) {
            return mipmapsOf(QImage(texels.data(), width, height, QImage::Format_RGBA8888).copy()).back().toHex();
        };
        QCOMPARE(smallestOf(2, 2), "ff0119bf");
        QCOMPARE(smallestOf(1, 2), "ff010f80");
        QCOMPARE(smallestOf(2, 1), "ff010f80");
    }
};

REGISTER_SUITE(SceneViewTest);

} // namespace brushwalk::test::sceneViewSuite

#include "SceneViewTest.moc"
