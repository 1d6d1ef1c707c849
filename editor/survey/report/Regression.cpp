#include "editor/survey/report/Regression.h"

#include "editor/survey/ReachabilityGraph.h"
#include "editor/survey/report/Baseline.h"
#include "editor/survey/report/Differences.h"
#include "runtime/sim/Replay.h"

namespace brushwalk {
namespace {

/// Plays the goal's walk on both maps, side by side, until the players are a body's width apart.
Regression::Loss lossOf(const ReachedGoal& goal, const surveying::SurveyWorld& before,
                        const surveying::SurveyWorld& after)
{
    Regression::Loss loss{goal.name + " is no longer reached.", goal.position};
    const Result<Placement> oldStart = goal.walk.startIn(before.map);
    const Result<Placement> newStart = goal.walk.startIn(after.map);
    if (!oldStart || !newStart) {
        return loss;
    }
    Simulation was(before.map, before.world, *oldStart);
    Simulation is(after.map, after.world, *newStart);
    Walk walk{.start = goal.walk.start, .spawn = goal.walk.spawn};
    Replay replay(goal.walk);
    const double width = after.player().box().size().x;
    while (!replay.finished() && glm::distance(was.state().position, is.state().position) < width) {
        const Input input = replay.advance(was);
        is.step(input);
        walk.append(input);
    }
    loss.position = is.state().position;
    // Long enough to see a fall begin, and too short to wander off.
    for (int tick = 0; tick < ticksPerSecond / 2 && !replay.finished(); ++tick) {
        walk.append(replay.advance(was));
    }
    loss.walk = std::move(walk);
    return loss;
}

} // namespace

Regression regressionOf(const Survey& earlier, const Survey& later)
{
    const surveying::SurveyWorld& level = *later.reachability->level;
    Regression regression;
    for (std::size_t index = 0; index < later.findings.size(); ++index) {
        const Finding& finding = later.findings[index];
        const auto isSame = [&](const Finding& old) { return isSameFault(finding, old, level.player()); };
        if (!finding.isAccepted() && std::ranges::none_of(earlier.findings, isSame)) {
            regression.findings.push_back(index);
        }
    }
    if (!later.complete) {
        return regression;
    }
    for (const ReachedGoal& goal : earlier.goals) {
        // A goal that was deleted is not missed.
        if (level.map.entity(goal.entity) != nullptr &&
            std::ranges::count(later.goals, goal.entity, &ReachedGoal::entity) == 0) {
            regression.goals.push_back(lossOf(goal, *earlier.reachability->level, level));
        }
    }
    for (LostFloor& floor : floorLostSince(earlier.floor, later)) {
        regression.floor.push_back({std::move(floor.sentence), floor.position});
    }
    return regression;
}

} // namespace brushwalk
