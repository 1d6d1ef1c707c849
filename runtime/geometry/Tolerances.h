#pragma once

namespace brushwalk {

/// Every coordinate of a level lies within this many units of the origin.
inline constexpr double worldLimit = 65536;

/// Lengths are in units. Doubles round by about 1e-11 at the world's edge, well under each of these.
namespace tolerance {

/// A point this near a plane is on it while a solid is being cut.
inline constexpr double onPlane = 1e-7;
/// A corner's coordinate this near a whole number becomes that number.
inline constexpr double wholeNumber = 1e-7;
/// Corners this near each other are one corner, and a solid no thicker than this has no volume.
inline constexpr double weld = 1e-4;
/// Unit normals that differ by less than this are the same direction.
inline constexpr double sameNormal = 1e-9;
/// Shapes that overlap by no more than this are touching, which is not a collision.
inline constexpr double touching = 1.0 / (1 << 20);
/// A sweep stops this far short of contact, measured along the normal.
inline constexpr double skin = 1.0 / 32;

/// A bevel this near a plane that the shape has would only steal its hits: edges are rounded more than faces are.
inline constexpr double sameBevel = 1e-6;

} // namespace tolerance

} // namespace brushwalk
