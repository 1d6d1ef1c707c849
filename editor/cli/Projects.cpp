#include "editor/cli/Projects.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::cli {

namespace fs = std::filesystem;

Result<LoadedMap> openToPlay(const std::string& file, const Arguments& arguments)
{
    Result<LoadedMap> loaded = playable(open(file, arguments));
    if (loaded) {
        reportWarnings(loaded->warnings);
    } else {
        reportFailure(loaded.error());
    }
    return loaded;
}

int ProjectRun::Outcome::code() const
{
    return unreadable > 0 ? exitFailure : (faults.empty() ? exitFine : exitFinding);
}

std::string ProjectRun::Outcome::tally() const
{
    return counted(levels, "level", "levels") +
           (unreadable > 0 ? " (" + std::to_string(unreadable) + " unreadable)" : "");
}

Result<ProjectRun> ProjectRun::open(const std::string& path)
{
    Result<Project> project = loadProject(path);
    if (!project) {
        return std::unexpected(project.error());
    }
    ProjectRun run;
    run.m_project = std::move(*project);
    run.m_givenFolder = fs::path(path).filename() == projectFileName ? fs::path(path).parent_path() : fs::path(path);
    return run;
}

ProjectRun::Outcome ProjectRun::forEachLevel(const Arguments& arguments, const Visitor& visit,
                                             const std::map<std::string, std::set<Id>>& cutOff) const
{
    const auto asGiven = [this](const fs::path& file) { return m_givenFolder / m_project.nameOf(file); };
    Outcome outcome;
    std::vector<Level> levels = levelsOf({m_project}, [&](const fs::path& file) -> Result<std::vector<LevelExit>> {
        const std::string map = asGiven(file).string();
        const Result<LoadedMap> loaded = openToPlay(map, arguments);
        visit(map, loaded);
        if (!loaded) {
            ++outcome.unreadable;
            return std::unexpected(loaded.error());
        }
        return waysOutOf(loaded->map);
    });
    for (Level& level : levels) {
        if (const auto found = cutOff.find(asGiven(level.file).string()); found != cutOff.end()) {
            level.cutOff = found->second;
        }
    }
    outcome.levels = levels.size();
    outcome.faults = linkFaultsOf(m_project, levels);
    for (LinkFault& fault : outcome.faults) {
        fault.file = asGiven(fault.file);
    }
    return outcome;
}

JUnitSuite ProjectRun::linkSuite(std::span<const LinkFault> faults) const
{
    JUnitSuite suite{m_project.title};
    for (const LinkFault& fault : faults) {
        const std::string name = nameInReports(fault.file.string());
        suite.cases.push_back({std::string(nameOf(fault.kind)) + " in " + name, {name + ": " + fault.message}});
    }
    if (faults.empty()) {
        suite.cases.push_back({"exits"});
    }
    return suite;
}

std::string faultLine(const std::string& map, std::string_view kind, const std::string& message)
{
    return map + ": " + std::string(kind) + ": " + message + '\n';
}

void printLinkFaults(std::span<const LinkFault> faults)
{
    for (const LinkFault& fault : faults) {
        std::cout << faultLine(fault.file.string(), nameOf(fault.kind), fault.message);
    }
}

std::string linkFaultJson(const LinkFault& fault)
{
    JsonObject object;
    object.add("kind", nameOf(fault.kind)).add("message", fault.message);
    object.add("id", fault.entity == noId ? std::nullopt : std::optional(fault.entity));
    return object.addRaw("position", "null").add("map", fault.file.string()).text();
}

int worseOf(int code, int other)
{
    constexpr std::array rising{exitFine, exitUnproved, exitFinding, exitFailure};
    return *std::max(std::ranges::find(rising, code), std::ranges::find(rising, other));
}

} // namespace brushwalk::cli
