#include "runtime/sim/Climbing.h"

#include "runtime/sim/FreeMove.h"

#include <cmath>

namespace brushwalk {
namespace {

/// Looking down further than this, `forward` climbs down.
constexpr double downwardPitch = -45;
/// The cosine of how far from head-on a face still counts as faced.
constexpr double leastFacing = 0.4;

/// What the body would walk into within its reach; empty when it only brushes past.
std::optional<Trace> faced(const Body& body, const Vec3& feet, const Vec3& heading, Contents wanted)
{
    Sweep query = body.query(feet, heading * body.player().ladderReach);
    query.filter.contents = wanted;
    query.filter.userFlags = 0;
    const Trace trace = body.trace(query);
    return trace.startSolid || (trace.hit && glm::dot(trace.plane.normal, heading) < -leastFacing)
               ? std::optional(trace)
               : std::nullopt;
}

} // namespace

bool climb(const Body& body, State& state, const Input& input, std::vector<Impact>& impacts)
{
    const Player& player = body.player();
    Sweep around = body.query(state.position, Vec3{0});
    around.box = around.box.grown(Vec3{player.ladderReach, 0, player.ladderReach});
    if (state.motion == Motion::Jumping || player.climbSpeed == 0 ||
        body.contentsAlong(around, contents::ladder) == 0) {
        return false;
    }
    // Under the top camera the body turns to where it is steered, so any input is forwards.
    const bool fromAbove = state.cameraMode == CameraMode::Top;
    Vec2 stick =
        fromAbove ? Vec2{0, std::abs(input.strafe) + std::abs(input.forward)} : Vec2{input.strafe, input.forward};
    stick /= std::max(1.0, glm::length(stick));
    const double rise = input.crouch ? -1 : stick.y * (stick.y > 0 && state.pitch < downwardPitch ? -1 : 1);
    const Orientation heading = Orientation::fromAngles(state.yaw);

    if (state.motion != Motion::Climbing) {
        const bool grabs = rise > 0 || (state.motion == Motion::Falling && state.velocity.y < 0);
        if (!grabs || !faced(body, state.position, heading.forward, contents::ladder)) {
            return false;
        }
        state.jumpSpent = input.jump;
    } else if (rise <= 0 && body.groundBelow(state.position, 2 * tolerance::skin)) {
        return false;
    }

    // Straight at the wall, so that a climber who looks a little aside does not slide off the ladder.
    const std::optional<Trace> wall = faced(body, state.position, heading.forward, player.contents);
    const Vec3 inwards = wall && !wall->startSolid ? -glm::normalize(horizontal(wall->plane.normal)) : heading.forward;
    if (input.jump && !state.jumpSpent && player.jumpHeight * player.gravity > 0) {
        state.jumpSpent = true;
        state.motion = Motion::Jumping;
        state.velocity = heading.forward * (wall ? -player.walkSpeed : player.walkSpeed) +
                         worldUp * std::sqrt(player.gravity * player.jumpHeight);
        return false;
    }
    // A ladder that stands free is not walked out of at the back, until its top.
    const auto hasLadderAt = [&](const Vec3& offset) {
        return body.contentsAlong(body.query(state.position + offset, Vec3{0}), contents::ladder) != 0;
    };
    const bool holdsBack = !hasLadderAt(inwards * (body.box().size().x / 2 + player.ladderReach)) &&
                           hasLadderAt(worldUp * player.stepHeight);
    const Vec3 wanted =
        (worldUp * rise + glm::cross(inwards, worldUp) * stick.x + inwards * (holdsBack ? 0 : std::max(rise, 0.0))) *
        player.climbSpeed;
    state.motion = Motion::Climbing;
    state.velocity = wanted;
    const std::size_t impactsBefore = impacts.size();
    moveFreely(body, state, WallResponse::Slide, impacts);
    // Leaning on the ladder is no more an impact than standing on a floor.
    if (impacts.size() > impactsBefore && glm::dot(impacts[impactsBefore].trace.plane.normal, inwards) < -leastFacing) {
        impacts.erase(impacts.begin() + static_cast<std::ptrdiff_t>(impactsBefore));
    }
    return true;
}

} // namespace brushwalk
