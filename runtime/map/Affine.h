#pragma once

#include "runtime/map/Brush.h"
#include "runtime/map/Entity.h"

namespace brushwalk {

/// Rounded to ten decimals. Every coordinate that an edit makes is, so that a move or a quarter turn of decimal numbers
/// gives decimal numbers, and its opposite gives back the very same ones.
double tidy(double number);
Vec3 tidy(const Vec3& point);

/// A move, turn, scale, shear or mirror, or any run of them.
struct Affine {
    glm::dmat3 linear{1};
    Vec3 offset{0};
    /// The texture lock. Without it, images stay where they are in the world.
    bool carriesTextures = true;

    static Affine moving(const Vec3& offset) { return {.offset = offset}; }
    /// Anticlockwise, seen from the positive end of the axis.
    static Affine turning(const Vec3& pivot, int axis, double degrees);
    /// A negative factor mirrors.
    static Affine scaling(const Vec3& pivot, const Vec3& factors);
    /// Each unit along the axis from the pivot adds `slant`, which lies across that axis.
    static Affine shearing(const Vec3& pivot, int axis, const Vec3& slant);
    /// Takes one box to the other. Along an axis where `from` has no size it only moves.
    static Affine fitting(const Bounds& from, const Bounds& to);

    Vec3 apply(const Vec3& point) const { return tidy(linear * point + offset); }
    /// The transform that applies `other` first, and then this one.
    Affine after(const Affine& other) const { return {linear * other.linear, linear * other.offset + offset}; }
    Affine inverse() const;
    bool isMove() const { return linear == glm::dmat3{1}; }
    /// Whether what is level stays level, and what is upright upright. Terrain can take no other.
    bool keepsUpright() const;
    bool mirrors() const { return glm::determinant(linear) < 0; }

    /// The points are ordered so that the plane still faces outwards.
    PlanePoints apply(const PlanePoints& points) const;
    BrushShape apply(const BrushShape& shape) const;
    Patch apply(Patch patch) const;
    /// Its position, its yaw, and those of its properties that are directions. Its members are left alone.
    Entity apply(Entity entity) const;

    /// Whether they take points to the same places.
    bool operator==(const Affine& other) const { return linear == other.linear && offset == other.offset; }
};

} // namespace brushwalk
