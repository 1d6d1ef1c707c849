#include "editor/analysis/Checks.h"
#include "editor/formats/Formats.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace brushwalk::test::checksSuite {
namespace {

std::string kindsIn(const Map& map)
{
    std::vector<std::string> kinds;
    for (const MapProblem& problem : checkMap(map, CollisionWorld(map))) {
        kinds.emplace_back(nameOf(problem.kind));
    }
    return joined(kinds, " ");
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void samplesHaveNoProblems()
    {
        const QFileInfoList samples = QDir(projectFile("maps")).entryInfoList({"*.bwmap"});
        QVERIFY(!samples.empty());
        for (const QFileInfo& file : samples) {
            QCOMPARE(kindsIn(openMap(file.filePath().toStdString()).value().map),
                     std::string(file.baseName() == "faults" ? "spawnInSolid" : ""));
        }
    }

    void findsAndMends_data()
    {
        QTest::addColumn<QString>("brush");
        QTest::addColumn<QString>("entities");
        QTest::addColumn<bool>("hasFix");
        const QString spawn = R"({"class": "spawn", "position": [0, 0, 0]})";
        const QString box = R"("box": {"min": [100, 0, 0], "max": [132, 32, 32]})";
        const auto row = [](const char* kind, const QString& brush, const QString& entities, bool hasFix = true) {
            QTest::newRow(kind) << brush << entities << hasFix;
        };
        row("noSpawn", box, "");
        row("spawnInSolid", box, R"({"class": "spawn", "position": [90, 0, 0]})");
        row("invalidBrush", R"("faces": [{"points": [[0, 0, 0], [0, 0, 1], [1, 0, 0]]}])", spawn);
        row("tinyBrush", R"("box": {"min": [100, 0, 0], "max": [100.25, 32, 32]})", spawn);
        row("duplicateBrush", R"("box": {"min": [-512, -16, -512], "max": [512, 0, 512]})", spawn);
        row("contradictoryFlags", box + R"(, "contents": ["solid", "empty"])", spawn);
        row("missingTarget", box,
            spawn + R"(, {"class": "destination", "name": "plaza", "position": [0, 0, 99]},
                {"class": "teleporter", "properties": {"target": "plasa"}, "brushes": [{)" +
                box + "}]}");
        row("looseWiring", box, spawn + R"(, {"class": "door"})", false);
        row("outOfBounds", box, spawn + R"(, {"class": "goal", "position": [9000, 0, 0]})", false);
    }
    void findsAndMends()
    {
        QFETCH(QString, brush);
        QFETCH(QString, entities);
        QFETCH(bool, hasFix);
        Map map = mapFrom(R"("brushes": [{"box": {"min": [-512, -16, -512], "max": [512, 0, 512]}}, {)" +
                          brush.toStdString() + R"(}], "entities": [)" + entities.toStdString() + "]");
        QCOMPARE(kindsIn(map), std::string(QTest::currentDataTag()));
        const MapProblem problem = checkMap(map, CollisionWorld(map)).front();
        QCOMPARE(problem.fix.has_value(), hasFix);
        if (hasFix) {
            map.apply(problem.fix->change);
            QCOMPARE(kindsIn(map), std::string());
        }
    }

    void namesAMissingMaterialOnce()
    {
        Map map = floorOnly();
        addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
        addBrush(map, BrushShape::box({{100, 0, 0}, {132, 32, 32}}, "no/such/marble"));
        addBrush(map, BrushShape::box({{200, 0, 0}, {232, 32, 32}}, "NO/such/marble"));
        QCOMPARE(kindsIn(map), std::string("missingMaterial"));
    }

    void namesAMissingModelOnce()
    {
        const QTemporaryDir folder;
        Map map = floorOnly();
        map.folder = folder.path().toStdString();
        map.apply({.look = Look{.avatar = "hero.obj"}});
        addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
        addEntity(map, R"("class": "prop", "position": [200, 0, 0], "properties": {"model": "rock.obj"})");
        addEntity(map, R"("class": "prop", "position": [300, 0, 0], "properties": {"model": "rock.obj"})");
        addEntity(map, R"("class": "actor", "position": [400, 0, 0], "properties": {"model": "monk.obj"})");
        addEntity(map, R"("class": "actor", "omitted": true, "position": [0, 0, 0], "properties": {"model": "x.obj"})");
        QCOMPARE(kindsIn(map), std::string("missingModel missingModel missingModel"));
        QVERIFY(checkMap(map, CollisionWorld(map)).back().message.ends_with(R"("monk.obj", which cannot be found)"));
        for (const char* name : {"hero.obj", "rock.obj", "monk.obj"}) {
            writeFile(folder.filePath(name), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        }
        QCOMPARE(kindsIn(map), std::string());
    }
};

REGISTER_SUITE(ChecksTest);

} // namespace brushwalk::test::checksSuite

#include "ChecksTest.moc"
