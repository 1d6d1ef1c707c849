#include "runtime/app/Usage.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Text.h"
#include "runtime/play/WalkFile.h"
#include "runtime/play/WindowSize.h"
#include "runtime/render/Graphics.h"
#include "runtime/review/ReplayVerdict.h"
#include "runtime/shell/GameShell.h"
#include "runtime/storage/Output.h"

#include <QGuiApplication>

#include <CLI/CLI.hpp>

using namespace brushwalk;

namespace {

struct Arguments {
    std::string map;
    std::string walk;
    std::string screenshot;
    std::string recording;
    std::string reports;
    bool fast = false;
    bool unlit = false;
    bool everyTick = false;
    std::string settingsFile;
    bool savesSettings = false;
    std::optional<QSize> size;
    std::optional<bool> fullScreen;
    std::optional<double> fieldOfView;

    std::filesystem::path settingsPath() const
    {
        return settingsFile.empty() ? usualSettingsPath() : std::filesystem::path(settingsFile);
    }
    std::filesystem::path mapFile() const
    {
        std::error_code ignored;
        return std::filesystem::is_directory(map, ignored) ? std::filesystem::path(map) / exportedMapName
                                                           : std::filesystem::path(map);
    }
    /// Nothing is played as time passes.
    bool isInstant() const { return fast || !screenshot.empty(); }
};

/// The file's settings with the flags on top. `map` is the one to play, if either names one.
Result<PlaySettings> settingsFor(const Arguments& arguments)
{
    std::error_code ignored;
    const bool isNew = arguments.savesSettings && !std::filesystem::exists(arguments.settingsPath(), ignored);
    Result<PlaySettings> settings =
        isNew ? PlaySettings()
              : (arguments.settingsFile.empty() ? loadUsualSettings() : loadSettings(arguments.settingsFile));
    if (!settings && arguments.settingsFile.empty() && !arguments.savesSettings) {
        reportWarnings(std::array{settings.error()});
        settings = PlaySettings();
    }
    if (!settings) {
        return settings;
    }
    if (arguments.size) {
        settings->width = arguments.size->width();
        settings->height = arguments.size->height();
    }
    settings->fullScreen = arguments.fullScreen.value_or(settings->fullScreen);
    settings->fieldOfView = arguments.fieldOfView ? arguments.fieldOfView : settings->fieldOfView;
    if (!arguments.map.empty()) {
        settings->map = std::filesystem::absolute(arguments.map, ignored).string();
    }
    return settings;
}

Result<Game::Options> optionsFor(const Map& map, const Arguments& arguments, const PlaySettings& settings)
{
    Game::Options options{.escapeLabel = "quit", .settings = settings, .otherKeys = "F8 report"};
    if (arguments.walk.empty()) {
        options.start = startOfPlay(map, arguments.map);
        return options;
    }
    const Result<Walk> walk = loadWalk(arguments.walk);
    const Result<Placement> start = walk ? walk->startIn(map) : std::unexpected(walk.error());
    if (!start) {
        return std::unexpected(start.error());
    }
    options.start = *start;
    options.walk = *walk;
    return options;
}

int saveScreenshot(const QImage& frame, const std::string& path, int codeOnSuccess)
{
    const Result<void> written = writeOutput(path, FileKind::Png, pngOf(frame));
    return written ? codeOnSuccess : reportFailure(written.error());
}

/// Checks the output paths before play, so that a wrong one does not lose the recording.
Result<void> checkOutputs(const Map& map, const Arguments& arguments)
{
    const std::string& screenshot = arguments.screenshot;
    if (isSameFile(arguments.recording, arguments.mapFile())) {
        return unwritable(arguments.recording, "it is the map");
    }
    if (isSameFile(screenshot, arguments.recording)) {
        return unwritable(screenshot, "two outputs would be written to it");
    }
    if (std::error_code ignored;
        std::filesystem::exists(screenshot, ignored) &&
        std::ranges::any_of(assetFilesOf(map, true), [&](const auto& file) { return isSameFile(file, screenshot); })) {
        return unwritable(screenshot, "it is one of the map's images");
    }
    const Result<void> recordable =
        arguments.recording.empty() ? Result<void>() : checkWritable(arguments.recording, FileKind::Walk);
    return recordable && !screenshot.empty() ? checkWritable(screenshot, FileKind::Png) : recordable;
}

Result<void> saveRecording(const Game& game, const std::optional<Walk>& replayed, const std::filesystem::path& mapFile,
                           const Arguments& arguments)
{
    if (replayed && game.recording().length() < replayed->length() && isSameFile(arguments.walk, arguments.recording)) {
        return unwritable(arguments.recording, "its replay was not played to the end");
    }
    const Simulation& simulation = game.simulation();
    Walk walk = replayed.value_or(game.recording());
    walk.inputs = game.recording().inputs;
    return saveWalk(recordOn(simulation.map(), simulation.body().world(), walk, mapFile.filename().string()).value(),
                    arguments.recording);
}

void showWindow(SceneView& view, const PlaySettings& settings, const Arguments& arguments)
{
    const QSize size(settings.width, settings.height);
    const bool isExact = arguments.size || !arguments.screenshot.empty();
    view.window()->resize(isExact ? size : shrunkToFit(size, *view.window()->screen()));
    if (arguments.walk.empty() && !PointerLock::isPossible()) {
        reportWarnings(std::array{Problem{.what = PointerLock::advice().toStdString()}});
    }
    view.window()->setVisibility(settings.fullScreen ? QWindow::FullScreen : QWindow::Windowed);
    view.window()->requestActivate();
}

int playGame(const Project& project, const PlaySettings& settings, const Arguments& arguments)
{
    LiveMaterials materials;
    SceneView view(materials);
    view.setLit(!arguments.unlit);
    Result<void> recorded;
    const auto record = [&](const Game& game, const std::filesystem::path& level) {
        recorded = arguments.recording.empty() ? Result<void>() : saveRecording(game, std::nullopt, level, arguments);
    };
    int code = exitFine;
    {
        const GameShell shell(view, materials, project,
                              {.settings = settings,
                               .settingsFile = arguments.settingsPath(),
                               .mixer = Mixer::speakers(),
                               .reports = arguments.reports,
                               .played = record,
                               .quit = [] { QCoreApplication::exit(exitFine); }});
        showWindow(view, settings, arguments);
        code = QGuiApplication::exec();
    }
    return recorded ? code : reportFailure(recorded.error());
}

int playLevel(const Map& map, Game::Options options, const Arguments& arguments)
{
    LiveMaterials materials;
    SceneView view(materials);
    view.setLit(!arguments.unlit);
    showForPlay(view, materials, map, arguments.map);
    view.window()->setTitle(QString::fromStdString(arguments.map) + " – Brushwalk");
    showWindow(view, options.settings, arguments);

    // After the view has the map, so that its chunks are built meanwhile.
    const CollisionWorld world(map);
    options.mixer = arguments.isInstant() ? nullptr : Mixer::speakers();
    Game game(view, map, world, options);
    std::optional<ReportPrompt> prompt;
    if (options.style != Game::Style::Player) {
        prompt.emplace(game, view, arguments.mapFile().filename().string(),
                       reportPlacesFor(arguments.mapFile(), arguments.reports));
    }
    const auto printTick = [&simulation = game.simulation()] {
        std::cout << tickJson(simulation.state(), simulation.impacts(), simulation.events(), simulation.cues()) << '\n';
    };
    const auto leave = [&](int code) {
        if (arguments.screenshot.empty()) {
            QCoreApplication::exit(code);
            return;
        }
        view.capture([&arguments, code](const QImage& frame) {
            QCoreApplication::exit(saveScreenshot(frame, arguments.screenshot, code));
        });
    };
    QObject::connect(&game, &Game::escapePressed, &game, [] { QCoreApplication::exit(exitFine); });
    if (arguments.everyTick) {
        QObject::connect(&game, &Game::ticked, &game, printTick);
    }
    QObject::connect(&game, &Game::replayFinished, &game, [&] {
        if (!arguments.everyTick) {
            printTick();
        }
        std::cout.flush();
        leave(reportReplay(*options.walk, *game.replay()));
    });
    if (options.walk && arguments.isInstant()) {
        game.skipToEnd();
    } else if (!arguments.screenshot.empty()) {
        // The game is held still, or the screenshot would depend on the mouse and on how long the lightmaps take to
        // bake.
        game.setSpeed(0);
        game.runFrame(0);
        leave(exitFine);
    }
    const int code = QGuiApplication::exec();
    const Result<void> recorded = arguments.recording.empty()
                                      ? Result<void>()
                                      : saveRecording(game, options.walk, arguments.mapFile(), arguments);
    return recorded ? code : reportFailure(recorded.error());
}

QSize sizeNamed(const std::string& text)
{
    const QStringList parts = QString::fromStdString(text).split('x', Qt::KeepEmptyParts, Qt::CaseInsensitive);
    const QSize size(parts.value(0).toInt(), parts.value(1).toInt());
    const auto [lowest, highest] = PlaySettings::sizes;
    if (parts.size() != 2 || std::min(size.width(), size.height()) < lowest ||
        std::max(size.width(), size.height()) > highest) {
        throw CLI::ValidationError("--size",
                                   "must be WIDTHxHEIGHT, each from " + readable(lowest) + " to " + readable(highest));
    }
    return size;
}

/// Returns the exit code when there is nothing to play.
std::expected<Arguments, int> parse(int argc, char** argv)
{
    CLI::App parser("Plays a Brushwalk map, or a project as a whole game. In a map, the keys are shown and Esc quits.",
                    "brushwalk-play");
    parser.formatter(std::make_shared<PlainHelp>());
    parser.set_version_flag("--version", "brushwalk-play " BRUSHWALK_VERSION);
    parser.footer("Example: brushwalk-play maps/courtyard.bwmap --replay maps/courtyard.walk --screenshot last.png");
    Arguments arguments;
    parser.add_option("MAP_OR_FOLDER", arguments.map,
                      "A .bwmap, an exported folder or a project; without it, the game that this program came with, or "
                      "else the map in the settings");
    CLI::Option* const replay =
        parser.add_option("--replay", arguments.walk, "Play this walk, print its last tick as JSON and exit");
    parser.add_flag("--fast", arguments.fast, "Skip to the end of the replay")->needs(replay);
    parser.add_flag("--ticks", arguments.everyTick, "Print a line for every tick of the replay")->needs(replay);
    parser.add_option("--record", arguments.recording, "Record the play to this .walk file on exit");
    parser.add_option("--reports", arguments.reports,
                      "The folder for the reports that F8 makes, in place of the one beside the map");
    parser.add_option("--screenshot", arguments.screenshot, "Save the last frame as this PNG and exit; implies --fast");
    parser.add_option_function<std::string>(
        "--size", [&](const std::string& text) { arguments.size = sizeNamed(text); },
        "The window's size, as in 1280x720");
    parser.add_flag("--fullscreen,!--windowed", arguments.fullScreen, "Play full screen, or in a window");
    parser.add_flag("--unlit", arguments.unlit, "Render the level unlit, without its lights and shadows");
    parser.add_option("--fov", arguments.fieldOfView, "The vertical field of view, 10 to 140 degrees")
        ->check(CLI::Range(PlaySettings::fieldsOfView.lowest, PlaySettings::fieldsOfView.highest));
    parser.add_option("--settings", arguments.settingsFile,
                      "The settings file, in place of " + usualSettingsPath().string());
    parser.add_flag("--save-settings", arguments.savesSettings,
                    "Write the settings file with these flags and this map, and exit");
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (const std::optional<std::string> slip =
                error.get_exit_code() != 0 ? unknownArgumentIn(parser) : std::nullopt) {
            return std::unexpected(reportFailure({.what = *slip}));
        }
        return std::unexpected(parser.exit(error) == 0 ? exitFine : exitFailure);
    }
    if (std::isnan(arguments.fieldOfView.value_or(0))) {
        return std::unexpected(reportFailure({.what = "--fov: the value is not a number"}));
    }
    return arguments;
}

/// An exported game has its program in a folder of its own. Empty for any other copy of the program.
std::string ownGameOf(const char* program)
{
    const std::filesystem::path folder = folderOf(program);
    return folder.filename() == "runtime" && isProject(folder.parent_path()) ? folder.parent_path().string() : "";
}

/// The level of a project that a replay or a screenshot is of: the one that the walk names, or else the first.
Result<std::filesystem::path> levelFor(const Project& project, const Arguments& arguments)
{
    const Result<Walk> walk = arguments.walk.empty() ? Walk() : loadWalk(arguments.walk);
    if (!walk) {
        return std::unexpected(walk.error());
    }
    const std::string named = walk->recorded ? walk->recorded->map : "";
    if (named.empty()) {
        return project.start;
    }
    // A walk from before the project was made names only the file.
    for (const std::filesystem::path& folder : {project.folder, project.start.parent_path()}) {
        if (const std::optional<std::filesystem::path> level = findLevel(folder, named)) {
            return *level;
        }
    }
    return std::unexpected(Problem{arguments.walk, walk->recorded->line,
                                   "it was recorded in " + inQuotes(named) + ", which is no level of this game"});
}

Result<Project> playableProject(const std::string& path)
{
    std::vector<Problem> warnings;
    Result<Project> project = loadProject(path, &warnings);
    reportWarnings(warnings);
    if (std::error_code ignored; project && !std::filesystem::exists(project->start, ignored)) {
        return std::unexpected(Problem{
            project->file().string(), 0,
            project->start.empty() ? R"(it names no first level; give it a "start")"
                                   : "its first level " + inQuotes(project->nameOf(project->start)) + " is missing"});
    }
    return project;
}

int withDisplay(char** argv, const std::function<int()>& play)
{
    if (const Result<void> display = prepareGraphics(); !display) {
        return reportFailure(display.error());
    }
    int qtArgumentCount = 1;
    const QGuiApplication application(qtArgumentCount, argv);
    const Result<void> openGl = checkOpenGl();
    return openGl ? play() : reportFailure(openGl.error());
}

/// A level of a player's build has that style, however it is opened.
int runLevel(const Arguments& arguments, const PlaySettings& settings, Game::Style style, char** argv)
{
    const Result<Map> map = loadForPlay(arguments.map);
    Result<Game::Options> options = map ? optionsFor(*map, arguments, settings) : std::unexpected(map.error());
    if (!options) {
        return reportFailure(options.error());
    }
    if (const Result<void> writable = checkOutputs(*map, arguments); !writable) {
        return reportFailure(writable.error());
    }
    options->style = map->project() && isPlayersBuild(*map->project()) ? Game::Style::Player : style;
    return withDisplay(argv, [&] { return playLevel(*map, *options, arguments); });
}

int runProject(Arguments arguments, const PlaySettings& settings, char** argv)
{
    const Result<Project> project = playableProject(arguments.map);
    const Result<std::filesystem::path> level =
        project ? levelFor(*project, arguments) : std::unexpected(project.error());
    if (!level) {
        return reportFailure(level.error());
    }
    arguments.map = level->string();
    if (!arguments.walk.empty() || !arguments.screenshot.empty()) {
        return runLevel(arguments, settings, Game::Style::Tester, argv);
    }
    if (const Result<void> writable = checkOutputs(Map(), arguments); !writable) {
        return reportFailure(writable.error());
    }
    return withDisplay(argv, [&] { return playGame(*project, settings, arguments); });
}

int run(int argc, char** argv)
{
    std::expected<Arguments, int> parsed = parse(argc, argv);
    if (!parsed) {
        return parsed.error();
    }
    Arguments& arguments = *parsed;
    const Result<PlaySettings> settings = settingsFor(arguments);
    if (!settings) {
        return reportFailure(settings.error());
    }
    if (arguments.savesSettings) {
        const Result<void> saved = saveSettings(*settings, arguments.settingsPath());
        std::cout << (saved ? "Wrote " + arguments.settingsPath().string() + "\n" : "");
        return saved ? exitFine : reportFailure(saved.error());
    }
    if (arguments.map.empty()) {
        arguments.map = ownGameOf(argv[0]);
    }
    if (arguments.map.empty() && settings->map.empty()) {
        return reportFailure({.what = "MAP_OR_FOLDER is required, since the settings name no map; see --help"});
    }
    if (arguments.map.empty()) {
        arguments.map = (arguments.settingsPath().parent_path() / settings->map).string();
    }
    return isProject(arguments.map) ? runProject(arguments, *settings, argv)
                                    : runLevel(arguments, *settings, Game::Style::Workbench, argv);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "brushwalk-play: " << error.what() << '\n';
        return exitFailure;
    }
}
