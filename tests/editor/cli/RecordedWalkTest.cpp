#include "runtime/map/Fingerprint.h"
#include "runtime/sim/Walk.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace brushwalk::test::recordedWalkSuite {

/// Walks that know their map, and routes that a map carries.
class RecordedWalkTest : public QObject {
    Q_OBJECT

    const QString map = projectFile("tests/samples/version1.routes.bwmap");
    const QString walk = projectFile("tests/samples/version1.recorded.walk");
    const QTemporaryDir folder;

    QString changed(const QString& file, const char* before, const char* after) const
    {
        if (!readFile(file).contains(before)) {
            throw std::runtime_error(std::string("the sample lacks ") + before);
        }
        return writeFile(folder.filePath("changed." + file.section('.', -1)), readFile(file).replace(before, after));
    }

private slots:
    void theSamplesAreReadAndWrittenWhole()
    {
        QCOMPARE(writeWalk(loadWalk(walk.toStdString()).value()), readFile(walk).toStdString());
        const Map level = loadMap(map.toStdString()).value().map;
        QCOMPARE(level.routes.size(), 2U);
        QCOMPARE(writeMap(level), readFile(map).toStdString());
        QCOMPARE(pinned(parseWalk(level.routes[1], {}).value()).json, level.routes[1].json);
    }

    void onItsOwnMapAWalkIsHeldToItsHashes()
    {
        const Outcome same = cli({"walk", map, walk});
        QCOMPARE(same.code, 0);
        QCOMPARE(same.errors, "");
        VERIFY_CONTAINS(same.output, "stepped up 32; the limit is 41");

        const QString tampered = changed(walk, R"("strafe": 1)", R"("strafe": 0.9)");
        QCOMPARE(cli({"export", map, folder.filePath("game")}).code, 0);
        for (const QString& place : {map, folder.filePath("game")}) {
            const Outcome diverged = cli({"walk", place, tampered});
            QCOMPARE(diverged.code, 1);
            VERIFY_CONTAINS(diverged.errors, "diverges from its recording on tick 61");
        }
        const Outcome longer = cli({"walk", map, changed(walk, R"("ticks": 20)", R"("ticks": 21)")});
        QCOMPARE(longer.code, 1);
        VERIFY_CONTAINS(longer.errors, "has 81 ticks, but its recording has 80 hashes");
    }

    void elsewhereOnlyExpectationsCount()
    {
        const Outcome lowered = cli({"walk", changed(map, "[500, 32, -100]", "[500, 30, -100]"), walk});
        QCOMPARE(lowered.code, 0);
        VERIFY_CONTAINS(lowered.errors, "recorded on another map or on another version of this one (step.bwmap)");
        const Outcome raised = cli({"walk", changed(map, "[500, 32, -100]", "[500, 44, -100]"), walk});
        QCOMPARE(raised.code, 1);
        QVERIFY(raised.errors.contains("expected to reach") && !raised.errors.contains("diverges"));

        const QString older =
            changed(changed(walk, R"("simulation": 1)", R"("simulation": 0)"), R"("strafe": 1)", R"("strafe": 0.9)");
        const Outcome old = cli({"walk", map, older});
        QCOMPARE(old.code, 0);
        VERIFY_CONTAINS(old.errors, "recorded by an older version of the simulation");
    }

    void theFingerprintHoldsOnlyWhatPlayDependsOn()
    {
        const auto fingerprint = [](const QString& file) {
            return fingerprintOf(loadMap(file.toStdString()).value().map);
        };
        const std::string own = fingerprint(map);
        QCOMPARE(fingerprint(changed(map, R"("material": "stone")", R"("material": "wood")")), own);
        QCOMPARE(fingerprint(changed(map, "up the step", "renamed")), own);
        QVERIFY(fingerprint(changed(map, R"("material": "stone")", R"("contents": ["clip"])")) != own);
        QVERIFY(fingerprint(changed(map, R"("default")", R"("default", "gravity": 900)")) != own);
    }

    void aBrokenOrForeignWalkIsRefusedByLine()
    {
        const auto refusalOf = [&](const QString& file) {
            const Outcome outcome = cli({"walk", map, file});
            return outcome.code == 2 ? outcome.errors : "exit code " + QByteArray::number(outcome.code);
        };
        VERIFY_CONTAINS(refusalOf(map), R"(:2: "format" must be "brushwalk-walk", not "brushwalk-map")");
        VERIFY_CONTAINS(refusalOf(writeFile(folder.filePath("cut.walk"), readFile(walk).chopped(300))), "cut.walk:");
        VERIFY_CONTAINS(refusalOf(writeFile(folder.filePath("png.walk"), "\x89PNG\r\n")), "png.walk:1:");
        VERIFY_CONTAINS(refusalOf(changed(walk, R"("hashes": [)", R"("hashes": ["12 xyz",)")),
                        "must be 8 hexadecimal digits");
        VERIFY_CONTAINS(refusalOf(changed(walk, R"("version": 1)", R"("version": 2)")), "newer than this Brushwalk");
    }

    void keysThatWereFreeForNotesStillAre()
    {
        VERIFY_OK(parseWalk(R"({"format": "brushwalk-walk", "name": 7, "recorded": {"by": "me"}, "inputs": []})", {}));
        for (const char* routes : {R"("north")", R"([{"to": 3}])", "[]"}) {
            const Map own = mapFrom(std::string(R"("routes": )") + routes);
            QVERIFY(own.routes.empty() && writeMap(own).contains(routes));
        }
    }

    void routesPassAndFail()
    {
        const Outcome passing = cli({"test", map, "--json"});
        QCOMPARE(passing.code, 0);
        QCOMPARE(passing.lines().at(0)["passed"], 2);

        const QString raised =
            changed(changed(map, "[500, 32, -100]", "[500, 44, -100]"), "up the step", R"(=1+1 <b>&\"\u0001]]>)");
        const Outcome failing = cli({"test", map, raised, "--junit", folder.filePath("out.xml")});
        QCOMPARE(failing.code, 1);
        VERIFY_CONTAINS(failing.output, "3 passed, 1 failed");
        VERIFY_CONTAINS(failing.output, "changed.bwmap:13: expected to reach");
        VERIFY_CONTAINS(failing.output, "held longest by brush 2 from tick 24: step is 44 high");
        QStringList elements;
        QXmlStreamReader xml(readFile(folder.filePath("out.xml")));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                elements.append(xml.name().toString() + " " +
                                xml.attributes().value(xml.name() == u"testsuite" ? "failures" : "name").toString());
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elements.mid(4),
                 QStringList({"testsuite 1", "testcase =1+1 <b>&\"\uFFFD]]>", "failure ", "testcase stays below"}));
    }

    void noReportIsWrittenOverItsMap()
    {
        const QString copy = writeFile(folder.filePath("copy.bwmap"), readFile(map));
        QCOMPARE(cli({"test", map, copy, "--junit", copy}).code, 2);
        QCOMPARE(cli({"survey", copy, "--html", folder.filePath("./copy.bwmap")}).code, 2);
        QCOMPARE(run(programPath("brushwalk-play"), {copy, "--record", copy}).code, 2);
        QCOMPARE(readFile(copy), readFile(map));
    }

    void aRouteThatCannotTestFailsAndLeavesTheMapOpen()
    {
        for (const auto& [before, after, message] : {std::tuple(R"("forward")", R"("foward")", "did you mean"),
                                                     {R"("name": "start")", R"("name": "other")", "unknown spawn"},
                                                     {R"("expect")", R"("remarks")", "tests nothing"}}) {
            const QString file = changed(map, before, after);
            const Outcome outcome = cli({"test", file});
            QCOMPARE(outcome.code, 1);
            VERIFY_CONTAINS(outcome.output, message);
            QCOMPARE(cli({"info", file}).code, 0);
        }
        QCOMPARE(cli({"test", map, folder.filePath("absent.bwmap")}).code, 2);
    }
};

REGISTER_SUITE(RecordedWalkTest);

} // namespace brushwalk::test::recordedWalkSuite

#include "RecordedWalkTest.moc"
