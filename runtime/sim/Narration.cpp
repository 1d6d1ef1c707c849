#include "runtime/sim/Narration.h"

#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

std::string withArticle(std::string_view item)
{
    return (lowerCase(item).starts_with("the ") ? "" : "the ") + std::string(item);
}

/// Where the nearest item of that name lies, as the end of a sentence; or why there is none.
std::string whereaboutsOf(const Simulation& simulation, const Condition& need)
{
    const State& state = simulation.state();
    const Part* nearest = nullptr;
    bool exists = false;
    const auto distance = [&](const Part& part) { return glm::length(part.drawn.center() - state.position); };
    for (const Part& part : simulation.entityGraph().parts()) {
        if (part.item == need.name) {
            exists = true;
            nearest = !state.activity.isRemoved(part) && (nearest == nullptr || distance(part) < distance(*nearest))
                          ? &part
                          : nearest;
        }
    }
    if (nearest == nullptr) {
        return exists ? ", and none is left" : ", which nothing gives";
    }
    if (!state.activity.isOn(*nearest)) {
        return ", which has not appeared yet";
    }
    const Vec3 place = simulation.map().entity(nearest->id)->position.value_or(nearest->drawn.center());
    return (need.count > 1 ? ", of which one is at " : ", which is at ") + readable(glm::round(place) + 0.0);
}

std::string unmetNeeds(const Simulation& simulation, const Part& part, bool withPlaces)
{
    std::vector<std::string> unmet;
    for (const Condition& need : part.needs) {
        if (!simulation.state().activity.holds(simulation.entityGraph(), need)) {
            const bool isItem = withPlaces && !need.absent && need.flags.empty();
            unmet.push_back(describe(need) + (isItem ? whereaboutsOf(simulation, need) : ""));
        }
    }
    if (withPlaces || unmet.size() < 2) {
        return joined(unmet, ", and ");
    }
    return joined(std::span(unmet).first(unmet.size() - 1), ", ") + " and " + unmet.back();
}

std::string lockedText(const Simulation& simulation, const Part& part)
{
    const std::string unmet = unmetNeeds(simulation, part, false);
    return !part.lockedMessage.empty() ? part.lockedMessage : (unmet.empty() ? "Locked" : "Locked: it needs " + unmet);
}

} // namespace

std::string labelOf(const Entity& entity)
{
    const std::string name = entity.targetName();
    return entity.className + " " + (name.empty() ? std::to_string(entity.id) : inQuotes(name));
}

std::string describe(const Condition& need)
{
    const std::string name(need.name.text());
    if (!need.flags.empty()) {
        return inQuotes(name) + (need.absent ? " to be off" : " to be on");
    }
    if (need.absent) {
        return "the player not to hold " + withArticle(name);
    }
    return need.count > 1 ? name + " × " + std::to_string(need.count) : withArticle(name);
}

std::string whatItLacks(const Simulation& simulation, const Part& part)
{
    const std::string unmet = unmetNeeds(simulation, part, true);
    return unmet.empty() ? unmet : "needs " + unmet;
}

std::string describe(const Event& event, const Simulation& simulation)
{
    const Part* const part = simulation.entityGraph().partOf(event.entity);
    std::string message = part != nullptr ? part->message : "";
    const Entity* const cause = simulation.map().entity(event.entity);
    const std::string by =
        cause != nullptr && !cause->targetName().empty() ? labelOf(*cause) : "entity " + std::to_string(event.entity);
    const std::string back = event.checkpoint != noId                          ? "; back at the checkpoint"
                             : simulation.player().onDeath == OnDeath::Restart ? "; the level restarts"
                                                                               : "; back at the start";
    switch (event.kind) {
    case Event::Kind::Goal:
        return "Goal reached" + (message.empty() ? "" : ": " + message);
    case Event::Kind::Message:
        return message;
    case Event::Kind::Teleport:
        return "Teleported by " + by;
    case Event::Kind::Reset:
        return "Restarted";
    case Event::Kind::FellOut:
        return "Left the world" + back;
    case Event::Kind::Deadly:
        return "Killed by deadly contents, such as lava" + back;
    case Event::Kind::Killed:
        return "Killed by " + (event.entity == noId ? "the fall" : by) + back;
    case Event::Kind::Crushed:
        return "Crushed by " + by + back;
    case Event::Kind::Item:
        return "Picked up " + (part != nullptr ? withArticle(part->item.text()) : "an item");
    case Event::Kind::Checkpoint:
        return simulation.player().onDeath == OnDeath::Restart ? "Checkpoint reached, but a death restarts the level"
                                                               : "Checkpoint reached";
    case Event::Kind::Locked:
        return part != nullptr ? lockedText(simulation, *part) : "Locked";
    default:
        return std::string(nameOf(event.kind));
    }
}

} // namespace brushwalk
