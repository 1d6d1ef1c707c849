#include "editor/survey/Bot.h"

#include "editor/survey/InputSolver.h"
#include "editor/survey/Tricks.h"

#include <utility>

// How the Bot takes a walker to a target: over the ground, through the air, in water and up ladders.
namespace brushwalk::surveying {

struct Bot::Trip {
    Move move;
    Vec3 start{0};
    Vec3 heading{0};
    bool startedSwimming = false;
    /// Of a swerve, until the body has turned.
    std::optional<Vec3> bend;
    /// The mover that the target moves with, for as long as the body stands on it.
    const Part* carrier = nullptr;
    bool isFirstTick = true;
    bool mayJump = false;
    bool hasFlown = false;
    bool hitWall = false;
    bool hasUsed = false;
    bool usesNow = false;
    double nearest = std::numeric_limits<double>::infinity();
    /// The speed that is left of what it came into the water with.
    double plunge = 0;
    /// Ticks without getting nearer, and ticks spent waiting for a mover to get out of the way.
    int idle = 0;
    int waited = 0;
    /// Of those, the ticks in which the body was in that mover's way.
    int heldUp = 0;

    bool swerves() const { return move.swerve != glm::vec2{0}; }
    Vec3 aim() const { return bend.value_or(move.target); }
};

void Bot::travel(const Move& move)
{
    const Vec3 bend = move.target + Vec3{move.swerve.x, 0, move.swerve.y};
    const Vec3 heading = directionOf(horizontal(bend - state().position));
    if (move.runUp > 0) {
        const double spare =
            move.takeOff > 0 ? glm::length(horizontal(move.target - state().position)) - move.takeOff : 0;
        travel({Move::Kind::Go, runUpStart(-heading, std::max(m_level.runUp() - spare, 0.0), move.runUp)});
        if (!m_outcome.survives() || m_outcome.wasAirborne) {
            return;
        }
        m_outcome.end = Outcome::End::Short;
    }
    Trip trip{.move = move,
              .start = state().position,
              .heading = heading,
              .startedSwimming = state().motion == Motion::Swimming,
              .carrier = move.kind == Move::Kind::Go && move.delay == 0 ? groundPart() : nullptr,
              .mayJump = move.kind == Move::Kind::Jump || (move.kind == Move::Kind::Go && move.hops > 0)};
    trip.plunge = state().velocity.y < -m_level.player().swimSpeed ? glm::length(state().velocity) : 0;
    trip.bend = bend != move.target ? std::optional(bend) : std::nullopt;
    constexpr int longestTrip = 20 * ticksPerSecond;
    for (int spent = 0; spent < longestTrip + trip.waited; ++spent) {
        const Vec3 before = state().position;
        const Pose carried = trip.carrier != nullptr ? state().activity.poseOf(*trip.carrier).pose : Pose{};
        if (!tick(inputFor(trip)) || (m_outcome.teleported && !trip.swerves()) || state().trapped) {
            return;
        }
        if (m_outcome.teleported || state().thrown) {
            trip.bend.reset();
            trip.hasFlown = trip.hasFlown || m_outcome.teleported;
        }
        if (trip.carrier != nullptr && groundPart() == trip.carrier) {
            trip.move.target = state().activity.poseOf(*trip.carrier).pose.apply(carried.undo(trip.move.target));
        } else {
            trip.carrier = nullptr;
        }
        // Until it has fallen by a step, some players would climb back onto the rim.
        if (trip.bend && trip.hasFlown &&
            (move.kind == Move::Kind::Go
                 ? state().position.y < trip.start.y - m_level.player().stepHeight - 1
                 : glm::dot(bend - state().position, horizontal(move.target - trip.start)) < 0)) {
            trip.bend.reset();
        }
        if (!goesOn(trip, before)) {
            return;
        }
    }
}

std::optional<int> Bot::ticksOfRise()
{
    const State start = state();
    std::optional<int> rise;
    for (int ticks = 0; !rise && state().position.y < start.position.y + 2 * m_level.wideCell(); ++ticks) {
        const double before = state().position.y;
        m_simulation.step({});
        if (state().motion != Motion::Standing || state().position.y < before + 0.1) {
            rise = ticks;
        }
    }
    restore(start);
    return rise;
}

void Bot::fling(const Part& lift, const Vec3& target)
{
    // The last tick of a rise may be a short one.
    const int takeOff = ticksOfRise().value_or(0) - 2;
    const Vec3 heading = directionOf(horizontal(target - state().position));
    const Bounds top = state().activity.poseOf(lift).pose.apply(lift.drawn);
    const double toRim = glm::length(horizontal(
        glm::clamp(state().position + heading * largestComponent(top.size()), top.min, top.max) - state().position));
    const auto run = static_cast<int>(toRim / std::max(m_level.topSpeed(), 1.0) * ticksPerSecond) + 4;
    for (int left = takeOff; left > 0 && state().motion == Motion::Standing; --left) {
        if (!tick(left > run ? Input() : walkerInput(m_level.player(), state(), heading * m_level.topSpeed()))) {
            return;
        }
    }
    travel({.kind = Move::Kind::Jump, .target = target, .takeOff = static_cast<float>(worldLimit)});
}

void Bot::slip(const Move& move)
{
    constexpr int longest = 4 * ticksPerSecond;
    const Player& player = m_level.player();
    for (int spent = 0; spent < longest; ++spent) {
        const Vec3 way = move.target - state().position;
        const bool hasMissed = way.y > player.ledgeHeight() && groundPart() == nullptr && state().velocity.y <= 0;
        if (hasMissed || glm::length(horizontal(way)) < 1) {
            return;
        }
        Input input =
            walkerInput(player, state(), approachVelocity(player, state(), horizontal(way), m_level.topSpeed()));
        input.crouch = true;
        // It jumps as the sill comes within reach.
        input.jump = move.hops > 0 && way.y > 0 && way.y < 2 * player.jumpHeight;
        if (!tick(input)) {
            return;
        }
    }
}

void Bot::keepHopping(int hops)
{
    constexpr int longestHop = 10 * ticksPerSecond;
    for (; m_outcome.survives(); --hops) {
        m_outcome.landedFast = state().motion == Motion::Standing && m_level.player().jumpHeight > 0 &&
                               glm::length(horizontal(state().velocity)) > 1.1 * m_level.topSpeed();
        if (hops == 0 || !m_outcome.landedFast) {
            return;
        }
        m_outcome.landedFast = false;
        // Any key but the jump would brake it.
        for (int spent = 0; spent < longestHop && tick({.jump = spent == 0}) && isAirborne(); ++spent) {
        }
    }
}

/// As fast as it takes to get to the target, or as the trick allows.
void Bot::jumpByTrick(const Vec3& target)
{
    constexpr int steps = 16;
    const double most = trickGainAt(m_level, state().position);
    State placed = state();
    const Vec3 heading = directionOf(horizontal(target - placed.position));
    const Vec3 step = heading * (m_level.cell / steps);
    const Body body = m_simulation.body();
    for (int taken = 0;
         taken < steps && body.fitsAt(placed.position + step) && body.groundBelow(placed.position + step, 1); ++taken) {
        placed.position += step;
    }
    restore(placed);
    const Vec3 way = target - placed.position;
    // The first tick is spent on leaving the ground.
    const double range = m_level.jumpRange(way.y) - m_level.topSpeed() * secondsPerTick;
    const double gain = std::min(glm::length(horizontal(way)) / std::max(range, 1.0), most);
    if (tick({.jump = true})) {
        placed = state();
        placed.velocity = heading * (gain * m_level.topSpeed()) + worldUp * placed.velocity.y;
        restore(placed);
    }
}

/// The start of a run-up: as far back as there is ground.
Vec3 Bot::runUpStart(const Vec3& back, double length, int most) const
{
    const Body body = m_simulation.body();
    const Vec3 raised = state().position + worldUp;
    const Vec3 furthest = body.sweep(raised, back * length).impact;
    for (int eighths = most; eighths > 0; --eighths) {
        if (const Vec3 start = glm::mix(raised, furthest, eighths / 8.0);
            body.groundBelow(start + back, 2 + m_level.player().stepHeight)) {
            return start;
        }
    }
    return state().position;
}

Input Bot::inputFor(Trip& trip)
{
    const Player& player = m_level.player();
    const State& now = state();
    const Move& move = trip.move;
    const bool turns = std::exchange(trip.isFirstTick, false) && trip.heading != Vec3{0};
    const double turn = turns ? wrapDegrees(yawOf(trip.heading) - now.yaw) : 0;
    const Vec3 way = horizontal(trip.aim() - now.position);
    Input input;
    if (now.motion == Motion::Swimming) {
        input = swimmerInput(player, now, move.target - now.position, turn);
    } else if (now.motion == Motion::Climbing) {
        const bool fromAbove = now.cameraMode == CameraMode::Top;
        input = {.forward = fromAbove ? -trip.heading.z : 1, .strafe = fromAbove ? trip.heading.x : 0, .yaw = turn};
        input.jump = trip.mayJump && !turns;
    } else if (isAirborne() && !turns) {
        input = airInput(trip);
    } else {
        const double speed = move.hurry || move.kind != Move::Kind::Go ? m_level.topSpeed() : player.walkSpeed;
        const Vec3 velocity =
            move.kind == Move::Kind::Go ? approachVelocity(player, now, way, speed) : directionOf(way) * speed;
        input = walkerInput(player, now, velocity, turn);
        input.jump = trip.mayJump && shouldTakeOff(trip);
    }
    trip.mayJump = trip.mayJump && !input.jump;
    // Crouching in the air costs no speed.
    const bool tucks = move.kind == Move::Kind::Jump && player.tuck() > 0 && isAirborne();
    // Crouching is slow, so in a hurry it waits until something is about to be in the way.
    const auto needsToDuck = [&] {
        const double margin = m_level.cell / 4;
        return m_simulation.body().withCrouch(false).sweep(now.position + worldUp * margin, trip.heading * margin).hit;
    };
    const bool ducks = move.crouch && (move.kind == Move::Kind::Run ? isAirborne() : !move.hurry || needsToDuck());
    input.crouch = input.crouch || ((ducks || tucks) && !trip.mayJump && now.motion != Motion::Climbing);
    input.pitch = 0 - now.pitch;
    if (ducks && now.motion == Motion::Swimming && now.cameraMode != CameraMode::Top) {
        input = crouchedSwimmerInput(player, now, move.target - now.position);
    }
    input.use = std::exchange(trip.usesNow, false);
    return input;
}

Input Bot::airInput(const Trip& trip) const
{
    const Player& player = m_level.player();
    const State& now = state();
    const Vec3 way = horizontal(trip.aim() - now.position);
    if (trip.move.kind == Move::Kind::Go && trip.move.hurry) {
        // Only a ladder that it faces can be caught.
        const double turn = glm::length(way) > m_level.cell ? wrapDegrees(yawOf(way) - now.yaw) : 0;
        return walkerInput(player, now, approachVelocity(player, now, way, m_level.topSpeed()), turn);
    }
    if (now.thrown) {
        const Vec3 lean = Orientation::fromAngles(yawOf(trip.heading) + 90 * trip.move.veer).forward;
        return walkerInput(player, now, horizontal(now.velocity) + lean * m_level.topSpeed());
    }
    if (trip.move.kind == Move::Kind::Go || player.gravity <= 0) {
        return walkerInput(player, now, approachVelocity(player, now, way, player.walkSpeed));
    }
    if (trip.bend) {
        // It goes no further aside than it must, since it has to come back.
        const Vec3 line = directionOf(horizontal(trip.move.target - trip.start));
        const Vec3 aside = approachVelocity(player, now, way - line * glm::dot(way, line), player.walkSpeed);
        return walkerInput(player, now, aside + line * std::max(glm::dot(now.velocity, line), player.walkSpeed));
    }
    // It aims to be over the target a little before it comes down to its height.
    constexpr double lead = 1.1;
    const double squared = now.velocity.y * now.velocity.y + 2 * player.gravity * (now.position.y - trip.move.target.y);
    const double seconds = std::max((now.velocity.y + std::sqrt(std::max(squared, 0.0))) / player.gravity, 0.05);
    const double fastest = std::max(m_level.topSpeed(), glm::length(horizontal(now.velocity)));
    const double speed = trip.hitWall ? player.walkSpeed : std::min(fastest, lead * glm::length(way) / seconds);
    return walkerInput(player, now, directionOf(way) * speed);
}

bool Bot::shouldTakeOff(const Trip& trip) const
{
    const Player& player = m_level.player();
    const State& now = state();
    const Vec3 way = trip.aim() - now.position;
    const double ahead = glm::dot(way, trip.heading);
    const double speed = glm::length(now.velocity);
    if (trip.hitWall || ahead <= speed * secondsPerTick + trip.move.takeOff) {
        return true;
    }
    if (way.y > player.stepHeight && player.gravity > 0 &&
        ahead <= speed * std::sqrt(2 * player.jumpHeight / player.gravity)) {
        return true;
    }
    const double stride =
        std::min(m_level.topSpeed(), speed + player.acceleration * m_level.topSpeed() * secondsPerTick);
    const Trace below = m_simulation.body().sweep(now.position + trip.heading * (stride * secondsPerTick),
                                                  -worldUp * (player.stepHeight + 1));
    return !below.hit || (!below.startSolid && !m_simulation.body().canStandOn(below.plane.normal));
}

bool Bot::goesOn(Trip& trip, const Vec3& before)
{
    const State& now = state();
    trip.hitWall = false;
    for (const Impact& impact : m_simulation.impacts()) {
        if (impact.response == Response::Slide || impact.response == Response::Stop) {
            trip.hitWall = true;
            m_outcome.wall = impact.trace;
        }
    }
    if (now.thrown && trip.move.kind == Move::Kind::Go && !trip.swerves()) {
        return false;
    }
    const bool swims = now.motion == Motion::Swimming;
    const Vec3 way = swims ? trip.aim() - now.position : horizontal(trip.aim() - now.position);
    if (isAirborne()) {
        trip.hasFlown = true;
        trip.idle = glm::length(now.position - before) < 0.05 ? trip.idle + 1 : 0;
        return trip.idle < 6;
    }
    if (now.motion == Motion::Climbing) {
        trip.idle = std::abs(now.position.y - before.y) < 0.05 ? trip.idle + 1 : 0;
        return trip.idle < 6 && std::abs(now.position.y - trip.start.y) < m_level.cell;
    }
    if (trip.hasFlown || (swims && !trip.startedSwimming)) {
        return false;
    }
    // Summed, so that a swimmer who slides over a floor to a gap in it counts as getting nearer.
    const double left = glm::length(horizontal(way)) + std::abs(way.y);
    const bool stops = trip.move.kind == Move::Kind::Go;
    if (swims ? left < 4 : (stops ? left < 0.1 && glm::length(now.velocity) < 12 : !trip.mayJump && left < 16)) {
        m_outcome.end = Outcome::End::Arrived;
        return false;
    }
    // A plunge carries the body on for a while, whichever way it swims.
    if (const double speed = glm::length(now.velocity);
        swims && speed < trip.plunge && glm::dot(now.velocity, way) < 0) {
        trip.plunge = speed;
        return true;
    }
    trip.plunge = 0;
    const double gain = trip.nearest - left;
    trip.nearest = std::min(trip.nearest, left);
    trip.idle = gain > (swims ? 0.05 : (trip.hitWall ? 0.2 : 0.005)) ? 0 : trip.idle + 1;
    return trip.idle < (swims ? 10 : (trip.hitWall ? 2 : 8)) || (trip.hitWall && outwaits(trip));
}

/// Whether what stands in the way is about to give way, or can be made to.
bool Bot::outwaits(Trip& trip) const
{
    using Phase = PartState::Phase;
    const Part* const part = m_level.entityGraph().partOf(m_outcome.wall->entity);
    if (part == nullptr || !part->isMover()) {
        return false;
    }
    const Phase phase = state().activity.stateOf(*part).phase;
    ++trip.waited;
    if (part->kind == Part::Kind::Runner) {
        // What the body rides on never gets out of its way.
        return phase == Phase::Usual && part != groundPart() && trip.waited < 2 * ticksPerSecond;
    }
    if (phase == Phase::Usual && part->use != Part::Use::Never && !m_level.latches.isCheat(*part) && !trip.hasUsed) {
        trip.hasUsed = true;
        trip.usesNow = true;
        return true;
    }
    const auto isHeldUp = [&](const Impact& impact) {
        return impact.response == Response::Blocked && impact.trace.entity == part->id;
    };
    // A door that waits for the body to get out of its way is waited for in vain.
    if (part->blocked == Part::Blocked::Wait && part->killsAfter == 0 && !isFiringDue() &&
        std::ranges::any_of(m_simulation.impacts(), isHeldUp)) {
        return ++trip.heldUp < ticksPerSecond / 4;
    }
    const bool stirs = phase == Phase::Opening || phase == Phase::Closing || (phase == Phase::Usual && isFiringDue());
    return stirs && trip.waited < 2 * part->track.duration() + ticksPerSecond;
}

} // namespace brushwalk::surveying
