#include "editor/analysis/MapSummary.h"
#include "editor/cli/Commands.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "editor/project/GameArchive.h"
#include "editor/project/GameExport.h"
#include "editor/project/LevelVerdict.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

#include <utility>

namespace brushwalk::cli {
namespace {

template <typename Value>
int reportWritten(const Result<Value>& written, const Arguments& arguments, const std::string& forPeople)
{
    if (!written) {
        return reportFailure(written.error());
    }
    std::cout << (arguments.json ? JsonObject().add("written", arguments.second).text() : forPeople) << '\n';
    return exitFine;
}

Result<Written> convertWithWarnings(const Map& map, const Arguments& arguments)
{
    const Result<Conversion> conversion = convertMap(map, arguments.second, {}, arguments.assets);
    if (!conversion) {
        return std::unexpected(conversion.error());
    }
    std::vector<Problem> warnings;
    warnings.reserve(conversion->losses.size());
    for (const std::string& loss : conversion->losses) {
        warnings.push_back({arguments.second, 0, loss});
    }
    reportWarnings(warnings);
    return conversion->write();
}

Result<LevelSet> levelsToExport(const std::string& path, std::vector<Problem>& warnings)
{
    if (isProject(path)) {
        const Result<Project> project = loadProject(path, &warnings);
        return project ? Result<LevelSet>(LevelSet{*project}) : std::unexpected(project.error());
    }
    const std::filesystem::path file = mapFileOf(path).value();
    if (const Result<std::string> bytes = readFile(file); !bytes) {
        return std::unexpected(bytes.error());
    }
    const Result<std::shared_ptr<const Project>> project = projectOfMap(file, &warnings);
    return project ? Result<LevelSet>(LevelSet::startingAt(file, project->get())) : std::unexpected(project.error());
}

/// Prints it for people, and returns its JSON.
std::string reportVerdict(const Level& level, const Map& map, const Arguments& arguments)
{
    SurveyOptions options{.jobs = arguments.jobs};
    options.seconds = arguments.seconds.value_or(options.seconds);
    const LevelVerdict verdict = judgeLevel(map, options);
    for (const std::string& problem : verdict.problems) {
        reportWarnings(std::array{Problem{level.name, 0, problem}});
    }
    if (!arguments.json) {
        std::cout << level.name << ": " << verdict.headline << ". Routes: " << verdict.routeTally() << '\n'
                  << std::flush;
    }
    JsonObject object;
    object.add("map", level.name).add("proved", verdict.isProvedFine()).add("verdict", verdict.headline);
    return object.add("routes", verdict.routes).addRaw("failedRoutes", jsonArray(verdict.failedRoutes)).text();
}

} // namespace

int convert(const LoadedMap& loaded, const Arguments& arguments)
{
    // Only a `.bwmap` is written back without loss, so no other format may overwrite its own input.
    if (!isNativeMap(arguments.second) && isSameFile(arguments.map, arguments.second)) {
        return reportFailure(unwritable(arguments.second, "it is the input file").error());
    }
    const std::vector<Backup> older = backupsOf(arguments.second);
    const Result<Written> written = isNativeMap(arguments.second) ? saveMap(loaded.map, arguments.second)
                                                                  : convertWithWarnings(loaded.map, arguments);
    std::string text = "Wrote " + arguments.second + ": " + describeSize(loaded.map);
    if (const std::vector<Backup> backups = backupsOf(arguments.second);
        !backups.empty() && (older.empty() || older.front().number != backups.front().number)) {
        text += "\nThe map that was there is kept as " + backups.front().path.string();
    }
    return reportWritten(written, arguments, text);
}

int exportFolder(const LoadedMap& loaded, const Arguments& arguments)
{
    warnOfProblems(loaded, arguments);
    std::vector<Problem> warnings;
    const Result<void> written = exportMap(loaded.map, arguments.second, {}, &warnings, arguments.assets,
                                           labelOf(loaded.map, mapFileOf(arguments.map).value()).level);
    reportWarnings(warnings);
    return reportWritten(written, arguments, "Exported. Play it with: brushwalk-play " + arguments.second);
}

int exportGame(const Arguments& arguments)
{
    std::vector<Problem> warnings;
    const Result<LevelSet> levels = levelsToExport(arguments.map, warnings);
    const auto openLevel = [&](const std::filesystem::path& file) { return open(file.string(), arguments); };
    const Result<OpenedGame> game = levels ? openGame(*levels, openLevel, warnings) : std::unexpected(levels.error());
    reportWarnings(std::exchange(warnings, {}));
    if (!game) {
        return reportFailure(game.error());
    }
    std::vector<std::string> verdicts;
    verdicts.reserve(game->levels.size());
    for (std::size_t index = 0; index < game->levels.size(); ++index) {
        verdicts.push_back(reportVerdict(game->levels[index], game->maps[index], arguments));
    }
    const Result<Build> build = brushwalk::exportGame(
        *game, arguments.second, {arguments.standalone, arguments.forTesters, arguments.assets}, warnings);
    reportWarnings(warnings);
    if (!build) {
        return reportFailure(build.error());
    }
    if (arguments.json) {
        JsonObject object;
        object.add("written", arguments.second).add("build", build->name).add("tester", build->isForTesters);
        std::cout << object.addRaw("levels", jsonArray(verdicts, std::identity())).text() << '\n';
        return exitFine;
    }
    const std::string command = arguments.standalone ? (std::filesystem::path(arguments.second) / "play").string()
                                                     : "brushwalk-play " + arguments.second;
    std::cout << "Exported " << counted(verdicts.size(), "level", "levels") << " as the "
              << (build->isForTesters ? "tester's" : "player's") << " build " << build->name
              << (isGameArchive(arguments.second) ? ", in " + arguments.second : ". Play it with: " + command) << '\n';
    return exitFine;
}

} // namespace brushwalk::cli
