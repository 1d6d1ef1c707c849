#include "runtime/map/Texturing.h"

namespace brushwalk {

Alignment defaultAlignment(const Vec3& normal)
{
    // The margin keeps rounding from choosing differently for two faces at 45 degrees.
    constexpr double margin = 1e-6;
    const Vec3 size = glm::abs(normal);
    if (size.y + margin >= std::max(size.x, size.z)) {
        return {.uAxis = {1, 0, 0}, .vAxis = {0, 0, normal.y > 0 ? 1 : -1}};
    }
    const Vec3 right =
        size.x + margin >= size.z ? Vec3{0, 0, normal.x > 0 ? -1 : 1} : Vec3{normal.z > 0 ? 1 : -1, 0, 0};
    return {.uAxis = right, .vAxis = {0, -1, 0}};
}

Alignment alignmentOn(const Face& face, const Vec3& normal)
{
    if (face.alignment) {
        const Vec3 along = glm::cross(face.alignment->uAxis, face.alignment->vAxis);
        if (std::abs(glm::dot(along, normal)) > 1e-6 * glm::length(along)) {
            return *face.alignment;
        }
    }
    return defaultAlignment(normal);
}

Vec2 textureCoordinates(const Alignment& alignment, const Vec3& point, const Vec2& imageSize)
{
    const Vec2 scale{alignment.scale.x == 0 ? 1 : alignment.scale.x, alignment.scale.y == 0 ? 1 : alignment.scale.y};
    const Vec2 place =
        Vec2{glm::dot(point, alignment.uAxis), glm::dot(point, alignment.vAxis)} / scale + alignment.offset;
    return alignment.inImages ? place : place / imageSize;
}

} // namespace brushwalk
