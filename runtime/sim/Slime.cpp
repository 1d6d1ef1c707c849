#include "runtime/sim/Slime.h"

namespace brushwalk {

bool burnInSlime(const EntityGraph& entityGraph, const Body& body, State& state)
{
    if (entityGraph.slime().empty()) {
        return false;
    }
    const FilterCallback isSlime = [&](const Candidate& candidate) {
        return std::ranges::binary_search(entityGraph.slime(), candidate.brush);
    };
    const Filter filter{.contents = contents::water, .userFlags = 0, .accepts = &isSlime};
    // A tiny box in place of a point, so that the seam between two brushes counts.
    const Bounds droplet = Bounds::around(Vec3{0}, 1.0 / 64);
    int depth = 0;
    for (const double height : {body.box().min.y + 1, body.box().center().y, body.eyeHeight()}) {
        const Vec3 point = state.position + worldUp * height;
        if (!body.world().sweep({point, point, droplet, filter, 0}, body.poses()).startSolid) {
            break;
        }
        ++depth;
    }
    // Hopping through shallow slime must not wash it off.
    if (depth == 0 && state.motion == Motion::Standing) {
        state.slimeHarm = 0;
    }
    state.slimeHarm += depth * entityGraph.slimeDamage() * secondsPerTick / fullHealth;
    return state.slimeHarm >= 1;
}

} // namespace brushwalk
