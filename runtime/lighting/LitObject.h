#pragma once

#include "runtime/lighting/Sheet.h"

namespace brushwalk {

/// The sheets of one brush, patch or entity. An edit that changes which they are makes a new one.
struct LitObject {
    /// A triangle of a curve, or a convex part of one.
    struct Piece {
        /// Among the object's sheets. Empty where a brush covers it.
        std::optional<std::uint32_t> sheet;
        std::uint32_t triangle = 0;
        /// Anticlockwise seen from its side. Empty for all of the triangle.
        Polygon part;

        bool operator==(const Piece&) const = default;
    };
    struct Side {
        /// Among the object's sheets, from the first up to the end.
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        bool isSky = false;
        /// What other brushes cover of a face that has sheets elsewhere.
        std::vector<Polygon> covered;
        /// Of a curve's side, unless one sheet has all of it.
        std::vector<Piece> pieces;

        bool operator==(const Side&) const = default;
    };

    Id id = noId;
    Bounds bounds;
    /// A hash of all that it has of its own and that bears on light.
    std::uint64_t stamp = 0;
    /// Whether it has a say in the light of other objects.
    bool isScenery = false;
    /// Whether it is a brush of a door or the like. Only its glow has a say, from where it was built.
    bool isOfModel = false;
    double luxelSize = 0;

    bool isLaidOut = false;
    std::vector<std::shared_ptr<Sheet>> sheets;
    /// By the index of a brush's face. A patch has its front, and then any back.
    std::vector<Side> sides;
    /// Another has taken its place, so a chunk that draws it must be built again.
    bool isRetired = false;

    std::span<const std::shared_ptr<Sheet>> sheetsOf(int face) const
    {
        return std::span(sheets).subspan(sides[face].first, sides[face].end - sides[face].first);
    }

    /// The same, not yet laid out.
    LitObject blank() const { return {id, bounds, stamp, isScenery, isOfModel, luxelSize}; }
};

} // namespace brushwalk
