#include "runtime/map/Brush.h"

namespace brushwalk {
namespace {

/// Empty unless the faces are a box's in their usual order, with one material and nothing else of their own.
std::optional<Bounds> plainBoxOf(std::span<const Face> faces)
{
    if (faces.size() != 6) {
        return std::nullopt;
    }
    const std::array<Plane, 6> sides = planesOf({});
    Face plain{.material = faces.front().material};
    Bounds bounds;
    for (int index = 0; index < 6; ++index) {
        const Face& face = faces[index];
        const std::optional<Plane> plane = Plane::through(face.points);
        plain.points = face.points;
        if (face != plain || !plane || plane->normal != sides[index].normal) {
            return std::nullopt;
        }
        (index % 2 == 0 ? bounds.min : bounds.max)[index / 2] = face.points[0][index / 2];
    }
    return bounds;
}

} // namespace

BrushShape::BrushShape(std::vector<Face> faces)
{
    std::vector<std::optional<Plane>> planes;
    planes.reserve(faces.size());
    for (const Face& face : faces) {
        planes.push_back(Plane::through(face.points));
    }
    m_data = std::make_shared<const Data>(Data{std::move(faces), ConvexSolid::enclosedBy(planes)});
}

BrushShape BrushShape::box(const Bounds& bounds, const std::string& material)
{
    std::vector<Face> faces;
    faces.reserve(6);
    for (const Plane& plane : planesOf(bounds)) {
        faces.push_back({.points = plane.points(), .material = material});
    }
    BrushShape shape(std::move(faces));
    shape.m_madeAsBox = true;
    return shape;
}

std::optional<Bounds> BrushShape::asBox() const
{
    return m_madeAsBox ? plainBoxOf(faces()) : std::nullopt;
}

BrushShape BrushShape::withFaces(std::vector<Face> faces) const
{
    // It will be saved as a box, so it takes the points that it will have when it is read again.
    if (const std::optional<Bounds> bounds = m_madeAsBox ? plainBoxOf(faces) : std::nullopt) {
        return box(*bounds, faces.front().material);
    }
    BrushShape shape(std::move(faces));
    shape.m_madeAsBox = m_madeAsBox;
    return shape;
}

BrushShape BrushShape::moved(const Vec3& offset) const
{
    std::vector<Face> changed = faces();
    for (Face& face : changed) {
        for (Vec3& point : face.points) {
            point += offset;
        }
    }
    return withFaces(std::move(changed));
}

BrushShape BrushShape::withFacePushed(int face, double distance) const
{
    std::vector<Face> changed = faces();
    const std::optional<Plane> plane = Plane::through(changed.at(face).points);
    if (!plane) {
        return *this;
    }
    // Duplicates of the plane move too, or one would still bound the brush at the old place.
    for (Face& candidate : changed) {
        if (const std::optional<Plane> own = Plane::through(candidate.points); own && own->coincidesWith(*plane)) {
            for (Vec3& point : candidate.points) {
                point += plane->normal * distance;
            }
        }
    }
    return withFaces(std::move(changed));
}

std::vector<std::string> Patch::materials() const
{
    return terrain && !terrain->secondMaterial.empty() ? std::vector{material, terrain->secondMaterial}
                                                       : std::vector{material};
}

} // namespace brushwalk
