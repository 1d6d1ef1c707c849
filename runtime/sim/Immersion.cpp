#include "runtime/sim/Immersion.h"

namespace brushwalk {
namespace {

/// How many of the feet, the waist and the eyes are in liquid that the callback accepts, counted from the feet up.
int depthIn(const FilterCallback& accepts, const Body& body, const State& state)
{
    const Filter filter{.contents = contents::water, .userFlags = 0, .accepts = &accepts};
    int depth = 0;
    for (const double height : {body.box().min.y + 1, body.box().center().y, body.eyeHeight()}) {
        const Vec3 point = state.position + worldUp * height;
        if (body.contentsAlong({point, point, droplet, filter}, contents::water) == 0) {
            break;
        }
        ++depth;
    }
    return depth;
}

} // namespace

bool burnInSlime(const EntityGraph& entityGraph, const Body& body, State& state)
{
    const Liquids& liquids = entityGraph.liquids();
    if (liquids.slime.empty()) {
        return false;
    }
    const FilterCallback isSlime = [&](const Candidate& candidate) {
        return std::ranges::binary_search(liquids.slime, candidate.brush);
    };
    const int depth = depthIn(isSlime, body, state);
    // Hopping through shallow slime must not wash it off.
    if (depth == 0 && state.motion == Motion::Standing) {
        state.slimeHarm = 0;
    }
    state.slimeHarm += depth * liquids.game->slimeDamage * secondsPerTick / fullHealth;
    return state.slimeHarm >= 1;
}

Vec3 currentAround(const EntityGraph& entityGraph, const Body& body, const State& state)
{
    const Liquids& liquids = entityGraph.liquids();
    for (const Liquids::Current& current : liquids.currents) {
        if (depthIn([&](const Candidate& candidate) { return candidate.brush == current.brush; }, body, state) == 0) {
            continue;
        }
        const int depth = std::max(depthIn([](const Candidate&) { return true; }, body, state), 1);
        const Vec3 velocity = current.direction * liquids.game->currentSpeeds.at(depth - 1);
        const double most = depth > 1 ? body.player().swimSpeed : body.player().walkSpeed;
        const Vec3 own = horizontal(state.velocity);
        const double speed = glm::length(own + velocity);
        return liquids.game->capsCurrents && speed > most ? (own + velocity) * (most / speed) - own : velocity;
    }
    return Vec3{0};
}

} // namespace brushwalk
