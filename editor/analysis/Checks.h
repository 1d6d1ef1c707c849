#pragma once

#include "runtime/parts/games/GameProfile.h"
#include "runtime/sim/Body.h"

namespace brushwalk {

enum class CheckKind : std::uint8_t {
    NoSpawn,
    SpawnInSolid,
    InvalidBrush,
    TinyBrush,
    DuplicateBrush,
    ContradictoryFlags,
    MissingTarget,
    /// An entity that will not do what it was made for, for any other reason than a missing target.
    LooseWiring,
    MissingMaterial,
    OutOfBounds,
    MisspeltClass,
    MergeConflict,
    /// A need that can never hold.
    UnmetNeed,
    UnfilledCounter,
    EndlessRing,
    /// Of a key that play reads, and then does without; or a key of the logic is misspelt.
    InvalidValue,
    /// Only in a project: a single map's next level may be kept elsewhere.
    DeadExit,
    /// An instance or a colliding prop that play lacks, or lacks part of.
    MissingSource,
    /// Or one that cannot be played.
    MissingSound,
    /// Two instances have one name, and so have the entities in them.
    SharedName,
    /// The file of the avatar or of an entity's model, unless that is a `MissingSource`.
    MissingModel,
};

/// As `brushwalk-cli check` prints it: `noSpawn`, `spawnInSolid` and so on.
std::string_view nameOf(CheckKind kind);

/// Valid only for the map as it was checked: any edit makes it stale.
struct QuickFix {
    /// For a button and for the undo step: "Delete Brush".
    std::string label;
    MapChange change;
};

/// Something wrong with a map that shows without playing it.
struct MapProblem {
    CheckKind kind = CheckKind::NoSpawn;
    std::string message;
    /// The brush or entity; `noId` for the map as a whole.
    Id id = noId;
    std::optional<Vec3> position;
    std::optional<QuickFix> fix;
    /// It is in how the entity is wired, so the Inspector shows it too.
    bool isOfLogic = false;
};

/// Whether the body has to be moved before it fits at the spawn.
bool isInSolid(const GameProfile& game, const Entity& spawn, const Body& body);

/// The entities in play whose class is nearly one that we know, and is in none of the map's definitions.
std::vector<MapProblem> misspeltClasses(const Map& map);

/// The problems, sorted by kind and then by id. What is left out of play is not checked.
std::vector<MapProblem> checkMap(const Map& map, const CollisionWorld& world);

} // namespace brushwalk
