#pragma once

#include "runtime/map/Affine.h"

namespace brushwalk {

/// The size of an entity's brushes, before and after they were transformed.
struct MemberSizes {
    Vec3 before{0};
    Vec3 after{0};
};

/// As `Affine::apply`, with the directions that it leaves: those in an imported entity's keys, and those that are not
/// stated at all. `members` is empty for a point.
Entity transformedEntity(const Entity& original, const Affine& affine, const std::optional<MemberSizes>& members);

/// The yaw stays as it is where the direction would become upright.
double turnedYaw(const glm::dmat3& linear, double yaw);

} // namespace brushwalk
