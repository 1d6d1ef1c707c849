#include "editor/project/LevelVerdict.h"

#include "editor/analysis/Checks.h"
#include "editor/analysis/Routes.h"
#include "editor/survey/ReachabilityGraph.h"
#include "editor/survey/report/SurveyReport.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Replay.h"

namespace brushwalk {

std::string LevelVerdict::routeTally() const
{
    if (failedRoutes.empty()) {
        return routes == 0 ? "none" : counted(routes, "passes", "pass");
    }
    return std::to_string(failedRoutes.size()) + " of " + std::to_string(routes) +
           (failedRoutes.size() == 1 ? " fails" : " fail");
}

std::set<Id> exitsCutOff(const Map& map, const Survey& survey)
{
    std::set<Id> exits;
    if (survey.finishable != true) {
        return exits;
    }
    Simulation simulation = survey.reachability->level->simulation;
    for (const Part& part : simulation.entityGraph().parts()) {
        if (part.isExit) {
            exits.insert(part.id);
        }
    }
    const auto isExit = [&](const Event& event) {
        return event.kind == Event::Kind::Goal && simulation.entityGraph().partOf(event.entity)->isExit;
    };
    for (const ReachedGoal& goal : survey.goals) {
        simulation.restart(goal.walk.startIn(map).value());
        for (Replay replay(goal.walk); !replay.finished();) {
            replay.advance(simulation);
            if (const auto first = std::ranges::find_if(simulation.events(), isExit);
                first != simulation.events().end()) {
                exits.erase(first->entity);
                break;
            }
        }
    }
    return exits;
}

LevelVerdict judgeLevel(const MapSnapshot& level, const SurveyOptions& options)
{
    const Map& map = level.map();
    const Survey survey = surveyMap(level, options);
    LevelVerdict verdict{overallVerdictOf(survey), survey.hasGoal, shortVerdictOf(survey), map.routes.size()};
    for (std::size_t index = 0; index < map.routes.size(); ++index) {
        if (const RouteOutcome outcome = runRoute(map, level.world(), index, {}, options.stop); !outcome.passed()) {
            verdict.failedRoutes.push_back(outcome.name);
        }
    }
    for (const MapProblem& problem : checkMap(map, level.world())) {
        if (problem.kind != CheckKind::DeadExit) {
            verdict.problems.push_back(problem.message);
        }
    }
    verdict.cutOff = exitsCutOff(map, survey);
    return verdict;
}

} // namespace brushwalk
