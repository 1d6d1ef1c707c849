#include "editor/survey/Beyond.h"

namespace brushwalk::surveying {
namespace {

/// In plan: this far past the face of a slanted door, on the side away from `from`.
Vec3 pastSlantedLeaf(const Part& door, const Plane& face, const Bounds& shut, const Vec3& from, double distance)
{
    const double depth = std::abs(face.heightOf(door.drawn.center())) + distance;
    return horizontal(shut.center() + face.normal * std::copysign(depth, glm::dot(shut.center() - from, face.normal)));
}

/// Straight on through the flat side of a body, or the nearest side of a volume.
std::optional<Vec3> pointBeyondInFlight(const SurveyWorld& level, const Part& part, const Bounds& box, const Vec3& from)
{
    const Vec3 inset = glm::min(box.size() / 2.0, Vec3{level.cell / 2 + 2});
    const Vec3 way = glm::clamp(from, box.min, box.max) - from;
    const int axis = part.hasBody() ? dominantAxis(1.0 / glm::max(box.size(), 1.0)) : dominantAxis(way);
    Vec3 point = glm::clamp(from, box.min + inset, glm::max(box.min + inset, box.max - inset));
    if (const auto leaf = level.slantedLeaves.find(part.id); leaf != level.slantedLeaves.end()) {
        return pastSlantedLeaf(part, leaf->second, box, from, level.cell) + worldUp * point.y;
    }
    point[axis] = way[axis] > 0 ? box.max[axis] + level.cell : box.min[axis] - level.cell;
    return way[axis] != 0 ? std::optional(point) : std::nullopt;
}

} // namespace

std::optional<Vec3> pointBeyond(const SurveyWorld& level, const Part& part, const Vec3& from)
{
    const Vec3 size = part.drawn.size();
    if (part.hasBody() ? !level.latches.isPhysical(part) : part.volume.empty()) {
        return std::nullopt;
    }
    const Bounds shut = level.shutPoseOf(part).apply(part.drawn);
    if (level.player().flies()) {
        return part.kind != Part::Kind::Runner ? pointBeyondInFlight(level, part, shut, from) : std::nullopt;
    }
    if (!part.hasBody()) {
        Vec3 point = glm::clamp(from, part.drawn.min, part.drawn.max);
        point.y = from.y;
        const int axis = dominantAxis(point - from);
        const double way = point[axis] - from[axis];
        point[axis] += std::copysign(size[axis] + level.cell, way);
        return way != 0 ? std::optional(point) : std::nullopt;
    }
    const bool isUpright = part.kind == Part::Kind::Door && !level.isFloor(part);
    if (const auto leaf = level.slantedLeaves.find(part.id); isUpright && leaf != level.slantedLeaves.end()) {
        return pastSlantedLeaf(part, leaf->second, shut, from, 1.25 * level.cell) + worldUp * from.y;
    }
    const Bounds range = isUpright ? shut : part.track.rangeOf(part.drawn);
    const Vec3 inset = glm::min(range.size() / 2.0, Vec3{level.cell});
    Vec3 point = horizontal(glm::clamp(from, range.min + inset, glm::max(range.min + inset, range.max - inset))) +
                 worldUp * from.y;
    if (const int thin = size.x < size.z ? 0 : 2; size[thin] <= level.cell) {
        point[thin] =
            shut.center()[thin] + std::copysign(size[thin] / 2 + level.cell, shut.center()[thin] - from[thin]);
    }
    return point;
}

} // namespace brushwalk::surveying
