#include "runtime/map/Properties.h"
#include "runtime/review/LogicLog.h"
#include "runtime/review/Timeline.h"
#include "runtime/sim/Narration.h"
#include "tests/support/Corridor.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::logicSuite {
namespace {

constexpr Input ahead{.forward = 1};

QString kindsOf(std::span<const Event> events)
{
    QStringList kinds;
    for (const Event& event : events) {
        kinds.append(QString::fromUtf8(nameOf(event.kind)));
    }
    return kinds.join(' ');
}

QString itemsOf(const State& state)
{
    QStringList names;
    for (const auto& [name, count] : state.activity.inventory.stacks()) {
        names.append(QStringList(count, QString::fromUtf8(name.text())));
    }
    return names.join(' ');
}

void playOn(Timeline& timeline, int ticks, const Input& input = ahead)
{
    for (int tick = 0; tick < ticks; ++tick) {
        timeline.play(input);
    }
}

std::vector<Problem> failuresOf(const Map& map, const std::string& expect)
{
    const CollisionWorld world(map);
    Simulation simulation(map, world, {});
    Replay replay(
        parseWalk(
            R"({"format": "brushwalk-walk", "version": 1, "inputs": [{"ticks": 200, "forward": 1}], "expect": [)" +
                expect + "]}",
            "")
            .value());
    while (!replay.finished()) {
        replay.advance(simulation);
    }
    return replay.failures();
}

} // namespace

class LogicTest : public QObject {
    Q_OBJECT

private slots:
    void aWalkDownTheCorridor_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("events");
        QTest::addColumn<QString>("items");
        const auto row = [](const char* name, const char* entities, const char* events, const char* items) {
            QTest::newRow(name) << entities << events << items;
        };
        row("an item is picked up once", "item key; trigger -; goal -", "item goal", "key");
        row("an item under another name", "item a 'item': 'coin'; item b 'item': 'coin'; goal -", "item item goal",
            "coin coin");
        row("an item fires and speaks", "item key 'target': 'd', 'message': 'Mine'; door d; goal -",
            "item message goal", "key");
        row("a door lacks its key", "~item key; door - 'needs': ['key']; goal -", "locked", "");
        row("a door has its key", "item key; door - 'needs': ['key']; goal -", "item goal", "key");
        row("a door spends its key", "item key; door - 'needs': ['key'], 'spends': true; goal -", "item goal", "");
        row("one key, two doors", "item key; door - 'needs': ['key'], 'spends': true; door - 'needs': ['key']; goal -",
            "item locked", "");
        row("a door that is held open spends once", "item c; item c; door - 'needs': ['c'], 'spends': true; goal -",
            "item item goal", "c");
        row("two of one item are needed", "item c; door - 'needs': ['c', 'c']; goal -", "item locked", "c");
        row("two of one item are held", "item c; item c; door - 'needs': ['c', 'c'], 'spends': true; goal -",
            "item item goal", "");
        row("an item must be absent, and is", "~item idol; door - 'needs': ['!idol']; goal -", "goal", "");
        row("an item must be absent, and is not", "item idol; door - 'needs': ['!idol']; goal -", "item locked",
            "idol");
        row("firing needs no key", "~item key; trigger - 'target': 'd'; door d 'needs': ['key'], 'wait': -1; goal -",
            "goal", "");
        row("a door that is only fired needs it then",
            "~item key; trigger - 'target': 'd'; door d 'needs': ['key'], 'opens': 'fired'; goal -", "locked", "");
        row("a locked button", "~item key; button - 'needs': ['key'], 'target': 'd'; door d; goal -", "locked", "");
        row("an unlocked button", "item key; button - 'needs': ['key'], 'target': 'd'; door d; goal -", "item goal",
            "key");
        row("a locked trigger", "~item key; trigger - 'needs': ['key'], 'target': 'd'; door d; goal -", "locked", "");
        row("a trigger spends", "item key; trigger - 'needs': ['key'], 'spends': true, 'target': 'd'; door d; goal -",
            "item goal", "");
        row("a locked teleporter", "~item key; teleporter - 'needs': ['key'], 'target': 't'; ~destination t; goal -",
            "locked goal", "");
        row("an unlocked teleporter", "item key; teleporter - 'needs': ['key'], 'target': 't'; ~destination t; goal -",
            "item teleport", "key");
        row("a locked goal", "~item key; goal - 'needs': ['key']", "locked", "");
        row("an unlocked goal", "item key; goal - 'needs': ['key'], 'spends': true", "item goal", "");
        row("a locked lift", "~item key; platform - 'needs': ['key'], 'runs': 'ridden', 'move': [0, 9, 0]; goal -",
            "locked goal", "");
        row("a locked relay is silent",
            "~item key; trigger - 'target': 'r'; ~relay r 'needs': ['key'], 'target': 'd'; door d; goal -", "", "");
        row("unless it has a message",
            "~item key; trigger - 'target': 'r'; ~relay r 'needs': ['key'], 'lockedMessage': 'No', 'target': 'd'; door "
            "d; goal -",
            "locked", "");
        row("a relay spends",
            "item key; trigger - 'target': 'r'; ~relay r 'needs': ['key'], 'spends': true, 'target': 'd'; door d; goal "
            "-",
            "item goal", "");
        row("a relay waits", "trigger - 'target': 'r'; ~relay r 'delay': 60, 'target': 'd'; door d; goal -", "", "");
        row("a relay passes each firing", "trigger - 'target': 'r'; trigger - 'target': 'r'; ~relay r 'message': 'm'",
            "message message", "");
        row("a relay passes one firing",
            "trigger - 'target': 'r'; trigger - 'target': 'r'; ~relay r 'message': 'm', 'once': true", "message", "");
        row("a relay passes two of one tick",
            "trigger - 'target': 'r', 'connections': [{'target': 'r', 'do': 'fire'}]; ~relay r 'target': 'c'; ~counter "
            "c 'message': 'm'",
            "message", "");
        row("a flag is off", "~flag f; door - 'needs': ['f']; goal -", "locked", "");
        row("a flag starts on", "~flag f 'on': true; door - 'needs': ['f']; goal -", "goal", "");
        row("a flag must be off", "~flag f 'on': true; door - 'needs': ['!f']; goal -", "locked", "");
        row("firing sets a flag",
            "trigger - 'target': 'f'; trigger - 'target': 'f'; ~flag f; door - 'needs': ['f']; goal -", "goal", "");
        row("a counter is short",
            "trigger - 'target': 'c'; trigger - 'target': 'c'; ~counter c 'count': 3, 'target': 'd'; door d; goal -",
            "", "");
        row("a counter is full",
            "trigger - 'target': 'c'; trigger - 'target': 'c'; ~counter c 'target': 'd'; door d; goal -", "goal", "");
        row("a counter fires once",
            "trigger - 'target': 'c'; trigger - 'target': 'c'; ~counter c 'count': 1, 'message': 'm'", "message", "");
        row("a checkpoint", "checkpoint -; goal -", "checkpoint goal", "");
        row("fire", "trigger - 'connections': [{'target': 'd'}]; door d; goal -", "goal", "");
        row("open does not toggle",
            "trigger - 'connections': [{'target': 'd', 'do': 'open'}]; trigger - 'connections': [{'target': 'd', 'do': "
            "'open'}]; door d 'toggle': true; goal -",
            "goal", "");
        row("fire toggles", "trigger - 'target': 'd'; trigger - 'target': 'd'; door d 'toggle': true; goal -", "", "");
        row("close",
            "trigger - 'target': 'd'; trigger - 'connections': [{'target': 'd', 'do': 'close'}]; door d 'wait': -1; "
            "goal -",
            "", "");
        row("starts disabled", "door - 'enabled': false; goal -", "", "");
        row("disabled ignores firings", "trigger - 'target': 'd'; door d 'enabled': false; goal -", "", "");
        row("enable", "trigger - 'connections': [{'target': 'd', 'do': 'enable'}]; door d 'enabled': false; goal -",
            "goal", "");
        row("enable an item",
            "item a 'enabled': false; trigger - 'connections': [{'target': 'b', 'do': 'enable'}]; item b 'enabled': "
            "false",
            "item", "b");
        row("disable", "trigger - 'connections': [{'target': 'k', 'do': 'disable'}]; kill k; goal -", "goal", "");
        row("remove a door",
            "trigger - 'connections': [{'target': 'd', 'do': 'remove'}]; door d 'opens': 'fired'; goal -", "goal", "");
        row("remove an actor", "trigger - 'connections': [{'target': 'a', 'do': 'remove'}]; actor a; goal -", "goal",
            "");
        row("remove an item", "trigger - 'connections': [{'target': 'a', 'do': 'remove'}]; item a; goal -", "goal", "");
        row("set", "trigger - 'connections': [{'target': 'f', 'do': 'set'}]; ~flag f; door - 'needs': ['f']; goal -",
            "goal", "");
        row("clear",
            "trigger - 'connections': [{'target': 'f', 'do': 'clear'}]; ~flag f 'on': true; door - 'needs': ['f']; "
            "goal -",
            "locked", "");
        row("a flag has connections",
            "trigger - 'target': 'f'; ~flag f 'connections': [{'target': 'd', 'do': 'open'}]; door d; goal -", "goal",
            "");
        row("so has a light",
            "trigger - 'target': 'l'; ~light l 'connections': [{'target': 'd', 'do': 'open'}]; door d; goal -", "goal",
            "");
        row("on opened",
            "door - 'connections': [{'target': 'r', 'do': 'fire', 'on': 'opened'}]; ~relay r 'message': 'm'; door - "
            "'enabled': false",
            "message", "");
        row("on closed",
            "door - 'wait': 0.5, 'connections': [{'target': 'd', 'do': 'open', 'on': 'closed'}]; ~flag f; door d; goal "
            "-",
            "goal", "");
        row("not closed yet",
            "door - 'wait': -1, 'connections': [{'target': 'd', 'do': 'open', 'on': 'closed'}]; door d; goal -", "",
            "");
        row("on leave", "trigger - 'connections': [{'target': 'd', 'do': 'open', 'on': 'leave'}]; door d; goal -",
            "goal", "");
        row("a delay", "trigger - 'connections': [{'target': 'd', 'do': 'open', 'delay': 60}]; door d; goal -", "", "");
        row("only once",
            "trigger - 'target': 'r'; trigger - 'target': 'r'; ~relay r 'connections': [{'target': 's', 'do': 'fire', "
            "'once': true}]; ~relay s 'message': 'm'",
            "message", "");
    }
    void aWalkDownTheCorridor()
    {
        QFETCH(QString, entities);
        QFETCH(QString, events);
        QFETCH(QString, items);
        const Map map = corridorWith(entities);
        Trial trial(map);
        trial.run(480, ahead);
        QCOMPARE(kindsOf(trial.events), events);
        QCOMPARE(itemsOf(trial.state()), items);
        for (std::size_t tick = 0; tick < trial.states.size(); tick += 37) {
            Trial resumed(map);
            resumed.simulation.restore(trial.states[tick]);
            QCOMPARE(resumed.run(static_cast<int>(479 - tick), ahead).hash(), trial.state().hash());
        }
    }

    void quakesProgress_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<bool>("passes");
        const auto row = [](const char* name, const char* entities, bool passes) {
            QTest::newRow(name) << entities << passes;
        };
        row("a key door is locked", "~item_key1 -; func_door - 'spawnflags': '16'", false);
        row("the other key does not fit", "item_key2 -; func_door - 'spawnflags': '16'", false);
        row("the silver key fits", "item_key1 -; func_door - 'spawnflags': '16'", true);
        row("the gold key fits", "item_key2 -; func_door - 'spawnflags': '8'", true);
        row("a key is used up", "item_key2 -; func_door - 'spawnflags': '8'; func_door - 'spawnflags': '8'", false);
        row("only one of a kind is held",
            "item_key2 -; item_key2 -; func_door - 'spawnflags': '8'; func_door - 'spawnflags': '8'", false);
        row("firing needs no key", "trigger_once - 'target': 'd'; func_door d 'spawnflags': '8'", true);
        row("a far button fires the door", "~func_button - 'target': 'd'; func_door d", false);
        row("through a relay", "~func_button - 'target': 'r'; ~trigger_relay r 'target': 'd'; func_door d", false);
        row("only a script fires the door", "~misc_script - 'target': 'r'; ~trigger_relay r 'target': 'd'; func_door d",
            true);
        row("a monster in sight", "monster_ogre - 'target': 'd'; func_door d 'wait': '-1'", true);
        row("two monsters fill a counter",
            "monster_ogre - 'target': 'c'; monster_dog - 'target': 'c'; ~trigger_counter c 'target': 'd'; func_door d "
            "'wait': '-1'",
            true);
        row("a monster out of sight", "func_door d; monster_ogre - 'target': 'd'", false);
        row("killtarget skips the target",
            "trigger_once - 'killtarget': 'w', 'target': 'd'; ~func_wall w; func_door d; ~func_button - 'target': 'd'",
            false);
    }
    void quakesProgress()
    {
        QFETCH(QString, entities);
        QFETCH(bool, passes);
        Map map = corridorWith(entities, "quake");
        map.apply({.game = GameChoice{"quake"}});
        Trial trial(map);
        for (int press = 0; press < 40; ++press) {
            trial.run(15, ahead);
            trial.run(1, {.forward = 1, .use = true});
        }
        QCOMPARE(trial.state().position.z < -1100, passes);
    }

    void aMonsterInATeleporterAppearsAtItsDestination()
    {
        Map map = corridorWith(
            "trigger_once - 'target': 't'; info_teleport_destination there; func_door d 'wait': '-1'", "quake");
        addEntity(map, R"("class": "trigger_teleport", "name": "t", "properties": {"target": "there"})",
                  Bounds::around({0, -900, 0}, 16));
        addEntity(map, R"("class": "monster_dog", "position": [0, -900, 0], "properties": {"target": "d"})");
        Trial trial(map);
        trial.run(9, {.use = true});
        QVERIFY(trial.poseOf(entityNamed(map, "d").id).isAtRest());
        trial.run(50, ahead);
        QVERIFY(trial.run(200, {.forward = 1, .use = true}).position.z < -700);
    }

    void aPlatformRunsWhileItsNeedsHold()
    {
        const Map map = corridorWith("trigger - 'target': 'f'; ~flag f; ~platform p 'needs': ['f'], 'spin': 10");
        Trial trial(map);
        trial.run(60);
        QVERIFY(trial.poseOf(entityNamed(map, "p").id).isAtRest());
        trial.run(90, ahead);
        QVERIFY(trial.poseOf(entityNamed(map, "p").id).isTurned());
    }

    void deathRespawnsOrRestarts()
    {
        for (const bool isVolume : {false, true}) {
            Map map = corridorWith(QString("item key; %1; kill -").arg(isVolume ? "~flag f" : "checkpoint -"));
            if (isVolume) {
                addEntity(map, R"("class": "checkpoint")", Bounds{{-64, -64, -432}, {64, 128, -368}});
            }
            for (const bool restarts : {false, true}) {
                setPlayer(map, restarts ? R"("onDeath": "restart")" : "");
                Trial trial(map);
                while (!trial.met(Event::Kind::Killed)) {
                    trial.run(1, ahead);
                }
                QCOMPARE(trial.state().position, Vec3(0, 0, restarts ? 0 : -400));
                QCOMPARE(itemsOf(trial.state()), restarts ? "" : "key");
                QCOMPARE(trial.run(1, {.reset = true}).position, Vec3(0));
                QCOMPARE(itemsOf(trial.state()), "");
            }
        }
    }

    void logicThatAWalkLeavesAloneIsNotInItsHash()
    {
        const Map unused =
            corridorWith("~item a; ~flag f 'on': true; ~counter c; ~relay r 'enabled': false; ~checkpoint -");
        QCOMPARE(Trial(unused).run(200, ahead).hash(), Trial(floorOnly()).run(200, ahead).hash());
        QVERIFY(Trial(corridorWith("item a")).run(200, ahead).hash() != Trial(floorOnly()).run(200, ahead).hash());
    }

    void aRingThatDoublesStaysBounded()
    {
        Trial trial(corridorWith("trigger - 'target': 'r'; ~relay r 'target': 'r', 'connections': [{'target': 'r'}, "
                                 "{'target': 'r', 'delay': 3600}]"));
        QCOMPARE(trial.run(1500, {.forward = 0.5}).activity.firings.size(), EntityLogic::mostPending + 2U);
    }

    void partsAreEqualUntilTheirEntitiesDiffer()
    {
        const auto partsOf = [](const QString& keys) {
            return EntityGraph(corridorWith("trigger - 'target': 'hub'; ~relay hub 'target': 'sum'" + keys +
                                            "; ~counter sum 'count': 2"))
                .parts();
        };
        QVERIFY(partsOf({}) == partsOf({}));
        QVERIFY(partsOf({}) != partsOf(", 'delay': 1"));
    }

    void aRelayOutsideARingPassesOnEveryFiring()
    {
        QString wiring = "trigger - 'target': 'many'; ~relay hub 'target': 'sum'; ~counter sum 'count': 41";
        for (int relay = 0; relay < 40; ++relay) {
            wiring += "; ~relay many 'target': 'hub'";
        }
        Trial trial(corridorWith(wiring));
        QCOMPARE(std::ranges::max(trial.run(100, ahead).activity.parts, {}, &PartState::count).count, 40);
    }

    void aChainThatDoublesSaysWhenItIsCutShort()
    {
        QString wiring = "trigger - 'target': 'r0'";
        for (int stage = 0; stage < 16; ++stage) {
            wiring +=
                QString("; ~relay r%1 'target': 'r%2', 'connections': [{'target': 'r%2'}]").arg(stage).arg(stage + 1);
        }
        Trial trial(corridorWith(wiring));
        bool isCutShort = false;
        for (int tick = 0; tick < 100; ++tick) {
            for (const Activity::Firing& firing : trial.run(1, ahead).activity.firings) {
                QVERIFY(firing.repeats < EntityLogic::mostAtOnce);
            }
            isCutShort = isCutShort ||
                         std::ranges::count(trial.simulation.logic(), Reaction::Overloaded, &LogicStep::reaction) > 0;
        }
        QVERIFY(isCutShort);
    }

    void aLockedDoorSaysWhatItNeedsAndWhereThatIs()
    {
        const Map map = corridorWith("~item - 'item': 'gold key'; door vault 'needs': ['gold key']");
        const CollisionWorld world(map);
        Timeline timeline(map, world, {});
        while (timeline.simulation().events().empty()) {
            timeline.play(ahead);
        }
        QCOMPARE(describe(timeline.simulation().events().front(), timeline.simulation()),
                 "Locked: it needs the gold key");
        playOn(timeline, 100);
        QCOMPARE(timeline.encounters().back().why.text,
                 R"(door "vault" needs the gold key, which is at (900, 30, -200))");
        QCOMPARE(timeline.logic().size(), 1U);
        QCOMPARE(timeline.logic().front().result, "locked: it needs the gold key");
    }

    void aTestersGiftIsPartOfTheTimeline()
    {
        const Map map = corridorWith("~item key; door - 'needs': ['key']");
        const CollisionWorld world(map);
        Timeline timeline(map, world, {});
        playOn(timeline, 130);
        timeline.intervene({.item = ItemName("key"), .count = 1});
        timeline.seek(10);
        QVERIFY(!timeline.hasInterventions() && itemsOf(timeline.simulation().state()).isEmpty());
        timeline.seek(130);
        playOn(timeline, 100);
        const State end = timeline.simulation().state();
        QVERIFY(timeline.hasInterventions() && end.position.z < -500);
        for (int tick = 100; tick <= 230; ++tick) {
            timeline.seek(tick);
        }
        QCOMPARE(timeline.simulation().state(), end);
        timeline.seek(129);
        playOn(timeline, 100);
        QVERIFY(!timeline.hasInterventions() && timeline.simulation().state().position.z > -400);
    }

    void progressSurvivesAnEditInAPause()
    {
        const Map map = corridorWith("item key 'target': 'c'; trigger - 'target': 'c'; ~counter c 'target': 'f'; ~flag "
                                     "f; door d 'needs': ['key', 'f']; goal -");
        Trial trial(map);
        trial.run(70, ahead);
        MapChange change;
        change.put(withProperty(entityNamed(map, "key"), "item", R"("pass")").value());
        change.put(withProperty(entityNamed(map, "d"), "needs", R"(["f", "pass"])").value());
        trial.edit(change);
        trial.run(400, ahead);
        QCOMPARE(kindsOf(trial.events), "item goal");
        QCOMPARE(itemsOf(trial.state()), "pass");
    }

    void aCounterFiresWhenItsCountIsLoweredToWhatItHas()
    {
        const Map map =
            corridorWith("trigger - 'target': 'c'; ~counter c 'target': 'f'; ~flag f; goal - 'needs': ['f']");
        Trial trial(map);
        trial.run(70, ahead);
        MapChange change;
        change.put(withProperty(entityNamed(map, "c"), "count", "1").value());
        trial.edit(change);
        trial.run(400, ahead);
        QCOMPARE(kindsOf(trial.events), "goal");
    }

    void theLogSaysWhenAFiringGoesNowhere()
    {
        Trial trial(
            corridorWith("trigger - 'target': 'gaet', 'connections': [{'target': 'lamp', 'do': 'open'}]; ~light lamp"));
        LogicLog log;
        for (int tick = 0; tick < 70; ++tick) {
            trial.run(1, ahead);
            log.add(trial.simulation);
        }
        QCOMPARE(log.entries().at(0).what + ": " + log.entries().at(0).result,
                 std::string(R"(fire "gaet": not sent: nothing has that name)"));
        QCOMPARE(log.entries().at(1).step.reaction, Reaction::Unheard);
    }

    void expectations_data()
    {
        QTest::addColumn<QString>("expect");
        QTest::addColumn<QString>("failure");
        const auto row = [](const char* name, const char* expect, const char* failure) {
            QTest::newRow(name) << QString(expect).replace('\'', '"') << failure;
        };
        row("a goal", "{'goal': 'near'}", "");
        row("in time", "{'goal': 'near', 'within': 60}", "");
        row("too late", "{'goal': 'near', 'within': 30}", "within 30 ticks, but did so only on tick");
        row("another goal", "{'goal': 'far'}", "but never did");
        row("no such goal", "{'goal': 'nera'}", "no goal in play has that name");
        row("a box too late", "{'reach': {'min': [-9, 0, -90], 'max': [9, 0, -80]}, 'within': 5}", "within 5 ticks");
        row("dying", "{'survive': true}", "but died on tick");
    }
    void expectations()
    {
        QFETCH(QString, expect);
        QFETCH(QString, failure);
        const std::vector<Problem> failures =
            failuresOf(corridorWith("goal near; kill -; goal far"), expect.toStdString());
        QCOMPARE(failures.size(), failure.isEmpty() ? 0U : 1U);
        QVERIFY(failures.empty() || failures.front().what.contains(failure.toStdString()));
    }

    void moversStepsLandingsAndSplashesHaveCues()
    {
        Map map = corridorWith("door - 'wait': -1");
        addBox(map, {-99, 0, -900}, {99, 20, -700}, contents::empty | contents::water);
        Trial trial(map);
        std::vector<Event> cues;
        for (int tick = 0; tick < 220; ++tick) {
            trial.run(1, {.forward = 1, .jump = tick == 90});
            std::ranges::copy(trial.simulation.cues(), std::back_inserter(cues));
        }
        const auto count = [&](Event::Kind kind) { return std::ranges::count(cues, kind, &Event::kind); };
        QCOMPARE(count(Event::Kind::MoverStart), 1);
        QCOMPARE(count(Event::Kind::MoverStop), 1);
        QCOMPARE(count(Event::Kind::Landing), 1);
        QVERIFY(count(Event::Kind::Footstep) >= 4 && count(Event::Kind::Splash) >= 1);
        QVERIFY(trial.events.empty() && std::ranges::none_of(cues, &Event::movesPlayer));
    }
};

REGISTER_SUITE(LogicTest);

} // namespace brushwalk::test::logicSuite

#include "LogicTest.moc"
