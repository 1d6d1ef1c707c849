#include "runtime/map/Affine.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Aligning.h"
#include "runtime/map/EntityTransform.h"
#include "runtime/map/Facing.h"
#include "runtime/map/Properties.h"
#include "runtime/map/Solids.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

Affine about(const Vec3& pivot, const glm::dmat3& linear)
{
    return {linear, pivot - linear * pivot};
}

bool keepsAxes(const glm::dmat3& linear)
{
    const auto isAlongOne = [](const Vec3& column) {
        return std::ranges::count(std::array{column.x, column.y, column.z}, 0.0) == 2;
    };
    return isAlongOne(linear[0]) && isAlongOne(linear[1]) && isAlongOne(linear[2]);
}

/// A swing or a spin snaps to the nearest axis, and reverses when that axis flips or in a mirror.
void turnSense(const Affine& affine, const Properties& given, Entity& entity)
{
    const Vec3 axis = affine.linear * axisVector(given.text("axis").front() - 'x');
    const int nearest = dominantAxis(axis);
    if (const std::string name(1, static_cast<char>('x' + nearest)); name != given.text("axis")) {
        entity.properties.setJson("axis", toJson(name));
    }
    for (const std::string_view key : {"angle", "spin"}) {
        const PropertyKey* const known = entity.definition().key(key);
        if (known != nullptr && given.matters(*known) && given.number(key) != 0 &&
            (axis[nearest] < 0) != affine.mirrors()) {
            entity.properties.setJson(key, toJson(-given.number(key)));
        }
    }
}

bool isMultipleOf(const Vec3& point, double step)
{
    return glm::round(point / step) * step == point;
}

/// Whether whole numbers stay whole.
bool keepsGrid(const Affine& affine)
{
    return std::ranges::all_of(std::array{affine.linear[0], affine.linear[1], affine.linear[2], affine.offset},
                               [](const Vec3& column) { return isMultipleOf(column, 1); });
}

/// A face's three points may lie anywhere in its plane, and so can leave the grid while its corners stay on it. Such a
/// face is given three of its corners to go by.
void keepPointsOnGrid(const Affine& affine, const ConvexSolid& solid, std::vector<Face>& faces)
{
    constexpr double finestGrid = 1.0 / 256;
    const auto landOnGrid = [&](const PlanePoints& points, double step) {
        return std::ranges::all_of(points, [&](const Vec3& point) { return isMultipleOf(affine.apply(point), step); });
    };
    for (const ConvexSolid::Side& side : solid.sides()) {
        PlanePoints& points = faces[side.face].points;
        if (landOnGrid(points, 1)) {
            continue;
        }
        const PlanePoints corners = pointsOf(solid.polygonOf(side));
        if (landOnGrid(corners, landOnGrid(points, finestGrid) ? 1 : finestGrid)) {
            points = corners;
        }
    }
}

} // namespace

double tidy(double number)
{
    constexpr double scale = 1e10;
    return std::abs(number) < 4 * worldLimit ? std::round(number * scale) / scale + 0.0 : number;
}

Vec3 tidy(const Vec3& point)
{
    return {tidy(point.x), tidy(point.y), tidy(point.z)};
}

Affine Affine::turning(const Vec3& pivot, int axis, double degrees)
{
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    glm::dmat3 linear{1};
    linear[first] = axisVector(first) * cosDegrees(degrees) + axisVector(second) * sinDegrees(degrees);
    linear[second] = axisVector(second) * cosDegrees(degrees) - axisVector(first) * sinDegrees(degrees);
    return about(pivot, linear);
}

Affine Affine::scaling(const Vec3& pivot, const Vec3& factors)
{
    return about(pivot, {axisVector(0) * factors.x, axisVector(1) * factors.y, axisVector(2) * factors.z});
}

Affine Affine::shearing(const Vec3& pivot, int axis, const Vec3& slant)
{
    glm::dmat3 linear{1};
    linear[axis] += slant;
    return about(pivot, linear);
}

Affine Affine::fitting(const Bounds& from, const Bounds& to)
{
    const Vec3 factors = glm::mix(Vec3{1}, to.size() / from.size(), glm::greaterThan(from.size(), Vec3{0}));
    return moving(to.min - from.min).after(scaling(from.min, factors));
}

Affine Affine::inverse() const
{
    const glm::dmat3 back = glm::inverse(linear);
    return {back, -(back * offset)};
}

PlanePoints Affine::apply(const PlanePoints& points) const
{
    const bool swaps = mirrors();
    return {apply(points[0]), apply(points[swaps ? 2 : 1]), apply(points[swaps ? 1 : 2])};
}

BrushShape Affine::apply(const BrushShape& shape) const
{
    if (const std::optional<Bounds> box = shape.asBox(); box && shape.solid() != nullptr && keepsAxes(linear)) {
        if (const std::string& material = shape.faces().front().material; material.empty() || !carriesTextures) {
            return BrushShape::box(Bounds::between(apply(box->min), apply(box->max)), material);
        }
    }
    std::vector<Face> faces = shape.faces();
    if (shape.solid() != nullptr && !keepsGrid(*this)) {
        keepPointsOnGrid(*this, *shape.solid(), faces);
    }
    for (Face& face : faces) {
        const PlanePoints points = apply(face.points);
        face = carriesTextures ? carried(std::move(face), *this) : withPoints(std::move(face), points);
    }
    // A box whose textures still have the default alignment under texture lock is saved in its short form.
    if (faces.size() == 6 && !faces.front().material.empty() && std::ranges::all_of(faces, looksUnaligned)) {
        std::vector<Face> plain = faces;
        for (Face& face : plain) {
            face.alignment.reset();
        }
        if (BrushShape candidate = shape.withFaces(std::move(plain));
            candidate.asBox() && candidate.solid() != nullptr) {
            return candidate;
        }
    }
    return shape.withFaces(std::move(faces));
}

bool Affine::keepsUpright() const
{
    return tidy(Vec3{linear[0].y, linear[2].y, glm::length(horizontal(linear[1]))}) == Vec3{0};
}

Patch Affine::apply(Patch patch) const
{
    if (std::optional<TerrainTile>& tile = patch.terrain) {
        tile->lattice.origin = apply(tile->lattice.origin);
        for (Vec2* side : {&tile->lattice.across, &tile->lattice.along}) {
            const Vec3 moved = tidy(linear * Vec3{side->x, 0, side->y});
            *side = {moved.x, moved.z};
        }
        std::ranges::for_each(tile->heights, [&](double& height) { height = tidy(height * linear[1].y); });
    }
    for (std::vector<Patch::ControlPoint>& row : patch.rows) {
        for (Patch::ControlPoint& point : row) {
            point.position = apply(point.position);
        }
        if (mirrors()) {
            std::ranges::reverse(row);
        }
    }
    return patch;
}

Entity Affine::apply(Entity entity) const
{
    if (entity.position || entity.role() == Role::Spawn || entity.role() == Role::Actor) {
        entity.position = apply(entity.origin());
        entity.yaw = facesByKeys(entity) || isMove() ? entity.yaw : turnedYaw(linear, entity.yaw);
    }
    if (isMove()) {
        return entity;
    }
    const Entity before = entity;
    const Properties given(before);
    const auto direction = [&](const Vec3& vector) { return toJson(tidy(linear * vector)); };
    for (const PropertyKey& key : before.definition().keys) {
        if (key.type == PropertyKey::Type::Offset && before.properties.vec3(key.name)) {
            // A mirror reverses the direction of a rotation.
            const double sense = key.name == "turnAxis" && mirrors() ? -1 : 1;
            entity.properties.setJson(key.name, direction(given.vector(key.name) * sense));
        } else if (key.type == PropertyKey::Type::Path && !given.path(key.name).empty()) {
            entity.properties.setJson(key.name, jsonArray(given.path(key.name), direction));
        }
    }
    if (const PropertyKey* axis = before.definition().key("axis"); axis != nullptr && given.matters(*axis)) {
        if (before.definition().key("spin") == nullptr || given.number("spin") != 0) {
            turnSense(*this, given, entity);
        }
    }
    return entity;
}

} // namespace brushwalk
