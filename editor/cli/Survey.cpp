#include "editor/cli/Commands.h"
#include "editor/survey/SurveyReport.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <unistd.h>

namespace brushwalk::cli {
namespace {

/// The file of each finding's walk and of each goal's; none without a folder.
struct WalkFiles {
    std::vector<std::optional<std::string>> findings;
    std::vector<std::optional<std::string>> goals;
};

Result<void> makeFolder(const std::filesystem::path& folder)
{
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return error ? Result<void>(unwritable(folder, error.message())) : Result<void>();
}

Result<WalkFiles> writeFiles(const Survey& result, const Arguments& arguments)
{
    std::vector<std::pair<std::string, std::string>> files;
    // The reports come first: their paths are the likelier to be wrong, and the walks are then left as they were.
    if (!arguments.junit.empty()) {
        files.emplace_back(arguments.junit, surveyJUnit(result, arguments.map));
    }
    if (!arguments.html.empty()) {
        files.emplace_back(arguments.html, surveyHtml(result, arguments.map));
    }
    std::map<std::string_view, int> counts;
    const auto addWalk = [&](std::string_view kind, const Walk& walk) -> std::optional<std::string> {
        if (arguments.out.empty()) {
            return std::nullopt;
        }
        const std::string name = std::string(kind) + "-" + std::to_string(++counts[kind]) + ".walk";
        return files.emplace_back((std::filesystem::path(arguments.out) / name).string(), writeWalk(walk)).first;
    };
    WalkFiles walks;
    for (const Finding& finding : result.findings) {
        walks.findings.push_back(finding.walk ? addWalk(nameOf(finding.kind), *finding.walk) : std::nullopt);
    }
    for (const ReachedGoal& goal : result.goals) {
        walks.goals.push_back(addWalk("goal", goal.walk));
    }
    for (const auto& [path, text] : files) {
        if (const Result<void> written = writeAtomically(path, text); !written) {
            return std::unexpected(written.error());
        }
    }
    return walks;
}

std::string surveyJson(const Survey& result, const WalkFiles& walks)
{
    const auto findingJson = [&](const Finding& finding) {
        JsonObject object;
        object.add("kind", nameOf(finding.kind)).add("position", finding.position).add("message", finding.message);
        object.add("walk", walks.findings[&finding - result.findings.data()]);
        object.add("id", finding.subject == noId ? std::nullopt : std::optional(finding.subject));
        return object.add("accepted", finding.isAccepted()).text();
    };
    const auto goalJson = [&](const ReachedGoal& goal) {
        return JsonObject().add("id", goal.entity).add("walk", walks.goals[&goal - result.goals.data()]).text();
    };
    JsonObject object;
    object.add("complete", result.complete).add("reachableArea", std::round(result.reachableArea));
    object.addRaw("findings", jsonArray(result.findings, findingJson));
    object.addRaw("goals", jsonArray(result.goals, goalJson));
    return object.addRaw("limits", jsonArray(result.limits)).text();
}

void printForPeople(const Survey& result, const WalkFiles& walks, const std::string& map)
{
    for (std::size_t index = 0; index < result.findings.size(); ++index) {
        const Finding& finding = result.findings[index];
        std::cout << nameOf(finding.kind) << " at " << readable(glm::round(finding.position))
                  << (finding.isAccepted() ? " (accepted): " : ": ") << finding.message
                  << (walks.findings[index] ? "; see " + *walks.findings[index] : "") << '\n';
    }
    for (const std::string& limit : result.limits) {
        std::cout << limit << '\n';
    }
    std::cout << map << ": " << summaryOf(result) << '\n';
}

} // namespace

int survey(const LoadedMap& loaded, const Arguments& arguments)
{
    // Before the work, so that a wrong path costs no time.
    if (const Result<void> made = arguments.out.empty() ? Result<void>() : makeFolder(arguments.out); !made) {
        return reportFailure(made.error());
    }
    SurveyOptions options{.jobs = arguments.jobs};
    options.seconds = arguments.seconds.value_or(options.seconds);
    // A terminal gets one line that is kept up to date, and a log a line now and then.
    const bool isTerminal = isatty(STDERR_FILENO) != 0;
    constexpr double secondsBetweenLines = 5;
    double nextLine = secondsBetweenLines;
    options.progress = [&](const SurveyProgress& progress) {
        if (isTerminal || progress.seconds >= nextLine) {
            nextLine = progress.seconds + secondsBetweenLines;
            std::cerr << progress.stage << ": " << progress.places << " places, " << readable(progress.seconds, 0)
                      << " s" << (isTerminal ? "\033[K\r" : "\n");
        }
    };
    const Survey result = surveyMap(loaded.map, options);
    std::cerr << (isTerminal ? "\033[K" : "");
    const Result<WalkFiles> walks = writeFiles(result, arguments);
    if (!walks) {
        return reportFailure(walks.error());
    }
    if (arguments.json) {
        std::cout << surveyJson(result, *walks) << '\n';
    } else {
        printForPeople(result, *walks, arguments.map);
    }
    return result.openFindings() == 0 ? exitFine : exitFinding;
}

} // namespace brushwalk::cli
