#include "editor/document/RouteEdits.h"

#include "runtime/base/JsonReader.h"
#include "runtime/map/References.h"
#include "runtime/sim/WalkNotes.h"

namespace brushwalk {

namespace {

PinnedWalk rewritten(const PinnedWalk& original, const Walk& route)
{
    return {JsonDocument(rewriteWalk(original.json, route)).root().toText()};
}

} // namespace

std::vector<PinnedWalk> routesAfterRenames(const Map& map, const MapChange& undo)
{
    const auto isGoal = [](const Entity& entity) {
        return entity.definition().behaviour == Behaviour::Goal ||
               entity.definition().behaviour == Behaviour::StockExit;
    };
    const auto spawnsNamed = [&](const std::string& name) {
        return std::ranges::count(map.spawns(), name, &Entity::name);
    };
    const auto isGoalLeft = [&](const std::string& name) {
        return std::ranges::any_of(map.entities(), [&](const auto& entry) {
            return isGoal(*entry.second) && isGoalNamed(*entry.second, name);
        });
    };
    Renames spawns;
    Renames goals;
    for (const auto& [id, before] : undo.entities) {
        const Entity* const after = map.entity(id);
        if (!before || after == nullptr) {
            continue;
        }
        if (before->name != after->name && after->role() == Role::Spawn && !before->name.empty() &&
            !after->name.empty() && spawnsNamed(before->name) == 0 && spawnsNamed(after->name) == 1) {
            spawns[before->name] = after->name;
        }
        if (isGoal(*after) && goalNameOf(*before) != goalNameOf(*after) && !isGoalLeft(goalNameOf(*before))) {
            goals[goalNameOf(*before)] = goalNameOf(*after);
        }
    }
    std::vector<PinnedWalk> routes = map.routes;
    for (PinnedWalk& text : spawns.empty() && goals.empty() ? std::span<PinnedWalk>() : routes) {
        Walk route = parseWalk(text, {}).value_or(Walk());
        bool follows = false;
        const auto follow = [&](std::string& name, const Renames& renames) {
            if (const auto found = renames.find(name); found != renames.end()) {
                name = found->second;
                follows = true;
            }
        };
        follow(route.spawn, spawns);
        for (Walk::Expectation& expectation : route.expectations) {
            follow(expectation.goal, goals);
        }
        text = follows ? rewritten(text, route) : text;
    }
    return routes;
}

Result<void> pinRoute(Document& document, Walk route)
{
    if (document.map().unknownKeys.contains("routes")) {
        return refusal(R"(The map's file has a key "routes" of its own; rename that to pin routes)");
    }
    std::vector<PinnedWalk> routes = document.map().routes;
    std::set<std::string> taken;
    for (const PinnedWalk& other : routes) {
        taken.insert(parseWalk(other, {}).value_or(Walk()).name);
    }
    for (std::size_t number = routes.size() + 1; route.name.empty() || taken.contains(route.name); ++number) {
        route.name = "route " + std::to_string(number);
    }
    routes.push_back(pinned(std::move(route)));
    document.setRoutes(Document::tr("Pin Route"), std::move(routes));
    return {};
}

Result<void> editRoute(Document& document, std::size_t index, const QString& name,
                       const std::function<void(Walk&)>& change)
{
    std::vector<PinnedWalk> routes = document.map().routes;
    if (index >= routes.size()) {
        return refusal("Choose a route in the Routes dock first");
    }
    Result<Walk> route = parseWalk(routes[index], document.path().filename().string());
    if (!route) {
        return std::unexpected(route.error());
    }
    change(*route);
    route->recorded.reset();
    routes[index] = rewritten(routes[index], *route);
    document.setRoutes(name, std::move(routes));
    return {};
}

void removeRoute(Document& document, std::size_t index)
{
    std::vector<PinnedWalk> routes = document.map().routes;
    routes.erase(routes.begin() + static_cast<std::ptrdiff_t>(index));
    document.setRoutes(Document::tr("Remove Route"), std::move(routes));
}

} // namespace brushwalk
