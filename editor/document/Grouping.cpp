#include "editor/document/Grouping.h"

#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/InstanceEdits.h"
#include "editor/document/LinkedGroups.h"
#include "editor/document/Transaction.h"
#include "runtime/map/Instances.h"

namespace brushwalk {
namespace {

/// The selection as things that a container can hold directly, less those inside others of them.
Selection holdables(const Map& map, const Selection& selection)
{
    Selection ids;
    for (const Id id : selection) {
        const Entity* const owner = map.entity(id) == nullptr ? map.entity(map.holderOf(id)) : nullptr;
        ids.insert(owner != nullptr && owner->role() != Role::WorldPart ? owner->id : id);
    }
    Selection outermost;
    std::ranges::copy_if(ids, std::inserter(outermost, outermost.end()), [&](Id id) {
        return !covers(map, ids, map.holderOf(id)) && (map.entity(id) == nullptr || !map.entity(id)->isLayer());
    });
    return outermost;
}

void putInto(const Map& map, Id id, Id container, MapChange& change)
{
    const auto put = [&]<typename Object>(const Object* original, Id Object::* holder) {
        if (original != nullptr) {
            Object object = *original;
            object.*holder = container;
            change.put(std::move(object));
        }
    };
    put(map.brush(id), &Brush::owner);
    put(map.patch(id), &Patch::owner);
    put(map.entity(id), &Entity::parent);
}

/// Hands what the container holds to its parent, removes it, and returns those ids.
Selection dissolve(const Map& map, Id container, MapChange& change)
{
    Selection held = map.membersOf(container);
    held.insert(map.childrenOf(container).begin(), map.childrenOf(container).end());
    for (const Id id : held) {
        putInto(map, id, map.holderOf(container), change);
    }
    change.entities[container] = nullptr;
    return held;
}

template <typename Change>
MapChange changedEntity(const Map& map, Id id, const Change& change)
{
    MapChange changed;
    if (const Entity* original = map.entity(id)) {
        Entity entity = *original;
        change(entity);
        changed.put(std::move(entity));
    }
    return changed;
}

bool isGroup(const Map& map, Id id)
{
    return map.entity(id) != nullptr && map.entity(id)->isGroup();
}

const char* keyOf(LayerFlag flag)
{
    return flag == LayerFlag::Hidden ? "hidden" : "locked";
}

} // namespace

Id containerOf(const Map& map, Id id)
{
    const Id holder = map.holderOf(id);
    return holder == noId || map.entity(holder)->isContainer() ? holder : containerOf(map, holder);
}

std::vector<const Entity*> layersOf(const Map& map)
{
    std::vector<const Entity*> layers = inFileOrder(map.entities());
    std::erase_if(layers, [](const Entity* entity) { return !entity->isLayer(); });
    return layers;
}

Id clickTarget(const Document& document, Id id)
{
    const Map& map = document.map();
    id = map.sourceOf(id);
    for (Id holder = containerOf(map, id); isGroup(map, holder) && holder != document.focus().openGroup;
         holder = map.holderOf(holder)) {
        id = holder;
    }
    return id;
}

Id groupNewBrushes(const Identity& identity, const std::string& name, Id container, MapChange& change)
{
    Entity group{identity, "group", name};
    group.parent = container;
    for (const auto& [id, original] : Objects<Brush>(change.brushes)) {
        Brush brush = *original;
        brush.owner = group.id;
        change.put(std::move(brush));
    }
    change.put(std::move(group));
    return identity.id;
}

void groupSelection(Document& document)
{
    document.interruptGesture();
    const Map& map = document.map();
    const Selection members = holdables(map, document.selection());
    if (members.empty()) {
        return;
    }
    Entity group{document.newIdentity(), "group", unusedName(map, "group")};
    group.parent = containerOf(map, *members.begin());
    MapChange change;
    for (const Id id : members) {
        putInto(map, id, group.id, change);
    }
    change.put(group);
    removeEmptiedEntities(map, change);
    document.edit(Document::tr("Group"), change, Selection{group.id});
}

void ungroupSelection(Document& document)
{
    document.interruptGesture();
    const Map& map = document.map();
    MapChange change;
    Selection selection;
    for (const Id id : document.selection()) {
        if (!covers(map, document.selection(), map.holderOf(id))) {
            selection.merge(isGroup(map, id) ? dissolve(map, id, change) : Selection{id});
        }
    }
    document.edit(Document::tr("Ungroup"), change, selection);
}

void duplicateLinked(Document& document)
{
    Transaction transaction(document, Document::tr("Linked Copy"));
    const Map& map = document.map();
    if (!std::ranges::all_of(document.selection(), [&](Id id) { return isGroup(map, id); })) {
        groupSelection(document);
    }
    MapChange linked;
    for (const Id id : document.selection()) {
        linked.fillFrom(changedEntity(
            map, id, [&](Entity& group) { setLink(group, linkOf(group).value_or(document.newIdentity().id)); }));
    }
    document.edit({}, linked);
    const Pieces copies = duplicatedPieces(document);
    document.edit({}, copies.objects, copies.selection);
    transaction.commit();
}

void unlinkSelection(Document& document)
{
    MapChange change;
    for (const Id id : document.selection()) {
        if (isGroup(document.map(), id)) {
            change.fillFrom(changedEntity(document.map(), id, dropLink));
        }
    }
    document.edit(Document::tr("Unlink"), change);
}

void openGroup(Document& document, Id group)
{
    Focus focus = document.focus();
    focus.faces.clear();
    focus.openGroup = group;
    document.edit(Document::tr("Open Group"), {}, Selection{}, focus);
}

void closeGroup(Document& document)
{
    const Map& map = document.map();
    if (const Entity* open = map.entity(document.focus().openGroup); open != nullptr && isOpenInstance(*open)) {
        const Result<void> finished = finishInstance(document, open->id);
        if (finished) {
            return;
        }
        emit document.message(QString::fromStdString(finished.error().text()));
    }
    Focus focus = document.focus();
    const Id group = focus.openGroup;
    focus.faces.clear();
    focus.openGroup = isGroup(map, map.holderOf(group)) ? map.holderOf(group) : noId;
    document.edit(Document::tr("Close Group"), {}, isGroup(map, group) ? Selection{group} : Selection{}, focus);
}

Id addLayer(Document& document)
{
    const Entity layer{document.newIdentity(), "layer", unusedName(document.map(), "layer")};
    MapChange change;
    change.put(layer);
    Focus focus = document.focus();
    focus.currentLayer = layer.id;
    document.edit(Document::tr("Add Layer"), change, std::nullopt, focus);
    return layer.id;
}

void removeLayer(Document& document, Id layer)
{
    document.interruptGesture();
    if (document.map().entity(layer) != nullptr) {
        MapChange change;
        dissolve(document.map(), layer, change);
        document.edit(Document::tr("Remove Layer"), change);
    }
}

void setCurrentLayer(Document& document, Id layer)
{
    Focus focus = document.focus();
    focus.currentLayer = layer;
    document.edit(Document::tr("Change Current Layer"), {}, std::nullopt, focus);
}

void moveSelectionToLayer(Document& document, Id layer)
{
    document.interruptGesture();
    const Map& map = document.map();
    MapChange change;
    for (const Id id : holdables(map, document.selection())) {
        putInto(map, id, layer, change);
    }
    removeEmptiedEntities(map, change);
    const bool staysInHand = map.entity(document.focus().openGroup) == nullptr && document.isEditable(layer);
    document.edit(Document::tr("Move to Layer"), change, staysInHand ? document.selection() : Selection{});
}

bool layerHas(const Document& document, Id layer, LayerFlag flag)
{
    const Entity* const entity = document.map().entity(layer);
    if (flag == LayerFlag::Omitted) {
        return entity != nullptr && entity->omitted;
    }
    return entity != nullptr
               ? hasLayerFlag(*entity, keyOf(flag))
               : (*(flag == LayerFlag::Hidden ? document.focus().hidden : document.focus().locked)).contains(noId);
}

void setLayerFlag(Document& document, Id layer, LayerFlag flag, bool on)
{
    Transaction transaction(document, Document::tr("Change Layer"));
    Focus focus = document.focus();
    focus.faces.clear();
    if (layer == noId && flag != LayerFlag::Omitted) {
        Focus::Ids& list = flag == LayerFlag::Hidden ? focus.hidden : focus.locked;
        std::set<Id> ids = *list;
        ids.erase(noId);
        ids.merge(on ? std::set{noId} : std::set<Id>());
        list = Focus::Ids(std::move(ids));
    }
    const MapChange change = changedEntity(document.map(), layer, [&](Entity& entity) {
        if (flag == LayerFlag::Omitted) {
            entity.omitted = on;
        } else if (on) {
            entity.properties.setJson(keyOf(flag), "true");
        } else {
            entity.properties.erase(keyOf(flag));
        }
    });
    document.edit({}, change, std::nullopt, focus);
    Selection kept = document.selection();
    std::erase_if(kept, [&](Id id) { return !document.isEditable(id); });
    document.select(kept);
    transaction.commit();
}

} // namespace brushwalk
