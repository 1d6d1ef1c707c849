#include "tests/bench/SizeBench.h"

#include "editor/formats/Files.h"
#include "editor/formats/RuntimeExport.h"
#include "editor/tools/Picking.h"
#include "runtime/map/Text.h"
#include "tests/bench/Field.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "ui/MainWindow.h"

#include <QTemporaryDir>

#include <malloc.h>

namespace brushwalk::test {
namespace {

constexpr int repeats = 200;

Row growthRow(const std::string& work, double large, double small, const std::string& smallSize, const std::string& aim)
{
    return {work, durationText(large), smallSize + ": " + durationText(small), large / small, aim};
}

double bytesInUse()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

struct FileCosts {
    explicit FileCosts(int brushes)
    {
        const QTemporaryDir folder;
        const std::filesystem::path path = folder.filePath("field.bwmap").toStdString();
        {
            const Map map = fieldOf(brushes);
            save = measure(1, [&] { saveMap(map, path).value(); });
            exporting = measure(1, [&] { exportMap(map, path.parent_path() / "export").value(); });
        }
        std::array<double, roundCount> rounds{};
        for (double& round : rounds) {
            const double before = bytesInUse();
            Document document;
            round = threadSecondsOf([&] { document.replace(openMap(path).value().map); });
            bytes = bytesInUse() - before;
        }
        open = medianOf(rounds);
    }

    double open = 0;
    double save = 0;
    double exporting = 0;
    double bytes = 0;
};

struct EditorCosts {
    EditorCosts(MainWindow& window, int brushes)
    {
        Document& document = window.workspace().document;
        PerspectiveView& view = window.perspectiveView();
        document.replace(fieldOf(brushes));
        view.setPose({{176, 400, 48}, 0, -89});
        settle(*view.scene());
        const Pointer pointer{view.viewpoint(), Vec2{view.width(), view.height()} / 2.0};
        const Brush original = *document.map().brush(pickFirst(document, pointer).value().id);
        document.select({original.id});

        pick = measure(repeats, [&] {
            for (int step = 0; step < repeats; ++step) {
                pickFirst(document, pointer).value();
            }
        });
        drag = measure(repeats, [&] {
            for (int step = 1; step <= repeats; ++step) {
                Brush pushed = original;
                pushed.shape = original.shape.withFacePushed(1, step / 8.0);
                MapChange change;
                change.put(std::move(pushed));
                document.preview(change);
            }
            document.commitPreview("Push");
        });
        undo = measure(repeats, [&] {
            for (int step = 0; step < repeats / 2; ++step) {
                document.undo();
                document.redo();
            }
        });
        std::array<double, roundCount> rounds{};
        for (double& round : rounds) {
            settle(*view.scene());
            round = threadSecondsOf([&] {
                window.playMode().playFromSpawn();
                window.playMode().game()->runFrame(secondsPerTick);
            });
            window.playMode().forget();
        }
        play = medianOf(rounds);
    }

    double drag = 0;
    double pick = 0;
    double undo = 0;
    double play = 0;
};

} // namespace

std::vector<Row> fileRows()
{
    const FileCosts small(20'000);
    const FileCosts large(200'000);
    const auto row = [&](const std::string& work, double FileCosts::* cost) {
        return growthRow(work + ", 200,000 brushes", large.*cost, small.*cost, "20,000", "at most 12");
    };
    return {row("Open", &FileCosts::open),
            row("Save", &FileCosts::save),
            row("Export", &FileCosts::exporting),
            {"Memory of the document, 200,000 brushes", memoryText(large.bytes), "20,000: " + memoryText(small.bytes),
             large.bytes / small.bytes, "at most 12"}};
}

std::vector<Row> editorRows()
{
    MainWindow window;
    window.show();
    const EditorCosts small(window, 100);
    const EditorCosts large(window, 100'000);
    const auto row = [&](const std::string& work, double EditorCosts::* cost) {
        return growthRow(work + ", 100,000 brushes", large.*cost, small.*cost, "100", "at most 2");
    };
    return {row("Drag a face", &EditorCosts::drag),
            row("Pick", &EditorCosts::pick),
            row("Undo", &EditorCosts::undo),
            {"F5 to the first tick, 100,000 brushes", durationText(large.play), "100: " + durationText(small.play),
             std::nullopt, "33 ms"}};
}

} // namespace brushwalk::test
