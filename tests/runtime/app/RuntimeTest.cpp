#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

namespace brushwalk::test::runtimeSuite {
namespace {

QProcessEnvironment environmentWith(const QString& name, const QString& value)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(name, value);
    return environment;
}

QProcessEnvironment withoutOpenGl()
{
    return environmentWith("QT_XCB_GL_INTEGRATION", "none");
}

} // namespace

class RuntimeTest : public QObject {
    Q_OBJECT

    const QString player = programPath("brushwalk-play");
    const QString map = projectFile("maps/courtyard.bwmap");
    const QString walk = projectFile("maps/courtyard.walk");
    const QTemporaryDir folder;

private slots:
    void outputsReplaceOnlyTheirOwnKind()
    {
        const QTemporaryDir scratch;
        const QString other = writeFile(scratch.filePath("other.bwmap"), readFile(map));
        for (const char* option : {"--record", "--screenshot"}) {
            const Outcome refused = run(player, {map, option, other});
            QCOMPARE(refused.code, 2);
            VERIFY_CONTAINS(refused.errors, "would replace a file that is not");
        }
        QCOMPARE(readFile(other), readFile(map));
    }

    void renewingAWalksHashesKeepsItsNotes()
    {
        const QTemporaryDir scratch;
        const QString noted =
            writeFile(scratch.filePath("noted.walk"),
                      R"({"format": "brushwalk-walk", "inputs": [{"ticks": 2, "note": "settle"}, {"ticks": 2}]})");
        QCOMPARE(run(player, {map, "--replay", noted, "--fast", "--record", noted}).code, 0);
        VERIFY_CONTAINS(readFile(noted), "settle");
        VERIFY_CONTAINS(readFile(noted), "fingerprint");
        QCOMPARE(cli({"walk", map, noted}).code, 0);
    }

    void aScreenshotShowsTheLevel()
    {
        QCOMPARE(run(player, {map, "--screenshot", folder.filePath("start.png")}).code, 0);
        const QImage start(folder.filePath("start.png"));
        QCOMPARE(start.size(), QSize(1280, 720));
        const QColor sky = start.pixelColor(640, 20);
        const QColor stairs = start.pixelColor(640, 440);
        QVERIFY2(sky.blue() > sky.red() + 40, qPrintable(sky.name()));
        QVERIFY2(stairs.red() > stairs.blue() + 80, qPrintable(stairs.name()));

        const Outcome replayed = run(player, {map, "--replay", walk, "--screenshot", folder.filePath("end.png")});
        QCOMPARE(replayed.output, cli({"walk", map, walk, "--json"}).output);
        const QImage end(folder.filePath("end.png"));
        QVERIFY(end.size() == start.size() && end != start);
    }

    void aFailedExpectationExitsWithOne()
    {
        const QString failing = writeFile(folder.filePath("a.walk"), readFile(walk).replace("reach", "avoid"));
        QCOMPARE(run(player, {map, "--replay", failing, "--fast"}).code, 1);
    }

    void anExpectationMetWithNoClipProvesNothing()
    {
        const QString flown =
            writeFile(folder.filePath("flown.walk"),
                      "{\"format\": \"brushwalk-walk\", \"inputs\": [{\"ticks\": 2, \"noClip\": true}], "
                      "\"expect\": [{\"avoid\": {\"min\": [9000, 0, 0], \"max\": [9001, 1, 1]}}]}");
        const Outcome played = run(player, {map, "--replay", flown, "--fast"});
        VERIFY_CONTAINS(played.errors, "uses no-clip");
        QCOMPARE(played.code, 3);
    }

    void failuresAreMessages()
    {
        const auto failure = [&](const QStringList& arguments, const QProcessEnvironment& environment) {
            const Outcome outcome = run(player, arguments, {}, environment);
            return outcome.code == 2 ? outcome.errors : "exit code " + QByteArray::number(outcome.code);
        };
        const QProcessEnvironment usual = QProcessEnvironment::systemEnvironment();
        QProcessEnvironment noDisplay = environmentWith("DISPLAY", "");
        VERIFY_CONTAINS(failure({map}, noDisplay), "display");
        noDisplay.remove("QT_QPA_PLATFORM");
        noDisplay.remove("WAYLAND_DISPLAY");
        VERIFY_CONTAINS(failure({map}, noDisplay), "There is no display");
        VERIFY_CONTAINS(failure({map}, withoutOpenGl()), "needs OpenGL 3.3");
        VERIFY_CONTAINS(failure({folder.path()}, usual), "map.bwmap: cannot be read");
        VERIFY_CONTAINS(failure({map, "--screenshot", folder.filePath("no/a.png")}, usual), "a.png: cannot be written");
    }

    void theEditorCarriesOnWithoutOpenGl()
    {
        QProcess editor;
        editor.setProcessEnvironment(withoutOpenGl());
        editor.start(programPath("brushwalk"), {map});
        editor.setReadChannel(QProcess::StandardError);
        QTRY_VERIFY_WITH_TIMEOUT(editor.peek(65536).contains("needs OpenGL 3.3"), 30000);
        QVERIFY(!editor.waitForFinished(1500));
        editor.kill();
        editor.waitForFinished();
    }

    void theRuntimeHoldsNothingOfTheEditor()
    {
        const QByteArray runtime = readFile(player);
        const QByteArray editor = readFile(programPath("brushwalk"));
        for (const char* symbol : {"9brushwalk8Document", "9brushwalk7ToolBox", "importQuakeMap", "libQt6Widgets"}) {
            QVERIFY2(editor.contains(symbol) && !runtime.contains(symbol), symbol);
        }
    }

    void settingsNameTheMapAndFlagsOverrideThem()
    {
        const auto frameWith = [&](const QStringList& flags) {
            const QString path = folder.filePath("frame.png");
            QFile::remove(path);
            run(player,
                QStringList{"--settings", projectFile("tests/samples/version1.settings.json"), "--screenshot", path} +
                    flags);
            return QImage(path);
        };
        const QImage plain = frameWith({});
        QCOMPARE(plain.size(), QSize(640, 400));
        QCOMPARE(frameWith({"--size", "320x200"}).size(), QSize(320, 200));
        QVERIFY(frameWith({"--fov", "90"}) == plain && frameWith({"--fov", "30"}) != plain);
        VERIFY_CONTAINS(run(player, {map, "--size", "-4x9"}).errors, "--size");
        VERIFY_CONTAINS(run(player, {map, "--fov", "nan"}).errors, "--fov");

        const QString saved = folder.filePath("play.json");
        QCOMPARE(run(player, {map, "--fullscreen", "--settings", saved, "--save-settings"}).code, 0);
        VERIFY_CONTAINS(readFile(saved), R"("fullScreen": true)");
    }

    void everySampleEndsAsOnTheCommandLine()
    {
        for (const char* name : {"gym", "maze", "library", "meteors"}) {
            const QString path = projectFile("maps/") + name;
            const Outcome played = run(player, {path + ".bwmap", "--replay", path + ".walk", "--fast"});
            QCOMPARE(played.code, 0);
            QCOMPARE(played.output, cli({"walk", path + ".bwmap", path + ".walk", "--json"}).output);
        }
    }
};

REGISTER_SUITE(RuntimeTest);

} // namespace brushwalk::test::runtimeSuite

#include "RuntimeTest.moc"
