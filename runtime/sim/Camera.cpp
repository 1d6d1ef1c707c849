#include "runtime/sim/Camera.h"

namespace brushwalk {
namespace {

/// Whatever the player may pass through, the camera stays on this side of what is rendered as a wall.
constexpr Filter cameraBlockers{.contents = contents::solid | contents::window,
                                .collide = collide::meshes | collide::models};

Trace sweepCamera(const Body& body, const Vec3& from, const Vec3& to)
{
    return body.probe({from, to, Bounds::around(Vec3{0}, cameraClearance), cameraBlockers});
}

Quaternion turnOf(double yaw, double pitch)
{
    return turnAbout(worldUp, yaw) * turnAbout(Orientation().right, pitch);
}

/// The follow camera looks down at the eye, on top of the player's own pitch.
double followTilt(const Body& body)
{
    const Player& player = body.player();
    return -atan2Degrees(player.followOffset.y - body.withCrouch(false).eyeHeight(), std::abs(player.followOffset.z));
}

double cutAwayFor(const Body& body, const Frame& frame)
{
    const Vec3 head = frame.position + worldUp * (body.box().max.y - tolerance::skin);
    const Bounds footprint{horizontal(body.box().min) * 0.99, horizontal(body.box().max) * 0.99};
    const Trace ceiling =
        body.world().sweep({head, frame.camera, footprint, {contents::solid, cameraBlockers.collide}}, body.poses());
    return ceiling.hit ? frame.camera.y - ceiling.impact.y : 0;
}

/// Where the state's follow camera would be if there were no walls.
Vec3 unobstructedCamera(const Body& body, const State& state)
{
    const State ghost{.position = state.position,
                      .yaw = state.yaw,
                      .cameraMode = CameraMode::Follow,
                      .stepLag = state.stepLag,
                      .crouchLag = state.crouchLag,
                      .noClip = true};
    const Vec3 trail = body.player().followLag > 0 ? state.camera - cameraPosition(body, state) : Vec3{0};
    return cameraPosition(body, ghost) + trail;
}

/// The state's own follow camera is hashed, and so stays as it is: pulled straight in to the first wall, from where it
/// misses the body's lower half. The one that is rendered keeps off walls, slides up them and along ceilings, and looks
/// down far enough to see the feet. Returns the further tilt.
double keepWalkerInSight(const Body& body, const Vec3& wanted, Frame& frame)
{
    const Bounds box = body.box().moved(frame.position);
    const double halfWidth = std::min(box.size().x, box.size().z) / 2;
    const double clearance = std::max(0.7 * halfWidth, cameraClearance);
    const auto sweep = [&](const Vec3& from, const Vec3& to, double radius) {
        return body.world().sweep({from, to, Bounds::around(Vec3{0}, radius), cameraBlockers}, body.poses());
    };
    const Vec3 head = frame.position + worldUp * std::min(body.eyeHeight(), body.box().max.y - clearance - 1);
    const Trace direct = sweep(head, wanted, clearance);
    if (!direct.hit || direct.startSolid) {
        return 0;
    }
    const Vec3 behind = sweep(direct.impact, {wanted.x, direct.impact.y, wanted.z}, clearance).impact;
    const double height = wanted.y + 0.25 * glm::length(horizontal(wanted - behind));
    const Vec3 raised = sweep(behind, {behind.x, height, behind.z}, clearance).impact;
    frame.camera = sweep(head, raised, cameraClearance).impact;

    const auto tiltToFeet = [&](const Vec3& camera) {
        const double toFeet = -atan2Degrees(camera.y - box.min.y, glm::length(horizontal(camera - frame.position)));
        return std::min(toFeet + 0.42 * body.player().fieldOfView - followTilt(body), 0.0);
    };
    // Right at the head the avatar is not drawn, and the view should be the player's own.
    const double gap = largestComponent(glm::max(box.min - frame.camera, frame.camera - box.max));
    return std::min(tiltToFeet(frame.camera) - tiltToFeet(wanted), 0.0) *
           glm::smoothstep(halfWidth, 2.5 * halfWidth, gap);
}

} // namespace

double nearPlaneFor(double fieldOfView, double aspect)
{
    const double rise = sinDegrees(fieldOfView / 2) / cosDegrees(fieldOfView / 2);
    return 0.9 * cameraClearance / glm::length(Vec3{1, rise, rise * aspect});
}

Vec3 cameraPosition(const Body& body, const State& state, bool trailing)
{
    const Player& player = body.player();
    const Vec3 lag = worldUp * (state.stepLag + state.crouchLag);
    if (state.cameraMode == CameraMode::Top) {
        return state.position + worldUp * (player.topHeight + state.stepLag);
    }
    const Vec3 eye = state.position + (state.attitude ? state.look().up : worldUp) * body.eyeHeight();
    Vec3 wanted = eye + lag;
    if (state.cameraMode == CameraMode::Follow) {
        const Orientation axes = state.attitude ? state.look() : Orientation::fromAngles(state.yaw);
        const Vec3& offset = player.followOffset;
        wanted = state.position + axes.right * offset.x +
                 axes.up * (offset.y + (body.box().max.y - player.box().max.y)) - axes.forward * offset.z + lag;
        if (trailing && glm::length(state.camera - wanted) > tolerance::skin) {
            wanted += (state.camera - wanted) * player.followLag;
        }
    }
    if (wanted == eye || state.noClip) {
        return wanted;
    }
    const Trace roomy = sweepCamera(body, eye, wanted);
    return roomy.startSolid ? body.world().sweep({eye, wanted, {}, cameraBlockers}, body.poses()).impact : roomy.impact;
}

Frame frameBetween(const Body& body, const State& previous, const State& state, double back)
{
    const auto between = [&](const auto& from, const auto& to) { return to + (from - to) * back; };
    Frame frame{.position = between(previous.position, state.position), .camera = state.camera};
    // A camera that a wall has pulled in is not flown through that wall.
    if (state.cameraMode == previous.cameraMode &&
        (state.cameraMode != CameraMode::Follow || state.noClip ||
         !body.world()
              .sweep({previous.camera, state.camera, Bounds::around(Vec3{0}, cameraClearance * 0.9), cameraBlockers},
                     body.poses())
              .hit)) {
        frame.camera = between(previous.camera, state.camera);
    }
    double tilt = state.cameraMode == CameraMode::Follow ? followTilt(body) : 0;
    if (state.cameraMode == CameraMode::Follow && !state.attitude && !state.noClip) {
        const State& before = previous.cameraMode == CameraMode::Follow ? previous : state;
        tilt +=
            keepWalkerInSight(body, between(unobstructedCamera(body, before), unobstructedCamera(body, state)), frame);
    }
    if (state.attitude) {
        const Quaternion attitude = glm::slerp(*state.attitude, previous.attitude.value_or(*state.attitude), back);
        frame.body = orientationOf(attitude);
        frame.view = orientationOf(attitude * turnOf(0, tilt / 2));
    } else {
        const double yaw = state.yaw + wrapDegrees(previous.yaw - state.yaw) * back;
        frame.body = Orientation::fromAngles(yaw);
        frame.view = Orientation::fromAngles(yaw, std::clamp(between(previous.pitch, state.pitch) + tilt, -90.0, 90.0));
    }
    if (state.cameraMode == CameraMode::Top) {
        frame.view = Orientation::fromAngles(0, -90);
        frame.cutAway = cutAwayFor(body, frame);
    }
    return frame;
}

} // namespace brushwalk
