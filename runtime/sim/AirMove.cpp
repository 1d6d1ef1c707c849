#include "runtime/sim/AirMove.h"

#include "runtime/sim/Contacts.h"
#include "runtime/sim/GroundMove.h"
#include "runtime/sim/Input.h"

namespace brushwalk {
namespace {

/// Applies a tick of gravity and returns the move. The mean of both speeds follows the true parabola.
Vec3 fall(const Player& player, Vec3& velocity)
{
    const bool steady = player.steadyFall && velocity.y <= 0;
    const double before = steady ? -player.maxFallSpeed : velocity.y;
    velocity.y = std::max(before - player.gravity * secondsPerTick, -player.maxFallSpeed);
    return Vec3{velocity.x, (before + velocity.y) / 2, velocity.z} * secondsPerTick;
}

/// Takes away horizontal motion into a steep face, which sliding would turn into a climb.
Vec3 withoutClimbing(const Vec3& vector, const Vec3& normal)
{
    if (normal.y <= 0) {
        return vector;
    }
    const Vec3 outward = glm::normalize(horizontal(normal));
    return vector - outward * std::min(0.0, glm::dot(vector, outward));
}

void land(const Body& body, State& state, const Trace& floor, const Vec3& moveLeft, std::vector<Impact>& impacts)
{
    impacts.push_back({state.tick, floor, Response::Land});
    state.motion = Motion::Standing;
    state.velocity.y = 0;
    state.position = body.restingOn(floor).impact;
    moveOnGround(body, state, horizontal(moveLeft), floor.plane.normal, impacts);
}

} // namespace

void moveInAir(const Body& body, State& state, std::vector<Impact>& impacts)
{
    const bool stops = body.player().response == WallResponse::Stop;
    Vec3 move = fall(body.player(), state.velocity);
    Contacts contacts;
    for (int sweeps = 0; sweeps < Contacts::most && glm::length(move) > tolerance::touching; ++sweeps) {
        const Trace trace = body.sweep(state.position, move);
        state.position = trace.impact;
        if (!trace.hit || trace.startSolid) {
            break;
        }
        move *= 1 - trace.ratio;
        const Vec3& normal = trace.plane.normal;
        if (body.canStandOn(normal)) {
            land(body, state, trace, move, impacts);
            return;
        }
        impacts.push_back({state.tick, trace, stops ? Response::Stop : Response::Slide});
        contacts.add(normal);
        for (Vec3* vector : {&move, &state.velocity}) {
            // A body that stops still falls, or it would hang on the wall.
            const Vec3 kept = stops ? worldUp * vector->y : withoutClimbing(*vector, normal);
            *vector = contacts.allowed(kept);
            // Sliding along a crease must not lift the body either.
            if (vector->y > std::max(kept.y, 0.0) + tolerance::touching) {
                *vector = contacts.allowed(worldUp * kept.y);
            }
        }
    }
    state.motion = state.velocity.y > 0 ? Motion::Jumping : Motion::Falling;
}

} // namespace brushwalk
