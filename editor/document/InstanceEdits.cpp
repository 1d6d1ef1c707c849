#include "editor/document/InstanceEdits.h"

#include "editor/document/Clipboard.h"
#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/document/EntityFields.h"
#include "editor/document/Grouping.h"
#include "editor/document/LinkedGroups.h"
#include "editor/document/Transaction.h"
#include "editor/formats/Backups.h"
#include "runtime/base/Hasher.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/InstanceNames.h"
#include "runtime/map/Instances.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Merging.h"
#include "runtime/map/ObjectKinds.h"
#include "runtime/map/Properties.h"
#include "runtime/storage/AtomicFile.h"

#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

/// An open instance's properties: the digest of its file when it was opened, and its objects' ids in the level, in the
/// order of their ids in the file.
constexpr std::string_view digestKey = "editedInPlace";
constexpr std::string_view idsKey = "ids";

/// An instance's file as it is on disk.
struct PrefabFile {
    fs::path path;
    std::string bytes;
    Map map;

    std::string digest() const
    {
        Hasher hasher;
        hasher.add(bytes);
        return hexDigits(hasher.value());
    }

    /// All but the entity that holds an imported map's own keys, of which a level can have only one.
    MapChange editable() const
    {
        MapChange objects{map.brushes(), map.patches(), map.entities()};
        std::erase_if(objects.entities,
                      [](const auto& entry) { return entry.second->definition().name == "worldspawn"; });
        return objects;
    }
};

Result<PrefabFile> readPrefabFile(const Entity& instance)
{
    const fs::path path = foundOrAsNamed(prefabFileOf(instance), {});
    if (!hasExtension(path, ".bwmap")) {
        return refusal("The instance names no .bwmap");
    }
    const Result<std::string> bytes = readFile(path);
    const Result<std::string> text = bytes ? readTextFile(path) : bytes;
    Result<LoadedMap> loaded = text ? parseMap(*text, path.string(), folderOf(path)) : std::unexpected(text.error());
    if (!loaded) {
        return std::unexpected(loaded.error());
    }
    return PrefabFile{path, *bytes, std::move(loaded->map)};
}

std::set<Id> idsIn(const MapChange& objects)
{
    std::set<Id> ids;
    forEachList(objects, [&](const auto& list) {
        std::ranges::transform(list, std::inserter(ids, ids.end()), [](const auto& entry) { return entry.first; });
    });
    return ids;
}

/// The objects under other identities. Those whose holder is not among them are given to `container`.
MapChange renumbered(const MapChange& objects, const std::map<Id, Identity>& identities, Id container)
{
    MapChange result;
    forEachList(objects, [&]<typename Object>(const Objects<Object>& list) {
        for (const auto& [id, original] : list) {
            Object object = *original;
            static_cast<Identity&>(object) = identities.at(id);
            Id& holder = holderIn(object);
            holder = objects.entities.contains(holder) ? identities.at(holder).id : container;
            result.put(std::move(object));
        }
    });
    return result;
}

/// The file's objects as they stand in the open group. `ids` are theirs in the level.
Result<MapChange> objectsInLevel(const PrefabFile& file, const Entity& instance, const std::map<Id, Identity>& ids)
{
    MapChange objects = file.editable();
    for (const auto& [id, original] : Objects<Entity>(objects.entities)) {
        if (Entity entity = *original; entity.isContainer()) {
            // No group can hold a layer, and a link's number might be that of some group of the level's.
            entity.className = "group";
            dropLink(entity);
            objects.put(std::move(entity));
        }
    }
    const Result<MapChange> placed = placedObjects(objects, file.map, placementOf(instance));
    return placed ? renumbered(*placed, ids, instance.id) : placed;
}

Entity instanceOf(Entity group)
{
    group.className = "instance";
    group.properties.erase(digestKey);
    group.properties.erase(idsKey);
    dropLink(group);
    return group;
}

/// Makes one step of closing the group, with the instance in its place.
void restoreInstance(Document& document, const QString& name, Id group)
{
    const Map& map = document.map();
    MapChange change;
    change.remove(map, group);
    change.put(instanceOf(*map.entity(group)));
    Focus focus = document.focus();
    focus.faces.clear();
    if (covers(map, {group}, focus.openGroup)) {
        const Entity* const holder = map.entity(map.holderOf(group));
        focus.openGroup = holder != nullptr && holder->isGroup() ? holder->id : noId;
    }
    document.edit(name, change, Selection{group}, focus);
}

template <typename Object>
bool isUntouched(Object now, const Objects<Object>& opened)
{
    const auto found = opened.find(now.id);
    if (found == opened.end()) {
        return false;
    }
    now.rank = found->second->rank;
    if constexpr (std::same_as<Object, Entity>) {
        now.expansion.reset();
    }
    return now == *found->second;
}

/// The file's map with the edits that were made in the group. What was not touched is kept to the letter, so that
/// turning it there and back adds no rounding.
Result<Map> editedPrefab(const Map& level, const Entity& group, const PrefabFile& file)
{
    const std::string* const json = group.properties.json(idsKey);
    const MapChange former = file.editable();
    const std::set<Id> formerIds = idsIn(former);
    const Result<std::vector<double>> levelIds =
        readingFile({}, [&] { return JsonDocument(json != nullptr ? *json : "[]").root().numbers(); });
    const auto isId = [](double id) { return id >= 0 && id <= maxId; };
    if (!levelIds || levelIds->size() != formerIds.size() || !std::ranges::all_of(*levelIds, isId)) {
        return refusal("The group no longer says what it was opened from. Ungroup it to keep its objects");
    }
    std::map<Id, Identity> inLevel;
    std::map<Id, Identity> inFile;
    auto next = levelIds->begin();
    for (const Id id : formerIds) {
        inLevel[id] = {static_cast<Id>(*next++)};
    }
    forEachList(former, [&](const auto& list) {
        for (const auto& [id, object] : list) {
            inFile[inLevel.at(id).id] = *object;
        }
    });
    MapChange edited = piecesOf(level, {group.id}).objects;
    edited.entities.erase(group.id);
    Map prefab = file.map;
    prepareForMerging(prefab);
    forEachList(edited, [&](const auto& list) {
        for (const Identity* object : inFileOrder(list)) {
            if (!inFile.contains(object->id)) {
                inFile[object->id] = prefab.newIdentity();
            }
        }
    });
    const Result<MapChange> opened = objectsInLevel(file, group, inLevel);
    const Result<MapChange> home = opened ? placedObjects(edited, level, placementOf(group).inverse()) : opened;
    if (!home) {
        return std::unexpected(home.error());
    }
    MapChange change = renumbered(*home, inFile, noId);
    const auto settle = [&](auto list) {
        for (const auto& [id, object] : former.*list) {
            (change.*list).try_emplace(id, nullptr);
        }
        for (const auto& [id, object] : edited.*list) {
            if (isUntouched(*object, (*opened).*list)) {
                (change.*list).erase(inFile.at(id).id);
            }
        }
    };
    settle(&MapChange::brushes);
    settle(&MapChange::patches);
    settle(&MapChange::entities);
    prefab.apply(change);
    return prefab;
}

/// Those that entities bear, and those that they refer to.
std::set<std::string> namesUsedIn(const Map& map)
{
    std::set<std::string> names;
    for (const auto& [id, entity] : map.entities()) {
        names.insert({entity->targetName(), givenNameOf(*entity)});
        std::ranges::transform(referencesOf(*entity), std::inserter(names, names.end()), &NameReference::name);
    }
    return names;
}

/// Swaps the file's two versions each time that it is called, unless another program has written a third.
std::function<Result<void>()> fileSwapOf(fs::path path, std::string present, std::string other)
{
    return [path = std::move(path), present = std::move(present), other = std::move(other)]() mutable -> Result<void> {
        const std::string held = readFile(path).value_or("");
        std::swap(present, other);
        if (held != other && held != present) {
            return unwritable(path, "another program has changed it, so it stays as it is");
        }
        return writeAtomically(path, present);
    };
}

} // namespace

std::vector<const Entity*> instancesIn(const Document& document)
{
    std::vector<const Entity*> instances = entitiesIn(document.map(), document.selection());
    std::erase_if(instances, [](const Entity* entity) { return !entity->isInstance(); });
    return instances;
}

Id instanceBeingEdited(const Document& document)
{
    const Map& map = document.map();
    for (const Entity* group = map.entity(document.focus().openGroup); group != nullptr;
         group = map.entity(group->parent)) {
        if (isOpenInstance(*group)) {
            return group->id;
        }
    }
    const auto found =
        std::ranges::find_if(map.entities(), [](const auto& entry) { return isOpenInstance(*entry.second); });
    return found != map.entities().end() ? found->first : noId;
}

bool isMadeFrom(const Entity& entity, const fs::path& file)
{
    return entity.expansion && std::ranges::any_of(entity.expansion->files,
                                                   [&](const std::string& each) { return isSameFile(each, file); });
}

Result<void> addInstance(Document& document, const fs::path& file, const std::function<Vec3(const Bounds&)>& place)
{
    document.interruptGesture();
    document.followSources();
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    const std::shared_ptr<const Prefab> prefab = document.sources().prefabAt(file);
    const auto isOpenMap = [&](const std::string& each) { return isSameFile(each, document.path()); };
    if (document.hasFile() && std::ranges::any_of(prefab->files, isOpenMap)) {
        return refusal("A map cannot hold an instance of itself");
    }
    Bounds bounds = pastedBounds(prefab->map);
    // A prefab is saved standing on its markers, and an item set down by its middle would be sunk in the floor.
    for (const auto& [id, entity] : prefab->map.entities()) {
        bounds.include(prefab->map.markerBounds(*entity).value_or(Bounds::none()));
    }
    if (bounds.isNone()) {
        return refusal(prefab->fault.empty() ? file.filename().string() + " holds nothing to place" : prefab->fault);
    }
    Entity instance{document.newIdentity(), "instance", unusedName(document.map(), file.stem().string()),
                    place(bounds)};
    if (!Bounds::world().contains(bounds.moved(instance.origin())) || !Bounds::world().contains(instance.origin())) {
        return refusal("The instance would leave the world");
    }
    instance.parent = document.container();
    instance.properties.setJson("file", toJson(file.string()));
    MapChange change;
    change.put(instance);
    if (Look look = lookAfterPasting(document.map(), prefab->map); look != document.map().look()) {
        change.look = std::move(look);
    }
    document.edit(Document::tr("Add Instance"), change, Selection{instance.id});
    return {};
}

Result<void> replaceWithInstance(Document& document, const fs::path& file)
{
    document.interruptGesture();
    document.followSources();
    const Vec3 foot = footOfSelection(document);
    Transaction transaction(document, Document::tr("Replace with Instance"));
    deleteSelection(document);
    const std::set<std::string> used = namesUsedIn(document.map());
    if (Result<void> added = addInstance(document, file, [&](const Bounds&) { return foot; }); !added) {
        return added;
    }
    const Entity& instance = *instancesIn(document).front();
    const InstanceNames names(document.sources().prefabAt(file)->map, instance);
    Renames wiring;
    for (const auto& [inner, outer] : names.all()) {
        if (inner != outer && used.contains(inner)) {
            wiring[inner] = inner;
        }
    }
    if (!wiring.empty()) {
        editEntities(document, {}, std::array{instance.id},
                     [&](Entity& entity) { entity.properties.setJson("wiring", wiringJson(wiring)); });
    }
    transaction.commit();
    return {};
}

Result<void> openInstance(Document& document, Id instance)
{
    document.interruptGesture();
    Entity group = *document.map().entity(instance);
    const Result<PrefabFile> file = readPrefabFile(group);
    if (!file) {
        return std::unexpected(file.error());
    }
    // The new ids rise as the file's do, which keeps the draw order.
    std::map<Id, Identity> ids;
    for (const Id id : idsIn(file->editable())) {
        ids[id] = document.newIdentity();
    }
    Result<MapChange> change = objectsInLevel(*file, group, ids);
    if (!change) {
        return std::unexpected(change.error());
    }
    group.className = "group";
    group.expansion.reset();
    group.properties.setJson(digestKey, toJson(file->digest()));
    group.properties.setJson(idsKey, jsonArray(ids, [](const auto& entry) { return toJson(entry.second.id); }));
    change->put(std::move(group));
    Focus focus = document.focus();
    focus.faces.clear();
    focus.openGroup = instance;
    document.edit(Document::tr("Edit Instance"), *change, Selection{}, focus);
    emit document.message(Document::tr("Editing %1. Esc saves it, and every copy follows")
                              .arg(QString::fromStdString(file->path.filename().string())));
    return {};
}

Result<void> finishInstance(Document& document, Id group)
{
    document.interruptGesture();
    const Map& map = document.map();
    const Entity open = *map.entity(group);
    const Result<PrefabFile> file = readPrefabFile(open);
    if (!file) {
        return std::unexpected(file.error());
    }
    if (document.isInTransaction()) {
        return unwritable(file->path, "other edits are in progress");
    }
    if (open.properties.text(digestKey) != file->digest()) {
        return unwritable(file->path, "it has changed since it was opened here. Ungroup to keep these objects, or "
                                      "choose Discard Instance Edits");
    }
    for (const Entity* entity : entitiesWithin(map, {group})) {
        if (entity->id != group && isOpenInstance(*entity)) {
            return unwritable(file->path, "an instance inside it is still being edited");
        }
        if (isMadeFrom(*entity, file->path)) {
            return unwritable(file->path, "it would hold itself, through " + inQuotes(entity->name));
        }
    }
    const Result<Map> prefab = editedPrefab(map, open, *file);
    if (!prefab) {
        return std::unexpected(prefab.error());
    }
    const std::string text = writeMap(*prefab);
    const bool differs = text != writeMap(file->map);
    if (differs) {
        if (Result<void> written = replaceMap(file->path, FileKind::Map, text); !written) {
            return written;
        }
        document.rereadPrefabs();
    }
    restoreInstance(document, Document::tr("Finish Instance"), group);
    if (differs) {
        document.onUndoAndRedo(fileSwapOf(file->path, text, file->bytes));
        emit document.message(Document::tr("Saved %1. Every copy follows it")
                                  .arg(QString::fromStdString(file->path.filename().string())));
    }
    return {};
}

void abandonInstance(Document& document, Id group)
{
    document.interruptGesture();
    restoreInstance(document, Document::tr("Discard Instance Edits"), group);
}

Result<void> makeInstancesUnique(Document& document)
{
    document.interruptGesture();
    const Map& map = document.map();
    MapChange change;
    for (const Entity* instance : instancesIn(document)) {
        if (instance->expansion && !instance->expansion->fault.empty()) {
            return refusal("It would lose what is missing from it: " + instance->expansion->fault);
        }
        MapChange objects;
        std::map<Id, Identity> identities;
        for (const Id id : map.derivedOf(instance->id)) {
            // Its props will have collision of their own.
            if (const Brush* brush = map.brush(id); brush != nullptr && !isPropCollision(*brush)) {
                objects.put(*brush);
            } else if (const Patch* patch = map.patch(id)) {
                objects.put(*patch);
            } else if (const Entity* entity = map.entity(id)) {
                objects.put(*entity);
            }
            identities[id] = document.newIdentity();
        }
        change.fillFrom(renumbered(objects, identities, instance->id));
        change.put(groupInPlaceOf(*instance));
    }
    document.edit(Document::tr("Make Unique"), change);
    return {};
}

} // namespace brushwalk
