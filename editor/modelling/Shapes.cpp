#include "editor/modelling/Shapes.h"

#include "editor/modelling/Carving.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/ConvexHull.h"

#include <cmath>

#include <algorithm>

namespace brushwalk {
namespace {

/// The corners of each brush, in a box from the origin to `size`: across, up, and along the heading.
using Pieces = std::vector<std::vector<Vec3>>;

constexpr int mostSteps = 256;

/// To a thousandth, so that files stay readable. Corners that are shared are rounded alike.
double rounded(double length)
{
    return std::round(length * 1000) / 1000;
}

/// A regular polygon with a side at the bottom, stretched to fill the rectangle.
std::vector<Vec2> ring(int sides, const Vec2& size)
{
    std::vector<Vec2> corners;
    Vec2 low{1};
    Vec2 high{-1};
    for (int side = 0; side < sides; ++side) {
        const double degrees = 360.0 * (side + 0.5) / sides;
        corners.emplace_back(sinDegrees(degrees), -cosDegrees(degrees));
        low = glm::min(low, corners.back());
        high = glm::max(high, corners.back());
    }
    for (Vec2& corner : corners) {
        corner = (corner - low) / (high - low) * size;
    }
    return corners;
}

std::vector<Vec3> upright(std::span<const Vec2> plan, double bottom, double top)
{
    std::vector<Vec3> corners;
    for (const Vec2& corner : plan) {
        corners.insert(corners.end(),
                       {{rounded(corner.x), bottom, rounded(corner.y)}, {rounded(corner.x), top, rounded(corner.y)}});
    }
    return corners;
}

std::vector<Vec3> lengthwise(std::span<const Vec2> section, double length)
{
    std::vector<Vec3> corners;
    for (const Vec2& corner : section) {
        corners.insert(corners.end(),
                       {{rounded(corner.x), rounded(corner.y), 0}, {rounded(corner.x), rounded(corner.y), length}});
    }
    return corners;
}

std::vector<Vec3> cornersOf(const Bounds& box)
{
    std::vector<Vec3> corners(8);
    for (int corner = 0; corner < 8; ++corner) {
        corners[corner] = box.corner(corner);
    }
    return corners;
}

std::vector<Vec3> cylinderOrCone(const ShapeOptions& options, const Vec3& size)
{
    std::vector<Vec3> corners = options.lying ? lengthwise(ring(options.sides, {size.x, size.y}), size.z)
                                              : upright(ring(options.sides, {size.x, size.z}), 0, size.y);
    if (options.kind == ShapeKind::Cone) {
        const int axis = options.lying ? 2 : 1;
        std::erase_if(corners, [&](const Vec3& corner) { return corner[axis] > 0; });
        corners.push_back(size * (0.5 + axisVector(axis) * 0.5));
    }
    return corners;
}

std::vector<Vec3> sphere(int sides, const Vec3& size)
{
    // An even number of bands gives an equator, which fills the box.
    const int bands = 2 * ((sides + 3) / 4);
    std::vector<Vec3> corners;
    for (int band = 0; band <= bands; ++band) {
        const double degrees = 180.0 * band / bands;
        for (const Vec2& around : ring(sides, Vec2{2})) {
            const Vec2 spread = (around - 1.0) * sinDegrees(degrees);
            corners.push_back((Vec3{spread.x, cosDegrees(degrees), spread.y} + 1.0) * size / 2.0);
        }
    }
    return corners;
}

/// Half a ring on two legs, whose outside fills the box so that it fits a square opening in a wall.
Result<Pieces> arch(const ShapeOptions& options, const Vec3& size)
{
    const double thickness = options.thickness;
    const Vec2 radii{size.x / 2 - thickness, std::min(size.x / 2, size.y) - thickness};
    if (radii.x <= 0 || radii.y <= 0) {
        return refusal("is too small for its thickness");
    }
    const double spring = size.y - thickness - radii.y;
    Pieces pieces{cornersOf({Vec3{0}, {thickness, size.y, size.z}}), cornersOf({{size.x - thickness, 0, 0}, size})};
    const int segments = std::max(2, options.sides / 2);
    const auto inner = [&](int index) {
        return Vec2{size.x / 2, spring} +
               radii * Vec2{cosDegrees(180.0 * index / segments), sinDegrees(180.0 * index / segments)};
    };
    for (int index = 0; index < segments; ++index) {
        pieces.push_back(lengthwise(
            std::array{inner(index), inner(index + 1), Vec2{inner(index).x, size.y}, Vec2{inner(index + 1).x, size.y}},
            size.z));
    }
    return pieces;
}

/// Rounded down, so that no step is a hair over the riser.
double heightOfStep(int step, int count, double height)
{
    return step == count ? height : std::floor(height * step / count * 1024) / 1024;
}

Pieces stairs(int count, const Vec3& size)
{
    Pieces pieces;
    for (int step = 0; step < count; ++step) {
        pieces.push_back(
            cornersOf({{0, 0, rounded(size.z * step / count)},
                       {size.x, heightOfStep(step + 1, count, size.y), rounded(size.z * (step + 1) / count)}}));
    }
    return pieces;
}

/// It starts beside the post, going along the heading.
Result<Pieces> spiral(const ShapeOptions& options, int count, const Vec3& size)
{
    const Vec2 half = Vec2{size.x, size.z} / 2.0;
    const double turn = std::abs(options.winding) / count;
    if (options.thickness >= std::min(half.x, half.y)) {
        return refusal("is too narrow for its post");
    }
    if (turn > 90 || turn < 1) {
        return refusal(turn < 1 ? "turns through too small an angle"
                                : "needs more height for its winding: a step can turn 90 degrees at most");
    }
    const auto direction = [&](double degrees) {
        return Vec2{std::copysign(1.0, options.winding) * cosDegrees(degrees), sinDegrees(degrees)};
    };
    Pieces pieces;
    std::vector<Vec2> post = ring(8, Vec2{2 * options.thickness});
    std::ranges::for_each(post, [&](Vec2& corner) { corner += half - options.thickness; });
    pieces.push_back(upright(post, 0, size.y));
    for (int step = 0; step < count; ++step) {
        std::vector<Vec2> plan{half};
        for (const double share : {0.0, 0.5, 1.0}) {
            plan.push_back(half + half * direction(turn * (step + share)));
        }
        pieces.push_back(upright(plan, heightOfStep(step, count, size.y), heightOfStep(step + 1, count, size.y)));
    }
    return pieces;
}

Result<Pieces> piecesOf(const ShapeOptions& options, const Vec3& size, const Player& player)
{
    const double steps = std::ceil(size.y / options.riserFor(player) - 1e-9);
    switch (options.kind) {
    case ShapeKind::Wedge:
        return Pieces{{{0, 0, 0}, {size.x, 0, 0}, {0, 0, size.z}, {size.x, 0, size.z}, {0, size.y, size.z}, size}};
    case ShapeKind::Cylinder:
    case ShapeKind::Cone:
        return Pieces{cylinderOrCone(options, size)};
    case ShapeKind::Sphere:
        return Pieces{sphere(options.sides, size)};
    case ShapeKind::Arch:
        return arch(options, size);
    case ShapeKind::Stairs:
    case ShapeKind::Spiral:
        if (steps > mostSteps) {
            return refusal("would have more than " + std::to_string(mostSteps) + " steps");
        }
        return options.kind == ShapeKind::Stairs ? stairs(static_cast<int>(steps), size)
                                                 : spiral(options, static_cast<int>(steps), size);
    default:
        return Pieces{cornersOf({Vec3{0}, size})};
    }
}

} // namespace

double ShapeOptions::riserFor(const Player& player) const
{
    return riser > 0 ? riser : std::ldexp(1.0, std::ilogb(std::max(player.stepHeight, 1.0)));
}

Result<std::vector<BrushShape>> makeShape(const ShapeOptions& options, const Bounds& box, const Vec3& heading,
                                          const Player& player, const std::string& material)
{
    const BrushShape whole = BrushShape::box(box, material);
    if (whole.solid() == nullptr) {
        return refusal(std::string(describe(whole.fault())));
    }
    if (options.kind == ShapeKind::Box || options.kind == ShapeKind::Room) {
        return options.kind == ShapeKind::Box ? std::vector{whole} : hollowed(whole, options.thickness);
    }
    const Vec3 right = glm::cross(heading, worldUp);
    const Vec3 size{glm::dot(glm::abs(right), box.size()), box.size().y, glm::dot(glm::abs(heading), box.size())};
    const Vec3 origin = glm::mix(box.min, box.max, glm::lessThan(right + heading, Vec3{0}));
    Result<Pieces> pieces = piecesOf(options, size, player);
    if (!pieces) {
        return std::unexpected(pieces.error());
    }
    std::vector<BrushShape> shapes;
    for (std::vector<Vec3>& corners : *pieces) {
        for (Vec3& corner : corners) {
            corner = origin + right * corner.x + worldUp * corner.y + heading * corner.z;
        }
        const Result<BrushShape> shape = hullOf(std::move(corners), material);
        if (!shape) {
            return std::unexpected(shape.error());
        }
        shapes.push_back(*shape);
    }
    return shapes;
}

} // namespace brushwalk
