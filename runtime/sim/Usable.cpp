#include "runtime/sim/Usable.h"

#include "runtime/sim/UseBlockers.h"

namespace brushwalk {
namespace {

bool wouldAct(const Part& part, const PartState& state)
{
    using Phase = PartState::Phase;
    if (part.use == Part::Use::Never || state.phase == Phase::Removed) {
        return false;
    }
    if (part.kind == Part::Kind::Runner) {
        return state.phase == Phase::Halted;
    }
    if (part.kind == Part::Kind::Door && part.needsRider) {
        return state.phase == Phase::Open && state.timer == endless;
    }
    return state.phase == Phase::Usual || state.phase == Phase::Closing || part.toggles;
}

} // namespace

const Part* usablePart(const EntityGraph& entityGraph, const Body& body, const State& state)
{
    UseScratch scratch;
    return usablePart(entityGraph, body, state, scratch);
}

const Part* usablePart(const EntityGraph& entityGraph, const Body& body, const State& state, UseScratch& scratch)
{
    const Vec3 eye = state.position + (state.attitude ? state.look().up : worldUp) * body.eyeHeight();
    std::vector<PosedEntity>& poses = scratch.poses;
    poses.clear();
    for (const Part& part : entityGraph.parts()) {
        const PosedEntity posed = part.hasBody() ? state.activity.poseOf(part) : PosedEntity();
        if (posed.absent || !posed.pose.isAtRest()) {
            poses.push_back(posed);
        }
    }
    const Vec3 aim = eye + state.look().forward * longestShot;
    const Trace seen = body.world().sweep({eye, aim, {}, useBlockers}, poses);
    const Bounds reach = body.box().moved(state.position).grown(body.player().useReach);

    const Part* best = nullptr;
    double nearest = std::numeric_limits<double>::infinity();
    Bounds region = reach;
    region.include(Bounds::around(seen.impact, 1));
    entityGraph.findNear(region, scratch.near);
    for (const Part* part : scratch.near) {
        if (!wouldAct(*part, state.activity.stateOf(*part)) || !state.activity.isOn(*part)) {
            continue;
        }
        const auto isOnLine = [&](const Collider& collider) { return collider.meet({eye, seen.impact}).has_value(); };
        const bool isAimedAt = seen.entity == part->id || std::ranges::any_of(part->volume, isOnLine);
        const Bounds box = part->hasBody() ? state.activity.poseOf(*part).pose.apply(part->drawn) : part->drawn;
        const Vec3 closest = glm::clamp(eye, box.min, box.max);
        if (isAimedAt &&
            (part->use == Part::Use::FromAfar || reach.contains(part->hasBody() ? seen.impact : closest))) {
            return part;
        }
        if (const double distance = glm::length(closest - eye); distance < nearest && reach.meets(box)) {
            // A door runs on into its frame, which may hide its nearest point.
            const auto shows = [&](const Vec3& point) {
                const Trace sight = body.world().sweep({eye, point, {}, useBlockers}, poses);
                return sight.entity == part->id || glm::length(sight.impact - point) < 1;
            };
            if (shows(closest) || shows(box.center())) {
                nearest = distance;
                best = part;
            }
        }
    }
    if (best != nullptr) {
        return best;
    }
    // A monster moves in its game, so it need not be aimed at exactly.
    constexpr double leastFacing = 0.5;
    for (const Part& part : entityGraph.parts()) {
        if (part.kind != Part::Kind::Monster || state.activity.poseOf(part).absent) {
            continue;
        }
        const Vec3 way = part.drawn.center() - eye;
        if (const double distance = glm::length(way);
            distance < std::min(nearest, longestShot) && glm::dot(way, state.look().forward) > leastFacing * distance &&
            !body.world().sweep({eye, eye + way, {}, useBlockers}, poses).hit) {
            nearest = distance;
            best = &part;
        }
    }
    return best;
}

} // namespace brushwalk
