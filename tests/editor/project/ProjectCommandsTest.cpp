#include "editor/project/NewProject.h"
#include "runtime/assets/MaterialLibrary.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Project.h"
#include "tests/runtime/assets/SampleFiles.h"
#include "tests/runtime/audio/SampleWav.h"
#include "tests/support/SampleProject.h"
#include "tests/support/ScriptedSession.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QJsonArray>

namespace brushwalk::test::projectCommandsSuite {

QStringList filesIn(const QString& folder)
{
    QStringList files;
    for (QDirIterator file(folder, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        files.append(QDir(folder).relativeFilePath(file.next()));
    }
    files.sort();
    return files;
}

QStringList kindsIn(const Outcome& outcome)
{
    QStringList kinds;
    for (const auto& problem : outcome.lines().value(0)["problems"].toArray()) {
        kinds.append(problem.toObject()["kind"].toString() + ' ' +
                     problem.toObject()["map"].toString().section('/', -1));
    }
    return kinds;
}

class ProjectCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aSoundProjectPassesUntilItsJumpIsLowered()
    {
        const SampleProject sample;
        // None of these is a level.
        sample.write("prefabs/arch.bwmap", "{");
        sample.write(".git/old.bwmap", "{");
        QCOMPARE(cli({"export", sample.at("maps/yard.bwmap"), sample.at("yard-export")}).code, 0);
        QCOMPARE(cli({"export", sample.folder, sample.at("out")}).code, 0);
        for (const char* command : {"check", "test", "survey"}) {
            const Outcome outcome = cli({command, sample.folder});
            QVERIFY2(outcome.code == 0, (outcome.output + outcome.errors).constData());
        }
        QCOMPARE(cli({"test", sample.folder, "--player", "default"}).code, 1);

        sample.replace("brushwalk-project.json", "110", "30");
        QCOMPARE(cli({"test", sample.folder}).code, 1);
        QCOMPARE(cli({"test", sample.at("maps/ledge.bwmap")}).code, 1);
        const Outcome survey = cli({"survey", sample.folder, "--json", "--junit", sample.at("r.xml"), "--html",
                                    sample.at("r.html"), "--out", sample.at("walks")});
        QCOMPARE(survey.code, 1);
        const QJsonObject result = survey.lines().value(0);
        QCOMPARE(result["finishable"], QJsonValue(false));
        QCOMPARE(result["levels"][0]["finishable"], QJsonValue(true));
        QCOMPARE(result["levels"][1]["finishable"], QJsonValue(false));
        QCOMPARE(cli({"walk", sample.at("maps/yard.bwmap"), sample.at("walks/yard/finish-1.walk")}).code, 0);
        VERIFY_CONTAINS(readFile(sample.at("r.xml")), "maps/ledge.bwmap");
        VERIFY_CONTAINS(readFile(sample.at("r.html")), "href='r-ledge.html'");
        VERIFY_CONTAINS(readFile(sample.at("r-ledge.html")), "Cannot be finished");
        // What was exported stays as it was, though it lies in the project's folder.
        QCOMPARE(loadMap(sample.pathOf("yard-export")).value().map.player().jumpHeight, 110.0);
        QCOMPARE(cli({"survey", sample.at("out")}).code, 0);
    }

    void brokenLinksAreNamed_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QStringList>("kinds");
        QTest::newRow("a slip") << "maps/yard.bwmap" << QByteArray("ledge.bwmap") << QByteArray("legde.bwmap")
                                << QStringList{"deadExit yard.bwmap", "unreachedLevel ledge.bwmap"};
        QTest::newRow("no way on") << "maps/yard.bwmap" << QByteArray(R"("next": "ledge.bwmap")")
                                   << QByteArray(R"("exit": true)") << QStringList{"unreachedLevel ledge.bwmap"};
        QTest::newRow("a ring") << "maps/yard.bwmap" << QByteArray("ledge.bwmap") << QByteArray("yard.bwmap")
                                << QStringList{"noEnding yard.bwmap", "unreachedLevel ledge.bwmap"};
        QTest::newRow("a ring of two") << "maps/ledge.bwmap" << QByteArray(R"("exit": true)")
                                       << QByteArray(R"("next": "yard")")
                                       << QStringList{"noEnding yard.bwmap", "noEnding ledge.bwmap"};
        QTest::newRow("no start") << "brushwalk-project.json" << QByteArray("yard") << QByteArray("gone")
                                  << QStringList{"noStart brushwalk-project.json"};
    }
    void brokenLinksAreNamed()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QStringList, kinds);
        const SampleProject sample;
        sample.replace(file, before, after);
        for (const char* command : {"check", "test", "survey"}) {
            const Outcome outcome = cli({command, sample.folder, "--json"});
            QCOMPARE(outcome.code, 1);
            QCOMPARE(kindsIn(outcome), kinds);
        }
        QCOMPARE(cli({"test", sample.folder, "--json"}).lines().value(0)["passed"].toInt(), 1);
    }

    void aLevelWithoutAGoalIsNoEnding()
    {
        const SampleProject sample;
        sample.replace("maps/ledge.bwmap", R"("class": "goal")", R"("class": "destination")");
        QVERIFY(kindsIn(cli({"check", sample.folder, "--json"})).contains("noEnding ledge.bwmap"));
        QCOMPARE(cli({"survey", sample.folder}).code, 1);
    }

    void anExitBehindAnotherLeadsNowhere_data()
    {
        QTest::addColumn<QByteArray>("east");
        QTest::addColumn<QStringList>("kinds");
        QTest::newRow("across the yard") << QByteArray("128")
                                         << QStringList{"noEnding yard.bwmap", "unreachedLevel ledge.bwmap"};
        QTest::newRow("with a way round") << QByteArray("30") << QStringList();
    }
    void anExitBehindAnotherLeadsNowhere()
    {
        QFETCH(const QByteArray, east);
        QFETCH(const QStringList, kinds);
        const SampleProject sample;
        sample.replace(
            "maps/yard.bwmap", R"({"id": 10,)",
            R"({"id": 20, "class": "goal", "properties": {"next": "yard"}, "brushes": [{"id": 21, "box": {"min": [-128, 0, 0], "max": [)" +
                east + R"(, 512, 16]}}]}, {"id": 10,)");
        const Outcome survey = cli({"survey", sample.folder, "--json"});
        QCOMPARE(kindsIn(survey), kinds);
        QCOMPARE(survey.lines().value(0)["finishable"], QJsonValue(kinds.isEmpty()));

        ScriptedSession editor;
        VERIFY_OK(editor.open(sample.pathOf("")));
        const LevelRunner& levels = editor.session.levels;
        QTRY_VERIFY_WITH_TIMEOUT(!levels.rows().empty() && !levels.isBusy(), 120'000);
        QCOMPARE(std::ssize(levels.faults()), kinds.size());
    }

    void aSoundIsFoundInAnyLetterCase()
    {
        const SampleProject sample;
        sample.write("sounds/drip.ogg", readFile(projectFile("tests/runtime/audio/tone.ogg")));
        sample.replace(
            "maps/yard.bwmap", R"({"id": 10,)",
            R"({"id": 20, "class": "sound", "position": [0, 0, 0], "properties": {"file": "../Sounds/DRIP.OGG"}}, {"id": 10,)");
        QCOMPARE(cli({"export", sample.folder, sample.at("out")}).code, 0);
        QCOMPARE(filesIn(sample.at("out")).filter(".ogg").size(), 1);
    }

    void aDamagedLevelLosesNothingElse()
    {
        const SampleProject sample;
        sample.write("maps/yard.bwmap", "{\n\"format\": ");
        const Outcome test = cli({"test", sample.folder, "--json"});
        QCOMPARE(test.code, 2);
        VERIFY_CONTAINS(test.errors, "yard.bwmap:2");
        QCOMPARE(test.lines().value(0)["passed"].toInt(), 1);
        QCOMPARE(kindsIn(test), QStringList());
        QCOMPARE(cli({"survey", sample.folder, "--json"}).lines().value(0)["finishable"], QJsonValue());
        QCOMPARE(cli({"export", sample.folder, sample.at("../out")}).code, 2);
        QVERIFY(!QFile::exists(sample.at("../out")));
    }

    void nothingIsProvedWithoutRoutesOrWithADamagedProject()
    {
        const SampleProject sample;
        sample.replace("maps/ledge.bwmap", R"("routes")", R"("notes")");
        QCOMPARE(cli({"test", sample.folder}).code, 3);
        sample.write("brushwalk-project.json", "{");
        for (const QString& subject : {sample.folder, sample.at("maps/yard.bwmap")}) {
            const Outcome outcome = cli({"survey", subject});
            QCOMPARE(outcome.code, 2);
            VERIFY_CONTAINS(outcome.errors, "brushwalk-project.json:1");
        }
    }

    void anExportHasOnlyWhatIsUsedAndPlaysTheSame()
    {
        const SampleProject sample;
        sample.write("art/tiles.png", encoded(plainImage(Qt::red)));
        sample.write("art/unused.png", encoded(plainImage(Qt::blue)));
        const QString out = sample.at("../out");
        const Outcome outcome = cli({"export", sample.folder, out, "--tester"});
        QCOMPARE(outcome.code, 0);
        VERIFY_CONTAINS(outcome.output, "maps/ledge.bwmap: Can always be finished. Routes: 1 passes");
        QCOMPARE(filesIn(out), (QStringList{"assets/images/tiles.png", "brushwalk-project.json", "maps/ledge.bwmap",
                                            "maps/yard.bwmap"}));
        const Map exported = loadMap(sample.pathOf("../out/maps/yard.bwmap")).value().map;
        QCOMPARE(fingerprintOf(exported), fingerprintOf(loadMap(sample.pathOf("maps/yard.bwmap")).value().map));
        QCOMPARE(MaterialLibrary(exported).image("tiles").pixelColor(0, 0), QColor(Qt::red));
        QVERIFY(exported.project()->build->isForTesters);
        const LevelLabel label = labelOf(exported, sample.pathOf("../out/maps/yard.bwmap"));
        QCOMPARE(label.level, std::string("maps/yard.bwmap"));
        VERIFY_CONTAINS(outcome.output, "tester's build " + QByteArray::fromStdString(label.build));

        // Each level keeps its own idea of a material.
        sample.write("own/tiles.png", encoded(plainImage(Qt::green)));
        sample.replace("maps/ledge.bwmap", R"("brushes")", R"("look": {"textures": ["../own"]}, "brushes")");
        QCOMPARE(cli({"export", sample.folder, out}).code, 0);
        const Map ledge = loadMap(sample.pathOf("../out/maps/ledge.bwmap")).value().map;
        QCOMPARE(MaterialLibrary(ledge).image("tiles").pixelColor(0, 0), QColor(Qt::green));
        QCOMPARE(MaterialLibrary(loadMap(sample.pathOf("../out/maps/yard.bwmap")).value().map)
                     .image("tiles")
                     .pixelColor(0, 0),
                 QColor(Qt::red));
        QVERIFY(!ledge.project()->build->isForTesters && ledge.project()->build->name != label.build);
    }

    void aLoneExportNamesItsLevelAndBuild()
    {
        const SampleProject sample;
        QCOMPARE(cli({"export", sample.at("maps/yard.bwmap"), sample.at("../out")}).code, 0);
        const LevelLabel label =
            labelOf(loadMap(sample.pathOf("../out")).value().map, sample.pathOf("../out/map.bwmap"));
        QCOMPARE(label.level, std::string("maps/yard.bwmap"));
        QCOMPARE(label.build.size(), 8U);
    }

    void anExportReplacesOnlyItsOwn()
    {
        const SampleProject sample;
        const QStringList before = filesIn(sample.folder);
        sample.write("../mine/maps/yard.bwmap", "mine");
        sample.write("../mine.zip", "mine");
        for (const char* destination : {"", "maps", "..", "../mine", "../mine.zip"}) {
            QCOMPARE(cli({"export", sample.folder, sample.at(destination)}).code, 2);
        }
        QCOMPARE(filesIn(sample.folder), before);
        QCOMPARE(filesIn(sample.at("../mine")), QStringList("maps/yard.bwmap"));
        QCOMPARE(readFile(sample.at("../mine.zip")), "mine");
        for (const char* archive : {"../é.zip", "../é.zip", "../é.tar.gz", "../é.tar.gz"}) {
            QCOMPARE(cli({"export", sample.folder, sample.at(archive)}).code, 0);
        }
        QCOMPARE(run("tar", {"-xf", sample.at("../é.tar.gz"), "-C", sample.scratch.path()}).code, 0);
        QCOMPARE(cli({"check", sample.at("../é")}).code, 0);
    }

    void aLevelFromOutsideIsPackedOnlyWhenAllowed()
    {
        const SampleProject sample;
        const QString other = sample.write("../private/other.bwmap", readFile(sample.at("maps/yard.bwmap")));
        sample.replace("maps/ledge.bwmap", R"("exit": true)", "\"next\": \"" + other.toUtf8() + "\"");
        const Outcome refused = cli({"export", sample.folder, sample.at("../out")});
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.errors, "private/other.bwmap");
        QCOMPARE(cli({"export", sample.folder, sample.at("../out"), "--assets", sample.at("../private")}).code, 0);
        VERIFY_CONTAINS(readFile(sample.at("../out/game/maps/ledge.bwmap")), R"("next": "../../private/other.bwmap")");
    }

    void aMapThatLeavesItsProjectPlaysAsBefore()
    {
        const SampleProject sample;
        QCOMPARE(cli({"convert", sample.at("maps/ledge.bwmap"), sample.at("../converted.bwmap")}).code, 0);
        QCOMPARE(cli({"test", sample.at("../converted.bwmap")}).code, 0);
        ScriptedSession editor;
        VERIFY_OK(editor.open(sample.pathOf("maps/ledge.bwmap")));
        VERIFY_OK(editor.saveAs(sample.pathOf("copy.bwmap")));
        QVERIFY(!readFile(sample.at("copy.bwmap")).contains("jumpHeight"));
        VERIFY_OK(editor.saveAs(sample.pathOf("../saved.bwmap")));
        QVERIFY(editor.session.project.current() == nullptr);
        QCOMPARE(editor.document.map().player().jumpHeight, 110.0);
        QCOMPARE(cli({"test", sample.at("../saved.bwmap")}).code, 0);
    }

    void theSampleGameCanAlwaysBeFinished()
    {
        const QString game = projectFile("maps/last-light");
        for (const char* command : {"check", "test"}) {
            const Outcome outcome = cli({command, game});
            QVERIFY2(outcome.code == 0, (outcome.output + outcome.errors).constData());
        }
        const Outcome survey = cli({"survey", game, "--json", "--fail-on", "note"});
        QCOMPARE(survey.code, 0);
        QCOMPARE(survey.lines().value(0)["finishable"], QJsonValue(true));
        QCOMPARE(survey.lines().value(0)["levels"].toArray().size(), 3);
    }

    void theSampleGameIsCopiedWholeAndOverNothing()
    {
        const QTemporaryDir scratch;
        const QString copy = scratch.filePath("copy");
        ScriptedSession editor;
        editor.user.paths = {copy.toStdString(), copy.toStdString()};
        QVERIFY(editor.session.project.askAndCopySample());
        QCOMPARE(editor.document.path().filename(), "harbour.bwmap");
        QCOMPARE(filesIn(copy), filesIn(projectFile("maps/last-light")));
        for (const QString& file : filesIn(copy)) {
            QVERIFY(readFile(copy + '/' + file) == readFile(projectFile("maps/last-light/" + file)));
        }
        writeFile(copy + "/foundry.bwmap", "mine");
        QVERIFY(!editor.session.project.askAndCopySample());
        QCOMPARE(readFile(copy + "/foundry.bwmap"), "mine");
    }

    void aSessionFollowsTheProjectsFile()
    {
        const SampleProject sample;
        sample.replace("brushwalk-project.json", "yard", "gone");
        ScriptedSession editor;
        ProjectFiles& project = editor.session.project;
        VERIFY_OK(editor.open(sample.pathOf("")));
        QCOMPARE(editor.document.path(), sample.pathOf("maps/ledge.bwmap"));
        const auto retitle = [](Project& edited) {
            edited.title = "New";
            return Result<void>();
        };
        QVERIFY(project.change("Retitle", retitle));
        VERIFY_CONTAINS(readFile(sample.at("brushwalk-project.json")), "A. N. Other");

        sample.replace("brushwalk-project.json", "110", "30");
        QVERIFY(!project.undo());
        QCOMPARE(editor.session.snapshots.current().map().player().jumpHeight, 30.0);
        QVERIFY(!editor.session.files.hasUnsavedWork());

        sample.write("brushwalk-project.json", "{");
        QVERIFY(!project.change("Retitle", retitle));
        QCOMPARE(readFile(sample.at("brushwalk-project.json")), "{");
        QCOMPARE(editor.document.map().player().jumpHeight, 30.0);
    }

    void aMapThatIsOnlyInstancedIsNoLevel()
    {
        const SampleProject sample;
        const auto holding = [](const QByteArray& file) {
            return QByteArray(
                       R"({"format": "brushwalk-map", "version": 2, "entities": [{"class": "instance", "properties": {"file": "FILE"}}]})")
                .replace("FILE", file);
        };
        const QByteArray block =
            R"({"format": "brushwalk-map", "version": 1, "brushes": [{"box": {"min": [0, -512, 0], "max": [8, -500, 8]}}]})";
        sample.write("parts/brick.bwmap", block);
        sample.write("parts/arch.bwmap", holding("Brick.bwmap"));
        sample.write("parts/spare.bwmap", block);
        sample.write("prefabs/unused.bwmap", holding("../parts/spare.bwmap"));
        sample.replace("maps/yard.bwmap", R"("version": 1,)", R"("version": 2,)");
        sample.replace(
            "maps/yard.bwmap", R"("entities": [)",
            R"("entities": [{"class": "instance", "id": 900, "properties": {"file": "..\\parts\\arch.bwmap"}},)");
        QCOMPARE(kindsIn(cli({"check", sample.folder, "--json"})), QStringList());
        QCOMPARE(cli({"export", sample.folder, sample.at("out")}).code, 0);
        QCOMPARE(filesIn(sample.at("out")).filter(".bwmap"), (QStringList{"maps/ledge.bwmap", "maps/yard.bwmap"}));

        sample.write("maps/ring.bwmap", holding("ring.bwmap"));
        VERIFY_CONTAINS(cli({"check", sample.folder}).errors, "ring.bwmap holds itself");
    }

    void soundsAreFoundInTheProjectOrFailTheCheck()
    {
        const SampleProject sample;
        sample.replace(
            "maps/yard.bwmap", R"("entities": [)",
            R"("entities": [{"class": "sound", "id": 900, "position": [0, 0, 0], "properties": {"file": "C:\\old\\Drip.wav"}},)");
        sample.replace("maps/ledge.bwmap", R"("entities": [)", R"("look": {"music": "theme.wav"}, "entities": [)");
        const auto kinds = [&] { return kindsIn(cli({"check", sample.folder, "--json"})); };
        QCOMPARE(kinds(), (QStringList{"missingSound yard.bwmap", "missingSound ledge.bwmap"}));
        sample.write("sounds/drip.wav", sampleWav(64));
        sample.write("sounds/theme.wav", "not a sound");
        QCOMPARE(kinds(), QStringList("missingSound ledge.bwmap"));
        VERIFY_CONTAINS(cli({"check", sample.folder}).output, "sounds/theme.wav");
        sample.write("sounds/theme.wav", sampleWav(32));
        QCOMPARE(kinds(), QStringList());
        QCOMPARE(cli({"export", sample.folder, sample.at("out")}).code, 0);
        QCOMPARE(filesIn(sample.at("out")).filter(".wav").size(), 2);
        for (const char* level : {"maps/yard.bwmap", "maps/ledge.bwmap"}) {
            const QString moved = sample.scratch.filePath(QFileInfo(level).fileName());
            QCOMPARE(cli({"convert", sample.at(level), moved}).code, 0);
            VERIFY_CONTAINS(readFile(moved), "game/sounds/");
        }
    }

    void anUntitledMapBecomesLevel1()
    {
        const QTemporaryDir scratch;
        ScriptedSession editor;
        editor.document.replace(starterLevel());
        editor.user.paths = {scratch.filePath("game").toStdString()};
        editor.user.answers = {Answer::Yes};
        QVERIFY(editor.session.project.askAndCreate());
        QCOMPARE(editor.user.questions.size(), 1);
        QCOMPARE(editor.document.path().filename().string(), std::string("level1.bwmap"));
    }
};

REGISTER_SUITE(ProjectCommandsTest);

} // namespace brushwalk::test::projectCommandsSuite

#include "ProjectCommandsTest.moc"
