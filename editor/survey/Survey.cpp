#include "editor/survey/Survey.h"

#include "editor/analysis/Checks.h"
#include "editor/analysis/Wiring.h"
#include "editor/survey/Diagnosis.h"
#include "editor/survey/Explorer.h"
#include "editor/survey/Painter.h"
#include "runtime/map/Text.h"

#include "editor/analysis/LogicChecks.h"
#include <chrono>

namespace brushwalk {
namespace {

using namespace surveying;

/// Keeps the time, and passes progress on a few times a second.
class Stopwatch {
public:
    explicit Stopwatch(const SurveyOptions& options) : m_options(options) {}

    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count(); }

    void report(std::string_view stage, int nodes)
    {
        if (const double now = seconds(); m_options.progress && (stage != m_stage || now > m_reported + 0.2)) {
            m_stage = stage;
            m_reported = now;
            m_options.progress({stage, static_cast<std::size_t>(nodes), now});
        }
    }

private:
    const SurveyOptions& m_options;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::string_view m_stage;
    double m_reported = 0;
};

std::vector<std::string> whatIsBeyond(const SurveyWorld& level, const Exploration& explored)
{
    std::vector<std::string> limits;
    if (level.isOpenSpace()) {
        limits.emplace_back("The level is open space. It was explored as far as its bounds, and leaving those does not "
                            "count as a hole.");
    }
    std::set<std::string> inert;
    std::size_t locked = 0;
    for (const auto& [id, entity] : level.map.entities()) {
        const Behaviour behaviour = entity->definition().behaviour;
        const std::string name = lowerCase(entity->className);
        const bool fires = entity->properties.contains("target") && !name.starts_with("light") &&
                           name != "path_corner" && behaviour == Behaviour::None;
        if (!level.map.isOmitted(*entity) &&
            (fires || (name.starts_with("trigger_") && behaviour == Behaviour::None))) {
            inert.insert(entity->className);
        }
        const Part* const part = level.entityGraph().partOf(id);
        locked +=
            behaviour == Behaviour::QuakeDoor && part != nullptr && !part->zone && explored.workedParts.contains(id);
    }
    if (!inert.empty()) {
        limits.push_back("These classes do nothing in play, so what they would activate is not tested: " +
                         joined(std::vector(inert.begin(), inert.end()), ", ") + ".");
    }
    if (locked > 0) {
        limits.push_back("There are no keys or monsters. The use key may have stood in for them, or for a switch, at " +
                         counted(locked, "door", "doors") + ".");
    }
    for (const Id part : explored.missedParts) {
        limits.push_back("A switch for " + level.nameOf(part) +
                         " was activated, but the survey did not get there while it had any effect.");
    }
    return limits;
}

void leaveUnproved(Survey& survey, std::string why)
{
    survey.complete = false;
    survey.limits.push_back(std::move(why));
}

void judgeGoals(const ReachabilityGraph& reachability, const Exploration& explored, ThreadPool& pool, Survey& survey)
{
    const SurveyWorld& level = *reachability.level;
    std::vector<Claim> claims;
    for (const Landmark& goal : level.landmarks) {
        if (!goal.isGoal || placeFault(level.map, *level.map.entity(goal.entity))) {
            continue;
        }
        const auto touch = std::ranges::find_if(explored.witnesses, [&](const Witness& witness) {
            return witness.kind == Witness::Kind::Landmark && &level.landmarks[witness.subject] == &goal;
        });
        const bool isTouched = touch != explored.witnesses.end();
        if (isTouched && touch->spawn == level.start) {
            claims.push_back({Claim::Kind::Touches, touch->node, touch->moves, &goal});
        } else if (explored.complete && explored.hasStarted) {
            std::string message = "no way was found from the start to " + level.nameOf(goal.entity);
            message += isTouched ? ", though there is one from " + level.nameOf(touch->spawn) : "";
            survey.findings.push_back({.kind = FindingKind::Unreachable,
                                       .position = goal.bounds.center(),
                                       .message = std::move(message),
                                       .subject = goal.entity,
                                       .spawn = level.start});
        }
    }
    std::vector<std::optional<Walk>> walks(claims.size());
    pool.run(claims.size(), [&](std::size_t index, int) { walks[index] = prove(reachability, claims[index]); });
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Id goal = claims[index].landmark->entity;
        if (walks[index]) {
            survey.goals.push_back({goal, std::move(*walks[index])});
        } else {
            leaveUnproved(survey, "The way that was found to " + level.nameOf(goal) + " did not replay.");
        }
    }
}

void proveFaults(const ReachabilityGraph& reachability, const Exploration& explored, ThreadPool& pool, Survey& survey)
{
    const SurveyWorld& level = *reachability.level;
    std::vector<Suspicion> suspicions =
        level.isOpenSpace() ? std::vector<Suspicion>() : findHoles(reachability, explored.witnesses);
    std::ranges::move(findSnags(reachability, explored.witnesses), std::back_inserter(suspicions));
    std::ranges::move(findTrespasses(reachability, explored.witnesses), std::back_inserter(suspicions));
    if (explored.complete) {
        std::ranges::move(findTraps(reachability, explored.safe), std::back_inserter(suspicions));
    }
    pool.run(suspicions.size(), [&](std::size_t index, int) {
        suspicions[index].finding.walk = prove(reachability, suspicions[index].claim);
    });
    for (auto& [finding, claim] : suspicions) {
        if (!finding.walk) {
            leaveUnproved(survey, "A finding of the kind " + std::string(nameOf(finding.kind)) + " at " +
                                      readable(finding.position) + " is left out, since its walk did not replay.");
            continue;
        }
        finding.spacing = level.airCell;
        finding.spawn = reachability.graph[claim.node].spawn;
        finding.message += finding.spawn == level.start ? "" : ", coming from " + level.nameOf(finding.spawn);
        survey.findings.push_back(std::move(finding));
    }
}

void diagnose(const ReachabilityGraph& reachability, const Exploration& explored, ThreadPool& pool, Survey& survey)
{
    const SurveyWorld& level = *reachability.level;
    survey.findings = explored.badSpawns;
    if (level.start == noId) {
        survey.findings.push_back({.kind = FindingKind::BadSpawn, .message = "the map has no spawn"});
    }
    if (!explored.hasStarted) {
        leaveUnproved(survey, "Play cannot begin at the start, so no goal was judged.");
    }
    // A misspelt goal or forbidden volume would otherwise go untested without notice.
    for (const MapProblem& slip : misspeltClasses(level.map)) {
        leaveUnproved(survey, "Not surveyed: " + slip.message);
    }
    for (const LogicFault& fault : invalidLogicValues(level.map)) {
        leaveUnproved(survey, "Not surveyed: " + level.nameOf(fault.entity) + " " + fault.what);
    }
    constexpr std::array<std::string_view, 1> entityList{"entities"};
    for (const KeyValues::Entry& entry : level.map.unknownKeys.entries()) {
        if (!nearestName(entry.key, entityList).empty()) {
            leaveUnproved(survey, "Not surveyed: " + unknownNameMessage("key", entry.key, entityList));
        }
    }
    for (const auto& [id, entity] : level.map.entities()) {
        if (const std::optional<std::string> fault =
                level.map.isOmitted(*entity) ? std::nullopt : placeFault(level.map, *entity)) {
            leaveUnproved(survey, "Not surveyed: " + level.nameOf(id) + " " + *fault + ".");
        }
    }
    judgeGoals(reachability, explored, pool, survey);
    proveFaults(reachability, explored, pool, survey);
    std::ranges::stable_sort(survey.findings, {}, &Finding::kind);
    markAccepted(level.map, survey.findings);
}

} // namespace

Survey surveyMap(MapSnapshot snapshot, const SurveyOptions& options)
{
    Stopwatch watch(options);
    watch.report("Preparing", 0);
    ThreadPool pool(options.jobs, options.stop);
    auto level = std::make_unique<const SurveyWorld>(std::move(snapshot), options.start);
    Exploration explored = explore(*level, pool, [&](int nodes) {
        watch.report("Exploring", nodes);
        return !options.stop.stop_requested() && watch.seconds() < options.seconds;
    });
    const int nodes = explored.graph.size();
    Survey survey{.complete = explored.complete, .places = static_cast<std::size_t>(nodes), .ticks = explored.ticks};
    if (!explored.complete) {
        survey.limits.push_back((nodes >= mostNodes ? "The level has more than the " + std::to_string(mostNodes) +
                                                          " places that a survey keeps"
                                                    : "Time ran out after " + readable(options.seconds, 3) + " s") +
                                ". Part of the level is unexplored, so traps and unreachable goals were not judged.");
    }
    if (!options.stop.stop_requested()) {
        watch.report("Proving", nodes);
        survey.reachability = std::make_shared<const ReachabilityGraph>(std::move(level), std::move(explored.graph));
        diagnose(*survey.reachability, explored, pool, survey);
        std::ranges::move(whatIsBeyond(*survey.reachability->level, explored), std::back_inserter(survey.limits));
        watch.report("Painting", nodes);
        survey.floor = paintFloor(*survey.reachability, pool);
    }
    if (options.stop.stop_requested()) {
        return {.cancelled = true, .limits = {"The survey was cancelled."}, .seconds = watch.seconds()};
    }
    for (const FloorPatch& patch : survey.floor) {
        survey.reachableArea += patch.access == Access::NotReached ? 0 : planArea(patch.polygon);
    }
    survey.seconds = watch.seconds();
    return survey;
}

std::optional<Walk> wayTo(const Survey& survey, const Vec3& point)
{
    if (!survey.reachability) {
        return std::nullopt;
    }
    const ReachabilityGraph& reachability = *survey.reachability;
    const Trace floor = reachability.level->fixedRay(point + worldUp, point - worldUp);
    const double slope = floor.hit && floor.plane.normal.y > 0.1
                             ? glm::length(horizontal(floor.plane.normal)) / floor.plane.normal.y
                             : 0;
    const int node = reachability.nodeReaching(point, slope, reachability.nodesNear({point, point}));
    if (node == noNode) {
        return std::nullopt;
    }
    // The last step is taken only if it ends on the spot, and not over an edge beside it.
    const Body body = reachability.level->fixedBody();
    const std::optional<Trace> ground = body.groundBelow(
        point + worldUp * (1 + slope * reachability.level->cell - body.box().min.y), reachability.level->cell + 2);
    std::optional<Walk> walk;
    if (ground) {
        walk = prove(reachability, {.node = node, .moves = {{Move::Kind::Go, ground->impact}}, .end = ground->impact});
    }
    return walk ? walk : prove(reachability, {.node = node, .end = reachability.graph[node].position});
}

} // namespace brushwalk
