#include "runtime/sim/Simulation.h"

#include "runtime/sim/AirMove.h"
#include "runtime/sim/Camera.h"
#include "runtime/sim/GroundMove.h"
#include "runtime/sim/Steering.h"

#include <cmath>
#include <utility>

namespace brushwalk {
namespace {

/// True on the first tick of a hold.
bool justPressed(bool held, bool& spent)
{
    return !std::exchange(spent, held) && held;
}

} // namespace

Simulation::Simulation(const Map& map, const CollisionWorld& world, const Placement& start)
    : m_map(&map), m_world(&world), m_state{.start = start, .cameraMode = map.player().camera}
{
    const Body body(world, player());
    returnToStart(body);
    placeCamera(body);
}

void Simulation::step(const Input& input)
{
    const Body body(*m_world, player());
    ++m_state.tick;
    m_impacts.clear();
    pressButtons(body, input);
    turn(input);
    escapeSolids(body);
    if (!m_state.trapped) {
        walk(body, input);
    }
    if (m_state.position.y < -worldLimit - player().maxs.y) {
        returnToStart(body);
    }
    placeCamera(body);
}

void Simulation::restore(const State& state)
{
    m_state = state;
    m_impacts.clear();
}

bool Simulation::hasAnythingBelow() const
{
    return Body(*m_world, player()).sweep(m_state.position, -worldUp * (2 * worldLimit)).hit;
}

void Simulation::returnToStart(const Body& body)
{
    m_state.position = m_state.start.position;
    m_state.velocity = Vec3{0};
    m_state.yaw = m_state.start.yaw;
    m_state.pitch = m_state.start.pitch;
    m_state.stepLag = 0;
    turn({});
    escapeSolids(body);
    findFooting(body);
}

void Simulation::pressButtons(const Body& body, const Input& input)
{
    if (justPressed(input.reset, m_state.resetSpent)) {
        returnToStart(body);
    }
    if (justPressed(input.swapCamera, m_state.swapSpent)) {
        m_state.cameraMode = m_state.cameraMode == CameraMode::First ? CameraMode::Follow : CameraMode::First;
    }
    m_state.jumpSpent = m_state.jumpSpent && input.jump;
}

void Simulation::turn(const Input& input)
{
    m_state.yaw = wrapDegrees(m_state.yaw + input.yaw);
    m_state.pitch = std::clamp(m_state.pitch + input.pitch, -player().pitchLimit, player().pitchLimit);
}

void Simulation::escapeSolids(const Body& body)
{
    const std::optional<Vec3> free = body.freeSpaceNear(m_state.position);
    m_state.trapped = !free;
    if (free) {
        m_state.position = *free;
    } else {
        m_state.velocity = Vec3{0};
    }
}

/// A falling body is left to land by its own sweep, so that the landing is an impact.
std::optional<Trace> Simulation::findFooting(const Body& body)
{
    const bool airborne = m_state.motion != Motion::Standing && m_state.velocity.y != 0;
    if (airborne) {
        return std::nullopt;
    }
    const std::optional<Trace> ground = body.groundBelow(m_state.position, 4 * tolerance::skin);
    m_state.motion = ground ? Motion::Standing : Motion::Falling;
    // Rounding in the probe must not make a body at rest tremble.
    if (ground && std::abs(ground->impact.y - m_state.position.y) > tolerance::touching) {
        m_state.position = ground->impact;
    }
    return ground;
}

void Simulation::walk(const Body& body, const Input& input)
{
    const std::optional<Trace> ground = findFooting(body);
    m_state.velocity = steeredVelocity(player(), m_state, input) + worldUp * m_state.velocity.y;
    if (ground && input.jump && !m_state.jumpSpent && player().jumpHeight * player().gravity > 0) {
        m_state.jumpSpent = !player().repeatJump;
        m_state.motion = Motion::Jumping;
        m_state.velocity.y = std::sqrt(2 * player().gravity * player().jumpHeight);
    }
    if (m_state.motion == Motion::Standing) {
        moveOnGround(body, m_state, m_state.velocity * secondsPerTick, ground->plane.normal, m_impacts);
    } else {
        moveInAir(body, m_state, m_impacts);
    }
}

void Simulation::placeCamera(const Body& body)
{
    constexpr double unnoticeable = 1.0 / 16;
    const double lag = std::clamp(m_state.stepLag, -player().stepHeight, player().stepHeight) * player().stepSmoothing;
    m_state.stepLag = std::abs(lag) < unnoticeable ? 0 : lag;
    m_state.camera = cameraPosition(body, m_state);
}

} // namespace brushwalk
