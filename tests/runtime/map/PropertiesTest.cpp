#include "runtime/map/Properties.h"

#include "runtime/map/PlayerKeys.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::propertiesSuite {
namespace {

Result<LoadedMap> mapWith(const std::string& members)
{
    return parseMap(R"({"format": "brushwalk-map", )" + members + "}", "a.bwmap");
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void senselessValuesAreRefusedByName_data()
    {
        QTest::addColumn<std::string>("className");
        QTest::addColumn<std::string>("key");
        QTest::addColumn<std::string>("json");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* className, const char* key, const char* json, const char* message) {
            QTest::newRow(message) << std::string(className) << std::string(key) << std::string(json)
                                   << QByteArray(message);
        };
        row("door", "speed", "0", R"("speed" must be from 0.01)");
        row("door", "motion", R"("swig")", R"(did you mean "swing"?)");
        row("platform", "move", "[0, 1]", R"("move" must be three numbers)");
        row("platform", "path", R"([[0, "up", 0]])", R"("path" must be three numbers)");
        row("actor", "scale", "-1", R"("scale" must be from)");
        row("actor", "mins", "[99, 0, 0]", R"("mins" must be below its "maxs")");
        row("actor", "spheres", R"([{"center": [0, 0, 0], "radius": -3}])", R"("radius" must be from)");
        row("trigger", "once", "1", R"("once" must be true or false)");
    }
    void senselessValuesAreRefusedByName()
    {
        QFETCH(std::string, className);
        QFETCH(std::string, key);
        QFETCH(std::string, json);
        QFETCH(QByteArray, message);
        VERIFY_CONTAINS(errorOf(withProperty(Entity{{}, className}, key, json)), message);
        const Result<LoadedMap> loaded = mapWith(R"("entities": [{"class": ")" + className + R"(", "properties": {")" +
                                                 key + R"(": )" + json + "}}]");
        VERIFY_CONTAINS(loaded ? QByteArray::fromStdString(loaded->faults.at(0).text()) : errorOf(loaded), message);
    }

    void anInvalidPlayerIsRefusedUnlessItCouldHaveBeenStored()
    {
        VERIFY_CONTAINS(errorOf(mapWith(R"("player": {"preset": "drone", "radius": -5})")),
                        R"("radius" must be from 0.5)");
        VERIFY_CONTAINS(errorOf(mapWith(R"("player": {"preset": "ship", "damping": 2})")),
                        R"("damping" must be from 0 to 1)");
        const LoadedMap stored = mapWith(R"("player": {"body": "knight"})").value();
        QCOMPARE(stored.faults.size(), 1U);
        QVERIFY(writeMap(stored.map).contains(R"("body": "knight")"));
        const PlayerKey& radius = *std::ranges::find(playerKeys(), "radius", &PlayerKey::name);
        VERIFY_OK(stored.map.playerSettings().with(radius, "5"));
        VERIFY_CONTAINS(errorOf(stored.map.playerSettings().with(radius, "-5")), R"("radius" must be)");
    }

    void everyKeyHasASoundDefaultAndIsInTheManual()
    {
        const QByteArray manual = readFile(projectFile("docs/entities.md"));
        for (const EntityClass& definition : entityClasses()) {
            for (const PropertyKey& key : definition.keys) {
                QVERIFY2(manual.contains("`" + QByteArrayView(key.name).toByteArray() + "`"),
                         std::string(key.name).c_str());
                if (!key.fallback.empty()) {
                    VERIFY_OK(
                        withProperty(Entity{{}, std::string(definition.name)}, key.name, std::string(key.fallback)));
                }
            }
        }
    }
};

REGISTER_SUITE(PropertiesTest);

} // namespace brushwalk::test::propertiesSuite

#include "PropertiesTest.moc"
