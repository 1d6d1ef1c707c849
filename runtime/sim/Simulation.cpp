#include "runtime/sim/Simulation.h"

#include "runtime/sim/Camera.h"
#include "runtime/sim/Contacts.h"
#include "runtime/sim/Flight.h"
#include "runtime/sim/Immersion.h"
#include "runtime/sim/Start.h"
#include "runtime/sim/Walking.h"

#include <cmath>
#include <utility>

namespace brushwalk {
namespace {

/// True on the first tick of a hold.
bool justPressed(bool held, bool& spent)
{
    return !std::exchange(spent, held) && held;
}

double faded(double lag, double share)
{
    constexpr double unnoticeable = 1.0 / 16;
    return std::abs(lag * share) < unnoticeable ? 0 : lag * share;
}

} // namespace

Simulation::Simulation(const Map& map, const CollisionWorld& world, const Placement& start)
    : m_map(&map), m_world(&world), m_surroundings(map)
{
    restart(start);
}

void Simulation::restart(const Placement& start)
{
    m_surroundings.follow(*m_map, m_state);
    restore({.start = start, .cameraMode = player().camera, .activity = m_surroundings.activityAtStart()});
    makeRoom();
    putAt(start);
    placeCamera();
}

void Simulation::step(const Input& input)
{
    ++m_state.tick;
    m_impacts.clear();
    m_record.clear();
    m_surroundings.follow(*m_map, m_state);
    m_surroundings.gather(player(), m_state);
    lookAround();
    pressButtons(input);
    turn(input);
    escapeSolids();
    const Vec3 from = m_state.position;
    m_surroundings.moveParts(body(), m_state, m_impacts, m_record);
    const Motion before = m_state.motion;
    const Vec3 carriedTo = m_state.position;
    move(input);
    for (Impact& impact : m_impacts) {
        impact.velocityAfter = m_state.velocity;
    }
    if (!m_state.noClip) {
        addCues(before, carriedTo);
        meetFate(from);
    }
    placeCamera();
}

std::vector<SweepRecord> Simulation::stepLogged(const Input& input)
{
    std::vector<SweepRecord> log;
    m_log = &log;
    step(input);
    m_log = nullptr;
    return log;
}

void Simulation::moveTo(const Map& map, const CollisionWorld& world)
{
    m_world = &world;
    if (std::exchange(m_map, &map) != &map) {
        m_surroundings.adopt(map, m_state);
    }
    m_surroundings.follow(map, m_state);
    m_surroundings.gather(player(), m_state);
}

void Simulation::restore(const State& state)
{
    m_state = state;
    m_impacts.clear();
    m_record.clear();
    m_surroundings.gather(player(), m_state);
}

void Simulation::intervene(const Intervention& change)
{
    EntityLogic(entityGraph(), m_state.activity, m_record).intervene(change);
}

bool Simulation::hasAnythingBelow() const
{
    const std::vector<PosedEntity> all = poses();
    return Body(*m_world, player(), &all, m_state.crouched).sweep(m_state.position, -worldUp * (2 * worldLimit)).hit;
}

void Simulation::makeRoom()
{
    // Every sweep of a move may lead to a step, with a move of its own, and every part may push or show a message.
    constexpr std::size_t mostOfAMove = std::size_t{2} * Contacts::most * Contacts::most;
    m_impacts.reserve(mostOfAMove + entityGraph().parts().size());
    const std::size_t mostOfTheLogic = 4 + 2 * (entityGraph().outputCount() + entityGraph().effectCount());
    m_record.events.reserve(mostOfTheLogic);
    m_record.cues.reserve(mostOfTheLogic);
    m_record.logic.reserve(mostOfTheLogic);
    m_record.lights.reserve(entityGraph().outputCount());
    m_footholdPoses.reserve(entityGraph().parts().size());
    m_surroundings.makeRoom(m_state);
}

/// Covers the sweeps of a usual tick: a stride to any side, a step up or down, and a ladder within reach.
void Simulation::lookAround()
{
    constexpr double slack = 24;
    const double stride = player().ladderReach + 1;
    const double step = player().stepHeight + 1;
    m_world->cover(player().box().moved(m_state.position).grown({stride, step, stride}), slack, m_vicinity);
}

void Simulation::putAt(const Placement& placement, const Vec3& velocity)
{
    m_state.position = placement.position;
    m_state.camera = placement.position;
    m_state.velocity = velocity;
    m_state.drift = Vec3{0};
    m_state.current = Vec3{0};
    m_state.harm = 0;
    m_state.slimeHarm = 0;
    m_state.thrown = velocity != Vec3{0};
    m_state.yaw = placement.yaw;
    m_state.pitch = placement.pitch;
    m_state.attitude.reset();
    m_state.stepLag = 0;
    m_surroundings.gather(player(), m_state);
    turn({});
    escapeSolids();
    if (player().flies() || m_state.noClip) {
        m_state.motion = Motion::Flying;
    } else {
        findFooting(body(), m_state);
    }
}

void Simulation::pressButtons(const Input& input)
{
    if (justPressed(input.reset, m_state.resetSpent)) {
        m_state.activity = m_surroundings.activityAtStart();
        m_record.events.push_back({Event::Kind::Reset});
        putAt(m_state.start);
    }
    const CameraMode camera = m_state.cameraMode;
    if (justPressed(input.swapCamera, m_state.swapSpent)) {
        m_state.cameraMode = camera == CameraMode::First ? CameraMode::Follow : CameraMode::First;
    }
    if (justPressed(input.topCamera, m_state.topSpent)) {
        const CameraMode usual = player().camera == CameraMode::Top ? CameraMode::Follow : player().camera;
        m_state.cameraMode = camera == CameraMode::Top ? usual : CameraMode::Top;
    }
    if (m_state.cameraMode != camera) {
        m_surroundings.gather(player(), m_state);
        m_state.camera = cameraPosition(body(), m_state);
    }
    if (justPressed(input.noClip, m_state.noClipSpent)) {
        m_state.noClip = !m_state.noClip;
        m_state.velocity = Vec3{0};
    }
    if (justPressed(input.use, m_state.useSpent)) {
        m_surroundings.use(body(), m_state, m_record);
    }
    m_state.jumpSpent = m_state.jumpSpent && input.jump;
    if (player().flies()) {
        m_state.crouched = false;
    } else if (const bool crouch = input.crouch && !m_state.noClip; crouch != m_state.crouched) {
        takeStance(body(), m_state, crouch);
    }
}

void Simulation::turn(const Input& input)
{
    if (player().flies()) {
        turnInFlight(player(), m_state, input);
        return;
    }
    m_state.attitude.reset();
    m_state.yaw = wrapDegrees(m_state.yaw + input.yaw);
    m_state.pitch = std::clamp(m_state.pitch + input.pitch, -player().pitchLimit, player().pitchLimit);
}

/// It must not outlive a change of the poses.
Body Simulation::walkerBody()
{
    Body own = body();
    if (m_log != nullptr || player().flies()) {
        return own;
    }
    const Filter filter = own.filter();
    const std::tuple setting{m_world->version(), own.box(), filter.contents, filter.collide, filter.userFlags};
    if (const std::vector<PosedEntity>& poses = m_surroundings.closePoses().poses;
        setting != m_footholdSetting || poses != m_footholdPoses) {
        m_foothold = {};
        m_footholdSetting = setting;
        m_footholdPoses = poses;
    }
    own.remember(m_foothold);
    return own;
}

void Simulation::escapeSolids()
{
    if (m_state.noClip) {
        return;
    }
    const std::optional<Vec3> free = walkerBody().freeSpaceNear(m_state.position);
    m_state.trapped = !free;
    if (free) {
        m_state.position = *free;
    } else {
        m_state.velocity = Vec3{0};
    }
}

void Simulation::move(const Input& input)
{
    if (m_state.noClip) {
        flyThroughWalls(player(), m_state, input);
    } else if (m_state.trapped) {
        return;
    } else if (player().flies()) {
        fly(body(), m_state, input, m_impacts);
    } else {
        const Body walker = walkerBody();
        const bool wasStanding = m_state.motion == Motion::Standing;
        walk(walker, m_state, input, m_impacts);
        m_surroundings.passOnSpeed(walker, m_state, wasStanding);
    }
}

/// Handles teleports, deaths and falls out of the world. Of several in one tick, only the first takes effect.
void Simulation::meetFate(const Vec3& from)
{
    const Body own = body();
    m_surroundings.sense(own, m_state, from, m_record);
    if (burnInSlime(entityGraph(), own, m_state) ||
        (player().deadly != 0 && own.contentsAlong(own.query(from, m_state.position - from), player().deadly) != 0)) {
        m_record.events.push_back({Event::Kind::Deadly});
    }
    const auto isFatal = [&](const Impact& impact) {
        return impact.response == Response::Land && -impact.velocityBefore.y >= player().fatalFallSpeed;
    };
    if (player().fatalFallSpeed > 0 && std::ranges::any_of(m_impacts, isFatal) &&
        own.contentsAlong(own.query(m_state.position, Vec3{0}), contents::water) == 0) {
        m_record.events.push_back({Event::Kind::Killed});
    }
    const Bounds level = m_world->bounds();
    const double lowest = level.isNone() ? -worldLimit - player().maxs.y
                                         : std::min(level.min.y, m_state.start.position.y) - player().fallLimit;
    if (player().flies() ? !Bounds::world().contains(m_state.position) : m_state.position.y < lowest) {
        m_record.events.push_back({Event::Kind::FellOut});
    }

    const auto isFate = [](const Event& event) { return event.movesPlayer() && event.kind != Event::Kind::Reset; };
    const auto fate = std::ranges::find_if(m_record.events, isFate);
    if (fate == m_record.events.end()) {
        return;
    }
    if (fate->kind == Event::Kind::Teleport) {
        const Part& teleporter = *entityGraph().partOf(fate->entity);
        putAt(*teleporter.exit, teleporter.velocity);
        m_surroundings.arrive(body(), m_state, m_record);
    } else {
        respawn(*fate);
    }
    m_record.events.erase(std::remove_if(fate + 1, m_record.events.end(), isFate), m_record.events.end());
}

void Simulation::respawn(Event& death)
{
    if (player().onDeath == OnDeath::Restart) {
        m_state.activity = m_surroundings.activityAtStart();
    }
    death.checkpoint = m_state.activity.checkpoint;
    const Part* const checkpoint = entityGraph().partOf(death.checkpoint);
    if (checkpoint == nullptr) {
        putAt(m_state.start);
        return;
    }
    m_state.position = checkpoint->exit->position;
    m_surroundings.gather(player(), m_state);
    putAt(respawnAt(*checkpoint, body()));
}

/// `from` is where the body's own move began, so that a ride takes no steps.
void Simulation::addCues(Motion before, const Vec3& from)
{
    const auto addFootfall = [this](Event::Kind dry) {
        const Body own = body();
        const bool wades = own.contentsAlong(own.query(m_state.position, Vec3{0}), contents::water) != 0;
        m_record.cues.push_back({wades ? Event::Kind::Splash : dry});
        m_state.stride = 0;
    };
    const Motion now = m_state.motion;
    if (now == Motion::Swimming && before != now) {
        m_record.cues.push_back({Event::Kind::Splash});
    } else if (now == Motion::Standing && (before == Motion::Jumping || before == Motion::Falling)) {
        addFootfall(Event::Kind::Landing);
    } else if (now == Motion::Standing || now == Motion::Climbing) {
        // Three steps a second at a walk.
        m_state.stride += glm::length(m_state.position - from);
        if (m_state.stride > std::max(player().walkSpeed / 3, player().box().size().x)) {
            addFootfall(Event::Kind::Footstep);
        }
    }
}

void Simulation::placeCamera()
{
    m_state.stepLag =
        faded(std::clamp(m_state.stepLag, -player().stepHeight, player().stepHeight), player().stepSmoothing);
    m_state.crouchLag = faded(m_state.crouchLag, player().stepSmoothing);
    const bool trailing =
        player().followLag > 0 && m_state.tick > 0 && std::ranges::none_of(m_record.events, &Event::movesPlayer);
    m_state.camera = cameraPosition(body(), m_state, trailing);
}

} // namespace brushwalk
