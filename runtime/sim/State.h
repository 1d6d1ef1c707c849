#pragma once

#include "runtime/collision/Query.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/Player.h"

namespace brushwalk {

enum class Motion : std::uint8_t { Standing, Jumping, Falling };

std::string_view nameOf(Motion motion);

/// Where a body stands and looks.
struct Placement {
    Vec3 position{0};
    double yaw = 0;
    double pitch = 0;

    bool operator==(const Placement&) const = default;
};

/// All that one tick hands to the next. A simulation restored to a copy of it goes on exactly as the original did.
struct State {
    std::int64_t tick = 0;
    /// Where `reset` leads.
    Placement start;

    /// The feet.
    Vec3 position{0};
    /// Units a second. While standing it is horizontal, whatever the slope.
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

    Orientation look() const { return Orientation::fromAngles(yaw, pitch); }
    /// 16 hexadecimal digits, the same on every machine.
    std::string hash() const;

    bool operator==(const State&) const = default;
};

enum class Response : std::uint8_t { Slide, Stop, Step, Ramp, Land };

std::string_view nameOf(Response response);

/// A sweep of the body that hit something, and what the body did about it.
struct Impact {
    std::int64_t tick = 0;
    Trace trace;
    Response response = Response::Slide;
};

/// The tick's line, as `brushwalk-cli walk --json` prints it.
std::string tickJson(const State& state, std::span<const Impact> impacts);

} // namespace brushwalk
