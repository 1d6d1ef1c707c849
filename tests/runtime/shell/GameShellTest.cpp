#include "runtime/shell/GameShell.h"

#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QGuiApplication>
#include <QTemporaryDir>

#include <SDL.h>

namespace brushwalk::test::gameShellSuite {
namespace {

namespace fs = std::filesystem;

/// Straight ahead lie a key, a checkpoint, a door that needs the key and the exit. To the left is death.
constexpr const char* firstLevel = R"({"format": "brushwalk-map",
    "brushes": [{"id": 1, "box": {"min": [-900, -16, -900], "max": [900, 0, 900]}}],
    "entities": [{"id": 2, "class": "spawn", "position": [0, 0, 0]},
     {"id": 3, "class": "item", "name": "key", "position": [0, 80, -60]},
     {"id": 4, "class": "checkpoint", "position": [0, 0, -120]},
     {"id": 5, "class": "door", "properties": {"needs": ["key"], "opens": "use"},
      "brushes": [{"id": 6, "box": {"min": [-900, 0, -216], "max": [900, 200, -200]}}]},
     {"id": 7, "class": "kill", "brushes": [{"id": 8, "box": {"min": [-900, 0, -900], "max": [-60, 200, 900]}}]},
     {"id": 9, "class": "goal", "properties": {"next": "deep/two"},
      "brushes": [{"id": 10, "box": {"min": [-900, 0, -900], "max": [900, 200, -260]}}]}]})";

/// It has no exit, and so ends at the second of its goals.
constexpr const char* secondLevel = R"({"format": "brushwalk-map",
    "brushes": [{"box": {"min": [-900, -16, -900], "max": [900, 0, 900]}}],
    "entities": [{"class": "spawn", "position": [0, 0, 0]},
     {"class": "goal", "position": [0, 80, -70]},
     {"class": "goal", "position": [0, 80, -200], "properties": {"message": "<b>Home</b> at last"}}]})";

void await(const std::function<bool()>& condition, const std::string& what)
{
    if (!QTest::qWaitFor(condition, 60000)) {
        throw std::runtime_error("waited in vain for " + what);
    }
}

/// A person in front of the game's window.
struct Sitting {
    explicit Sitting(const fs::path& folder)
        : settingsFile(folder / "play.json"), shell(view, materials, loadProject(folder).value(),
                                                    {.settings = loadSettings(settingsFile).value_or(PlaySettings()),
                                                     .settingsFile = settingsFile,
                                                     .quit = [this] { hasQuit = true; }})
    {
        window->resize(480, 300);
        window->show();
        window->requestActivate();
        await([this] { return QGuiApplication::focusWindow() == window; }, "the focus");
    }

    const Menu& menu() const { return shell.menus().menu(); }
    QString selected() const { return menu().rows.at(shell.menus().selected()).label; }
    int rowOf(const QString& label) const
    {
        const auto found = std::ranges::find(menu().rows, label, &Menu::Row::label);
        return found != menu().rows.end() ? static_cast<int>(found - menu().rows.begin()) : -1;
    }
    QString valueOf(const QString& label) const { return menu().rows.at(rowOf(label)).value; }
    const State& state() const { return shell.game()->simulation().state(); }

    void key(Qt::Key key) const { QTest::keyClick(window, key); }
    void choose(const QString& label) const
    {
        for (int tries = 0; selected() != label; ++tries) {
            tries < 30 ? key(Qt::Key_Down) : throw std::runtime_error("no row " + label.toStdString());
        }
        key(Qt::Key_Return);
    }
    void awaitPlay() const
    {
        await([this] { return !shell.menus().isOpen(); }, "play");
    }
    void awaitTicks(int ticks) const
    {
        await([this, end = state().tick + ticks] { return state().tick >= end; }, "ticks");
    }
    void holdUntil(Qt::Key key, const std::function<bool()>& arrived) const
    {
        QTest::keyPress(window, key);
        await(arrived, "the end of a walk");
        QTest::keyRelease(window, key);
    }
    void walkToTheDoor() const
    {
        choose("New Game");
        awaitPlay();
        holdUntil(Qt::Key_W, [this] { return state().position.z < -179; });
    }
    void leaveTheFirstLevel() const
    {
        holdUntil(Qt::Key_W, [this] { return state().position.z < -179; });
        key(Qt::Key_E);
        QTest::keyPress(window, Qt::Key_W);
        await([this] { return shell.menus().isOpen() || state().position.z > -100; }, "the exit");
        QTest::keyRelease(window, Qt::Key_W);
    }
    QImage frame()
    {
        QImage shown;
        view.capture([&](const QImage& image) { shown = image; });
        await([&] { return !shown.isNull(); }, "a frame");
        return shown;
    }

    LiveMaterials materials;
    SceneView view{materials};
    QWindow* window = view.window();
    fs::path settingsFile;
    bool hasQuit = false;
    GameShell shell;
};

} // namespace

class GameShellTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    fs::path folder() const { return m_folder->path().toStdString(); }
    QString saveFile() const { return QString::fromStdString(saveFileOf(loadProject(folder()).value()).string()); }
    void writeProjectFile(bool isForTesters) const
    {
        const QString text = R"({"format": "brushwalk-project", "version": 1, "title": "%1", "start": "one.bwmap",
                                 "build": {"name": "0badcafe", "tester": %2}})";
        writeFile(m_folder->filePath("brushwalk-project.json"),
                  text.arg(QTest::currentTestFunction(), isForTesters ? "true" : "false").toUtf8());
    }
    void putSave(const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(saveFile()).path());
        writeFile(saveFile(), bytes);
    }
    static QByteArray frozenSave() { return readFile(projectFile("tests/samples/version1.save.json")); }

private slots:
    void init()
    {
        m_folder.emplace();
        QVERIFY(QDir(m_folder->path()).mkpath("deep"));
        writeProjectFile(false);
        writeFile(m_folder->filePath("one.bwmap"), firstLevel);
        writeFile(m_folder->filePath("deep/two.bwmap"), secondLevel);
    }

    void playsFromTheTitleToTheEnding()
    {
        Sitting player(folder());
        QCOMPARE(player.window->title(), QTest::currentTestFunction());
        QCOMPARE(player.rowOf("Continue"), -1);
        player.walkToTheDoor();

        // The view is held at the first moment that it is black.
        auto* const game = const_cast<Game*>(player.shell.game());
        const QColor alive = player.frame().pixelColor(240, 100);
        const auto holding = connect(game, &Game::fadedOut, game, [game] { game->setSpeed(0); });
        player.holdUntil(Qt::Key_A, [game] { return game->speed() == 0; });
        QVERIFY(alive.value() > 40 && player.frame().pixelColor(240, 100).value() < 3);
        QCOMPARE(player.state().position, Vec3(0, 0, -120));
        disconnect(holding);
        game->setSpeed(1);

        player.leaveTheFirstLevel();
        player.awaitPlay();
        QVERIFY(player.state().activity.inventory.stacks().empty());
        const SavedGame arrival = [&] {
            await([&] { return readFile(saveFile()).contains("deep/two.bwmap"); }, "the save");
            return parseSavedGame(readFile(saveFile()).toStdString(), {}).value();
        }();
        player.holdUntil(Qt::Key_W, [&] { return player.menu().heading == "The End"; });
        QVERIFY(player.state().position.z < -140);
        QCOMPARE(player.menu().text, "<b>Home</b> at last");
        QCOMPARE(player.valueOf("Deaths"), "1");
        const auto milliseconds = static_cast<int>((arrival.ticks + player.state().tick) / 6 * 100);
        QCOMPARE(player.valueOf("Time"), QTime::fromMSecsSinceStartOfDay(milliseconds).toString("m:ss.zzz").chopped(2));
        await([&] { return player.rowOf("Quit") >= 0; }, "the ending's buttons");
        player.choose("Quit");
        QVERIFY(player.hasQuit);
    }

    void continuesFromTheLastCheckpoint()
    {
        {
            const Sitting player(folder());
            player.walkToTheDoor();
            player.key(Qt::Key_Escape);
            player.choose("Last Checkpoint");
            player.choose("Last Checkpoint");
            QVERIFY(player.state().position.z > -130 && player.state().activity.checkpoint == 4);
        }
        // A newer build of the game is unpacked elsewhere.
        const QTemporaryDir elsewhere;
        fs::copy(folder(), elsewhere.path().toStdString(), fs::copy_options::recursive);
        const Sitting player(elsewhere.path().toStdString());
        QCOMPARE(player.menu().warning, "");
        player.choose("Continue");
        player.awaitPlay();
        QCOMPARE(player.state().activity.checkpoint, 4);
        QCOMPARE(player.state().activity.inventory.countOf("key"), 1);

        player.key(Qt::Key_Escape);
        player.choose("Leave to the Title");
        player.choose("Leave to the Title");
        player.choose("New Game");
        QCOMPARE(player.selected(), "Cancel");
    }

    void theFrozenSampleContinuesUntilItsLevelChanges()
    {
        putSave(frozenSave());
        const auto continued = [this] {
            const Sitting player(folder());
            player.choose("Continue");
            return player.state();
        };
        QCOMPARE(continued().activity.inventory.countOf("key"), 1);
        writeFile(m_folder->filePath("one.bwmap"), QByteArray(firstLevel).replace("[0, 0, 0]", "[5, 0, 0]"));
        QCOMPARE(continued().position, Vec3(5, 0, 0));
        QCOMPARE(readFile(saveFile()), frozenSave());
    }

    void aDamagedSaveIsNamedAndKept()
    {
        putSave(frozenSave().left(150));
        {
            const Sitting player(folder());
            VERIFY_CONTAINS(player.menu().warning, saveFile());
            QCOMPARE(player.rowOf("Continue"), -1);
            player.choose("New Game");
            player.awaitPlay();
        }
        QCOMPARE(readFile(saveFile() + ".damaged"), frozenSave().left(150));
        QCOMPARE(Sitting(folder()).selected(), "Continue");
    }

    void aMissingLevelIsNamedAndTheSaveStays()
    {
        putSave(frozenSave());
        QVERIFY(QFile::remove(m_folder->filePath("deep/two.bwmap")));
        {
            const Sitting player(folder());
            player.choose("Continue");
            player.awaitPlay();
            player.leaveTheFirstLevel();
            VERIFY_CONTAINS(player.menu().warning, "deep/two");
            player.choose("Back to the Title");
            player.choose("Continue");
            QCOMPARE(player.state().activity.checkpoint, 4);
        }
        QCOMPARE(readFile(saveFile()), frozenSave());
    }

    void onlyATestersBuildHasReadoutsNoClipAndReports()
    {
        for (const bool isForTesters : {false, true}) {
            writeProjectFile(isForTesters);
            Sitting player(folder());
            player.choose("New Game");
            player.awaitPlay();
            player.key(Qt::Key_F3);
            player.key(Qt::Key_N);
            player.awaitTicks(3);
            QCOMPARE(player.state().noClip, isForTesters);
            QCOMPARE(!player.view.shownStatistics().isEmpty(), isForTesters);
            player.key(Qt::Key_F8);
            QCOMPARE(player.shell.game()->speed() == 0, isForTesters);
            if (isForTesters) {
                player.key(Qt::Key_Return);
                await([this] { return !reportFoldersIn(folder() / "one.reports").empty(); }, "the report");
            }
        }
        const BugReport report = loadReport(reportFoldersIn(folder() / "one.reports").at(0)).value();
        const Walk::Recorded recorded = *loadWalk(report.walkPath())->recorded;
        QCOMPARE(report.map + " " + report.build, "one.bwmap 0badcafe");
        QCOMPARE(recorded.map + " " + recorded.build, "one.bwmap 0badcafe");
    }

    void theMouseChangesSettingsAndRebindsKeys()
    {
        writeFile(m_folder->filePath("play.json"), "{ damaged");
        const Sitting player(folder());
        const auto click = [&](const QString& label) {
            QTest::mouseClick(player.window, Qt::LeftButton, {},
                              player.shell.menus().layout().rowRect(player.rowOf(label)).center().toPoint());
        };
        click("Settings");
        click("Invert the mouse");
        const QRectF track = player.shell.menus().layout().sliderRect(player.rowOf("Music"));
        QTest::mouseClick(player.window, Qt::LeftButton, {}, track.center().toPoint());
        QCOMPARE(player.valueOf("Music"), "50%");
        click("Controls");
        QCOMPARE(player.rowOf("No-clip"), -1);
        click("Forward");
        player.key(Qt::Key_Escape);
        QCOMPARE(player.valueOf("Forward"), "W, Up");
        click("Forward");
        player.key(Qt::Key_C);
        QCOMPARE(player.valueOf("Forward"), "C, Up");
        VERIFY_CONTAINS(player.menu().warning, "taken from \"Crouch");

        const PlaySettings saved = loadSettings(player.settingsFile).value();
        QVERIFY(saved.invertMouse && saved.musicVolume == 0.5 && saved.bindings.hintFor(Command::Forward) == "C");
        QCOMPARE(readFile(m_folder->filePath("play.json.damaged")), "{ damaged");
        QTest::mouseClick(player.window, Qt::RightButton);
        click("Back");
        click("New Game");
        player.awaitPlay();
        player.holdUntil(Qt::Key_C, [&] { return player.state().position.z < -20; });
        QVERIFY(!player.state().crouched);
    }

    void aGamepadWorksTheMenus()
    {
        const Sitting player(folder());
        readGamepads(0);
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                    SDL_CONTROLLER_BUTTON_MAX, 0);
        const auto unplug = qScopeGuard([index] { SDL_JoystickDetachVirtual(index); });
        readGamepads(0);
        SDL_Joystick* const pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        QVERIFY2(pad != nullptr, SDL_GetError());
        const auto release = [&](SDL_GameControllerButton button) {
            SDL_JoystickSetVirtualButton(pad, button, 0);
            // A timer that starts later and lasts longer fires after the one that reads the pads.
            bool isRead = false;
            QTimer::singleShot(50, Qt::PreciseTimer, [&] { isRead = true; });
            await([&] { return isRead; }, "the release");
        };
        const auto press = [&](SDL_GameControllerButton button, const std::function<bool()>& answered) {
            SDL_JoystickSetVirtualButton(pad, button, 1);
            await(answered, SDL_GameControllerGetStringForButton(button));
            release(button);
        };
        press(SDL_CONTROLLER_BUTTON_DPAD_DOWN, [&] { return player.selected() == "Settings"; });
        press(SDL_CONTROLLER_BUTTON_A, [&] { return player.menu().heading == "Settings"; });
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -32767);
        await([&] { return player.menu().rows[0].slider->position <= 18; }, "the stick to repeat");
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
        player.choose("Controls");
        player.choose("Use");
        press(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, [&] { return player.valueOf("Use") == "E, Pad LeftShoulder"; });
        press(SDL_CONTROLLER_BUTTON_B, [&] { return player.menu().heading == "Settings"; });
        press(SDL_CONTROLLER_BUTTON_B, [&] { return player.rowOf("New Game") == 0; });
        player.choose("New Game");
        player.awaitPlay();
        press(SDL_CONTROLLER_BUTTON_START, [&] { return player.menu().heading == "Paused"; });

        // The button that chooses Resume must not also jump.
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        player.awaitPlay();
        player.awaitTicks(5);
        QCOMPARE(player.state().motion, Motion::Standing);
        release(SDL_CONTROLLER_BUTTON_A);
        player.awaitTicks(2);
        press(SDL_CONTROLLER_BUTTON_A, [&] { return player.state().motion != Motion::Standing; });
    }

    void losingTheFocusPauses()
    {
        const Sitting player(folder());
        player.choose("New Game");
        player.awaitPlay();
        QWindow other;
        other.show();
        other.requestActivate();
        await([&] { return player.menu().heading == "Paused"; }, "the pause");
        QCOMPARE(player.shell.game()->speed(), 0.0);
    }

    void theProgramReplaysAWalkInItsOwnLevelWithOrWithoutADevice()
    {
        const QString program = programPath("brushwalk-play");
        const QString walk = writeFile(m_folder->filePath("a.walk"),
                                       R"({"format": "brushwalk-walk", "inputs": [{"ticks": 30, "forward": 1}]})");
        QCOMPARE(
            run(program, {m_folder->filePath("deep/two.bwmap"), "--replay", walk, "--fast", "--record", walk}).code, 0);
        VERIFY_CONTAINS(readFile(walk), R"("map": "deep/two.bwmap", "build": "0badcafe")");
        const QByteArray expected = cli({"walk", m_folder->filePath("deep/two.bwmap"), walk, "--json"}).output;
        for (const char* drivers : {"null", "none"}) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("ALSOFT_DRIVERS", drivers);
            const Outcome replayed = run(program, {m_folder->path(), "--replay", walk}, {}, environment);
            QCOMPARE(replayed.code, 0);
            QCOMPARE(replayed.output, expected);
        }
        QVERIFY(QFile::remove(m_folder->filePath("one.bwmap")));
        VERIFY_CONTAINS(run(program, {m_folder->path()}).errors, R"(first level "one.bwmap" is missing)");
    }
};

REGISTER_SUITE(GameShellTest);

} // namespace brushwalk::test::gameShellSuite

#include "GameShellTest.moc"
