#include "runtime/app/Usage.h"
#include "runtime/assets/ActorModels.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/assets/AssetWarnings.h"
#include "runtime/assets/LiveMaterials.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Text.h"
#include "runtime/play/Game.h"
#include "runtime/play/ReportPrompt.h"
#include "runtime/play/WalkFile.h"
#include "runtime/play/WindowSize.h"
#include "runtime/render/Graphics.h"
#include "runtime/review/ReplayVerdict.h"
#include "runtime/sim/Start.h"
#include "runtime/storage/Output.h"

#include <QGuiApplication>

#include "runtime/parts/games/GameChange.h"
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
    std::vector<std::filesystem::path> reportPlaces() const
    {
        return {reports.empty() ? reportsBeside(mapFile()) : std::filesystem::path(reports),
                spareReportsFor(mapFile())};
    }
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
        const Result<Placement> spawn = findSpawn(map);
        if (!spawn) {
            reportWarnings(
                std::array{Problem{arguments.map, 0, "the map has no spawn; play starts on its widest brush"}});
        }
        options.start = spawn ? *spawn : placeWithoutSpawn(map);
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

int saveRecording(const Game& game, const Game::Options& options, const Arguments& arguments, int codeOnSuccess)
{
    if (options.walk && game.recording().length() < options.walk->length() &&
        isSameFile(arguments.walk, arguments.recording)) {
        return reportFailure(unwritable(arguments.recording, "its replay was not played to the end").error());
    }
    const Simulation& simulation = game.simulation();
    Walk walk = options.walk.value_or(game.recording());
    walk.inputs = game.recording().inputs;
    const Walk recorded =
        recordOn(simulation.map(), simulation.body().world(), walk, arguments.mapFile().filename().string()).value();
    const Result<void> written = saveWalk(recorded, arguments.recording);
    return written ? codeOnSuccess : reportFailure(written.error());
}

int play(const Map& map, const Game::Options& options, const Arguments& arguments)
{
    const CollisionWorld world(map);
    LiveMaterials materials;
    materials.follow(map);
    // This reads the images, so that the view has the whole level in its first frame.
    const MaterialLibrary& library = materials.library();
    reportWarnings(assetWarnings(map, library));
    if (const std::optional<Problem> missing = missingMaterialsWarning(map, library)) {
        reportWarnings(std::array{Problem{arguments.map, 0, missing->what}});
    }
    SceneView view(materials);
    view.setLit(!arguments.unlit);
    view.showMap(map);
    view.window()->setTitle(QString::fromStdString(arguments.map) + " – Brushwalk");
    const QSize size(options.settings.width, options.settings.height);
    const bool isExact = arguments.size || !arguments.screenshot.empty();
    view.window()->resize(isExact ? size : shrunkToFit(size, *view.window()->screen()));
    if (!options.walk && !PointerLock::isPossible()) {
        reportWarnings(std::array{Problem{.what = PointerLock::advice().toStdString()}});
    }
    view.window()->setVisibility(options.settings.fullScreen ? QWindow::FullScreen : QWindow::Windowed);
    view.window()->requestActivate();

    Game game(view, map, world, options);
    const ReportPrompt prompt(game, view, arguments.mapFile().filename().string(), arguments.reportPlaces());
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
    if (options.walk && (arguments.fast || !arguments.screenshot.empty())) {
        game.skipToEnd();
    } else if (!arguments.screenshot.empty()) {
        // The game is held still, or the screenshot would depend on the mouse and on how long the lightmaps take to
        // bake.
        game.setSpeed(0);
        game.runFrame(0);
        leave(exitFine);
    }
    const int code = QGuiApplication::exec();
    return arguments.recording.empty() ? code : saveRecording(game, options, arguments, code);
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
    CLI::App parser("Plays a Brushwalk map. The keys are shown in the game, and Esc quits.", "brushwalk-play");
    parser.formatter(std::make_shared<PlainHelp>());
    parser.set_version_flag("--version", "brushwalk-play " BRUSHWALK_VERSION);
    parser.footer("Example: brushwalk-play maps/courtyard.bwmap --replay maps/courtyard.walk --screenshot last.png");
    Arguments arguments;
    parser.add_option("MAP_OR_FOLDER", arguments.map,
                      "An exported folder or a .bwmap; without it, the map in the settings");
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
    if (settings->map.empty()) {
        return reportFailure({.what = "MAP_OR_FOLDER is required, since the settings name no map; see --help"});
    }
    if (arguments.map.empty()) {
        arguments.map = (arguments.settingsPath().parent_path() / settings->map).string();
    }
    Result<LoadedMap> loaded = loadMap(arguments.map);
    if (std::error_code ignored;
        !loaded && std::filesystem::is_regular_file(arguments.map, ignored) && !hasExtension(arguments.map, ".bwmap")) {
        return reportFailure({arguments.map, 0,
                              "is not a .bwmap. Other levels must be exported first: brushwalk-cli export MAP FOLDER"});
    }
    if (!loaded) {
        return reportFailure(loaded.error());
    }
    migrateImport(loaded->map);
    if (!loaded->faults.empty()) {
        return reportFailure(loaded->faults.front());
    }
    reportWarnings(loaded->warnings);
    fitBareActors(loaded->map);
    const Result<Game::Options> options = optionsFor(loaded->map, arguments, *settings);
    if (!options) {
        return reportFailure(options.error());
    }
    if (const Result<void> writable = checkOutputs(loaded->map, arguments); !writable) {
        return reportFailure(writable.error());
    }
    if (const Result<void> display = prepareGraphics(); !display) {
        return reportFailure(display.error());
    }
    int qtArgumentCount = 1;
    const QGuiApplication application(qtArgumentCount, argv);
    if (const Result<void> openGl = checkOpenGl(); !openGl) {
        return reportFailure(openGl.error());
    }
    return play(loaded->map, *options, arguments);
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
