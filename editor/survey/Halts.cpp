#include "editor/survey/Halts.h"

#include "editor/survey/Acceptance.h"
#include "editor/survey/Prospects.h"
#include "runtime/map/Text.h"

namespace brushwalk::surveying {
namespace {

/// The values of the runner's latch for which it stands where the player happened to stop it.
std::set<LatchValue> haltsOf(const ReachabilityGraph& reachability, const LatchExamples& examples, const Part& runner)
{
    const SurveyWorld& level = *reachability.level;
    const int latch = level.latches.latchOf(runner);
    std::set<LatchValue> halts;
    for (const auto& [value, state] : examples.statesOf(latch)) {
        const Vec3 offset = runner.track.poseAt(state.clock).apply(runner.drawn.min) - runner.drawn.min;
        const auto isThere = [&](const Track::Key& key) { return glm::length(key.offset - offset) < tolerance::skin; };
        if (state.phase == PartState::Phase::Halted &&
            (level.latches.isPeriodic(runner) || std::ranges::none_of(runner.track.keys(), isThere))) {
            halts.insert(value);
        }
    }
    halts.erase(0);
    halts.erase((*reachability.roots.at(level.start).situation)[latch]);
    return halts;
}

/// A node from which the way on depends on just where the runner has halted, or `noNode`.
int nodeAtMercyOf(const ReachabilityGraph& reachability, Flow& flow, const Part& runner,
                  const std::set<LatchValue>& halts)
{
    const SurveyWorld& level = *reachability.level;
    const Graph& graph = reachability.graph;
    const auto clauseOf = [&, latch = level.latches.latchOf(runner)](int rule) {
        const auto clause = std::ranges::find(graph.rules()[rule], latch, &Clause::latch);
        return clause != graph.rules()[rule].end() ? *clause : Clause();
    };
    const auto keepsClear = [&](int rule) { return clauseOf(rule).sets() || !halts.contains(clauseOf(rule).before); };
    const Prospects asTried(level, graph, flow, true);
    const Prospects atWorst(level, graph, flow, true, keepsClear);
    for (int node = 0; node < graph.size(); ++node) {
        if (atWorst.doomedAt(node) != asTried.doomedAt(node)) {
            return node;
        }
    }
    // A player who is on the track as the runner halts has no need to enter it.
    const auto restarts = [&](const Edge& edge) {
        return clauseOf(edge.rule).sets() && halts.contains(clauseOf(edge.rule).before);
    };
    for (const auto& [from, to, rule, dies] : graph.links()) {
        if (clauseOf(rule).sets() && halts.contains(clauseOf(rule).after) &&
            level.latches.mayRestIn(runner, level.player().box().moved(graph[to].position).grown(1)) &&
            std::ranges::none_of(graph[to].edges, restarts) && flow.at(to) != asTried.doomedAt(to)) {
            return to;
        }
    }
    return noNode;
}

} // namespace

std::vector<std::string> untriedHaltsOf(const ReachabilityGraph& reachability, const LatchExamples& examples)
{
    const SurveyWorld& level = *reachability.level;
    const AcceptedSpace accepted(level.map, FindingKind::Softlock);
    std::vector<std::string> sentences;
    for (const Part& runner : level.entityGraph().parts()) {
        if (runner.kind != Part::Kind::Runner || !level.latches.isPhysical(runner) || !reachability.provable ||
            level.latches.latchOf(runner) == Latches::noLatch || accepted.distanceTo(runner.drawn.center()) <= 0) {
            continue;
        }
        const std::set<LatchValue> halts = haltsOf(reachability, examples, runner);
        if (halts.empty()) {
            continue;
        }
        const std::unique_ptr<Flow> withRoutes = reachability.flowWithRoutes();
        if (const int node =
                nodeAtMercyOf(reachability, withRoutes ? *withRoutes : *reachability.provable, runner, halts);
            node != noNode) {
            sentences.push_back("The player can stop " + level.nameOf(runner.id) + " anywhere, and the way on from " +
                                readable(glm::round(reachability.graph[node].position) + 0.0) +
                                " crosses its track. Not every place was tried. Add a way round it or a switch that "
                                "starts it again or, if it can never bar the way, cover its middle with an accepted "
                                "entity of the kind softlock.");
        }
    }
    return sentences;
}

} // namespace brushwalk::surveying
