#include "editor/tools/DragPoint.h"

namespace brushwalk {

Vec3 DragPoint::follow(const Pointer& pointer, bool vertically)
{
    if (const bool vertical = vertically && !pointer.view.flatAxis; vertical != m_vertical) {
        anchor(vertical);
    }
    m_latest = pointer;
    const std::optional<Vec3> located = locate(pointer);
    if (!m_grip) {
        m_grip = located;
    } else if (located) {
        m_point = m_anchor + (*located - *m_grip);
    }
    return m_point;
}

void DragPoint::anchor(bool vertically)
{
    m_vertical = vertically;
    m_anchor = m_point;
    m_grip = locate(m_latest);
}

std::optional<Vec3> DragPoint::locate(const Pointer& pointer) const
{
    const Ray ray = pointer.ray();
    if (m_vertical) {
        const std::optional<double> height = nearestAlongLine(ray, m_anchor, worldUp);
        return height ? std::optional(m_anchor + worldUp * *height) : std::nullopt;
    }
    const int axis = pointer.view.flatAxis.value_or(1);
    const std::optional<double> distance = ray.distanceTo({axisVector(axis), m_anchor[axis]});
    // Near the horizon one pixel spans a huge distance.
    if (!distance || (!pointer.view.flatAxis && *distance > 32 * glm::length(m_anchor - ray.origin))) {
        return std::nullopt;
    }
    Vec3 point = ray.at(*distance);
    point[axis] = m_anchor[axis];
    return point;
}

} // namespace brushwalk
