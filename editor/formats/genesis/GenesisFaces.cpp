#include "editor/formats/genesis/GenesisFaces.h"

#include "editor/modelling/Carving.h"
#include "runtime/map/Solids.h"

#include <algorithm>

namespace brushwalk::genesis {
namespace {

/// How far a corner may have drifted. The original editor takes twice this for being on a plane.
constexpr double drift = 0.05;

double withoutDrift(double coordinate)
{
    const double whole = std::round(coordinate);
    return (std::abs(coordinate - whole) < drift ? whole : std::round(coordinate * 1000) / 1000) + 0.0;
}

std::pair<Vec3, Vec3> lockedAxes(const StoredFace& face, const Vec3& normal, double sine, double cosine)
{
    const Vec3 away = normal[dominantAxis(normal)] > 0 ? -normal : normal;
    const Quaternion towardsZ =
        away.z < -1 + 1e-6 ? turnAbout({1, 0, 0}, 180) : glm::normalize(Quaternion(1 + away.z, away.y, -away.x, 0));
    const glm::dmat3 turn = face.textureTurn.value_or(glm::mat3_cast(towardsZ));
    return {turn * Vec3{cosine, sine, 0}, turn * Vec3{-sine, cosine, 0}};
}

Alignment alignmentOf(const StoredFace& face, const Vec3& normal)
{
    const double sine = sinDegrees(-face.rotation);
    const double cosine = cosDegrees(-face.rotation);
    const Vec2 scale{face.scale.x == 0 ? 1 : face.scale.x, face.scale.y == 0 ? 1 : face.scale.y};
    const Vec3 size = glm::abs(normal);
    std::pair<Vec3, Vec3> axes{{cosine, sine, 0}, {sine, -cosine, 0}};
    Vec2 offset = face.shift;
    if ((face.flags & faceFlag::textureLocked) != 0) {
        axes = lockedAxes(face, normal, sine, cosine);
        offset -= Vec2{glm::dot(face.textureOrigin, axes.first), glm::dot(face.textureOrigin, axes.second)} / scale;
    } else if (size.x >= size.y && size.x >= size.z) {
        axes = {{0, sine, cosine}, {0, -cosine, sine}};
    } else if (size.y >= size.z) {
        axes = {{cosine, 0, sine}, {-sine, 0, cosine}};
    }
    return {axes.first + 0.0, axes.second + 0.0, offset + 0.0, scale, face.rotation};
}

Vec3 normalThrough(const PlanePoints& points)
{
    return Plane::through(points).value_or(Plane{}).normal;
}

} // namespace

std::optional<PlanePoints> PlaneFinder::planeOf(Polygon corners)
{
    std::ranges::reverse(corners);
    const std::optional<Plane> stated = corners.size() >= 3 ? Plane::through(pointsOf(corners)) : std::nullopt;
    if (!stated) {
        return std::nullopt;
    }
    const auto holdsCorners = [&](const Plane& plane) {
        return std::ranges::all_of(corners, [&](const Vec3& point) { return std::abs(plane.heightOf(point)) < drift; });
    };
    const int axis = dominantAxis(stated->normal);
    const double side = std::copysign(1.0, stated->normal[axis]);
    const double place = averageOf(corners)[axis];
    if (holdsCorners({axisVector(axis), place})) {
        return Plane{axisVector(axis) * side + 0.0, withoutDrift(place * side)}.points();
    }

    constexpr double nearlyParallel = 0.005;
    const double key = glm::dot(glm::abs(stated->normal), Vec3{1, 0.61, 0.23});
    for (const auto& [near, known] : std::ranges::subrange(m_slanted.lower_bound(key - nearlyParallel),
                                                           m_slanted.upper_bound(key + nearlyParallel))) {
        if (const double likeness = glm::dot(known.first.normal, stated->normal);
            std::abs(likeness) > 1 - nearlyParallel && holdsCorners(known.first)) {
            return likeness > 0 ? known.second : flipped(known.second);
        }
    }
    PlanePoints points = pointsOf(corners);
    PlanePoints tidied = points;
    for (Vec3& point : tidied) {
        point = {withoutDrift(point.x), withoutDrift(point.y), withoutDrift(point.z)};
    }
    if (const std::optional<Plane> plane = Plane::through(tidied);
        plane && holdsCorners(*plane) && glm::dot(plane->normal, stated->normal) > 1 - nearlyParallel) {
        points = tidied;
    }
    m_slanted.emplace(key, std::pair(Plane::through(points).value_or(*stated), points));
    return points;
}

Face faceOf(const StoredFace& stored, const PlanePoints& plane)
{
    const bool hasHoles = (stored.flags & (faceFlag::transparent | faceFlag::mirror)) == faceFlag::transparent;
    // At 45 degrees rounding chooses the axes, so the choice is made on the corners as they were stored.
    const Polygon& corners = stored.points;
    const std::optional<Plane> stated = Plane::through({corners[2], corners[1], corners[0]});
    const bool agrees = stated && glm::dot(stated->normal, normalThrough(plane)) > 0.9999;
    return {.points = plane,
            .material = (hasHoles && !stored.texture.empty() ? "{" : "") + stored.texture,
            .surface = (stored.flags & faceFlag::sky) != 0 ? Surface::Sky : Surface::Normal,
            .alignment = alignmentOf(stored, agrees ? stated->normal : normalThrough(plane))};
}

Contents contentsOf(const StoredBrush& leaf)
{
    constexpr std::array<std::pair<std::uint32_t, Contents>, 9> meanings{{
        {brushFlag::solid, contents::solid},
        {brushFlag::window, contents::window | contents::translucent | contents::detail},
        {brushFlag::wavy, contents::wavy},
        {brushFlag::detail, contents::detail},
        {brushFlag::empty, contents::empty},
        {brushFlag::clip, contents::clip | contents::detail},
        {brushFlag::sheet, contents::detail},
        {brushFlag::hint, contents::hint},
        {brushFlag::area, contents::area},
    }};
    Contents found = leaf.flags & brushFlag::user;
    for (const auto& [flag, meaning] : meanings) {
        found |= leaf.has(flag) ? meaning : 0;
    }
    if ((found & (contents::blocking | contents::hint | contents::area)) == 0) {
        // The engine's own game gives the first two user bits these meanings.
        const bool isLava = (found & (contents::user1 << 1)) != 0;
        found |= contents::empty | (isLava ? contents::lava : ((found & contents::user1) != 0 ? contents::water : 0));
    }
    const bool isSeenThrough = std::ranges::any_of(leaf.faces, [](const StoredFace& face) {
        return (face.flags & (faceFlag::transparent | faceFlag::mirror)) == faceFlag::transparent;
    });
    return found | (isSeenThrough ? contents::translucent : 0);
}

void showAsSheet(std::vector<Face>& faces)
{
    for (std::size_t index = 1; index < faces.size(); ++index) {
        Face& face = faces[index];
        if (glm::dot(normalThrough(face.points), normalThrough(faces.front().points)) < -0.999) {
            face = {face.points, faces.front().material, faces.front().surface, faces.front().alignment};
        } else {
            face.surface = Surface::Hidden;
        }
    }
}

} // namespace brushwalk::genesis
