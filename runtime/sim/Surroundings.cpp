#include "runtime/sim/Surroundings.h"

#include "runtime/map/PatchSurface.h"
#include "runtime/sim/Immersion.h"
#include "runtime/sim/Shove.h"
#include <utility>

namespace brushwalk {
namespace {

using Kind = Part::Kind;

/// A body that has stopped at a face is within this of it.
constexpr double touchMargin = 4 * tolerance::skin;

/// The entity that the player stands on, or `noId`.
Id groundOf(const Body& body, const State& state)
{
    const std::optional<Trace> ground =
        state.motion == Motion::Standing ? body.groundBelow(state.position, touchMargin) : std::nullopt;
    return ground ? ground->entity : noId;
}

Vec3 velocityAt(const Vec3& point, const Pose& before, const Pose& after)
{
    return (after.apply(before.undo(point)) - point) * static_cast<double>(ticksPerSecond);
}

bool passesThrough(const Part& part, const Sweep& query)
{
    return part.drawn.meets(query.region()) &&
           std::ranges::any_of(part.volume, [&](const Collider& collider) { return collider.meet(query).has_value(); });
}

double overhangIn(const Map& map, const EntityGraph& entityGraph)
{
    double most = 0;
    for (const auto& [id, patch] : map.patches()) {
        if (const Part* part = entityGraph.partOf(patch->owner); part != nullptr && part->hasBody()) {
            const Bounds bounds = PatchSurface(*patch).bounds;
            most = std::max(
                {most, largestComponent(bounds.max - part->drawn.max), largestComponent(part->drawn.min - bounds.min)});
        }
    }
    // A turn can bring a corner of the grown box onto an axis.
    return most * std::numbers::sqrt3;
}

void launch(State& state, const Vec3& velocity)
{
    state.velocity = velocity;
    if (state.motion == Motion::Standing && velocity.y <= 0) {
        state.velocity.y = 0;
    } else if (state.motion != Motion::Flying) {
        state.motion = velocity.y > 0 ? Motion::Jumping : Motion::Falling;
    }
}

/// What a belt adds to the velocity of a player who stands on it, where the two together are no faster than a walk.
Vec3 cappedCurrent(const Player& player, const State& state, const Vec3& current)
{
    if (state.motion != Motion::Standing) {
        return Vec3{0};
    }
    const Vec3 sum = state.velocity + current;
    return sum * (player.walkSpeed / std::max(glm::length(sum), player.walkSpeed)) - state.velocity;
}

void throwPlayer(State& state, const Vec3& velocity)
{
    state.drift = Vec3{0};
    state.thrown = true;
    launch(state, velocity);
}

void carry(const Body& body, State& state, const Vec3& current)
{
    state.position = carried(body, state.position, horizontal(current) * secondsPerTick);
    if (state.motion != Motion::Standing) {
        state.velocity.y += current.y * secondsPerTick;
    } else if (current.y > body.player().gravity) {
        launch(state, state.velocity + worldUp * (current.y * secondsPerTick));
    }
}

} // namespace

Surroundings::Surroundings(const Map& map)
    : m_entityGraph(std::make_shared<const EntityGraph>(map)), m_atStart(Activity::atStart(*m_entityGraph)),
      m_revision(map.entityRevision()), m_overhang(overhangIn(map, *m_entityGraph))
{
}

void Surroundings::makeRoom(State& state)
{
    const std::size_t count = m_entityGraph->parts().size();
    state.activity.reserve(*m_entityGraph);
    m_before.reserve(*m_entityGraph);
    m_parts.reserve(count);
    m_near.reserve(count);
    m_close.poses.reserve(count);
    m_poses.reserve(count);
    m_useScratch.near.reserve(count);
    m_useScratch.poses.reserve(count);
}

void Surroundings::follow(const Map& map, State& state)
{
    if (m_revision != map.entityRevision()) {
        adopt(map, state);
    }
}

void Surroundings::adopt(const Map& map, State& state)
{
    const std::shared_ptr<const EntityGraph> former = m_entityGraph;
    *this = Surroundings(map);
    state.activity.adopt(*former, *m_entityGraph);
}

void Surroundings::gather(const Player& player, const State& state)
{
    m_poses.clear();
    const double speed = glm::length(state.velocity) + player.walkSpeed * std::max(1.0, player.runFactor) +
                         (player.steadyFall ? player.maxFallSpeed : 0);
    const double camera = state.cameraMode == CameraMode::First
                              ? 0
                              : glm::length(player.followOffset) + glm::length(state.camera - state.position);
    // The box's size covers the way out of a solid, and the slack what acceleration adds within a tick.
    constexpr double slack = 64;
    const double reach = 2 * largestComponent(player.box().size()) + 2 * speed * secondsPerTick + player.stepHeight +
                         player.ladderReach + player.waterExitHeight + camera + slack + m_overhang;
    const Bounds box = player.box().moved(state.position);
    m_parts.find(*m_entityGraph, box.grown(reach), m_near);
    double longestShove = 0;
    for (const int index : m_near) {
        longestShove = std::max(longestShove, mostDetour * m_parts[index].part().longestStep);
    }
    if (longestShove > slack / 2) {
        m_parts.find(*m_entityGraph, box.grown(reach + longestShove), m_near);
    }
    const double stride = speed * secondsPerTick + player.ladderReach + 1;
    m_close.region = box.grown({stride, stride + player.stepHeight, stride});
    m_close.poses.clear();
    // The region is tall, since the explanations of impacts probe far up and down.
    const Bounds column = box.grown({reach + longestShove, 4 * worldLimit, reach + longestShove});
    std::erase_if(m_near, [&](int index) {
        NearParts::Entry& entry = m_parts[index];
        const Part& part = entry.part();
        if (!part.hasBody()) {
            return false;
        }
        const PartState now = state.activity.stateOf(part);
        if (part.kind == Kind::Runner && entry.staysOutOf(column, now, state.activity.tick)) {
            return true;
        }
        if (const NearParts::Placed& placed = entry.placedAt(now, state.activity.tick); placed.hasMoved) {
            m_poses.push_back(placed.posed);
            if (isClose(part, placed)) {
                m_close.poses.push_back(placed.posed);
            }
        }
        return false;
    });
}

bool Surroundings::isClose(const Part& part, const NearParts::Placed& placed) const
{
    const Bounds region = m_close.region.grown(2 + m_overhang);
    return part.drawn.meets(region) || placed.bounds.meets(region);
}

void Surroundings::place(const Part& part, const NearParts::Placed& placed)
{
    const PosedEntity& posed = placed.posed;
    const auto putIn = [&](std::vector<PosedEntity>& poses, const auto& belongs) {
        if (const auto held = std::ranges::find(poses, posed.entity, &PosedEntity::entity); held != poses.end()) {
            *held = posed;
        } else if (placed.hasMoved && belongs()) {
            poses.push_back(posed);
        }
    };
    putIn(m_poses, [] { return true; });
    putIn(m_close.poses, [&] { return isClose(part, placed); });
}

void Surroundings::moveParts(const Body& body, State& state, std::vector<Impact>& impacts, TickRecord& record)
{
    m_groundVelocity = Vec3{0};
    if (!m_near.empty()) {
        m_before = state.activity;
    }
    EntityLogic parts(*m_entityGraph, state.activity, record);
    parts.advance();
    std::optional<Id> ground;
    const int squeezed = std::exchange(state.squeezed, 0);
    for (const int index : m_near) {
        const Part* const part = &m_parts[index].part();
        if (!part->hasBody()) {
            continue;
        }
        const PartState was = m_before.stateOf(*part);
        const PartState now = state.activity.stateOf(*part);
        if (was.phase == now.phase && was.timeAt(*part, m_before.tick) == now.timeAt(*part, state.activity.tick)) {
            continue;
        }
        if (part->kind == Kind::Runner && was.phase == now.phase) {
            if (const bool pauses = part->track.pausesAt(now.timeAt(*part, state.activity.tick));
                pauses != part->track.pausesAt(was.timeAt(*part, m_before.tick))) {
                record.cues.push_back({pauses ? Event::Kind::MoverStop : Event::Kind::MoverStart, part->id});
            }
        }
        const NearParts::Placed& former = m_parts[index].placedAt(was, m_before.tick);
        const NearParts::Placed& latter = m_parts[index].placedAt(now, state.activity.tick);
        const PosedEntity& before = former.posed;
        const PosedEntity& after = latter.posed;
        Bounds swept = former.bounds;
        swept.include(latter.bounds);
        const bool meets = !state.noClip && !state.trapped && !after.absent && before.pose != after.pose &&
                           swept.grown(1 + m_overhang).meets(body.box().moved(state.position));
        if (meets && !ground) {
            ground = groundOf(body, state);
        }
        place(*part, latter);
        if (!meets) {
            continue;
        }
        const bool rides = ground == part->id;
        const Shove moved = shove(body, state.position, part->id, before.pose, after.pose, rides);
        if (moved.contact) {
            impacts.push_back(
                {state.tick, *moved.contact, moved.blocked ? Response::Blocked : Response::Pushed, state.velocity});
        }
        state.squeezed = moved.blocked && part->killsAfter > 0 ? squeezed + 1 : state.squeezed;
        if (moved.blocked &&
            (part->blocked == Part::Blocked::Crush || (part->killsAfter > 0 && state.squeezed >= part->killsAfter))) {
            state.squeezed = 0;
            record.events.push_back({Event::Kind::Crushed, part->id});
        } else if (moved.blocked) {
            parts.block(*part, m_before);
            place(*part, former);
        } else if (rides) {
            m_groundVelocity = velocityAt(state.position, before.pose, after.pose);
            const Vec3 heading = Orientation().forward;
            state.yaw =
                wrapDegrees(state.yaw + (part->track.axis == worldUp
                                             ? yawOf(after.pose.turn * glm::conjugate(before.pose.turn) * heading)
                                             : 0));
        }
        state.position = moved.position;
    }
}

void Surroundings::passOnSpeed(const Body& body, State& state, bool wasStanding) const
{
    const bool stands = state.motion == Motion::Standing;
    if (!body.player().inheritSpeed || m_poses.empty() || stands == wasStanding) {
        return;
    }
    if (wasStanding && (state.motion == Motion::Jumping || state.motion == Motion::Falling) &&
        m_groundVelocity != Vec3{0}) {
        state.drift = horizontal(m_groundVelocity);
        launch(state, state.velocity + state.drift + worldUp * std::max(m_groundVelocity.y, 0.0));
    } else if (const Part* part = stands ? m_entityGraph->partOf(groundOf(body, state)) : nullptr) {
        state.velocity -=
            horizontal(velocityAt(state.position, m_before.poseOf(*part).pose, state.activity.poseOf(*part).pose));
    }
}

bool Surroundings::opens(const Part& door, const Body& body, const State& state) const
{
    const Bounds box = body.box().moved(state.position);
    if (door.zone) {
        // A swimmer or a drone that has come down on a lift rides it too.
        const auto isOnIt = [&] {
            return state.motion != Motion::Jumping &&
                   body.sweep(state.position, -worldUp * touchMargin).entity == door.id;
        };
        return door.zone->meets(box) && (!door.needsRider || isOnIt());
    }
    if (!door.opensOnTouch || !door.track.rangeOf(door.drawn).grown(1 + m_overhang).meets(box)) {
        return false;
    }
    const FilterCallback isDoor = [&](const Candidate& candidate) { return candidate.entity == door.id; };
    return body.contentsAlong(body.meetingOnly(isDoor).query(state.position, Vec3{0}, touchMargin), ~Contents{0}) != 0;
}

void Surroundings::sense(const Body& body, State& state, const Vec3& from, TickRecord& record)
{
    EntityLogic parts(*m_entityGraph, state.activity, record);
    const Vec3 reached = state.position;
    Vec3 current = currentAround(*m_entityGraph, body, state);
    double harm = 0;
    for (const int index : m_near) {
        const Part* const part = &m_parts[index].part();
        if (part->hasBody() && opens(*part, body, state)) {
            parts.meet(*part, reached);
        }
        const bool entered =
            !part->volume.empty() && part->use != Part::Use::FromAfar &&
            passesThrough(*part, body.query(from, reached - from, part->kind == Kind::Goal ? touchMargin : 0));
        if (!entered || (part->facing && glm::dot(*part->facing, state.look().forward) < 0) ||
            !parts.meet(*part, reached)) {
            continue;
        }
        const bool takesTime = part->kind == Kind::Kill && part->killsAfter > 0;
        harm += takesTime ? 1.0 / part->killsAfter : 0;
        // Rounding must not add a tick.
        if (!takesTime || state.harm + harm > 1 - 1e-9) {
            parts.announce(*part);
        }
        if (part->carries) {
            current += part->isSpeedCapped ? cappedCurrent(body.player(), state, part->velocity) : part->velocity;
        } else if (part->kind == Kind::Push) {
            throwPlayer(state, part->peak
                                   ? throwTo(reached, *part->peak, body.player().gravity).value_or(state.velocity)
                                   : part->velocity);
        }
    }
    for (const LogicStep& step : record.logic) {
        const Part& target = *m_entityGraph->partOf(step.target);
        if (target.kind == Kind::Push && target.actsFromAfar && step.action == Action::Fire &&
            step.reaction == Reaction::Acted) {
            throwPlayer(state, target.velocity);
        }
    }
    if (current != Vec3{0}) {
        carry(body, state, current);
    } else if (state.current != Vec3{0}) {
        state.velocity += state.current;
    }
    state.current = horizontal(current);
    state.harm = harm > 0 ? state.harm + harm : 0;
    parts.endMeetings();
}

void Surroundings::arrive(const Body& body, State& state, TickRecord& record)
{
    for (const int index : m_near) {
        const Part* const part = &m_parts[index].part();
        if (part->kind == Kind::Teleporter && !part->dormant &&
            passesThrough(*part, body.query(state.position, Vec3{0}))) {
            EntityLogic(*m_entityGraph, state.activity, record).rest(*part);
        }
    }
}

void Surroundings::use(const Body& body, State& state, TickRecord& record)
{
    if (const Part* part = usablePart(*m_entityGraph, body, state, m_useScratch)) {
        EntityLogic(*m_entityGraph, state.activity, record).use(*part, state.position);
    }
}

} // namespace brushwalk
