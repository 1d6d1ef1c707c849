#include "editor/formats/Conversion.h"
#include "editor/formats/quake/QuakeImport.h"
#include "runtime/sim/Start.h"
#include "tests/editor/formats/QuakeComparison.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace brushwalk::test::corpusSuite {
namespace {

Vec3 fromQuake(const QVariantList& parts)
{
    return {parts.at(0).toDouble(), parts.at(2).toDouble(), -parts.at(1).toDouble()};
}

void addMapRows(bool withBroken)
{
    QTest::addColumn<QString>("path");
    QTest::addColumn<QJsonObject>("expected");
    const QJsonObject all = QJsonDocument::fromJson(readFile(corpusFile("expected.json"))).object();
    for (const QString& path : all.keys()) {
        if (withBroken || !all[path].toObject().contains("error")) {
            QTest::newRow(qPrintable(path)) << corpusFile(path) << all[path].toObject();
        }
    }
}

} // namespace

/// Other people's maps, against what an independent reader found in them.
class CorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFileInfo::exists(corpusFile("expected.json"))) {
            QSKIP("The corpus is absent; set BRUSHWALK_CORPUS to its folder.");
        }
    }

    void agreesWithTheReferenceReader_data() { addMapRows(true); }
    void agreesWithTheReferenceReader()
    {
        QFETCH(QString, path);
        QFETCH(QJsonObject, expected);
        const Result<LoadedMap> loaded = openMap(path.toStdString());
        if (expected.contains("error")) {
            QVERIFY(!loaded);
            QVERIFY(expected["error"].toString().startsWith(QString("line %1:").arg(loaded.error().line)));
            return;
        }
        VERIFY_OK(loaded);
        const Map& map = loaded->map;
        QCOMPARE(std::ssize(map.entities()), expected["entities"].toInt());
        QCOMPARE(std::ssize(map.brushes()), expected["brushes"].toInt());
        QCOMPARE(std::ssize(map.patches()), expected["patches"].toInt());
        QCOMPARE(std::ssize(loaded->warnings), expected["degenerate"].toInt());
        QCOMPARE(map.bounds().isNone(), expected["bounds"].isNull());
        if (const QVariantMap bounds = expected["bounds"].toObject().toVariantMap(); !bounds.isEmpty()) {
            const Bounds box = Bounds::between(fromQuake(bounds["min"].toList()), fromQuake(bounds["max"].toList()));
            COMPARE_NEAR(map.bounds().min, box.min, 1e-3);
            COMPARE_NEAR(map.bounds().max, box.max, 1e-3);
        }

        QVariantList starts = expected["player_starts"].toArray().toVariantList();
        std::ranges::stable_partition(
            starts, [](const QVariant& start) { return start.toMap()["classname"] == "info_player_start"; });
        const std::vector<const Entity*> spawns = map.spawns();
        QCOMPARE(std::ssize(spawns), starts.size());
        const std::string& game = map.game().name;
        const double originAboveFeet = game == "halflife" ? 35 : (game == "hexen2" ? -1 : (game == "doom3" ? 0 : 23));
        for (int index = 0; index < starts.size(); ++index) {
            const QVariantMap start = starts[index].toMap();
            QCOMPARE(spawns[index]->origin(),
                     fromQuake(QVariant(start["origin"].toString().split(' ')).toList()) - Vec3(0, originAboveFeet, 0));
            QCOMPARE(spawns[index]->yaw, start["angle"].toDouble() - 90);
        }
    }

    void comesBackOutAsItCame_data() { addMapRows(false); }
    void comesBackOutAsItCame()
    {
        QFETCH(QString, path);
        const std::string source = readFile(path).toStdString();
        const Map saved = parseMap(writeMap(importQuakeMap(source, "in").value().map), "saved").value().map;
        const Conversion conversion = convertMap(saved, "out.map").value();
        QCOMPARE(joined(conversion.losses, "; "), std::string());
        // Parsed as bytes, so that another encoding would show.
        const std::string& result = conversion.files.written.at("out.map");
        QCOMPARE(
            differenceBetween(parseQuakeEntities(source), parseQuakeEntities(result), !path.contains("mixedFormats")),
            "");
        if (source.starts_with("// Game") || source.starts_with("Version 2")) {
            const auto headerOf = [](const std::string& text) {
                return QByteArray::fromStdString(text.substr(0, text.find("// entity"))).simplified();
            };
            QCOMPARE(headerOf(result), headerOf(source));
        }
    }

    void walksTheSameAfterConversion_data() { addMapRows(false); }
    /// A minute of random play from each start.
    void walksTheSameAfterConversion()
    {
        QFETCH(QString, path);
        const Map map = openMap(path.toStdString()).value().map;
        const std::string text = writeMap(map);
        const Map converted = parseMap(text, "converted").value().map;
        QVERIFY(writeMap(converted) == text);

        std::vector<Placement> starts;
        std::ranges::transform(map.spawns(), std::back_inserter(starts),
                               [](const Entity* spawn) { return placementAt(*spawn); });
        if (starts.empty()) {
            starts.push_back(placeWithoutSpawn(map));
        }
        Random random(10);
        Trial original(map);
        Trial copy(converted);
        for (const Placement& start : starts) {
            for (Trial* trial : {&original, &copy}) {
                trial->simulation = Simulation(trial->map, trial->world, start);
            }
            QVERIFY(!original.state().trapped);
            for (int stretch = 0; stretch < 180; ++stretch) {
                const Input input = random.input();
                QCOMPARE(copy.run(20, input).hash(), original.run(20, input).hash());
            }
        }
        if (map.spawns().empty() && !map.brushes().empty()) {
            QVERIFY(Body(original.world, map.player())
                        .groundBelow(Trial(map, starts.front()).state().position, map.bounds().size().y));
        } else {
            QCOMPARE(original.responded(Response::Land), !map.brushes().empty());
        }
    }

    void e1m1sDoorsLiftsAndWaterWork()
    {
        const Map map = openMap(corpusFile("levels/id/e1m1.map").toStdString()).value().map;
        Trial trial(map, findSpawn(map).value());
        const auto goTo = [&](double x, double z) {
            for (int tick = 0; tick < 300 && glm::length(horizontal(trial.state().position) - Vec3(x, 0, z)) > 24;
                 ++tick) {
                trial.run(1, {.forward = 1, .yaw = yawOf(Vec3(x, 0, z) - trial.state().position) - trial.state().yaw});
            }
        };
        // Through the first door, onto the lift and its button, and over the bridge through the second door.
        goTo(480, -576);
        goTo(-66, -576);
        QCOMPARE(trial.run(200).position.y, -232.0);
        for (const Vec2& place : {Vec2(0, -576), Vec2(0, -760), Vec2(110, -880), Vec2(128, -1100), Vec2(128, -1950)}) {
            trial.run(30);
            goTo(place.x, place.y);
        }
        COMPARE_NEAR(trial.state().position, Vec3(128, -208, -1950), 24.0);

        trial.simulation.restart({{-544, -110, -2750}});
        goTo(-544, -2670);
        QCOMPARE(trial.run(120).position.y, 32.0);
        trial.simulation.restart({{792, -300, -512}});
        QCOMPARE(trial.run(240).position.y, 80.0);

        trial.simulation.restart({{1300, -560, -1400}});
        QCOMPARE(trial.run(200).motion, Motion::Swimming);
        QVERIFY(trial.state().camera.y > -456);
        trial.simulation.restart({{1312, -200, -800}});
        goTo(1312, -540);
        QVERIFY(trial.met(Event::Kind::Goal));
    }
};

REGISTER_SUITE(CorpusTest);

} // namespace brushwalk::test::corpusSuite

#include "CorpusTest.moc"
