#include "runtime/map/Project.h"

#include "runtime/map/Fingerprint.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/PlayerKeys.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"

namespace brushwalk::test::projectSuite {

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void theFrozenSamplesOpenWholeAndSaveUnchanged()
    {
        const SampleProject sample;
        const Project project = loadProject(sample.pathOf("")).value();
        QCOMPARE(project.title, std::string("Cour d'été"));
        QCOMPARE(project.start, sample.pathOf("maps/yard.bwmap"));
        QCOMPARE(project.textures, std::vector{sample.pathOf("art")});
        QCOMPARE(project.prefabs, sample.pathOf("prefabs"));
        QCOMPARE(QByteArray::fromStdString(writeProject(project)), readFile(sample.at("brushwalk-project.json")));

        const QByteArray text = readFile(projectFile("tests/samples/version1.game.json"));
        const Project game = parseProject(text.toStdString(), "game", "/game").value();
        QVERIFY(game.build == Build("5d41402a", true));
        QCOMPARE(QByteArray::fromStdString(writeProject(game)), text);
    }

    void aMistakeIsNamedWithItsLine_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* before, const char* after, const char* message) {
            QTest::newRow(after) << QByteArray(before) << QByteArray(after) << QByteArray(message);
        };
        row(R"("version": 1)", R"("version": 2)", "brushwalk-project.json:3:");
        row(R"(["art"])", R"("art")", "brushwalk-project.json:6: \"textures\"");
        row("generic", "quak", "brushwalk-project.json:9: unknown game");
        row("110", R"("high")", "brushwalk-project.json:10: \"jumpHeight\"");
        row("jumpHeight", "jumpHieght", "brushwalk-project.json:10: unknown key");
        row(R"("player")", R"("playr")", "brushwalk-project.json:10: unknown key");
    }
    void aMistakeIsNamedWithItsLine()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QByteArray, message);
        const SampleProject sample;
        sample.replace("brushwalk-project.json", before, after);
        const LoadedMap loaded = loadMap(sample.pathOf("maps/yard.bwmap")).value();
        QCOMPARE(loaded.map.brushes().size(), 5U);
        QCOMPARE(loaded.warnings.size(), 1U);
        VERIFY_CONTAINS(QByteArray::fromStdString(loaded.warnings.front().text()), message);
        QCOMPARE(loaded.faults.empty(), message.contains("unknown key"));
    }

    void aMapsOwnSettingsComeFirst_data()
    {
        QTest::addColumn<QByteArray>("own");
        QTest::addColumn<double>("jumpHeight");
        QTest::addColumn<double>("gravity");
        QTest::newRow("nothing") << QByteArray(R"({"preset": "default"})") << 110.0 << 981.0;
        QTest::newRow("another key") << QByteArray(R"({"gravity": 500})") << 110.0 << 500.0;
        QTest::newRow("the same key") << QByteArray(R"({"jumpHeight": 70})") << 70.0 << 981.0;
        QTest::newRow("a preset") << QByteArray(R"({"preset": "quake"})") << 45.0 << 800.0;
    }
    void aMapsOwnSettingsComeFirst()
    {
        QFETCH(QByteArray, own);
        const SampleProject sample;
        sample.replace("maps/yard.bwmap", R"({"preset": "default"})", own);
        const Map map = loadMap(sample.pathOf("maps/yard.bwmap")).value().map;
        QTEST(map.player().jumpHeight, "jumpHeight");
        QTEST(map.player().gravity, "gravity");
        QCOMPARE(map.game().name, std::string("generic"));
        QCOMPARE(map.definitionFiles(), std::vector{sample.pathOf("beasts.fgd")});
        const std::string saved = writeMap(map);
        QVERIFY(!saved.contains("110") && !saved.contains("generic") && !saved.contains("art") &&
                !saved.contains("fgd"));
    }

    void aMapCanKeepThePresetsValueAgainstTheProjects()
    {
        const PlayerKey& key = playerKeyNamed("jumpHeight");
        const PlayerSettings shared = PlayerSettings().with(key, "110").value();
        QCOMPARE(PlayerSettings().with(key, "70", shared)->over(shared).values().jumpHeight, 70.0);
        QVERIFY(PlayerSettings().with(key, "110", shared)->overrides().empty());
    }

    void aBoxOfTwoMindsStaysTheMaps()
    {
        const PlayerSettings shared = PlayerSettings().with(playerKeyNamed("maxs"), "[8, 50, 8]").value();
        const PlayerSettings own = PlayerSettings().with(playerKeyNamed("mins"), "[-20, 60, -20]").value();
        QCOMPARE(own.over(shared).values().box(), own.values().box());
    }

    void theSharedPlayerIsPartOfTheFingerprint()
    {
        const SampleProject sample;
        const std::string before = fingerprintOf(loadMap(sample.pathOf("maps/yard.bwmap")).value().map);
        sample.replace("brushwalk-project.json", "110", "30");
        QVERIFY(fingerprintOf(loadMap(sample.pathOf("maps/yard.bwmap")).value().map) != before);
    }

    void aLevelIsFoundHoweverItIsTyped()
    {
        const SampleProject sample;
        for (const char* next : {"ledge.bwmap", "ledge", "LEDGE.BWMAP", R"(..\Maps\Ledge.bwmap)", "ledge.map"}) {
            QVERIFY2(findLevel(sample.pathOf("maps"), next) == sample.pathOf("maps/ledge.bwmap"), next);
        }
        std::filesystem::copy(sample.pathOf("maps/ledge.bwmap"), sample.pathOf("maps/höhle-мост.bwmap"));
        QVERIFY(findLevel(sample.pathOf("maps"), "HÖHLE-МОСТ") == sample.pathOf("maps/höhle-мост.bwmap"));
        for (const char* next : {"", "ledge2", "h\xF6\xFF", "../maps", "."}) {
            QVERIFY2(!findLevel(sample.pathOf("maps"), next), next);
        }
    }
};

REGISTER_SUITE(ProjectTest);

} // namespace brushwalk::test::projectSuite

#include "ProjectTest.moc"
