#include "editor/formats/merge/NameMerge.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/References.h"

namespace brushwalk::merging {
namespace {

/// An entity's property, or a route's start, with the name that it holds.
struct Reference {
    /// `noId` for a route.
    Id entity = noId;
    /// The property's key, or the route's name.
    std::string key;
    std::string name;

    auto operator<=>(const Reference&) const = default;
};

KeyValues startOf(const KeyValues& route)
{
    return route.contains("start") ? membersOfJson(*route.json("start")) : KeyValues();
}

std::set<Reference> referencesIn(const Side& side)
{
    std::set<Reference> references;
    for (const Id id : side.order) {
        const Entity* const entity = side.entity(id);
        if (entity == nullptr) {
            continue;
        }
        for (const auto& [key, name] : referencesOf(*entity)) {
            references.insert({id, key, name});
        }
    }
    for (const std::string& route : side.routes) {
        const KeyValues members = membersOfJson(route);
        references.insert({noId, members.text("name").value_or(""), startOf(members).text("spawn").value_or("")});
    }
    std::erase_if(references, [](const Reference& each) { return each.name.empty(); });
    return references;
}

void aim(Side& side, const Reference& reference, const std::string& name)
{
    if (reference.entity != noId) {
        redirectKey(std::get<Entity>(side.objects.at(reference.entity)), reference.key, {{reference.name, name}});
        return;
    }
    for (std::string& route : side.routes) {
        KeyValues members = membersOfJson(route);
        if (KeyValues start = startOf(members);
            members.text("name").value_or("") == reference.key && start.text("spawn") == reference.name) {
            start.setJson("spawn", toJson(name));
            members.setJson("start", jsonOf(start));
            route = jsonOf(members);
        }
    }
}

std::string holderOfReference(const Side& side, const Reference& reference)
{
    return reference.entity == noId ? "route " + inQuotes(reference.key) : describe(*side.find(reference.entity));
}

using Bearers = std::map<std::string, std::set<Id>>;

Bearers bearersOfNames(const Side& side)
{
    Bearers bearers;
    for (const Id id : side.order) {
        // Nothing refers to a group or a layer by its name.
        if (const Entity* entity = side.entity(id); entity != nullptr && !entity->isContainer()) {
            bearers[entity->targetName()].insert(id);
        }
    }
    bearers.erase("");
    return bearers;
}

/// The name itself or, for one inside an instance such as `gate/door`, the instance's. Empty if nothing bears it.
std::string borneNameOf(const std::string& name, const Bearers& bearers)
{
    for (std::size_t end = name.size(); end != std::string::npos && end > 0; end = name.rfind('/', end - 1)) {
        if (bearers.contains(name.substr(0, end))) {
            return name.substr(0, end);
        }
    }
    return {};
}

bool areRivalRoutes(const Side& base, const Side& ours, const Side& theirs, const std::string& name)
{
    const auto routeIn = [&](const Side& side) {
        const auto found = std::ranges::find_if(side.routes, [&](const std::string& route) {
            return membersOfJson(route).text("name").value_or("") == name;
        });
        return found == side.routes.end() ? std::string() : *found;
    };
    return routeIn(base).empty() && routeIn(ours) != routeIn(theirs);
}

} // namespace

void followRenames(const Side& base, const Side& side, Side& other)
{
    const Bearers otherBearers = bearersOfNames(other);
    std::map<std::string, std::string> renames;
    for (const auto& [name, bearers] : bearersOfNames(base)) {
        std::set<std::string> newNames;
        for (const Id id : bearers) {
            newNames.insert(side.entity(id) != nullptr ? side.entity(id)->targetName() : "");
        }
        const auto kept = otherBearers.find(name);
        if (newNames.size() == 1 && !newNames.contains("") && kept != otherBearers.end() && kept->second == bearers) {
            renames[name] = *newNames.begin();
        }
    }
    const std::set<Reference> older = referencesIn(base);
    for (const Reference& reference : referencesIn(other)) {
        if (const std::string name = borneNameOf(reference.name, otherBearers);
            renames.contains(name) && renames.at(name) != name && !older.contains(reference)) {
            aim(other, reference, renames.at(name) + reference.name.substr(name.size()));
        }
    }
}

void separateNames(const Side& base, const Side& ours, Side& theirs, MergedMap& report)
{
    const Bearers baseBearers = bearersOfNames(base);
    const Bearers ourBearers = bearersOfNames(ours);
    const Bearers theirBearers = bearersOfNames(theirs);
    std::set<std::string> taken;
    for (const Bearers* bearers : {&baseBearers, &ourBearers, &theirBearers}) {
        std::ranges::for_each(*bearers, [&](const auto& entry) { taken.insert(entry.first); });
    }
    const std::set<Reference> ourReferences = referencesIn(ours);
    const std::set<Reference> theirReferences = referencesIn(theirs);
    for (const auto& [name, bearers] : theirBearers) {
        const auto our = ourBearers.find(name);
        if (our == ourBearers.end() || baseBearers.contains(name) ||
            std::ranges::find_first_of(bearers, our->second) != bearers.end()) {
            continue;
        }
        const std::string fresh = *taken.insert(nextFreeName(name, taken)).first;
        const std::string news =
            "both sides gave out the name " + inQuotes(name) + ", so theirs is now " + inQuotes(fresh);
        report.notes.push_back(news);
        for (const Id id : bearers) {
            auto& entity = std::get<Entity>(theirs.objects.at(id));
            if (entity.name.empty()) {
                entity.properties.setJson("targetname", toJson(fresh));
            } else {
                entity.name = fresh;
            }
        }
        for (const Reference& reference : theirReferences) {
            // Two routes of one name that the base lacks are two routes.
            const bool isOursToo = ourReferences.contains(reference) &&
                                   (reference.entity != noId || !areRivalRoutes(base, ours, theirs, reference.key));
            const bool aimsAtIt = borneNameOf(reference.name, theirBearers) == name;
            if (aimsAtIt && isOursToo) {
                report.conflicts.push_back(news + "; " + holderOfReference(theirs, reference) +
                                           " aims at ours, and may have been meant for theirs");
            } else if (aimsAtIt) {
                aim(theirs, reference, fresh + reference.name.substr(name.size()));
            }
        }
    }
}

void findBrokenReferences(const Side& ours, const Side& theirs, const Side& merged, MergedMap& report)
{
    const auto danglingIn = [](const Side& side) {
        const Bearers bearers = bearersOfNames(side);
        std::set<Reference> dangling = referencesIn(side);
        std::erase_if(dangling, [&](const Reference& each) { return !borneNameOf(each.name, bearers).empty(); });
        return dangling;
    };
    std::set<Reference> before = danglingIn(ours);
    before.merge(danglingIn(theirs));
    for (const Reference& reference : danglingIn(merged)) {
        if (!before.contains(reference)) {
            report.conflicts.push_back(holderOfReference(merged, reference) + " aims at " + inQuotes(reference.name) +
                                       ", which the other side deleted or renamed");
        }
    }
}

} // namespace brushwalk::merging
