#include "runtime/map/Aligning.h"

#include "runtime/map/Materials.h"
#include "runtime/map/Texturing.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

constexpr double builtInTexels = 128;
/// Just under the cosine at which the default alignment meets the most slanted face.
constexpr double leastSquareness = 0.57;

Vec3& axisOf(Alignment& alignment, int axis)
{
    return axis == 0 ? alignment.uAxis : alignment.vAxis;
}

double scaleOf(const Alignment& alignment, int axis)
{
    return alignment.scale[axis] == 0 ? 1 : alignment.scale[axis];
}

/// What a unit's step along each of the world's axes adds to the coordinate.
Vec3 gradientOf(const Alignment& alignment, int axis)
{
    return (axis == 0 ? alignment.uAxis : alignment.vAxis) / scaleOf(alignment, axis);
}

Vec2 placeOf(const Alignment& alignment, const Vec3& point)
{
    return textureCoordinates(alignment, point, Vec2{1});
}

/// Shifts the image so that the point has these coordinates.
Alignment pinned(Alignment alignment, const Vec3& point, const Vec2& place)
{
    const Vec2 offset = alignment.offset + (place - placeOf(alignment, point));
    alignment.offset = {tidy(offset.x), tidy(offset.y)};
    return alignment;
}

/// The axis along which the texture is projected onto the face.
Vec3 throwOf(const Alignment& alignment)
{
    return glm::normalize(glm::cross(alignment.uAxis, alignment.vAxis));
}

Vec3 outwardThrowOf(const Alignment& alignment, const Vec3& normal)
{
    const Vec3 line = throwOf(alignment);
    return glm::dot(line, normal) < 0 ? -line : line;
}

/// The direction, projected onto the plane along the line.
Vec3 thrownOnto(const Vec3& normal, const Vec3& direction, const Vec3& line)
{
    return direction - line * (glm::dot(direction, normal) / glm::dot(line, normal));
}

Vec3 turnedAbout(const Vec3& axis, const Vec3& vector, double cosine, double sine)
{
    return vector * cosine + glm::cross(axis, vector) * sine + axis * (glm::dot(axis, vector) * (1 - cosine));
}

Alignment laidOutAfresh(const Alignment& alignment, const Plane& from, const Plane& to)
{
    const Alignment before = defaultAlignment(from.normal);
    const Alignment after = defaultAlignment(to.normal);
    const auto onFace = [&](const Vec3& direction) { return thrownOnto(from.normal, direction, throwOf(before)); };
    Alignment result = alignment;
    for (const int axis : {0, 1}) {
        Vec3& along = axisOf(result, axis);
        along = tidy(after.uAxis * glm::dot(along, onFace(before.uAxis)) +
                     after.vAxis * glm::dot(along, onFace(before.vAxis)));
    }
    const Vec3 origin = throwOf(before) * (from.distance / glm::dot(throwOf(before), from.normal));
    return pinned(result, Vec3{0}, placeOf(alignment, origin));
}

/// The least and the greatest coordinate.
std::pair<double, double> spanOf(const Alignment& alignment, std::span<const Vec3> corners, int axis)
{
    const auto along = [&](const Vec3& corner) { return placeOf(alignment, corner)[axis]; };
    const auto [low, high] = std::ranges::minmax(corners, {}, along);
    return {along(low), along(high)};
}

/// Puts the start of an image at the coordinate, with the smallest offset that does.
void startImageAt(Alignment& alignment, int axis, double coordinate, const Vec2& imageSize)
{
    alignment.offset[axis] = tidy(std::remainder(alignment.offset[axis] - coordinate, imageSize[axis]));
}

} // namespace

Plane planeOf(const Face& face)
{
    return Plane::through(face.points).value_or(Plane{});
}

Alignment alignmentOf(const Face& face)
{
    return alignmentOn(face, planeOf(face).normal);
}

Alignment carried(const Alignment& alignment, const Affine& affine, const Vec3& anchor)
{
    Alignment result = alignment;
    if (affine.isMove()) {
        return pinned(result, affine.offset, alignment.offset);
    }
    const glm::dmat3 forAxes = glm::transpose(glm::inverse(affine.linear));
    for (const int axis : {0, 1}) {
        Vec3& along = axisOf(result, axis);
        const Vec3 moved = forAxes * along;
        // A stretch goes into the scale, where a designer looks for it. Whole images have no scale but their axes.
        const double stretch = glm::length(along) / glm::length(moved);
        if (const double scale = tidy(scaleOf(alignment, axis) * stretch);
            !alignment.inImages && std::abs(stretch - 1) > 1e-9 && scale != 0) {
            result.scale[axis] = scale;
        }
        along = tidy(moved * (scaleOf(result, axis) / scaleOf(alignment, axis)));
    }
    return pinned(result, affine.apply(anchor), placeOf(alignment, anchor));
}

Alignment projected(const Alignment& alignment, const Plane& from, const Plane& to)
{
    const Vec3 line = outwardThrowOf(alignment, from.normal);
    const bool suits = glm::dot(line, to.normal) >= std::min(leastSquareness, glm::dot(line, from.normal) - 1e-9);
    return suits ? alignment : laidOutAfresh(alignment, from, to);
}

Alignment wrapped(const Alignment& alignment, const Plane& from, const Plane& to)
{
    const Vec3 across = glm::cross(from.normal, to.normal);
    const double sine = glm::length(across);
    if (sine < 1e-4) {
        return projected(alignment, from, to);
    }
    const Vec3 onSeam =
        (glm::cross(to.normal, across) * from.distance + glm::cross(across, from.normal) * to.distance) / (sine * sine);
    Affine fold;
    for (int axis = 0; axis < 3; ++axis) {
        fold.linear[axis] = turnedAbout(across / sine, axisVector(axis), glm::dot(from.normal, to.normal), sine);
    }
    fold.offset = onSeam - fold.linear * onSeam;
    return carried(alignment, fold, onSeam);
}

Face withPoints(Face face, const PlanePoints& points)
{
    if (const std::optional<Plane> plane = Plane::through(points); face.alignment && plane) {
        face.alignment = projected(alignmentOf(face), planeOf(face), *plane);
    }
    face.points = points;
    return face;
}

Face carried(Face face, const Affine& affine)
{
    if (!face.material.empty()) {
        face.alignment = carried(alignmentOf(face), affine, face.points[0]);
    }
    face.points = affine.apply(face.points);
    // An imported face keeps the alignment that it came with, even where that is the default.
    if (face.alignment && isBuiltInMaterial(face.material) && looksUnaligned(face)) {
        face.alignment.reset();
    }
    return face;
}

bool looksUnaligned(const Face& face)
{
    if (!face.alignment) {
        return true;
    }
    const Alignment& own = *face.alignment;
    const Alignment plain = defaultAlignment(planeOf(face).normal);
    return !own.inImages && std::ranges::all_of(std::array{0, 1}, [&](int axis) {
        const double shift =
            isBuiltInMaterial(face.material) ? std::remainder(own.offset[axis], builtInTexels) : own.offset[axis];
        return glm::length(gradientOf(own, axis) - gradientOf(plain, axis)) < 1e-9 && std::abs(shift) < 1e-6;
    });
}

void dropDefaultAlignment(Face& face)
{
    if (looksUnaligned(face) && face.alignment && glm::length(face.alignment->offset) < 1e-6 &&
        face.alignment->scale == Vec2{1}) {
        face.alignment.reset();
    }
}

Alignment inTexels(const Alignment& alignment, const Vec2& imageSize)
{
    Alignment texels = alignment;
    texels.inImages = false;
    for (const int axis : {0, 1}) {
        texels.scale[axis] = scaleOf(alignment, axis);
        if (alignment.inImages) {
            const double length = glm::length(axisOf(texels, axis));
            axisOf(texels, axis) /= length;
            texels.scale[axis] /= length * imageSize[axis];
            texels.offset[axis] *= imageSize[axis];
        }
    }
    return texels;
}

Alignment inUnitsOf(const Alignment& like, const Alignment& texels, const Vec2& imageSize)
{
    Alignment result = texels;
    result.inImages = like.inImages;
    for (const int axis : {0, 1}) {
        if (like.inImages) {
            axisOf(result, axis) = tidy(axisOf(result, axis) / (std::abs(texels.scale[axis]) * imageSize[axis]));
            result.scale[axis] = texels.scale[axis] < 0 ? -1 : 1;
            result.offset[axis] = tidy(texels.offset[axis] / imageSize[axis]);
        }
    }
    return result;
}

double turnOf(const Alignment& alignment, const Vec3& normal)
{
    const Vec3 line = outwardThrowOf(alignment, normal);
    const Vec3 down = defaultAlignment(line).vAxis;
    const double degrees =
        atan2Degrees(glm::dot(glm::cross(down, alignment.vAxis), line), glm::dot(down, alignment.vAxis));
    // The axes are exact to ten decimals, so the angle is exact to fewer.
    return wrapDegrees(std::round(degrees * 1e6) / 1e6) + 0.0;
}

Alignment turned(const Alignment& alignment, const Vec3& normal, double degrees, const Vec3& pivot)
{
    const Vec3 line = outwardThrowOf(alignment, normal);
    Alignment result = alignment;
    for (const int axis : {0, 1}) {
        axisOf(result, axis) = tidy(turnedAbout(line, axisOf(result, axis), cosDegrees(degrees), sinDegrees(degrees)));
    }
    // A `.map` measures its rotation about the opposite of the projection axis.
    result.rotation = wrapDegrees(tidy(alignment.rotation - degrees * glm::dot(line, throwOf(alignment))));
    return pinned(result, pivot, placeOf(alignment, pivot));
}

Alignment flipped(Alignment alignment, int axis)
{
    alignment.scale[axis] = -scaleOf(alignment, axis);
    alignment.offset[axis] = 0.0 - alignment.offset[axis];
    return alignment;
}

std::array<ImageAxis, 2> axesAsSeen(const Alignment& alignment, const Vec3& normal, const Orientation& look)
{
    // A face that runs along the line of sight, as a floor or a corridor's wall does, is seen off to its own side.
    constexpr double leastSlant = 0.3;
    const Vec3 sight = look.forward - normal * std::max(0.0, glm::dot(look.forward, normal) + leastSlant);
    const auto ratesAlong = [&](const Vec3& direction) {
        const Vec3 way = glm::normalize(thrownOnto(normal, direction, sight));
        return Vec2{glm::dot(way, glm::normalize(gradientOf(alignment, 0))),
                    glm::dot(way, glm::normalize(gradientOf(alignment, 1)))};
    };
    const Vec2 right = ratesAlong(look.right);
    const Vec2 up = ratesAlong(look.up);
    const int across = std::abs(right.x * up.y) + 1e-9 >= std::abs(right.y * up.x) ? 0 : 1;
    return {ImageAxis{across, right[across] < 0 ? -1.0 : 1.0}, ImageAxis{1 - across, up[1 - across] < 0 ? -1.0 : 1.0}};
}

Orientation uprightLookAt(const Vec3& normal)
{
    const Alignment plain = defaultAlignment(normal);
    return {glm::cross(plain.uAxis, plain.vAxis), plain.uAxis, -plain.vAxis};
}

double texelsPerUnit(const Alignment& alignment, int axis)
{
    return glm::length(gradientOf(alignment, axis));
}

Alignment fitted(Alignment alignment, std::span<const Vec3> corners, const Vec2& imageSize, const Vec2& repeats)
{
    for (const int axis : {0, 1}) {
        const auto [low, high] = spanOf(alignment, corners, axis);
        if (const double scale = tidy(scaleOf(alignment, axis) * (high - low) / (imageSize[axis] * repeats[axis]));
            scale != 0) {
            alignment.scale[axis] = scale;
        }
        startImageAt(alignment, axis, spanOf(alignment, corners, axis).first, imageSize);
    }
    return alignment;
}

Alignment justified(Alignment alignment, const Vec3& normal, std::span<const Vec3> corners, const Vec2& imageSize,
                    Justify side)
{
    if (side == Justify::Centre) {
        for (const int axis : {0, 1}) {
            const auto [low, high] = spanOf(alignment, corners, axis);
            startImageAt(alignment, axis, (low + high - imageSize[axis]) / 2, imageSize);
        }
        return alignment;
    }
    const auto [right, up] = axesAsSeen(alignment, normal, uprightLookAt(normal));
    const ImageAxis way = side == Justify::Left || side == Justify::Right ? right : up;
    const auto [low, high] = spanOf(alignment, corners, way.axis);
    const bool isFarSide = side == Justify::Right || side == Justify::Top;
    startImageAt(alignment, way.axis, isFarSide == (way.sense > 0) ? high : low, imageSize);
    return alignment;
}

} // namespace brushwalk
