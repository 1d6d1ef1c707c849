#include "editor/cli/Reports.h"
#include "editor/survey/SurveyReport.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/storage/Output.h"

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

/// The start that `--spawn` names: a spawn with that name, or else the first of that class.
Result<Id> chosenStart(const Map& map, const Arguments& arguments)
{
    if (arguments.spawn.empty()) {
        return noId;
    }
    const std::vector<const Entity*> spawns = map.spawns();
    auto found = std::ranges::find(spawns, arguments.spawn, &Entity::targetName);
    if (found == spawns.end()) {
        found = std::ranges::find_if(
            spawns, [&](const Entity* spawn) { return equalIgnoringCase(spawn->className, arguments.spawn); });
    }
    if (found != spawns.end()) {
        return (*found)->id;
    }
    std::set<std::string> names;
    for (const Entity* spawn : spawns) {
        names.insert(spawn->targetName().empty() ? spawn->className : spawn->targetName());
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    return std::unexpected(
        Problem{arguments.map, 0,
                known.empty() ? "the map has no spawn" : unknownNameMessage("spawn", arguments.spawn, known)});
}

/// Whether the path is free, or holds an unedited walk from an earlier survey. Such a walk records no map name, unlike
/// a recorded play, and has no notes or custom layout.
bool isFreeForProof(const std::filesystem::path& path)
{
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) {
        return true;
    }
    std::error_code ignored;
    const std::string text = std::filesystem::is_regular_file(path, ignored) ? readFile(path).value_or("") : "";
    const Result<Walk> walk = parseWalk(text, {});
    return walk && walk->recorded && walk->recorded->map.empty() && walk->name.empty() &&
           walk->expectations.size() == 1 && writeWalk(*walk) == text;
}

Result<WalkFiles> writeFiles(const Survey& result, const Arguments& arguments)
{
    const std::string title = namesInReports({&arguments.map, 1}).front();
    std::vector<std::tuple<std::string, FileKind, std::string>> files;
    // Reports are written first: their paths are likelier to be wrong, and a failure then leaves the walks untouched.
    if (!arguments.junit.empty()) {
        files.emplace_back(arguments.junit, FileKind::JUnit, surveyJUnit(result, title));
    }
    if (!arguments.html.empty()) {
        files.emplace_back(arguments.html, FileKind::SurveyPage, surveyHtml(result, title));
    }
    std::map<std::string_view, int> counts;
    const auto addWalk = [&](std::string_view kind, const Walk& walk) -> std::optional<std::string> {
        if (arguments.out.empty()) {
            return std::nullopt;
        }
        for (;;) {
            const std::string name = std::string(kind) + "-" + std::to_string(++counts[kind]) + ".walk";
            std::string path = (std::filesystem::path(arguments.out) / name).string();
            if (isFreeForProof(path)) {
                files.emplace_back(path, FileKind::Walk, writeWalk(walk));
                return path;
            }
            reportWarnings(std::array{
                Problem{path, 0, "is not an unchanged survey walk, so it is kept and its number is skipped"}});
        }
    };
    WalkFiles walks;
    for (const Finding& finding : result.findings) {
        walks.findings.push_back(finding.walk ? addWalk(nameOf(finding.kind), *finding.walk) : std::nullopt);
    }
    for (const ReachedGoal& goal : result.goals) {
        walks.goals.push_back(addWalk("goal", goal.walk));
    }
    for (const auto& [path, kind, text] : files) {
        if (const Result<void> written = writeOutput(path, kind, text); !written) {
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
        object.add("spawn", finding.spawn == noId ? std::nullopt : std::optional(finding.spawn));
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

void printSurvey(const Survey& result, const WalkFiles& walks, const std::string& map)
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
    // The folder is made before the survey runs, so that a wrong path costs no time.
    if (const Result<void> made = arguments.out.empty() ? Result<void>() : makeFolder(arguments.out); !made) {
        return reportNotRun(made.error(), arguments);
    }
    const Result<Id> start = chosenStart(loaded.map, arguments);
    if (!start) {
        return reportNotRun(start.error(), arguments);
    }
    SurveyOptions options{.jobs = arguments.jobs, .start = *start};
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
        printSurvey(result, *walks, arguments.map);
    }
    if (result.verdict() == Verdict::Unproved) {
        std::cerr << "Nothing was proved: the survey is incomplete\n";
        return exitUnproved;
    }
    return result.verdict() == Verdict::Fine ? exitFine : exitFinding;
}

} // namespace brushwalk::cli
