#include "editor/tools/MoveGizmo.h"

#include "editor/tools/Marks.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/Transforming.h"

namespace brushwalk {
namespace {

// Pixels from the middle, which is left free for the plain drag.
constexpr double shaftStart = 16;
constexpr double arrowTip = 76;
constexpr double squareStart = 20;
constexpr double squareEnd = 36;

using PixelOutline = std::vector<Vec2>;

struct GizmoHandle {
    /// An arrow moves along it, and a square across it.
    int axis = 0;
    bool isSquare = false;
    /// Convex. A press in it takes the handle.
    PixelOutline reach;
    /// An arrow's ends.
    Vec2 from{0};
    Vec2 to{0};
};

/// A rectangle along the line or, with no width at its end, a triangle.
PixelOutline stripAlong(const Vec2& from, const Vec2& to, double startWidth, double endWidth)
{
    const Vec2 along = glm::normalize(to - from);
    const Vec2 across{-along.y / 2, along.x / 2};
    return {from - across * startWidth, from + across * startWidth, to + across * endWidth, to - across * endWidth};
}

bool encloses(const PixelOutline& outline, const Vec2& pixel)
{
    std::size_t toTheLeft = 0;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec2 edge = outline[(corner + 1) % outline.size()] - outline[corner];
        const Vec2 arm = pixel - outline[corner];
        toTheLeft += edge.x * arm.y > edge.y * arm.x ? 1 : 0;
    }
    return toTheLeft == 0 || toTheLeft == outline.size();
}

/// Squares first. A handle that is seen end on or edge on could not be steered, and is left out.
std::vector<GizmoHandle> gizmoHandles(const Workbench& bench, const Viewpoint& view)
{
    constexpr double leastShare = 0.25;
    const Vec3 center = bench.selected.center();
    const std::optional<Vec2> middle =
        bench.showsGizmo && !bench.selected.isNone() ? view.project(center) : std::nullopt;
    if (!middle) {
        return {};
    }
    // Where a step of one pixel's length along each axis is seen.
    std::array<Vec2, 3> steps{};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 way = shownAxes().fromShown(axisVector(shownAxes().counterpartOf(axis)));
        steps.at(axis) = view.project(center + way * view.unitsPerPixel(center)).value_or(*middle) - *middle;
    }
    std::vector<GizmoHandle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2& u = steps.at((axis + 1) % 3);
        const Vec2& v = steps.at((axis + 2) % 3);
        if (std::abs(u.x * v.y - u.y * v.x) > leastShare) {
            handles.push_back({axis,
                               true,
                               {*middle + (u + v) * squareStart, *middle + u * squareEnd + v * squareStart,
                                *middle + (u + v) * squareEnd, *middle + u * squareStart + v * squareEnd}});
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (const double share = glm::length(steps.at(axis)); share > leastShare) {
            const Vec2 along = steps.at(axis) / share;
            const Vec2 from = *middle + along * shaftStart;
            const Vec2 to = *middle + along * (arrowTip * std::clamp(share, 0.65, 1.0));
            handles.push_back({axis, false, stripAlong(from, to, 10, 16), from, to});
        }
    }
    return handles;
}

/// Shift is kept for pushing faces.
std::optional<GizmoHandle> gizmoHandleAt(const Workbench& bench, const Pointer& pointer)
{
    for (const GizmoHandle& handle : gizmoHandles(bench, pointer.view)) {
        if (!pointer.shift && encloses(handle.reach, pointer.pixel)) {
            return handle;
        }
    }
    return std::nullopt;
}

Overlay railsOf(const GizmoHandle& handle, const Vec3& center)
{
    constexpr double reach = 4096;
    Overlay overlay;
    for (int axis = 0; axis < 3; ++axis) {
        if ((axis == handle.axis) != handle.isSquare) {
            overlay.lines.push_back({center - axisVector(axis) * reach,
                                     center + axisVector(axis) * reach,
                                     {axisColor(axis).withAlpha(200), 1.5F, true}});
        }
    }
    return overlay;
}

class GizmoMove : public Transforming {
public:
    GizmoMove(Workbench& workbench, const Pointer& pointer, GizmoHandle handle)
        : Transforming(workbench, pointer.control), m_handle(std::move(handle)), m_center(workbench.selected.center()),
          m_grip(locate(pointer).value_or(m_center))
    {
    }

    Feedback update(const Pointer& pointer) override
    {
        if (const std::optional<Vec3> place = locate(pointer)) {
            const Vec3 free = m_handle.isSquare ? 1.0 - axisVector(m_handle.axis) : axisVector(m_handle.axis);
            m_offset = bench().grid.nearest((*place - m_grip) * free);
        }
        Feedback feedback = show(Affine::moving(m_offset),
                                 Document::tr("Moved by %1").arg(QString::fromStdString(shownAxes().text(m_offset))));
        feedback.overlay.append(railsOf(m_handle, m_center + m_offset));
        return feedback;
    }

    QString name() const override { return copies() ? Document::tr("Duplicate") : Document::tr("Move"); }

private:
    /// Empty near the horizon, where one pixel spans a huge distance, and beyond it.
    std::optional<Vec3> locate(const Pointer& pointer) const
    {
        const Ray ray = pointer.ray();
        const Vec3 axis = axisVector(m_handle.axis);
        const std::optional<double> distance =
            m_handle.isSquare ? ray.distanceTo({axis, m_center[m_handle.axis]}) : nearestAlongLine(ray, m_center, axis);
        if (!distance) {
            return std::nullopt;
        }
        const Vec3 place = m_handle.isSquare ? ray.at(*distance) : m_center + axis * *distance;
        const double ahead = glm::dot(place - ray.origin, ray.direction);
        return pointer.view.flatAxis || (ahead > 0 && ahead < 32 * glm::length(m_center - ray.origin))
                   ? std::optional(place)
                   : std::nullopt;
    }

    GizmoHandle m_handle;
    Vec3 m_center;
    Vec3 m_grip;
    Vec3 m_offset{0};
};

} // namespace

Color axisColor(int axis)
{
    constexpr std::array colors{Color{230, 96, 96}, Color{110, 204, 110}, Color{96, 150, 240}};
    return colors.at(shownAxes().counterpartOf(axis));
}

Overlay moveGizmoIn(const Workbench& bench, const Viewpoint& view, const std::optional<Pointer>& hovering)
{
    constexpr double headPixels = 16;
    // Clear of the near plane. It is drawn over everything, so any depth would do.
    constexpr double depth = 64;
    const std::optional<GizmoHandle> hovered =
        hovering && hovering->view.flatAxis == view.flatAxis ? gizmoHandleAt(bench, *hovering) : std::nullopt;
    Overlay overlay;
    const auto add = [&](const PixelOutline& outline, Color color) {
        Polygon polygon;
        std::ranges::transform(outline, std::back_inserter(polygon),
                               [&](const Vec2& pixel) { return view.rayThrough(pixel).at(depth); });
        overlay.fills.push_back({std::move(polygon), color, true});
    };
    for (const GizmoHandle& handle : gizmoHandles(bench, view)) {
        const bool isHovered = hovered && hovered->axis == handle.axis && hovered->isSquare == handle.isSquare;
        const Color color = isHovered ? handleColor : axisColor(handle.axis);
        if (handle.isSquare) {
            add(handle.reach, color.withAlpha(130));
            for (const auto& [width, ink] : {std::pair(3.5, casingColor), {1.5, color}}) {
                for (std::size_t corner = 0; corner < handle.reach.size(); ++corner) {
                    add(stripAlong(handle.reach[corner], handle.reach[(corner + 1) % 4], width, width), ink);
                }
            }
            continue;
        }
        const Vec2 along = glm::normalize(handle.to - handle.from);
        const Vec2 neck = handle.to - along * headPixels;
        add(stripAlong(handle.from - along, neck, 5.5, 5.5), casingColor);
        add(stripAlong(neck - along * 1.5, handle.to + along * 3.5, 16, 0), casingColor);
        add(stripAlong(handle.from, neck, 3, 3), color);
        add(stripAlong(neck, handle.to, 12, 0), color);
    }
    return overlay;
}

Overlay hoverMoveGizmo(const Workbench& bench, const Pointer& pointer)
{
    const std::optional<GizmoHandle> handle = gizmoHandleAt(bench, pointer);
    return handle ? railsOf(*handle, bench.selected.center()) : Overlay();
}

std::unique_ptr<Gesture> startGizmoMove(Workbench& bench, const Pointer& pointer)
{
    const std::optional<GizmoHandle> handle = gizmoHandleAt(bench, pointer);
    return handle ? std::make_unique<GizmoMove>(bench, pointer, *handle) : nullptr;
}

} // namespace brushwalk
