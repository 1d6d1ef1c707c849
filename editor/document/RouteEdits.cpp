#include "editor/document/RouteEdits.h"

#include "runtime/base/JsonReader.h"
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
    const auto bearersOf = [&](const std::string& name) {
        return std::ranges::count(map.spawns(), name, &Entity::name);
    };
    std::map<std::string, std::string> renames;
    for (const auto& [id, before] : undo.entities) {
        const Entity* const after = map.entity(id);
        if (before && after != nullptr && before->name != after->name && after->role() == Role::Spawn &&
            !before->name.empty() && !after->name.empty() && bearersOf(before->name) == 0 &&
            bearersOf(after->name) == 1) {
            renames[before->name] = after->name;
        }
    }
    std::vector<PinnedWalk> routes = map.routes;
    for (PinnedWalk& text : renames.empty() ? std::span<PinnedWalk>() : routes) {
        if (Result<Walk> route = parseWalk(text, {}); route && renames.contains(route->spawn)) {
            route->spawn = renames.at(route->spawn);
            text = rewritten(text, *route);
        }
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
