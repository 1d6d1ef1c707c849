#include "runtime/map/Map.h"

#include "runtime/map/ImportRules.h"
#include "runtime/map/Project.h"
#include "runtime/map/Properties.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr double markerReach = 6;
constexpr double goalReach = 20;

template <typename Object>
const Object* lookUp(const Objects<Object>& objects, Id id)
{
    const auto found = objects.find(id);
    return found == objects.end() ? nullptr : found->second.get();
}

template <typename Object>
void store(Objects<Object>& objects, Object object)
{
    const Id id = object.id;
    // Ids mostly come in rising order, here and below, and then the hint saves a search.
    objects.insert_or_assign(objects.end(), id, std::make_shared<const Object>(std::move(object)));
}

template <typename Object>
bool holdsAll(const Objects<Object>& held, const Objects<Object>& wanted)
{
    return std::ranges::all_of(wanted, [&](const auto& entry) {
        const Object* const own = lookUp(held, entry.first);
        return own != nullptr && entry.second ? *own == *entry.second : own == entry.second.get();
    });
}

const std::set<Id>& listedUnder(const std::map<Id, std::set<Id>>& lists, Id id)
{
    static const std::set<Id> none;
    const auto found = lists.find(id);
    return found == lists.end() ? none : found->second;
}

} // namespace

void MapChange::put(Brush brush)
{
    store(brushes, std::move(brush));
}

void MapChange::put(Patch patch)
{
    store(patches, std::move(patch));
}

void MapChange::put(Entity entity)
{
    store(entities, std::move(entity));
}

void MapChange::remove(const Map& map, Id id)
{
    if (map.brush(id) != nullptr) {
        brushes[id] = nullptr;
    } else if (map.patch(id) != nullptr) {
        patches[id] = nullptr;
    } else if (map.entity(id) != nullptr) {
        entities[id] = nullptr;
        for (const std::set<Id>* held : {&map.membersOf(id), &map.childrenOf(id)}) {
            std::ranges::for_each(*held, [&](Id each) { remove(map, each); });
        }
    }
}

void MapChange::fillFrom(const MapChange& other)
{
    brushes.insert(other.brushes.begin(), other.brushes.end());
    patches.insert(other.patches.begin(), other.patches.end());
    entities.insert(other.entities.begin(), other.entities.end());
    if (!player) {
        player = other.player;
    }
    if (!look) {
        look = other.look;
    }
    if (!game) {
        game = other.game;
    }
    if (!project) {
        project = other.project;
    }
}

const Brush* Map::brush(Id id) const
{
    return lookUp(m_brushes, id);
}

const Patch* Map::patch(Id id) const
{
    return lookUp(m_patches, id);
}

const Entity* Map::entity(Id id) const
{
    return lookUp(m_entities, id);
}

const std::set<Id>& Map::membersOf(Id owner) const
{
    return listedUnder(m_members, owner);
}

const std::set<Id>& Map::childrenOf(Id container) const
{
    return listedUnder(m_children, container);
}

Id Map::holderOf(Id id) const
{
    if (const Brush* found = brush(id)) {
        return found->owner;
    }
    if (const Entity* found = entity(id)) {
        return found->parent;
    }
    const Patch* const found = patch(id);
    return found != nullptr ? found->owner : noId;
}

const std::set<Id>& Map::derivedOf(Id source) const
{
    return listedUnder(m_derived, source);
}

Id Map::sourceOf(Id id) const
{
    if (m_derivedCount == 0) {
        return id;
    }
    const Identity* object = brush(id);
    object = object != nullptr ? object : entity(id);
    object = object != nullptr ? object : patch(id);
    return object != nullptr && object->isDerived() ? object->derivedFrom : id;
}

std::vector<const Entity*> Map::spawns() const
{
    std::vector<const Entity*> found;
    for (const Id id : m_spawns) {
        if (const Entity* spawn = entity(id); !isOmitted(*spawn)) {
            found.push_back(spawn);
        }
    }
    const ArrivalRule* const arrivals = importRules().arrivalsIn(m_game.name);
    std::ranges::stable_sort(found, {}, [&](const Entity* spawn) {
        const EntityClass& definition = spawn->definition();
        const bool isArrival =
            arrivals != nullptr && definition.name == arrivals->className && spawn->properties.contains(arrivals->key);
        return std::tuple(definition.priority, isArrival, spawn->rank);
    });
    return found;
}

const Entity* Map::worldspawn() const
{
    return m_worldspawns.empty() ? nullptr : entity(*m_worldspawns.begin());
}

Bounds Map::bounds() const
{
    Bounds all = Bounds::none();
    for (const auto& [id, each] : m_brushes) {
        if (const ConvexSolid* solid = each->shape.solid()) {
            all.include(solid->bounds());
        }
    }
    for (const auto& [id, each] : m_patches) {
        all.include(each->terrain ? each->terrain->bounds() : Bounds::none());
    }
    return all;
}

std::optional<Bounds> Map::boundsOf(Id id) const
{
    if (const Brush* found = brush(id); found != nullptr && found->shape.solid() != nullptr) {
        return found->shape.solid()->bounds();
    }
    const Entity* const found = entity(id);
    return found != nullptr ? markerBounds(*found) : std::nullopt;
}

Bounds Map::boundsOfMembers(Id owner) const
{
    Bounds all = Bounds::none();
    for (const Id member : membersOf(owner)) {
        all.include(boundsOf(member).value_or(Bounds::none()));
    }
    return all;
}

std::set<Id> Map::allIds() const
{
    std::set<Id> ids;
    for (const auto& [id, object] : m_brushes) {
        ids.insert(ids.end(), id);
    }
    for (const auto& [id, object] : m_patches) {
        ids.insert(id);
    }
    for (const auto& [id, object] : m_entities) {
        ids.insert(id);
    }
    return ids;
}

Role Map::roleOf(const Brush& brush) const
{
    const Entity* const owner = entity(brush.owner);
    const Role role = owner != nullptr ? owner->role() : Role::WorldPart;
    return role == Role::WorldPart || role == Role::Volume ? role : Role::Model;
}

Collide Map::collideOf(const Brush& brush) const
{
    return brush.collide.value_or(roleOf(brush) == Role::WorldPart ? collide::meshes : collide::models);
}

bool Map::isOmitted(const Brush& brush) const
{
    const Entity* const owner = entity(brush.owner);
    return owner != nullptr && isOmitted(*owner);
}

bool Map::isOmitted(const Entity& entity) const
{
    const Entity* const parent = lookUp(m_entities, entity.parent);
    return entity.omitted || (parent != nullptr && isOmitted(*parent));
}

std::optional<Bounds> Map::markerBounds(const Entity& entity) const
{
    if (entity.role() == Role::Spawn) {
        return player().box().moved(entity.origin());
    }
    if (entity.role() == Role::Actor) {
        return actorBounds(entity);
    }
    if (entity.expansion && entity.expansion->modelBounds) {
        return entity.expansion->modelBounds;
    }
    if (entity.isInstance() && derivedOf(entity.id).empty()) {
        return Bounds::around(entity.origin(), goalReach);
    }
    const bool hasBrushes = entity.id != noId && !membersOf(entity.id).empty();
    if (entity.definition().behaviour == Behaviour::Sign && !hasBrushes) {
        const SignShape sign(entity);
        return sign.stance.apply(sign.plate);
    }
    if (!entity.position || entity.role() == Role::WorldPart || hasBrushes) {
        return std::nullopt;
    }
    switch (entity.definition().behaviour) {
    case Behaviour::Goal:
    case Behaviour::Item:
    case Behaviour::StockKey:
        return Bounds::around(*entity.position, goalReach);
    case Behaviour::Checkpoint:
        return player().box().grown(Vec3{goalReach, 0, goalReach}).moved(*entity.position);
    case Behaviour::Counter:
    case Behaviour::Relay:
    case Behaviour::Flag:
        return Bounds::around(*entity.position, 2 * markerReach);
    default:
        return Bounds::around(*entity.position, markerReach);
    }
}

template <typename Object>
void Map::index(const Object& object, bool present)
{
    const auto note = [&](std::set<Id>& list) {
        if (present) {
            list.insert(list.end(), object.id);
        } else {
            list.erase(object.id);
        }
    };
    if (object.isDerived()) {
        note(m_derived[object.derivedFrom]);
        present ? ++m_derivedCount : --m_derivedCount;
    }
    if constexpr (std::same_as<Object, Entity>) {
        if (const EntityClass& definition = object.definition(); definition.role == Role::Spawn) {
            note(m_spawns);
        } else if (definition.name == "worldspawn") {
            note(m_worldspawns);
        }
        if (object.parent != noId) {
            note(m_children[object.parent]);
        }
        ++m_entityRevision;
    } else {
        note(m_members[object.owner]);
        if constexpr (std::same_as<Object, Patch>) {
            m_terrainTileCount += object.terrain ? (present ? 1 : -1) : 0;
        }
        const Entity* const owner = entity(object.owner);
        m_entityRevision += owner != nullptr && owner->role() != Role::WorldPart ? 1 : 0;
    }
}

template <typename Object>
Objects<Object> Map::swapIn(Objects<Object>& held, const Objects<Object>& incoming)
{
    Objects<Object> replaced;
    for (const auto& [id, object] : incoming) {
        const auto slot = held.try_emplace(held.end(), id);
        if (slot->second) {
            index(*slot->second, false);
        }
        replaced.emplace_hint(replaced.end(), id, std::exchange(slot->second, object));
        if (object) {
            index(*object, true);
            skipIdentitiesTo(object->isDerived() ? m_last : Identity{id, object->rank});
        } else {
            held.erase(slot);
        }
    }
    return replaced;
}

MapChange Map::apply(const MapChange& change)
{
    MapChange undo{swapIn(m_brushes, change.brushes), swapIn(m_patches, change.patches),
                   swapIn(m_entities, change.entities)};
    if (change.player) {
        undo.player = std::exchange(m_ownPlayer, *change.player);
    }
    if (change.look) {
        undo.look = std::exchange(m_look, *change.look);
    }
    if (change.game) {
        undo.game = std::exchange(m_ownGame, *change.game);
    }
    if (change.project) {
        undo.project = std::exchange(m_project, *change.project);
    }
    if (change.player || change.game || change.project) {
        m_player = m_project ? m_ownPlayer.over(m_project->player) : m_ownPlayer;
        m_game = m_project && m_ownGame.name.empty() ? GameChoice{m_project->game} : m_ownGame;
        ++m_entityRevision;
    }
    return undo;
}

std::vector<std::filesystem::path> Map::textureFolders() const
{
    std::vector<std::filesystem::path> folders = m_look.textures;
    if (m_project) {
        folders.insert(folders.end(), m_project->textures.begin(), m_project->textures.end());
    }
    return folders;
}

std::vector<std::filesystem::path> Map::definitionFiles() const
{
    std::vector<std::filesystem::path> files = m_look.definitions;
    if (m_project) {
        files.insert(files.begin(), m_project->definitions.begin(), m_project->definitions.end());
    }
    return files;
}

Touched Map::touchedBy(const MapChange& change, const MapChange& undo) const
{
    Touched touched{.player = change.player || change.game || change.project, .look = change.look || change.project};
    const auto addMembers = [&](const auto& objects) {
        for (const auto& [id, object] : objects) {
            touched.ids.insert(id);
            // An entity that gains or loses its only member stops or starts being a marker.
            if (object && object->owner != noId) {
                touched.ids.insert(object->owner);
            }
        }
    };
    for (const MapChange* version : {&change, &undo}) {
        addMembers(version->brushes);
        addMembers(version->patches);
    }
    for (const auto& [id, object] : change.entities) {
        touched.ids.insert(id);
        forEachWithin(id, [&](Id held) { touched.ids.insert(held); });
    }
    if (touched.player) {
        // A spawn is as large as the player.
        touched.ids.insert(m_spawns.begin(), m_spawns.end());
    }
    return touched;
}

bool Map::alreadyHas(const MapChange& change) const
{
    return holdsAll(m_brushes, change.brushes) && holdsAll(m_patches, change.patches) &&
           holdsAll(m_entities, change.entities) && (!change.player || *change.player == m_ownPlayer) &&
           (!change.project || *change.project == m_project) && (!change.look || *change.look == m_look) &&
           (!change.game || *change.game == m_ownGame);
}

Identity Map::newIdentity()
{
    do {
        m_last.id = m_last.id % maxId + 1;
    } while (m_brushes.contains(m_last.id) || m_patches.contains(m_last.id) || m_entities.contains(m_last.id));
    ++m_last.rank;
    return m_last;
}

} // namespace brushwalk
