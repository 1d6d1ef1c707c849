#include "runtime/sim/Replay.h"
#include "runtime/play/TickClock.h"
#include "runtime/sim/Camera.h"
#include "tests/support/Levels.h"
#include "tests/support/Programs.h"
#include "tests/support/Random.h"
#include "tests/support/Suite.h"
#include "tests/support/Trial.h"

namespace brushwalk::test::replaySuite {
namespace {

Map projectMap(const QString& path)
{
    return loadMap(projectFile(path).toStdString()).value().map;
}

struct Ending {
    State state;
    std::vector<Problem> failures;
};

Ending play(const Map& map, const Walk& walk)
{
    Trial trial(map, walk.startIn(map).value());
    Replay replay(walk);
    while (!replay.finished()) {
        replay.advance(trial.simulation);
    }
    return {trial.state(), replay.failures()};
}

Result<Walk> walkFrom(const QByteArray& members)
{
    return parseWalk("{\"format\": \"brushwalk-walk\", \"version\": 1,\n" + members.toStdString() + "}", "a.walk");
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    /// The hash is the same with every compiler and processor. It changes only when the simulation does.
    void versionOneReplaysToItsHash()
    {
        const std::string text = readFile(projectFile("tests/samples/version1.walk")).toStdString();
        const Walk walk = parseWalk(text, "").value();
        QCOMPARE(writeWalk(walk), text);
        Map map = projectMap("tests/samples/version1.bwmap");
        const Ending ending = play(map, walk);
        QVERIFY(ending.failures.empty());
        QCOMPARE(ending.state.hash(), std::string("8ffa317ac8946357"));

        // The first release left the platform standing. All else must end as it did there.
        MapChange standing;
        standing.put(withoutProperty(*map.entity(4), "move").value());
        map.apply(standing);
        QCOMPARE(play(map, walk).state.hash(), std::string("e80d0d0567d9c971"));
    }

    void everySampleWalkHolds_data()
    {
        QTest::addColumn<QString>("path");
        for (const char* name : {"courtyard", "gym", "maze", "library", "meteors", "monastery", "faults"}) {
            QTest::newRow(name) << projectFile("maps/") + name;
        }
    }
    void everySampleWalkHolds()
    {
        QFETCH(QString, path);
        const LoadedMap loaded = loadMap(path.toStdString() + ".bwmap").value();
        QVERIFY(loaded.warnings.empty());
        const Walk walk = loadWalk(path.toStdString() + ".walk").value();
        QVERIFY(walk.expectations.size() >= 3);
        Trial trial(loaded.map, walk.startIn(loaded.map).value());
        for (const Walk::Stretch& stretch : walk.inputs) {
            trial.run(static_cast<int>(stretch.ticks), stretch.input);
        }
        QCOMPARE(trial.met(Event::Kind::Goal), !path.endsWith("courtyard"));
        const std::vector<Problem> failures = play(loaded.map, walk).failures;
        QCOMPARE(failures.empty() ? "" : failures.front().text(), std::string());
    }

    void framesAndStallsDoNotChangeTheTicks()
    {
        const Map map = projectMap("maps/gym.bwmap");
        const Walk walk = loadWalk(projectFile("maps/gym.walk").toStdString()).value();
        const std::string expected = play(map, walk).state.hash();
        for (const int rate : {30, 60, 144, 300}) {
            Trial trial(map, walk.startIn(map).value());
            Replay replay(walk);
            TickClock clock;
            for (int frame = 1; !replay.finished(); ++frame) {
                const State previous = trial.state();
                const bool stalls = frame % 100 == 0;
                for (int due = clock.ticksDueAfter(stalls ? 2.0 : 1.0 / rate); due > 0 && !replay.finished(); --due) {
                    replay.advance(trial.simulation);
                }
                frameBetween(trial.simulation.body(), previous, trial.state(), 1 - clock.fraction());
                if (const State snapshot = trial.state(); stalls) {
                    trial.simulation = Simulation(trial.map, trial.world, {});
                    trial.simulation.restore(snapshot);
                }
            }
            QCOMPARE(trial.state().hash(), expected);
        }
    }

    void aRecordingAndASnapshotBothRepeatThePlay()
    {
        Random random(8);
        const Map map = projectMap("maps/courtyard.bwmap");
        Walk walk{.start = Placement{{0.1, 30, 400}, 1.0 / 3, -7}};
        Trial trial(map, *walk.start);
        std::vector<Input> inputs;
        for (int stretch = 0; stretch < 200; ++stretch) {
            inputs.insert(inputs.end(), 1 + random.below(40), random.input());
        }
        for (const Input& input : inputs) {
            trial.run(1, input);
            walk.append(input);
        }
        QCOMPARE(play(map, parseWalk(writeWalk(walk), "").value()).state, trial.state());

        Trial resumed(map);
        resumed.simulation.restore(trial.states[999]);
        for (const Input& input : std::span(inputs).subspan(1000)) {
            resumed.run(1, input);
        }
        QCOMPARE(resumed.state().hash(), trial.state().hash());
        QVERIFY(trial.states[0].hash() != trial.states[1].hash());
    }

    void failedExpectationsNameTheirLines()
    {
        Map map;
        addFloor(map);
        const Ending ending = play(
            map,
            walkFrom(
                R"("start": {"position": [0, 0, 0]}, "inputs": [{"ticks": 0}, {"ticks": 60, "forward": 1}], "expect": [
            {"reach": {"min": [-9, 0, -60], "max": [9, 0, -50]}},
            {"reach": {"min": [-9, 0, 50], "max": [9, 0, 60]}},
            {"avoid": {"min": [-9, 0, -9], "max": [9, 0, 9]}}])")
                .value());
        QCOMPARE(ending.state.tick, 60);
        QCOMPARE(ending.failures.size(), 2U);
        QVERIFY(ending.failures[0].text().starts_with("a.walk:4: expected to reach"));
        QVERIFY(ending.failures[1].text().starts_with("a.walk:5: expected to avoid"));
    }

    void badWalksAreRefused()
    {
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [{"ticks": -1}])")), R"(a.walk:2: "ticks" must be from 0)");
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [{"forward": 2}])")), R"("forward" must be from -1 to 1)");
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [{"foward": 1}])")), R"(did you mean "forward"?)");
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [], "expects": [])")), R"(did you mean "expect"?)");
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [{"ticks": 5000000}, {"ticks": 5000000}])")), "longer than");
        VERIFY_CONTAINS(errorOf(walkFrom(R"("inputs": [{"sprint": true}])")), R"(unknown key "sprint")");
        VERIFY_OK(walkFrom(R"("inputs": [{"note": "a"}], "expect": [{"note": "b"}])"));
        const Walk named = walkFrom(R"("start": {"spawn": "stort"}, "inputs": [])").value();
        VERIFY_CONTAINS(errorOf(named.startIn(projectMap("maps/courtyard.bwmap"))),
                        R"(a.walk:2: unknown spawn "stort")");
        VERIFY_CONTAINS(errorOf(Walk().startIn(Map())), "the map has no spawn");
    }

    void theClockKeepsSixtyTicksAtAnyFrameRate()
    {
        for (const int rate : {30, 60, 144, 300}) {
            TickClock clock;
            int ticks = 0;
            for (int frame = 0; frame < 10 * rate; ++frame) {
                ticks += clock.ticksDueAfter(1.0 / rate);
            }
            COMPARE_NEAR(ticks + clock.fraction(), 600.0, 1e-6);
            QCOMPARE(clock.ticksDueAfter(5), TickClock::mostTicksAtOnce);
        }
    }
};

REGISTER_SUITE(ReplayTest);

} // namespace brushwalk::test::replaySuite

#include "ReplayTest.moc"
