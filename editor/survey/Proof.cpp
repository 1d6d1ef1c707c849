#include "editor/survey/Proof.h"

#include "editor/survey/Follow.h"
#include "editor/survey/Settling.h"
#include "runtime/base/Hasher.h"
#include "runtime/collision/Footprint.h"
#include "runtime/sim/Replay.h"
#include "runtime/sim/Start.h"

#include <bit>
#include <ranges>

namespace brushwalk::surveying {
namespace {

constexpr std::size_t mostBans = 24;
/// A search for a walk begins no further try after this many ticks, which take a few seconds to simulate.
constexpr std::int64_t mostTicks = 2'000'000;

/// The moves that first led to the node. Exploring lets all come to rest at a node without a window, and so do they.
std::vector<Move> movesTo(const Graph& graph, int node, Bot& bot, const Placement& start)
{
    // On a plain path nothing is waited for, so none of it need be played.
    const bool isPlain = graph[node].hasPlainPath;
    std::vector<int> path;
    for (; node != noNode; node = graph[node].parent) {
        path.push_back(node);
    }
    std::vector<Move> moves;
    const auto make = [&](const Move& move) {
        moves.push_back(move);
        if (!isPlain) {
            bot.perform(move);
        }
    };
    bot.restart(start);
    for (const int next : std::views::reverse(path)) {
        make(graph[next].via);
        const int parent = graph[next].parent;
        const std::span<const Edge> edges = parent != noNode ? graph[parent].edges : std::span<const Edge>();
        if (const auto made = std::ranges::find(edges, next, &Edge::to); made != edges.end()) {
            std::ranges::for_each(made->errand, make);
        }
        if (!graph[next].hasPlainPath && !graph[next].window && !isAtRest(bot.level(), bot.state().activity)) {
            make({.delay = settle(bot.level(), bot.state().activity).patience()});
        }
    }
    return moves;
}

/// Starts at the spawn's name where that is unique, so that the walk follows a spawn that is moved.
Walk walkFrom(const Map& map, const Entity& spawn)
{
    const Result<Placement> named = findSpawn(map, spawn.name);
    return named && *named == placementAt(spawn) ? Walk{.spawn = spawn.name} : Walk{.start = placementAt(spawn)};
}

/// The survey stops in every cell. This is the same way without the stops, if it can be found.
std::optional<std::vector<Move>> smoothed(Bot& bot, const Placement& start, std::span<const Move> moves)
{
    std::vector<Leg> legs;
    bot.restart(start);
    for (const Move& move : moves) {
        const Vec3 from = bot.state().position;
        bot.perform(move);
        legs.push_back({{move}, from, bot.state().position});
    }
    std::vector<Move> made;
    bot.restart(start);
    return follow(bot, legs, made) == legs.size() ? std::optional(made) : std::nullopt;
}

Situation settledSituationOf(const SurveyWorld& level, const Activity& activity)
{
    return level.latches.situationOf(isAtRest(level, activity) ? activity : settle(level, activity).activity);
}

/// Equal for claims that the same walk is likely to show, in any survey.
std::uint64_t signatureOf(const ReachabilityGraph& reachability, const Claim& claim)
{
    const Node& node = reachability.graph[claim.node];
    Hasher hasher;
    hasher.addAll(claim.kind, claim.spawn != noId ? claim.spawn : node.spawn, claim.end,
                  claim.kind == Claim::Kind::Strands ? node.position : Vec3{0});
    std::ranges::for_each(claim.goals, [&](Id goal) { hasher.add(goal); });
    hasher.add(claim.landmark != nullptr ? claim.landmark->entity : noId);
    if (claim.accepts) {
        std::ranges::for_each(*claim.situation, [&](LatchValue value) { hasher.add(value); });
    }
    return hasher.value();
}

class Prover {
public:
    Prover(const ReachabilityGraph& reachability, const Claim& claim, std::set<const Edge*>& failed)
        : m_reachability(reachability), m_failed(failed), m_level(*reachability.level), m_claim(claim),
          m_node(reachability.graph[claim.node]),
          m_spawn(*m_level.map.entity(claim.spawn != noId ? claim.spawn : m_node.spawn)),
          m_destination{claim.node, claim.situation ? *claim.situation : *m_node.situation,
                        claim.kind == Claim::Kind::ReachesGoals},
          m_bot(m_level)
    {
    }

    std::optional<Proof> run(std::size_t tries)
    {
        const bool isOwn =
            !m_destination.isAnywhere && m_destination.situation == *m_node.situation && m_spawn.id == m_node.spawn;
        // A way that waits for parts is long and halting, but it is the surest from one runner to the next.
        std::optional<Proof> proof = isOwn && !m_node.hasPlainPath ? byItinerary(true, 1) : std::nullopt;
        proof = proof || !isOwn ? proof : byParents();
        proof = proof ? proof : byItinerary(true, tries);
        return proof ? proof : byItinerary(false, tries);
    }

    std::optional<Proof> byParents()
    {
        const std::vector<Move> exact = movesTo(m_reachability.graph, m_claim.node, m_bot, placementAt(m_spawn));
        const std::optional<std::vector<Move>> smooth = smoothed(m_bot, placementAt(m_spawn), exact);
        const std::optional<Proof> proof = smooth ? attempt(*smooth) : std::nullopt;
        return proof ? proof : attempt(exact);
    }

    std::optional<Proof> repeat(const ProofBook::Entry& known) const
    {
        // That the level can be finished is always played again.
        if (known.holds && m_claim.kind != Claim::Kind::ReachesGoals && !m_claim.accepts) {
            Proof proof = *known.proof;
            proof.walk.recorded->fingerprint = m_level.fingerprint;
            return proof;
        }
        Walk walk = walkFrom(m_level.map, m_spawn);
        walk.inputs = known.proof->walk.inputs;
        const std::optional<Proof> proof = replayed(walk);
        return proof && glm::length(proof->end - known.proof->end) < 1 ? proof : std::nullopt;
    }

private:
    /// An edge that fails in the real state is left out, and another way is sought.
    std::optional<Proof> byItinerary(bool keepsToSituations, std::size_t tries)
    {
        const Itineraries& itineraries = m_reachability.itinerariesFrom(m_spawn.id);
        std::set<const Edge*> banned;
        std::unique_ptr<Flow> own = m_spawn.id == m_level.start ? nullptr : m_reachability.flowFrom(m_spawn.id, false);
        while (banned.size() < tries && (banned.empty() || m_bot.ticks() < mostTicks)) {
            const Flow& flow = own ? *own : *m_reachability.provable;
            m_failed.insert(banned.begin(), banned.end());
            std::optional<Itinerary> way = itineraries.to(m_destination, flow, m_failed);
            if (!way && m_failed != banned) {
                m_failed = banned;
                way = itineraries.to(m_destination, flow, banned);
            }
            if (!way && !banned.empty()) {
                own = m_reachability.flowFrom(m_spawn.id, false, banned);
                way = itineraries.to(m_destination, *own, banned);
            }
            if (!way) {
                break;
            }
            std::vector<Move> made = way->root->moves;
            const std::size_t done = followItinerary(*way, keepsToSituations, made);
            if (done == way->steps.size()) {
                if (std::optional<Proof> proof = arriveAndAttempt(made)) {
                    return proof;
                }
            }
            if (way->steps.empty()) {
                break;
            }
            const Itinerary::Step& failed = way->steps[std::min(done, way->steps.size() - 1)];
            banned.insert(failed.edge);
        }
        return std::nullopt;
    }

    std::size_t followItinerary(const Itinerary& way, bool keepsToSituations, std::vector<Move>& made)
    {
        const Graph& graph = m_reachability.graph;
        std::vector<Leg> legs;
        legs.reserve(way.steps.size());
        for (const auto& [from, edge, stage] : way.steps) {
            legs.push_back(exactLegOf(m_level, graph, from, *edge));
        }
        m_bot.restart(placementAt(m_spawn));
        std::ranges::for_each(made, [&](const Move& move) { m_bot.perform(move); });
        return follow(m_bot, legs, made, [&](std::size_t leg) {
            const bool cheats = m_bot.trail().cheats;
            m_bot.forgetTrail();
            return !cheats && (!keepsToSituations || settledSituationOf(m_level, m_bot.state().activity) ==
                                                         way.situations[way.steps[leg].stage]);
        });
    }

    /// The bot is about at the node, and the claim's moves may need the very spot and moment.
    std::optional<Proof> arriveAndAttempt(const std::vector<Move>& made)
    {
        if (m_claim.kind == Claim::Kind::ReachesGoals || m_claim.kind == Claim::Kind::Strands) {
            return attempt(made);
        }
        const Activity activity = m_bot.state().activity;
        std::vector<Move> exact = made;
        exact.push_back({Move::Kind::Go, m_node.position});
        std::optional<Proof> proof = attempt(exact);
        proof = proof ? proof : attempt(made);
        if (!proof && !isAtRest(m_level, activity)) {
            exact.insert(exact.end() - 1, Move{.delay = settle(m_level, activity).ticks});
            proof = attempt(exact);
        }
        return proof;
    }

    std::optional<Proof> attempt(std::vector<Move> moves)
    {
        Walk walk = walkFrom(m_level.map, m_spawn);
        moves.insert(moves.end(), m_claim.moves.begin(), m_claim.moves.end());
        m_bot.restart(placementAt(m_spawn));
        m_bot.recordInto(&walk);
        for (const Move& move : moves) {
            m_bot.forgetTrail();
            m_bot.perform(move);
        }
        // A goal that is fired may be reached after a delay.
        const bool waits = m_claim.kind == Claim::Kind::ReachesGoals ||
                           (m_claim.kind == Claim::Kind::Strands && m_node.key.stance != Stance::Dying);
        if (waits && !isAtRest(m_level, m_bot.state().activity)) {
            m_bot.perform({.delay = settle(m_level, m_bot.state().activity).ticks});
        }
        m_bot.recordInto(nullptr);
        return replayed(walk);
    }

    bool isAtNode(const Vec3& position) const
    {
        return glm::length(position - m_node.position) < 2 * m_level.airCell ||
               (m_node.key.opening == Key::clearing && Key::standingAt(m_level, position) == m_node.key.place());
    }

    /// `from` is where the latest tick began, and `goals` are those still to be touched.
    bool shows(const Simulation& simulation, const Vec3& from, bool isLast, std::span<const Id> goals) const
    {
        const State& state = simulation.state();
        switch (m_claim.kind) {
        case Claim::Kind::LeavesWorld:
            return std::ranges::count(simulation.events(), Event::Kind::FellOut, &Event::kind) > 0 ||
                   m_level.isOutside(state.position);
        case Claim::Kind::Touches:
            return m_claim.landmark->isTouched(simulation.body(), from, state.position);
        case Claim::Kind::EndsAt:
            return isLast && glm::length(state.position - m_claim.end) < 1;
        case Claim::Kind::Strands:
            if (m_node.key.stance == Stance::Dying) {
                return isLast &&
                       (m_level.isOutside(state.position) || std::ranges::any_of(simulation.events(), &Event::isDeath));
            }
            return isLast && (m_node.key.stance == Stance::Tumbling ? state.motion != Motion::Standing
                                                                    : m_node.window || isAtNode(state.position));
        case Claim::Kind::ReachesGoals:
            return goals.empty();
        }
        return false;
    }

    /// The walk up to the tick on which the claim shows, expecting that.
    std::optional<Proof> replayed(const Walk& walk) const
    {
        const Result<Walk> read = parseWalk(writeWalk(walk), "proof");
        const Result<Placement> start = walk.startIn(m_level.map);
        if (!read || !start) {
            return std::nullopt;
        }
        Footprint footprint(8 * m_level.cell);
        Simulation simulation = m_level.simulation;
        simulation.restart(*start);
        const State& state = simulation.state();
        Walk shown{.start = walk.start, .spawn = walk.spawn};
        shown.recorded = {{}, m_level.fingerprint};
        std::vector<Id> goals = m_claim.goals;
        Id lastGoal = noId;
        std::vector<Vec3> path;
        for (Replay replay(*read); !replay.finished();) {
            const Vec3 before = state.position;
            shown.append(replay.advance(simulation));
            shown.recorded->hashes.push_back(Walk::Recorded::hashOf(state));
            path.push_back(state.position);
            if (std::ranges::any_of(simulation.logic(),
                                    [&](const LogicStep& step) { return isCheat(m_level, step); })) {
                break;
            }
            const bool leapt = std::ranges::any_of(simulation.events(), &Event::movesPlayer);
            for (const Event& event : simulation.events()) {
                lastGoal =
                    event.kind == Event::Kind::Goal && std::erase(goals, event.entity) > 0 ? event.entity : lastGoal;
            }
            if (!shows(simulation, leapt ? state.position : before, replay.finished(), goals)) {
                continue;
            }
            if (m_claim.accepts && !m_claim.accepts(settledSituationOf(m_level, state.activity))) {
                break;
            }
            const Vec3 there = leapt && m_claim.kind == Claim::Kind::LeavesWorld ? before : state.position;
            shown.expectations.push_back(lastGoal != noId
                                             ? Walk::Expectation{.kind = Walk::Expectation::Kind::Goal,
                                                                 .goal = goalNameOf(*m_level.map.entity(lastGoal))}
                                             : Walk::Expectation{.box = Bounds::around(glm::round(there) + 0.0, 4)});
            return Proof{std::move(shown), there, std::move(path), footprint.boxes()};
        }
        return std::nullopt;
    }

    const ReachabilityGraph& m_reachability;
    std::set<const Edge*>& m_failed;
    const SurveyWorld& m_level;
    const Claim& m_claim;
    const Node& m_node;
    const Entity& m_spawn;
    Destination m_destination;
    Bot m_bot;
};

} // namespace

std::optional<Proof> prove(const ReachabilityGraph& reachability, const Claim& claim)
{
    std::set<const Edge*> failed;
    return Prover(reachability, claim, failed).run(mostBans);
}

std::optional<Proof> proveAsFound(const ReachabilityGraph& reachability, const Claim& claim)
{
    std::set<const Edge*> failed;
    return Prover(reachability, claim, failed).byParents();
}

const ProofBook::Entry* ProofBook::find(const ReachabilityGraph& reachability, const Claim& claim) const
{
    const auto found = m_entries.find(signatureOf(reachability, claim));
    return found != m_entries.end() ? &found->second : nullptr;
}

void ProofBook::add(const ReachabilityGraph& reachability, const Claim& claim, const std::optional<Proof>& proof)
{
    constexpr std::size_t mostEntries = 512;
    if (m_entries.size() == mostEntries) {
        m_entries.clear();
    }
    Entry& entry = m_entries[signatureOf(reachability, claim)];
    entry = {proof, proof.has_value(), proof ? 0 : entry.failures + 1};
}

void ProofBook::follow(const WorldChange& change)
{
    const BoxIndex shapes(change.shapes);
    const auto isTouched = [&](const Bounds& box) { return shapes.meets(box); };
    for (auto& [signature, entry] : m_entries) {
        entry.holds =
            entry.holds && change.isOfBrushesAlone() && std::ranges::none_of(entry.proof->footprint, isTouched);
    }
}

std::optional<Proof> prove(const ReachabilityGraph& reachability, const Claim& claim, const ProofBook& book,
                           std::set<const Edge*>& failed)
{
    Prover prover(reachability, claim, failed);
    const ProofBook::Entry* const known = book.find(reachability, claim);
    // A search in vain is long. It is made again only in part and, for a fault, at ever longer intervals.
    if (known != nullptr && !known->proof) {
        return claim.kind == Claim::Kind::ReachesGoals || std::has_single_bit(known->failures) ? prover.run(1)
                                                                                               : std::nullopt;
    }
    std::optional<Proof> proof = known != nullptr ? prover.repeat(*known) : std::nullopt;
    return proof ? std::move(proof) : prover.run(mostBans);
}

} // namespace brushwalk::surveying
