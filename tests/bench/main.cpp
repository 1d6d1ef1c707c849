#include "editor/formats/Formats.h"
#include "runtime/base/Report.h"
#include "runtime/render/Graphics.h"
#include "tests/bench/CollisionBench.h"
#include "tests/bench/FluidityBench.h"
#include "tests/bench/FrameBench.h"
#include "tests/bench/HiddenViewBench.h"
#include "tests/bench/LightBench.h"
#include "tests/bench/MoveAllBench.h"
#include "tests/bench/PeerEditorBench.h"
#include "tests/bench/ResurveyBench.h"
#include "tests/bench/SizeBench.h"
#include "tests/bench/SurveyBench.h"
#include "tests/bench/TerrainBench.h"
#include "tests/bench/TextureBench.h"
#include "tests/bench/TimelineBench.h"
#include "tests/support/Programs.h"

#include <CLI/CLI.hpp>
#include <QApplication>
#include <QTemporaryDir>

using namespace brushwalk;

namespace {

std::string usualMap()
{
    std::string level = test::corpusFile("levels/librequake/e2m4.map").toStdString();
    if (std::filesystem::exists(level)) {
        return level;
    }
    std::cerr << "The corpus is absent, so the gym stands in for e2m4; set BRUSHWALK_CORPUS to its folder.\n";
    return test::projectFile("maps/gym.bwmap").toStdString();
}

void print(std::span<const test::Row> rows, std::span<const std::string> checks)
{
    std::cout << test::markdownTable(rows) << '\n';
    for (const std::string& check : checks) {
        std::cout << "- " << check << '\n';
    }
}

/// Empty, and says why, without a display.
std::vector<test::Row> withDisplay(const std::function<std::vector<test::Row>()>& measure)
{
    Result<void> graphics = prepareGraphics();
    if (graphics) {
        // The user's own layout of the window must have no say.
        const QTemporaryDir settings;
        qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
        qputenv("XDG_DATA_HOME", settings.path().toUtf8());
        int count = 1;
        QByteArray name = "brushwalk-bench";
        std::array arguments{name.data()};
        const QApplication application(count, arguments.data());
        graphics = checkOpenGl();
        if (graphics) {
            return measure();
        }
    }
    std::cerr << "The rows that need a window are left out. " << graphics.error().text() << '\n';
    return {};
}

void append(std::vector<test::Row>& rows, const std::vector<test::Row>& more)
{
    rows.insert(rows.end(), more.begin(), more.end());
}

void benchAll(const Map& map, bool tiling)
{
    const test::CollisionReport collision = test::benchCollision(map, tiling);
    std::vector<test::Row> rows = collision.rows;
    append(rows, test::surveyRows(map));
    append(rows, test::lightRows(map));
    append(rows, tiling ? test::fileRows() : std::vector<test::Row>());
    append(rows, withDisplay([&] {
               std::vector<test::Row> shown = test::frameRows(map);
               append(shown, test::firstFrameRows(map));
               append(shown, test::litFrameRows(map));
               append(shown, tiling ? test::editorRows() : std::vector<test::Row>());
               append(shown, tiling ? test::fluidityRows() : std::vector<test::Row>());
               append(shown, tiling ? test::moveAllRows() : std::vector<test::Row>());
               append(shown, tiling ? test::textureRows() : std::vector<test::Row>());
               append(shown, test::terrainRows());
               append(shown, test::hiddenViewRows());
               return shown;
           }));
    append(rows, tiling ? test::peerEditorRows() : std::vector<test::Row>());
    print(rows, collision.checks);
}

int run(int argc, char** argv)
{
    CLI::App app("Times Brushwalk's core on a map.", "brushwalk-bench");
    std::string path;
    bool json = false;
    bool untiled = false;
    CLI::App* const all = app.add_subcommand("all", "Every comparison, as one Markdown table");
    CLI::App* const collision = app.add_subcommand("collision", "Sweeps, ticks and building the world, beside Bullet");
    CLI::App* const survey =
        app.add_subcommand("survey", "The survey's speed, and how it scales with threads and area");
    CLI::App* const timeline = app.add_subcommand("timeline", "The memory of an hour's recording, and seeking in it");
    const CLI::App* const size = app.add_subcommand("size", "How files and editing grow with the size of a map");
    const CLI::App* const surveySize =
        app.add_subcommand("survey-size", "How surveys and their updates grow with the floor");
    const CLI::App* const fluidity = app.add_subcommand("fluidity", "How long the window is held up in a large map");
    const std::map<const CLI::App*, std::vector<test::Row> (*)()> windowModes{
        {app.add_subcommand("textures", "Stalls and memory with many or large textures"), test::textureRows},
        {app.add_subcommand("move-all", "Stalls in moving 100,000 brushes, and in undoing that"), test::moveAllRows},
        {app.add_subcommand("terrain", "A stroke on a large terrain, beside one on a small"), test::terrainRows},
        {app.add_subcommand("hidden", "What a hidden or minimised view costs"), test::hiddenViewRows}};
    const CLI::App* const peer =
        app.add_subcommand("darkradiant", "Launching, moving, undoing and saving, beside DarkRadiant");
    CLI::App* const frames = app.add_subcommand("frames", "A frame of a walk, beside drawing every face");
    CLI::App* const light = app.add_subcommand("light", "Baking light, beside Embree and direct light alone");
    CLI::App* const litFrames =
        app.add_subcommand("lit-frames", "An export's first frame, and frames with bounced light");
    for (CLI::App* command : {all, frames, light, litFrames}) {
        command->add_option("MAP", path, "Any map that Brushwalk reads; by default the corpus's e2m4, or else the gym");
    }
    CLI::App* const resurvey = app.add_subcommand("resurvey", "The survey after each of many edits, beside a cold one");
    test::ResurveyOptions edits;
    resurvey->add_option("--edits", edits.edits, "How many")->check(CLI::PositiveNumber)->capture_default_str();
    resurvey->add_option("--seed", edits.seed, "Chooses the edits")->capture_default_str();
    resurvey->add_option("--cold-every", edits.coldEvery, "Edits between two cold surveys; 0 for none")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    for (CLI::App* command : {collision, survey, resurvey, timeline}) {
        command->add_option("MAP", path, "Any map that Brushwalk reads")->required();
        command->add_flag("--json", json, "Print JSON");
    }
    for (CLI::App* command : {all, collision}) {
        command->add_flag("--untiled", untiled, "Leave out the maps of 100,000 brushes and more");
    }
    app.require_subcommand(1);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitFine : exitFailure;
    }
    if (size->parsed()) {
        std::vector<test::Row> rows = test::fileRows();
        append(rows, withDisplay(test::editorRows));
        print(rows, {});
        return exitFine;
    }
    if (surveySize->parsed()) {
        std::vector<test::Row> rows = test::openFloorRows();
        append(rows, test::resurveyGrowthRows());
        print(rows, {});
        return exitFine;
    }
    if (const auto mode = windowModes.find(app.get_subcommands().front()); mode != windowModes.end()) {
        print(withDisplay(mode->second), {});
        return exitFine;
    }
    if (fluidity->parsed() || peer->parsed()) {
        print(peer->parsed() ? test::peerEditorRows() : withDisplay(test::fluidityRows), {});
        return exitFine;
    }
    path = path.empty() ? usualMap() : path;
    const Result<LoadedMap> loaded = openMap(path);
    if (!loaded) {
        return reportFailure(loaded.error());
    }
    const Map& map = loaded->map;
    if ((timeline->parsed() || resurvey->parsed()) && map.spawns().empty()) {
        return reportFailure({path, 0, "has no spawn"});
    }
    if (resurvey->parsed()) {
        edits.json = json;
        test::benchResurvey(map, edits);
    } else if (timeline->parsed()) {
        test::benchTimeline(map, json);
    } else if (survey->parsed()) {
        test::benchSurvey(map, [&] { return 1e6 * test::measureTick(map); }, json);
    } else if (frames->parsed()) {
        print(withDisplay([&] { return test::frameRows(map); }), {});
    } else if (light->parsed()) {
        print(test::lightRows(map), {});
    } else if (litFrames->parsed()) {
        print(withDisplay([&] {
                  std::vector<test::Row> rows = test::firstFrameRows(map);
                  append(rows, test::litFrameRows(map));
                  return rows;
              }),
              {});
    } else if (all->parsed()) {
        benchAll(map, !untiled);
    } else if (const test::CollisionReport report = test::benchCollision(map, !untiled); json) {
        std::cout << report.json << '\n';
    } else {
        print(report.rows, report.checks);
    }
    return exitFine;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "brushwalk-bench: " << error.what() << '\n';
        return exitFailure;
    }
}
