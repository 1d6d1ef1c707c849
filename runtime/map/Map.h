#pragma once

#include "runtime/map/Brush.h"
#include "runtime/map/Entity.h"
#include "runtime/map/Look.h"
#include "runtime/map/Player.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace brushwalk {

/// Objects by id. They are never changed in place, so maps, undo steps and gestures can share them.
template <typename Object>
using Objects = std::map<Id, std::shared_ptr<const Object>>;

class Map;
struct Project;

/// The game whose rules a map's imported classes play by, and that it is exported for.
struct GameChoice {
    /// One of `ImportRules::games`; empty for a map that states none.
    std::string name;
    /// The imported file did not say, and nobody has chosen since.
    bool isAssumed = false;

    bool operator==(const GameChoice&) const = default;
};

/// New values for some of a map's objects. A null pointer removes the object.
struct MapChange {
    Objects<Brush> brushes;
    Objects<Patch> patches;
    Objects<Entity> entities;
    std::optional<PlayerSettings> player;
    std::optional<Look> look;
    std::optional<GameChoice> game;
    /// Null takes the map out of its project. It is never saved with the map.
    std::optional<std::shared_ptr<const Project>> project;

    void put(Brush brush);
    void put(Patch patch);
    void put(Entity entity);
    /// Removes the map's object with this id; an entity goes with all that it holds.
    void remove(const Map& map, Id id);
    /// Takes over whatever `other` sets and this does not.
    void fillFrom(const MapChange& other);
    bool empty() const
    {
        return brushes.empty() && patches.empty() && entities.empty() && !player && !look && !game && !project;
    }
};

/// What a change may have altered, for collision, drawing and picking to bring up to date.
struct Touched {
    /// Added, changed and removed objects, with their owners and their members.
    std::set<Id> ids;
    /// The player or the game.
    bool player = false;
    bool look = false;
};

/// A walk that is saved with a map, as a test of it. It is kept as text, so that a map with an invalid one still opens.
struct PinnedWalk {
    std::string json;
    /// The line in the map's file, when it was read from one.
    int line = 0;

    bool operator==(const PinnedWalk& other) const { return json == other.json; }
};

/// A level, as plain values.
class Map {
public:
    const Objects<Brush>& brushes() const { return m_brushes; }
    const Objects<Patch>& patches() const { return m_patches; }
    const Objects<Entity>& entities() const { return m_entities; }
    /// Null for a map that belongs to none.
    const std::shared_ptr<const Project>& project() const { return m_project; }
    // What the map plays by: its own settings, over its project's.
    const PlayerSettings& playerSettings() const { return m_player; }
    const Player& player() const { return m_player.values(); }
    const GameChoice& game() const { return m_game; }
    std::vector<std::filesystem::path> textureFolders() const;
    /// Of two definitions of a class, the later counts.
    std::vector<std::filesystem::path> definitionFiles() const;
    // What its file holds, and a change replaces.
    const PlayerSettings& ownPlayer() const { return m_ownPlayer; }
    const GameChoice& ownGame() const { return m_ownGame; }
    const Look& look() const { return m_look; }

    // Each is null when the map has no such object.
    const Brush* brush(Id id) const;
    const Patch* patch(Id id) const;
    const Entity* entity(Id id) const;

    /// The brushes and patches of an entity, or of the world for `noId`.
    const std::set<Id>& membersOf(Id owner) const;
    /// The entities that a group or a layer holds directly.
    const std::set<Id>& childrenOf(Id container) const;
    /// A brush's or a patch's owner, or an entity's parent; `noId` for none.
    Id holderOf(Id id) const;
    /// The objects that are made from an instance or a prop of the map's own.
    const std::set<Id>& derivedOf(Id source) const;
    std::size_t derivedCount() const { return m_derivedCount; }
    /// The instance or prop that a derived object is made from; for any other id, that id.
    Id sourceOf(Id id) const;
    bool isDerived(Id id) const { return sourceOf(id) != id; }
    /// Calls `visit(id)` for all that the entity holds, at any depth, each holder before what it holds.
    template <typename Visit>
    void forEachWithin(Id entity, const Visit& visit) const
    {
        std::ranges::for_each(membersOf(entity), visit);
        for (const Id child : childrenOf(entity)) {
            visit(child);
            forEachWithin(child, visit);
        }
    }
    /// The spawns in play; the first is where play starts.
    std::vector<const Entity*> spawns() const;
    /// The entity that holds an imported map's own keys; null for none.
    const Entity* worldspawn() const;
    /// How many of the patches are terrain.
    std::size_t terrainTileCount() const { return m_terrainTileCount; }
    /// Around the terrain, and every brush that has a volume.
    Bounds bounds() const;
    /// Around a brush or a marker; empty for anything that has no place in a view.
    std::optional<Bounds> boundsOf(Id id) const;
    /// Around an entity's brushes; none when it has no brush with a volume.
    Bounds boundsOfMembers(Id owner) const;
    /// The ids of every brush, patch and entity.
    std::set<Id> allIds() const;

    /// WorldPart, Model or Volume.
    Role roleOf(const Brush& brush) const;
    Collide collideOf(const Brush& brush) const;
    bool isOmitted(const Brush& brush) const;
    /// Whether the entity is left out of play, itself or through a group or a layer.
    bool isOmitted(const Entity& entity) const;
    /// Where the editor shows and picks an entity that has no brushes; empty for any other.
    std::optional<Bounds> markerBounds(const Entity& entity) const;

    /// The only way to change a map. Returns the change that undoes it.
    MapChange apply(const MapChange& change);
    /// Call it after `apply`, with the change and with what `apply` returned.
    Touched touchedBy(const MapChange& change, const MapChange& undo) const;
    /// Whether applying the change would leave the map as it is.
    bool alreadyHas(const MapChange& change) const;

    /// Changes whenever an entity, a member of a model or a volume, the player or the game does.
    std::int64_t entityRevision() const { return m_entityRevision; }

    /// An unused id, ranked last.
    Identity newIdentity();
    /// The highest id and rank that it has held or given out. New ones follow these.
    Identity lastIdentity() const { return m_last; }
    void skipIdentitiesTo(const Identity& last)
    {
        m_last = {std::max(m_last.id, last.id), std::max(m_last.rank, last.rank)};
    }

    KeyValues unknownKeys;
    std::vector<PinnedWalk> routes;
    /// Where its file is: see `Paths.h`. Empty for a map that has none.
    std::filesystem::path folder;

private:
    template <typename Object>
    Objects<Object> swapIn(Objects<Object>& held, const Objects<Object>& incoming);
    template <typename Object>
    void index(const Object& object, bool present);

    Objects<Brush> m_brushes;
    Objects<Patch> m_patches;
    Objects<Entity> m_entities;
    std::shared_ptr<const Project> m_project;
    PlayerSettings m_ownPlayer;
    PlayerSettings m_player;
    Look m_look;
    GameChoice m_ownGame;
    GameChoice m_game;
    std::map<Id, std::set<Id>> m_members;
    std::map<Id, std::set<Id>> m_children;
    std::map<Id, std::set<Id>> m_derived;
    std::size_t m_derivedCount = 0;
    std::set<Id> m_spawns;
    std::set<Id> m_worldspawns;
    std::size_t m_terrainTileCount = 0;
    Identity m_last{0, 0};
    std::int64_t m_entityRevision = 0;
};

/// In the order in which they are saved.
template <typename Object>
std::vector<const Object*> inFileOrder(const Objects<Object>& objects)
{
    std::vector<const Object*> ordered;
    ordered.reserve(objects.size());
    for (const auto& [id, object] : objects) {
        ordered.push_back(object.get());
    }
    std::ranges::stable_sort(ordered, {}, &Object::rank);
    return ordered;
}

} // namespace brushwalk
