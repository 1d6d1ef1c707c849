#pragma once

#include "editor/document/Document.h"
#include "editor/tools/Viewpoint.h"
#include "runtime/render/SceneView.h"

namespace brushwalk {

/// Looks down at the point from up to `distance` away, from whichever side has most room. It prefers those near the yaw
/// of `pose`.
CameraPose clearViewOf(const CollisionWorld& world, Poses poses, const Vec3& point, double distance,
                       const CameraPose& pose);

/// Looks at the point along the pose's direction, from `distance` away or from the first wall. Where that leaves less
/// than `least`, as in a shaft, it looks down more steeply.
CameraPose orbitWithinWalls(const CollisionWorld& world, Poses poses, const Vec3& point, double distance, double least,
                            const CameraPose& pose);

/// The editor's own camera. Mouse movements are in pixels.
class FlyCamera {
public:
    const CameraPose& pose() const { return m_pose; }
    void setPose(const CameraPose& pose) { m_pose = pose; }
    Viewpoint viewpoint(const Vec2& viewSize) const;

    /// Puts the camera behind and above the first spawn, or just in front of it where walls are in the way.
    void greet(const Document& document);
    void frame(const Bounds& bounds);

    void look(const Vec2& movement);
    void orbit(const Vec3& pivot, const Vec2& movement);
    void pan(const Vec2& movement);
    /// `direction` is right, up and forwards; up is the world's.
    void fly(const Vec3& direction, double seconds);
    /// Notches of the mouse wheel.
    void dolly(double notches);
    void changeSpeed(double notches);
    /// Units a second.
    double speed() const { return m_speed; }

private:
    Orientation orientation() const { return Orientation::fromAngles(m_pose.yaw, m_pose.pitch); }

    CameraPose m_pose;
    double m_speed = 640;
};

} // namespace brushwalk
