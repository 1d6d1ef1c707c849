#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace brushwalk::test::surveyCommandSuite {
namespace {

/// A floor without walls, so with one hole.
QByteArray ledgeWith(const QByteArray& entities)
{
    return R"({"format": "brushwalk-map", "version": 1, )"
           R"("brushes": [{"box": {"min": [-200, -16, -200], "max": [200, 0, 200]}}], "entities": [)" +
           entities + "]}";
}

constexpr const char* spawn = R"({"class": "spawn", "position": [0, 0, 0]})";

/// How many of each element the text has; none if it is not well-formed.
QMap<QString, int> elementsOf(const QByteArray& text)
{
    QMap<QString, int> counts;
    QXmlStreamReader reader(text);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement) {
            ++counts[reader.name().toString()];
        }
    }
    return reader.hasError() ? QMap<QString, int>() : counts;
}

} // namespace

/// `brushwalk-cli survey` and `check`, as a studio's CI runs them.
class SurveyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void writesWalksThatReplay()
    {
        const QString map = writeFile(m_folder.filePath("ledge.bwmap"), ledgeWith(spawn));
        const Outcome surveyed = cli({"survey", map, "--json", "--out", m_folder.filePath("new/walks"), "--jobs", "2"});
        QCOMPARE(surveyed.code, 1);
        const QJsonObject result = surveyed.lines().at(0);
        QCOMPARE(result["complete"], true);
        QCOMPARE(result["reachableArea"], 400 * 400);
        QCOMPARE(result["findings"].toArray().size(), 1);
        const QJsonObject hole = result["findings"].toArray().first().toObject();
        QCOMPARE(hole["kind"], "hole");
        const Outcome walked = cli({"walk", map, hole["walk"].toString(), "--json"});
        QCOMPARE(walked.code, 0);
        QVERIFY(walked.lines().at(0)["position"].toArray().at(1).toDouble() < -16);
    }

    void passesWhenAllIsAccepted()
    {
        const char* const marker =
            R"(, {"class": "accepted", "position": [0, 0, 0], "properties": {"kind": "hole", "radius": 360}})";
        const QString map = writeFile(m_folder.filePath("meant.bwmap"), ledgeWith(QByteArray(spawn) + marker));
        QCOMPARE(cli({"survey", map, "--junit", m_folder.filePath("meant.xml")}).code, 0);
        const QMap<QString, int> junit = elementsOf(readFile(m_folder.filePath("meant.xml")));
        QCOMPARE(junit["skipped"], 1);
        QCOMPARE(junit["failure"], 0);
    }

    void namesStayTextInReports()
    {
        const char* const goal = R"(, {"class": "goal", "name": "<script>&</script>", "position": [0, 900, 0]})";
        const QString map = writeFile(m_folder.filePath("<b>&.bwmap"), ledgeWith(QByteArray(spawn) + goal));
        QCOMPARE(
            cli({"survey", map, "--junit", m_folder.filePath("r.xml"), "--html", m_folder.filePath("r.html")}).code, 1);
        QCOMPARE(elementsOf(readFile(m_folder.filePath("r.xml")))["failure"], 2);
        const QMap<QString, int> page = elementsOf(readFile(m_folder.filePath("r.html")));
        QCOMPARE(page["svg"], 2);
        QCOMPARE(page["a"], 1);
        QCOMPARE(page["tr"], 3);
        QVERIFY(page["polygon"] > 0 && !page.contains("script") && !page.contains("b"));
    }

    void aSkipIsANoteThatFailsOnlyIfAsked()
    {
        const char* const rest =
            R"(, {"class": "accepted", "position": [0, 0, 0], "properties": {"kind": "hole", "radius": 360, "note": "A raft"}}, )"
            R"({"class": "goal", "position": [150, 0, 0]}, {"class": "item", "name": "key", "position": [-150, 0, 0]}, )"
            R"({"class": "goal", "position": [0, 0, 150], "properties": {"exit": true}}, )"
            R"({"class": "relay", "position": [0, 0, 0], "properties": {"needs": ["key"], "spends": true}})";
        const QString map = writeFile(m_folder.filePath("skip.bwmap"), ledgeWith(QByteArray(spawn) + rest));
        const Outcome surveyed = cli(
            {"survey", map, "--json", "--out", m_folder.filePath("skip"), "--junit", m_folder.filePath("skip.xml")});
        QCOMPARE(surveyed.code, 0);
        const QJsonObject result = surveyed.lines().at(0);
        QCOMPARE(result["finishable"], true);
        QCOMPARE(result["findings"][0]["reason"], "A raft");
        QCOMPARE(result["findings"][1]["severity"], "note");
        QCOMPARE(cli({"walk", map, result["walk"].toString()}).code, 0);
        QCOMPARE(elementsOf(readFile(m_folder.filePath("skip.xml")))["failure"], 0);
        QCOMPARE(cli({"survey", map, "--fail-on", "note"}).code, 1);
    }

    void storedReportsServeAsBaselines()
    {
        const QByteArray stored = readFile(projectFile("tests/samples/version1.surveyed.bwmap"));
        const QByteArray marker =
            R"({"class": "accepted", "position": [0, 0, 0], "properties": {"kind": "hole", "radius": 360}}, )";
        const QByteArray sound = QByteArray(stored).replace(R"({"id": 2,)", marker + R"({"id": 2,)");
        const QString same = writeFile(m_folder.filePath("same.bwmap"), sound);
        const QString cut = writeFile(m_folder.filePath("cut.bwmap"),
                                      QByteArray(sound).replace("[-100, -16, -100]", "[-20, -16, -20]"));
        for (const char* report : {"tests/samples/version1.survey.json", "tests/samples/version2.survey.json"}) {
            QCOMPARE(cli({"survey", same, "--baseline", projectFile(report)}).code, 0);
            const Outcome smaller = cli({"survey", cut, "--baseline", projectFile(report)});
            QCOMPARE(smaller.code, 1);
            VERIFY_CONTAINS(smaller.output, "Lost since the baseline: 25,600 square units");
        }
    }

    void refusesBadUsage()
    {
        const QString map = writeFile(m_folder.filePath("ledge.bwmap"), ledgeWith(spawn));
        for (const QStringList& options : {QStringList{"--jobs", "0"},
                                           {"--seconds", "-1"},
                                           {"--fail-on", "never"},
                                           {"--baseline", map},
                                           {"--baseline", m_folder.filePath("absent.json")},
                                           {"--seconds", "nan"},
                                           {"--out", map},
                                           {"--html", m_folder.filePath("absent/r.html")}}) {
            const Outcome refused = cli(QStringList{"survey", map} + options);
            QCOMPARE(refused.code, 2);
            QVERIFY(refused.output.isEmpty() && !refused.errors.isEmpty());
        }
    }

    void checkAndExportListProblems()
    {
        QCOMPARE(cli({"check", writeFile(m_folder.filePath("ledge.bwmap"), ledgeWith(spawn))}).code, 0);
        const QString map = writeFile(m_folder.filePath("bare.bwmap"), ledgeWith(""));
        const Outcome checked = cli({"check", map, "--json"});
        QCOMPARE(checked.code, 1);
        QCOMPARE(checked.lines().at(0)["problems"].toArray().first().toObject()["kind"], "noSpawn");
        VERIFY_CONTAINS(cli({"export", map, m_folder.filePath("game")}).errors, "warning: the map has no spawn");
    }

private:
    QTemporaryDir m_folder;
};

REGISTER_SUITE(SurveyCommandTest);

} // namespace brushwalk::test::surveyCommandSuite

#include "SurveyCommandTest.moc"
