#include "tests/bench/SizeBench.h"

#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "editor/tools/Picking.h"
#include "runtime/base/Text.h"
#include "tests/bench/Field.h"
#include "tests/bench/Timing.h"
#include "tests/bench/Watching.h"
#include "tests/support/Random.h"
#include "ui/app/MainWindow.h"

#include <QTemporaryDir>

#include <malloc.h>

namespace brushwalk::test {
namespace {

constexpr int repeats = 200;

/// The two sizes take turns. The work returns the seconds that it took.
template <typename Trial>
Race raceSizes(Trial& large, Trial& small, double (Trial::*work)())
{
    return raceSelfTimed([&] { return (large.*work)(); }, [&] { return (small.*work)(); });
}

Row growthRow(const std::string& work, const Race& sizes, const std::string& smallSize, const std::string& aim)
{
    return {work, durationText(sizes.ours), smallSize + ": " + durationText(sizes.peer), sizes.ours / sizes.peer, aim};
}

double bytesInUse()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Otherwise a small map would fit in the pages that the last trial left, and only a large one would pay for new ones.
template <typename Work>
double secondsOnFreshPages(const Work& work)
{
    malloc_trim(0);
    return threadSecondsOf(work);
}

class FileTrial {
public:
    explicit FileTrial(int brushes) : m_map(fieldOf(brushes)) {}

    double save()
    {
        return secondsOnFreshPages([&] { saveMap(m_map, m_path).value(); });
    }
    double exporting()
    {
        return secondsOnFreshPages([&] { exportMap(m_map, m_path.parent_path() / "export").value(); });
    }
    /// What was saved.
    double open()
    {
        const double before = bytesInUse();
        Document document;
        const double seconds = secondsOnFreshPages([&] { document.replace(openMap(m_path).value().map); });
        m_bytes = bytesInUse() - before;
        return seconds;
    }
    double bytesOpened() const { return m_bytes; }

private:
    Map m_map;
    QTemporaryDir m_folder;
    std::filesystem::path m_path = m_folder.filePath("field.bwmap").toStdString();
    double m_bytes = 0;
};

class EditorTrial {
public:
    explicit EditorTrial(int brushes)
    {
        m_window.show();
        m_document.replace(fieldOf(brushes));
        m_view.setPose({{176, 400, 48}, 0, -89});
        rest();
        const Pointer pointer{m_view.viewpoint(), Vec2{m_view.width(), m_view.height()} / 2.0};
        m_original = *m_document.map().brush(pickFirst(m_document, pointer).value().id);
        m_document.select({m_original.id});
    }

    void rest() { settle(*m_view.scene()); }

    /// At a slant, so that in the large map a ray goes on through many brushes after its first.
    double pick()
    {
        const Viewpoint view = Viewpoint::perspective({48, 200, 900}, Orientation::fromAngles(0, -12), 70, {1280, 720});
        Random random(1);
        std::vector<Pointer> pointers(100 * std::size_t{repeats});
        std::ranges::generate(pointers, [&] { return Pointer{view, *view.project(horizontal(random.offset(500)))}; });
        const double seconds = threadSecondsOf(
            [&] { std::ranges::for_each(pointers, [&](const Pointer& each) { pickFirst(m_document, each); }); });
        return seconds / static_cast<double>(pointers.size());
    }

    double drag()
    {
        return threadSecondsOf([&] {
                   for (int step = 1; step <= repeats; ++step) {
                       Brush pushed = m_original;
                       pushed.shape = m_original.shape.withFacePushed(1, step / 8.0);
                       MapChange change;
                       change.put(std::move(pushed));
                       m_document.preview(change);
                   }
                   m_document.commitPreview("Push");
               }) /
               repeats;
    }

    /// Of the drag.
    double undo()
    {
        return threadSecondsOf([&] {
                   for (int step = 0; step < repeats / 2; ++step) {
                       m_document.undo();
                       m_document.redo();
                   }
               }) /
               repeats;
    }

    double play()
    {
        rest();
        const double seconds = threadSecondsOf([&] {
            m_window.playMode().playFromSpawn();
            m_window.playMode().game()->runFrame(secondsPerTick);
        });
        m_window.playMode().forget();
        return seconds;
    }

private:
    MainWindow m_window;
    Document& m_document = m_window.workspace().document;
    PerspectiveView& m_view = m_window.perspectiveView();
    Brush m_original;
};

} // namespace

std::vector<Row> fileRows()
{
    FileTrial small(20'000);
    FileTrial large(200'000);
    const auto row = [&](const std::string& name, double (FileTrial::*work)()) {
        return growthRow(name + ", 200,000 brushes", raceSizes(large, small, work), "20,000", "at most 12");
    };
    return {row("Save", &FileTrial::save),
            row("Open", &FileTrial::open),
            row("Export", &FileTrial::exporting),
            {"Memory of the document, 200,000 brushes", memoryText(large.bytesOpened()),
             "20,000: " + memoryText(small.bytesOpened()), large.bytesOpened() / small.bytesOpened(), "at most 12"}};
}

std::vector<Row> editorRows()
{
    EditorTrial small(100);
    EditorTrial large(100'000);
    const auto row = [&](const std::string& name, double (EditorTrial::*work)()) {
        return growthRow(name + ", 100,000 brushes", raceSizes(large, small, work), "100", "at most 2");
    };
    std::vector<Row> rows{row("Drag a face", &EditorTrial::drag), row("Pick", &EditorTrial::pick),
                          row("Undo", &EditorTrial::undo), row("F5 to the first tick", &EditorTrial::play)};
    rows.back().ratio.reset();
    rows.back().aim = "33 ms";
    return rows;
}

} // namespace brushwalk::test
