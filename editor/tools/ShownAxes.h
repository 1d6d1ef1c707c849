#pragma once

#include "runtime/geometry/Bounds.h"

#include <QObject>

namespace brushwalk {

/// The axes in which every window shows coordinates and takes typed ones: ours, with Y up, or a .map's, with Z up. Maps
/// and files always hold ours. It belongs to the windows' thread.
class ShownAxes : public QObject {
    Q_OBJECT

public:
    bool isZUp() const { return m_isZUp; }
    void setZUp(bool zUp);

    /// Of a place or a direction.
    Vec3 toShown(const Vec3& ours) const;
    Vec3 fromShown(const Vec3& shown) const;
    /// Reorders sizes or factors, which have no direction. It is its own inverse.
    Vec3 reordered(const Vec3& extents) const;
    /// The shown axis that lies along one of ours, or the other way about.
    int counterpartOf(int axis) const { return m_isZUp && axis != 0 ? 3 - axis : axis; }
    /// The corner of the box whose shown coordinates are lowest, and the one opposite. Both are in our axes.
    Vec3 lowCornerOf(const Bounds& box) const { return {box.min.x, box.min.y, m_isZUp ? box.max.z : box.min.z}; }
    Vec3 highCornerOf(const Bounds& box) const { return {box.max.x, box.max.y, m_isZUp ? box.min.z : box.max.z}; }

    /// "(x, y, z)".
    std::string text(const Vec3& ours) const;
    /// Converts each "(x, y, z)" in a sentence of the checks, the survey or a playtest. Those are worded in our axes,
    /// since they also go into files.
    QString restated(const std::string& sentence) const;

signals:
    void changed();

private:
    bool m_isZUp = false;
};

ShownAxes& shownAxes();

} // namespace brushwalk
