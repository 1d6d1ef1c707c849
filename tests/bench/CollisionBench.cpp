#include "tests/bench/CollisionBench.h"
#include "tests/support/Editing.h"

#include "editor/document/Edits.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "tests/bench/BulletPeer.h"
#include "tests/bench/Tiling.h"
#include "tests/bench/Timing.h"

namespace brushwalk::test {
namespace {

struct SweepKind {
    std::string_view key;
    std::string_view label;
    bool rays = false;
    double longest = 0;
    int aim = 0;
    int aimTiled = 0;
};

constexpr std::array sweepKinds{SweepKind{"short", "Box sweep, up to 16 units", false, 16, 10, 10},
                                SweepKind{"long", "Box sweep, up to 1,024 units", false, 1024, 40, 20},
                                SweepKind{"ray", "Ray, up to 4,096 units", true, 4096, 10, 10}};

std::vector<Vec3> placesIn(const Map& map, const CollisionWorld& world)
{
    std::vector<Vec3> places = standingPlaces(map, world);
    if (places.empty()) {
        throw std::runtime_error("the map has nowhere to stand");
    }
    return places;
}

/// The level as Bullet has it: movers stand as they were drawn, and nothing senses the player.
Map withoutParts(Map map)
{
    const EntityGraph entityGraph(map);
    MapChange change;
    for (const Part& part : entityGraph.parts()) {
        Entity entity = *map.entity(part.id);
        if (entity.role() == Role::Actor) {
            entity.properties.erase("path");
        } else {
            entity.className = "func_group";
            entity.omitted = !part.hasBody();
        }
        change.put(std::move(entity));
    }
    map.apply(change);
    return map;
}

/// Without taking it down again.
template <typename Built, typename... Sources>
double secondsToBuild(const Sources&... sources)
{
    std::optional<Built> built;
    return threadSecondsOf([&] { built.emplace(sources...); });
}

/// One map on both sides.
class Contest {
public:
    Contest(const Map& map, CollisionReport& report)
        : m_map(map), m_world(map), m_places(placesIn(map, m_world)), m_input(map, m_world), m_peer(m_input),
          m_report(report), m_where(", " + counted(map.brushes().size(), "brush", "brushes"))
    {
    }

    void raceSweeps(bool isTiled)
    {
        for (const SweepKind& kind : sweepKinds) {
            const std::vector<Sweep> sweeps =
                sweepsFrom(m_places, Body(m_world, m_map.player()), kind.rays, kind.longest);
            crossCheck(kind, sweeps);
            const Race result = race(
                sweeps.size(), [&] { std::ranges::for_each(sweeps, [&](const Sweep& each) { m_world.sweep(each); }); },
                [&] { std::ranges::for_each(sweeps, [&](const Sweep& each) { m_peer.sweep(each); }); });
            add(kind.key, kind.label, result, isTiled ? kind.aimTiled : kind.aim);
        }
    }

    void raceBuilding()
    {
        add("build", "Build the collision world",
            raceSelfTimed([&] { return secondsToBuild<CollisionWorld>(m_map); },
                          [&] { return secondsToBuild<BulletPeer>(m_input, false); }),
            3);
    }

    /// The map has the same solids as the one that Bullet was given.
    void raceTicks(std::string_view key, std::string_view label, const Map& map)
    {
        using enum BulletPeer::Sweeping;
        const std::vector<Stroll> strolls = strollsFrom(m_places);
        const auto trial = [&](BulletPeer::Sweeping form) {
            return threadSecondsOf([&] { m_peer.play(m_map.player(), std::span(strolls).first(20), form); });
        };
        // Its broad phase settles in the first ticks.
        trial(Ghost);
        const BulletPeer::Sweeping faster = trial(Ghost) < trial(World) ? Ghost : World;
        const CollisionWorld world(map);
        Simulation simulation(map, world, {});
        std::vector<Vec3> ours(strolls.size());
        std::vector<Vec3> peers;
        const auto playOwn = [&](const Stroll& stroll) { return play(simulation, stroll); };
        add(key, label,
            race(
                ticksIn(strolls), [&] { std::ranges::transform(strolls, ours.begin(), playOwn); },
                [&] { peers = m_peer.play(m_map.player(), strolls, faster); }),
            10);
        const auto summary = [&](std::span<const Vec3> ends) {
            std::vector<double> ways;
            ways.reserve(ends.size());
            for (std::size_t index = 0; index < ends.size(); ++index) {
                ways.push_back(glm::length(horizontal(ends[index] - strolls[index].start)));
            }
            std::ranges::sort(ways);
            const auto isBelow = [&](const Vec3& end) { return end.y < m_world.bounds().min.y; };
            return "a median of " + readable(ways[ways.size() / 2], 0) + " units away, " +
                   std::to_string(std::ranges::count_if(ends, isBelow)) + " of them below the level";
        };
        m_report.checks.push_back(std::string(label) + ": our " + std::to_string(strolls.size()) + " walks end " +
                                  summary(ours) + "; Bullet's, which sweep against its " +
                                  (faster == Ghost ? "ghost's pairs" : "world") + ", end " + summary(peers) + ".");
    }

    void measureEdits()
    {
        constexpr std::size_t count = 1000;
        Document document;
        document.replace(m_map);
        document.select({m_map.brushes().begin()->first});
        add("edit", "Move one brush, or undo that", measure(2 * count, [&] {
                for (std::size_t edit = 0; edit < count; ++edit) {
                    if (moveSelection(document, worldUp)) {
                        document.undo();
                    }
                }
            }));
    }

    void measureWiring()
    {
        add("parts", "Wire up the moving parts", measure(1, [&] { const EntityGraph built(m_map); }));
    }

    JsonObject json() const
    {
        JsonObject object;
        object.add("brushes", m_map.brushes().size()).addRaw("vsBullet", m_ratios.text());
        object.addRaw("microseconds", m_ours.text()).addRaw("bulletMicroseconds", m_peers.text());
        return object.addRaw("hitShare", m_hits.text()).addRaw("disagreeingShare", m_disagreements.text());
    }

private:
    /// The two disagree when only one of them hits, or they stop more than a unit apart.
    void crossCheck(const SweepKind& kind, std::span<const Sweep> sweeps)
    {
        double hits = 0;
        double disagreements = 0;
        for (Sweep sweep : sweeps) {
            sweep.skin = 0;
            const Trace ours = m_world.sweep(sweep);
            const std::optional<double> peers = m_peer.sweep(sweep);
            const double apart = std::abs(ours.ratio - peers.value_or(1)) * glm::length(sweep.to - sweep.from);
            hits += ours.hit ? 1 : 0;
            disagreements += ours.hit != peers.has_value() || apart > 1 ? 1 : 0;
        }
        const auto count = static_cast<double>(sweeps.size());
        m_hits.add(kind.key, hits / count);
        m_disagreements.add(kind.key, disagreements / count);
        m_report.checks.push_back(std::string(kind.label) + m_where + ": " + readable(100 * hits / count, 0) +
                                  "% hit, and Bullet disagrees on " + readable(100 * disagreements / count) + "%.");
    }

    void add(std::string_view key, std::string_view label, double seconds)
    {
        m_ours.add(key, 1e6 * seconds);
        m_report.rows.push_back({std::string(label) + m_where, durationText(seconds)});
    }

    void add(std::string_view key, std::string_view label, const Race& result, int aim)
    {
        m_ours.add(key, 1e6 * result.ours);
        m_peers.add(key, 1e6 * result.peer);
        m_ratios.add(key, result.ratio());
        m_report.rows.push_back({std::string(label) + m_where, durationText(result.ours),
                                 "Bullet: " + durationText(result.peer), result.ratio(), std::to_string(aim)});
    }

    const Map& m_map;
    CollisionWorld m_world;
    std::vector<Vec3> m_places;
    PeerInput m_input;
    BulletPeer m_peer;
    CollisionReport& m_report;
    std::string m_where;
    JsonObject m_ours;
    JsonObject m_peers;
    JsonObject m_ratios;
    JsonObject m_hits;
    JsonObject m_disagreements;
};

} // namespace

CollisionReport benchCollision(const Map& map, bool tiling)
{
    CollisionReport report;
    Contest plain(map, report);
    plain.raceSweeps(false);
    plain.raceBuilding();
    plain.raceTicks("tick", "Walker tick", map);
    plain.raceTicks("tickWithoutParts", "Walker tick without moving parts", withoutParts(map));
    plain.measureEdits();
    plain.measureWiring();
    JsonObject json = plain.json();
    if (tiling) {
        const Map large = tiled(map, 100000);
        Contest contest(large, report);
        contest.raceSweeps(true);
        contest.raceBuilding();
        contest.measureEdits();
        json.addRaw("tiled", contest.json().text());
    }
    report.json = json.text();
    return report;
}

double measureTick(const Map& map)
{
    const CollisionWorld world(map);
    const std::vector<Stroll> strolls = strollsFrom(placesIn(map, world));
    Simulation simulation(map, world, {});
    return measure(ticksIn(strolls), [&] {
        for (const Stroll& stroll : strolls) {
            play(simulation, stroll);
        }
    });
}

} // namespace brushwalk::test
