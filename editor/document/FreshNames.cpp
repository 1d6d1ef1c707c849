#include "editor/document/FreshNames.h"

#include "editor/document/EntityEdits.h"
#include "editor/document/LinkedGroups.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/InstanceNames.h"
#include "runtime/map/References.h"

namespace brushwalk {
namespace {

/// The names that some entities bear and refer to.
struct NamesInUse {
    explicit NamesInUse(const Objects<Entity>& entities)
    {
        for (const auto& [id, entity] : entities) {
            if (!entity->isContainer()) {
                borne.insert({entity->targetName(), givenNameOf(*entity)});
            }
            for (const NameReference& reference : referencesOf(*entity)) {
                (reference.isNeed() || reference.key == "wiring" ? needed : targeted).insert(reference.name);
            }
        }
        borne.erase("");
    }

    bool refersTo(const std::string& name) const { return targeted.contains(name) || needed.contains(name); }

    std::set<std::string> borne;
    std::set<std::string> targeted;
    std::set<std::string> needed;
};

/// Linked groups have the same contents, names included.
bool isInLinkedGroup(const MapChange& copies, const Entity& entity)
{
    const auto parent = copies.entities.find(entity.parent);
    return parent != copies.entities.end() && (linkOf(*parent->second) || isInLinkedGroup(copies, *parent->second));
}

} // namespace

void giveFreshNames(const Map& map, MapChange& copies)
{
    if (copies.entities.empty()) {
        return;
    }
    const NamesInUse old(map.entities());
    const NamesInUse own(copies.entities);
    std::set<std::string> taken;
    for (const NamesInUse* names : {&old, &own}) {
        for (const std::set<std::string>* each : {&names->borne, &names->targeted, &names->needed}) {
            taken.insert(each->begin(), each->end());
        }
    }
    Renames fresh;
    const auto freshFor = [&](const std::string& name) -> const std::string& {
        const auto [entry, isNew] = fresh.try_emplace(name);
        if (isNew) {
            entry->second = *taken.insert(nextFreeName(name, taken)).first;
        }
        return entry->second;
    };
    std::set<std::string> groups;
    for (const auto& [id, entity] : map.entities()) {
        if (entity->isGroup() && !entity->name.empty()) {
            groups.insert(entity->name);
        }
    }
    Renames targets;
    Renames needs;
    std::vector<Entity> renamed;
    for (const Entity* copy : inFileOrder(copies.entities)) {
        Entity& entity = renamed.emplace_back(*copy);
        const std::string name = entity.targetName();
        const std::string given = givenNameOf(entity);
        // Spawns and destinations are looked up by name, and only the first of a name would count.
        const bool isPlace = entity.role() == Role::Spawn || entity.className == "destination";
        if (!isPlace && isInLinkedGroup(copies, entity)) {
            continue;
        }
        if (entity.isContainer()) {
            entity.name = groups.contains(entity.name) ? nextFreeName(entity.name, groups) : entity.name;
            groups.insert(entity.name);
            groups.erase("");
            continue;
        }
        if (entity.isInstance()) {
            const std::string prefix = namePrefixOf(entity);
            entity.name = old.borne.contains(name) ? freshFor(name) : entity.name;
            targets[prefix] = needs[prefix] = namePrefixOf(entity);
            continue;
        }
        const bool isItem = entity.definition().behaviour == Behaviour::Item;
        // A game may refer to an imported entity in keys that we do not know.
        const bool isUnwired =
            (isItem ? !old.targeted.contains(name) : !old.refersTo(name)) && entity.definition().form != Form::Imported;
        if (old.borne.contains(name) && (isPlace || own.refersTo(name) || isUnwired)) {
            setName(map, entity, targets[name] = freshFor(name));
        }
        if (own.needed.contains(given) && old.borne.contains(given)) {
            needs[given] = freshFor(given);
        }
        // More of an item that is copied by itself are more of the same, as coins are.
        if (const std::string meant = needs.contains(given) ? needs[given] : given;
            isItem && givenNameOf(entity) != meant) {
            entity.properties.setJson("item", toJson(meant));
        }
    }
    for (Entity& entity : renamed) {
        if (!isInLinkedGroup(copies, entity)) {
            redirect(entity, targets, needs);
        }
    }
    for (Entity& entity : renamed) {
        copies.put(std::move(entity));
    }
}

} // namespace brushwalk
