#pragma once

#include "runtime/collision/Query.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/Player.h"
#include "runtime/parts/Activity.h"

namespace brushwalk {

/// Raise it whenever a release makes some walk take another course, so that older hashes are no longer checked.
inline constexpr int simulationVersion = 2;

enum class Motion : std::uint8_t { Standing, Jumping, Falling, Swimming, Climbing, Flying };

std::string_view nameOf(Motion motion);

/// All that one tick hands to the next. A simulation restored to a copy of it goes on exactly as the original did.
struct State {
    std::int64_t tick = 0;
    /// Where `reset` leads.
    Placement start;

    /// A walker's feet, or a flying body's centre.
    Vec3 position{0};
    /// Units a second. While standing it is horizontal, whatever the slope, and relative to the ground.
    Vec3 velocity{0};
    double yaw = 0;
    double pitch = 0;
    Motion motion = Motion::Falling;
    /// Inside a solid, with no free space nearby.
    bool trapped = false;

    /// Buttons that have acted and must be released before they act again.
    bool jumpSpent = false;
    bool resetSpent = false;
    bool swapSpent = false;

    CameraMode cameraMode = CameraMode::First;
    Vec3 camera{0};
    /// How far the camera's height still lags behind the latest steps.
    double stepLag = 0;

    /// Set only for a flying body. `yaw` and `pitch` are then those of its nose.
    std::optional<Quaternion> attitude;
    bool crouched = false;
    /// How far the camera's height still lags behind crouching or standing up.
    double crouchLag = 0;
    bool noClip = false;
    bool useSpent = false;
    bool topSpent = false;
    bool noClipSpent = false;

    /// The part of an airborne walker's velocity that a mover gave it, which steering leaves alone.
    Vec3 drift{0};
    /// Thrown by a push or a teleporter. Until it lands, a walker steers only a little and is not slowed.
    bool thrown = false;

    /// The horizontal velocity at which pushes are carrying it along. It keeps that on leaving them.
    Vec3 current{0};
    /// For how many ticks in a row it has held up a mover that hurts.
    int squeezed = 0;
    /// The share of its life that volumes have taken since it was last outside them all.
    double harm = 0;

    /// The share of its life that slime has taken since it last stood outside it. It shows only in a death, and so is
    /// not hashed.
    double slimeHarm = 0;
    /// The ground covered since the last footstep. It only times a cue, and so is not hashed.
    double stride = 0;

    /// What the doors, platforms and triggers are doing, and what the player holds.
    Activity activity;

    Orientation look() const { return attitude ? orientationOf(*attitude) : Orientation::fromAngles(yaw, pitch); }
    /// Degrees. Positive lowers the right side.
    double roll() const;
    /// 16 hexadecimal digits, the same on every machine.
    std::string hash() const;
    /// The hash as a number.
    std::uint64_t digest() const;

    bool operator==(const State&) const = default;
};

enum class Response : std::uint8_t { Slide, Stop, Step, Ramp, Land, Pushed, Blocked };

std::string_view nameOf(Response response);

/// A sweep of the body that hit something, and what the body did about it.
struct Impact {
    std::int64_t tick = 0;
    Trace trace;
    Response response = Response::Slide;
    /// As the body ran into it, and once that tick's move was over.
    Vec3 velocityBefore{0};
    Vec3 velocityAfter{0};
};

/// The tick's line, as `brushwalk-cli walk --json` prints it.
std::string tickJson(const State& state, std::span<const Impact> impacts, std::span<const Event> events = {},
                     std::span<const Event> cues = {});

} // namespace brushwalk
