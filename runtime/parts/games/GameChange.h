#pragma once

#include "runtime/parts/games/ContentsRules.h"

// What a game decides about an imported map's values, as against what it decides in play.

namespace brushwalk {

/// Finds what a game's files say of its textures.
using TextureFinder = std::function<ContentsRules::Lookup(const GameProfile&)>;

/// Whether it is played as a single-player level, and not as deathmatch.
bool isSinglePlayer(const Map& map);
/// `level` is the name of the map's file, without its ending.
PlayerSettings playerFor(const GameProfile& game, const Map& map, std::string_view level = {});

/// Whether Brushwalk has no rule for the class, or none that always holds, so that it can be bound.
bool isUnknownClass(const GameProfile& game, const Entity& entity);
/// The entity as it is when it plays as one of `bindableClasses`, or as its own class for an empty name.
Entity boundAs(Entity entity, const std::string& binding, const GameProfile& game);
/// Binds the unknown classes that wear the trigger texture and, if the map has no spawn, those named like one.
MapChange evidentBindings(const Map& map, const GameProfile& game);

/// The brush turned about its entity's `origin` by its `rotation`, or back; empty if that changes nothing.
std::optional<BrushShape> rotated(const BrushShape& shape, const Entity& owner, bool back = false);

/// Gives an entity's brushes the contents that its edited keys call for, unless somebody has chosen others.
MapChange changeOfFilling(const Map& map, const Entity& edited, const TextureFinder& finder = {});

/// Gives the map another game. In an import, whatever the former game had decided and nobody has changed since is
/// decided anew: the player, contents, the heights of spawns and which entities are left out.
MapChange changeOfGame(const Map& map, const GameProfile& game, const TextureFinder& finder = {});
/// Does that for an import that was saved without a game, and so was read as Quake with Quake 3's tool textures.
void migrateImport(Map& map);

} // namespace brushwalk
