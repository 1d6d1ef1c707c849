#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QLabel>
#include <QLineEdit>
#include <QTemporaryDir>

#include <QAbstractSpinBox>

namespace brushwalk::test::lookWindowSuite {

/// Light and models set up with the mouse and keys alone.
class LookWindowTest : public QObject {
    Q_OBJECT

    static void type(Designer& designer, const QString& field, const QString& text)
    {
        designer.fill(designer.find(field)->findChild<QLineEdit*>(), text);
    }

private slots:
    void theLevelIsLitUnlitAndUndone()
    {
        Designer designer;
        Map map;
        addBox(map, {-512, -16, -512}, {512, 0, 512});
        const Id light = addEntity(map, R"("class": "light", "position": [0, 64, 0])");
        designer.window.workspace().document.replace(map);
        designer.window.perspectiveView().setPose({{0, 300, 400}, 0, -40});
        const auto floorColor = [&] { return designer.frame().pixelColor(designer.pixelOf({70, 0, 70})); };
        const QColor daylit = floorColor();

        designer.showTab("Look");
        type(designer, "ambient", "#101010");
        type(designer, "sunColor", "black");
        designer.showTab("Inspector");
        designer.click("Top", {0, 64, 0});
        type(designer, "color", "red");
        QCOMPARE(lightOf(*designer.map().entity(light)).value().color, Vec3(1.5, 0, 0));
        QVERIFY2(floorColor().red() > floorColor().green() + 80, qPrintable(floorColor().name()));

        designer.click("Top", {0, 64, 0});
        designer.key(Qt::Key_L, Qt::ShiftModifier);
        QVERIFY(floorColor().green() > 120);
        QVERIFY(!designer.find<QAction>("lit")->isChecked());
        designer.key(Qt::Key_L, Qt::ShiftModifier);
        designer.window.workspace().document.goToStep(0);
        QCOMPARE(designer.map().look(), Look{});
        QCOMPARE(floorColor(), daylit);
    }

    void aSpotIsMadeAimedAndWidenedByItsHandles()
    {
        Designer designer;
        Map map;
        addBox(map, {-512, -16, -512}, {512, 0, 512});
        const Id id = addEntity(map, R"("class": "light", "position": [0, 192, 0])");
        designer.window.workspace().document.replace(map);
        const auto light = [&] { return lightOf(*designer.map().entity(id)).value(); };
        designer.click("Front", {0, 192, 0});
        designer.find<QAction>("toggleSpotLight")->trigger();
        QCOMPARE(light().direction, -worldUp);
        designer.drag("Front", {80, 192 - 138.6, 0}, {113, 192 - 113, 0});
        QCOMPARE(light().cone, 90.0);
        designer.drag("Front", {0, 32, 0}, {200, 192, 0});
        QCOMPARE(light().direction, Vec3(1, 0, 0));
        designer.window.perspectiveView().setPose({{0, 400, 600}, 0, -30});
        designer.drag("3D", {160, 192, 0}, {0, 0, -192});
        COMPARE_NEAR(light().direction, glm::normalize(Vec3(0, -1, -1)), 0.05);
        QCOMPARE(light().position, Vec3(0, 192, 0));
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(light().direction, Vec3(1, 0, 0));
    }

    void aColourIsTypedOverAfterOneClick()
    {
        Designer designer;
        designer.showTab("Look");
        designer.click(designer.find("sunColor")->findChild<QLineEdit*>());
        QCoreApplication::processEvents();
        for (const char letter : std::string_view("#ffd9a0\r")) {
            QTest::keyClick(designer.window.windowHandle(), letter);
        }
        QCOMPARE(designer.map().look().sun.value().color, (Color{255, 217, 160}));
    }

    void bouncesGlowFogAndSmoothShadingAreSet()
    {
        Designer designer;
        QCOMPARE(designer.map().look().bounces, 2);
        Map map;
        const Id floor = addBox(map, {-512, -16, -512}, {512, 0, 512});
        designer.window.workspace().document.replace(map);
        designer.showTab("Look");
        designer.fill(designer.find("bounces"), "many");
        QCOMPARE(designer.map().look(), Look{});
        designer.fill(designer.find("bounces"), "3");
        designer.fill(designer.find("glow"), "Lava 2.5, my panel");
        const auto says = [&](const QString& words) {
            return std::ranges::any_of(designer.window.findChildren<QLabel*>(),
                                       [&](const QLabel* label) { return label->text() == words; });
        };
        QVERIFY(says("No face has the material lava yet."));
        designer.fill(designer.find("glow"), "lava 1,5");
        designer.click(designer.find("hasFog"), QPoint(8, 8));
        designer.fill(designer.find("fogEnd"), "10");
        designer.fill(designer.find("fogEnd"), "999");
        QCOMPARE(designer.map().look(),
                 (Look{.bounces = 3, .glow = {{"lava", 2.5}, {"my panel", 1}}, .fog = Fog{.end = 999}}));
        designer.click("Top", {100, 0, 100});
        designer.find<QAction>("toggleSmoothShading")->trigger();
        QVERIFY(hasSmoothShading(*designer.map().brush(floor)));
        designer.frame();
        QTRY_VERIFY(designer.find("lightProgress")->isHidden());
    }

    void anActorIsFittedToTheModelThatIsChosen()
    {
        const QTemporaryDir folder;
        Designer designer;
        Map map;
        const Id actor = addEntity(map, R"("class": "actor", "position": [0, 0, 0])");
        designer.window.workspace().document.replace(map);
        designer.click("Top", {0, 0, 0});
        type(designer, "model", writeFile(folder.filePath("cut.glb"), sampleGltf(true).left(99)));
        VERIFY_CONTAINS(designer.find<QLabel>("caution model")->text(), "cut.glb is cut short");
        QVERIFY(!designer.document.isModified());

        type(designer, "model", writeFile(folder.filePath("a.obj"), sampleObj()));
        QCOMPARE(actorBounds(*designer.map().entity(actor)), (Bounds{{-100, 0, -100}, {100, 200, 0}}));
        designer.choose(designer.find<QComboBox>("fit"), "spheres");
        QCOMPARE(ActorShape(*designer.map().entity(actor)).spheres.size(), 2U);
        designer.answer(Qt::Key_S, Qt::ControlModifier, {folder.filePath("level.bwmap")});
        VERIFY_CONTAINS(readFile(folder.filePath("level.bwmap")), R"("model": "a.obj")");
    }

    void aTypedSizeStretchesNoImageAndAPlacedLightHangsAboveTheFloor()
    {
        Designer designer;
        Map map;
        const Id floor = addBrush(map, BrushShape::box({{-256, -16, -256}, {256, 0, 256}}, "brick"));
        designer.window.workspace().document.replace(map);
        designer.click("Top", {0, 0, 0});
        designer.fill(designer.find("size")->findChildren<QAbstractSpinBox*>().at(1), "160");
        QCOMPARE(designer.selected().size().y, 160.0);
        QCOMPARE(designer.map().brush(floor)->shape.faces()[0].alignment, std::nullopt);

        designer.window.workspace().tools.setPlacing("light");
        designer.click("Top", {0, 0, 0});
        COMPARE_NEAR(designer.selected().center().y, 144.0 + 128, 0.1);
    }

    void missingFilesAreNamedUntilTheyTurnUp()
    {
        const QTemporaryDir folder;
        Designer designer;
        designer.open(writeFile(folder.filePath("a.bwmap"), R"({"format": "brushwalk-map", "version": 1,
            "look": {"textures": ["art.wad"]}, "brushes": [{"material": "rock", "box": {"min": [0, 0, 0], "max": [8, 8, 8]}}]})"));
        const QWidget* const notices = designer.find("assetNotices");
        designer.waitUntil([&] { return notices->isVisible(); }, "the notice");
        VERIFY_CONTAINS(notices->findChild<QLabel*>()->text(), "1 material has no image: rock");
        writeFile(folder.filePath("art.wad"), sampleWad(3, {"rock"}));
        designer.waitUntil([&] { return !notices->isVisible(); }, "the notice to go");
    }
};

REGISTER_SUITE(LookWindowTest);

} // namespace brushwalk::test::lookWindowSuite

#include "LookWindowTest.moc"
