#include "editor/formats/QuakeAlignment.h"

#include "runtime/geometry/Angles.h"

namespace brushwalk {
namespace {

// Everything here but the result is in Quake's axes.

struct Axes {
    Vec3 u;
    Vec3 v;
};

Axes standardAxes(const Vec3& normal, double rotation)
{
    const Vec3 size = glm::abs(normal);
    const bool level = size.z >= size.x && size.z >= size.y;
    const Vec3 first = axisVector(!level && size.x >= size.y ? 1 : 0);
    const Vec3 second = axisVector(level ? 1 : 2);
    const double sine = sinDegrees(rotation);
    const double cosine = cosDegrees(rotation);
    return {first * cosine + second * sine, first * sine - second * cosine};
}

Axes matrixAxes(Vec3 normal, const QuakeFace& face)
{
    normal *= Vec3(glm::greaterThanEqual(glm::abs(normal), Vec3{1e-6}));
    const bool level = normal.x == 0 && normal.y == 0;
    const Vec3 s = level ? axisVector(1) : glm::normalize(Vec3{-normal.y, normal.x, 0});
    const Vec3 t = glm::cross(s, normal);
    return {s * face.u.x + t * face.u.y, s * face.v.x + t * face.v.y};
}

} // namespace

Alignment alignmentOf(const QuakeFace& face)
{
    const Vec3 normal = Plane::through({face.points[0], face.points[2], face.points[1]}).value_or(Plane{}).normal;
    if (face.style == QuakeFace::Style::Matrix) {
        const Axes axes = matrixAxes(normal, face);
        return {fromQuakeAxes(axes.u), fromQuakeAxes(axes.v), {face.u.z, face.v.z}, Vec2{1}, 0, true};
    }
    const Axes axes =
        face.style == QuakeFace::Style::Valve ? Axes{face.u, face.v} : standardAxes(normal, face.rotation);
    const Vec2 scale{face.scale.x == 0 ? 1 : face.scale.x, face.scale.y == 0 ? 1 : face.scale.y};
    return {fromQuakeAxes(axes.u), fromQuakeAxes(axes.v), face.offset, scale, face.rotation};
}

} // namespace brushwalk
