#include "tests/bench/TextureBench.h"

#include "editor/formats/Conversion.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "tests/support/Levels.h"
#include "tests/support/Memory.h"
#include "ui/app/MainWindow.h"

#include <QDockWidget>
#include <QListView>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QTemporaryDir>

#include <malloc.h>

namespace brushwalk::test {
namespace {

/// Bricks of one hue with a grain, so that they take about as long to decode as a photograph does.
QImage grainyImage(int side, int hue)
{
    QRandomGenerator random(hue);
    QImage image(side, side, QImage::Format_RGB32);
    const QColor color = QColor::fromHsv(hue, 140, 220);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int dark = (x % 64 < 4 || y % 32 < 4 ? 70 : 0) + random.bounded(16);
            image.setPixel(x, y, qRgb(color.red() - dark, color.green() - dark, color.blue() - dark));
        }
    }
    return image;
}

/// A folder of PNG images, beside a map in which each of the first `used` is on a block of its own.
class TexturedMap {
public:
    TexturedMap(int images, int side, int used)
    {
        constexpr int hues = 4;
        QDir(m_folder.path()).mkdir("textures");
        const auto fileOf = [&](int index) { return m_folder.filePath(QString("textures/image%1.png").arg(index)); };
        for (int index = 0; index < images; ++index) {
            if (!(index < hues ? grainyImage(side, 80 * index).save(fileOf(index))
                               : QFile::copy(fileOf(index % hues), fileOf(index)))) {
                throw std::runtime_error("an image could not be written");
            }
        }
        Map map = mapFrom(R"("entities": [{"class": "spawn", "position": [48, 0, 48]}])");
        const auto row = static_cast<int>(std::ceil(std::sqrt(used)));
        for (int index = 0; index < used; ++index) {
            const Vec3 corner = Vec3(glm::ivec3{index % row - row / 2, 0, index / row - row / 2}) * 128.0;
            addBrush(map, BrushShape::box({corner - Vec3{0, 64, 0}, corner + Vec3{96, 0, 96}},
                                          "image" + std::to_string(index)));
        }
        saveMap(map, path()).value();
    }

    std::filesystem::path path() const { return m_folder.filePath("textured.bwmap").toStdString(); }

private:
    QTemporaryDir m_folder;
};

/// What earlier work has freed must not make room for the next.
double residentBytesAtRest(SceneView& scene)
{
    settle(scene);
    wait(1500);
    malloc_trim(0);
    return residentBytes();
}

void addOpeningRows(std::vector<Row>& rows, int count, int side)
{
    const TexturedMap level(count, side, count);
    MainWindow window;
    window.show();
    SceneView& scene = *window.perspectiveView().scene();
    const double before = residentBytesAtRest(scene);
    Stall opening;
    const double seconds = clockSecondsOf([&] {
        opening = longestStallIn([&] {
            window.files().open(level.path());
            settle(scene);
        });
    });
    wait(1000);
    const double held = residentBytes() - before;
    const Stall closing = longestStallIn([&] {
        window.files().startEmpty();
        settle(scene);
        wait(2000);
    });
    const double left = residentBytes() - before;
    const double pixels = 4.0 * count * side * side * 4 / 3;
    const std::string what = std::to_string(count) + " textures of " + std::to_string(side) + "²";
    rows.push_back({"The longest stall while opening " + what, opening.text(), {}, {}, "100 ms"});
    rows.push_back({"Until all are drawn", durationText(seconds)});
    rows.push_back(
        {"Memory then", memoryText(held), "Mipmapped pixels: " + memoryText(pixels), held / pixels, "At most 1.5"});
    rows.push_back({"The longest stall while closing it", closing.text()});
    rows.push_back({"Memory left after that", memoryText(std::max(left, 0.0))});
}

void addBrowsingRow(std::vector<Row>& rows)
{
    const TexturedMap level(100, 2048, 0);
    MainWindow window;
    window.show();
    QListView& list = *window.findChild<QListView*>("materialList");
    const auto docks = window.findChildren<QDockWidget*>();
    QDockWidget& dock =
        **std::ranges::find_if(docks, [&](const QDockWidget* each) { return each->isAncestorOf(&list); });
    dock.hide();
    window.files().open(level.path());
    const double before = residentBytesAtRest(*window.perspectiveView().scene());
    double most = before;
    QTimer sampling;
    sampling.callOnTimeout([&] { most = std::max(most, residentBytes()); });
    sampling.start(5);
    dock.show();
    dock.raise();
    QScrollBar& bar = *list.verticalScrollBar();
    for (bool atEnd = false; !atEnd; bar.triggerAction(QScrollBar::SliderPageStepAdd)) {
        // A page is complete once its picture has stopped changing.
        for (QImage shown; shown != list.grab().toImage();) {
            shown = list.grab().toImage();
            wait(1500);
        }
        atEnd = bar.value() == bar.maximum();
    }
    rows.push_back({"Memory added by browsing 100 unused images of 2048²",
                    memoryText(residentBytes() - before) + ", and at most " + memoryText(most - before),
                    {},
                    {},
                    "50 MB"});
}

} // namespace

std::vector<Row> textureRows()
{
    std::vector<Row> rows;
    // First, since the heap keeps some of what the others free.
    addBrowsingRow(rows);
    addOpeningRows(rows, 2000, 256);
    addOpeningRows(rows, 40, 2048);
    return rows;
}

} // namespace brushwalk::test
