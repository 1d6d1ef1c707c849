#include "editor/survey/Survey.h"

#include "editor/survey/Assumptions.h"
#include "editor/survey/Doubts.h"
#include "editor/survey/Explorer.h"
#include "editor/survey/Frontiers.h"
#include "editor/survey/Halts.h"
#include "editor/survey/Painter.h"
#include "editor/survey/Proof.h"
#include "editor/survey/Spoilers.h"
#include "editor/survey/Verdicts.h"
#include "editor/survey/live/SurveyCache.h"
#include "runtime/map/Text.h"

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

Survey surveyWith(SurveyCache& cache, bool keepsTasks, MapSnapshot snapshot, const SurveyOptions& options)
{
    Stopwatch watch(options);
    watch.report("Preparing", 0);
    ThreadPool pool(options.jobs, options.stop);
    const auto level = std::make_shared<const SurveyWorld>(std::move(snapshot), options.start, cache.level.get());
    // What is cached must be whole, so this is not stopped.
    ThreadPool unstoppable(options.jobs);
    cache.follow(level, keepsTasks ? unstoppable : pool);
    Explorer explorer(cache, keepsTasks, pool, [&](int nodes) {
        watch.report("Exploring", nodes);
        return !options.stop.stop_requested() && watch.seconds() < options.seconds;
    });
    Exploration explored = explorer.run();
    const int nodes = explored.graph.size();
    Survey survey{.complete = explored.complete, .places = static_cast<std::size_t>(nodes), .ticks = explored.ticks};
    if (!explored.complete && explored.gaps.empty()) {
        survey.limits.push_back(
            (nodes >= mostNodes
                 ? "The level has more than the " + std::to_string(mostNodes) + " places that a survey keeps"
                 : "Time ran out after " + readable(options.seconds, 3) + " s") +
            ". Part of the level is unexplored, so softlocks, traps and unreachable goals were not judged.");
    }
    if (!options.stop.stop_requested()) {
        watch.report("Proving", nodes);
        survey.reachability = std::make_shared<const ReachabilityGraph>(level, explored);
        const ReachabilityGraph& reachability = *survey.reachability;
        const std::vector<DeadEnd> deadEnds = judge(reachability, explored, cache.proofs, pool, survey);
        Areas areas = areasOf(reachability, deadEnds);
        survey.progression = std::move(areas.progression);
        std::ranges::move(limitsOf(*reachability.level), std::back_inserter(survey.limits));
        survey.assumptions = assumptionsOf(reachability);
        survey.notTried = tricksNotTried(*reachability.level);
        survey.fingerprint = level->fingerprint;
        survey.hasGoal = std::ranges::any_of(reachability.level->landmarks, &Landmark::isGoal);
        watch.report("Painting", nodes);
        survey.floor = paintFloor(reachability, areas.stages, cache.paint, pool);
        survey.coverage = coverageOf(reachability, survey.floor);
        // What was found no way to may yet have one. That leaves a survey that fails anyway complete.
        if (survey.complete && survey.openFindings(Severity::Error) == 0) {
            std::vector<std::string> frontiers = frontiersOf(reachability, survey.floor);
            std::ranges::move(racesLost(reachability, explored.setbacks), std::back_inserter(frontiers));
            if (std::optional<std::string> halt = untriedHaltOf(reachability, *cache.examples)) {
                frontiers.push_back(std::move(*halt));
            }
            std::optional<Exploration> withTricks = explorer.runWithTricks(reachability);
            const std::optional<std::string> spoiler =
                survey.hasGoal ? missedSpoilerOf(*level, withTricks ? withTricks->graph : reachability.graph)
                               : std::nullopt;
            if (withTricks) {
                std::ranges::move(doubtsAbout(level, std::move(*withTricks)), std::back_inserter(frontiers));
            }
            if (spoiler) {
                frontiers.push_back(*spoiler);
            }
            survey.limits.insert(survey.limits.begin(), frontiers.begin(), frontiers.end());
            survey.complete = frontiers.empty();
            survey.finishable = survey.complete ? survey.finishable : std::nullopt;
        } else if (survey.complete && survey.finishable == false) {
            std::ranges::move(frontiersOf(reachability, survey.floor), std::back_inserter(survey.limits));
        }
        if (keepsTasks && reachability.provable) {
            cache.sets = reachability.provable->sets().handOver();
        }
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

} // namespace

Survey surveyMap(MapSnapshot snapshot, const SurveyOptions& options)
{
    SurveyCache cache;
    return surveyWith(cache, false, std::move(snapshot), options);
}

Resurveyor::Resurveyor() : m_cache(std::make_unique<SurveyCache>()) {}
Resurveyor::Resurveyor(Resurveyor&&) noexcept = default;
Resurveyor& Resurveyor::operator=(Resurveyor&&) noexcept = default;
Resurveyor::~Resurveyor() = default;

Survey Resurveyor::survey(MapSnapshot snapshot, const SurveyOptions& options)
{
    return surveyWith(*m_cache, true, std::move(snapshot), options);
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
    std::optional<Proof> proof;
    if (ground) {
        proof = prove(reachability, {.node = node, .moves = {{Move::Kind::Go, ground->impact}}, .end = ground->impact});
    }
    proof = proof ? proof : prove(reachability, {.node = node, .end = reachability.graph[node].position});
    return proof ? std::optional(proof->walk) : std::nullopt;
}

} // namespace brushwalk
