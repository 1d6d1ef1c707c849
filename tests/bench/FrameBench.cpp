#include "tests/bench/FrameBench.h"

#include "runtime/assets/LiveMaterials.h"
#include "runtime/base/Text.h"
#include "runtime/play/Game.h"
#include "tests/bench/LightBench.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "tests/bench/Workload.h"

#include <QWindow>

#include <numeric>

namespace brushwalk::test {
namespace {

constexpr std::size_t walkCount = 30;
constexpr int framesInWalk = 10;
/// Of the game's time, so that both sides draw the same views however long they take.
constexpr double secondsInFrame = 1.0 / 30;

struct Frames {
    std::vector<double> seconds;
    /// Of every thread, and for all frames together.
    double processorSeconds = 0;
    int drawCalls = 0;

    double mean() const { return std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size()); }
    std::string text() const
    {
        return durationText(mean()) + ", " + std::to_string(drawCalls / std::ssize(seconds)) + " draw calls";
    }
};

void addWalk(Frames& frames, SceneView& view, const Map& map, const CollisionWorld& world, const Stroll& stroll)
{
    Walk walk;
    // It turns throughout, so that no frame is like the last.
    walk.inputs.push_back({Stroll::ticksPerInput * std::int64_t{10}, {.forward = 1, .yaw = 2}});
    const double yaw = std::fmod(stroll.start.x + stroll.start.z, 360);
    Game game(view, map, world, {.start = {stroll.start, yaw}, .walk = walk});
    // The first frames after a change of mode are not like the rest.
    for (int frame = -2; frame < framesInWalk; ++frame) {
        const int before = framesDrawn();
        const std::clock_t start = std::clock();
        const double seconds = clockSecondsOf([&] {
            game.runFrame(secondsInFrame);
            view.drawFrame();
        });
        if (frame >= 0) {
            if (framesDrawn() != before + 1) {
                throw std::runtime_error("a frame of the walk was not drawn");
            }
            frames.seconds.push_back(seconds);
            frames.processorSeconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            frames.drawCalls += view.drawCalls();
        }
    }
}

/// A view of the map, once that is finished.
struct Stage {
    explicit Stage(Map level) : map(std::move(level))
    {
        materials.follow(map);
        // Markers are no faces of the level.
        view.setPresence([this](Id id) {
            const Entity* const entity = map.entity(id);
            return entity != nullptr && entity->role() != Role::Actor ? Presence::Hidden : Presence::Shown;
        });
        view.window()->resize(1280, 720);
        view.window()->show();
        view.showMap(map);
        settle(view);
    }

    Map map;
    LiveMaterials materials;
    SceneView view{materials};
};

} // namespace

std::vector<Row> litFrameRows(const Map& map)
{
    const CollisionWorld world(map);
    const std::vector<Stroll> strolls = strollsFrom(standingPlaces(map, world));
    Map foggy = withBounces(map, 2);
    Look look = foggy.look();
    look.fog = Fog{};
    foggy.apply({.look = look});
    std::array stages{Stage(withBounces(map, std::nullopt)), Stage(withBounces(map, 2)), Stage(foggy)};
    std::array<Frames, 3> frames;
    for (const Stroll& stroll : std::span(strolls).first(walkCount)) {
        for (std::size_t index = 0; index < stages.size(); ++index) {
            stages.at(index).view.window()->raise();
            addWalk(frames.at(index), stages.at(index).view, stages.at(index).map, world, stroll);
        }
    }
    const auto rowOf = [&](const std::string& work, const Frames& own) {
        return Row{work, own.text(), "Classic light: " + frames[0].text(), own.mean() / frames[0].mean(),
                   "At most 1.15"};
    };
    const auto processorRowOf = [&](const Frames& own) {
        const auto count = static_cast<double>(own.seconds.size());
        return Row{"The same in processor time", durationText(own.processorSeconds / count),
                   "Classic light: " + durationText(frames[0].processorSeconds / count),
                   own.processorSeconds / frames[0].processorSeconds, "At most 1.15"};
    };
    return {rowOf("A frame at 1280x720 with two bounces", frames[1]), processorRowOf(frames[1]),
            rowOf("With fog too", frames[2]), processorRowOf(frames[2])};
}

std::vector<Row> frameRows(const Map& map)
{
    const CollisionWorld world(map);
    const std::vector<Stroll> strolls = strollsFrom(standingPlaces(map, world));
    Stage stage(map);
    SceneView& view = stage.view;
    Frames ours;
    Frames every;
    for (const Stroll& stroll : std::span(strolls).first(walkCount)) {
        for (Frames* frames : {&ours, &every}) {
            view.setDrawsEveryFace(frames == &every);
            addWalk(*frames, view, map, world, stroll);
        }
    }
    std::ranges::sort(ours.seconds);
    const std::string where = ", " + counted(map.brushes().size(), "brush", "brushes");
    return {{"A frame of a walk at 1280x720" + where, ours.text(), "Every face: " + every.text(),
             every.mean() / ours.mean(), "3, and 33 ms"},
            {"A frame that 1 in 20 is slower than" + where, durationText(ours.seconds[ours.seconds.size() * 19 / 20])}};
}

} // namespace brushwalk::test
