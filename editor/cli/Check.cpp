#include "editor/analysis/Checks.h"
#include "editor/cli/Projects.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::cli {
namespace {

JsonObject problemObject(const MapProblem& problem)
{
    JsonObject object;
    object.add("kind", nameOf(problem.kind)).add("message", problem.message);
    object.add("id", problem.id == noId ? std::nullopt : std::optional(problem.id));
    return object.add("position", problem.position);
}

std::string problemJson(const MapProblem& problem)
{
    return problemObject(problem).text();
}

} // namespace

int check(const LoadedMap& loaded, const Arguments& arguments)
{
    const std::vector<MapProblem> problems = checkMap(loaded.map, CollisionWorld(loaded.map));
    if (arguments.json) {
        std::cout << JsonObject().addRaw("problems", jsonArray(problems, problemJson)).text() << '\n';
    } else {
        for (const MapProblem& problem : problems) {
            std::cout << nameOf(problem.kind) << ": " << problem.message << '\n';
        }
        std::cout << arguments.map << ": " << counted(problems.size(), "problem", "problems") << '\n';
    }
    return problems.empty() ? exitFine : exitFinding;
}

int checkProject(const Arguments& arguments)
{
    const Result<ProjectRun> run = ProjectRun::open(arguments.map);
    if (!run) {
        return reportFailure(run.error());
    }
    std::vector<std::string> problems;
    const auto checkLevel = [&](const std::string& map, const Result<LoadedMap>& loaded) {
        for (const MapProblem& problem :
             loaded ? checkMap(loaded->map, CollisionWorld(loaded->map)) : std::vector<MapProblem>()) {
            if (problem.kind != CheckKind::DeadExit) {
                problems.push_back(problemObject(problem).add("map", map).text());
                std::cout << (arguments.json ? "" : faultLine(map, nameOf(problem.kind), problem.message));
            }
        }
    };
    const ProjectRun::Outcome outcome = run->forEachLevel(arguments, checkLevel);
    std::ranges::transform(outcome.faults, std::back_inserter(problems), linkFaultJson);
    if (arguments.json) {
        std::cout << JsonObject().addRaw("problems", jsonArray(problems, std::identity())).text() << '\n';
    } else {
        printLinkFaults(outcome.faults);
        std::cout << arguments.map << ": " << counted(problems.size(), "problem", "problems") << " in "
                  << outcome.tally() << '\n';
    }
    return worseOf(outcome.code(), problems.empty() ? exitFine : exitFinding);
}

void warnOfProblems(const LoadedMap& loaded, const Arguments& arguments)
{
    std::vector<Problem> warnings;
    for (const MapProblem& problem : checkMap(loaded.map, CollisionWorld(loaded.map))) {
        warnings.push_back({arguments.map, 0, problem.message});
    }
    reportWarnings(warnings);
}

} // namespace brushwalk::cli
