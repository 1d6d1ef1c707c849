#include "runtime/map/MapFile.h"
#include "runtime/map/Report.h"
#include "runtime/map/Text.h"
#include "runtime/play/Game.h"
#include "runtime/render/Graphics.h"
#include "runtime/sim/Start.h"

#include <CLI/CLI.hpp>
#include <QFile>
#include <QGuiApplication>
#include <QSaveFile>

using namespace brushwalk;

namespace {

struct Arguments {
    std::string map;
    std::string walk;
    std::string screenshot;
    bool fast = false;
};

Result<Game::Options> optionsFor(const Map& map, const Arguments& arguments)
{
    Game::Options options{.escapeLabel = "quit"};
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
    QSaveFile file(QFile::decodeName(path.c_str()));
    if (file.open(QIODevice::WriteOnly) && frame.save(&file, "PNG") && file.flush() && file.commit()) {
        return codeOnSuccess;
    }
    return reportFailure({path, 0, "cannot be written: " + file.errorString().toStdString()});
}

int play(const Map& map, const Game::Options& options, const Arguments& arguments)
{
    const CollisionWorld world(map);
    SceneView view;
    view.showMap(map);
    view.window()->setTitle(QString::fromStdString(arguments.map) + " – Brushwalk");
    view.window()->resize(1280, 720);
    view.window()->show();
    view.window()->requestActivate();

    Game game(view, map, world, options);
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
    QObject::connect(&game, &Game::replayFinished, &game, [&] {
        std::cout << tickJson(game.simulation().state(), game.simulation().impacts()) << '\n' << std::flush;
        leave(reportFindings(game.replay()->failures()));
    });
    if (options.walk && (arguments.fast || !arguments.screenshot.empty())) {
        game.skipToEnd();
    } else if (!arguments.screenshot.empty()) {
        leave(exitFine);
    }
    return QGuiApplication::exec();
}

int run(int argc, char** argv)
{
    CLI::App parser("Plays a Brushwalk map. WASD or the arrows move, Shift or Ctrl runs, Space jumps, V swaps the "
                    "camera, R restarts and Esc quits.",
                    "brushwalk-play");
    parser.set_version_flag("--version", "brushwalk-play " BRUSHWALK_VERSION);
    parser.footer("Example: brushwalk-play maps/courtyard.bwmap --replay maps/courtyard.walk --screenshot last.png");
    Arguments arguments;
    parser.add_option("MAP_OR_FOLDER", arguments.map, "An exported folder or a .bwmap")->required();
    CLI::Option* const replay =
        parser.add_option("--replay", arguments.walk, "Play this walk, print its last tick as JSON and exit");
    parser.add_flag("--fast", arguments.fast, "Skip to the end of the replay")->needs(replay);
    parser.add_option("--screenshot", arguments.screenshot, "Save the last frame as this PNG and exit; implies --fast");
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? exitFine : exitFailure;
    }

    if (lowerCase(arguments.map).ends_with(".map")) {
        return reportFailure({arguments.map, 0, "must be exported first: brushwalk-cli export MAP FOLDER"});
    }
    const Result<LoadedMap> loaded = loadMap(arguments.map);
    if (!loaded) {
        return reportFailure(loaded.error());
    }
    reportWarnings(loaded->warnings);
    const Result<Game::Options> options = optionsFor(loaded->map, arguments);
    if (!options) {
        return reportFailure(options.error());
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
