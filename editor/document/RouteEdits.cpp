#include "editor/document/RouteEdits.h"

#include "runtime/base/JsonReader.h"
#include "runtime/sim/WalkNotes.h"

namespace brushwalk {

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
    routes[index] = {JsonDocument(rewriteWalk(routes[index].json, *route)).root().toText()};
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
