#pragma once

#include "runtime/map/Map.h"

#include <compare>

// Where faces of two brushes overlap in one plane, that of the brush which is later in the draw order shows.

namespace brushwalk {

struct DrawOrder {
    /// The brush's id, unless it states a `drawOrder`, as a piece does to keep the place of what it was cut from.
    double place = 0;
    Id id = noId;

    auto operator<=>(const DrawOrder&) const = default;
};

DrawOrder drawOrderOf(const Brush& brush);
void setDrawOrder(Brush& brush, double place);
/// The brushes sorted by draw order, the earliest first.
std::vector<const Brush*> inDrawOrder(const Objects<Brush>& brushes);

// The brushes given to these must have solids.

/// The side that the brush shows flush with this face, and that overlaps it; null for none.
const ConvexSolid::Side* sideFlushWith(const Polygon& face, const Vec3& normal, const Brush& brush);
bool haveFlushFaces(const Brush& first, const Brush& second);
/// Convex parts that make up what the flush faces of these brushes leave of the face.
std::vector<Polygon> partsBeside(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes);

} // namespace brushwalk
