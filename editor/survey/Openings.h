#pragma once

#include "editor/survey/Barriers.h"
#include "editor/survey/Graph.h"

namespace brushwalk::surveying {

/// A gap beside a brush's edge that the body fits, but so tightly that steps of one cell could miss it.
struct Opening {
    /// What makes it tight: fixed solids alone, or a barrier that blocks, or one that acts on a touch.
    enum class Side : std::uint8_t { Solid, Body, Volume };
    /// The body's position in the middle of the gap.
    Vec3 middle{0};
    /// Its position just before the gap.
    Vec3 mouth{0};
    /// The way in. For a gap in a floor it is straight down.
    Vec3 inwards{0};
    /// From the mouth to just past the brush; 0 if steps get there. A step may end in a cell whose node is out of line,
    /// where a barrier lets the body in or the cells are wide.
    double length = 0;
    Side side = Side::Solid;
    /// Beside a barrier: the crouched body touches nothing from the mouth to the end.
    bool isClear = false;

    /// It is fallen through.
    bool isDrop(const SurveyWorld& level) const
    {
        return !level.player().flies() && inwards == -worldUp && length == 0;
    }
    Vec3 end() const { return mouth + inwards * length; }
    /// Most such are of no use, and each try multiplies the windows. So they are left to the `Squeezes`.
    bool isOnDemandFrom(const Node& node) const { return side == Side::Body || (side == Side::Volume && node.window); }
    bool isInSightOf(const SurveyWorld& level, const Node& node) const;
    /// That of a body at its mouth. Openings with equal keys count as one.
    Key key(const SurveyWorld& level) const;
    bool operator==(const Opening&) const = default;
};

/// Around the mouths that are gone to from the node.
Bounds mouthsNear(const SurveyWorld& level, const Node& node);

/// From the body's centre to its furthest point in the direction.
double extentAlong(const Body& body, const Vec3& direction);
/// The stretches of the line on which the body fits, each by its two ends. Each convex piece blocks one.
std::vector<std::pair<Vec3, Vec3>> freeStretches(const Body& body, const Vec3& from, const Vec3& to);
/// How far from an edge its openings are looked for.
Vec3 probingReach(const SurveyWorld& level);

/// Those between the sides of a fixed solid and any other.
std::vector<Opening> openingsBeside(const SurveyWorld& level, std::span<const Facet> sides, const Bounds& bounds);
/// Those that have one of the `near` barriers on a side. The sides are of `own`, or else of a fixed solid.
std::vector<Opening> openingsPast(const SurveyWorld& level, std::span<const Facet> sides, const Bounds& bounds,
                                  std::vector<const Barrier*> near, const Barrier* own);

} // namespace brushwalk::surveying
