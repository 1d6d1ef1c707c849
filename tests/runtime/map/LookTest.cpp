#include "runtime/base/Paths.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Texturing.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::lookSuite {

class LookTest : public QObject {
    Q_OBJECT

private slots:
    void theFrozenSampleOpensWhole()
    {
        const QString path = projectFile("tests/samples/version1.look.bwmap");
        const LoadedMap loaded = loadMap(path.toStdString()).value();
        const Map& map = loaded.map;
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(map.look().textures.at(1), map.folder.parent_path() / "base.wad");
        QCOMPARE(daylightOf(map).ambient, Vec3(40, 50, 60) / 255.0);
        COMPARE_NEAR(daylightOf(map).towardsSun, Vec3(-0.35355, 0.70711, -0.61237), 1e-4);
        QCOMPARE(lightOf(*map.entity(2)), (PointLight{{0, 100, 0}, {2, 0, 0.4}, 300}));
        QCOMPARE(writeMap(map), readFile(path).toStdString());
        QVERIFY(writeMap(map, map.folder.parent_path()).contains(R"("textures": ["samples/art", "base.wad"])"));
    }

    void aLookThatIsNotOursIsKept_data()
    {
        QTest::addColumn<QString>("json");
        QTest::newRow("text") << R"("gloomy")";
        QTest::newRow("empty") << "{}";
        QTest::newRow("other keys") << R"({"mood": 3})";
        QTest::newRow("invalid") << R"({"sun": true})";
    }

    void aLookThatIsNotOursIsKept()
    {
        QFETCH(QString, json);
        const std::string member = R"("look": )" + json.toStdString();
        QVERIFY(writeMap(mapFrom(member)).contains(member));
    }

    void keysThatOnlyShowNeverStopPlay()
    {
        const LoadedMap loaded = parseMap(R"({"format": "brushwalk-map", "version": 1, "entities": [
            {"id": 1, "class": "light", "position": [0, 0, 0], "properties": {"color": "1 0 0", "_color": "0 0.5 0", "light": "130"}},
            {"id": 2, "class": "light", "position": [0, 0, 0], "properties": {"range": -4}},
            {"class": "actor", "properties": {"model": 7}}]})",
                                          "a")
                                     .value();
        QVERIFY(loaded.faults.empty());
        QCOMPARE(loaded.warnings.size(), 2U);
        QCOMPARE(lightOf(*loaded.map.entity(1)), (PointLight{Vec3{0}, {0, 1, 0}, 130}));
        QCOMPARE(lightOf(*loaded.map.entity(2)).value().range, 400.0);
    }

    void aFingerprintLeavesOutTheWadsAndStillKnowsOlderWalks()
    {
        const auto withWad = [](const std::string& wad) {
            return mapFrom(R"("entities": [{"id": 1, "class": "worldspawn", "properties": {)" + wad + "}}]");
        };
        const Map map = withWad(R"("wad": "a.wad")");
        QVERIFY(hasFingerprint(map, fingerprintOf(withWad(""))));
        QVERIFY(hasFingerprint(map, "384f683b4c20c89c"));
        QVERIFY(!hasFingerprint(withWad(R"("wad": "b.wad")"), "384f683b4c20c89c"));
    }

    void aPathIsRelativeUnlessOnlyTheRootIsShared()
    {
        QCOMPARE(pathFrom("/home/a/maps", "/home/a/art/x.wad"), "../art/x.wad");
        QCOMPARE(pathFrom("/home/a/maps", "/usr/share/x.wad"), "/usr/share/x.wad");
        QCOMPARE(pathFrom("/home/a/maps", pathIn("/home/a/maps", "./art/")), "art");
    }

    void anImageIsUprightAndUnmirroredOnEveryWall()
    {
        for (const Vec3& normal : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
            const Vec3 rightAndUp = glm::cross(worldUp, normal) * 32.0 + worldUp * 16.0;
            QCOMPARE(textureCoordinates(alignmentOn({}, normal), rightAndUp, {64, 64}), Vec2(0.5, -0.25));
            const Face smeared{.alignment = Alignment{.uAxis = normal}};
            QCOMPARE(alignmentOn(smeared, normal), defaultAlignment(normal));
        }
    }
};

REGISTER_SUITE(LookTest);

} // namespace brushwalk::test::lookSuite

#include "LookTest.moc"
