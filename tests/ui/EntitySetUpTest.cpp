#include "editor/document/EntityEdits.h"
#include "runtime/map/Properties.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/Fields.h"

#include <QApplication>
#include <QPushButton>
#include <QTabWidget>

namespace brushwalk::test::entitySetUpSuite {
namespace {

const Vec3 doorMiddle{0, 100, -308};

Map levelWithBlocks()
{
    Map map = mapFrom(R"("entities": [{"class": "spawn"}])");
    addBox(map, {-512, -16, -512}, {512, 0, 512});
    addBrush(map, BrushShape::box({{-96, 0, -324}, {96, 200, -292}}, "brick"));
    addBox(map, {-256, 0, -160}, {256, 64, -96});
    return map;
}

} // namespace

/// Doors, triggers and actors set up with the mouse and keys alone, and then played.
class EntitySetUpTest : public QObject {
    Q_OBJECT

private slots:
    void aTriggerIsWiredToADoorWhichOpensInPlay()
    {
        Designer designer;
        designer.window.workspace().document.replace(levelWithBlocks());
        const std::string before = writeMap(designer.map());
        designer.click("Top", doorMiddle);
        designer.choose(designer.find<QComboBox>("class"), "door");
        const Id door = entityInHand(designer.document)->id;
        QVERIFY(!designer.find("angle", "Inspector")->isEnabled());
        designer.fill(designer.find("speed"), "-5");
        VERIFY_CONTAINS(designer.find<QLabel>("caution speed")->text(), R"("speed" must be from)");
        designer.fill(designer.find("speed"), "900");
        designer.fill(designer.find("wait"), "-1");

        designer.click("Top", {200, 0, -128});
        designer.choose(designer.find<QComboBox>("class"), "trigger");
        designer.choose(designer.find<QComboBox>("target"), "door 1");
        const std::vector<Overlay::Line>& marks = designer.window.workspace().overlays().at("parts").overlay.lines;
        designer.waitUntil([&] { return std::ranges::count(marks, doorMiddle, &Overlay::Line::to) > 0; }, "the link");
        QVERIFY(std::ranges::count(marks, doorMiddle, &Overlay::Line::to) > 0);
        QVERIFY(std::ranges::count(marks, Vec3(96, 400, -292), &Overlay::Line::to) > 0);

        designer.key(Qt::Key_F5);
        designer.waitTicks(10);
        const auto showsDoor = [&] {
            const QImage frame = designer.frame();
            const QColor middle = frame.pixelColor(frame.rect().center());
            return middle.red() > middle.blue() + 30;
        };
        QVERIFY(showsDoor());
        designer.keyDown(Qt::Key_W);
        designer.waitUntil([&] { return !designer.player().activity.parts.empty(); }, "the trigger");
        designer.keyUp(Qt::Key_W);
        designer.waitTicks(30);
        QCOMPARE(designer.window.playMode().game()->simulation().poses().at(0).entity, door);
        QVERIFY(!showsDoor());
        designer.window.playMode().stop();

        while (designer.document.history().canUndo()) {
            designer.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(writeMap(designer.map()), before);
    }

    void aPreviewMovesThePictureAndNotTheMap()
    {
        Designer designer;
        Map map = levelWithBlocks();
        addEntity(map, R"("class": "platform", "properties": {"spin": 90})", Bounds{{-300, 0, -60}, {-100, 150, -20}});
        designer.window.workspace().document.replace(map);
        const QImage still = designer.frame();
        designer.key(Qt::Key_M);
        designer.waitUntil([&] { return designer.frame() != still; }, "the platform to turn");
        QVERIFY(!designer.document.isModified());
        designer.key(Qt::Key_M);
        QVERIFY(designer.frame() == still);
    }

    void anActorGetsAPathAndSpheres()
    {
        Designer designer;
        designer.window.workspace().document.replace(levelWithBlocks());
        designer.find<QAction>("place actor")->trigger();
        designer.click("Top", {256, 0, 256});
        designer.click(designer.find("add", "path"));
        designer.click(designer.find("add", "spheres"));
        designer.fill(designer.find("path")->findChild<VectorField*>()->findChild<NumberField*>(), "64");
        designer.fill(designer.find("newKey"), "team");
        designer.fill(designer.find("team"), "red");
        const Entity& actor = *entityInHand(designer.document);
        QCOMPARE(actor.origin(), Vec3(256, 0, 256));
        QCOMPARE(Properties(actor).path("path"), std::vector{Vec3(64, 0, -128)});
        QCOMPARE(actor.properties.text("team"), "red");
        QCOMPARE(designer.document.world().sweep({{256, 300, 256}, {256, 0, 256}}).entity, actor.id);
        COMPARE_NEAR(designer.document.world().sweep({{256, 300, 256}, {256, 0, 256}}).impact.y, 64.0, 0.1);
    }

    void aKeyReboundInTheDialogWorksInPlay()
    {
        std::filesystem::remove(usualSettingsPath());
        const auto forget = qScopeGuard([] { std::filesystem::remove(usualSettingsPath()); });
        Designer designer;
        designer.window.workspace().document.replace(levelWithBlocks());
        QTimer watch;
        watch.start(50);
        watch.callOnTimeout([&] {
            QWidget* const dialog = QApplication::activeModalWidget();
            if (dialog == nullptr) {
                return;
            }
            watch.stop();
            dialog->findChild<QTabWidget*>()->setCurrentIndex(1);
            auto* const slot = dialog->findChild<QPushButton*>("crouch1");
            QTest::mouseClick(slot, Qt::LeftButton);
            QTest::keyClick(slot, Qt::Key_Control);
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        designer.key(Qt::Key_Comma, Qt::ControlModifier);
        designer.click("Top", {400, 0, 400});
        designer.key(Qt::Key_F5);
        designer.waitTicks(5);
        designer.keyDown(Qt::Key_Control);
        designer.keyDown(Qt::Key_S, Qt::ControlModifier);
        designer.waitUntil([&] { return designer.player().velocity.z == 120; }, "a crouched walk");
        QVERIFY(designer.player().crouched);
    }
};

REGISTER_SUITE(EntitySetUpTest);

} // namespace brushwalk::test::entitySetUpSuite

#include "EntitySetUpTest.moc"
