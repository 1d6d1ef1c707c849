#include "editor/document/EntityEdits.h"
#include "runtime/map/Properties.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"

#include <QAction>
#include <QListWidget>
#include <QStatusBar>
#include <QTreeWidget>

namespace brushwalk::test::gameBuildingSuite {
namespace {

const Vec3 vaultPlace{0, 100, 128};
const Vec3 gatePlace{0, 100, -256};
const Vec3 keyPlace{0, 0, 320};
const Vec3 counterPlace{256, 0, -128};
const Vec3 pitPlace{0, 100, -448};
constexpr std::array plateRows{32.0, -48.0, -128.0};

/// A walk straight ahead meets a block, three plates, a block and another block.
Map levelOfBlocks()
{
    Map map = mapFrom(R"("entities": [{"class": "spawn", "name": "start", "position": [0, 0, 448]}])");
    addBox(map, {-512, -16, -512}, {512, 0, 512});
    for (const Vec3& middle : {vaultPlace, gatePlace, pitPlace}) {
        addBox(map, middle - Vec3{96, 100, 16}, middle + Vec3{96, 100, 16});
    }
    for (const double z : plateRows) {
        addBox(map, {-64, 0, z - 16}, {64, 8, z + 16});
    }
    return map;
}

void place(Designer& designer, const QString& className, const Vec3& point)
{
    designer.showTab("Entities");
    auto* const palette = designer.find<QListWidget>("entityPalette");
    designer.clickRow(palette, palette->indexFromItem(palette->findItems(className, Qt::MatchExactly).at(0)));
    designer.click("Top", point);
}

void make(Designer& designer, const Vec3& point, const QString& className)
{
    designer.click("Top", point);
    designer.choose(designer.find<QComboBox>("class"), className);
}

void buildTheGame(Designer& designer)
{
    place(designer, "item", keyPlace);
    designer.fill(designer.find("name"), "gold key");
    designer.key(Qt::Key_Escape);
    place(designer, "counter", counterPlace);
    designer.fill(designer.find("count"), "3");
    designer.key(Qt::Key_Escape);
    place(designer, "checkpoint", {0, 0, -352});

    make(designer, vaultPlace, "door");
    designer.fill(designer.find("name"), "vault");
    designer.choose(designer.find<QComboBox>("need 1"), "gold key");
    make(designer, pitPlace, "kill");
    make(designer, gatePlace, "door");
    designer.fill(designer.find("wait"), "-1");
    for (const double z : plateRows) {
        make(designer, {0, 8, z}, "button");
        designer.fill(designer.find("wait"), "-1");
        designer.click(designer.find("pick target"));
        designer.click("Top", counterPlace);
    }
    designer.click("Top", counterPlace);
    designer.click(designer.find("addConnection"));
    designer.choose(designer.find<QComboBox>("connection do 1"), "open");
    designer.click(designer.find("pick connection target 1"));
    designer.click("Top", gatePlace);
}

QString logicText(const Designer& designer)
{
    const QAbstractItemModel& rows = *designer.find<QTreeView>("logicList")->model();
    QStringList lines;
    for (int row = 0; row < rows.rowCount(); ++row) {
        lines.append(rows.index(row, 1).data().toString());
    }
    return lines.join('\n');
}

} // namespace

/// A key, three switches and a checkpoint, built with the mouse and keys alone, and then played.
class GameBuildingTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyThreeSwitchesAndACheckpoint()
    {
        Designer designer;
        designer.window.workspace().document.replace(levelOfBlocks());
        const std::string before = writeMap(designer.map());
        buildTheGame(designer);
        QCOMPARE(designer.find<QListWidget>("incoming")->count(), 3);
        QCOMPARE(Properties(*entityInHand(designer.document)).connections().at(0).target, "door 1");

        designer.showTab("Logic");
        designer.key(Qt::Key_F5);
        designer.waitTicks(5);
        designer.keyDown(Qt::Key_W);
        const Timeline& timeline = *designer.window.playMode().timeline();
        designer.waitUntil([&] { return std::ranges::any_of(timeline.samples(), &Timeline::Sample::leapt); },
                           "the fall");
        designer.keyUp(Qt::Key_W);
        designer.key(Qt::Key_F7);
        designer.waitUntil([&] { return designer.window.playMode().phase() == PlayMode::Phase::Paused; }, "the pause");
        QCOMPARE(std::ranges::find_if(timeline.samples(), &Timeline::Sample::leapt)->position, Vec3(0, 0, -352));
        for (const char* line : {"activate item \"gold key\"\npicked up", "fire counter \"counter 1\"\n2 of 3",
                                 "open door \"door 1\"\nopens", "back at the checkpoint"}) {
            VERIFY_CONTAINS(logicText(designer), line);
        }

        auto* const progress = designer.find<QTreeWidget>("progressList");
        designer.clickRow(progress, progress->model()->index(0, 0));
        QCOMPARE(progress->currentItem()->text(1), "held");
        designer.click(designer.find("takeOrClear"));
        QCOMPARE(timeline.simulation().state().activity.inventory.countOf("gold key"), 0);
        designer.key(Qt::Key_P, Qt::ControlModifier);
        VERIFY_CONTAINS(designer.window.statusBar()->currentMessage(), "changed by hand");
        QVERIFY(designer.map().routes.empty());

        designer.window.playMode().stop();
        while (designer.document.history().canUndo()) {
            designer.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(writeMap(designer.map()), before);
    }
};

REGISTER_SUITE(GameBuildingTest);

} // namespace brushwalk::test::gameBuildingSuite

#include "GameBuildingTest.moc"
