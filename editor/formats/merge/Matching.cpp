#include "editor/formats/merge/Matching.h"

#include "runtime/base/JsonWriter.h"

namespace brushwalk::merging {
namespace {

Object withoutIds(Object object)
{
    identityOf(object).id = noId;
    holderOf(object) = noId;
    return object;
}

/// A cheap key that is the same for equal objects, and differs for most others.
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

void separateIds(const Side* base, bool isBaseExact, const Side& ours, Side& theirs, FreshIds& ids,
                 std::vector<std::string>& notes)
{
    std::map<Id, std::vector<Id>> ourMembers = ours.members();
    std::map<Id, std::vector<Id>> theirMembers = theirs.members();
    const auto isSameOnBoth = [&](Id a, Id b) { return *ours.find(a) == *theirs.find(b); };
    const auto isOneThing = [&](Id id) {
        if (isBaseExact) {
            return isSameOnBoth(id, id) && std::ranges::equal(ourMembers[id], theirMembers[id], isSameOnBoth);
        }
        const Entity* const our = ours.entity(id);
        const Entity* const their = theirs.entity(id);
        return isSameKind(*ours.find(id), *theirs.find(id)) ||
               (our != nullptr && their != nullptr &&
                ((!our->name.empty() && our->name == their->name) ||
                 std::ranges::find_first_of(ourMembers[id], theirMembers[id]) != ourMembers[id].end()));
    };
    std::map<Id, Id> renumbered;
    // An entity comes before its members, which follow it to its new id.
    for (const Id id : theirs.order) {
        const Object& their = *theirs.find(id);
        if (ours.find(id) == nullptr || (base != nullptr && base->find(id) != nullptr)) {
            continue;
        }
        if (!isOneThing(id) || renumbered.contains(holderOf(their))) {
            renumbered[id] = ids.take();
            notes.push_back("both sides gave out the id " + std::to_string(id) + ", so their " + describe(their) +
                            " is now " + std::to_string(renumbered[id]));
        }
    }
    theirs.renumber(renumbered);
}

} // namespace brushwalk::merging
