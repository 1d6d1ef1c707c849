#include "editor/document/RouteEdits.h"
#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/Picking.h"
#include "editor/tools/Tool.h"
#include "editor/tools/WalkMarks.h"

namespace brushwalk {
namespace {

/// A box drawn on a floor reaches this far into it, since the feet are right on it.
constexpr double footRoom = 8;

class DrawRouteBox : public Gesture {
public:
    DrawRouteBox(Workbench& bench, const Pointer& pointer, Result<void>& outcome)
        : m_bench(bench), m_outcome(outcome),
          m_sideAxis(pointer.view.flatAxis != 1 ? pointer.view.flatAxis : std::nullopt),
          m_start(m_sideAxis ? pointer.flatPoint(Vec3{0}) : pickSurface(bench.document, pointer).point),
          m_corner(pointer, m_start)
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const Map& map = m_bench.document.map();
        const Vec3 corner = m_corner.follow(pointer, pointer.alt);
        m_box = Bounds::between(m_bench.grid.nearest(m_start), m_bench.grid.nearest(corner));
        if (m_sideAxis) {
            const Bounds level = map.bounds().isNone() ? Bounds::world() : map.bounds();
            m_box.min[*m_sideAxis] = level.min[*m_sideAxis];
            m_box.max[*m_sideAxis] = level.max[*m_sideAxis];
        } else {
            const double top = std::abs(corner.y - m_start.y) > 1 ? corner.y : m_start.y + map.player().box().size().y;
            m_box.min.y = std::round(std::min(m_start.y - footRoom, top));
            m_box.max.y = std::round(std::max(m_start.y, top));
        }
        Feedback feedback{isFlat() ? refusedText({.what = "the box is too thin; drag further, or choose a finer grid"})
                                   : sizeText(m_box)};
        addExpectation(feedback.overlay, expectation(), true);
        return feedback;
    }

    QString name() const override { return Document::tr("Add Route Box"); }

    void finish() override
    {
        if (isFlat()) {
            return;
        }
        const auto addBox = [this](Walk& route) { route.expectations.push_back(expectation()); };
        m_outcome = editRoute(m_bench.document, m_bench.routeBox.route, name(), addBox);
    }

private:
    Walk::Expectation expectation() const
    {
        return {m_bench.routeBox.reach ? Walk::Expectation::Kind::Reach : Walk::Expectation::Kind::Avoid, m_box};
    }
    bool isFlat() const { return glm::any(glm::equal(m_box.min, m_box.max)); }

    Workbench& m_bench;
    Result<void>& m_outcome;
    std::optional<int> m_sideAxis;
    Vec3 m_start;
    DragPoint m_corner;
    Bounds m_box;
};

class RouteBoxTool : public Tool {
public:
    explicit RouteBoxTool(Workbench& bench) : m_bench(bench) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        return std::make_unique<DrawRouteBox>(m_bench, pointer, m_outcome);
    }
    bool click(const Pointer& /*pointer*/) override { return true; }
    Overlay marks(const Pointer& /*pointer*/, bool /*hovering*/) override { return {}; }
    QString hint() const override
    {
        if (!m_outcome) {
            return refusedText(m_outcome.error());
        }
        return Document::tr(
                   "Drag over the floor that the route must %1  ·  Alt: set the height  ·  Esc: leave the tool")
            .arg(m_bench.routeBox.reach ? Document::tr("reach") : Document::tr("avoid"));
    }

private:
    Workbench& m_bench;
    /// The outcome of the latest drag.
    Result<void> m_outcome;
};

} // namespace

std::unique_ptr<Tool> makeRouteBoxTool(Workbench& bench)
{
    return std::make_unique<RouteBoxTool>(bench);
}

} // namespace brushwalk
