#include "editor/document/LinkedGroups.h"

#include "editor/document/DrawOrderEdits.h"
#include "editor/document/Pieces.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"

namespace brushwalk {
namespace {

Affine frameOf(const Entity& group)
{
    const std::string* const json = group.properties.json("frame");
    const Result<Affine> frame = readingFile({}, [&] {
        const JsonDocument document(json != nullptr ? *json : "[]");
        const std::vector<JsonValue> parts = document.root().elements();
        return parts.size() == 4 ? Affine{{parts[0].vec3(), parts[1].vec3(), parts[2].vec3()}, parts[3].vec3()}
                                 : Affine();
    });
    return frame && glm::determinant(frame->linear) != 0 ? *frame : Affine();
}

int depthOf(const Map& map, Id id)
{
    return id == noId ? 0 : 1 + depthOf(map, map.holderOf(id));
}

MapChange contentsOf(const Map& map, Id group)
{
    MapChange contents = piecesOf(map, {group}).objects;
    contents.entities.erase(group);
    return contents;
}

/// Brushes are paired by id, from which their draw order comes. Their order in the file depends on where they stand.
template <typename Object>
std::vector<const Object*> inPairingOrder(const Objects<Object>& objects)
{
    std::vector<const Object*> ordered = inFileOrder(objects);
    if constexpr (std::same_as<Object, Brush>) {
        std::ranges::sort(ordered, {}, &Brush::id);
    }
    return ordered;
}

/// Replaces the contents of a linked copy with these objects.
void refill(const Map& map, const Entity& twin, Id source, const MapChange& objects,
            const std::function<Identity()>& newIdentity, MapChange& change)
{
    const MapChange former = contentsOf(map, twin.id);
    std::map<Id, Identity> identities{{source, twin}};
    const auto pair = [&](const auto& incoming, const auto& outgoing, auto& changed) {
        const auto spare = inPairingOrder(outgoing);
        std::size_t next = 0;
        for (const auto* object : inPairingOrder(incoming)) {
            identities[object->id] = next < spare.size() ? Identity(*spare[next++]) : newIdentity();
        }
        for (; next < spare.size(); ++next) {
            changed[spare[next]->id] = nullptr;
        }
    };
    pair(objects.entities, former.entities, change.entities);
    pair(objects.brushes, former.brushes, change.brushes);
    pair(objects.patches, former.patches, change.patches);
    const auto copiesIn = [&]<typename Object>(const Objects<Object>& incoming, Id Object::* holder) {
        std::vector<Object> copies;
        for (const auto& [id, original] : incoming) {
            Object& object = copies.emplace_back(*original);
            static_cast<Identity&>(object) = identities.at(id);
            object.*holder = identities.at(object.*holder).id;
        }
        return copies;
    };
    const auto put = [&](const auto& object) { change.put(object); };
    std::vector<Brush> brushes = copiesIn(objects.brushes, &Brush::owner);
    copyDrawOrder(objects.brushes, brushes);
    std::ranges::for_each(brushes, put);
    std::ranges::for_each(copiesIn(objects.entities, &Entity::parent), put);
    std::ranges::for_each(copiesIn(objects.patches, &Patch::owner), put);
}

} // namespace

std::optional<Id> linkOf(const Entity& entity)
{
    const std::optional<double> link =
        entity.properties.contains("link") && entity.isGroup() ? entity.properties.number("link") : std::nullopt;
    return link && std::abs(*link) <= maxId ? std::optional(static_cast<Id>(*link)) : std::nullopt;
}

void setLink(Entity& group, Id link)
{
    group.properties.setJson("link", toJson(link));
}

void dropLink(Entity& group)
{
    group.properties.erase("link");
    group.properties.erase("frame");
}

void carryLinkFrame(Entity& entity, const Affine& affine)
{
    if (!linkOf(entity)) {
        return;
    }
    const Affine frame = affine.after(frameOf(entity));
    entity.properties.setJson(
        "frame", jsonArray(std::array{frame.linear[0], frame.linear[1], frame.linear[2], tidy(frame.offset)}));
    if (frameOf(entity) == Affine()) {
        entity.properties.erase("frame");
    }
}

std::vector<Id> editedLinkedGroups(const Map& map, const MapChange& undo)
{
    // For a large edit it is quicker to see that nothing is linked than to see what has changed.
    if (undo.brushes.size() > map.entities().size() &&
        std::ranges::none_of(map.entities(), [](const auto& entry) { return linkOf(*entry.second).has_value(); })) {
        return {};
    }
    std::set<Id> holders;
    const auto note = [&]<typename Object>(const Objects<Object>& before, const Objects<Object>& now,
                                           Id Object::* holder) {
        for (const auto& [id, old] : before) {
            const auto found = now.find(id);
            const Object* const current = found != now.end() ? found->second.get() : nullptr;
            if (old == nullptr || current == nullptr || *old != *current) {
                holders.insert({old ? (*old).*holder : noId, current != nullptr ? (*current).*holder : noId});
            }
        }
    };
    note(undo.brushes, map.brushes(), &Brush::owner);
    note(undo.patches, map.patches(), &Patch::owner);
    note(undo.entities, map.entities(), &Entity::parent);

    std::map<Id, Id> groupByLink;
    for (Id id : holders) {
        for (; map.entity(id) != nullptr; id = map.holderOf(id)) {
            const Entity& group = *map.entity(id);
            const auto before = undo.entities.find(id);
            // The contents of a group that is new, or has been moved as a whole, do not count as edited.
            const bool movedWhole = before != undo.entities.end() &&
                                    (before->second == nullptr || frameOf(*before->second) != frameOf(group));
            if (const std::optional<Id> link = linkOf(group); link && !movedWhole) {
                groupByLink.emplace(*link, id);
            }
        }
    }
    std::vector<Id> groups;
    std::ranges::transform(groupByLink, std::back_inserter(groups), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(groups, std::greater(), [&](Id id) { return depthOf(map, id); });
    return groups;
}

MapChange echoesOf(const Map& map, Id group, const std::function<Identity()>& newIdentity)
{
    MapChange change;
    const Entity* const source = map.entity(group);
    if (source == nullptr || !linkOf(*source)) {
        return change;
    }
    const MapChange contents = contentsOf(map, group);
    Selection twins;
    for (const auto& [id, entity] : map.entities()) {
        if (linkOf(*entity) == linkOf(*source)) {
            twins.insert(id);
        }
    }
    for (const Id id : twins) {
        // A group inside its own linked copy would recurse without end.
        if (covers(map, {id}, group) || covers(map, twins, map.holderOf(id))) {
            continue;
        }
        const Entity& twin = *map.entity(id);
        if (const Result<MapChange> placed = transformed(contents, frameOf(twin).after(frameOf(*source).inverse()))) {
            refill(map, twin, group, *placed, newIdentity, change);
        } else {
            // A copy whose new contents would leave the world is unlinked, so that the next edit does not overwrite it.
            Entity apart = twin;
            dropLink(apart);
            change.put(std::move(apart));
        }
    }
    return change;
}

} // namespace brushwalk
