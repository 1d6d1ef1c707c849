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
        const Vec3 offset = runner.track.poseAt(state.clock).offset;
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

/// A runner in all the places at once in which it could have halted.
class HaltedRunner {
public:
    HaltedRunner(const ReachabilityGraph& reachability, const Part& runner, std::set<LatchValue> halts)
        : m_level(*reachability.level), m_graph(reachability.graph), m_runner(runner),
          m_latch(m_level.latches.latchOf(runner)), m_halts(std::move(halts))
    {
        std::vector<Bounds> boxes;
        for (int tick = 0; tick <= periodOf(runner); ++tick) {
            const Pose pose = runner.track.poseAt(tick);
            if (const Bounds box = pose.apply(runner.drawn); boxes.empty() || box != boxes.back()) {
                m_poses.push_back(pose);
                boxes.push_back(box);
            }
        }
        m_index = BoxIndex(std::move(boxes));
    }

    /// Whether the edge is taken with the runner halted, and might not be if that stood elsewhere.
    bool mayBar(const Node& from, const Edge& edge) const
    {
        const auto needsHalt = [&](const Clause& each) {
            return each.latch == m_latch && m_halts.contains(each.before);
        };
        const bool isBeside =
            std::ranges::binary_search(from.context, m_latch) && m_halts.contains((*from.situation)[m_latch]);
        // A rider has stopped it from each cell of the ride, as finely as anything is tried.
        if (from.key.ground == m_runner.id || (from.window && runsAt(from)) ||
            (!isBeside && std::ranges::none_of(m_graph.rules()[edge.rule], needsHalt))) {
            return false;
        }
        // It is halted for only the first move of an errand that starts it.
        const bool starts = !edge.errand.empty() && m_graph[edge.to].window && runsAt(m_graph[edge.to]);
        const std::span<const Move> errand = starts ? std::span<const Move>() : edge.errand;
        const Vec3 aim = edge.move.kind == Move::Kind::Use ? from.position : edge.move.target;
        const Vec3 end = starts || edge.dies() ? aim : edge.end;
        const bool isStep = !edge.jumped && errand.empty() && edge.kind == Edge::Kind::Move &&
                            std::abs(end.y - from.position.y) <= m_level.player().stepHeight;
        const Bounds box = m_level.player().box().grown(-1);
        std::vector<Sweep> ways{{from.position, end, box}};
        if (edge.move.kind == Move::Kind::Use) {
            ways.push_back({from.position + worldUp * m_level.fixedBody().eyeHeight(), edge.move.target});
        }
        Bounds around = Bounds::none();
        std::ranges::for_each(ways, [&](const Sweep& way) { around.include(way.region()); });
        for (const Move& move : errand) {
            around.include(move.kind != Move::Kind::Wait ? box.moved(move.target) : Bounds::none());
        }
        around.max.y += edge.jumped ? m_level.player().ledgeHeight() : 0;
        const auto bars = [&](int moment) {
            const auto meets = [&, pose = m_poses[moment]](const Sweep& way) {
                return m_level.sweepAgainst(m_runner, {pose.undo(way.from), pose.undo(way.to), way.box}).hit;
            };
            // It cannot have halted where the player is.
            return m_runner.track.spin != 0 ||
                   (!meets({from.position, from.position, box}) && (!isStep || std::ranges::any_of(ways, meets)));
        };
        return (!starts && m_graph[edge.to].key.ground == m_runner.id) ||
               std::ranges::any_of(m_index.within(around), bars);
    }

    Id id() const { return m_runner.id; }

private:
    bool runsAt(const Node& node) const
    {
        return node.state->activity.stateOf(m_runner).phase != PartState::Phase::Halted;
    }

    const SurveyWorld& m_level;
    const Graph& m_graph;
    const Part& m_runner;
    int m_latch;
    std::set<LatchValue> m_halts;
    std::vector<Pose> m_poses;
    BoxIndex m_index;
};

std::vector<HaltedRunner> haltedRunnersOf(const ReachabilityGraph& reachability, const LatchExamples& examples)
{
    const SurveyWorld& level = *reachability.level;
    const AcceptedSpace accepted(level.map, FindingKind::Softlock);
    std::vector<HaltedRunner> runners;
    for (const Part& part : level.entityGraph().parts()) {
        if (part.kind == Part::Kind::Runner && level.latches.isPhysical(part) &&
            level.latches.latchOf(part) != Latches::noLatch && accepted.distanceTo(part.drawn.center()) > 0) {
            if (std::set<LatchValue> halts = haltsOf(reachability, examples, part); !halts.empty()) {
                runners.emplace_back(reachability, part, std::move(halts));
            }
        }
    }
    return runners;
}

} // namespace

std::optional<std::string> untriedHaltOf(const ReachabilityGraph& reachability, const LatchExamples& examples)
{
    const std::vector<HaltedRunner> runners =
        reachability.provable ? haltedRunnersOf(reachability, examples) : std::vector<HaltedRunner>();
    if (runners.empty()) {
        return std::nullopt;
    }
    const SurveyWorld& level = *reachability.level;
    const Graph& graph = reachability.graph;
    const std::unique_ptr<Flow> withRoutes = reachability.flowWithRoutes();
    Flow& tried = withRoutes ? *withRoutes : *reachability.provable;
    const Prospects asTried(level, graph, tried, true);

    Flow worst(graph.rules(), tried.sets());
    std::map<const Edge*, Id> barred;
    for (int node = 0; node < graph.size(); ++node) {
        for (const Edge& edge : graph[node].edges) {
            const auto runner =
                std::ranges::find_if(runners, [&](const HaltedRunner& each) { return each.mayBar(graph[node], edge); });
            if (runner != runners.end()) {
                barred.emplace(&edge, runner->id());
            } else if (edge.isOpenFrom(true) || edge.kind == Edge::Kind::Route) {
                worst.addArc(node, edge.to, edge.rule);
            }
        }
    }
    worst.reachAs(tried);
    const Prospects atWorst(level, graph, worst, true, [&](const Edge& edge) { return barred.contains(&edge); });
    for (int node = 0; node < graph.size(); ++node) {
        const Flow::Set lost = worst.sets().subtract(atWorst.doomedAt(node), asTried.doomedAt(node));
        for (const Edge& edge : graph[node].edges) {
            if (barred.contains(&edge) && worst.sets().where(lost, edge.rule) != SituationSets::none) {
                return "The player can stop " + level.nameOf(barred.at(&edge)) + " anywhere, and from " +
                       readable(glm::round(graph[node].position) + 0.0) +
                       " the way on crosses its track. Not every place was tried. Add a way round it or, on that side "
                       "and clear of the track, "
                       "a switch that starts it again. If it can never bar the way, cover its middle with an accepted "
                       "entity of the kind softlock.";
            }
        }
    }
    return std::nullopt;
}

} // namespace brushwalk::surveying
