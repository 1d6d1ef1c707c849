#include "tests/bench/HiddenViewBench.h"

#include "tests/bench/Watching.h"
#include "tests/support/Programs.h"
#include "ui/app/MainWindow.h"

#include <QAction>
#include <QWindow>

namespace brushwalk::test {
namespace {

Row framesOf(const std::string& what, const char* aim)
{
    constexpr int seconds = 2;
    wait(500);
    const int before = framesDrawn();
    const std::clock_t start = std::clock();
    wait(1000 * seconds);
    const double share = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / seconds;
    return {"Frames in 2 s of " + what,
            QString("%1, at %2% of a core").arg(framesDrawn() - before).arg(100 * share, 0, 'f', 1).toStdString(),
            {},
            {},
            aim};
}

Walk turningWalk()
{
    Walk walk;
    walk.inputs.push_back({std::int64_t{60} * ticksPerSecond, {.yaw = 2}});
    return walk;
}

} // namespace

std::vector<Row> hiddenViewRows()
{
    std::vector<Row> rows;
    MainWindow window;
    window.show();
    window.files().open(projectFile("maps/gym.bwmap").toStdString());
    settle(*window.perspectiveView().scene());
    const auto addRows = [&](const std::string& what) {
        rows.push_back(framesOf(what + ", shown", ""));
        window.perspectiveView().hide();
        rows.push_back(framesOf(what + ", with the 3D view hidden", "0"));
        window.perspectiveView().show();
        window.showMinimized();
        rows.push_back(framesOf(what + ", minimised", "0"));
        window.showNormal();
    };
    window.findChild<QAction*>("previewMotion")->trigger();
    addRows("the preview of motion");
    window.playMode().replay(turningWalk()).value();
    addRows("play in the editor");
    window.playMode().stop();
    window.hide();

    // As in brushwalk-play, the view is a window by itself.
    const Document& document = window.workspace().document;
    SceneView view(window.workspace().materials);
    view.showMap(document.map());
    view.window()->show();
    settle(view);
    const Walk walk = turningWalk();
    const Game game(view, document.map(), document.world(),
                    {.start = walk.startIn(document.map()).value(), .walk = walk});
    rows.push_back(framesOf("play in the runtime, shown", ""));
    view.window()->showMinimized();
    rows.push_back(framesOf("play in the runtime, minimised", "0"));
    return rows;
}

} // namespace brushwalk::test
