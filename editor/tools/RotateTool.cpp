#include "editor/tools/DragPoint.h"
#include "editor/tools/Marks.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Tool.h"
#include "editor/tools/Transforming.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

constexpr double ringPixels = 80;
constexpr std::array axisColors{Color{240, 96, 96}, Color{110, 214, 110}, Color{96, 160, 250}};

Polygon ringAbout(const Vec3& pivot, int axis, const Viewpoint& view)
{
    Polygon ring;
    for (int degrees = 0; degrees < 360; degrees += 6) {
        ring.push_back(pivot + turnAbout(axisVector(axis), degrees) * axisVector((axis + 1) % 3) *
                                   (ringPixels * view.unitsPerPixel(pivot)));
    }
    return ring;
}

/// Where the pointer is around the axis; empty when it misses the ring's plane.
std::optional<double> angleAbout(const Vec3& pivot, int axis, const Pointer& pointer)
{
    const Ray ray = pointer.ray();
    const std::optional<double> distance = ray.distanceTo({axisVector(axis), pivot[axis]});
    const Vec3 arm = ray.at(distance.value_or(0)) - pivot;
    return distance ? std::optional(atan2Degrees(arm[(axis + 2) % 3], arm[(axis + 1) % 3])) : std::nullopt;
}

class Rotate : public Transforming {
public:
    Rotate(Workbench& workbench, const Pointer& pointer, const Vec3& pivot, int axis)
        : Transforming(workbench, pointer.control), m_pivot(pivot), m_axis(axis),
          m_grip(angleAbout(pivot, axis, pointer).value_or(0))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        const double step = bench().grid.snaps && !pointer.shift ? 15 : 1;
        if (const std::optional<double> angle = angleAbout(m_pivot, m_axis, pointer)) {
            m_degrees = std::round(wrapDegrees(*angle - m_grip) / step) * step + 0.0;
        }
        const std::string turn = readable(m_degrees) + "°";
        Feedback feedback = show(Affine::turning(m_pivot, m_axis, m_degrees),
                                 Document::tr("Turned by %1 about %2  ·  Shift: single degrees")
                                     .arg(QString::fromStdString(turn), QChar('X' + m_axis)));
        feedback.overlay = outline();
        feedback.overlay.tags.push_back({m_pivot, handleColor, turn});
        for (const double degrees : {m_grip, m_grip + m_degrees}) {
            const Vec3 spoke = turnAbout(axisVector(m_axis), degrees) * axisVector((m_axis + 1) % 3);
            feedback.overlay.lines.push_back({m_pivot,
                                              m_pivot + spoke * (ringPixels * pointer.view.unitsPerPixel(m_pivot)),
                                              {handleColor, 2, true}});
        }
        return feedback;
    }

    QString name() const override { return Document::tr("Rotate"); }

private:
    Vec3 m_pivot;
    int m_axis;
    double m_grip;
    double m_degrees = 0;
};

class RotateTool : public Tool {
public:
    explicit RotateTool(Workbench& bench) : m_bench(bench) {}

    std::unique_ptr<Gesture> startDrag(const Pointer& pointer) override
    {
        const std::optional<Vec3> center = pivot();
        if (center && pointer.pixelsTo(*center) < handlePixels) {
            const auto follow = [this, start = *center,
                                 handle = DragPoint(pointer, *center)](const Pointer& now) mutable {
                const Vec3 dragged = handle.follow(now, now.alt);
                setPivot(glm::mix(m_bench.grid.nearest(dragged), start, glm::equal(dragged, start)));
                return Document::tr("Pivot at %1").arg(QString::fromStdString(shownAxes().text(*m_pivot)));
            };
            return std::make_unique<ToolDrag>(follow, [this, start = *center] { m_pivot = start; });
        }
        const std::optional<int> axis = center ? ringAt(*center, pointer) : std::nullopt;
        if (!axis) {
            return nullptr;
        }
        // The pivot stays for the next turn, also when a copy takes the selection's place.
        setPivot(*center);
        return std::make_unique<Rotate>(m_bench, pointer, *center, *axis);
    }

    bool click(const Pointer& pointer) override
    {
        // The click selects something else, which gets a pivot of its own.
        const bool onHandle = pivot() && (ringAt(*pivot(), pointer) || pointer.pixelsTo(*pivot()) < handlePixels);
        m_pivot = onHandle ? m_pivot : std::nullopt;
        return onHandle;
    }

    std::optional<Vec3> pivot() override
    {
        const Bounds bounds = boundsOf(m_bench.document.map(), m_bench.document.selection());
        if (bounds.isNone()) {
            m_pivot.reset();
            return std::nullopt;
        }
        return m_pivot.value_or(tidy(bounds.center()));
    }

    void setPivot(const Vec3& place) override { m_pivot = place; }

    Overlay marks(const Pointer& pointer, bool hovering) override
    {
        Overlay overlay;
        const std::optional<Vec3> center = pivot();
        const int lit = center && hovering ? ringAt(*center, pointer).value_or(-1) : -1;
        for (int axis = 0; center && axis < 3; ++axis) {
            if (pointer.view.flatAxis.value_or(axis) == axis) {
                overlay.addOutline(ringAbout(*center, axis, pointer.view),
                                   {lit == axis ? handleColor : axisColors.at(shownAxes().counterpartOf(axis)),
                                    lit == axis ? 4.0F : 2.5F, true});
            }
        }
        if (center) {
            overlay.tags.push_back(
                {*center, handleColor, {}, hovering && pointer.pixelsTo(*center) < handlePixels ? 7.0 : 5.0});
        }
        return overlay;
    }

    QString hint() const override
    {
        return m_bench.document.selection().empty()
                   ? Document::tr("Click: select what to rotate  ·  Esc: leave the tool")
                   : Document::tr("Drag a ring: rotate  ·  With Ctrl: a copy  ·  Drag the dot: move the pivot  ·  Esc: "
                                  "leave the tool");
    }

private:
    /// A ring that is seen edge on cannot be followed around.
    static std::optional<int> ringAt(const Vec3& center, const Pointer& pointer)
    {
        std::optional<int> best;
        double nearest = handlePixels;
        for (int axis = 0; axis < 3; ++axis) {
            const Polygon ring = ringAbout(center, axis, pointer.view);
            for (std::size_t corner = 0; corner < ring.size() && std::abs(pointer.ray().direction[axis]) > 0.05;
                 ++corner) {
                if (const double pixels =
                        pointer.view.nearestOnSegment(pointer.pixel, ring[corner], ring[(corner + 1) % ring.size()])
                            .first;
                    pixels < nearest) {
                    nearest = pixels;
                    best = axis;
                }
            }
        }
        return best;
    }

    Workbench& m_bench;
    /// Empty while it follows the selection's middle.
    std::optional<Vec3> m_pivot;
};

} // namespace

std::unique_ptr<Tool> makeRotateTool(Workbench& bench)
{
    return std::make_unique<RotateTool>(bench);
}

} // namespace brushwalk
