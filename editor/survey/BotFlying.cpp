#include "editor/survey/Bot.h"

#include "editor/survey/InputSolver.h"

// How the Bot takes a drone or a ship to a target.
namespace brushwalk::surveying {

void Bot::fly(const Move& move)
{
    constexpr int longestFlight = 30 * ticksPerSecond;
    const Player& player = m_level.player();
    const bool stops = move.kind != Move::Kind::Pass;
    const Vec3 course = move.target - state().position;
    const double speed = move.hurry || player.body == BodyKind::Ship ? m_level.topSpeed() : player.walkSpeed;
    double nearest = glm::length(course);
    // The move before may have left it flying the other way.
    bool isTurning = true;
    for (int idle = 0, spent = 0; idle < 6 && spent < longestFlight && !m_outcome.teleported; ++spent) {
        const Vec3 way = move.target - state().position;
        const double pace = glm::length(state().velocity);
        if (stops ? glm::length(way) < 0.1 && pace < 6 : glm::length(way) < move.takeOff + pace * secondsPerTick) {
            m_outcome.end = Outcome::End::Arrived;
            return;
        }
        const Vec3 velocity = stops ? approachVelocity(player, state(), way, speed) : directionOf(way) * speed;
        if (!tick(flierInput(player, state(), velocity, course))) {
            return;
        }
        const double left = glm::length(move.target - state().position);
        const bool hit = !m_simulation.impacts().empty();
        const Part* const door =
            hit ? m_level.entityGraph().partOf(m_simulation.impacts().back().trace.entity) : nullptr;
        if (hit) {
            m_outcome.wall = m_simulation.impacts().back().trace;
        }
        const bool opens = door != nullptr && state().activity.stateOf(*door).phase == PartState::Phase::Opening;
        isTurning = isTurning && !hit && !state().thrown && left > nearest;
        idle = opens || isTurning || left < nearest - (hit ? 0.25 : 0.01) ? 0 : idle + 1;
        nearest = isTurning ? left : std::min(nearest, left);
    }
}

} // namespace brushwalk::surveying
