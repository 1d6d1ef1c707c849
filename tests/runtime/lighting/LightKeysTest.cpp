#include "runtime/map/EntityTransform.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/Lights.h"
#include "runtime/review/Timeline.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::lightKeysSuite {

class LightKeysTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAMapThatUsesNewLightIsOfVersion3_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<int>("version");
        const auto lamp = [](const QString& keys) {
            return R"("entities": [{"class": "light", "position": [0, 0, 0], "properties": {)" + keys + "}}]";
        };
        QTest::newRow("a plain lamp") << lamp(R"("range": 9)") << 1;
        QTest::newRow("an imported one") << lamp(R"("light": "9", "pitch": "-90", "size": "3")") << 1;
        QTest::newRow("an author's fog") << R"("look": {"ambient": [1, 2, 3], "fog": "thick"})" << 1;
        QTest::newRow("a cone") << lamp(R"("cone": 30)") << 3;
        QTest::newRow("a size") << lamp(R"("size": 30)") << 3;
        QTest::newRow("off") << lamp(R"("enabled": false)") << 3;
        QTest::newRow("bounces") << R"("look": {"bounces": 0})" << 3;
        QTest::newRow("fog") << R"("look": {"fog": {"end": 90}})" << 3;
        QTest::newRow("glow") << R"("look": {"glow": {"lava": 2}})" << 3;
        QTest::newRow("sky light") << R"("look": {"skyLight": [1, 2, 3]})" << 3;
        QTest::newRow("smooth")
            << R"("brushes": [{"smoothShading": true, "box": {"min": [0, 0, 0], "max": [8, 8, 8]}}])" << 3;
    }

    void onlyAMapThatUsesNewLightIsOfVersion3()
    {
        QFETCH(QString, members);
        QFETCH(int, version);
        const Map map = mapFrom(members.toStdString());
        const std::string text = writeMap(map);
        QVERIFY2(text.contains("\"version\": " + std::to_string(version)), text.c_str());
        QCOMPARE(parseMap(text, "a").value().map.look(), map.look());
    }

    void anInvalidKeyIsKeptWithAWarningAndSpoilsNoOther()
    {
        const LoadedMap loaded = parseMap(R"({"format": "brushwalk-map", "version": 1, "look": {"ambient": [1, 2, 3],
            "bounces": 99, "fog": {"start": 5, "end": 5}}})",
                                          "a")
                                     .value();
        QCOMPARE(loaded.warnings.size(), 2U);
        QCOMPARE(loaded.warnings.back().text(), R"(a:2: the fog's "end" must be beyond its "start")");
        QVERIFY(loaded.map.look().ambient && !loaded.map.look().bounces && writeMap(loaded.map).contains("99"));
    }

    void aLampWarnsOfAWordInPlaceOfAValue()
    {
        const auto warningsAbout = [](const std::string& properties) {
            return parseMap(
                       R"({"format": "brushwalk-map", "version": 1, "entities": [{"id": 1, "class": "light", "position": [0, 0, 0], "properties": {)" +
                           properties + "}}]}",
                       "a")
                .value()
                .warnings.size();
        };
        QCOMPARE(warningsAbout(R"("enabled": "false", "color": "red")"), 2U);
        QCOMPARE(warningsAbout(R"("light": "300", "color": "1 0.5 0")"), 0U);
    }

    void aSpotTurnsWithItsSelectionAndLeavesTheFingerprint()
    {
        Map map;
        Map plain;
        const Id id =
            addEntity(map, R"("class": "light", "position": [0, 0, 0], "yaw": 90, "properties": {"cone": 30})");
        addEntity(plain, R"("class": "light", "position": [0, 0, 0])");
        QCOMPARE(fingerprintOf(map), fingerprintOf(plain));
        for (const Vec3& axis : {worldUp, Vec3{0, 0, 1}}) {
            Affine turn;
            turn.linear = glm::mat3_cast(turnAbout(axis, 30));
            COMPARE_NEAR(lightOf(transformedEntity(*map.entity(id), turn, {})).value().direction,
                         turn.linear * Vec3(-1, 0, 0), 1e-6);
        }
    }

    void connectionsSwitchLightsAndChangeNoHash_data()
    {
        QTest::addColumn<QString>("connections");
        QTest::addColumn<QString>("states");
        // Before the trigger, in it, beyond it, in it again, and after a reset.
        QTest::newRow("toggle") << R"({"target": "lamp"})" << "10011";
        QTest::newRow("once") << R"({"target": "lamp", "once": true})" << "10001";
        QTest::newRow("late") << R"({"target": "lamp", "do": "disable", "delay": 1})" << "11001";
        QTest::newRow("while inside")
            << R"({"target": "lamp", "do": "disable"}, {"on": "leave", "target": "lamp", "do": "enable"})" << "10101";
        QTest::newRow("removed")
            << R"({"target": "lamp", "do": "remove"}, {"on": "leave", "target": "lamp", "do": "enable"})" << "10001";
    }

    void connectionsSwitchLightsAndChangeNoHash()
    {
        QFETCH(QString, connections);
        QFETCH(QString, states);
        const auto levelWith = [&](const std::string& name) {
            Map map = floorOnly();
            addEntity(map, R"("class": "trigger", "properties": {"connections": [)" + connections.toStdString() + "]}",
                      Bounds{{-64, 0, -200}, {64, 64, -100}});
            addEntity(map, R"("class": "light", "position": [0, 99, 0], "name": ")" + name + '"');
            return map;
        };
        const Map wired = levelWith("lamp");
        const Map unwired = levelWith("other");
        const CollisionWorld world(wired);
        Timeline timeline(wired, world, {});
        Simulation plain(unwired, world, {});
        QString seen;
        std::vector<std::int64_t> ticks;
        const auto playUntil = [&](const Input& input, double z) {
            do {
                timeline.play(input);
                plain.step(input);
                QCOMPARE(timeline.simulation().state().hash(), plain.state().hash());
            } while ((plain.state().position.z - z) * input.forward > 0 && timeline.tick() < 2000);
            seen += timeline.switchedLights().empty() ? '1' : '0';
            ticks.push_back(timeline.tick());
        };
        playUntil({.forward = 1}, -20);
        playUntil({.forward = 1}, -120);
        playUntil({.forward = 1}, -600);
        playUntil({.forward = -1}, -180);
        playUntil({.reset = true}, 0);
        QCOMPARE(seen, states);
        for (auto index = std::ssize(ticks) - 1; index >= 0; --index) {
            timeline.seek(ticks[index]);
            QCOMPARE(timeline.switchedLights().empty(), states[index] == '1');
        }
    }
};

REGISTER_SUITE(LightKeysTest);

} // namespace brushwalk::test::lightKeysSuite

#include "LightKeysTest.moc"
