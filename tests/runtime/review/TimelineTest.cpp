#include "runtime/review/Timeline.h"
#include "editor/analysis/Routes.h"
#include "runtime/base/Hasher.h"
#include "tests/support/Levels.h"
#include "tests/support/LongPlay.h"
#include "tests/support/Programs.h"
#include "tests/support/Suite.h"

#include <malloc.h>

namespace brushwalk::test::timelineSuite {
namespace {

/// A timeline on a map that can be edited.
struct Rig {
    explicit Rig(Map level)
        : map(std::move(level)), world(map), timeline(map, world, findSpawn(map).value_or(Placement()))
    {
    }

    MapChange edit(const MapChange& change)
    {
        MapChange undo = map.apply(change);
        world.update(map, map.touchedBy(change, undo));
        timeline.noteEdit(undo);
        return undo;
    }
    void play(int ticks, const Input& input)
    {
        for (int tick = 0; tick < ticks; ++tick) {
            timeline.play(input);
        }
    }
    const State& state() const { return timeline.simulation().state(); }

    Map map;
    CollisionWorld world;
    Timeline timeline;
};

Map gym()
{
    return loadMap(projectFile("maps/gym.bwmap").toStdString()).value().map;
}

MapChange stepOf(double height)
{
    MapChange change;
    change.put(Brush{{2, 2}, noId, BrushShape::box({{-500, 0, -900}, {500, height, -100}})});
    return change;
}

Map mapWithStep(double height)
{
    Map map = floorOnly();
    map.apply(stepOf(height));
    return map;
}

MapChange randomEdit(const Map& map, Random& random)
{
    MapChange change;
    if (random.chance(0.2)) {
        change.player = PlayerSettings(walkerPresets.at(random.below(walkerPresets.size())));
    } else if (random.chance(0.3)) {
        change.remove(map, std::next(map.entities().begin(), random.below(map.entities().size()))->first);
    } else {
        for (const auto& [id, brush] : map.brushes()) {
            if (Brush moved = *brush; random.chance(0.3)) {
                moved.shape = moved.shape.moved(random.offset(6));
                change.put(moved);
            }
        }
    }
    return change;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void everyTickComesBackAsItWasThroughEditsAndTakeOvers()
    {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            Rig rig(gym());
            std::vector<std::string> lines{tickJson(rig.state(), {})};
            const auto line = [&sim = rig.timeline.simulation()] {
                return tickJson(sim.state(), sim.impacts(), sim.events(), sim.cues());
            };
            rig.play(1, {});
            lines.push_back(line());
            std::vector<MapChange> undos;
            for (int action = 0; action < 150; ++action) {
                const int tick = 1 + random.below(lines.size() - 1);
                if (random.chance(0.25)) {
                    undos.push_back(rig.edit(randomEdit(rig.map, random)));
                } else if (!undos.empty() && random.chance(0.2)) {
                    rig.edit(undos.back());
                    undos.pop_back();
                } else if (random.chance(0.5)) {
                    for (int next = tick; next < std::min<std::ptrdiff_t>(tick + 70, std::ssize(lines)); ++next) {
                        rig.timeline.seek(next);
                        QCOMPARE(line(), lines[next]);
                    }
                } else {
                    if (random.chance(0.8)) {
                        rig.timeline.seek(rig.timeline.length());
                    }
                    lines.resize(rig.timeline.tick() + 1);
                    const Input input = random.anyInput();
                    for (int count = 1 + random.below(100); count > 0; --count) {
                        rig.timeline.play(input);
                        lines.push_back(line());
                    }
                }
                QCOMPARE(rig.timeline.length(), std::ssize(lines) - 1);
                QCOMPARE(rig.timeline.walk().length(), rig.timeline.length());
            }
        }
    }

    void anEditInAPauseHoldsFromThenOn()
    {
        Rig rig(mapWithStep(44));
        rig.play(90, {.forward = 1});
        const Vec3 stood = rig.state().position;
        rig.edit(stepOf(32));
        QCOMPARE(rig.state().position, stood);
        rig.play(30, {.forward = 1});
        QCOMPARE(rig.state().position.y, 32.0);
        QCOMPARE(rig.timeline.lastTickBeforeEdit(), 90);
        rig.timeline.seek(80);
        QCOMPARE(rig.state().position, stood);
        QCOMPARE(rig.timeline.encounters().at(0).why.text, std::string("step is 44 high; the limit is 41"));
        QCOMPARE(rig.timeline.encounters().at(1).why.text, std::string("stepped up 32; the limit is 41"));

        rig.timeline.seek(10);
        rig.play(1, {});
        QVERIFY(rig.timeline.encounters().empty());
    }

    void aRouteAfterAFixGoesWhereThePlayerDid()
    {
        Rig rig(mapWithStep(44));
        VERIFY_CONTAINS(errorOf(routeFrom(rig.timeline, rig.map, rig.world)), "could never fail");
        rig.play(200, {.forward = 1});
        const MapChange undo = rig.edit(stepOf(32));
        rig.play(30, {.forward = 1});
        rig.play(40, {.strafe = 1});
        const Walk route = routeFrom(rig.timeline, rig.map, rig.world).value();
        QVERIFY(route.expectations.at(0).box.contains(rig.state().position));
        QCOMPARE(route.start, Placement());
        rig.map.routes = {pinned(route)};
        QVERIFY(runRoute(rig.map, rig.world, 0, {}).passed());
        rig.edit(undo);
        QVERIFY(!runRoute(rig.map, rig.world, 0, {}).passed());
        VERIFY_CONTAINS(errorOf(routeFrom(rig.timeline, rig.map, rig.world)), "no longer gets here");
    }

    void aPlayWithNoClipIsNoRoute()
    {
        Rig rig(mapWithStep(44));
        rig.play(1, {.noClip = true});
        rig.play(60, {.forward = 1});
        VERIFY_CONTAINS(errorOf(routeFrom(rig.timeline, rig.map, rig.world)), "no-clip");
    }

    void anEditThatIsUndoneLeavesNoTrace()
    {
        Rig rig(mapWithStep(44));
        rig.play(30, {.forward = 1});
        rig.edit(rig.edit(stepOf(8)));
        QCOMPARE(rig.timeline.lastTickBeforeEdit(), 0);
    }

    void countingSweepsGivesThoseOfTheTickAndChangesNothing()
    {
        Rig counted(mapWithStep(44));
        Rig plain(mapWithStep(44));
        counted.timeline.setCountsSweeps(true);
        std::set<int> counts;
        for (int tick = 1; tick <= 90; ++tick) {
            counted.play(1, {.forward = 1});
            plain.play(1, {.forward = 1});
            QCOMPARE(counted.timeline.sweepCount(), std::ssize(plain.timeline.sweepsOf(tick)));
            counts.insert(counted.timeline.sweepCount());
        }
        QCOMPARE_GT(counts.size(), 1U);
        QCOMPARE(counted.state(), plain.state());
    }

    void theSweepsOfAnOldTickAreThoseOfItsOwnMap()
    {
        Rig rig(mapWithStep(44));
        rig.play(90, {.forward = 1});
        rig.edit(stepOf(8));
        rig.play(9, {});
        const State present = rig.state();
        const Impact& impact = rig.timeline.encounters().front().first;
        const std::vector<SweepRecord> sweeps = rig.timeline.sweepsOf(impact.tick);
        QVERIFY(std::ranges::any_of(sweeps, [&](const SweepRecord& each) {
            return each.trace.brush == 2 && each.trace.impact == impact.trace.impact;
        }));
        // The try from a step higher up meets the step too.
        QVERIFY(std::ranges::any_of(sweeps, [](const SweepRecord& each) {
            return each.query.from.y == 41 && each.trace.brush == 2 && each.trace.ratio < 1;
        }));
        QCOMPARE(rig.state(), present);
    }

    void pathsPartWhereTheEditIsMet()
    {
        Rig high(mapWithStep(44));
        Rig low(mapWithStep(32));
        high.play(90, {.forward = 1});
        low.play(90, {.forward = 1});
        QCOMPARE(partingOf(high.timeline.samples(), low.timeline.samples()),
                 high.timeline.encounters().front().first.tick);
        QVERIFY(!partingOf(high.timeline.samples(), high.timeline.samples()));
    }

    /// Every build must give this figure: Debug and Release, with vector code and without.
    void tenMinutesGiveTheSameHashesInEveryBuildAndFromASnapshot()
    {
        const Map map = gym();
        const CollisionWorld world(map);
        const Walk walk = recordOn(map, world, restlessWalk(map, 10)).value();
        Hasher all;
        std::ranges::for_each(walk.recorded->hashes, [&](std::uint32_t hash) { all.add(hash); });
        QCOMPARE(walk.recorded->hashes.size(), 36000U);
        QCOMPARE(hexDigits(all.value()), std::string("325cf9c1c4def5ed"));

        Simulation simulation(map, world, *walk.start);
        Replay replay(walk, map);
        while (!replay.finished()) {
            replay.advance(simulation);
            if (const State snapshot = simulation.state(); snapshot.tick % 4321 == 0) {
                simulation = Simulation(map, world, {});
                simulation.restore(snapshot);
            }
        }
        QVERIFY(!replay.notice() && !replay.divergence());
    }

    void anHourTakesUnderAHundredMegabytes()
    {
        const auto bytesInUse = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
        Rig rig(gym());
        Replay replay(restlessWalk(rig.map, 60));
        const std::size_t before = bytesInUse();
        while (!replay.finished()) {
            rig.timeline.play(replay);
        }
        QCOMPARE(rig.timeline.length(), 216000);
        QVERIFY2(bytesInUse() - before < 100'000'000, qPrintable(QString::number(bytesInUse() - before)));
    }
};

REGISTER_SUITE(TimelineTest);

} // namespace brushwalk::test::timelineSuite

#include "TimelineTest.moc"
