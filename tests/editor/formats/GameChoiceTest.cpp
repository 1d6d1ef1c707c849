#include "editor/document/EntityEdits.h"
#include "editor/document/GameEdits.h"
#include "editor/formats/quake/QuakeExport.h"
#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/sim/Replay.h"
#include "runtime/sim/Start.h"
#include "tests/editor/formats/GameCorridor.h"
#include "tests/support/Levels.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::gameChoiceSuite {
namespace {

using namespace corridor;

/// What games disagree about: a ladder, a skill flag, fog, and the height of the start.
QString disputed()
{
    return across("func_ladder", {}, 200) + across("func_door", "spawnflags=512") +
           across("func_group", {}, 700, "sfx/fog") +
           across("func_wall", "rotation=0,1,0,-1,0,0,0,0,1 origin=800,0,0", 800);
}

/// An import as the first release saved it: read as Quake, whatever its first line said.
Map savedByFirstRelease(const QString& title)
{
    Map map = level("Quake", disputed());
    map.apply({.player = PlayerSettings("quake"), .game = GameChoice()});
    map.unknownKeys.setJson("quake", QString(R"({"faces": "standard", "game": "%1"})").arg(title).toStdString());
    return parseMap(writeMap(map), "old").value().map;
}

std::string exported(const Map& map)
{
    Losses losses;
    return writeQuakeMap(map, {}, losses);
}

Map ownFor(std::string_view game)
{
    Map map = floorOnly("quake");
    map.apply({.game = GameChoice{std::string(game)}});
    addEntity(map, R"("class": "spawn", "position": [0, 0, 0])");
    return map;
}

constexpr const char* quotingTrigger = "\"class\": \"trigger\", \"properties\": {\"message\": \"a \\\"red\\\" key\"}";

void addGames()
{
    QTest::addColumn<std::string>("game");
    for (const std::string_view game : importRules().games) {
        QTest::newRow(std::string(game).c_str()) << std::string(game);
    }
}

} // namespace

class GameChoiceTest : public QObject {
    Q_OBJECT

private slots:
    void theGameIsReadFromTheFileOrElseAssumed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<std::string>("game");
        QTest::addColumn<bool>("isAssumed");
        const auto row = [](const char* name, const QString& text, const char* game, bool isAssumed) {
            QTest::newRow(name) << text << std::string(game) << isAssumed;
        };
        const auto world = [](const QString& face) { return entity("worldspawn", box(face)); };
        row("stated", text("Half-Life", {}), "halflife", false);
        row("stated otherwise", text("half life ", {}).replace('\n', "\r\n"), "halflife", false);
        row("in numerals", text("Quake III Arena", {}), "quake3", false);
        row("typed by hand", "\n//game:Quake 1\n" + text({}, {}), "quake", false);
        row("another game", text("Quake 4", {}), "generic", false);
        row("nothing to go by", text({}, {}), "quake", true);
        row("one number", world("a 0 0 0 1 1 -1"), "hexen2", true);
        row("three numbers", world("e1u1/a 0 0 0 1 1 0 0 0"), "quake2", true);
        row("shaders", world("common/caulk 0 0 0 1 1 0 0 0"), "quake3", true);
        row("a version", "Version 2\n" + entity("worldspawn", boxOfEquations()), "doom3", true);
        row("Half-Life's classes", text({}, point("multi_manager")), "halflife", true);
        row("folders", world("city/a 0 0 0 1 1"), "generic", true);
    }
    void theGameIsReadFromTheFileOrElseAssumed()
    {
        QFETCH(QString, text);
        QFETCH(std::string, game);
        QFETCH(bool, isAssumed);
        const Map saved = parseMap(writeMap(imported(text).value().map), "saved").value().map;
        QCOMPARE(saved.game().name, game);
        QCOMPARE(saved.game().isAssumed, isAssumed);
        QCOMPARE(gameOf(saved).name, game);
    }

    void changingTheGameIsLikeImportingForIt_data() { addGames(); }
    void changingTheGameIsLikeImportingForIt()
    {
        QFETCH(std::string, game);
        const GameProfile& profile = *gameNamed(game);
        Document document;
        document.replace(level("Quake 2", disputed()), {});
        const std::string before = writeMap(document.map());
        setGame(document, profile);
        QCOMPARE(fingerprintOf(document.map()), fingerprintOf(level(QString::fromUtf8(profile.title), disputed())));
        QVERIFY(exported(document.map()).contains(game == "doom3" ? "Version 2" : profile.title));
        document.undo();
        QCOMPARE(writeMap(document.map()), before);
    }

    void contentsFollowTheKeysThatDecideThem()
    {
        Document document;
        document.replace(level("Half-Life", across("func_door", "angle=-1 targetname=d spawnflags=8")), {});
        const Id door = document.map().entities().rbegin()->first;
        QCOMPARE(walkedThrough(document.map()), "passes");
        QVERIFY(setEntityProperty(document, door, "spawnflags", R"("0")"));
        QCOMPARE(walkedThrough(document.map()), "blocked");
        QVERIFY(setEntityProperty(document, door, "skin", R"("-5")"));
        QCOMPARE(walkedThrough(document.map()), "dies");
        document.undo();
        QVERIFY(walkedThrough(document.map()) != "dies");
    }

    void changingTheGameKeepsWhatTheAuthorHasSet()
    {
        Map map = level("Quake", across("func_ladder"));
        Brush ladder = *map.brushes().rbegin()->second;
        ladder.contents = contents::clip;
        MapChange change{.player = map.playerSettings().with(playerKeyNamed("jumpHeight"), "99").value()};
        change.put(ladder);
        map.apply(change);
        map.apply(changeOfGame(map, *gameNamed("halflife")));
        QCOMPARE(map.brush(ladder.id)->contents, contents::clip);
        QCOMPARE(map.player().jumpHeight, 99.0);
        QCOMPARE(map.player().maxs.y, 72.0);
        QCOMPARE(map.player().crouchFactor, 0.5);
    }

    void aSavedImportTakesItsGamesRules_data() { addGames(); }
    void aSavedImportTakesItsGamesRules()
    {
        QFETCH(std::string, game);
        const QString title = QString::fromUtf8(gameNamed(game)->title);
        Map map = savedByFirstRelease(title);
        Walk walk{.inputs = {{30, {.forward = 1}}}};
        walk = recordOn(map, CollisionWorld(map), walk).value();
        walk.recorded.value().simulation = 1;
        migrateImport(map);
        QCOMPARE(fingerprintOf(map), fingerprintOf(level(title, disputed())));
        QVERIFY(Replay(walk, map).notice().value().what.contains("rules of its game (" + title.toStdString()));
    }

    void aSavedMapOfOnesOwnStillCrouchesButQuakesPlayerDoesNot()
    {
        Map saved = floorOnly("quake");
        const std::string text = writeMap(saved);
        migrateImport(saved);
        QCOMPARE(writeMap(saved), text);
        QCOMPARE(saved.player().crouchFactor, 0.5);
        const PlayerSettings chosen = PlayerSettings().withPreset("quake").value();
        QCOMPARE(chosen.values().crouchFactor, 1.0);
        QVERIFY(chosen.withPreset("default").value() == PlayerSettings());
    }

    void anAuthorsOwnKeyNamedGameIsKept()
    {
        const Map map = mapFrom(R"("game": "Moon Base")");
        QVERIFY(map.game().name.empty());
        QVERIFY(writeMap(map).contains(R"("game": "Moon Base")"));
    }

    void aDoom3ModelIsTurnedByItsRotationAndWrittenBackUnturned()
    {
        const QString source =
            "Version 2\n" + entity("worldspawn") +
            entity("func_static", keysOf("origin=100,0,0 rotation=0,1,0,-1,0,0,0,0,1") + boxOfEquations());
        const Map map = imported(source).value().map;
        for (const Map& each : {map, importQuakeMap(exported(map), "out").value().map}) {
            COMPARE_NEAR(each.bounds().min, Vec3(68, 0, -16), 1e-9);
            COMPARE_NEAR(each.bounds().max, Vec3(100, 64, 0), 1e-9);
        }
    }

    void aBoundClassPlaysAndIsSavedAndKeepsItsKeys()
    {
        Document document;
        document.replace(level("My Game", across("buy_door", "angle=-1 cost=750") + point("hero", "angle=90", 700, 24)),
                         {});
        const std::string before = exported(document.map());
        bindClass(document, "buy_door", "door");
        bindClass(document, "hero", "spawn");
        const Map saved = parseMap(writeMap(document.map()), "saved").value().map;
        QVERIFY(Trial(saved, {{0, 0, 0}, -90}).run(400, {.forward = 1}).position.x > 1000);
        QVERIFY(placementAt(*saved.spawns().back()) == Placement({700, 1, 0}, 0));
        QCOMPARE(exported(saved).size(), before.size());
        bindClass(document, "hero", "");
        QCOMPARE(document.map().entities().rbegin()->second->origin(), Vec3(700, 24, 0));
    }

    void aGameWithoutAKnownStartBeginsAtWhatIsNamedLikeOne()
    {
        const Map map = imported(text("My Game", {}).replace("info_player_start", "info_player_1_spawn")).value().map;
        QCOMPARE(map.spawns().size(), 1U);
        QCOMPARE(level("My Game", point("info_player_1_spawn")).spawns().size(), 1U);
    }

    void anExportHasOnlyTheGamesClassesAndFlags_data() { addGames(); }
    void anExportHasOnlyTheGamesClassesAndFlags()
    {
        QFETCH(std::string, game);
        const GameProfile& profile = *gameNamed(game);
        Map map = ownFor(game);
        for (const EntityClass& own : entityClasses()) {
            if (own.canBePoint() || own.canBeBrushes()) {
                addEntity(
                    map,
                    QString(R"("class": "%1", "position": [0, 0, 0])").arg(QString::fromUtf8(own.name)).toStdString(),
                    own.canBePoint() ? std::nullopt : std::optional(Bounds::around(Vec3{0}, 32)));
            }
        }
        for (const char* members :
             {R"("class": "door", "properties": {"motion": "swing", "toggle": true, "opens": "use"})",
              R"("class": "platform", "properties": {"spin": -9, "move": [0, 0, 0]})",
              R"("class": "platform", "properties": {"move": [90, 0, 0], "runs": "always"})",
              R"("class": "relay", "properties": {"once": true, "delay": 1})",
              R"("class": "trigger", "properties": {"once": true})"}) {
            addEntity(map, members, Bounds::around(Vec3{0}, 32));
        }
        for (const QuakeEntity& written : parseQuakeEntities(exported(map))) {
            const std::string_view name = written.value("classname");
            const StockClass* const stock = profile.find(name);
            const bool isUniversal =
                name == "worldspawn" || name == "func_group" || name == "light" || name == "info_player_start";
            QVERIFY2(stock != nullptr || isUniversal || name == profile.nullClass || game == "generic",
                     std::string(name).c_str());
            QVERIFY(game != "doom3" || written.brushes.empty() || name == "worldspawn" ||
                    (written.has("name") && written.value("model") == written.value("name")));
            int flags = QString::fromUtf8(written.value("spawnflags")).toInt();
            for (const auto& [flag, trait] : stock != nullptr ? stock->flags : StockClass().flags) {
                flags &= ~flag;
            }
            QCOMPARE(flags, 0);
        }
    }

    void whatIsExportedPlaysByTheGamesRulesAsItDidHere_data() { addGames(); }
    void whatIsExportedPlaysByTheGamesRulesAsItDidHere()
    {
        QFETCH(std::string, game);
        Map map = ownFor(game);
        addEntity(map, R"("class": "door", "properties": {"move": [0, 120, 0]})",
                  Bounds{{-64, 0, -216}, {64, 128, -200}});
        addEntity(map, R"("class": "trigger", "properties": {"target": "gate", "once": true})",
                  Bounds{{-64, 0, -316}, {64, 128, -300}});
        addEntity(map, R"("class": "door", "name": "gate", "properties": {"move": [100, 0, -100], "wait": -1})",
                  Bounds{{-64, 0, -416}, {64, 128, -400}});
        addEntity(map, R"("class": "teleporter", "properties": {"target": "there"})",
                  Bounds{{-64, 0, -716}, {64, 128, -700}});
        addEntity(map, R"("class": "destination", "name": "there", "position": [900, 0, 0])");
        const Map there = importQuakeMap(exported(map), "out").value().map;
        QCOMPARE(there.game().name, game);
        Trial trial(there, placementAt(*there.spawns().front()));
        for (int tick = 0; tick < 600 && !trial.met(Event::Kind::Teleport); ++tick) {
            trial.run(1, {.forward = 1});
        }
        COMPARE_NEAR(trial.state().position, Vec3(900, 0.5, 0), 0.6);
        COMPARE_NEAR(trial.simulation.entityGraph().parts()[2].track.keys().back().offset, Vec3(100, 0, -100), 0.01);
    }

    void anExportLeavesOutWhatIsOmittedAndHasNoQuotationMarkInAValue()
    {
        Map map = ownFor("quake");
        addEntity(map, R"("class": "group", "omitted": true)", Bounds::around(Vec3{0}, 32));
        addEntity(map, quotingTrigger, Bounds::around(Vec3{0}, 32));
        const std::string text = exported(map);
        QVERIFY(text.contains("a 'red' key"));
        QCOMPARE(importQuakeMap(text, "out").value().map.brushes().size(), 2U);
    }
};

REGISTER_SUITE(GameChoiceTest);

} // namespace brushwalk::test::gameChoiceSuite

#include "GameChoiceTest.moc"
