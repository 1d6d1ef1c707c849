#pragma once

#include "editor/tools/Viewpoint.h"

namespace brushwalk {

/// A point dragged across a flat view or, in perspective, horizontally or vertically. It does not jump when the
/// direction changes in mid-drag.
class DragPoint {
public:
    DragPoint(const Pointer& pointer, const Vec3& start) : m_point(start), m_latest(pointer) { anchor(false); }

    Vec3 follow(const Pointer& pointer, bool vertically);

private:
    void anchor(bool vertically);
    std::optional<Vec3> locate(const Pointer& pointer) const;

    Vec3 m_point;
    Pointer m_latest;
    bool m_vertical = false;
    Vec3 m_anchor{0};
    /// Where the pointer was on the drag's plane or line when the anchor was set.
    std::optional<Vec3> m_grip;
};

} // namespace brushwalk
