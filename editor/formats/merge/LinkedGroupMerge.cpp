#include "editor/formats/merge/LinkedGroupMerge.h"

namespace brushwalk::merging {
namespace {

/// As JSON; empty for anything but a linked group.
std::string linkIn(const Side& side, Id id)
{
    const Entity* const group = side.entity(id);
    return group != nullptr && group->isGroup() && group->properties.contains("link") ? *group->properties.json("link")
                                                                                      : "";
}

/// The groups in which the side has added, changed or deleted something, at any depth.
std::set<Id> groupsEditedBy(const Side& side, const Side& base)
{
    std::set<Id> groups;
    for (const auto& [one, other] : {std::pair(&side, &base), {&base, &side}}) {
        for (const auto& [id, object] : one->objects) {
            if (other->find(id) != nullptr && *other->find(id) == object) {
                continue;
            }
            for (Id holder = holderOf(object); holder != noId; holder = holderOf(*one->find(holder))) {
                groups.insert(holder);
            }
        }
    }
    // Moving or deleting a linked group as a whole does not affect its other copies.
    std::erase_if(groups, [&](Id id) {
        const Entity* const before = base.entity(id);
        const Entity* const after = side.entity(id);
        const auto frameOf = [](const Entity& group) {
            return group.properties.contains("frame") ? *group.properties.json("frame") : "";
        };
        return before == nullptr || after == nullptr || frameOf(*before) != frameOf(*after);
    });
    return groups;
}

} // namespace

void joinLinks(const Side& base, const Side& ours, Side& theirs)
{
    std::map<std::string, std::string> joined;
    for (const Id id : base.order) {
        if (linkIn(base, id).empty() && !linkIn(ours, id).empty() && !linkIn(theirs, id).empty()) {
            joined.emplace(linkIn(theirs, id), linkIn(ours, id));
        }
    }
    for (const Id id : theirs.order) {
        if (const auto link = joined.find(linkIn(theirs, id)); link != joined.end()) {
            std::get<Entity>(theirs.objects.at(id)).properties.setJson("link", link->second);
        }
    }
}

void unlinkStaleCopies(const Side& base, const Side& ours, const Side& theirs, Side& merged, MergedMap& report)
{
    for (const auto& [editor, copier] : {std::pair(&ours, &theirs), {&theirs, &ours}}) {
        std::set<std::string> editedLinks;
        for (const Id group : groupsEditedBy(*editor, base)) {
            editedLinks.insert(linkIn(*copier, group));
        }
        editedLinks.erase("");
        for (const Id id : copier->order) {
            if (base.find(id) == nullptr && editor->find(id) == nullptr && editedLinks.contains(linkIn(merged, id))) {
                KeyValues& properties = std::get<Entity>(merged.objects.at(id)).properties;
                properties.erase("link");
                properties.erase("frame");
                report.conflicts.push_back(describe(*merged.find(id)) +
                                           " is a linked copy of a group that the other side changed; it lacks that "
                                           "change, and is no longer linked");
            }
        }
    }
}

} // namespace brushwalk::merging
