#pragma once

#include "runtime/map/Entity.h"

// Which way an entity faces. Ours and spawns keep that in their yaw, and other imported ones in their game's keys:
// `angle`, or the three numbers of `angles` or `mangle`.

namespace brushwalk {

/// Degrees. Yaw 0 looks along -Z, which is an `angle` of 90. A positive pitch looks up, and a positive roll leans
/// right.
struct Facing {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    bool operator==(const Facing&) const = default;
};

/// Whether its keys say which way it faces, or would if it had any.
bool facesByKeys(const Entity& entity);
/// Whether it has this key, with a value that says which way it faces. A spotlight's `angle` is its width.
bool isFacingKey(const Entity& entity, std::string_view key);
bool hasFacingKey(const Entity& entity);
/// Whether it has an `angles` or a `mangle` that does.
bool hasThreeAngles(const Entity& entity);
/// Whether its `angle` is -1 or -2, which are up and down.
bool hasVerticalAngle(const Entity& entity);

Facing facingOf(const Entity& entity);
/// Changes each key that says which way it faces. With none, or where `angle` cannot say it, one is added.
void setFacing(Entity& entity, const Facing& facing);

} // namespace brushwalk
