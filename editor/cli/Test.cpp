#include "editor/analysis/Routes.h"
#include "editor/cli/Projects.h"
#include "editor/cli/Reports.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/storage/Output.h"

#include <chrono>

namespace brushwalk::cli {
namespace {

/// Prints each route as it is run or, for JSON, all of them at the end.
class Tally {
public:
    explicit Tally(bool asJson) : m_asJson(asJson) {}

    int passed = 0;
    int failed = 0;

    void add(const std::string& map, const RouteOutcome& outcome)
    {
        ++(outcome.passed() ? passed : failed);
        JsonObject route;
        route.add("map", map).add("name", outcome.name).add("passed", outcome.passed());
        const auto failureJson = [](const Problem& failure) { return toJson(failure.text()); };
        m_routes.push_back(route.addRaw("failures", jsonArray(outcome.failures, failureJson)).text());
        if (!m_asJson) {
            std::cout << (outcome.passed() ? "pass  " : "FAIL  ") << map << ": " << outcome.name << '\n';
            for (const Problem& failure : outcome.failures) {
                std::cout << "      " << failure.text() << '\n';
            }
        }
    }

    void finish(std::span<const LinkFault> faults) const
    {
        if (m_asJson) {
            JsonObject object;
            object.add("passed", passed).add("failed", failed);
            if (!faults.empty()) {
                object.addRaw("problems", jsonArray(faults, linkFaultJson));
            }
            std::cout << object.addRaw("routes", jsonArray(m_routes, std::identity())).text() << '\n';
        } else {
            printLinkFaults(faults);
            std::cout << passed << " passed, " << failed << " failed"
                      << (faults.empty() ? ""
                                         : "; " + counted(faults.size(), "problem", "problems") + " between the levels")
                      << '\n';
        }
    }

private:
    bool m_asJson;
    std::vector<std::string> m_routes;
};

JUnitSuite runRoutes(const Map& map, const std::string& file, const std::string& nameInReport, Tally& tally)
{
    JUnitSuite suite{nameInReport};
    const CollisionWorld world(map);
    for (std::size_t index = 0; index < map.routes.size(); ++index) {
        const auto began = std::chrono::steady_clock::now();
        const RouteOutcome outcome = runRoute(map, world, index, file);
        JUnitCase& test = suite.cases.emplace_back(outcome.name);
        test.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        for (const Problem& failure : outcome.failures) {
            test.failures.push_back(Problem{nameInReport, failure.line, failure.what}.text());
        }
        tally.add(file, outcome);
    }
    return suite;
}

} // namespace

int test(const Arguments& arguments)
{
    const std::string noRoute = "no route is pinned to this map";
    const std::vector<std::string> names = namesInReports(arguments.maps);
    std::vector<JUnitSuite> suites;
    std::vector<LinkFault> faults;
    Tally tally(arguments.json);
    bool unreadable = false;
    const auto testMap = [&](const std::string& file, const std::string& name, const Result<LoadedMap>& loaded) {
        if (loaded && loaded->map.routes.empty()) {
            reportWarnings(std::array{Problem{file, 0, noRoute}});
        }
        suites.push_back(loaded ? runRoutes(loaded->map, file, name, tally) : unreadableSuite(name, loaded.error()));
        unreadable = unreadable || !loaded;
    };
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& path = arguments.maps[index];
        if (!isProject(path)) {
            testMap(path, names[index], openToPlay(path, arguments));
        } else if (const Result<ProjectRun> run = ProjectRun::open(path); !run) {
            reportFailure(run.error());
            testMap(path, names[index], std::unexpected(run.error()));
        } else {
            const ProjectRun::Outcome outcome =
                run->forEachLevel(arguments, [&](const std::string& map, const Result<LoadedMap>& loaded) {
                    testMap(map, run->nameInReports(map), loaded);
                });
            suites.push_back(run->linkSuite(outcome.faults));
            faults.insert(faults.end(), outcome.faults.begin(), outcome.faults.end());
        }
    }
    tally.finish(faults);

    const bool hasRun = tally.passed + tally.failed > 0;
    for (JUnitSuite& suite : suites) {
        if (suite.cases.empty()) {
            suite.cases.push_back({.name = "routes", .skipped = hasRun ? noRoute : "", .error = hasRun ? "" : noRoute});
        }
    }
    if (!arguments.junit.empty()) {
        if (const Result<void> written = writeOutput(arguments.junit, FileKind::JUnit, writeJUnit(suites)); !written) {
            return reportFailure(written.error());
        }
    }
    if (unreadable) {
        return exitFailure;
    }
    if (!faults.empty()) {
        return exitFinding;
    }
    if (!hasRun) {
        std::cerr << "Nothing was proved: there is no route to run\n";
        return exitUnproved;
    }
    return tally.failed > 0 ? exitFinding : exitFine;
}

} // namespace brushwalk::cli
