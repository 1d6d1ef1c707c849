#pragma once

#include "editor/survey/SurveyWorld.h"
#include "runtime/collision/Facets.h"

namespace brushwalk::surveying {

/// A convex piece of what is no fixed solid, and yet has to be kept clear of to get by: lava, a volume that acts on a
/// touch, or a door at one end of its way.
struct Barrier {
    /// The brush, or else the entity.
    Id id = noId;
    /// Shared by the pieces of one part, and of doors that open together. `noId` for what nobody ever gets through.
    Id group = noId;
    bool isBody = false;
    Collider collider;
    Pose pose;

    Bounds bounds() const { return pose.apply(collider.bounds()); }
    std::vector<Facet> sides(const Map& map) const;
    bool holds(const Sweep& body) const { return collider.meet(body, pose).has_value(); }
};

/// By rising id.
std::vector<Barrier> barriersOf(const SurveyWorld& level);

} // namespace brushwalk::surveying
