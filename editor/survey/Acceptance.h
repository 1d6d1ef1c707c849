#pragma once

#include "editor/survey/Finding.h"

// An `accepted` entity marks a fault as intended. It covers what lies within its radius of its position, or of one of
// its further points, and nothing else.

namespace brushwalk {

/// The space that a map's `accepted` entities cover, for one kind of finding.
class AcceptedSpace {
public:
    struct Ball {
        Id marker = noId;
        Vec3 center{0};
        double radius = 0;
    };

    AcceptedSpace(const Map& map, FindingKind kind);

    /// `noId` for a point that is not covered.
    Id markerAt(const Vec3& point) const;
    /// How far outside the point lies: 0 or less when it is covered, and infinite when nothing is.
    double distanceTo(const Vec3& point) const;
    /// A finding that reaches beyond the space is shown at the point furthest outside it, since that part is new.
    /// Otherwise it is shown at `usual`. Returns an index into `points`.
    std::size_t pointToShow(std::span<const Vec3> points, std::size_t usual) const;

private:
    std::vector<Ball> m_balls;
};

/// What one entity covers; nothing for any other class.
std::vector<AcceptedSpace::Ball> ballsOf(const Entity& entity);

/// Adds an `accepted` entity that closely covers the finding, with an identity from `Map::newIdentity`. Removing that
/// entity reopens it.
MapChange acceptFinding(const Finding& finding, const Identity& identity, const std::string& reason = {});

/// Sets each finding's `acceptedBy` from the map as it is now, so that accepting needs no new survey.
void markAccepted(const Map& map, std::span<Finding> findings);

} // namespace brushwalk
