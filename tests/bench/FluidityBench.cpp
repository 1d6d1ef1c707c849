#include "tests/bench/FluidityBench.h"

#include "editor/document/Edits.h"
#include "editor/formats/Conversion.h"
#include "tests/bench/Field.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "ui/app/MainWindow.h"
#include "ui/panels/OutlinerPanel.h"
#include "ui/views/FlatView.h"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTemporaryDir>

namespace brushwalk::test {
namespace {

constexpr int steps = 40;

/// The mean, with the repaint that follows.
double secondsOfStep(QWidget& widget, const std::function<void(int)>& step)
{
    return threadSecondsOf([&] {
               for (int index = 0; index < steps; ++index) {
                   step(index);
                   widget.repaint();
               }
           }) /
           steps;
}

void addFlatRows(std::vector<Row>& rows, FlatView& view)
{
    const QPointF middle = view.rect().center();
    const auto send = [&](QEvent&& event) { QApplication::sendEvent(&view, &event); };
    const auto mouse = [&](QEvent::Type type, const QPointF& place, Qt::MouseButton button, Qt::MouseButtons held) {
        send(QMouseEvent(type, place, view.mapToGlobal(place), button, held, Qt::NoModifier));
    };
    mouse(QEvent::MouseButtonPress, middle, Qt::MiddleButton, Qt::MiddleButton);
    const double pan = secondsOfStep(view, [&](int step) {
        mouse(QEvent::MouseMove, middle + QPointF(step % 8, 1), Qt::NoButton, Qt::MiddleButton);
    });
    mouse(QEvent::MouseButtonRelease, middle, Qt::MiddleButton, Qt::NoButton);
    const double zoom = secondsOfStep(view, [&](int step) {
        send(QWheelEvent(middle, view.mapToGlobal(middle), {}, {0, step % 8 < 4 ? 120 : -120}, Qt::NoButton,
                         Qt::NoModifier, Qt::NoScrollPhase, false));
    });
    const double sharp = threadSecondsOf([&] {
        while (!view.isComplete()) {
            view.repaint();
        }
    });
    rows.push_back({"A step of panning a 2D view that shows 100,000 brushes", durationText(pan), {}, {}, "33 ms"});
    rows.push_back({"A step of zooming it", durationText(zoom), {}, {}, "33 ms"});
    rows.push_back({"From the last step until it is sharp", durationText(sharp)});
}

void addOutlinerRows(std::vector<Row>& rows, MainWindow& window)
{
    Document& document = window.workspace().document;
    OutlinerPanel& tree = *window.findChild<OutlinerPanel*>();
    const auto idOf = [&](int step) { return document.map().brushes().begin()->first + Id{2477} * step; };
    const double unfold = threadSecondsOf([&] {
        tree.expand(tree.rows().indexOf(noId));
        tree.viewport()->repaint();
    });
    QScrollBar& bar = *tree.verticalScrollBar();
    const double scroll =
        secondsOfStep(*tree.viewport(), [&](int step) { bar.setValue(bar.maximum() / steps * step); });
    const double select = secondsOfStep(*tree.viewport(), [&](int step) { document.select({idOf(step)}); });
    const double remove =
        secondsOfStep(*tree.viewport(), [&](int step) { step % 2 == 0 ? deleteSelection(document) : document.undo(); });
    QLineEdit& field = *window.findChild<QLineEdit*>("outlinerSearch");
    const double search = longestStallIn([&] {
                              for (const char* text : {"b", "br", "brush 7", "brush 77", ""}) {
                                  field.setText(text);
                                  wait(300);
                              }
                          }).processor;
    rows.push_back({"Unfolding 100,000 brushes in the outliner", durationText(unfold)});
    rows.push_back({"A step of scrolling it", durationText(scroll), {}, {}, "33 ms"});
    rows.push_back({"Selecting a brush far down it", durationText(select), {}, {}, "33 ms"});
    rows.push_back({"Deleting a brush in it, or undoing that", durationText(remove), {}, {}, "33 ms"});
    rows.push_back({"The longest stall while typing a search", durationText(search)});
}

} // namespace

std::vector<Row> fluidityRows()
{
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("field.bwmap").toStdString();
    saveMap(fieldOf(100'000), path).value();
    MainWindow window;
    window.show();
    SceneView& scene = *window.perspectiveView().scene();
    settle(scene);
    std::vector<Row> rows;
    const double open = longestStallIn([&] {
                            window.files().open(path);
                            window.perspectiveView().setPose({{176, 400, 48}, 0, -89});
                            settle(scene);
                        }).processor;
    rows.push_back({"The longest stall while opening 100,000 brushes", durationText(open)});
    rows.push_back({"The longest stall while saving them",
                    durationText(longestStallIn([&] { window.files().save(); }).processor)});
    addFlatRows(rows, *window.findChild<FlatView*>("Top"));
    addOutlinerRows(rows, window);

    scene.setStatisticsShown(true);
    settle(scene);
    wait(3000);
    const int before = framesDrawn();
    const std::clock_t start = std::clock();
    wait(5000);
    const double share = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / 5;
    rows.push_back(
        {"Frames drawn in 5 s of an idle editor",
         QString("%1, at %2% of a core").arg(framesDrawn() - before).arg(100 * share, 0, 'f', 1).toStdString(),
         {},
         {},
         "0"});
    return rows;
}

} // namespace brushwalk::test
