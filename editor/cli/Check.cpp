#include "editor/analysis/Checks.h"
#include "editor/cli/Commands.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::cli {
namespace {

std::string problemJson(const MapProblem& problem)
{
    JsonObject object;
    object.add("kind", nameOf(problem.kind)).add("message", problem.message);
    object.add("id", problem.id == noId ? std::nullopt : std::optional(problem.id));
    return object.add("position", problem.position).text();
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

void warnOfProblems(const LoadedMap& loaded, const Arguments& arguments)
{
    std::vector<Problem> warnings;
    for (const MapProblem& problem : checkMap(loaded.map, CollisionWorld(loaded.map))) {
        warnings.push_back({arguments.map, 0, problem.message});
    }
    reportWarnings(warnings);
}

} // namespace brushwalk::cli
