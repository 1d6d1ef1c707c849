#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace brushwalk::test::gateSuite {
namespace {

/// A closed room, with the goal at its far end.
QByteArray roomWith(const QByteArray& routes)
{
    Map map;
    addBox(map, {-116, -16, -416}, {116, 0, 116});
    for (const double side : {-116.0, 100.0}) {
        addBox(map, {side, 0, -416}, {side + 16, 300, 116});
        addBox(map, {-100, 0, side > 0 ? 100 : -416}, {100, 300, side > 0 ? 116 : -400});
    }
    addEntity(map, R"("class": "spawn", "name": "start", "position": [0, 0, 0])");
    addEntity(map, R"("class": "info_player_deathmatch", "position": [0, 0, -200])");
    addEntity(map, R"("class": "goal", "position": [0, 20, -350])");
    map.routes = {{routes.toStdString()}};
    return QByteArray::fromStdString(writeMap(map));
}

QByteArray routeWith(const QByteArray& inputs, const QByteArray& expectation = "reach")
{
    return QByteArray(R"({"format": "brushwalk-walk", "name": "ahead", "inputs": [INPUTS], "expect": [EXPECT]})")
        .replace("EXPECT", R"({"KIND": {"min": [-50, -50, -400], "max": [50, 50, -100]}})")
        .replace("KIND", expectation)
        .replace("INPUTS", inputs);
}

constexpr const char* forward = R"({"ticks": 90, "forward": 1})";

/// A line for each case: its suite, its name, and the element inside it.
QStringList casesIn(const QString& file)
{
    QStringList cases;
    QXmlStreamReader xml(readFile(file));
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name().startsWith(u"testsuite")) {
            continue;
        }
        if (xml.name() == u"testcase") {
            cases.append(xml.attributes().value("classname").toString() + ": " +
                         xml.attributes().value("name").toString());
        } else {
            cases.last() += ": " + xml.name().toString();
        }
    }
    return cases;
}

} // namespace

/// What a studio's CI sees of `test` and `survey`.
class GateTest : public QObject {
    Q_OBJECT

    const QTemporaryDir folder;
    const QString junit = folder.filePath("out.xml");
    const QString bare = writeFile(folder.filePath("bare.bwmap"), roomWith(""));
    const QString routed = writeFile(folder.filePath("routed.bwmap"), roomWith(routeWith(forward)));

private slots:
    void anIncompleteSurveyExits3()
    {
        QCOMPARE(cli({"survey", bare, "--junit", junit}).code, 0);
        QCOMPARE(casesIn(junit), QStringList("bare.bwmap: explore"));
        QCOMPARE(cli({"survey", bare, "--seconds", "1e-9", "--junit", junit}).code, 3);
        QCOMPARE(casesIn(junit), QStringList("bare.bwmap: explore: error"));
    }

    void aSurveySaysWhenThereIsNoGoal()
    {
        QVERIFY(!cli({"survey", bare}).output.contains("no goal"));
        const QString aimless = writeFile(folder.filePath("aimless.bwmap"), roomWith("").replace("goal", "finish"));
        VERIFY_CONTAINS(cli({"survey", aimless}).output, "The map has no goal.");
    }

    void aTestWithNoRouteExits3()
    {
        QCOMPARE(cli({"test", bare, "--junit", junit}).code, 3);
        QCOMPARE(casesIn(junit), QStringList("bare.bwmap: routes: error"));
        QCOMPARE(cli({"test", bare, routed, "--junit", junit}).code, 0);
        QCOMPARE(casesIn(junit), QStringList({"bare.bwmap: routes: skipped", "routed.bwmap: ahead"}));
    }

    void aMissingMapIsAnErrorBesideTheRest()
    {
        const QString absent = folder.filePath("absent.bwmap");
        QCOMPARE(cli({"test", absent, routed, "--junit", junit}).code, 2);
        QCOMPARE(casesIn(junit), QStringList({"absent.bwmap: open: error", "routed.bwmap: ahead"}));
        QCOMPARE(cli({"survey", absent, "--junit", junit}).code, 2);
        QCOMPARE(casesIn(junit), QStringList("absent.bwmap: open: error"));
    }

    void aRouteThatShowsNothingFails()
    {
        for (const auto& [route, why] : {std::pair(routeWith(QByteArray(R"({"noClip": true}, )") + forward), "no-clip"),
                                         {routeWith("", "avoid"), "no ticks"}}) {
            const Outcome outcome = cli({"test", writeFile(folder.filePath("cheat.bwmap"), roomWith(route))});
            QCOMPARE(outcome.code, 1);
            VERIFY_CONTAINS(outcome.output, why);
            QVERIFY(!outcome.output.contains("expected to"));
            QCOMPARE(cli({"walk", bare, writeFile(folder.filePath("cheat.walk"), route)}).code, 3);
        }
        const QByteArray buried = roomWith(routeWith(forward, "avoid"))
                                      .replace("[116, 0, 116]", "[9000, 9000, 9000]")
                                      .replace("[-116, -16, -416]", "[-9000, -9000, -9000]");
        VERIFY_CONTAINS(cli({"test", writeFile(folder.filePath("cheat.bwmap"), buried)}).output,
                        "starts inside a solid");
    }

    void casesCanBeToldApartAndNameNoFolder()
    {
        QVERIFY(QDir(folder.path()).mkdir("more"));
        const QString twins = writeFile(folder.filePath("more/routed.bwmap"),
                                        roomWith(routeWith(forward) + "," + routeWith(forward, "avoid")));
        QCOMPARE(cli({"test", routed, twins, folder.filePath("absent.bwmap"), "--junit", junit}).code, 2);
        QCOMPARE(casesIn(junit), QStringList({"routed.bwmap: ahead", "more/routed.bwmap: ahead",
                                              "more/routed.bwmap: ahead (2): failure", "absent.bwmap: open: error"}));
        const QByteArray name = QDir(folder.path()).dirName().toUtf8();
        QVERIFY(!readFile(junit).contains(name));
        const QString page = folder.filePath("out.html");
        QCOMPARE(cli({"survey", bare, "--junit", junit, "--html", page}).code, 0);
        QVERIFY(!readFile(junit).contains(name) && !readFile(page).contains(name));
    }

    void theStartCanBeChosenAndFindingsNameIt()
    {
        const QString map =
            writeFile(folder.filePath("high.bwmap"), roomWith("").replace("[0, 20, -350]", "[0, 900, 0]"));
        for (const auto& [options, spawn] :
             {std::pair(QStringList(), 6), {{"--spawn", "start"}, 6}, {{"--spawn", "info_player_deathmatch"}, 7}}) {
            const Outcome outcome = cli(QStringList{"survey", map, "--json"} + options);
            QCOMPARE(outcome.code, 1);
            QCOMPARE(outcome.lines().at(0)["findings"].toArray().at(0).toObject()["spawn"], spawn);
        }
        const Outcome refused = cli({"survey", map, "--spawn", "strat", "--junit", junit});
        QCOMPARE(casesIn(junit), QStringList("high.bwmap: open: error"));
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.errors, R"(did you mean "start")");
    }

    void aTableSaysWhatWasAssumed()
    {
        const QString steps = writeFile(folder.filePath("steps.csv"), "12,12,12\n12,S,4\n12,12,12\n");
        VERIFY_CONTAINS(cli({"info", steps}).errors, "read as blocks of 128 units");
        QCOMPARE(cli({"info", steps, "--height", "12"}).errors, QByteArray());
        const QString labelled = writeFile(folder.filePath("labelled.csv"), "W,200,200\nW,S,200\nW,200,200\n");
        VERIFY_CONTAINS(cli({"info", labelled}).errors, R"(column A, with "W", was taken for labels)");
    }
};

REGISTER_SUITE(GateTest);

} // namespace brushwalk::test::gateSuite

#include "GateTest.moc"
