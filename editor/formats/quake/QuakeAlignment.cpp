#include "editor/formats/quake/QuakeAlignment.h"

#include "editor/formats/quake/QuakeValues.h"
#include "runtime/geometry/Angles.h"

namespace brushwalk {
namespace {

// Everything here but an Alignment is in Quake's axes.

constexpr double alignmentNoise = 1e-9;

struct Axes {
    Vec3 u;
    Vec3 v;
};

/// The two world axes that a Standard face's texture lies along.
Axes worldAxesFor(const Vec3& normal)
{
    const Vec3 size = glm::abs(normal);
    const bool level = size.z >= size.x && size.z >= size.y;
    return {axisVector(!level && size.x >= size.y ? 1 : 0), axisVector(level ? 1 : 2)};
}

Axes standardAxes(const Vec3& normal, double rotation)
{
    const auto [first, second] = worldAxesFor(normal);
    const double sine = sinDegrees(rotation);
    const double cosine = cosDegrees(rotation);
    return {first * cosine + second * sine, first * sine - second * cosine};
}

/// The axes in the plane that a texture matrix is applied to.
Axes matrixBase(Vec3 normal)
{
    normal *= Vec3(glm::greaterThanEqual(glm::abs(normal), Vec3{1e-6}));
    const bool level = normal.x == 0 && normal.y == 0;
    const Vec3 s = level ? axisVector(1) : glm::normalize(Vec3{-normal.y, normal.x, 0});
    return {s, glm::cross(s, normal)};
}

/// From the first point, one of the others is 128 texels to the right and the other 128 up.
Alignment quarkAlignment(const QuakeFace& face, const Vec3& normal)
{
    constexpr double texels = 128;
    const bool first = face.style == QuakeFace::Style::Quark1;
    const Vec3 right = face.points[first ? 2 : 1] - face.points[0];
    const Vec3 down = face.points[0] - face.points[first ? 1 : 2];
    const double area = glm::dot(glm::cross(right, down), normal);
    const Vec3 u = glm::cross(down, normal) * (texels / area);
    const Vec3 v = glm::cross(normal, right) * (texels / area);
    return {fromQuakeAxes(glm::normalize(u)), fromQuakeAxes(glm::normalize(v)),
            Vec2{-glm::dot(u, face.points[0]), -glm::dot(v, face.points[0])} + 0.0,
            1.0 / Vec2{glm::length(u), glm::length(v)}};
}

Vec2 usableScale(const Vec2& scale)
{
    return {scale.x == 0 ? 1 : scale.x, scale.y == 0 ? 1 : scale.y};
}

/// One texture coordinate on the plane, as its rates along the two axes and its value where they are both zero.
Vec3 flattened(const Vec3& rate, double offset, const Plane& plane, const Axes& base)
{
    const Vec3 third = glm::normalize(glm::cross(base.u, base.v));
    const double perHeight = glm::dot(rate, third) / glm::dot(plane.normal, third);
    const Vec3 along = rate - plane.normal * perHeight;
    return {glm::dot(along, base.u), glm::dot(along, base.v), offset + plane.distance * perHeight};
}

Axes flattened(const Alignment& alignment, const Plane& plane, const Axes& base)
{
    const Vec2 scale = usableScale(alignment.scale);
    return {flattened(toQuakeAxes(alignment.uAxis) / scale.x, alignment.offset.x, plane, base),
            flattened(toQuakeAxes(alignment.vAxis) / scale.y, alignment.offset.y, plane, base)};
}

void setNumbers(QuakeFace& face, QuakeFace::Style style, const Alignment& alignment)
{
    face.style = style;
    face.offset = alignment.offset;
    face.scale = usableScale(alignment.scale);
    face.rotation = alignment.rotation;
}

} // namespace

Alignment alignmentOf(const QuakeFace& face)
{
    const std::optional<Plane> plane = planeOf(face);
    const Vec3 normal = plane.value_or(Plane{}).normal;
    if (face.style == QuakeFace::Style::Matrix) {
        const auto [s, t] = matrixBase(normal);
        return {fromQuakeAxes(s * face.u.x + t * face.u.y),
                fromQuakeAxes(s * face.v.x + t * face.v.y),
                {face.u.z, face.v.z},
                Vec2{1},
                0,
                true};
    }
    if (plane && (face.style == QuakeFace::Style::Quark1 || face.style == QuakeFace::Style::Quark2)) {
        // Points that are absurdly near or far give numbers that no file can hold.
        const Alignment placed = quarkAlignment(face, normal);
        if (std::isfinite(glm::length(placed.uAxis + placed.vAxis) + glm::length(placed.offset + placed.scale))) {
            return placed;
        }
    }
    const Axes axes =
        face.style == QuakeFace::Style::Valve ? Axes{face.u, face.v} : standardAxes(normal, face.rotation);
    return {fromQuakeAxes(axes.u), fromQuakeAxes(axes.v), face.offset, usableScale(face.scale), face.rotation};
}

bool alignAsStandard(QuakeFace& face, const Alignment& alignment)
{
    const std::optional<Plane> plane = planeOf(face);
    const Axes stated = standardAxes(plane.value_or(Plane{}).normal, alignment.rotation);
    if (!plane || (glm::length(stated.u - toQuakeAxes(alignment.uAxis)) < alignmentNoise &&
                   glm::length(stated.v - toQuakeAxes(alignment.vAxis)) < alignmentNoise)) {
        setNumbers(face, QuakeFace::Style::Standard, alignment);
        return true;
    }
    const Axes flat = flattened(alignment, *plane, worldAxesFor(plane->normal));
    const Vec2 u{flat.u};
    const Vec2 v{flat.v};
    // The Standard format can rotate and scale a texture, but cannot shear it.
    if (const double both = glm::length(u) * glm::length(v); !(std::abs(glm::dot(u, v)) < alignmentNoise * both)) {
        return false;
    }
    // A negative scale is easier to read than a rotation of 180 degrees.
    const double sense = u.x < 0 ? -1 : 1;
    const Vec2 right = glm::normalize(u) * sense;
    setNumbers(face, QuakeFace::Style::Standard,
               {.offset = {rounded(flat.u.z), rounded(flat.v.z)},
                .scale = {rounded(1 / glm::dot(u, right)), rounded(1 / glm::dot(v, Vec2{right.y, -right.x}))},
                .rotation = rounded(atan2Degrees(right.y, right.x))});
    return true;
}

void alignAsValve(QuakeFace& face, const Alignment& alignment)
{
    setNumbers(face, QuakeFace::Style::Valve, alignment);
    face.u = toQuakeAxes(alignment.uAxis);
    face.v = toQuakeAxes(alignment.vAxis);
}

void alignAsMatrix(QuakeFace& face, const Alignment& alignment)
{
    const Plane plane = planeOf(face).value_or(Plane{});
    const Axes flat = flattened(alignment, plane, matrixBase(plane.normal));
    face.style = QuakeFace::Style::Matrix;
    face.u = rounded(flat.u);
    face.v = rounded(flat.v);
}

Alignment recounted(Alignment alignment, bool inImages, const Vec2& imageSize)
{
    if (alignment.inImages == inImages) {
        return alignment;
    }
    const Vec2 factor = inImages ? 1.0 / imageSize : imageSize;
    alignment.inImages = inImages;
    alignment.offset *= factor;
    alignment.scale = usableScale(alignment.scale) / factor;
    // Other editors expect axes of unit length.
    if (const Vec2 lengths{glm::length(alignment.uAxis), glm::length(alignment.vAxis)}; lengths.x * lengths.y > 0) {
        alignment.uAxis /= lengths.x;
        alignment.vAxis /= lengths.y;
        alignment.scale /= lengths;
    }
    return alignment;
}

} // namespace brushwalk
