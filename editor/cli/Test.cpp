#include "editor/analysis/Routes.h"
#include "editor/cli/Commands.h"
#include "editor/formats/Files.h"
#include "editor/formats/JUnit.h"
#include "runtime/map/JsonWriter.h"

#include <chrono>

namespace brushwalk::cli {
namespace {

JUnitSuite runRoutes(const Map& map, const std::string& file)
{
    JUnitSuite suite{file};
    const CollisionWorld world(map);
    for (std::size_t index = 0; index < map.routes.size(); ++index) {
        const auto began = std::chrono::steady_clock::now();
        const RouteOutcome outcome = runRoute(map, world, index, file);
        JUnitCase& test = suite.cases.emplace_back(outcome.name);
        test.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        std::ranges::transform(outcome.failures, std::back_inserter(test.failures), &Problem::text);
    }
    if (map.routes.empty()) {
        reportWarnings(std::array{Problem{file, 0, "no route is pinned to this map"}});
    }
    return suite;
}

/// Returns how many failed.
int print(std::span<const JUnitSuite> suites, bool asJson)
{
    std::vector<std::string> routes;
    int failed = 0;
    for (const JUnitSuite& suite : suites) {
        for (const JUnitCase& test : suite.cases) {
            failed += test.failures.empty() ? 0 : 1;
            JsonObject route;
            route.add("map", suite.name).add("name", test.name).add("passed", test.failures.empty());
            routes.push_back(route.addRaw("failures", jsonArray(test.failures)).text());
            if (asJson) {
                continue;
            }
            std::cout << (test.failures.empty() ? "pass  " : "FAIL  ") << suite.name << ": " << test.name << '\n';
            for (const std::string& failure : test.failures) {
                std::cout << "      " << failure << '\n';
            }
        }
    }
    const auto passed = std::ssize(routes) - failed;
    if (asJson) {
        std::cout << JsonObject()
                         .add("passed", passed)
                         .add("failed", failed)
                         .addRaw("routes", jsonArray(routes, std::identity()))
                         .text()
                  << '\n';
    } else {
        std::cout << passed << " passed, " << failed << " failed\n";
    }
    return failed;
}

} // namespace

int test(const Arguments& arguments)
{
    std::vector<JUnitSuite> suites;
    bool unreadable = false;
    for (const std::string& file : arguments.maps) {
        const Result<LoadedMap> loaded = openMap(file);
        if (loaded && loaded->faults.empty()) {
            reportWarnings(loaded->warnings);
            suites.push_back(runRoutes(loaded->map, file));
        } else {
            reportFailure(loaded ? loaded->faults.front() : loaded.error());
            unreadable = true;
        }
    }
    const int failed = print(suites, arguments.json);
    if (unreadable) {
        return exitFailure;
    }
    if (!arguments.junit.empty()) {
        if (const Result<void> written = writeAtomically(arguments.junit, writeJUnit(suites)); !written) {
            return reportFailure(written.error());
        }
    }
    return failed > 0 ? exitFinding : exitFine;
}

} // namespace brushwalk::cli
