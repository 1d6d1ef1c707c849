#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>

namespace brushwalk::test::commandLineSuite {

class CommandLineTest : public QObject {
    Q_OBJECT

    const QString map = projectFile("tests/samples/version1.bwmap");
    const QString walk = projectFile("tests/samples/version1.walk");
    const QTemporaryDir folder;

private slots:
    void info()
    {
        const Outcome outcome = cli({"info", map, "--json"});
        QCOMPARE(outcome.code, 0);
        const QJsonObject info = outcome.lines().at(0);
        QCOMPARE(info["brushes"], 4);
        QCOMPARE(info["patches"], 1);
        QCOMPARE(info["entities"], 5);
        QCOMPARE(info["bounds"]["max"], QJsonArray({512, 32, 512}));
        QCOMPARE(info["spawns"][0]["position"], QJsonArray({32, 0, 200}));
        QCOMPARE(info["spawns"][0]["yaw"], 10);
        QCOMPARE(info["warnings"], QJsonArray());
        VERIFY_CONTAINS(cli({"info", map}).output, "4 brushes, 1 patch, 5 entities");
    }

    void aWarningIsNoFailure()
    {
        const Outcome outcome = cli({"info", "--json", writeFile(folder.filePath("flat.map"), "{\n{\n}\n}")});
        QCOMPARE(outcome.code, 0);
        VERIFY_CONTAINS(outcome.errors, "flat.map:2: warning: brush 2 has no volume");
        QCOMPARE(outcome.lines().at(0)["warnings"].toArray().size(), 1);
        QVERIFY(outcome.lines().at(0)["bounds"].isNull());
    }

    void trace()
    {
        const QString queries = R"({"from": [0, 128, -150], "to": [0, 0, -150], "mins": [-1, 0, -1], "maxs": [1, 9, 1]}

            {"from": [300, 50, 0], "to": [0, 50, 0]}
            {"from": [300, 50, 0], "to": [0, 50, 0], "userFlags": 1}
            {"at": [32, 4, -32]})";
        const Outcome outcome = cli({"trace", map, "-"}, queries.toUtf8());
        QCOMPARE(outcome.code, 0);
        const QByteArrayList lines = outcome.output.split('\n');
        VERIFY_CONTAINS(
            lines.at(0),
            R"("impact": [0, 16.03125, -150], "normal": [0, 1, 0], "kind": "model", "brush": 6, "entity": 4, "face": 3)");
        VERIFY_CONTAINS(lines.at(1), R"("kind": "actor", "brush": null, "entity": 5, "face": null)");
        QCOMPARE(lines.at(2), R"({"hit": false, "startSolid": false, "ratio": 1, "impact": [0, 50, 0]})");
        QCOMPARE(lines.at(3), R"({"contents": ["window", "translucent", "user16"]})");

        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(queries);
        QCOMPARE(cli({"trace", map, "-"}, utf16).output, outcome.output);
        QCOMPARE(cli({"trace", map, writeFile(folder.filePath("queries"), utf16)}).output, outcome.output);
    }

    void walkPrintsTicksAndChecksExpectations()
    {
        const Outcome everyTick = cli({"walk", map, walk, "--ticks", "--json"});
        QCOMPARE(everyTick.code, 0);
        QCOMPARE(everyTick.lines().size(), 106);
        QCOMPARE(everyTick.lines().first()["tick"], 1);
        QCOMPARE(
            everyTick.lines().first().keys().join(' '),
            "camera crouched cues events forward hash impacts items pitch position roll state tick up velocity yaw");
        QCOMPARE(cli({"walk", map, walk, "--json"}).lines(), everyTick.lines().last(1));
        VERIFY_CONTAINS(everyTick.output, R"("response": "step")");
        VERIFY_CONTAINS(cli({"walk", map, walk}).output, "brush 6 of entity 4");

        const QString failing = writeFile(folder.filePath("b.walk"), readFile(walk).replace("reach", "avoid"));
        const Outcome failed = cli({"walk", map, failing, "--json"});
        QCOMPARE(failed.code, 1);
        QCOMPARE(failed.lines().size(), 1);
        VERIFY_CONTAINS(failed.errors, "b.walk:11: expected to avoid");
        QCOMPARE(cli({"walk", projectFile("maps/courtyard.bwmap"), projectFile("maps/courtyard.walk")}).code, 0);
    }

    void theHashSurvivesConvertAndExport()
    {
        const QByteArray expected = cli({"walk", map, walk, "--json"}).output;
        QCOMPARE(cli({"convert", map, folder.filePath("copy.bwmap")}).code, 0);
        QCOMPARE(readFile(folder.filePath("copy.bwmap")), readFile(map));
        QCOMPARE(cli({"export", map, folder.filePath("out/game")}).code, 0);
        QVERIFY(QDir().rename(folder.filePath("out/game"), folder.filePath("moved")));
        QCOMPARE(cli({"walk", folder.filePath("moved"), walk, "--json"}).output, expected);
        QVERIFY(!readFile(folder.filePath("moved/map.bwmap")).contains("fountain"));
    }

    void convertGoesByExtensionAndSaysWhatIsLost()
    {
        for (const auto& [name, start, loss] :
             {std::tuple("c.MAP", "// Game: Quake", "The player's settings are left out"),
              {"c.glb", "glTF", "Brushes become triangles"},
              {"c.obj", "# Written", "OBJ has no entities"}}) {
            const Outcome outcome = cli({"convert", map, folder.filePath(name), "--json"});
            QCOMPARE(outcome.code, 0);
            QCOMPARE(outcome.lines().at(0)["written"], folder.filePath(name));
            VERIFY_CONTAINS(outcome.errors, QByteArray(name) + ": warning: " + loss);
            QVERIFY(readFile(folder.filePath(name)).startsWith(start));
        }
        QCOMPARE(cli({"info", folder.filePath("c.MAP"), "--json"}).lines().at(0)["patches"], 1);
    }

    void failuresExitWithTwo_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const QStringList& arguments, const char* message, const QByteArray& input = {}) {
            QTest::newRow(message) << arguments << input << QByteArray(message);
        };
        row({}, "subcommand is required");
        row({"paint", map}, "unknown command or option paint");
        row({"walk", map}, "WALK is required");
        row({"info", "absent.map"}, "absent.map: cannot be read");
        row({"info", walk}, "is not a format that Brushwalk reads");
        row({"walk", map, map}, R"(version1.bwmap:2: "format" must be "brushwalk-walk")");
        row({"convert", map, folder.filePath("a.txt")}, "must end in .bwmap");
        row({"export", map, map + "/out"}, "out: cannot be written");
        row({"trace", map, "-"}, R"(stdin:2: "to" is missing)", "\n{\"from\": [0, 0, 0]}");
        row({"trace", map, "-"}, R"("maxs" is missing)", R"({"from": [0, 0, 0], "to": [0, 0, 0], "mins": [0, 0, 0]})");
        row({"trace", map, "-"}, R"("radius" must be from 0)", R"({"from": [0, 0, 0], "to": [0, 0, 0], "radius": -1})");
    }
    void failuresExitWithTwo()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, input);
        QFETCH(QByteArray, message);
        const Outcome outcome = cli(arguments, input);
        QCOMPARE(outcome.code, 2);
        QCOMPARE(outcome.output, "");
        VERIFY_CONTAINS(outcome.errors, message);
    }

    void aFailedWriteLeavesEverythingAsItWas()
    {
        const QTemporaryDir own;
        const QString target = writeFile(own.filePath("old.bwmap"), "old");
        // The file size limit stands in for a full disk.
        const auto limited = [&](const QString& command, const QString& out) {
            return run("sh", {"-c", R"(ulimit -f 1; exec "$@")", "sh", programPath("brushwalk-cli"), command, map, out})
                .code;
        };
        QCOMPARE(limited("convert", target), 2);
        for (const char* name : {"new.map", "new.glb", "new.obj"}) {
            QCOMPARE(limited("convert", own.filePath(name)), 2);
        }
        QCOMPARE(limited("export", own.filePath("new/folder")), 2);
        QCOMPARE(readFile(target), "old");
        QCOMPARE(QDir(own.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"old.bwmap"});
    }

    void traceSweepsSpheresAndFindsMoversAtTheirStart()
    {
        const QString level = writeFile(folder.filePath("plat.bwmap"), R"({"format": "brushwalk-map", "entities": [
            {"class": "func_plat", "properties": {"height": "100"}, "brushes": [{"box": {"min": [0, -8, 0], "max": [64, 0, 64]}}]}]})");
        const Outcome outcome =
            cli({"trace", level, "-"}, R"({"from": [-6, 50, 32], "to": [-6, -150, 32], "radius": 10})");
        COMPARE_NEAR(outcome.lines().first()["ratio"].toDouble(), (150.0 - 8) / 200, 1e-3);
    }

    void anInvalidPropertyOpensButDoesNotPlay()
    {
        const QString level = writeFile(folder.filePath("fast.bwmap"), R"({"format": "brushwalk-map", "entities": [
            {"id": 7, "class": "platform", "properties": {"speed": "fast"}}]})");
        const char* const message = R"(fast.bwmap:2: platform 7: "speed" must be a number)";
        const Outcome refused = cli({"walk", level, walk});
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.errors, message);
        QCOMPARE(cli({"convert", level, folder.filePath("kept.bwmap")}).code, 0);
        VERIFY_CONTAINS(readFile(folder.filePath("kept.bwmap")), R"("speed": "fast")");
    }
};

REGISTER_SUITE(CommandLineTest);

} // namespace brushwalk::test::commandLineSuite

#include "CommandLineTest.moc"
