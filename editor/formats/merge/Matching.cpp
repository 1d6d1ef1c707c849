#include "editor/formats/merge/Matching.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"

namespace brushwalk::merging {
namespace {

Object withoutIds(Object object)
{
    identityOf(object).id = noId;
    holderOf(object) = noId;
    return object;
}

/// Equal objects have equal ones, and most others do not.
std::string roughKeyOf(const Object& object)
{
    if (const auto* entity = std::get_if<Entity>(&object)) {
        return entity->className + entity->name + toJson(entity->position);
    }
    if (const auto* brush = std::get_if<Brush>(&object)) {
        return brush->shape.solid() != nullptr ? toJson(brush->shape.solid()->bounds()) : "";
    }
    return std::get<Patch>(object).material;
}

/// Between two objects that are matched, a run that is as long as the base's is taken for an edit of that run.
void matchByPlace(const Side& side, const Side& base, std::set<Id>& unclaimed, std::map<Id, Id>& matches)
{
    const auto isOpen = [&](Id id) { return side.unnumbered.contains(id) && !matches.contains(id); };
    std::map<Id, std::size_t> placeInBase;
    for (std::size_t place = 0; place < base.order.size(); ++place) {
        placeInBase[base.order[place]] = place;
    }
    auto next = base.order.begin();
    for (auto id = side.order.begin(); id != side.order.end();) {
        if (!isOpen(*id)) {
            const auto place = placeInBase.find(matches.contains(*id) ? matches.at(*id) : *id);
            next = place == placeInBase.end() ? next : base.order.begin() + place->second + 1;
            ++id;
            continue;
        }
        const std::span run(id, std::find_if_not(id, side.order.end(), isOpen));
        const std::span former(
            next, std::find_if_not(next, base.order.end(), [&](Id each) { return unclaimed.contains(each); }));
        if (std::ranges::equal(run, former, [&](Id a, Id b) { return isSameKind(*side.find(a), *base.find(b)); })) {
            for (std::size_t index = 0; index < run.size(); ++index) {
                matches[run[index]] = former[index];
                unclaimed.erase(former[index]);
            }
        }
        id += std::ssize(run);
    }
}

bool refersByName(const KeyValues::Entry& property)
{
    return property.key.ends_with("target");
}

std::map<std::string, std::set<Id>> bearersOfNames(const Side& side)
{
    std::map<std::string, std::set<Id>> bearers;
    for (const auto& [id, object] : side.objects) {
        // Nothing refers to a group or a layer by its name.
        if (const auto* entity = std::get_if<Entity>(&object); entity != nullptr && !entity->isContainer()) {
            bearers[entity->targetName()].insert(id);
        }
    }
    bearers.erase("");
    return bearers;
}

void renameEverywhere(Side& side, const std::string& former, const std::string& name)
{
    for (auto& [id, object] : side.objects) {
        auto* const entity = std::get_if<Entity>(&object);
        if (entity == nullptr || entity->isContainer()) {
            continue;
        }
        entity->name = entity->name == former ? name : entity->name;
        const KeyValues before = entity->properties;
        for (const KeyValues::Entry& property : before.entries()) {
            if ((refersByName(property) || property.key == "targetname") && before.text(property.key) == former) {
                entity->properties.setJson(property.key, toJson(name));
            }
        }
    }
    for (std::string& route : side.routes) {
        KeyValues members = membersOfJson(route);
        KeyValues start = members.contains("start") ? membersOfJson(*members.json("start")) : KeyValues();
        if (start.text("spawn") == former) {
            start.setJson("spawn", toJson(name));
            members.setJson("start", jsonOf(start));
            route = jsonOf(members);
        }
    }
}

/// Linked groups share the id of the first of them as their `link`.
void followRenumberedLinks(Side& side, const std::map<Id, Id>& ids)
{
    for (auto& [id, object] : side.objects) {
        auto* const group = std::get_if<Entity>(&object);
        const double link = group != nullptr && group->isGroup() ? group->properties.number("link").value_or(-1) : -1;
        if (link >= 0 && link <= maxId && ids.contains(static_cast<Id>(link))) {
            group->properties.setJson("link", toJson(ids.at(static_cast<Id>(link))));
        }
    }
}

} // namespace

void numberAsInBase(Side& side, const Side& base, FreshIds& ids, bool isAncestor)
{
    if (side.unnumbered.empty()) {
        return;
    }
    std::set<Id> unclaimed;
    std::multimap<std::string, Id> candidates;
    for (const Id id : base.order) {
        if (side.find(id) == nullptr || side.unnumbered.contains(id)) {
            unclaimed.insert(id);
            candidates.emplace(roughKeyOf(*base.find(id)), id);
        }
    }
    std::map<Id, Id> matches;
    for (const Id id : side.order) {
        if (!side.unnumbered.contains(id)) {
            continue;
        }
        const Object wanted = withoutIds(*side.find(id));
        const auto [first, last] = candidates.equal_range(roughKeyOf(wanted));
        const auto twin =
            std::find_if(first, last, [&](const auto& each) { return withoutIds(*base.find(each.second)) == wanted; });
        if (twin != last) {
            matches[id] = twin->second;
            unclaimed.erase(twin->second);
            candidates.erase(twin);
        }
    }
    if (isAncestor) {
        matchByPlace(side, base, unclaimed, matches);
    }
    for (const Id id : side.unnumbered) {
        if (!matches.contains(id)) {
            matches[id] = ids.take();
        }
    }
    side.renumber(matches);
    side.unnumbered.clear();
}

void separateIds(const Side* base, const Side& ours, Side& theirs, FreshIds& ids, std::vector<std::string>& notes)
{
    std::map<Id, std::vector<Id>> ourMembers = ours.members();
    std::map<Id, std::vector<Id>> theirMembers = theirs.members();
    const auto isSameOnBoth = [&](Id a, Id b) { return *ours.find(a) == *theirs.find(b); };
    std::map<Id, Id> renumbered;
    // An entity comes before its members, which follow it to its new id.
    for (const Id id : theirs.order) {
        const Object* const our = ours.find(id);
        const Object& their = *theirs.find(id);
        if (our == nullptr || (base != nullptr && base->find(id) != nullptr)) {
            continue;
        }
        const bool differs = base == nullptr
                                 ? !isSameKind(*our, their)
                                 : *our != their || !std::ranges::equal(ourMembers[id], theirMembers[id], isSameOnBoth);
        if (differs || renumbered.contains(holderOf(their))) {
            renumbered[id] = ids.take();
            notes.push_back("both sides gave out the id " + std::to_string(id) + ", so their " + describe(their) +
                            " is now " + std::to_string(renumbered[id]));
        }
    }
    theirs.renumber(renumbered);
    followRenumberedLinks(theirs, renumbered);
}

void separateNames(const Side& base, const Side& ours, Side& theirs, std::vector<std::string>& notes)
{
    std::set<std::string> inBase;
    for (const auto& [id, object] : base.objects) {
        if (const auto* entity = std::get_if<Entity>(&object)) {
            inBase.insert(entity->targetName());
            for (const KeyValues::Entry& property : entity->properties.entries()) {
                inBase.insert(refersByName(property) ? entity->properties.text(property.key).value_or("") : "");
            }
        }
    }
    const std::map<std::string, std::set<Id>> ourBearers = bearersOfNames(ours);
    const std::map<std::string, std::set<Id>> theirBearers = bearersOfNames(theirs);
    std::set<std::string> taken = inBase;
    for (const auto* bearers : {&ourBearers, &theirBearers}) {
        std::ranges::for_each(*bearers, [&](const auto& entry) { taken.insert(entry.first); });
    }
    for (const auto& [name, bearers] : theirBearers) {
        const auto our = ourBearers.find(name);
        if (our == ourBearers.end() || inBase.contains(name) ||
            std::ranges::any_of(bearers, [&](Id id) { return our->second.contains(id); })) {
            continue;
        }
        const std::string fresh = *taken.insert(nextFreeName(name, taken)).first;
        renameEverywhere(theirs, name, fresh);
        notes.push_back("both sides gave out the name " + inQuotes(name) + ", so theirs is now " + inQuotes(fresh));
    }
}

std::string nextFreeName(const std::string& name, const std::set<std::string>& taken)
{
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const std::string prefix = stem == name ? name + " " : stem;
    int number = 2;
    while (taken.contains(prefix + std::to_string(number))) {
        ++number;
    }
    return prefix + std::to_string(number);
}

} // namespace brushwalk::merging
