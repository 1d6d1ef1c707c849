#include "runtime/geometry/Pose.h"

#include "runtime/geometry/Refitting.h"

namespace brushwalk {

Quaternion turnAbout(const Vec3& axis, double degrees)
{
    const auto [sine, cosine] = sineAndCosine(wrapDegrees(degrees) / 2);
    return {cosine, axis * sine};
}

Orientation orientationOf(const Quaternion& turn)
{
    const Orientation rest;
    return {turn * rest.forward + 0.0, turn * rest.right + 0.0, turn * rest.up + 0.0};
}

Plane Pose::apply(const Plane& plane) const
{
    // Every tick on a lift or at a sliding door comes here several times.
    const bool staysAxial = !isTurned() && glm::dot(glm::abs(plane.normal), Vec3{1}) == 1;
    const Vec3 normal = staysAxial ? plane.normal + 0.0 : withoutNoise(turn * plane.normal);
    return {normal, glm::dot(normal, apply(plane.normal * plane.distance))};
}

Bounds Pose::apply(const Bounds& box) const
{
    return isTurned() ? refitted(box, *this) : box.moved(offset);
}

Polygon Pose::apply(Polygon polygon) const
{
    for (Vec3& point : polygon) {
        point = apply(point);
    }
    return polygon;
}

} // namespace brushwalk
