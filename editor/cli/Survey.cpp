#include "editor/cli/Projects.h"
#include "editor/cli/Reports.h"
#include "editor/formats/mesh/PlainNames.h"
#include "editor/project/LevelVerdict.h"
#include "editor/survey/report/Baseline.h"
#include "editor/survey/report/SurveyPage.h"
#include "editor/survey/report/SurveyReport.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/System.h"
#include "runtime/map/Text.h"
#include "runtime/storage/Output.h"

namespace brushwalk::cli {
namespace {

/// The file of each finding's walk and of each goal's; none without a folder.
struct WalkFiles {
    std::vector<std::optional<std::string>> findings;
    std::vector<std::optional<std::string>> goals;
    std::optional<std::string> finish;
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

Result<WalkFiles> writeFiles(const Survey& result, std::span<const std::string> lost, const std::string& title,
                             const Arguments& arguments)
{
    std::vector<std::tuple<std::string, FileKind, std::string>> files;
    // Reports are written first: their paths are likelier to be wrong, and a failure then leaves the walks untouched.
    if (!arguments.junit.empty()) {
        files.emplace_back(arguments.junit, FileKind::JUnit, surveyJUnit(result, title, arguments.failOn, lost));
    }
    if (!arguments.html.empty()) {
        files.emplace_back(arguments.html, FileKind::SurveyPage, surveyHtml(result, title, arguments.failOn, lost));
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
    walks.finish = result.finishingWalk ? addWalk("finish", *result.finishingWalk) : std::nullopt;
    for (const auto& [path, kind, text] : files) {
        if (const Result<void> written = writeOutput(path, kind, text); !written) {
            return std::unexpected(written.error());
        }
    }
    return walks;
}

std::optional<Id> idOrNull(Id id)
{
    return id == noId ? std::nullopt : std::optional(id);
}

std::string coverageJson(const SurveyCoverage& coverage)
{
    const auto missedJson = [](const SurveyCoverage::Missed& missed) {
        return JsonObject()
            .add("what", missed.what)
            .add("id", idOrNull(missed.entity))
            .add("position", missed.position)
            .text();
    };
    JsonObject object;
    object.add("floorArea", std::round(coverage.floorArea))
        .add("items", coverage.itemCount)
        .add("itemsReached", coverage.itemsReached);
    return object.addRaw("notReached", jsonArray(coverage.missed, missedJson)).text();
}

std::string progressionJson(const Progression& progression)
{
    const auto areaJson = [](const Progression::Area& area) {
        JsonObject object;
        object.add("name", area.name)
            .add("position", area.position)
            .add("stage", area.stage)
            .add("deadEnd", area.isDeadEnd);
        return object.addRaw("holds", jsonArray(area.holds)).text();
    };
    const auto passageJson = [](const Progression::Passage& passage) {
        JsonObject object;
        object.add("from", passage.from)
            .add("to", passage.to)
            .add("position", passage.position)
            .add("gate", idOrNull(passage.gate));
        return object.add("label", joined(passage.label, ", "))
            .add("oneWay", passage.isOneWay)
            .add("softlock", passage.isSoftlock)
            .text();
    };
    return JsonObject()
        .addRaw("areas", jsonArray(progression.areas, areaJson))
        .addRaw("passages", jsonArray(progression.passages, passageJson))
        .text();
}

JsonObject surveyJson(const Survey& result, std::span<const std::string> lost, const WalkFiles& walks)
{
    const auto findingJson = [&](const Finding& finding) {
        JsonObject object;
        object.add("kind", nameOf(finding.kind)).add("severity", nameOf(finding.severity));
        object.add("position", finding.position).add("message", finding.message);
        object.add("walk", walks.findings[&finding - result.findings.data()]);
        object.add("id", idOrNull(finding.subject)).add("spawn", idOrNull(finding.spawn));
        return object.add("accepted", finding.isAccepted()).add("reason", finding.reason).text();
    };
    const auto goalJson = [&](const ReachedGoal& goal) {
        JsonObject object;
        object.add("id", goal.entity).add("name", goal.name).add("position", goal.position);
        return object.add("walk", walks.goals[&goal - result.goals.data()]).text();
    };
    JsonObject object;
    object.add("complete", result.complete).add("finishable", result.finishable).add("walk", walks.finish);
    object.add("fingerprint", result.fingerprint).add("reachableArea", std::round(result.reachableArea));
    object.addRaw("findings", jsonArray(result.findings, findingJson))
        .addRaw("goals", jsonArray(result.goals, goalJson));
    object.addRaw("lost", jsonArray(lost))
        .addRaw("assumptions", jsonArray(result.assumptions))
        .addRaw("notTried", jsonArray(result.notTried))
        .addRaw("limits", jsonArray(result.limits));
    object.addRaw("coverage", coverageJson(result.coverage)).addRaw("progression", progressionJson(result.progression));
    return object.addRaw("floor", floorJson(result));
}

void printSurvey(const Survey& result, std::span<const std::string> lost, const WalkFiles& walks,
                 const std::string& map)
{
    for (std::size_t index = 0; index < result.findings.size(); ++index) {
        const Finding& finding = result.findings[index];
        const bool isPlain = !finding.isAccepted() && finding.severity == Severity::Error;
        std::cout << nameOf(finding.kind) << " at " << readable(glm::round(finding.position))
                  << (isPlain ? ""
                              : " (" + std::string(finding.isAccepted() ? "accepted" : nameOf(finding.severity)) + ")")
                  << ": " << finding.message << (walks.findings[index] ? "; see " + *walks.findings[index] : "")
                  << '\n';
    }
    for (const SurveyCoverage::Missed& missed : result.coverage.missed) {
        std::cout << "Not reached: " << missed.what << " at " << readable(glm::round(missed.position) + 0.0) << '\n';
    }
    std::ranges::for_each(result.assumptions,
                          [](const std::string& each) { std::cout << "Assumed: " << each << '\n'; });
    std::ranges::for_each(result.notTried, [](const std::string& each) { std::cout << "Not tried: " << each << '\n'; });
    std::ranges::for_each(result.limits, [](const std::string& each) { std::cout << each << '\n'; });
    std::ranges::for_each(lost,
                          [](const std::string& each) { std::cout << "Lost since the baseline: " << each << '\n'; });
    std::cout << map << ": " << headlineOf(result) << ' ' << tallyOf(result) << '\n';
}

Result<std::optional<Baseline>> chosenBaseline(const std::string& file)
{
    if (file.empty()) {
        return std::nullopt;
    }
    const Result<std::string> bytes = readFile(file);
    return bytes ? parseBaseline(decodeText(*bytes), file) : std::unexpected(bytes.error());
}

Survey surveyWithProgress(const Map& map, Id start, const Arguments& arguments)
{
    SurveyOptions options{.jobs = arguments.jobs, .start = start};
    options.seconds = arguments.seconds.value_or(options.seconds);
    // A terminal gets one line that is kept up to date, and a log a line now and then.
    const bool isTerminal = isStandardErrorATerminal();
    constexpr double secondsBetweenLines = 5;
    double nextLine = secondsBetweenLines;
    options.progress = [&](const SurveyProgress& progress) {
        if (isTerminal || progress.seconds >= nextLine) {
            nextLine = progress.seconds + secondsBetweenLines;
            std::cerr << progress.stage << ": " << progress.places << " places, " << readable(progress.seconds, 0)
                      << " s" << (isTerminal ? "\033[K\r" : "\n");
        }
    };
    Survey result = surveyMap(map, options);
    std::cerr << (isTerminal ? "\033[K" : "");
    return result;
}

int exitCodeOf(Verdict verdict)
{
    return verdict == Verdict::Unproved ? exitUnproved : (verdict == Verdict::Fine ? exitFine : exitFinding);
}

/// Surveys a project's levels one by one, and gathers their reports.
class ProjectSurvey {
public:
    ProjectSurvey(const ProjectRun& run, const Arguments& arguments) : m_run(run), m_arguments(arguments) {}

    int run()
    {
        const ProjectRun::Outcome outcome = m_run.forEachLevel(
            m_arguments, [this](const std::string& map, const Result<LoadedMap>& loaded) { surveyLevel(map, loaded); },
            m_cutOff);
        m_suites.push_back(m_run.linkSuite(outcome.faults));
        std::vector<std::string> faults;
        for (const JUnitCase& each : m_suites.back().cases) {
            faults.insert(faults.end(), each.failures.begin(), each.failures.end());
        }
        write(m_arguments.junit, FileKind::JUnit, writeJUnit(m_suites));
        write(m_arguments.html, FileKind::SurveyPage, projectSurveyHtml(m_run.project().title, m_levels, faults));
        const int code = worseOf(m_code, outcome.code());
        if (m_arguments.json) {
            const auto isBreak = [](const LinkFault& fault) { return fault.kind != LinkFault::Kind::UnreachedLevel; };
            const bool isBlocked = m_isBlocked || std::ranges::any_of(outcome.faults, isBreak);
            JsonObject object;
            object.add("complete", m_isComplete)
                .add("finishable", isBlocked || m_isProved ? std::optional(!isBlocked) : std::nullopt);
            object.addRaw("problems", jsonArray(outcome.faults, linkFaultJson));
            std::cout << object.addRaw("levels", jsonArray(m_json, std::identity())).text() << '\n';
        } else {
            printLinkFaults(outcome.faults);
            const auto passed = std::ranges::count(m_levels, Verdict::Fine, &SurveyedLevel::verdict);
            std::cout << m_arguments.map << ": " << passed << " of " << outcome.tally() << " passed; "
                      << counted(outcome.faults.size(), "problem", "problems") << " between the levels\n";
        }
        if (code == exitUnproved) {
            std::cerr << "Nothing was proved: a level's survey is incomplete\n";
        }
        return code;
    }

private:
    void surveyLevel(const std::string& map, const Result<LoadedMap>& loaded)
    {
        const std::string name = m_run.nameInReports(map);
        if (!loaded) {
            m_suites.push_back(unreadableSuite(name, loaded.error()));
            m_levels.push_back({name, Verdict::Unproved, m_suites.back().cases.front().error});
            m_isComplete = m_isProved = false;
            return;
        }
        const std::string plainName = m_names.unusedLike(std::filesystem::path(map).stem().string());
        Arguments own = m_arguments;
        own.junit.clear();
        own.out = own.out.empty() ? "" : (std::filesystem::path(own.out) / plainName).string();
        own.html = own.html.empty()
                       ? ""
                       : std::filesystem::path(own.html).replace_extension().string() + "-" + plainName + ".html";
        const Survey result = surveyWithProgress(loaded->map, noId, own);
        const Result<void> made = own.out.empty() ? Result<void>() : makeFolder(own.out);
        Result<WalkFiles> walks = made ? writeFiles(result, {}, name, own) : std::unexpected(made.error());
        if (!walks) {
            m_code = reportFailure(walks.error());
            walks = WalkFiles{{result.findings.size(), std::nullopt}, {result.goals.size(), std::nullopt}};
        }
        if (own.json) {
            m_json.push_back(surveyJson(result, {}, *walks).add("map", map).text());
        } else {
            printSurvey(result, {}, *walks, map);
        }
        m_suites.push_back(surveySuite(result, name, own.failOn, {}));
        m_levels.push_back({name, result.verdict(own.failOn), headlineOf(result),
                            std::filesystem::path(own.html).filename().string()});
        m_code = worseOf(m_code, exitCodeOf(result.verdict(own.failOn)));
        m_cutOff[map] = exitsCutOff(loaded->map, result);
        m_isComplete = m_isComplete && result.complete;
        m_isProved = m_isProved && result.finishable == true;
        m_isBlocked = m_isBlocked || result.finishable == false;
    }

    void write(const std::string& path, FileKind kind, const std::string& text)
    {
        if (const Result<void> written = path.empty() ? Result<void>() : writeOutput(path, kind, text); !written) {
            m_code = reportFailure(written.error());
        }
    }

    const ProjectRun& m_run;
    const Arguments& m_arguments;
    PlainNames m_names;
    std::vector<JUnitSuite> m_suites;
    std::vector<SurveyedLevel> m_levels;
    std::vector<std::string> m_json;
    std::map<std::string, std::set<Id>> m_cutOff;
    int m_code = exitFine;
    bool m_isComplete = true;
    /// Every level can be finished.
    bool m_isProved = true;
    /// Some level cannot.
    bool m_isBlocked = false;
};

} // namespace

int surveyProject(const Arguments& arguments)
{
    if (!arguments.spawn.empty() || !arguments.baseline.empty()) {
        return reportNotRun({arguments.map, 0, "is a project, and --spawn and --baseline are for one map"}, arguments);
    }
    const Result<ProjectRun> run = ProjectRun::open(arguments.map);
    return run ? ProjectSurvey(*run, arguments).run() : reportNotRun(run.error(), arguments);
}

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
    const Result<std::optional<Baseline>> baseline = chosenBaseline(arguments.baseline);
    if (!baseline) {
        return reportNotRun(baseline.error(), arguments);
    }
    const Survey result = surveyWithProgress(loaded.map, *start, arguments);
    const std::vector<std::string> lost =
        *baseline && result.complete ? lostSince(**baseline, result) : std::vector<std::string>();
    const Result<WalkFiles> walks = writeFiles(result, lost, namesInReports({&arguments.map, 1}).front(), arguments);
    if (!walks) {
        return reportFailure(walks.error());
    }
    if (arguments.json) {
        std::cout << surveyJson(result, lost, *walks).text() << '\n';
    } else {
        printSurvey(result, lost, *walks, arguments.map);
    }
    const Verdict verdict = lost.empty() ? result.verdict(arguments.failOn) : Verdict::Faulty;
    if (verdict == Verdict::Unproved) {
        std::cerr << "Nothing was proved: the survey is incomplete\n";
    }
    return exitCodeOf(verdict);
}

} // namespace brushwalk::cli
