#pragma once

#include "runtime/map/Map.h"
#include "runtime/map/Properties.h"
#include "runtime/parts/Part.h"
#include "runtime/parts/games/GameProfile.h"

namespace brushwalk {

/// The entities in play, by the names that targets use.
class Names {
public:
    explicit Names(const Map& map);

    /// In the order of the file.
    std::span<const Entity* const> all(const std::string& name) const;
    /// The first of that name that has a position; null when there is none.
    const Entity* place(const std::string& name) const;
    /// Whether anything fires or opens it.
    bool isTargeted(const std::string& name) const { return m_targeted.contains(keyFor(name)); }
    /// Whether any connection has it as its target.
    bool isConnected(const std::string& name) const { return m_connected.contains(keyFor(name)); }
    const GameProfile& game() const { return *m_game; }

private:
    std::string keyFor(const std::string& name) const;

    std::map<std::string, std::vector<const Entity*>> m_entities;
    std::set<std::string> m_targeted;
    std::set<std::string> m_connected;
    const GameProfile* m_game;
};

/// The inputs from which each behaviour's function builds its Part.
struct PartSource {
    const Map& map;
    const Names& names;
    const Entity& entity;

    /// A part of this kind with the entity's id and bounds and, for a volume, its brushes.
    Part begin(Part::Kind kind) const;
};

/// `endless` for a negative time.
int ticksIn(double seconds);

// Each of these is empty for a behaviour that is not its own, and for an entity that would do nothing.

std::optional<Part> ownPart(const PartSource& source);
std::optional<Part> stockPart(const PartSource& source);
/// For an entity that does nothing of itself, but has connections or is the target of one.
std::optional<Part> connectedPart(const PartSource& source);

/// Gives the part its entity's `needs`, `spends`, `lockedMessage` and `enabled`, where its class has them.
void addLock(const Entity& entity, Part& part);

/// Gives imported doors that move as one a team, and one zone around them all.
void joinStockDoors(const Map& map, const GameProfile& game, std::span<Part> parts);
/// The values of `target0`, `target1` and so on, in a game that has those.
std::vector<std::string> numberedTargetsOf(const GameProfile& game, const Entity& entity);
/// Whether an entity that is no part might fire its target in its own game.
bool mayBeScript(const GameProfile& game, const Entity& entity);
/// The names that an entity which is no part might fire in its own game.
std::vector<std::string> scriptedBy(const GameProfile& game, const Entity& entity);

// These take parts that are wired.

/// Drops the marks of trains that fire nothing in play, even through relays.
void dropIdleMarks(std::span<Part> parts);
/// Gives each master its inputs.
void wireMasters(std::span<Part> parts);
/// A monster that waits in a teleporter appears at its destination once that is fired.
void placeMonsters(std::span<Part> parts);
/// Takes the use key from each part where it would stand in for something that is simulated.
void chooseStandIns(std::span<Part> parts);

} // namespace brushwalk
