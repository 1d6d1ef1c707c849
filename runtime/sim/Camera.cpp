#include "runtime/sim/Camera.h"

namespace brushwalk {
namespace {

/// Keeps the near plane out of walls.
constexpr double cameraClearance = 4;

} // namespace

Vec3 cameraPosition(const Body& body, const State& state)
{
    const Player& player = body.player();
    const Vec3 eye = state.position + worldUp * player.eyeHeight;
    Vec3 wanted = eye;
    if (state.cameraMode == CameraMode::Follow) {
        const Orientation heading = Orientation::fromAngles(state.yaw);
        const Vec3& offset = player.followOffset;
        wanted = state.position + heading.right * offset.x + worldUp * offset.y - heading.forward * offset.z;
    }
    wanted.y += state.stepLag;
    if (wanted == eye) {
        return eye;
    }
    // Whatever the player may pass through, the camera stays on this side of what is drawn as a wall.
    const Filter walls{.contents = contents::solid | contents::window, .collide = collide::meshes | collide::models};
    const Trace roomy = body.world().sweep({eye, wanted, Bounds::around(Vec3{0}, cameraClearance), walls});
    return roomy.startSolid ? body.world().sweep({eye, wanted, {}, walls}).impact : roomy.impact;
}

} // namespace brushwalk
