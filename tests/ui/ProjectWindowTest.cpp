#include "runtime/map/Project.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"
#include "tests/ui/Designer.h"
#include "ui/project/LevelList.h"
#include "ui/widgets/Fields.h"

namespace brushwalk::test::projectWindowSuite {

QString rowOf(const Designer& designer, int row)
{
    const QListWidgetItem* const item = designer.find<QListWidget>("levelList")->item(row);
    return item != nullptr ? item->text() : QString();
}

void waitForVerdicts(Designer& designer)
{
    designer.waitUntil([&] { return !designer.window.workspace().session.levels.isBusy(); }, "the verdicts");
}

void walkToTheGoal(Designer& designer)
{
    bool isReached = false;
    const QObject listener;
    QObject::connect(&designer.window.playMode(), &PlayMode::played, &listener, [&] {
        const std::vector<Event>& events = designer.window.playMode().game()->simulation().events();
        isReached = isReached || std::ranges::count(events, Event::Kind::Goal, &Event::kind) > 0;
    });
    designer.waitTicks(2);
    designer.keyDown(Qt::Key_W);
    designer.waitUntil([&] { return isReached; }, "the goal");
    designer.keyUp(Qt::Key_W);
}

/// Presses Enter at an exit, and gives these answers to the dialogs that follow.
QStringList goOn(Designer& designer, const QStringList& answers)
{
    const auto press = [&] {
        QTest::keyClick(designer.window.perspectiveView().scene()->window(), Qt::Key_Return);
        QCoreApplication::sendPostedEvents();
    };
    return designer.answer(press, answers);
}

/// Starts a new game with the display's own keyboard, and walks straight on until it has left this level behind.
void playThrough(Designer& designer, const QString& program, const QString& recording, const QByteArray& lastLevel)
{
    const QTemporaryDir data;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_DATA_HOME", data.path());
    QProcess game;
    game.setProcessEnvironment(environment);
    const auto end = qScopeGuard([&] {
        run("xdotool", {"keyup", "w"});
        game.kill();
        game.waitForFinished();
    });
    designer.window.hide();
    game.start(program, {"--record", recording, "--size", "640x360"});
    designer.waitUntil(
        [&] {
            run("xdotool", {"key", "Return", "sleep", "0.2"});
            return !QDir(data.filePath("brushwalk/saves")).isEmpty(QDir::Files);
        },
        "the game to begin");
    // Enter does nothing in play. On the ending it leaves the level, which is then recorded.
    designer.waitUntil(
        [&] {
            run("xdotool", {"keyup", "w", "keydown", "w", "sleep", "0.5", "key", "Return"});
            return QFile::exists(recording) && readFile(recording).contains(lastLevel);
        },
        "the ending");
}

class ProjectWindowTest : public QObject {
    Q_OBJECT

private slots:
    void twoLevelsAreMadeExportedAndPlayedThrough()
    {
        const QTemporaryDir scratch;
        const QString folder = scratch.filePath("Two Yards");
        Designer designer;
        PlayMode& play = designer.window.playMode();
        const auto choose = [&](const char* action) {
            return [&, action] { designer.find<QAction>(action)->trigger(); };
        };
        QCOMPARE(designer.answer(choose("newProject"), {folder}), QStringList());
        QCOMPARE(designer.document.path().filename(), "level1.bwmap");
        designer.answer([&] { designer.click(designer.find("addLevelButton")); }, {"level2.bwmap"});
        waitForVerdicts(designer);
        VERIFY_CONTAINS(rowOf(designer, 1), "No exit leads here");
        designer.click(designer.find("linkExit"));
        VERIFY_CONTAINS(rowOf(designer, 0), "As last saved");

        // The link is not saved yet, and going through it must not lose it.
        designer.key(Qt::Key_F5);
        walkToTheGoal(designer);
        QCOMPARE(goOn(designer, {"Cancel"}), QStringList("Save the changes to level1.bwmap?"));
        QVERIFY(designer.document.isModified() && play.hasWalk());
        QCOMPARE(play.lastWalk().recorded->map, std::string("maps/level1.bwmap"));
        const QString walk =
            writeFile(scratch.filePath("first.walk"), QByteArray::fromStdString(writeWalk(play.lastWalk())));
        designer.key(Qt::Key_F5);
        walkToTheGoal(designer);
        goOn(designer, {"^Save"});
        QCOMPARE(designer.document.path().filename(), "level2.bwmap");
        QCOMPARE(play.phase(), PlayMode::Phase::Playing);
        designer.window.perspectiveView().takeKeyboard();
        walkToTheGoal(designer);
        play.stop();
        waitForVerdicts(designer);
        QCOMPARE(designer.find<QLabel>("projectSummary")->text(), "2 levels proved, as saved");

        const QString game = scratch.filePath("for a friend: 1");
        QCOMPARE(designer.answer(choose("exportGame"), {"", game}), QStringList());
        QVERIFY(QDir(folder).removeRecursively());
        const Project exported = loadProject(game.toStdString()).value();
        QCOMPARE(exported.title, std::string("Two Yards"));
        QVERIFY(!exported.build->isForTesters);
        VERIFY_CONTAINS(readFile(game + "/licences/README.txt"), "libqt6core6");
        VERIFY_CONTAINS(readFile(game + "/licences/common-licenses/LGPL-3"), "LESSER GENERAL PUBLIC");
        QVERIFY(!QFile::exists(game + "/runtime/lib/libc.so.6") && QFile::exists(game + "/runtime/lib/libQt6Gui.so.6"));
        const Outcome replay = run(game + "/play", {"--replay", walk, "--fast"});
        QVERIFY2(replay.code == 0 && !replay.errors.contains("warning"), replay.errors.constData());
        QCOMPARE(replay.lines().value(0)["hash"], cli({"walk", game, walk, "--json"}).lines().value(0)["hash"]);

        // A level that is named by itself gets none of a tester's readouts either.
        const QString whole = scratch.filePath("whole.png");
        const QString alone = scratch.filePath("alone.png");
        QCOMPARE(run(game + "/play", {"--screenshot", whole}).code, 0);
        QCOMPARE(run(game + "/play", {game + "/maps/level1.bwmap", "--screenshot", alone}).code, 0);
        QVERIFY(!QImage(whole).isNull() && QImage(whole) == QImage(alone));

        const QString last = scratch.filePath("last.walk");
        playThrough(designer, game + "/play", last, "maps/level2.bwmap");
        VERIFY_CONTAINS(readFile(last), QByteArray::fromStdString(exported.build->name));
        const Outcome ending = cli({"walk", game + "/maps/level2.bwmap", last, "--json", "--ticks"});
        QCOMPARE(ending.code, 0);
        VERIFY_CONTAINS(ending.output, "\"goal\"");
    }

    void oneChangeOfTheJumpShowsWhichLevelBroke()
    {
        const SampleProject sample;
        const QByteArray level = readFile(sample.at("maps/yard.bwmap"));
        Designer designer;
        designer.open(sample.at("brushwalk-project.json"));
        waitForVerdicts(designer);
        QCOMPARE(rowOf(designer, 1), "maps/ledge.bwmap\nCan always be finished\nRoutes: 1 passes");

        designer.click(designer.find("projectPlayer"));
        designer.fill(designer.find("jumpHeight", "Player"), "30");
        waitForVerdicts(designer);
        QCOMPARE(rowOf(designer, 0), "maps/yard.bwmap\nCan always be finished\nRoutes: none");
        QCOMPARE(rowOf(designer, 1), "maps/ledge.bwmap  ·  broke\nCannot be finished\nRoutes: 1 of 1 fails");
        QCOMPARE(designer.map().player().jumpHeight, 30.0);
        QVERIFY(!designer.document.isModified());
        QCOMPARE(readFile(sample.at("maps/yard.bwmap")), level);

        designer.click(designer.find("undoProject"));
        waitForVerdicts(designer);
        QCOMPARE(designer.find<QLabel>("projectSummary")->text(), "2 levels proved, as saved");
        QCOMPARE(designer.find<NumberField>("jumpHeight", "Player")->value(), 110.0);

        designer.choose(designer.find<QComboBox>("playerScope"), "This level");
        designer.fill(designer.find("jumpHeight", "Player"), "70");
        QCOMPARE(designer.map().player().jumpHeight, 70.0);
        QCOMPARE(designer.map().project()->player.values().jumpHeight, 110.0);
        designer.window.workspace().document.undo();

        designer.answer([&] { designer.click(designer.find("projectSettingsButton")); }, {"<b>Ledges"});
        QCOMPARE(designer.find<QLabel>("projectTitle")->text(), "<b>Ledges");
        VERIFY_CONTAINS(readFile(sample.at("brushwalk-project.json")), R"("textures": ["art"])");
    }
};

REGISTER_SUITE(ProjectWindowTest);

} // namespace brushwalk::test::projectWindowSuite

#include "ProjectWindowTest.moc"

#include <QProcess>
#include <QScopeGuard>
