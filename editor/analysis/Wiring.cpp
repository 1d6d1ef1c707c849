#include "editor/analysis/Wiring.h"

#include "editor/analysis/LogicChecks.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Narration.h"

namespace brushwalk {

std::optional<std::string> placeFault(const Map& map, const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    if (definition.behaviour != Behaviour::Goal && definition.behaviour != Behaviour::StockExit &&
        definition.name != "forbidden" && definition.behaviour != Behaviour::Item &&
        definition.behaviour != Behaviour::Checkpoint) {
        return std::nullopt;
    }
    const std::set<Id>& members = map.membersOf(entity.id);
    if (members.empty() && definition.form == Form::Brushes) {
        return "has no brushes";
    }
    if (members.empty() && !entity.position) {
        return "has neither a position nor brushes";
    }
    const auto isFlat = [&](Id id) { return map.brush(id) == nullptr || map.brush(id)->shape.solid() == nullptr; };
    if (const auto flat = std::ranges::find_if(members, isFlat); flat != members.end()) {
        return "has the " + std::string(map.brush(*flat) != nullptr ? "brush " : "patch ") + std::to_string(*flat) +
               ", which encloses no space";
    }
    return std::nullopt;
}

std::optional<std::string> wiringFault(const Map& map, const Names& names, const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    const Behaviour behaviour = definition.behaviour;
    const Properties given(entity);
    if (definition.form == Form::Brushes && map.membersOf(entity.id).empty()) {
        return "has no brushes";
    }
    if (std::optional<std::string> fault = placeFault(map, entity)) {
        return fault;
    }
    const std::string target = definition.key("target") != nullptr ? given.text("target") : "";
    if (!target.empty() && names.all(target).empty()) {
        return "has the target " + inQuotes(target) + ", but nothing in play has that name";
    }
    const Entity* const place = names.place(target);
    if (behaviour == Behaviour::Teleporter && place == nullptr) {
        return "leads nowhere: its target must be a point, such as a destination";
    }
    if (behaviour == Behaviour::Push && !target.empty() &&
        (place == nullptr || place->origin().y <= map.boundsOfMembers(entity.id).max.y)) {
        return "cannot aim: its target must be a point above it";
    }
    const bool waits = (behaviour == Behaviour::Door && given.text("opens") == "fired") ||
                       (behaviour == Behaviour::Platform && given.text("runs") == "fired");
    if (waits && !names.isTargeted(entity.name)) {
        return "waits to be fired, but nothing has it as its target";
    }
    if (behaviour == Behaviour::Checkpoint && map.player().onDeath == OnDeath::Restart) {
        return "does nothing, since the player's On death is restart";
    }
    if (behaviour == Behaviour::Platform && !ownPart({map, names, entity})) {
        return "stands still: give it a move, a path or a spin";
    }
    return std::nullopt;
}

std::vector<std::string> wiringFaults(const Map& map)
{
    const Names names(map);
    std::vector<std::string> faults;
    for (const Entity* entity : inFileOrder(map.entities())) {
        if (const std::optional<std::string> fault =
                map.isOmitted(*entity) ? std::nullopt : wiringFault(map, names, *entity)) {
            faults.push_back(labelOf(*entity) + " " + *fault);
        }
    }
    for (const LogicFault& fault : logicFaults(map, EntityGraph(map))) {
        // The reader has warned of those.
        if (fault.kind == CheckKind::InvalidValue) {
            continue;
        }
        faults.push_back(labelOf(*map.entity(fault.entity)) + " " + fault.what);
    }
    return faults;
}

} // namespace brushwalk
