#include "editor/survey/Survey.h"
#include "tests/editor/formats/GameCorridor.h"
#include "tests/support/Suite.h"

// Each row is played and surveyed, and names the file of the game's published source that its rule comes from.

namespace brushwalk::test::stockClassesSuite {
namespace {

using namespace corridor;

/// Adds rows for one game.
struct Table {
    explicit Table(const char* game) : title(game)
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("verdict");
    }

    void operator()(const char* name, const QString& entities, const char* outcome, const char* verdict) const
    {
        QTest::newRow(name) << title << entities << outcome << verdict;
    }

    const char* title;
};

/// For an incomplete survey, the classes that it names, if any.
QString verdictOn(const Map& map)
{
    const Survey survey = surveyMap(map);
    for (const std::string& limit : survey.limits) {
        if (limit.starts_with("Not simulated")) {
            return survey.complete ? "complete" : QString::fromStdString(limit).section(": ", 1).section('.', 0, 0);
        }
    }
    if (!survey.complete) {
        return survey.limits.front().contains("keeps firing") ? "restless" : survey.limits.front().c_str();
    }
    if (survey.finishable != true) {
        return "unreachable";
    }
    return survey.findings.empty() ? "sound" : std::string(nameOf(survey.findings.front().kind)).c_str();
}

QString exitOf(const QString& title)
{
    const QString volume = block({960, -64, 0}, {976, 64, 384});
    if (title == "Quake 2") {
        return entity("trigger_once", keysOf("target=e") + volume) +
               point("target_changelevel", "targetname=e map=next");
    }
    if (title == "Doom 3") {
        return entity("trigger_once", keysOf("target=e") + volume) + point("target_endLevel", "name=e");
    }
    return title == "Quake 3" ? entity("goal", volume) : entity("trigger_changelevel", keysOf("map=next") + volume);
}

QString at(const QString& className, const QString& keys, const Vec3& origin)
{
    return entity(className, keysOf(keys + QString(" origin=%1,%2,%3").arg(origin.x).arg(origin.y).arg(origin.z)));
}

QString originAt(const Vec3& centre)
{
    return block(centre - 4.0, centre + 4.0, "origin");
}

/// A train that is out of the player's way, and runs from the corner "a" to "b" in a second.
QString errand(const QString& className, const QString& corner, const QString& keys, const QString& last)
{
    return entity(className, keysOf("target=a " + keys) + block({0, 0, 500}, {16, 16, 516}) + originAt({8, 8, 508})) +
           point(corner, "targetname=a target=b", 0, 500) + point(corner, "targetname=b " + last, 100, 500);
}

/// The far end of the corridor is 160 higher. It also makes the corridor 384 high.
QString ledge()
{
    return entity("func_group", keysOf("message=tall") + block({600, -64, 0}, {1024, 64, 160}));
}

QString slab(double top)
{
    return block({472, -64, top - 8}, {600, 64, top});
}

QString filledWith(const QString& face, double length)
{
    return entity("func_group", block({64, -64, 0}, {64 + length, 64, 128}, face));
}

/// Gives each face Quake 2's contents.
QString withBits(QString brushes, int bits)
{
    return brushes.replace(" 0 0 0 1 1\n", QString(" 0 0 0 1 1 %1 0 0\n").arg(bits));
}

} // namespace

class StockClassesTest : public QObject {
    Q_OBJECT

    static void playAndSurvey()
    {
        QFETCH(QString, title);
        QFETCH(QString, entities);
        const double height = entities.contains("tall") ? 384 : 128;
        QTEST(walkedThrough(imported(text(title, entities, {}, height)).value().map), "outcome");
        QTEST(verdictOn(imported(text(title, entities + exitOf(title), {}, height)).value().map), "verdict");
    }

private slots:
    void halfLifeMovers_data()
    {
        const Table row("Half-Life");
        const auto tram = [](const QString& keys, const QString& last = {}) {
            return entity("func_tracktrain", keysOf("target=a targetname=t wheels=50 " + keys) +
                                                 block({448, -8, 0}, {576, 8, 128}) + originAt({512, 0, 64})) +
                   at("path_track", "targetname=a target=b", {512, 0, 64}) +
                   at("path_track", "targetname=b " + last, {512, 300, 64});
        };
        row("plats.cpp: a track train turns to face its path", tram("spawnflags=2"), "blocked", "unreachable");
        row("plats.cpp: and leaves when fired", tram("spawnflags=2") + trip("target=t"), "passes", "sound");
        row("plats.cpp: or has a startspeed", tram("spawnflags=2 startspeed=100"), "passes", "sound");
        row("plats.cpp: off does not start it",
            tram("spawnflags=2") + trip("target=r") + point("trigger_relay", "targetname=r target=t triggerstate=0"),
            "blocked", "unreachable");
        row("pathcorner.cpp: a disabled track ends the line", tram("spawnflags=2 startspeed=100", "spawnflags=1"),
            "blocked", "unreachable");
        row("pathcorner.cpp: firing a track switches it", tram("spawnflags=2 startspeed=100") + trip("target=b"),
            "passes", "func_tracktrain");
        row("plats.cpp: a driver may back it up", tram({}), "blocked", "func_tracktrain");
        const QString runs = "spawnflags=2 wheels=50 startspeed=100";
        row("plats.cpp: a track fires on pass", gate() + errand("func_tracktrain", "path_track", runs, "message=gate"),
            "passes", "sound");
        row("plats.cpp: and at a dead end", gate() + errand("func_tracktrain", "path_track", runs, "netname=gate"),
            "passes", "sound");
        const QString sent = gate() + errand("func_train", "path_corner", "targetname=t", "message=gate");
        row("plats.cpp: a corner fires on pass", sent + trip("target=t"), "passes", "sound");
        row("plats.cpp: not if the train never comes", sent + trip("target=t", 700), "blocked", "unreachable");
        row("plats.cpp: a corner's firing may shut the way",
            gate("spawnflags=1 speed=900") + errand("func_train", "path_corner", {}, "message=gate"), "blocked",
            "unreachable");

        const auto turntable = [](const QString& keys) {
            return ledge() + entity("func_platrot", keysOf("height=152 " + keys) + slab(160) + originAt({536, 0, 156}));
        };
        row("plats.cpp: a lift that turns", turntable("rotation=10"), "passes", "sound");
        row("plats.cpp: a named one starts up", turntable("rotation=10 targetname=p"), "blocked", "unreachable");

        const auto swing = [](const QString& keys) {
            return entity("func_pendulum", keysOf("distance=170 speed=200 " + keys) +
                                               block({512, -64, 0}, {528, 64, 128}) + originAt({520, 80, 0}));
        };
        row("bmodels.cpp: a pendulum waits", swing("spawnflags=64"), "blocked", "unreachable");
        row("bmodels.cpp: 1 starts it", swing("spawnflags=1"), "passes", "sound");
        row("bmodels.cpp: damping", swing("damp=10"), "blocked", "func_pendulum");

        const QString shutter = across("momentary_door", "targetname=d angle=-1");
        const auto wheel = [](double x, const QString& keys = {}) {
            return entity("momentary_rot_button",
                          keysOf("target=d distance=90 " + keys) + block({x, 60, 40}, {x + 16, 64, 56}));
        };
        row("buttons.cpp: a wheel opens its door", shutter + wheel(300), "blocked", "sound");
        row("buttons.cpp: not from behind it", shutter + wheel(700), "blocked", "unreachable");
        row("doors.cpp: nothing else does", shutter + trip("target=d"), "blocked", "unreachable");
        row("buttons.cpp: one that turns back", shutter + wheel(300, "spawnflags=16 returnspeed=50"), "blocked",
            "momentary_door");
        row("func_break.cpp: a pushable", across("func_pushable"), "blocked", "func_pushable");
    }
    void halfLifeMovers() { playAndSurvey(); }

    void halfLifeLogic_data()
    {
        const Table row("Half-Life");
        const auto fence = [](const QString& keys, const QString& className = "env_laser") {
            QString beams;
            for (const int z : {16, 48, 80, 112}) {
                beams += at("info_target", QString("targetname=l%1").arg(z), {512, -64, z}) +
                         at("info_target", QString("targetname=r%1").arg(z), {512, 64, z}) +
                         at(className,
                            QString("texture=s LaserTarget=r%1 LightningStart=l%1 LightningEnd=r%1 ").arg(z) + keys,
                            {512, -64, z});
            }
            return beams;
        };
        const QString on = fence("damage=1000 targetname=f spawnflags=1") + trip("target=r");
        row("effects.cpp: a laser kills", fence("damage=1000"), "dies", "unreachable");
        row("effects.cpp: so does a beam", fence("damage=1000", "env_beam"), "dies", "unreachable");
        row("effects.cpp: damage is by the second", fence("damage=100"), "passes", "sound");
        row("effects.cpp: a named one starts off", fence("damage=1000 targetname=f"), "passes", "sound");
        row("effects.cpp: off", on + point("trigger_relay", "targetname=r target=f triggerstate=0"), "passes", "sound");
        row("effects.cpp: on", on + point("trigger_relay", "targetname=r target=f triggerstate=1"), "dies",
            "unreachable");
        row("effects.cpp: a beam with a life", fence("damage=1000 life=1", "env_beam"), "dies", "env_beam");

        const QString locked =
            across("func_door", "angle=-1 master=m") + point("multisource", "targetname=m globalstate=g");
        const auto global = [](const QString& keys) {
            return point("env_global", "targetname=s globalstate=g " + keys);
        };
        const QString starts = "spawnflags=1 initialstate=1 ";
        row("buttons.cpp: a global that is set", locked + global("triggermode=1") + trip("target=s"), "passes",
            "sound");
        row("buttons.cpp: too late", locked + global("triggermode=1") + trip("target=s", 700), "blocked",
            "unreachable");
        row("buttons.cpp: one that starts on", locked + global(starts), "passes", "sound");
        row("buttons.cpp: and is toggled", locked + global(starts + "triggermode=3") + trip("target=s"), "blocked",
            "unreachable");
        row("triggers.cpp: an auto reads its start",
            gate() + point("trigger_auto", "target=gate globalstate=g") + global("triggermode=1"), "blocked",
            "unreachable");

        const auto zone = [](double x, const QString& keys) {
            return gate() + trip("target=z") +
                   entity("game_zone_player", keysOf("targetname=z " + keys) + block({x, -64, 0}, {x + 200, 64, 128}));
        };
        row("maprules.cpp: inside a zone", zone(50, "intarget=gate"), "passes", "game_zone_player");
        row("maprules.cpp: is not outside", zone(50, "outtarget=gate"), "blocked", "game_zone_player");
        row("maprules.cpp: outside", zone(700, "outtarget=gate"), "passes", "game_zone_player");
        row("triggers.cpp: gravity", across("trigger_gravity", "gravity=0.2"), "passes", "trigger_gravity");
        row("triggers.cpp: the usual gravity", across("trigger_gravity", "gravity=1"), "passes", "sound");
        row("pm_shared.c: a current", filledWith("!cur_180", 64), "passes", "currents");
        row("triggers.cpp: a hurt volume fires too", gate() + across("trigger_hurt", "dmg=1 target=gate", 128),
            "blocked", "trigger_hurt");
        row("maprules.cpp: a counter", gate() + point("game_counter", "target=gate"), "blocked", "game_counter");
        row("maprules.cpp: that fires nothing", point("game_counter", "target=sound"), "passes", "sound");
    }
    void halfLifeLogic() { playAndSurvey(); }

    void quake2_data()
    {
        const Table row("Quake 2");
        row("g_func.c: a timer", gate() + point("func_timer", "target=gate spawnflags=1"), "passes", "restless");
        row("g_func.c: that is off", gate() + point("func_timer", "target=gate"), "blocked", "unreachable");
        row("g_func.c: and is fired", gate() + point("func_timer", "target=gate targetname=t") + trip("target=t"),
            "passes", "restless");
        row("g_func.c: one for a sound",
            point("func_timer", "target=s spawnflags=1") + point("target_speaker", "targetname=s"), "passes", "sound");
        const QString sent = gate() + errand("func_train", "path_corner", "targetname=t", "pathtarget=gate");
        row("g_func.c: pathtarget", sent + trip("target=t"), "passes", "sound");
        row("g_func.c: not if the train never comes", sent + trip("target=t", 700), "blocked", "unreachable");
        row("g_func.c: a train that keeps firing",
            gate() + errand("func_train", "path_corner", {}, "pathtarget=gate target=a"), "passes", "restless");
        row("g_misc.c: a monster's corner", gate() + point("path_corner", "targetname=c pathtarget=gate"), "blocked",
            "path_corner");

        const auto call = [](const QString& floor, double x, double z) {
            return entity("func_button", keysOf("angle=0 lip=6 target=lift pathtarget=" + floor) +
                                             block({x, -64, z}, {x + 4, 64, z + 40}));
        };
        const QString car = ledge() + entity("func_train", keysOf("targetname=car target=low") + slab(8)) +
                            point("trigger_elevator", "targetname=lift target=car") +
                            at("path_corner", "targetname=low", {471, -65, -1}) +
                            at("path_corner", "targetname=mid", {471, -65, 47}) +
                            at("path_corner", "targetname=high", {471, -65, 159}) + call("low", -64, 8);
        row("g_func.c: an elevator goes to the caller's floor", car + call("high", 596, 24), "passes", "sound");
        row("g_func.c: and to no other", car + call("mid", 596, 24), "blocked", "unreachable");

        const auto fence = [](const QString& keys, double y = -60) {
            QString beams;
            for (const int z : {12, 36, 60, 84, 108}) {
                beams += at("target_laser", "angle=90 dmg=100 targetname=f " + keys, {512, y, z});
            }
            return beams;
        };
        row("g_target.c: a laser", fence("spawnflags=1"), "dies", "unreachable");
        row("g_target.c: starts off", fence({}), "passes", "sound");
        row("g_target.c: is toggled", fence("spawnflags=1") + trip("target=f"), "passes", "sound");
        row("g_target.c: stops at a wall", fence("spawnflags=1", -200), "passes", "sound");
        row("g_target.c: or at a door", fence("spawnflags=1") + gate(), "dies", "target_laser");

        const auto box = [](double x) {
            return trip("target=k") +
                   entity("func_killbox", keysOf("targetname=k") + block({x, -64, 0}, {x + 200, 64, 128}));
        };
        row("g_func.c: a kill box kills when fired", box(50), "dies", "unreachable");
        row("g_func.c: and only then", box(500), "passes", "sound");

        const auto object = [](const QString& keys) {
            return entity("func_group", keysOf("message=tall")) +
                   entity("func_object", keysOf(keys) + block({512, -64, 200}, {560, 64, 380}));
        };
        row("g_misc.c: an object falls", object({}), "blocked", "unreachable");
        row("g_misc.c: 1 waits", object("spawnflags=1 targetname=o"), "passes", "sound");
        row("g_misc.c: to be fired", object("spawnflags=1 targetname=o") + trip("target=o"), "blocked", "unreachable");
        row("g_misc.c: it rests on what may go", object({}) + across("func_explosive"), "blocked", "func_object");

        row("g_misc.c: a barrel can be pushed", point("misc_explobox", {}, 300), "passes", "misc_explobox");
        row("p_client.c: a gravity trigger is not for players", across("trigger_gravity", "gravity=5"), "passes",
            "sound");
        row("pmove.c: a belt", entity("func_conveyor", withBits(block({200, -64, 0}, {400, 64, 8}), 0x100001)),
            "passes", "func_conveyor");
        row("g_func.c: a belt without a current", entity("func_conveyor", block({200, -64, 0}, {400, 64, 8})), "passes",
            "sound");
        const QString parked = errand("func_train", "path_corner", "targetname=t", "wait=-1 target=a");
        row("g_func.c: a train that parks", parked + trip("target=t"), "passes", "sound");
        row("g_func.c: is not started again", parked + trip("target=t") + trip("target=t", 700), "passes",
            "func_train");
        row("pmove.c: a current is stronger than a swimmer", withBits(filledWith("e1u1/water", 64), 0x100020),
            "blocked", "currents");
        row("p_view.c: slime adds up", withBits(filledWith("e1u1/sewer", 880), 0x10), "dies", "unreachable");
        row("p_view.c: and is crossed in time", withBits(filledWith("e1u1/sewer", 128), 0x10), "passes", "sound");
    }
    void quake2() { playAndSurvey(); }

    void quake3_data()
    {
        const Table row("Quake 3");
        row("g_trigger.c: a timer", gate() + point("func_timer", "target=gate spawnflags=1"), "passes", "func_timer");
        row("g_mover.c: a corner fires its targets", gate() + errand("func_train", "path_corner", {}, "target=gate"),
            "passes", "sound");
        const auto pad = [](const QString& keys) {
            return ledge() + across("trigger_multiple", "target=p " + keys, 400) +
                   point("target_push", "targetname=p target=peak", 400, 24);
        };
        row("g_trigger.c: a push that is fired", pad({}) + point("target_position", "targetname=peak", 620, 280),
            "passes", "sound");
        row("g_trigger.c: that is too weak", pad({}) + point("target_position", "targetname=peak", 420, 28), "blocked",
            "unreachable");
        row("g_target.c: a laser", at("target_laser", "angle=90 dmg=100 spawnflags=1", {512, -60, 8}), "dies", "sound");
        row("g_mover.c: a pendulum",
            entity("func_pendulum",
                   keysOf("speed=1") + block({512, -100, -20}, {528, 100, 200}) + originAt({520, 0, 200})),
            "blocked", "unreachable");
        row("g_target.c: a random relay",
            gate() + trip("target=r") + point("target_relay", "targetname=r target=gate spawnflags=4"), "passes",
            "target_relay");
    }
    void quake3() { playAndSurvey(); }

    void hexen2_data()
    {
        const Table row("Hexen 2");
        const auto door = [](const QString& keys) {
            return entity("func_door_rotating",
                          keysOf("wait=-1 " + keys) + block({512, -64, 0}, {528, 64, 128}) + originAt({520, 60, 64}));
        };
        row("doors.hc: a rotating door's angle is in flags", door("flags=90"), "passes", "sound");
        row("doors.hc: and not in distance", door("distance=90"), "blocked", "unreachable");
        const auto fan = [](const QString& keys) {
            return entity("func_rotating",
                          keysOf("speed=40 " + keys) + block({512, -64, 0}, {528, 64, 128}) + originAt({520, 90, 64}));
        };
        row("misc.hc: a fan waits", fan({}), "blocked", "unreachable");
        row("misc.hc: 1 starts it", fan("spawnflags=1"), "passes", "sound");
        row("plats.hc: a crusher goes to and fro", across("func_crusher", "angle=-1"), "passes", "sound");
        row("plats.hc: a named one waits", across("func_crusher", "angle=-1 targetname=c"), "blocked", "unreachable");
        row("plats.hc: to be fired", across("func_crusher", "angle=-1 targetname=c") + trip("target=c"), "passes",
            "sound");
        const auto lift = [](const QString& keys) { return ledge() + entity("func_newplat", keysOf(keys) + slab(8)); };
        row("plats.hc: a new plat rises with 1, and stays", lift("spawnflags=1 height=152"), "passes", "softlock");
        row("plats.hc: and returns with 2", lift("spawnflags=3 height=152"), "passes", "sound");
        row("plats.hc: by its height", lift("spawnflags=3 height=40"), "blocked", "unreachable");
        const auto switched = [](const QString& className, const QString& keys) {
            return gate() + trip("targetname=t target=gate " + keys, 300) +
                   across(className, "target=t spawnflags=1", 128);
        };
        row("subs.hc: activate", switched("trigger_activate", "spawnflags=8"), "passes", "sound");
        row("subs.hc: toggles", switched("trigger_activate", {}), "blocked", "unreachable");
        row("subs.hc: deactivate", switched("trigger_deactivate", {}), "blocked", "unreachable");
        row("triggers.hc: an interval", gate() + point("trigger_interval", "target=gate"), "passes", "restless");
        row("triggers.hc: hurt kills by default", across("trigger_hurt"), "dies", "unreachable");
        row("triggers.hc: a named teleporter works",
            across("func_wall") + across("trigger_teleport", "target=d targetname=t", 128) +
                point("info_teleport_destination", "targetname=d", 700, 0),
            "passes", "sound");
        row("buttons.hc: 2 ignores a touch", gate() + across("func_button", "target=gate spawnflags=2", 300), "blocked",
            "unreachable");
    }
    void hexen2() { playAndSurvey(); }

    void doom3_data()
    {
        const Table row("Doom 3");
        const auto car = [](const QString& keys) {
            return ledge() + entity("func_elevator",
                                    keysOf("name=car floorPos_1=0,0,0 floorPos_2=0,0,152 floorPos_3=0,0,40 " + keys) +
                                        block({272, -64, 0}, {600, 64, 8}));
        };
        const QString back = " returnTime=3 returnFloor=1";
        row("Mover.cpp: a touch sends an elevator to its floor", car("trigger=1 triggerFloor=2" + back), "passes",
            "sound");
        row("Mover.cpp: where it stays without a returnTime", car("trigger=1 triggerFloor=2"), "passes", "softlock");
        row("Mover.cpp: and to no other", car("trigger=1 triggerFloor=3" + back), "blocked", "unreachable");
        row("Mover.cpp: one that a panel works", car({}), "blocked", "func_elevator");
        row("Mover.cpp: one with doors", car("trigger=1 triggerFloor=2 floorDoor_2=d" + back), "passes",
            "func_elevator");
        const auto riser = [](const QString& keys) {
            return across("func_riser", "name=r " + keys) + trip("target=r");
        };
        row("Mover.cpp: a riser goes its height each second", riser("height=60 time=2"), "passes", "sound");
        row("Mover.cpp: for its time", riser("height=10 time=2"), "blocked", "unreachable");
        row("Mover.cpp: and again", riser("height=10 time=2") + trip("target=r", 300), "blocked", "func_riser");
        row("Mover.cpp: a script's mover", across("func_mover"), "blocked", "func_mover");
        row("Misc.cpp: solid 0", across("func_static", "solid=0"), "passes", "sound");
        row("Misc.cpp: solid 1", across("func_static", "solid=1"), "blocked", "unreachable");
        row("Entity.cpp: a model blocks", point("func_static", "model=models/crate.lwo", 300), "passes", "func_static");
        row("Entity.cpp: unless it has no clip model", point("func_static", "model=models/pipe.lwo noclipmodel=1", 300),
            "passes", "sound");
        const auto hurt = [](const QString& keys) {
            return across("trigger_hurt", "name=h def_damage=damage_triggerhurt_1000 " + keys);
        };
        row("Trigger.cpp: firing turns a hurt volume off", hurt({}) + trip("target=h"), "passes", "sound");
        row("Trigger.cpp: on 0", hurt("on=0"), "passes", "sound");
        row("Trigger.cpp: and on", hurt("on=0") + trip("target=h"), "dies", "unreachable");
        row("Target.cpp: a lock",
            across("func_door", "name=d movedir=-1") + trip("target=l") + point("target_lock", "name=l target=d"),
            "passes", "target_lock");
        row("Trigger.cpp: a script call", across("trigger_touch", "call=main"), "passes", "trigger_touch");
    }
    void doom3() { playAndSurvey(); }

    void aSwimmerIsAsFastAsInItsGame_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<double>("share");
        QTest::newRow("sv_user.c") << "Quake" << 0.7;
        QTest::newRow("pmove.c") << "Quake 2" << 0.5;
        QTest::newRow("bg_pmove.c") << "Quake 3" << 0.5;
        QTest::newRow("pm_shared.c") << "Half-Life" << 0.8;
        QTest::newRow("Physics_Player.cpp") << "Doom 3" << 0.5;
    }
    void aSwimmerIsAsFastAsInItsGame()
    {
        QFETCH(QString, title);
        QFETCH(double, share);
        const Map map = level(title, {});
        COMPARE_NEAR(map.player().swimSpeed, share * map.player().walkSpeed, 0.01);
    }

    void aCurrentCarriesThePlayer_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("water");
        QTest::addColumn<double>("speed");
        const auto pool = [](double depth, const QString& face) {
            return block({-64, -64, 0}, {1024, 64, depth}, face);
        };
        QTest::newRow("pm_shared.c: 50 at the feet") << "Half-Life" << pool(8, "!cur_0") << 50.0;
        QTest::newRow("pm_shared.c: 150 over the eyes") << "Half-Life" << pool(128, "!CUR_180") << -150.0;
        QTest::newRow("pmove.c: half of 400 at the feet")
            << "Quake 2" << withBits(pool(8, "e1u1/water"), 0x40020) << 200.0;
        QTest::newRow("pmove.c: a swimmer's speed")
            << "Quake 2" << withBits(pool(128, "e1u1/water"), 0x100020) << -150.0;
        QTest::newRow("none in another game") << "My Game" << pool(8, "!cur_0") << 0.0;
    }
    void aCurrentCarriesThePlayer()
    {
        QFETCH(QString, title);
        QFETCH(QString, water);
        QFETCH(double, speed);
        Trial trial(level(title, entity("func_group", water)), {{500, 0, 0}});
        COMPARE_NEAR(trial.run(ticksPerSecond).position.x - 500, speed, 4.0);
    }

    void aSwingGoesAsFarAndAsFastAsInItsGame_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<double>("degrees");
        const double pi = std::numbers::pi;
        QTest::newRow("g_mover.c") << "Quake 3" << "" << pi / 2 * std::sqrt(3 * 101 / 800.0) << 30.0;
        QTest::newRow("Mover.cpp, Extrapolate.h") << "Doom 3" << "freq=0.5 speed=10" << 1.0 << 10 * std::sqrt(2.0);
        QTest::newRow("bmodels.cpp") << "Half-Life" << "spawnflags=65 distance=50" << std::sqrt(2.0) << 50.0;
    }
    void aSwingGoesAsFarAndAsFastAsInItsGame()
    {
        QFETCH(QString, title);
        QFETCH(QString, keys);
        QFETCH(double, seconds);
        QFETCH(double, degrees);
        Trial trial(level(title, entity("func_pendulum",
                                        keysOf(keys) + block({512, -8, 20}, {528, 8, 120}) + originAt({520, 0, 120}))));
        trial.run(static_cast<int>(std::lround(seconds * ticksPerSecond)));
        const Vec3 up = trial.poseOf(trial.simulation.entityGraph().parts().front().id).turn * worldUp;
        COMPARE_NEAR(atan2Degrees(up.z, up.y), degrees, 0.2);
    }

    /// plats.cpp: its west end leads, and it has turned by the time that it reaches the corner.
    void aTrackTrainTakesItsDriverRoundABend()
    {
        const QString tram = entity("func_tracktrain", keysOf("target=a wheels=50 height=4") +
                                                           block({-100, -30, 0}, {40, 30, 8}) + originAt({0, 0, 4}));
        Trial trial(level("Half-Life", tram + at("path_track", "targetname=a target=b", {0, 0, 144}) +
                                           at("path_track", "targetname=b target=c", {200, 0, 144}) +
                                           at("path_track", "targetname=c", {200, 300, 144})),
                    {{80, 152, 0}, -90, -80});
        QCOMPARE(trial.run(30).position.x, 80.0);
        trial.run(1, {.use = true});
        COMPARE_NEAR(glm::length(trial.run(400).position - Vec3{200, 152, -380}), 0.0, 1.0);
        COMPARE_NEAR(trial.state().yaw, 0.0, 0.1);
    }

    /// plats.cpp
    void aTurningLiftIsTurnedAtTheTop()
    {
        Trial trial(
            level("Half-Life", entity("func_platrot", keysOf("height=40 rotation=90") +
                                                          block({-40, -40, 40}, {40, 40, 48}) + originAt({0, 0, 44}))),
            {{0, 8, 0}});
        COMPARE_NEAR(trial.run(60).position.y, 48.0, 0.5);
        COMPARE_NEAR(trial.state().yaw, 90.0, 0.1);
    }

    /// g_func.c: it first fires after a second and its wait.
    void aTimerFiresAfterEachWait()
    {
        Trial trial(level("Quake 2", point("func_timer", "target=c spawnflags=1 wait=2") +
                                         point("trigger_counter", "targetname=c count=9")));
        const auto countAfter = [&](int ticks) {
            return trial.run(ticks).activity.stateOf(trial.simulation.entityGraph().parts().back()).count;
        };
        QCOMPARE(countAfter(175), 0);
        QCOMPARE(countAfter(10), 1);
        QCOMPARE(countAfter(240), 3);
    }

    /// pmove.c: a belt adds 100 to the speed that the player wishes for, which is then capped.
    void aQuake2BeltCarriesNoFasterThanAWalk()
    {
        Trial trial(level("Quake 2", entity("func_conveyor", withBits(block({-64, -64, 0}, {900, 64, 8}), 0x40001))),
                    {{0, 8, 0}, -90});
        COMPARE_NEAR(trial.run(60).position.x, 100.0, 2.0);
        const double from = trial.run(60, {.forward = 1}).position.x;
        COMPARE_NEAR(trial.run(60, {.forward = 1}).position.x - from, 300.0, 2.0);
    }

    /// triggers.cpp, world.qc: the jump keeps its speed.
    void lessGravityMakesAHigherJump()
    {
        const auto heightIn = [](Map map) {
            Trial trial(std::move(map));
            trial.run(2);
            trial.run(200, {.jump = true});
            return trial.peak();
        };
        COMPARE_NEAR(heightIn(imported(text("Half-Life", across("trigger_gravity", "gravity=0.5", 0), {}, 512))->map),
                     90.0, 1.0);
        const std::string tall = text("Quake", {}, {}, 512).toStdString();
        COMPARE_NEAR(heightIn(importQuakeMap(tall, "maps/E1M8.map")->map), 8 * 45.0, 1.0);
        COMPARE_NEAR(heightIn(importQuakeMap(tall, "maps/e1m7.map")->map), 45.0, 1.0);
    }

    /// client.qc: 4 a second for each of the feet, the waist and the eyes.
    void slimeKillsByItsDepth()
    {
        const auto secondsIn = [](const QString& title, double depth) {
            Trial trial(level(title, entity("func_group", block({-64, -64, 0}, {64, 64, depth}, "*slime0"))));
            trial.run(30 * ticksPerSecond);
            const auto fell = std::ranges::adjacent_find(trial.states, std::greater(), &State::slimeHarm);
            return fell == trial.states.end() ? 0 : static_cast<double>(fell->tick) / ticksPerSecond;
        };
        COMPARE_NEAR(secondsIn("Quake", 8), 25.0, 0.1);
        COMPARE_NEAR(secondsIn("Quake", 128), 100.0 / 12, 0.1);
        QCOMPARE(secondsIn("My Game", 128), 0.0);
    }

    void aSurveyGetsThroughWhatHurtsAsFarAsADashDoes()
    {
        const QString hurt = entity("trigger_hurt", keysOf("dmg=25") + block({64, -64, 0}, {944, 64, 128}));
        for (const QString& hazard : {filledWith("*slime0", 880), hurt}) {
            const Map map = level("Quake", hazard + exitOf("Quake"));
            QCOMPARE(walkedThrough(map), "exits");
            QCOMPARE(verdictOn(map), "sound");
        }
    }

    /// client.qc
    void anExitWithoutAMapIsNoWayOut()
    {
        QCOMPARE(verdictOn(level("Quake", across("trigger_changelevel"))), "unreachable");
        QCOMPARE(verdictOn(level("My Game", across("trigger_changelevel"))), "sound");
    }
};

REGISTER_SUITE(StockClassesTest);

} // namespace brushwalk::test::stockClassesSuite

#include "StockClassesTest.moc"
