#include "editor/survey/Spoilers.h"

#include "runtime/map/Text.h"

namespace brushwalk::surveying {
namespace {

/// What the part undoes, by itself or through relays and counters; null for nothing.
const Part* victimOf(const SurveyWorld& level, const Part& source)
{
    const std::vector<Part>& parts = level.entityGraph().parts();
    std::vector<const Part*> fired{&source};
    for (std::size_t next = 0; next < fired.size(); ++next) {
        for (const Output& output : fired[next]->outputs) {
            for (const auto& [action, index] : output.effects) {
                const Part& target = parts[index];
                if (!level.latches.isRelevant(target)) {
                    continue;
                }
                if (action == Action::Close || action == Action::Disable || action == Action::Clear ||
                    action == Action::Remove) {
                    return &target;
                }
                if (std::ranges::count(fired, &target) == 0) {
                    fired.push_back(&target);
                }
            }
        }
    }
    return nullptr;
}

} // namespace

std::optional<std::string> missedSpoilerOf(const SurveyWorld& level, const Graph& graph)
{
    std::set<Id> met;
    std::vector<const Part*> near;
    for (const Node& node : graph.nodes()) {
        // No move sets off what the player starts in, or first falls through.
        if (node.isSpawn) {
            Bounds fall = level.player().box().moved(node.position);
            fall.include(level.player().box().moved(node.state->start.position));
            level.entityGraph().findNear(fall, near);
            std::erase_if(near, [&](const Part* part) { return !part->drawn.meets(fall); });
            std::ranges::transform(near, std::inserter(met, met.end()), &Part::id);
        }
        met.insert(node.worked.begin(), node.worked.end());
        met.insert(node.stoppedBy.begin(), node.stoppedBy.end());
    }
    for (const Part& part : level.entityGraph().parts()) {
        const Vec3 middle = part.drawn.center();
        const auto forbidsIt = [&](const Landmark& each) { return !each.isGoal && each.bounds.contains(middle); };
        // An imported map has triggers for its monsters, and for the other modes of its game.
        if (!part.answersPlayer() || met.contains(part.id) || level.latches.isCheat(part) ||
            level.map.entity(part.id)->definition().form == Form::Imported) {
            continue;
        }
        if (const Part* const victim = victimOf(level, part);
            victim != nullptr && std::ranges::none_of(level.landmarks, forbidsIt)) {
            return "The bot found no way to " + level.nameOf(part.id) + " at " + readable(glm::round(middle) + 0.0) +
                   ", so it has not tried what that does to " + level.nameOf(victim->id) +
                   ". Pin a route that gets there or, if none is meant to, cover it with a forbidden volume.";
        }
    }
    return std::nullopt;
}

} // namespace brushwalk::surveying
