#include "editor/tools/ToolBox.h"

#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/MaterialEdits.h"
#include "editor/tools/Picking.h"
#include "editor/tools/PlaceEntity.h"

// The ToolBox's edits that a key or a menu makes, without a gesture.
namespace brushwalk {

void ToolBox::remove()
{
    m_bench.document.interruptGesture();
    if (const std::optional<Result<void>> done = tool().remove()) {
        report(*done);
    } else {
        deleteSelection(m_bench.document);
    }
}

void ToolBox::nudge(const Vec3& direction, bool copy)
{
    if (!m_enabled || m_pressed) {
        return;
    }
    const Vec3 offset = direction * m_bench.grid.size;
    if (const std::optional<Result<void>> done = tool().nudge(offset)) {
        report(*done);
    } else {
        transform(copy ? tr("Duplicate") : tr("Move"), Affine::moving(offset), copy);
    }
}

Result<void> ToolBox::moveHandlesTo(const Vec3& place)
{
    m_bench.document.interruptGesture();
    const std::optional<Vec3> present = tool().chosenPlace();
    if (!present) {
        return refusal("Click a handle of the vertex, edge or face tool first");
    }
    Result<void> done = tool().nudge(place - *present).value_or(Result<void>());
    followDocument();
    return done;
}

void ToolBox::nudgeTexture(const Viewpoint& view, const Vec3& step, Stride stride)
{
    if (m_enabled && !m_pressed) {
        report(step.z != 0 ? aligner().turn(step.z > 0, stride)
                           : aligner().slide(view.axes, Vec2(step), stride, m_bench.grid.size));
    }
}

void ToolBox::applyMaterial(const std::string& material)
{
    setMaterial(material);
    brushwalk::setMaterial(m_bench.document, m_bench.material);
}

void ToolBox::transform(const QString& name, const Affine& affine, bool copy)
{
    m_bench.document.interruptGesture();
    const Selection before = m_bench.document.selection();
    const Affine locked = underLock(m_bench, affine);
    const Result<void> done = transformSelection(m_bench.document, name, locked, copy);
    if (done && !before.empty()) {
        m_bench.run.note(before, locked, copy);
    }
    report(done);
}

Vec3 ToolBox::quarterPivot(int axis) const
{
    const Document& document = m_bench.document;
    if (m_turnPivot.step == document.history().index()) {
        return m_turnPivot.place;
    }
    const Bounds bounds = boundsOf(selectedPieces(document).objects);
    if (bounds.min == bounds.max) {
        return bounds.min;
    }
    // A quarter turn keeps things on the grid only about a grid point or the middle of a grid square.
    const double half = m_bench.grid.step() / 2;
    const Vec3 crossing = m_bench.grid.nearest(bounds.center());
    const Vec3 middle = m_bench.grid.nearest(bounds.center() - half) + half;
    const auto miss = [&](const Vec3& pivot) {
        return glm::length((pivot - bounds.center()) * (1.0 - axisVector(axis)));
    };
    return miss(crossing) <= miss(middle) ? crossing : middle;
}

void ToolBox::turnQuarter(const Vec3& axis)
{
    m_bench.document.interruptGesture();
    if (boundsOf(selectedPieces(m_bench.document).objects).isNone()) {
        return;
    }
    const int index = dominantAxis(axis);
    const Vec3 pivot = tool().pivot().value_or(quarterPivot(index));
    transform(tr("Turn"), Affine::turning(pivot, index, 90 * axis[index]));
    m_turnPivot = {pivot, m_bench.document.history().index()};
}

void ToolBox::mirror(const Vec3& axis)
{
    m_bench.document.interruptGesture();
    if (const Bounds bounds = boundsOf(selectedPieces(m_bench.document).objects); !bounds.isNone()) {
        // On the finest grid, so that the second mirror is about the very same plane as the first.
        const Vec3 middle = glm::round(bounds.center() * (2 / Grid::finest)) * (Grid::finest / 2);
        transform(tr("Mirror"), Affine::scaling(middle, 1.0 - 2.0 * glm::abs(axis)));
    }
}

void ToolBox::repeat()
{
    report(m_bench.run.empty() ? refusal("There is no move, turn or copy to repeat yet") : m_bench.run.repeat());
}

void ToolBox::addEntityAt(const Pointer& pointer, const std::string& className)
{
    const Placement placement = entityClassNamed(className).form == Form::Brushes
                                    ? Placement{gridPointAt(m_bench, pointer, m_bench.reference.min).point}
                                    : placementAt(m_bench, pointer, className);
    setPlacing({});
    report(addEntity(m_bench.document, className, placement.position, placement.yaw));
}

void ToolBox::pasteAt(const std::optional<Pointer>& pointer, const Map& pasted)
{
    m_bench.document.interruptGesture();
    report(
        paste(m_bench.document, pasted, pointer ? offsetToSetDown(m_bench, *pointer, pastedBounds(pasted)) : Vec3{0}));
}

} // namespace brushwalk
