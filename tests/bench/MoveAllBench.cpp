#include "tests/bench/MoveAllBench.h"

#include "editor/formats/Conversion.h"
#include "tests/bench/Field.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "ui/app/MainWindow.h"
#include "ui/views/FlatView.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QTemporaryDir>

namespace brushwalk::test {

std::vector<Row> moveAllRows()
{
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("field.bwmap").toStdString();
    saveMap(fieldOf(100'000), path).value();
    MainWindow window;
    window.show();
    window.files().open(path);
    window.perspectiveView().setPose({{176, 400, 48}, 0, -89});
    SceneView& scene = *window.perspectiveView().scene();
    FlatView& top = *window.findChild<FlatView*>("Top");
    Document& document = window.workspace().document;
    document.select(document.map().allIds());
    settle(scene);
    wait(3000);

    std::vector<Row> rows;
    const auto measureEdit = [&](const std::string& name, const std::function<void()>& edit) {
        const Vec3 before = document.map().bounds().min;
        double seconds = 0;
        const Stall stall = longestStallIn([&] {
            seconds = clockSecondsOf(edit);
            // What follows in the background comes back to the window's thread too.
            wait(2000);
            settle(scene);
        });
        if (document.map().bounds().min == before) {
            throw std::runtime_error(name + " moved nothing");
        }
        rows.push_back({name + ": the longest stall", stall.text(), {}, {}, "200 ms"});
        rows.push_back({"Until the editor takes input again", durationText(seconds)});
    };
    const auto send = [&](QEvent&& event) { QApplication::sendEvent(&top, &event); };
    const auto mouse = [&](QEvent::Type type, int pixels, Qt::MouseButton button, Qt::MouseButtons held) {
        const Vec2 block = *top.viewpoint().project({48 + 128 * 20, 0, 48 + 128 * 20});
        const QPointF place(block.x + pixels, block.y);
        send(QMouseEvent(type, place, top.mapToGlobal(place), button, held, Qt::NoModifier));
        wait(20);
    };
    measureEdit("Moving all of 100,000 brushes by a key",
                [&] { send(QKeyEvent(QEvent::KeyPress, Qt::Key_Right, Qt::NoModifier)); });
    measureEdit("Undoing that", [&] { window.findChild<QAction*>("undo")->trigger(); });
    measureEdit("Dragging them in three steps", [&] {
        mouse(QEvent::MouseButtonPress, 0, Qt::LeftButton, Qt::LeftButton);
        for (const int pixels : {5, 7, 9}) {
            mouse(QEvent::MouseMove, pixels, Qt::NoButton, Qt::LeftButton);
        }
        mouse(QEvent::MouseButtonRelease, 9, Qt::LeftButton, Qt::NoButton);
    });
    return rows;
}

} // namespace brushwalk::test
