#include "editor/survey/Aiming.h"

#include "runtime/sim/UseBlockers.h"

namespace brushwalk::surveying {
namespace {

/// The top of a jump on the spot; empty for a body that cannot jump there.
std::optional<Vec3> peakAbove(const SurveyWorld& level, const Node& node)
{
    if (node.key.stance != Stance::Standing || node.state->crouched || level.player().jumpHeight < 2) {
        return std::nullopt;
    }
    return level.fixedBody().sweep(node.position, worldUp * (level.player().jumpHeight - 1)).impact;
}

Vec3 eyeAt(const SurveyWorld& level, const Vec3& position, bool crouched)
{
    return position + worldUp * Body(level.world, level.player(), nullptr, crouched).eyeHeight();
}

/// Empty if the body at the position has no way to use the part.
std::optional<Bounds> boxInReach(const SurveyWorld& level, const State& state, const Vec3& position, const Part& part)
{
    const Player& player = level.player();
    const Bounds box = part.hasBody() ? state.activity.poseOf(part).pose.apply(part.drawn) : part.drawn;
    if (part.use == Part::Use::Never || level.latches.isCheat(part) ||
        (part.use == Part::Use::WithinReach && !player.box().moved(position).grown(player.useReach).meets(box))) {
        return std::nullopt;
    }
    return box;
}

std::optional<Vec3> pointInSight(const SurveyWorld& level, const Vec3& eye, const Bounds& box, bool isKeen)
{
    Filter fixedBlockers = useBlockers;
    fixedBlockers.accepts = &level.isFixed;
    const auto shows = [&](const Vec3& target) {
        const Trace sight = level.world.sweep({eye, target, {}, fixedBlockers});
        return !sight.hit || box.grown(1).contains(sight.impact);
    };
    const Vec3 inset = box.size() / 8.0;
    const Vec3 nearest = glm::clamp(eye, box.min + inset, box.max - inset);
    for (const Vec3& target : {nearest, box.center()}) {
        if (shows(target)) {
            return target;
        }
    }
    // A grid over the side that faces the eye.
    constexpr int steps = 4;
    const int facing = dominantAxis(nearest - eye);
    for (int index = 0; isKeen && index < steps * steps; ++index) {
        Vec3 target = nearest;
        for (const auto& [axis, step] :
             {std::pair((facing + 1) % 3, index % steps), {(facing + 2) % 3, index / steps}}) {
            target[axis] = glm::mix(box.min[axis], box.max[axis], glm::mix(0.03, 0.97, step / (steps - 1.0)));
        }
        if (shows(target)) {
            return target;
        }
    }
    return std::nullopt;
}

} // namespace

bool isSwitch(const SurveyWorld& level, const Part& part, const Activity& activity)
{
    const bool leadsOn = part.hasEffects() || part.givesItem() || part.spends || level.latches.isPhysical(part);
    const bool isOnlyADoor = (part.zone && !part.dormant && !part.toggles) || level.latches.obliges(part, activity);
    return part.use != Part::Use::Never && leadsOn && !isOnlyADoor;
}

bool isUsableInAir(const SurveyWorld& level, const Part& part, const Activity& activity)
{
    return part.use == Part::Use::WithinReach && !part.useStandsIn && isSwitch(level, part, activity) &&
           (!part.opensOnTouch || level.map.entity(part.id)->definition().form != Form::Imported);
}

bool isOnlyUsed(const SurveyWorld& level, const Part& part)
{
    return part.use != Part::Use::Never && (part.firesWhenOpen || !level.latches.isPhysical(part)) &&
           !level.latches.isCheat(part);
}

std::optional<Vec3> aimAt(const SurveyWorld& level, const State& state, const Vec3& position, const Part& part)
{
    const std::optional<Bounds> box = boxInReach(level, state, position, part);
    return box ? pointInSight(level, eyeAt(level, position, state.crouched), *box, false) : std::nullopt;
}

std::optional<Shot> shotFrom(const SurveyWorld& level, const Node& node, const Part& part, bool isKeen)
{
    const State& state = *node.state;
    const auto shot = [&](const Vec3& position, bool crouched, Move move, bool seeksRim) -> std::optional<Shot> {
        const Vec3 eye = eyeAt(level, position, crouched);
        const std::optional<Bounds> box = boxInReach(level, state, position, part);
        const std::optional<Vec3> aim = box ? pointInSight(level, eye, *box, seeksRim) : std::nullopt;
        move.target = aim.value_or(Vec3{0});
        return aim ? std::optional(Shot{move, eye}) : std::nullopt;
    };
    std::optional<Shot> found = shot(node.position, state.crouched, {.kind = Move::Kind::Use, .part = part.id}, isKeen);
    if (!found && isKeen && !state.crouched && node.key.stance == Stance::Standing && level.player().crouchFactor < 1) {
        found = shot(node.position, true, {.kind = Move::Kind::Use, .crouch = true, .part = part.id}, isKeen);
    }
    if (!found && (part.use == Part::Use::FromAfar ? isKeen : isUsableInAir(level, part, state.activity))) {
        const std::optional<Vec3> peak = peakAbove(level, node);
        found = peak ? shot(*peak, false, {.kind = Move::Kind::Hop, .presses = part.id}, isKeen) : std::nullopt;
        // The eye goes by a slit on the way up.
        constexpr int heights = 8;
        for (int step = 0; peak && !found && isKeen && part.use == Part::Use::WithinReach && step < 2 * heights;
             ++step) {
            const bool crouches = step >= heights;
            found = shot(glm::mix(node.position, *peak, (step % heights + 1.0) / heights), crouches,
                         {.kind = Move::Kind::Hop, .crouch = crouches, .presses = part.id}, false);
        }
    }
    return found;
}

std::optional<Vec3> vantageBeside(const SurveyWorld& level, const Node& node, const Part& part)
{
    if (shotFrom(level, node, part, true)) {
        return std::nullopt;
    }
    constexpr int steps = 8;
    const Body body = level.fixedBody(node.state->crouched);
    Node beside{.key = node.key, .state = node.state};
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        const Trace way = body.sweep(node.position, axis * level.cell);
        const Vec3 end = way.hit ? way.impact : node.position + axis * (level.cell * (steps - 1) / steps);
        // The next cell has a node of its own.
        if (!way.hit) {
            beside.position = node.position + axis * level.cell;
            if (body.groundBelow(beside.position, level.player().stepHeight) && shotFrom(level, beside, part, true)) {
                continue;
            }
        }
        for (int step = steps; step > 0; --step) {
            beside.position = glm::mix(node.position, end, static_cast<double>(step) / steps);
            if (body.groundBelow(beside.position, level.player().stepHeight) && shotFrom(level, beside, part, true)) {
                return beside.position;
            }
        }
    }
    return std::nullopt;
}

Id screenOf(const Simulation& simulation, const Vec3& eye, const Vec3& aim, const Part& part)
{
    const Trace sight = simulation.body().world().sweep({eye, aim, {}, useBlockers}, simulation.poses());
    const Part* const screen = sight.hit ? simulation.entityGraph().partOf(sight.entity) : nullptr;
    return screen != nullptr && screen->teammates != part.teammates ? screen->id : noId;
}

} // namespace brushwalk::surveying
