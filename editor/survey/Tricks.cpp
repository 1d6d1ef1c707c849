#include "editor/survey/Tricks.h"

#include "editor/survey/Scout.h"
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

/// Explores from where a trick has landed, as far as the places that the survey knows.
class Excursion {
public:
    Excursion(const ReachabilityGraph& reachability, const Briefing& known, Bot& bot)
        : m_reachability(reachability), m_level(*reachability.level), m_bot(bot),
          m_briefing{known.features, m_graph, known.examples, known.isMeantToKill, known.safe}
    {
    }

    const Graph& graph() const { return m_graph; }

    /// What may go wrong, as the end of a sentence.
    std::optional<std::string_view> run(Arrival& landing)
    {
        noteSituation(landing);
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
                return "no way was found that leads back from there";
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
            m_doubt = "much lies beyond it that was not surveyed";
        }
        return known != noNode ? known : m_graph.add(nodeAfter(arrival, from, m_level.start));
    }

    void enter(int from, Expansion expansion)
    {
        if (std::ranges::count(expansion.witnesses, Witness::Kind::Hole, &Witness::kind) > 0) {
            m_doubt = "the player can fall out of the world from there";
        }
        m_graph[from].blocked |= expansion.blocked;
        m_graph[from].dropped |= expansion.dropped;
        for (Arrival& arrival : expansion.arrivals) {
            if (!arrival.leadsSomewhere) {
                continue;
            }
            noteSituation(arrival);
            if (arrival.edge.kind == Edge::Kind::Restart || m_level.isForbidden(arrival.edge.end) ||
                m_reachability.graph.findPlace(arrival.key) != noNode) {
                m_exits.insert(from);
            } else {
                arrival.edge.to = arrival.edge.to != noNode ? arrival.edge.to : add(from, arrival);
                m_graph[from].edges.push_back(arrival.edge);
            }
        }
    }

    void noteSituation(const Arrival& arrival)
    {
        const Flow& flow = *m_reachability.provable;
        const auto holdsIt = [&](Flow::Set set) { return flow.sets().contains(set, *arrival.after); };
        if (arrival.after != arrival.before && std::ranges::none_of(flow.reached(), holdsIt)) {
            m_doubt = "what can be activated from there was not surveyed";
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
    std::optional<std::string_view> m_doubt;
};

class TrickJumper {
public:
    TrickJumper(const ReachabilityGraph& reachability, const Features& features, const LatchExamples& examples)
        : m_reachability(reachability), m_graph(reachability.graph), m_level(*reachability.level), m_bot(m_level),
          m_briefing{features, m_graph, examples, m_isMeantToKill, m_safe}
    {
        for (int index = 0; index < m_graph.size(); ++index) {
            const Node& node = m_graph[index];
            if (node.spawn == m_level.start && node.key.stance == Stance::Standing && node.dropped != 0 &&
                !node.window && !node.key.isWide) {
                m_takeOffs.push_back(index);
            }
        }
        m_takeOffIndex = BoxIndex::ofPoints(m_takeOffs, [&](int node) { return m_graph[node].position; });
    }

    std::vector<std::string> run() &&
    {
        for (const Vec3& perch : m_briefing.features.perches) {
            for (const int from : isKnown(Key::standingAt(m_level, perch)) ? std::vector<int>() : takeOffsFor(perch)) {
                if (jump(from, perch)) {
                    break;
                }
            }
        }
        return std::move(m_sentences);
    }

private:
    bool isKnown(const Key& key) const { return m_graph.findPlace(key) != noNode || m_visited.contains(key.place()); }

    /// The nearest few from which nothing is in the way.
    std::vector<int> takeOffsFor(const Vec3& perch) const
    {
        constexpr std::size_t mostLookedAt = 12;
        constexpr std::size_t mostTried = 2;
        const double deepest = 8 * m_level.cell;
        const auto rangeAt = [&](double rise) { return m_gain * m_level.jumpRange(rise) + m_level.cell; };
        const double reach = rangeAt(-deepest);
        std::vector<std::pair<double, int>> byShare;
        m_takeOffIndex.forEachWithin(
            {perch - Vec3{reach, m_level.player().ledgeHeight(), reach}, perch + Vec3{reach, deepest, reach}},
            [&](int index) {
                const Vec3 way = perch - m_graph[m_takeOffs[index]].position;
                if (const double share = glm::length(horizontal(way)) / rangeAt(way.y); share <= 1) {
                    byShare.emplace_back(share, m_takeOffs[index]);
                }
            });
        std::ranges::sort(byShare);
        std::vector<int> nodes;
        for (const auto& [share, node] : std::span(byShare).first(std::min(byShare.size(), mostLookedAt))) {
            if (nodes.size() < mostTried && m_level.hasRoomToJump(m_graph[node].position, perch)) {
                nodes.push_back(node);
            }
        }
        return nodes;
    }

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
        m_bot.play({.jump = true});
        state = m_bot.state();
        const Vec3 way = perch - state.position;
        const double needed = glm::length(horizontal(way)) / std::max(m_level.jumpRange(way.y), 1.0);
        state.velocity = heading * (std::min(needed, m_gain) * m_level.topSpeed()) + worldUp * state.velocity.y;
        m_bot.restore(state);
    }

    /// True if it got to a new place.
    bool jump(int from, const Vec3& perch)
    {
        const Node& node = m_graph[from];
        Traveller traveller(m_bot, m_graph, m_briefing.examples, {from, node.situation});
        traveller.begin();
        takeOff(perch);
        const Move move;
        if (!m_bot.perform(move).survives()) {
            return false;
        }
        Arrival landing = traveller.arrive(move);
        if (!landing.leadsSomewhere || isKnown(landing.key) || m_level.isForbidden(landing.edge.end)) {
            return false;
        }
        Excursion excursion(m_reachability, m_briefing, m_bot);
        if (const std::optional<std::string_view> doubt = excursion.run(landing)) {
            m_sentences.push_back(
                std::string(strafes(m_level.player()) ? "A strafe jump" : "A chained jump") + " from " +
                readable(glm::round(node.position) + 0.0) + " may get to " +
                readable(glm::round(landing.edge.end) + 0.0) + ", and " + std::string(*doubt) +
                ". Pin a route that gets there or, if none is meant to, cover that floor with a forbidden volume.");
        }
        for (const Node& visited : excursion.graph().nodes()) {
            m_visited.insert(visited.key.place());
        }
        return true;
    }

    const ReachabilityGraph& m_reachability;
    const Graph& m_graph;
    const SurveyWorld& m_level;
    const double m_gain = strafes(m_level.player()) ? strafeGain : 1;
    const MeantToKill m_isMeantToKill{m_level};
    const std::vector<bool> m_safe;
    Bot m_bot;
    Briefing m_briefing;
    std::vector<int> m_takeOffs;
    BoxIndex m_takeOffIndex;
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
