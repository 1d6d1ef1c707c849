#include "editor/document/Edits.h"
#include "editor/formats/Files.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Report.h"
#include "runtime/map/Text.h"
#include "runtime/sim/Simulation.h"
#include "runtime/sim/Start.h"
#include "tests/bench/SurveyBench.h"
#include "tests/bench/TimelineBench.h"
#include "tests/support/Random.h"

#include <CLI/CLI.hpp>

#include <ctime>

using namespace brushwalk;
using test::Random;

namespace {

constexpr int queryCount = 50000;

struct Figure {
    std::string key;
    std::string label;
    double microseconds = 0;
};

/// Processor time in microseconds for each of `count` things that `work` does: the median of five rounds.
template <typename Work>
double measure(int count, const Work& work)
{
    std::array<double, 5> rounds{};
    for (double& round : rounds) {
        const std::clock_t start = std::clock();
        work();
        round = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
    }
    std::ranges::sort(rounds);
    return rounds[2];
}

/// Seeded places where the player can stand on top of a brush.
std::vector<Vec3> standingPlaces(const Map& map, const Body& body)
{
    Random random(1);
    const std::vector<const Brush*> brushes = inFileOrder(map.brushes());
    std::vector<Vec3> places;
    for (int attempt = 0; attempt < 100 * queryCount && !brushes.empty() && places.size() < queryCount; ++attempt) {
        if (const std::optional<Bounds> bounds = map.boundsOf(brushes[random.below(brushes.size())]->id)) {
            const Vec3 above = horizontal(random.within(*bounds)) + worldUp * (bounds->max.y + 1);
            if (body.groundBelow(above, 64)) {
                places.push_back(above);
            }
        }
    }
    return places;
}

double measureSweeps(const CollisionWorld& world, std::span<const Vec3> places, const Bounds& box, double longest)
{
    Random random(2);
    std::vector<Sweep> sweeps;
    for (const Vec3& place : places) {
        const Vec3 direction = glm::normalize(random.offset(1));
        sweeps.push_back({place, place + direction * random.between(0, longest), box});
    }
    return measure(static_cast<int>(sweeps.size()), [&] {
        for (const Sweep& sweep : sweeps) {
            world.sweep(sweep);
        }
    });
}

double measureTicks(const Map& map, const CollisionWorld& world, std::span<const Vec3> places)
{
    constexpr int starts = 200;
    constexpr int ticks = 600;
    Simulation simulation(map, world, {});
    return measure(starts * ticks, [&] {
        Random random(3);
        for (int start = 0; start < starts; ++start) {
            simulation.restart({places[random.below(places.size())]});
            Input input;
            for (int tick = 0; tick < ticks; ++tick) {
                input = tick % 20 == 0 ? random.input() : input;
                simulation.step(input);
            }
        }
    });
}

double measureEdits(const Map& map)
{
    constexpr int count = 1000;
    Document document;
    document.replace(map);
    document.select({map.brushes().begin()->first});
    return measure(2 * count, [&] {
        for (int edit = 0; edit < count; ++edit) {
            if (moveSelection(document, worldUp)) {
                document.undo();
            }
        }
    });
}

int run(int argc, char** argv)
{
    CLI::App app("Times Brushwalk's core on a map.", "brushwalk-bench");
    std::string path;
    bool json = false;
    CLI::App* const survey =
        app.add_subcommand("survey", "The survey's speed, and how it scales with threads and area");
    CLI::App* const timeline = app.add_subcommand("timeline", "The memory of an hour's recording, and seeking in it");
    for (CLI::App* command :
         {app.add_subcommand("collision", "Sweeps, ticks, and building and updating the world"), survey, timeline}) {
        command->add_option("MAP", path, "Any map that Brushwalk reads")->required();
        command->add_flag("--json", json, "Print JSON");
    }
    app.require_subcommand(1);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitFine : exitFailure;
    }
    const Result<LoadedMap> loaded = openMap(path);
    if (!loaded) {
        return reportFailure(loaded.error());
    }
    const Map& map = loaded->map;
    if (timeline->parsed()) {
        if (map.spawns().empty()) {
            return reportFailure({path, 0, "has no spawn"});
        }
        test::benchTimeline(map, json);
        return exitFine;
    }
    const CollisionWorld world(map);
    const std::vector<Vec3> places = standingPlaces(map, Body(world, map.player()));
    if (places.empty()) {
        return reportFailure({path, 0, "has nowhere to stand"});
    }
    if (survey->parsed()) {
        test::benchSurvey(map, [&] { return measureTicks(map, world, places); }, json);
        return exitFine;
    }
    const Bounds box = map.player().box();
    const std::array figures{
        Figure{"short", "Box sweep, up to 16 units", measureSweeps(world, places, box, 16)},
        Figure{"long", "Box sweep, up to 1,024 units", measureSweeps(world, places, box, 1024)},
        Figure{"ray", "Ray, up to 4,096 units", measureSweeps(world, places, {}, 4096)},
        Figure{"tick", "Walker tick", measureTicks(map, world, places)},
        Figure{"edit", "Move one brush, or undo that", measureEdits(map)},
        Figure{"parts", "Wire up the moving parts", measure(1, [&] { const Machinery built(map); })},
        Figure{"build", "Build the collision world", measure(1, [&] { const CollisionWorld built(map); })}};
    JsonObject microseconds;
    for (const Figure& figure : figures) {
        microseconds.add(figure.key, figure.microseconds);
        std::cout << (json ? "" : figure.label + ": " + readable(figure.microseconds) + " µs\n");
    }
    std::cout << (json ? JsonObject().addRaw("microseconds", microseconds.text()).text() + "\n" : "");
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
