#pragma once

#include "runtime/geometry/Angles.h"
#include "runtime/map/Affine.h"

// Texture alignment on a face. Clockwise, left and right are as seen from outside the face.

namespace brushwalk {

/// What the face shows: its own alignment, or the default.
Alignment alignmentOf(const Face& face);
Plane planeOf(const Face& face);

/// Texture lock: each transformed point keeps its texture coordinates. They agree best around `anchor`.
Alignment carried(const Alignment& alignment, const Affine& affine, const Vec3& anchor);
/// For a face in another plane: as it is, unless that would stretch or mirror the image; otherwise with the same
/// offset, scale and turn, laid out as that plane's default is.
Alignment projected(const Alignment& alignment, const Plane& from, const Plane& to);
/// For a face in another plane, so that the image runs on unbroken where the two planes meet.
Alignment wrapped(const Alignment& alignment, const Plane& from, const Plane& to);

/// The face in the plane of other points, with its alignment `projected`.
Face withPoints(Face face, const PlanePoints& points);
/// The face at its transformed points, with its image `carried`. One with no material stays aligned to the world.
Face carried(Face face, const Affine& affine);
/// Whether the face would look the same without an alignment of its own.
bool looksUnaligned(const Face& face);
/// Drops an alignment that equals the default, so that a box is still saved in its short form.
void dropDefaultAlignment(Face& face);

/// The same mapping in texels, and back in the units of `like`.
Alignment inTexels(const Alignment& alignment, const Vec2& imageSize);
Alignment inUnitsOf(const Alignment& like, const Alignment& texels, const Vec2& imageSize);

// The rest take and give alignments in texels.

/// Degrees anticlockwise from upright.
double turnOf(const Alignment& alignment, const Vec3& normal);
/// Anticlockwise. The image stays where it is at the pivot.
Alignment turned(const Alignment& alignment, const Vec3& normal, double degrees, const Vec3& pivot = Vec3{0});
/// Mirrors the image's u (0) or v (1). One that fitted its face still does.
Alignment flipped(Alignment alignment, int axis);

/// One of the image's axes, and whether it grows (1) or falls (-1) along some way.
struct ImageAxis {
    int axis = 0;
    double sense = 1;
};
/// The axes that run most nearly to the right and upwards, for one who looks at the face in this way.
std::array<ImageAxis, 2> axesAsSeen(const Alignment& alignment, const Vec3& normal, const Orientation& look);
/// A view straight at the face, in which its default alignment is upright.
Orientation uprightLookAt(const Vec3& normal);
double texelsPerUnit(const Alignment& alignment, int axis);

enum class Justify : std::uint8_t { Left, Right, Top, Bottom, Centre };

/// Scales the texture so that it repeats the given number of times across the corners, each way.
Alignment fitted(Alignment alignment, std::span<const Vec3> corners, const Vec2& imageSize, const Vec2& repeats);
/// An edge of the image, or its middle, lies at that of the corners.
Alignment justified(Alignment alignment, const Vec3& normal, std::span<const Vec3> corners, const Vec2& imageSize,
                    Justify side);

} // namespace brushwalk
