#include "tests/bench/TerrainBench.h"

#include "editor/document/TerrainEdits.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "ui/app/MainWindow.h"

#include <QApplication>

namespace brushwalk::test {
namespace {

/// The processor time of every thread, so that the journal's and the baker's work count too.
double strokeSecondsOn(int cells)
{
    constexpr int moves = 20;
    MainWindow window;
    window.show();
    Document& document = window.workspace().document;
    ToolBox& tools = window.workspace().tools;
    SceneView& scene = *window.perspectiveView().scene();
    addTerrain(document, {{-16 * cells, 0, -16 * cells}}, LatticePoint{cells}, "grass").value();
    // From here either terrain fills the view.
    window.perspectiveView().setPose({{0, 300, 0}, 0, -89});
    tools.choose(ToolKind::Terrain);
    const Viewpoint top = Viewpoint::flat(1, Vec3{0}, 1, {1000, 1000});
    const auto pointerAt = [&](int move) { return Pointer{top, {300 + 20 * move, 450 + 5 * move}}; };
    const auto stroke = [&] {
        const std::clock_t start = std::clock();
        tools.press(pointerAt(0));
        for (int move = 1; move <= moves; ++move) {
            tools.move(pointerAt(move));
            QApplication::processEvents();
            scene.drawFrame();
        }
        tools.release(pointerAt(moves));
        settle(scene);
        if (!document.world().sweep({worldUp * 999.0, worldUp}).hit) {
            throw std::runtime_error("the stroke raised nothing");
        }
        document.undo();
        settle(scene);
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    settle(scene);
    wait(3000);
    stroke();
    std::array<double, roundCount> rounds{};
    std::ranges::generate(rounds, stroke);
    return medianOf(rounds);
}

} // namespace

std::vector<Row> terrainRows()
{
    const double small = strokeSecondsOn(32);
    const double large = strokeSecondsOn(256);
    return {{"A stroke of 20 frames and its undoing, on 256 by 256 cells and on 32 by 32", durationText(large),
             durationText(small), large / small, "2 at most"}};
}

} // namespace brushwalk::test
