#include "editor/survey/Softlocks.h"

#include "editor/survey/Acceptance.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/SteppingStones.h"
#include "runtime/map/Text.h"

#include <ranges>

namespace brushwalk::surveying {
namespace {

/// Each takes a search of its own. Further ways into a dead end join the nearest finding.
constexpr std::size_t mostExplained = 96;

/// One that is beside the first position, and leads to the second or above it; or null.
const Part* teleporterBetween(const SurveyWorld& level, const Vec3& from, const Vec3& to)
{
    const Bounds near = level.player().box().moved(from).grown(2 * level.airCell);
    const auto found = std::ranges::find_if(level.shortcuts, [&](const Part* part) {
        return part->kind == Part::Kind::Teleporter && part->drawn.meets(near) && !near.contains(to) &&
               planDistance(part->exit->position, to) < level.cell;
    });
    return found != level.shortcuts.end() ? *found : nullptr;
}

/// The step, as the start of a sentence.
std::string stepInWords(const ReachabilityGraph& reachability, int from, const Edge& edge)
{
    const SurveyWorld& level = *reachability.level;
    const Node& before = reachability.graph[from];
    const Node& after = reachability.graph[edge.to];
    if (edge.dies()) {
        const Id checkpoint = after.state->activity.checkpoint;
        return checkpoint != noId ? "after a death, back at " + level.nameOf(checkpoint) + "," : "after a death";
    }
    const Rule& rule = reachability.graph.rules()[edge.rule];
    const auto sets = [&](Id id) {
        const std::vector<int>& latches = level.latches.latchesAt(*level.entityGraph().partOf(id));
        return std::ranges::any_of(
            rule, [&](const Clause& clause) { return clause.sets() && std::ranges::count(latches, clause.latch) > 0; });
    };
    // Another of the node's moves may have touched a goal that this one disables.
    std::vector<Id> suspects = before.worked;
    std::erase_if(suspects, [&](Id id) {
        const Part& part = *level.entityGraph().partOf(id);
        return part.kind == Part::Kind::Goal && std::ranges::none_of(rule, [&](const Clause& clause) {
                   return clause.latch == level.latches.latchOf(part) && Latches::isTouchedGoal(clause.after);
               });
    });
    auto worked = std::ranges::find_if(suspects, sets);
    const bool setsMore = std::ranges::any_of(
        rule, [&](const Clause& clause) { return clause.sets() && clause.latch != level.latches.checkpointLatch(); });
    worked = worked == suspects.end() && setsMore ? suspects.begin() : worked;
    if (worked != suspects.end()) {
        const Part& part = *level.entityGraph().partOf(*worked);
        return "after " + nameOfOpener(level, part) +
               (part.kind == Part::Kind::Item ? " is picked up," : (part.spends ? " is paid for," : " is activated,"));
    }
    if (const Part* const teleporter = teleporterBetween(level, before.position, after.position)) {
        return "after " + level.nameOf(teleporter->id) + " is taken,";
    }
    const bool isFar = planDistance(before.position, after.position) > 16 * level.cell;
    if (const Id deck = before.key.ground; deck != noId && (before.window || isFar)) {
        return after.key.ground == deck ? "after riding " + level.nameOf(deck) + " this far,"
                                        : "after leaving " + level.nameOf(deck) + " here,";
    }
    if (before.window) {
        const std::vector<const Part*>& parts = before.window->parts;
        const auto deck = std::ranges::find_if(parts, [&](const Part* part) { return isStone(level, *part); });
        return deck != parts.end() ? "once " + level.nameOf((*deck)->id) + " has left," : "after time runs out here";
    }
    if (isFar) {
        return edge.errand.empty() ? "after being sent here" : "after a run to here,";
    }
    return !level.player().flies() && before.position.y - after.position.y > level.player().stepHeight
               ? "after this drop"
               : "from here";
}

/// Null if there is none to blame.
const Part* blockerToBlame(const SurveyWorld& level, const std::vector<const Part*>& blockers,
                           std::span<const Vec3> wayToFinish, std::span<const Part* const> neverPassed)
{
    // The one that matters is the one that the way to the finish passes last.
    for (const Vec3& position : std::views::reverse(wayToFinish)) {
        const Bounds box = level.player().box().moved(position);
        const auto blocker = std::ranges::find_if(
            blockers, [&](const Part* part) { return part->track.rangeOf(part->drawn).meets(box); });
        if (blocker != blockers.end()) {
            return *blocker;
        }
    }
    for (const Part* goal : Finish(level).goals) {
        if (std::ranges::count(blockers, goal) > 0) {
            return goal;
        }
    }
    // Otherwise the player is shut in behind a door that could be passed before.
    const auto blocker =
        std::ranges::find_if(blockers, [&](const Part* part) { return std::ranges::count(neverPassed, part) == 0; });
    return blocker != blockers.end() ? *blocker : nullptr;
}

std::string deadEndInWords(const ReachabilityGraph& reachability, const Obstacles& obstacles,
                           std::span<const Vec3> wayToFinish, std::span<const Part* const> neverPassed)
{
    const SurveyWorld& level = *reachability.level;
    // A switch or a relay that does not answer is the cause only if nothing is in the way itself.
    std::vector<const Part*> inTheWay;
    std::ranges::copy_if(obstacles.blockers(), std::back_inserter(inTheWay), [&](const Part* part) {
        return level.latches.isPhysical(*part) || part->kind == Part::Kind::Goal;
    });
    const Part* blocker = blockerToBlame(level, inTheWay, wayToFinish, neverPassed);
    blocker = blocker != nullptr ? blocker : blockerToBlame(level, obstacles.blockers(), wayToFinish, neverPassed);
    if (blocker != nullptr) {
        // Of two doors that shut the player in, either may be the one to mend.
        std::erase_if(inTheWay, [&](const Part* part) {
            return part == blocker || !part->isMover() || part->teammates == blocker->teammates ||
                   std::ranges::count(neverPassed, part) > 0;
        });
        return obstacles.explain(*blocker) +
               (inTheWay.size() == 1 && blocker->isMover() ? "; besides, " + obstacles.explain(*inTheWay.front()) : "");
    }
    for (const Part* goal : Finish(level).goals) {
        if (std::ranges::none_of(reachability.index.within(goal->drawn.grown(level.player().box().size())),
                                 [&](int node) { return obstacles.reaches(node); })) {
            return level.nameOf(goal->id) + " is out of reach";
        }
    }
    return "no way leads on or back";
}

class SoftlockFinder {
public:
    SoftlockFinder(const ReachabilityGraph& reachability, Flow& flow, const Prospects& prospects,
                   std::span<const Vec3> wayToFinish)
        : m_reachability(reachability), m_graph(reachability.graph), m_flow(flow), m_sets(flow.sets()),
          m_prospects(prospects), m_wayToFinish(wayToFinish),
          m_neverPassed(Obstacles(reachability, flow, flow.reached()).blockers())
    {
    }

    std::vector<Suspicion> run() &&
    {
        for (int node = 0; node < m_graph.size(); ++node) {
            for (const Edge& edge : m_graph[node].edges) {
                if (edge.isOpenFrom(true) && m_prospects.doomedAt(edge.to) != SituationSets::none &&
                    m_prospects.hasWayOut(edge.to)) {
                    consider(node, edge);
                }
            }
        }
        const AcceptedSpace accepted(m_reachability.level->map, kind());
        for (std::size_t index = 0; index < m_found.size(); ++index) {
            Suspicion& suspicion = m_found[index];
            showAt(m_entrances[index][accepted.pointToShow(suspicion.finding.extent, 0)], suspicion);
        }
        return std::move(m_found);
    }

private:
    struct Entrance {
        int from = noNode;
        int to = noNode;
        Flow::Set situations = SituationSets::none;
    };

    FindingKind kind() const { return m_prospects.isFinishable() ? FindingKind::Softlock : FindingKind::Trap; }

    void showAt(const Entrance& entrance, Suspicion& suspicion) const
    {
        suspicion.finding.position = m_graph[entrance.to].position;
        suspicion.entrance = entrance.from;
        suspicion.claim = {.kind = Claim::Kind::Strands,
                           .node = entrance.to,
                           .situation = std::make_shared<const Situation>(m_sets.least(entrance.situations)),
                           .spawn = m_reachability.level->start,
                           .accepts = [&sets = m_sets, doomed = m_prospects.doomedAt(entrance.to)](
                                          const Situation& end) { return sets.contains(doomed, end); }};
    }

    void consider(int from, const Edge& edge)
    {
        const Flow::Set hopeful = m_sets.subtract(m_flow.at(from), m_prospects.doomedAt(from));
        const Flow::Set entering = m_sets.intersect(m_sets.after(hopeful, edge.rule), m_prospects.doomedAt(edge.to));
        if (entering == SituationSets::none) {
            return;
        }
        const Vec3& position = m_graph[edge.to].position;
        const std::string step = stepInWords(m_reachability, from, edge);
        const auto [known, isNew] =
            m_byEntrance.try_emplace({m_flow.regionOf(edge.to), entering, step}, m_found.size());
        if (isNew && m_byEntrance.size() > mostExplained) {
            known->second =
                std::ranges::min_element(
                    m_found, {}, [&](const Suspicion& each) { return glm::length(each.finding.position - position); }) -
                m_found.begin();
        } else if (isNew) {
            const Obstacles obstacles(m_reachability, m_flow, m_flow.reachedFrom(edge.to, m_sets.least(entering)));
            const std::string cause = deadEndInWords(m_reachability, obstacles, m_wayToFinish, m_neverPassed);
            // One dead end is often entered in several ways at the same spot.
            const auto isSame = [&](const Suspicion& other) {
                const auto isNear = [&](const Vec3& point) {
                    return glm::length(point - position) < 6 * m_reachability.level->cell;
                };
                return other.finding.message == step + " " + cause ||
                       (other.finding.message.ends_with(cause) && std::ranges::any_of(other.finding.extent, isNear));
            };
            known->second = std::ranges::find_if(m_found, isSame) - m_found.begin();
            if (known->second == m_found.size()) {
                m_found.push_back({.finding = {.kind = kind(), .position = position, .message = step + " " + cause},
                                   .takesRace = true});
                m_entrances.emplace_back();
            }
        }
        m_found[known->second].takesRace &= edge.isRace || m_graph[from].isRaced;
        m_found[known->second].finding.extent.push_back(position);
        m_entrances[known->second].push_back({from, edge.to, entering});
    }

    const ReachabilityGraph& m_reachability;
    const Graph& m_graph;
    Flow& m_flow;
    SituationSets& m_sets;
    const Prospects& m_prospects;
    std::span<const Vec3> m_wayToFinish;
    std::vector<const Part*> m_neverPassed;
    std::vector<Suspicion> m_found;
    /// For each of those, one for each point of its extent.
    std::vector<std::vector<Entrance>> m_entrances;
    /// The index of the suspicion, by the region that is entered, the situations and the step.
    std::map<std::tuple<int, Flow::Set, std::string>, std::size_t> m_byEntrance;
};

} // namespace

std::vector<Suspicion> findSoftlocks(const ReachabilityGraph& reachability, Flow& flow, const Prospects& prospects,
                                     std::span<const Vec3> wayToFinish)
{
    return SoftlockFinder(reachability, flow, prospects, wayToFinish).run();
}

std::string whyUnreachable(const ReachabilityGraph& reachability, Flow& flow, const Part& goal)
{
    const SurveyWorld& level = *reachability.level;
    const Graph& graph = reachability.graph;
    const Obstacles obstacles(reachability, flow, flow.reached());
    const auto endingBeside = [&](const Part& part) {
        const auto gapOf = [&](int node) {
            return obstacles.reaches(node)
                       ? distanceBetween(part.drawn, graph[node].position + level.player().box().center())
                       : worldLimit * 8;
        };
        return graph[*std::ranges::min_element(std::views::iota(0, graph.size()), {}, gapOf)].position;
    };
    // A lock is likelier to be the cause than a door that nothing opens, and a near one than a far one.
    const auto rank = [&](const Part* part) {
        return std::tuple(part != &goal, part->needs.empty(), openersOf(level, *part).empty(),
                          distanceBetween(goal.drawn, part->drawn.center()));
    };
    const auto blocker = std::ranges::min_element(obstacles.blockers(), {}, rank);
    const bool isBlocked = blocker != obstacles.blockers().end();
    const Vec3 end = endingBeside(goal);
    if (isBlocked && (!(*blocker)->needs.empty() || distanceBetween(goal.drawn, (*blocker)->drawn.center()) <
                                                        distanceBetween(goal.drawn, end) + 4 * level.cell)) {
        return "the search ended at " + readable(glm::round(endingBeside(**blocker)) + 0.0) + ", where " +
               obstacles.explain(**blocker);
    }
    const std::string besides = isBlocked ? "; besides, " + obstacles.explain(**blocker) : "";
    const Vec3 middle = end + level.player().box().center();
    const Trace wall = level.fixedRay(middle, goal.drawn.center());
    const double rise = goal.drawn.min.y - end.y;
    const std::string where = "the search ended at " + readable(glm::round(end) + 0.0) + ", " +
                              readable(distanceBetween(goal.drawn, middle), 0) + " from it";
    if (wall.hit) {
        return where + ", with " +
               (wall.brush != noId ? (wall.isPatch ? "patch " : "brush ") + std::to_string(wall.brush)
                                   : level.nameOf(wall.entity)) +
               " in the way" + besides;
    }
    return where +
           (rise > level.player().ledgeHeight() && !level.player().flies() ? " and " + readable(rise, 0) + " below it"
                                                                           : ", with no way across what lies between") +
           besides;
}

} // namespace brushwalk::surveying
