#include "editor/survey/Tricks.h"

#include "editor/survey/Acceptance.h"
#include "editor/survey/Scout.h"
#include "editor/survey/TakeOffs.h"
#include "runtime/map/Text.h"

#include <unordered_set>

namespace brushwalk::surveying {
namespace {

/// What a turn on the ground and another in the air make of the running speed.
constexpr double strafeGain = 1.5;
/// More places than this beyond one jump are a part of the level, which needs a survey of its own.
constexpr int mostPlaces = 4000;

bool jumps(const Player& player)
{
    return !player.flies() && player.jumpHeight > 0;
}

bool strafes(const Player& player)
{
    return jumps(player) && player.steering == Steering::Quake && player.airAcceleration > 0 && player.airSpeed > 0;
}

/// A player who lands and jumps at once is faster than one who has little room for a run-up.
bool needsRunUp(const SurveyWorld& level)
{
    return jumps(level.player()) && level.runUp() > level.cell;
}

struct Doubt {
    /// What it might turn out to be.
    FindingKind kind = FindingKind::Trap;
    /// The end of a sentence.
    std::string_view what;
};

constexpr Doubt deadEnd{FindingKind::Trap, "no way was found that leads back from there"};
constexpr Doubt vastness{FindingKind::Trap, "much lies beyond it that was not surveyed"};
constexpr Doubt hole{FindingKind::Hole, "the player can fall out of the world from there"};
constexpr Doubt activation{FindingKind::Softlock, "what can be activated from there was not surveyed"};
constexpr Doubt trespass{FindingKind::Forbidden, "into a forbidden volume"};

/// Whether it sets the latches as no walk of the survey does.
bool isUnheardOf(const Arrival& arrival, const Flow& flow)
{
    const auto holdsIt = [&](Flow::Set set) { return flow.sets().contains(set, *arrival.after); };
    return arrival.after != arrival.before && std::ranges::none_of(flow.reached(), holdsIt);
}

/// Explores from where a trick has landed, as far as the places that the survey knows.
class Excursion {
public:
    Excursion(const ReachabilityGraph& reachability, const Briefing& known, Bot& bot)
        : m_reachability(reachability), m_level(*reachability.level), m_bot(bot),
          m_briefing{known.features, m_graph, known.examples, known.isMeantToKill, known.safe}
    {
    }

    const Graph& graph() const { return m_graph; }

    std::optional<Doubt> run(Arrival& landing)
    {
        add(noNode, landing);
        for (int searched = 0; !m_doubt;) {
            for (; m_done < m_graph.size() && !m_doubt; ++m_done) {
                enter(m_done, scoutAt(m_done).walk());
                enter(m_done, scoutAt(m_done).leap());
            }
            const std::vector<bool> leadsOut = m_graph.leadingTo([&](int node) { return m_exits.contains(node); });
            if (std::ranges::count(leadsOut, false) == 0) {
                break;
            }
            while (searched < m_graph.size() && leadsOut[searched]) {
                ++searched;
            }
            if (searched == m_graph.size()) {
                return deadEnd;
            }
            enter(searched, scoutAt(searched).searchHard());
            ++searched;
        }
        return m_doubt;
    }

private:
    Scout scoutAt(int node)
    {
        m_doing = m_interactions.takeFor(m_graph[node], false);
        return {m_bot, m_briefing, {node, m_graph[node].situation}, m_doing};
    }

    int add(int from, Arrival& arrival)
    {
        const int known = m_graph.find(arrival.key);
        if (m_graph.size() == mostPlaces) {
            m_doubt = vastness;
        }
        return known != noNode ? known : m_graph.add(nodeAfter(arrival, from, m_level.start));
    }

    void enter(int from, Expansion expansion)
    {
        for (const Witness& witness : expansion.witnesses) {
            if (witness.kind == Witness::Kind::Hole) {
                m_doubt = hole;
            } else if (witness.kind == Witness::Kind::Landmark && !m_level.landmarks[witness.subject].isGoal) {
                m_doubt = trespass;
            }
        }
        m_graph[from].blocked |= expansion.blocked;
        m_graph[from].dropped |= expansion.dropped;
        for (Arrival& arrival : expansion.arrivals) {
            if (!arrival.leadsSomewhere) {
                continue;
            }
            m_doubt = isUnheardOf(arrival, *m_reachability.provable) ? activation : m_doubt;
            if (arrival.edge.kind == Edge::Kind::Restart || m_reachability.graph.findPlace(arrival.key) != noNode) {
                m_exits.insert(from);
            } else {
                arrival.edge.to = arrival.edge.to != noNode ? arrival.edge.to : add(from, arrival);
                m_graph[from].edges.push_back(arrival.edge);
            }
        }
    }

    const ReachabilityGraph& m_reachability;
    const SurveyWorld& m_level;
    Bot& m_bot;
    Graph m_graph;
    Briefing m_briefing;
    Interactions m_interactions{m_level};
    std::vector<Interaction> m_doing;
    /// The nodes from which one move leads to a known place, or to a new start.
    std::set<int> m_exits;
    /// The first node that has not been explored from.
    int m_done = 0;
    std::optional<Doubt> m_doubt;
};

class TrickJumper {
public:
    TrickJumper(const ReachabilityGraph& reachability, const Features& features, const LatchExamples& examples)
        : m_reachability(reachability), m_graph(reachability.graph), m_level(*reachability.level), m_bot(m_level),
          m_briefing{features, m_graph, examples, m_isMeantToKill, m_safe}
    {
    }

    std::vector<std::string> run() &&
    {
        const TakeOffs edges(m_level, m_graph, 0, [&](const Node& node) { return node.spawn == m_level.start; });
        const auto aimAt = [&](const Bounds& positions) {
            for (const TakeOffs::Jump& each : edges.towards(positions, m_gain)) {
                if (jump(each)) {
                    return;
                }
            }
        };
        for (const Vec3& perch : m_briefing.features.perches) {
            if (!isKnown(Key::standingAt(m_level, perch))) {
                aimAt({perch, perch});
            }
        }
        for (const Lure& lure : luresOf(m_level)) {
            if (!m_reachability.index.meets(lure.positions.grown(m_level.cell))) {
                aimAt(lure.positions);
            }
        }
        return std::move(m_sentences);
    }

private:
    bool isKnown(const Key& key) const { return m_graph.findPlace(key) != noNode || m_visited.contains(key.place()); }

    /// Puts the bot into a jump from the very rim, as fast as it takes to get to the perch, or as the trick allows.
    void takeOff(const Vec3& perch)
    {
        constexpr int steps = 16;
        State state = m_bot.state();
        const Vec3 heading = directionOf(horizontal(perch - state.position));
        const Vec3 step = heading * (m_level.cell / steps);
        const Body body = m_bot.simulation().body();
        for (int taken = 0;
             taken < steps && body.fitsAt(state.position + step) && body.groundBelow(state.position + step, 1);
             ++taken) {
            state.position += step;
        }
        m_bot.restore(state);
        const Vec3 way = perch - state.position;
        // The first tick is spent on leaving the ground.
        const double range = m_level.jumpRange(way.y) - m_level.topSpeed() * secondsPerTick;
        const double needed = glm::length(horizontal(way)) / std::max(range, 1.0);
        m_bot.play({.jump = true});
        state = m_bot.state();
        state.velocity = heading * (std::min(needed, m_gain) * m_level.topSpeed()) + worldUp * state.velocity.y;
        m_bot.restore(state);
    }

    /// True if it got anywhere new.
    bool jump(const TakeOffs::Jump& aim)
    {
        const Node& node = m_graph[aim.from];
        Traveller traveller(m_bot, m_graph, m_briefing.examples, {aim.from, node.situation});
        traveller.begin();
        takeOff(aim.target);
        const Outcome outcome = m_bot.perform({});
        Arrival landing = traveller.arrive({});
        const auto isForbidden = [&](const Outcome::Touch& touch) { return !m_level.landmarks[touch.landmark].isGoal; };
        const bool isNew = outcome.survives() && landing.leadsSomewhere && !isKnown(landing.key);
        std::optional<Doubt> doubt;
        if (std::ranges::any_of(outcome.touches, isForbidden)) {
            doubt = trespass;
        } else if (outcome.end == Outcome::End::LeftWorld && outcome.thrower != noId) {
            doubt = hole;
        } else if (isUnheardOf(landing, *m_reachability.provable)) {
            doubt = activation;
        } else if (isNew) {
            Excursion excursion(m_reachability, m_briefing, m_bot);
            doubt = excursion.run(landing);
            for (const Node& visited : excursion.graph().nodes()) {
                m_visited.insert(visited.key.place());
            }
        }
        if (doubt) {
            report(node.position, aim.target, *doubt);
        }
        return isNew || doubt;
    }

    void report(const Vec3& from, const Vec3& to, const Doubt& doubt)
    {
        // One of each kind says enough until it is mended.
        if (AcceptedSpace(m_level.map, doubt.kind).distanceTo(to) > 0 && m_reported.insert(doubt.what).second) {
            m_sentences.push_back(std::string(strafes(m_level.player()) ? "A strafe jump" : "A chained jump") +
                                  " from " + readable(glm::round(from) + 0.0) + " may get to " +
                                  readable(glm::round(to) + 0.0) + ", and " + std::string(doubt.what) +
                                  ". Close that way, pin a route that takes it, or cover that floor with an accepted "
                                  "entity of the kind " +
                                  std::string(nameOf(doubt.kind)) + ".");
        }
    }

    const ReachabilityGraph& m_reachability;
    const Graph& m_graph;
    const SurveyWorld& m_level;
    const double m_gain = strafes(m_level.player()) ? strafeGain : 1;
    const MeantToKill m_isMeantToKill{m_level};
    const std::vector<bool> m_safe;
    Bot m_bot;
    Briefing m_briefing;
    std::set<std::string_view> m_reported;
    std::unordered_set<Key, KeyHash> m_visited;
    std::vector<std::string> m_sentences;
};

} // namespace

std::vector<std::string> tricksNotTried(const SurveyWorld& level)
{
    const std::vector<Part>& parts = level.entityGraph().parts();
    std::vector<std::string> tricks;
    if (strafes(level.player())) {
        tricks.emplace_back(
            "Strafe jumps: this player can gain speed in the air. The bot only looks where half as much "
            "again would take it onto new floor.");
    }
    const auto speedsUp = [&](const Part& part) { return glm::length(horizontal(part.velocity)) > level.topSpeed(); };
    if (needsRunUp(level) || (jumps(level.player()) && std::ranges::any_of(parts, speedsUp))) {
        tricks.emplace_back(
            "Chained jumps: the bot stops after each landing, and so keeps no speed from a jump or a push.");
    }
    if (std::ranges::any_of(parts, [&](const Part& part) {
            return part.use == Part::Use::FromAfar && level.latches.isRelevant(part);
        })) {
        tricks.emplace_back(
            "Trick shots: nothing was shot in a fall, and what can be shot from close by was not also shot from afar.");
    }
    return tricks;
}

std::vector<std::string> doubtsBeyondTricks(const ReachabilityGraph& reachability, const Features& features,
                                            const LatchExamples& examples)
{
    const SurveyWorld& level = *reachability.level;
    return reachability.provable && (strafes(level.player()) || needsRunUp(level))
               ? TrickJumper(reachability, features, examples).run()
               : std::vector<std::string>();
}

} // namespace brushwalk::surveying
