#include "editor/analysis/Rings.h"

#include "editor/analysis/Digraph.h"
#include "runtime/parts/EntityLogic.h"

#include <map>

namespace brushwalk {
namespace {

/// What is outside a ring can stop it at a part that it disables or removes, or through the part's needs.
std::vector<bool> stoppableParts(std::span<const Part> parts)
{
    std::vector<bool> stoppable;
    std::ranges::transform(parts, std::back_inserter(stoppable), &Part::locksFirings);
    for (const Part& part : parts) {
        for (const Output& output : part.outputs) {
            for (const auto& [action, target] : output.effects) {
                stoppable[target] = stoppable[target] || action == Action::Disable || action == Action::Remove;
            }
        }
    }
    return stoppable;
}

/// Two doors that open each other are a ring too, and stop at once. So the ring is run, for several rounds of all its
/// delays.
bool keepsFiring(const EntityGraph& entityGraph, const std::vector<Id>& ring)
{
    constexpr double longestRun = 4 * 3600 * ticksPerSecond;
    double round = 0;
    Activity activity = Activity::atStart(entityGraph);
    for (const Id id : ring) {
        const Part& part = *entityGraph.partOf(id);
        round += 4 + std::max(part.wait, 0) + 2 * part.track.duration() +
                 std::ranges::max(part.outputs, {}, &Output::delay).delay;
        activity.setOn(part, part.kind != Part::Kind::Flag);
    }
    TickRecord record;
    EntityLogic logic(entityGraph, activity, record);
    logic.perform(Action::Fire, *entityGraph.partOf(ring.front()));
    const auto ticks = static_cast<int>(std::min(4 * round, longestRun));
    for (int tick = 0; tick < ticks; ++tick) {
        record.clear();
        logic.advance();
        const auto isOwn = [&](const LogicStep& step) {
            return step.reaction == Reaction::Acted && std::ranges::binary_search(ring, step.target);
        };
        if (tick >= ticks / 2 && std::ranges::any_of(record.logic, isOwn)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<std::vector<Id>> endlessRings(const EntityGraph& entityGraph)
{
    const std::vector<Part>& parts = entityGraph.parts();
    const std::vector<bool> stoppable = stoppableParts(parts);
    std::vector<Digraph::Arc> firings;
    for (int index = 0; index < std::ssize(parts); ++index) {
        for (const Output& output : parts[index].outputs) {
            for (const auto& [action, target] : output.effects) {
                if (!output.connection.once && output.connection.on != Signal::Leave && !stoppable[target] &&
                    action != Action::Enable) {
                    firings.emplace_back(index, target);
                }
            }
        }
    }
    const Digraph fired(parts.size(), firings);
    const std::vector<int> component = fired.components();
    std::map<int, std::vector<Id>> candidates;
    for (int index = 0; index < fired.size(); ++index) {
        if (std::ranges::any_of(fired.successorsOf(index),
                                [&](int target) { return component[target] == component[index]; })) {
            candidates[component[index]].push_back(parts[index].id);
        }
    }
    std::vector<std::vector<Id>> rings;
    for (auto& [number, ring] : candidates) {
        if (keepsFiring(entityGraph, ring)) {
            rings.push_back(std::move(ring));
        }
    }
    return rings;
}

} // namespace brushwalk
