#include "editor/survey/Survey.h"
#include "runtime/sim/Start.h"
#include "tests/editor/formats/GameCorridor.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

// Each row names the file of the game's published source that its rule comes from: id-Software's Quake, Quake-2,
// Quake-III-Arena and DOOM-3, ValveSoftware's halflife, and the game code of uHexen2.

namespace brushwalk::test::gameRulesSuite {
namespace {

using namespace corridor;

void addColumns()
{
    QTest::addColumn<QString>("title");
    QTest::addColumn<QString>("entities");
    QTest::addColumn<QString>("outcome");
}

} // namespace

class GameRulesTest : public QObject {
    Q_OBJECT

    static void play()
    {
        QFETCH(QString, title);
        QFETCH(QString, entities);
        QFETCH(QString, outcome);
        QCOMPARE(walkedThrough(level(title, entities)), outcome);
    }

private slots:
    void quake_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Quake" << entities << outcome;
        };
        row("doors.qc: a door opens when near", across("func_door", "angle=-1"), "passes");
        row("doors.qc: an unlinked door gets no field", across("func_door", "angle=-1 spawnflags=4"), "blocked");
        row("doors.qc: 8 needs the gold key",
            across("func_door", "angle=-1 spawnflags=8") + point("item_key1", {}, 128), "blocked");
        row("doors.qc: with the key", across("func_door", "angle=-1 spawnflags=8") + point("item_key2", {}, 128),
            "passes");
        row("subs.qc: killtarget skips target", gate() + trip("target=gate killtarget=x"), "blocked");
        row("pr_edict.c: 512 is not on normal skill", across("func_wall", "spawnflags=512"), "passes");
        row("misc.qc: no rune, no episode gate", across("func_episodegate"), "passes");
        row("misc.qc: no rune, a boss gate", across("func_bossgate"), "blocked");
        row("misc.qc: illusionary", across("func_illusionary_visblocker"), "passes");
        row("triggers.qc: 1 is no touch", gate() + trip("target=gate spawnflags=1"), "blocked");
        row("triggers.qc: a named teleporter waits",
            across("func_wall") + across("trigger_teleport", "target=d targetname=t", 128) +
                point("info_teleport_destination", "targetname=d", 700),
            "blocked");
        const QString keyDoor = across("func_door", "angle=-1 spawnflags=8");
        row("items.qc: a key in a wall is removed", keyDoor + entity("item_key2", keysOf("origin=128,60,40")),
            "blocked");
        row("triggers.qc: weak hurt adds up",
            entity("trigger_hurt", keysOf("dmg=50") + block({100, -64, 0}, {700, 64, 64})), "dies");
        row("triggers.qc: and is dashed through", across("trigger_hurt", "dmg=50"), "passes");
        row("client.qc: exit", across("trigger_changelevel", "map=next"), "exits");
        row("client.qc: no map, no exit", across("trigger_changelevel"), "passes");
        row("qbsp's brush.c: only a star is a liquid", across("func_group", {}, 512, "!wall"), "blocked");
    }
    void quake() { play(); }

    void hexen2_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Hexen 2" << entities << outcome;
        };
        const QString locked = across("func_door", "angle=-1 puzzle_piece_1=orb");
        row("server.h: 512 is a class flag", across("func_wall", "spawnflags=512"), "blocked");
        row("server.h: 8192 is not on normal skill", across("func_wall", "spawnflags=8192"), "passes");
        row("triggers.hc: 8 is deactivated", gate() + trip("target=gate spawnflags=8"), "blocked");
        row("doors.hc: 16 is no key", across("func_door", "angle=-1 spawnflags=16"), "passes");
        row("doors.hc: a puzzle piece is needed", locked + point("puzzle_piece", "puzzle_id=bone", 128), "blocked");
        row("triggers.hc: a piece with 1 waits to be fired",
            locked + point("puzzle_piece", "puzzle_id=orb spawnflags=1 targetname=p", 128), "blocked");
        row("doors.hc: with the piece", locked + point("puzzle_piece", "puzzle_id=orb", 128), "passes");
    }
    void hexen2() { play(); }

    void quake2_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Quake 2" << entities << outcome;
        };
        const QString lock =
            gate() + trip("target=k", 300) + point("trigger_key", "targetname=k target=gate item=key_pass");
        row("g_func.c: 8 is no key", across("func_door", "angle=-1 spawnflags=8"), "passes");
        row("g_func.c: a named button ignores a touch", gate() + across("func_button", "target=gate targetname=b", 300),
            "blocked");
        row("g_misc.c: a wall that is not there yet", across("func_wall", "targetname=w spawnflags=1"), "passes");
        row("g_misc.c: fired, it appears", across("func_wall", "targetname=w spawnflags=1") + trip("target=w"),
            "blocked");
        row("g_misc.c: a wall that toggles away", across("func_wall", "targetname=w spawnflags=7") + trip("target=w"),
            "passes");
        row("g_misc.c: an explosive that is fired", across("func_explosive", "targetname=x") + trip("target=x"),
            "passes");
        row("g_utils.c: killtarget and target", gate() + trip("target=gate killtarget=x"), "passes");
        row("g_trigger.c: 1 is for monsters too", gate() + trip("target=gate spawnflags=1"), "passes");
        row("g_trigger.c: 4 is off", gate() + trip("target=gate spawnflags=4", 300), "blocked");
        row("g_trigger.c: until it is fired",
            gate() + trip("target=gate spawnflags=4 targetname=t", 300) + trip("target=t"), "passes");
        row("g_utils.c: names in any case", gate() + trip("target=GATE"), "passes");
        row("g_items.c: a key that has not spawned", lock + point("key_pass", "spawnflags=1 targetname=s", 128),
            "blocked");
        row("g_items.c: and one that has",
            lock + point("key_pass", "spawnflags=1 targetname=s", 200) + trip("target=s", 32), "passes");
        row("g_trigger.c: always", gate() + point("trigger_always", "target=gate"), "passes");
        row("g_trigger.c: a key is needed", lock, "blocked");
        row("g_trigger.c: with the key", lock + point("key_pass", {}, 128), "passes");
        row("g_trigger.c: hurt ten times a second", across("trigger_hurt", "dmg=50"), "dies");
        row("g_trigger.c: hurt that is off", across("trigger_hurt", "dmg=500 spawnflags=1"), "passes");
        row("g_target.c: an exit is fired",
            trip("target=e") + point("target_changelevel", "targetname=e map=next", 900), "exits");
        row("g_target.c: and not touched", point("target_changelevel", "targetname=e map=next", 900), "passes");
        row("g_misc.c: a pad",
            across("func_wall") + point("misc_teleporter", "target=d", 200, 8) +
                point("misc_teleporter_dest", "targetname=d", 700),
            "passes");
    }
    void quake2() { play(); }

    void quake3_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Quake 3" << entities << outcome;
        };
        row("g_mover.c: a door opens from the front", across("func_door", "angle=-1 spawnflags=16"), "passes");
        row("g_spawn.c: 512 is no skill flag", across("func_static", "spawnflags=512"), "blocked");
        row("g_spawn.c: notfree", across("func_static", "notfree=1"), "passes");
        row("g_spawn.c: gametype", across("func_static", "gametype=ctf"), "passes");
        row("g_target.c: delay", gate() + trip("target=t") + point("target_delay", "targetname=t target=gate wait=2"),
            "passes");
        row("g_target.c: a long delay",
            gate() + trip("target=t") + point("target_delay", "targetname=t target=gate wait=20"), "blocked");
        row("g_target.c: a relay for one team",
            gate() + trip("target=t") + point("target_relay", "targetname=t target=gate spawnflags=1"), "blocked");
        row("g_target.c: kill", trip("target=t") + point("target_kill", "targetname=t"), "dies");
        row("g_target.c: teleporter",
            across("func_static") + trip("target=t") + point("target_teleporter", "targetname=t target=d") +
                point("misc_teleporter_dest", "targetname=d", 700),
            "passes");
        row("g_trigger.c: a named teleporter works",
            across("func_static") + across("trigger_teleport", "target=d targetname=t", 128) +
                point("misc_teleporter_dest", "targetname=d", 700),
            "passes");
        row("q3map's shaders.c: fog is not solid", across("func_group", {}, 512, "sfx/fog_grey"), "passes");
    }
    void quake3() { play(); }

    void halfLife_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Half-Life" << entities << outcome;
        };
        const QString mastered =
            across("func_door", "angle=-1 master=m") + point("multisource", "targetname=m") + trip("target=m");
        row("doors.cpp: a door opens on touch", across("func_door", "angle=-1"), "passes");
        row("doors.h: 256 is use only", across("func_door", "angle=-1 spawnflags=256"), "blocked");
        row("doors.h: 512 is no skill flag", gate("spawnflags=512"), "blocked");
        row("doors.h: 8 is passable", gate("spawnflags=8"), "passes");
        row("doors.cpp: wait 0 stays open",
            across("func_door", "angle=-1 speed=900 targetname=d") + trip("target=d", 0), "passes");
        row("triggers.cpp: multi_manager",
            gate() + trip("target=t") + point("multi_manager", "targetname=t gate#1=0.5"), "passes");
        row("triggers.cpp: trigger_auto", gate() + point("trigger_auto", "target=gate"), "passes");
        row("buttons.cpp: all of a master's inputs", mastered + trip("target=m", 300), "passes");
        row("buttons.cpp: one of two", mastered + trip("target=m", 700), "blocked");
        row("subs.cpp: a missing master locks nothing", across("func_door", "angle=-1 master=m"), "passes");
        row("func_break.cpp: it stands until it is hit", across("func_breakable"), "blocked");
        row("func_break.cpp: 2 breaks on touch", across("func_breakable", "spawnflags=2"), "passes");
        row("bmodels.cpp: a wall that toggles", across("func_wall_toggle", "targetname=w") + trip("target=w"),
            "passes");
        const QString relayed = across("func_wall_toggle", "targetname=w") + trip("target=r");
        row("bmodels.cpp: on leaves it", relayed + point("trigger_relay", "targetname=r target=w triggerstate=1"),
            "blocked");
        row("bmodels.cpp: off hides it", relayed + point("trigger_relay", "targetname=r target=w triggerstate=0"),
            "passes");
        row("triggers.cpp: a global that is not set", gate() + point("trigger_auto", "target=gate globalstate=g"),
            "blocked");
        row("buttons.cpp: nor for a master",
            across("func_door", "angle=-1 master=m") + point("multisource", "targetname=m globalstate=g") +
                trip("target=m"),
            "blocked");
        row("bmodels.cpp: monster clip", across("func_monsterclip"), "passes");
        row("qcsg's brush.c: an exclamation mark is a liquid", across("func_group", {}, 512, "!wall"), "passes");
        row("doors.cpp: water", across("func_water", "skin=-3 targetname=w"), "passes");
        row("doors.cpp: lava", across("func_water", "skin=-5 targetname=w"), "dies");
        row("triggers.cpp: an exit that is only fired", across("trigger_changelevel", "map=next spawnflags=2"),
            "passes");
        row("triggers.cpp: a push stronger than the player", across("trigger_push", "angle=180 speed=500"), "blocked");
        row("triggers.cpp: and a weaker one", across("trigger_push", "angle=180 speed=100"), "passes");
    }
    void halfLife() { play(); }

    void doom3_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "Doom 3" << entities << outcome;
        };
        const QString locked = across("func_door", "name=d movedir=-1 locked=1");
        row("Mover.cpp: a named door opens", across("func_door", "name=d movedir=-1"), "passes");
        row("Mover.cpp: no_touch", across("func_door", "name=d movedir=-1 no_touch=1"), "blocked");
        row("Mover.cpp: locked", locked, "blocked");
        row("Entity.cpp: any target key unlocks it", locked + trip("target2=d"), "passes");
        row("Mover.cpp: requires", across("func_door", "movedir=-1 requires=card"), "blocked");
        row("Item.cpp: inv_name",
            across("func_door", "movedir=-1 requires=card") + point("item_keycard", "inv_name=card", 128), "passes");
        row("Misc.cpp: firing hides a static", across("func_static", "name=s") + trip("target=s"), "passes");
        row("Target.cpp: end of level", trip("target=e") + point("target_endLevel", "name=e"), "exits");
    }
    void doom3() { play(); }

    void generic_data()
    {
        addColumns();
        const auto row = [](const char* name, const QString& entities, const char* outcome) {
            QTest::newRow(name) << "My Game" << entities << outcome;
        };
        row("the trigger texture makes a volume", across("music_zone", {}, 512, "special/trigger"), "passes");
        row("any other is a solid", across("music_zone"), "blocked");
        row("no water by name", across("func_group", {}, 512, "tiles/pool_underwater"), "blocked");
        row("no skill flags", across("func_wall", "spawnflags=512"), "blocked");
        row("Quake's door", across("func_door", "angle=-1"), "passes");
    }
    void generic() { play(); }

    void aDoorTravelsAsItsGameMeasuresIt_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<double>("travel");
        const double share = std::sqrt(0.5);
        QTest::newRow("doors.qc: the sides cancel") << "Quake" << (128 - 16) * share - 8;
        QTest::newRow("cmodel.c: 2 larger") << "Quake 2" << (130 + 18) * share - 8;
        QTest::newRow("doors.cpp: no lip") << "Half-Life" << (128 + 16) * share;
    }
    void aDoorTravelsAsItsGameMeasuresIt()
    {
        QFETCH(QString, title);
        QFETCH(double, travel);
        const EntityGraph graph(level(title, across("func_door", "angle=135")));
        COMPARE_NEAR(glm::length(graph.parts().front().track.keys().back().offset), travel, 1e-6);
    }

    void aTrainPutsItsGamesPointOnTheCorner_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<double>("left");
        QTest::newRow("plats.qc: the minimum") << "Quake" << 300.0;
        QTest::newRow("g_func.c: of a larger box") << "Quake 2" << 301.0;
        QTest::newRow("g_mover.c: the origin brush") << "Quake 3" << 296.0;
        QTest::newRow("plats.cpp: the middle") << "Half-Life" << 268.0;
    }
    void aTrainPutsItsGamesPointOnTheCorner()
    {
        QFETCH(QString, title);
        QFETCH(double, left);
        const QString brushes = block({500, 0, 0}, {564, 16, 16}) + block({500, 0, 0}, {508, 8, 8}, "common/origin");
        const EntityGraph graph(level(title, entity("func_train", keysOf("target=a") + brushes) +
                                                 point("path_corner", "targetname=a", 300)));
        const Part& train = graph.parts().front();
        QCOMPARE(train.track.poseAt(0).apply(train.drawn).min.x, left);
    }

    void quakeCapsAPushOnEachAxis()
    {
        QCOMPARE(EntityGraph(level("Quake", across("trigger_push", "angle=-1"))).parts().front().velocity,
                 Vec3(0, 2000, 0));
        QCOMPARE(EntityGraph(level("Quake 2", across("trigger_push", "angle=-1"))).parts().front().velocity,
                 Vec3(0, 10000, 0));
    }

    void aHalfLifePushCarriesAtItsSpeedAndThePlayerKeepsThat()
    {
        Trial trial(
            level("Half-Life", entity("trigger_push", keysOf("speed=200") + block({-64, -64, 0}, {300, 64, 64}))));
        COMPARE_NEAR(trial.run(60).position.x, 200.0, 1.0);
        trial.run(60);
        QCOMPARE(std::ranges::max(trial.states, {}, [](const State& each) { return each.velocity.x; }).velocity.x,
                 200.0);
    }

    void aFallKillsAsInItsGame_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<double>("height");
        QTest::addColumn<bool>("dies");
        QTest::newRow("client.qc: never") << "Quake" << 3000.0 << false;
        QTest::newRow("player.h: under 1024 a second") << "Half-Life" << 620.0 << false;
        QTest::newRow("player.h: over") << "Half-Life" << 690.0 << true;
        QTest::newRow("p_view.c: under 100 damage") << "Quake 2" << 1390.0 << false;
        QTest::newRow("p_view.c: over") << "Quake 2" << 1490.0 << true;
    }
    void aFallKillsAsInItsGame()
    {
        QFETCH(QString, title);
        QFETCH(double, height);
        Trial trial(level(title, {}), {{0, 144 + height, 0}});
        trial.run(240);
        QTEST(trial.met(Event::Kind::Killed), "dies");
    }

    /// items.qc: a key drops up to 256 units, and is removed if it finds no floor.
    void aKeyDropsToTheFloor()
    {
        for (const double height : {200.0, 400.0}) {
            Trial trial(level("Quake", point("item_key1", {}, 200, 144 + height)), {{0, 144, 0}, -90});
            trial.run(60, {.forward = 1});
            QCOMPARE(trial.met(Event::Kind::Item), height < 256);
        }
    }

    void aHalfLifeLadderIsClimbed()
    {
        Trial trial(level("Half-Life", across("func_ladder", {}, 1008, "AAATRIGGER")), {{900, 0, 0}, -90});
        trial.run(120, {.forward = 1});
        QVERIFY(trial.peak() > 50);
    }

    /// plats.qc: a blocked train does its damage every half second.
    void aMoverThatIsHeldUpKillsOnceItsHitsAddUp()
    {
        const QString ceiling = entity("func_train", keysOf("target=a dmg=40") + block({-64, -64, 56}, {64, 64, 72})) +
                                entity("path_corner", keysOf("targetname=a target=b origin=-64,-64,56")) +
                                entity("path_corner", keysOf("targetname=b origin=-64,-64,0"));
        Trial trial(level("Quake", ceiling));
        trial.run(60);
        QVERIFY(!trial.met(Event::Kind::Crushed));
        trial.run(1);
        QVERIFY(trial.met(Event::Kind::Crushed));
    }

    void theSurveyFollowsEachGamesLogic_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("entities");
        QTest::addColumn<bool>("finishable");
        const QString exit = across("trigger_changelevel", "map=next", 900);
        const QString fired = point("target_changelevel", "targetname=e map=next") + trip("target=e delay=3", 900);
        const QString crawl = entity("func_wall", block({512, -64, 40}, {528, 64, 128}));
        const QString lock = gate() + across("trigger_multiple", "target=k", 400) +
                             point("trigger_key", "targetname=k target=gate item=key_pass");
        const auto button = [](double x) {
            return entity("func_button", keysOf("target=m spawnflags=1") + block({x, 60, 40}, {x + 16, 64, 56}));
        };
        const QString mastered =
            across("func_door", "angle=-1 master=m") + point("multisource", "targetname=m") + button(100);
        QTest::newRow("Quake's player cannot crouch") << "Quake" << crawl + exit << false;
        QTest::newRow("Half-Life's can") << "Half-Life" << crawl + exit << true;
        QTest::newRow("an exit that is fired late") << "Quake 2" << fired << true;
        QTest::newRow("behind a wall that appears")
            << "Quake 2"
            << fired + across("func_wall", "targetname=w spawnflags=1") + point("trigger_always", "target=w") << false;
        QTest::newRow("a key that a monster drops")
            << "Quake 2" << fired + lock + point("monster_tank", "item=key_pass", 200) << true;
        QTest::newRow("a monster that has not spawned")
            << "Quake 2" << fired + gate() + point("monster_tank", "target=gate spawnflags=2", 200) << false;
        QTest::newRow("a monster's path is not fired")
            << "Half-Life" << gate() + point("monster_zombie", "target=gate", 200) + exit << false;
        QTest::newRow("no key") << "Quake 2" << fired + lock << false;
        QTest::newRow("a crate to shoot") << "Half-Life" << across("func_breakable") + exit << true;
        QTest::newRow("unbreakable glass") << "Half-Life" << across("func_breakable", "material=7") + exit << false;
        QTest::newRow("two buttons of a master") << "Half-Life" << mastered + button(300) + exit << true;
        QTest::newRow("one pressed twice is not two") << "Half-Life" << mastered + button(700) + exit << false;
    }
    void theSurveyFollowsEachGamesLogic()
    {
        QFETCH(QString, title);
        QFETCH(QString, entities);
        QFETCH(bool, finishable);
        const Survey survey = surveyMap(level(title, entities));
        QCOMPARE(survey.finishable, std::optional(finishable));
        QCOMPARE(survey.findings.empty(), finishable);
        QCOMPARE(std::ranges::any_of(survey.coverage.missed,
                                     [](const auto& each) { return each.what.contains("changelevel"); }),
                 !finishable);
    }

    void aClassThatIsNotSimulatedKeepsTheSurveyFromAnAllClear()
    {
        Map map = level("Half-Life",
                        point("env_explosion", "iMagnitude=500") + point("env_beam") + across("trigger_changelevel"));
        const Survey survey = surveyMap(map);
        QVERIFY(!survey.complete && !survey.finishable);
        QVERIFY(survey.limits.front().contains(": env_explosion."));
        MapChange change;
        change.put(boundAs(*std::next(map.entities().begin(), 2)->second, "volume", gameOf(map)));
        map.apply(change);
        QCOMPARE(surveyMap(map).finishable, std::optional(true));
    }

    void theSurveyNamesAnUnknownClassThatIsInTheWay()
    {
        const Survey survey = surveyMap(level("My Game", across("buy_door") + across("statue", {}, 900)));
        QCOMPARE(survey.assumptions.size(), 2U);
        QVERIFY(survey.assumptions.front().contains("generic"));
        QVERIFY(survey.assumptions.back().contains("\"buy_door\""));
    }
};

REGISTER_SUITE(GameRulesTest);

} // namespace brushwalk::test::gameRulesSuite

#include "GameRulesTest.moc"
