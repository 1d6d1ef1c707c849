#include "editor/document/EntityEdits.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/widgets/LongTask.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QProgressBar>
#include <QTemporaryDir>

#include <future>

namespace brushwalk::test::importWindowSuite {
namespace {

constexpr const char* definitions = R"fgd(
@PointClass color(10 200 30) size(-20 -20 0, 20 20 90) = beast : "It bites." [
    health(integer) : "Health" : 100 : "How much it takes"
    mood(choices) : "Mood" : 0 = [ 0 : "Calm" 7 : "Angry" ]
    spawnflags(flags) = [ 1 : "Asleep" : 0  4 : "Deaf" : 0 ]
]
@SolidClass = func_door : "A gate" [ spawnflags(flags) = [ 32 : "Toggle" : 1 ] ])fgd";

/// Presses Esc in the progress window as soon as that shows, and notes how far its bar was.
class Canceller : public QTimer {
public:
    Canceller()
    {
        connect(this, &QTimer::timeout, this, [this] {
            if (QWidget* shown = QApplication::activeModalWidget();
                shown != nullptr && shown->objectName() == "longTask") {
                barText = shown->findChild<QProgressBar*>()->text();
                QTest::keyClick(shown, Qt::Key_Escape);
            }
        });
        start(10);
    }

    std::optional<QString> barText;
};

} // namespace

class ImportWindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void longWorkShowsItsProgressAndCanBeCancelled()
    {
        const Canceller canceller;
        QVERIFY(runLongTask(nullptr, "Quick", [](const Progress& progress) { progress(1); }));
        QVERIFY(!runLongTask(nullptr, "Endless", [](const Progress& progress) {
            while (progress(0.25)) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        }));
        QCOMPARE(canceller.barText, "25%");
        QVERIFY_THROWS_EXCEPTION(std::out_of_range,
                                 runLongTask(nullptr, "Faulty", [](const Progress&) { throw std::out_of_range(""); }));

        std::promise<int> answer;
        QVERIFY(!WindowPrompts(nullptr).compute(
            "Deaf", [later = answer.get_future().share()](const Progress&) { return later.get(); }));
        answer.set_value(1);
    }

    void aCancelledOpeningLeavesTheDocument()
    {
        Designer designer;
        designer.window.workspace().document.replace(floorOnly());
        const std::string before = writeMap(designer.map());
        const QByteArray box = R"({"box": {"min": [0, 0, 0], "max": [8, 8, 8]}})";
        // Seconds of reading, so that the progress window shows on any machine.
        const QString huge =
            writeFile(m_folder.filePath("huge.bwmap"), R"({"format": "brushwalk-map", "version": 1, "brushes": [)" +
                                                           (box + ",").repeated(900000) + box + "]}");
        const Canceller canceller;
        QVERIFY(!designer.window.files().open(huge.toStdString()));
        QVERIFY(canceller.barText);
        QCOMPARE(writeMap(designer.map()), before);
        QVERIFY(!designer.document.hasFile());
    }

    void aFloorPlanAsksForItsSizes()
    {
        Designer designer;
        const QString maze = writeFile(m_folder.filePath("maze.txt"), "####\n#S #\n####\n");
        const auto open = [&] { designer.window.files().open(maze.toStdString()); };
        QCOMPARE(designer.answer(open, {}), QStringList{"unexpected dialog"});
        QVERIFY(designer.map().brushes().empty());
        designer.answer(open, {"100"});
        QCOMPARE(designer.map().bounds().max, Vec3(400, 256, 300));
        QCOMPARE(designer.document.path().filename().string(), "maze.bwmap");
        QVERIFY(!designer.document.hasFile());
    }

    void definedClassesArePlacedAndSetUp()
    {
        Designer designer;
        Map map = floorOnly();
        addBox(map, {128, 0, 128}, {256, 64, 256});
        designer.window.workspace().document.replace(map);
        const auto load = [&] { designer.find<QAction>("loadDefinitions")->trigger(); };
        const QStringList refusal =
            designer.answer(load, {writeFile(m_folder.filePath("bad.fgd"), "\n@PointClass"), "OK"});
        VERIFY_CONTAINS(refusal.at(0), "bad.fgd:2: expected");
        designer.answer(load, {writeFile(m_folder.filePath("game.fgd"), definitions)});

        designer.showTab("Entities");
        auto* const palette = designer.find<QListWidget>("entityPalette");
        const auto pick = [&](const QString& name) {
            const QModelIndex row = palette->indexFromItem(palette->findItems(name, Qt::MatchExactly).at(0));
            palette->scrollTo(row);
            designer.clickRow(palette, row);
        };
        pick("beast");
        designer.click("Top", {-128, 0, -128});
        const Id beast = entityInHand(designer.document)->id;
        const auto value = [&](const char* key) { return designer.map().entity(beast)->properties.text(key); };
        const Overlay& marks = designer.window.workspace().overlays().at("defined").overlay;
        Bounds outline = Bounds::none();
        for (const Overlay::Line& line : marks.lines) {
            outline.include(Bounds::between(line.from, line.to));
            QCOMPARE(line.stroke.color, (Color{10, 200, 30}));
        }
        QCOMPARE(outline.size(), Vec3(40, 90, 40));
        QCOMPARE(outline.min.y, designer.map().entity(beast)->origin().y);
        VERIFY_CONTAINS(designer.find("health")->toolTip(), "How much it takes");
        designer.fill(designer.find("health"), "lots");
        VERIFY_CONTAINS(designer.find<QLabel>("caution health")->text(), "is not a number");
        designer.fill(designer.find("health"), "55");
        QCOMPARE(designer.find<QComboBox>("mood")->currentText(), "Calm");
        designer.choose(designer.find<QComboBox>("mood"), "Angry");
        designer.click(designer.find("spawnflags 1"), QPoint(6, 8));
        designer.click(designer.find("spawnflags 4"), QPoint(6, 8));
        QCOMPARE(value("health"), "55");
        QCOMPARE(value("mood"), "7");
        QCOMPARE(value("spawnflags"), "5");
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!designer.find<QAbstractButton>("spawnflags 4")->isChecked());

        designer.click("Top", {192, 0, 192});
        pick("func_door");
        const Entity& door = *entityInHand(designer.document);
        QCOMPARE(door.className, "func_door");
        QCOMPARE(door.targetName(), "");
        QVERIFY(designer.find<QAbstractButton>("spawnflags 32")->isChecked());

        QMenu* const files = designer.find<QAction>("removeDefinitions")->menu<QMenu*>();
        emit files->aboutToShow();
        files->actions().at(0)->trigger();
        QVERIFY(palette->findItems("beast", Qt::MatchExactly).isEmpty() && marks.lines.empty());
        designer.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(palette->findItems("beast", Qt::MatchExactly).size(), 1);
    }
};

REGISTER_SUITE(ImportWindowTest);

} // namespace brushwalk::test::importWindowSuite

#include "ImportWindowTest.moc"
