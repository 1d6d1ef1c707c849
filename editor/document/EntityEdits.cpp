#include "editor/document/EntityEdits.h"

#include "editor/document/Edits.h"
#include "editor/document/EntityFields.h"
#include "editor/document/Grouping.h"
#include "editor/document/Transaction.h"
#include "editor/formats/fgd/Definitions.h"
#include "editor/formats/quake/QuakeLights.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Properties.h"
#include "runtime/map/References.h"
#include "runtime/map/RepeatedKeys.h"

#include "editor/document/GameEdits.h"
#include "editor/formats/GameTextures.h"
#include "runtime/map/InstanceNames.h"
#include "runtime/parts/games/GameChange.h"
#include <utility>

namespace brushwalk {
namespace {

/// With its class's defaults a platform stands still, so a new one is given a motion.
void giveFirstProperties(Entity& entity)
{
    if (entity.definition().behaviour == Behaviour::Platform && entity.properties.empty()) {
        entity.properties.setJson("move", toJson(worldUp * 128.0));
    }
}

/// The renaming that an edit of the entity calls for: none if another entity still has the old name.
Renames renamingFor(const Map& map, const Entity& before, const Entity& after, std::string (*nameIn)(const Entity&))
{
    const std::string former = nameIn(before);
    const bool isOnly =
        std::ranges::count(map.entities(), former, [&](const auto& entry) { return nameIn(*entry.second); }) == 1;
    const bool follows = isOnly && !former.empty() && !nameIn(after).empty() && nameIn(after) != former;
    return follows ? Renames{{former, nameIn(after)}} : Renames();
}

/// An FGD file may make a target of a key whose name does not say so.
void redirectDefinedKeys(Entity& entity, const DefinedClass& defined, const Renames& targets)
{
    for (const DefinedKey& key : defined.keys) {
        const auto renamed = targets.find(entity.properties.text(key.name).value_or(""));
        if (key.namesTarget() && renamed != targets.end()) {
            entity.properties.setJson(key.name, toJson(renamed->second));
        }
    }
}

/// The edited entity, with every reference that has to follow it.
MapChange withReferences(const Map& map, const Entity& edited)
{
    const Entity& before = *map.entity(edited.id);
    Renames targets = renamingFor(map, before, edited,
                                  [](const Entity& each) { return each.isContainer() ? "" : each.targetName(); });
    // A need of such a name would mean the opposite.
    Renames needs = givenNameOf(edited).starts_with('!') ? Renames() : renamingFor(map, before, edited, givenNameOf);
    if (edited.isInstance()) {
        const Renames inner = renamingFor(
            map, before, edited, [](const Entity& each) { return each.isInstance() ? namePrefixOf(each) : ""; });
        targets.insert(inner.begin(), inner.end());
        needs.insert(inner.begin(), inner.end());
    }
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    MapChange change;
    for (const auto& [id, original] : map.entities()) {
        Entity changed = id == edited.id ? edited : *original;
        redirect(changed, targets, needs);
        if (const DefinedClass* defined = definitions->describing(changed)) {
            redirectDefinedKeys(changed, *defined, targets);
        }
        if (changed != *original) {
            change.put(std::move(changed));
        }
    }
    return change;
}

/// An imported light's keys are all text, and adding one of our light keys would override them all.
Result<Entity> withKey(const Map& map, Entity entity, const std::string& key, const std::string& json)
{
    if (entity.definition().key(key) == nullptr || !isImportedLight(map, entity)) {
        return withProperty(std::move(entity), key, json);
    }
    if (!json.starts_with('"')) {
        return refusal(R"(an imported light has its game's keys, such as "light" and "_color")");
    }
    entity.properties.setJson(key, json);
    return entity;
}

} // namespace

void setName(const Map& map, Entity& entity, const std::string& name)
{
    if (entity.isContainer()) {
        entity.name = name;
        return;
    }
    const bool staysAKey = entity.role() != Role::Spawn && entity.name.empty() &&
                           (entity.properties.contains("targetname") || isImportedLight(map, entity));
    entity.name = staysAKey ? "" : name;
    if (staysAKey && !name.empty()) {
        entity.properties.setJson("targetname", toJson(name));
    } else {
        entity.properties.erase("targetname");
    }
    dropEarlierValues(entity, "targetname");
}

const Entity* entityInHand(const Document& document)
{
    const Map& map = document.map();
    std::set<Id> entities;
    for (const Id id : document.selection()) {
        const Brush* const brush = map.brush(id);
        entities.insert(brush == nullptr ? id : (map.roleOf(*brush) == Role::WorldPart ? noId : brush->owner));
    }
    return entities.size() == 1 ? map.entity(*entities.begin()) : nullptr;
}

std::vector<Id> entitiesInHand(const Document& document)
{
    const Map& map = document.map();
    std::set<Id> ids;
    for (const Id id : document.selection()) {
        const Entity* const selected = map.entity(id);
        const Entity* const entity = selected != nullptr ? selected : map.entity(map.holderOf(id));
        if (entity != nullptr && (selected != nullptr || entity->role() != Role::WorldPart)) {
            ids.insert(entity->id);
        }
    }
    return {ids.begin(), ids.end()};
}

std::string unusedName(const Map& map, const std::string& className, const MapChange& pending)
{
    std::set<std::string> taken;
    for (const Objects<Entity>* entities : {&map.entities(), &pending.entities}) {
        for (const auto& [id, entity] : *entities) {
            taken.insert(entity ? entity->targetName() : "");
        }
    }
    std::string name = entityClassNamed(className).role == Role::Spawn ? "start" : className + " 1";
    for (int number = 2; taken.contains(name); ++number) {
        name = className + " " + std::to_string(number);
    }
    return name;
}

Result<void> addEntity(Document& document, const std::string& className, const Vec3& position, double yaw)
{
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    Entity entity{document.newIdentity(), className, unusedName(document.map(), className)};
    entity.playsAs = bindingOf(document.map(), className);
    entity.parent = document.container();
    MapChange added;
    if (entity.definition().form == Form::Brushes) {
        added.put(Brush{document.newIdentity(), entity.id, BrushShape::box({{-32, 0, -32}, {32, 64, 32}})});
    } else {
        entity.position = Vec3{0};
        if (!entity.definition().name.starts_with("light")) {
            setFacingAsDefined(document.map(), entity, {.yaw = wrapDegrees(yaw)});
        }
    }
    giveFirstProperties(entity);
    startAsDefined(document.map(), entity);
    added.put(entity);
    const Result<MapChange> placed = movedBy(added, position);
    if (!placed) {
        return std::unexpected(placed.error());
    }
    QString title = QString::fromStdString(className);
    document.edit(Document::tr("Add %1").arg(title.replace(0, 1, title[0].toUpper())), *placed, Selection{entity.id});
    return {};
}

void setClassOfBrushes(Document& document, const std::string& className)
{
    document.interruptGesture();
    const Map& map = document.map();
    const std::vector<const Brush*> brushes = brushesIn(map, document.selection());
    if (brushes.empty()) {
        return;
    }
    MapChange change;
    Id owner = containerOf(map, brushes.front()->id);
    if (!className.empty()) {
        const Entity* const held = entityInHand(document);
        const bool isWhole =
            held != nullptr && held->role() != Role::WorldPart && map.membersOf(held->id).size() == brushes.size();
        Entity entity = isWhole ? *held : Entity{document.newIdentity()};
        if (entity.name.empty() && !entity.targetName().empty() && entityClassNamed(className).form != Form::Imported) {
            entity.name = entity.targetName();
            entity.properties.erase("targetname");
        } else if (entity.targetName().empty() || entity.name.starts_with(entity.className + " ")) {
            const bool isTargeted = isWhole && std::ranges::any_of(map.entities(), [&](const auto& entry) {
                                        return std::ranges::count(referencesOf(*entry.second), entity.targetName(),
                                                                  &NameReference::name) > 0;
                                    });
            entity.name =
                isTargeted || entity.className == className ? entity.targetName() : unusedName(map, className);
        }
        entity.className = className;
        entity.playsAs = bindingOf(map, className);
        dropEarlierValues(entity, "classname");
        giveFirstProperties(entity);
        entity.parent = std::exchange(owner, entity.id);
        change.put(std::move(entity));
    }
    Selection selection;
    for (const Brush* original : brushes) {
        Brush brush = *original;
        brush.owner = owner;
        selection.insert(brush.id);
        change.put(std::move(brush));
    }
    removeEmptiedEntities(map, change);
    document.edit(className.empty() ? Document::tr("Return to World") : Document::tr("Make Entity"), change, selection);
}

void rename(Document& document, Id entity, const std::string& name)
{
    document.interruptGesture();
    const Map& map = document.map();
    if (map.entity(entity) == nullptr) {
        return;
    }
    Entity renamed = *map.entity(entity);
    if (name != nameOf(renamed)) {
        setName(map, renamed, name);
    }
    document.edit(Document::tr("Rename"), withReferences(map, renamed));
}

void renameAll(Document& document, std::span<const Id> entities, const std::string& name)
{
    document.interruptGesture();
    // On a copy, so that the views and the Inspector hear of it once.
    Map map = document.map();
    MapChange all;
    for (const Id id : entities) {
        Entity renamed = *map.entity(id);
        const bool hadName = !nameOf(renamed).empty();
        setName(map, renamed, name);
        MapChange change = hadName ? withReferences(map, renamed) : MapChange();
        change.entities.try_emplace(id, std::make_shared<const Entity>(std::move(renamed)));
        map.apply(change);
        for (const auto& [changed, entity] : change.entities) {
            all.entities[changed] = entity;
        }
    }
    document.edit(Document::tr("Rename"), all);
}

Result<void> setTargetTo(Document& document, Id target, const std::function<Result<void>(const std::string& name)>& aim)
{
    const Entity* const entity = document.map().entity(target);
    if (entity == nullptr) {
        return refusal("the entity no longer exists");
    }
    if (entity->isDerived() && entity->targetName().empty()) {
        return refusal("This " + entity->className + " has no name. Edit its instance, and give it one there");
    }
    Transaction transaction(document, Document::tr("Pick Target"));
    const std::string name =
        entity->targetName().empty() ? unusedName(document.map(), entity->className) : entity->targetName();
    rename(document, target, name);
    Result<void> aimed = aim(name);
    if (aimed) {
        transaction.commit();
    }
    return aimed;
}

Result<void> setEntityProperty(Document& document, Id entity, const std::string& key,
                               const std::optional<std::string>& json)
{
    return setEntitiesProperty(document, std::array{entity}, key, [&](const Entity&) { return json; });
}

Result<void> setEntitiesProperty(Document& document, std::span<const Id> entities, const std::string& key,
                                 const ValueFor& valueFor)
{
    document.interruptGesture();
    const Map& map = document.map();
    const auto textures = texturesBeside(map.folder);
    MapChange change;
    for (const Id id : entities) {
        const Entity* const original = map.entity(id);
        if (original == nullptr) {
            return refusal("the entity no longer exists");
        }
        const std::optional<std::string> json = valueFor(*original);
        Result<Entity> changed = json ? withKey(map, *original, key, *json) : withoutProperty(*original, key);
        if (!changed) {
            return std::unexpected(changed.error());
        }
        dropEarlierValues(*changed, key);
        change.fillFrom(key == "item" && entities.size() == 1 ? withReferences(map, *changed)
                                                              : changeOfFilling(map, *changed, textures));
        change.put(std::move(*changed));
    }
    document.edit(Document::tr("Change %1").arg(QString::fromStdString(key)), change);
    return {};
}

} // namespace brushwalk
