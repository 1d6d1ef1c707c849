#include "runtime/sim/AirMove.h"

#include "runtime/sim/Contacts.h"
#include "runtime/sim/GroundMove.h"
#include "runtime/sim/Input.h"

namespace brushwalk {
namespace {

/// Applies a tick of gravity and returns the move. The mean of both speeds follows the true parabola.
Vec3 fall(const Player& player, double gravityScale, Vec3& velocity)
{
    const bool steady = player.steadyFall && velocity.y <= 0;
    const double before = steady ? -player.maxFallSpeed : velocity.y;
    velocity.y = std::max(before - player.gravity * gravityScale * secondsPerTick, -player.maxFallSpeed);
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

/// Sliding along a crease must not lift the body either.
Vec3 slidAlong(const Contacts& contacts, const Vec3& vector)
{
    const Vec3 slid = contacts.allowed(vector);
    return slid.y > std::max(vector.y, 0.0) + tolerance::touching ? contacts.allowed(worldUp * vector.y) : slid;
}

void land(const Body& body, State& state, const Trace& floor, const Vec3& moveLeft, std::vector<Impact>& impacts)
{
    impacts.push_back({state.tick, floor, Response::Land, state.velocity});
    state.motion = Motion::Standing;
    state.velocity.y = 0;
    state.position = body.restingOn(floor).impact;
    moveOnGround(body, state, horizontal(moveLeft), floor.plane.normal, impacts);
}

bool mayStep(const Body& body, const State& state)
{
    switch (body.player().airStep) {
    case AirStep::Never:
        return false;
    case AirStep::InWater:
        return body.contentsAlong(body.query(state.position, Vec3{0}), contents::water) != 0;
    case AirStep::Falling:
        return state.velocity.y <= 0;
    case AirStep::Always:
        break;
    }
    return true;
}

/// Puts the body onto the top of the wall, if that is within a step.
bool stepOnto(const Body& body, State& state, const Trace& wall, std::vector<Impact>& impacts)
{
    const Vec3 top = body.sweep(state.position, worldUp * body.player().stepHeight, 0).impact;
    const Trace over = body.sweep(top, -horizontal(wall.plane.normal) * (8 * tolerance::skin));
    const std::optional<Trace> ledge =
        over.hit ? std::nullopt : body.groundBelow(over.impact, top.y - state.position.y);
    if (!ledge) {
        return false;
    }
    impacts.push_back({state.tick, wall, Response::Step, state.velocity});
    state.stepLag -= ledge->impact.y - state.position.y;
    state.position = ledge->impact;
    return true;
}

} // namespace

void moveInAir(const Body& body, State& state, std::vector<Impact>& impacts)
{
    const bool stops = body.player().response == WallResponse::Stop;
    // Move and velocity are clipped against all contacts at once: one by one, they would jitter in a wide corner.
    Vec3 wantedMove = fall(body.player(), state.activity.gravityScale, state.velocity);
    Vec3 wantedVelocity = state.velocity;
    Contacts contacts;
    for (int sweeps = 0; sweeps < Contacts::most; ++sweeps) {
        const Vec3 move = slidAlong(contacts, wantedMove);
        const Trace trace = body.glide(state.position, move);
        state.position = trace.impact;
        if (!trace.hit || trace.startSolid) {
            break;
        }
        const Vec3& normal = trace.plane.normal;
        if (body.canStandOn(normal)) {
            land(body, state, trace, move * (1 - trace.ratio), impacts);
            return;
        }
        if (mayStep(body, state) && stepOnto(body, state, trace, impacts)) {
            break;
        }
        impacts.push_back({state.tick, trace, stops ? Response::Stop : Response::Slide, state.velocity});
        contacts.add(normal);
        // A body that stops still falls, or it would hang on the wall.
        const auto kept = [&](const Vec3& vector) {
            return stops ? worldUp * vector.y : withoutClimbing(vector, normal);
        };
        wantedMove = kept(wantedMove) * (1 - trace.ratio);
        wantedVelocity = kept(wantedVelocity);
        state.velocity = slidAlong(contacts, wantedVelocity);
    }
    state.motion = state.velocity.y > 0 ? Motion::Jumping : Motion::Falling;
}

} // namespace brushwalk
