#pragma once

#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/map/Entity.h"

namespace brushwalk {

/// Quake 3 gives some of Quake 2's bits other meanings, and keeps most in shader scripts that a map does not hold.
enum class QuakeGame : std::uint8_t { QuakeOrQuake2, Quake3 };

QuakeGame gameOf(std::span<const QuakeEntity> entities);
bool isQuake3Name(std::string_view texture);

/// Whether its spawnflags remove the entity: on normal skill, or else in deathmatch.
bool isAbsentFromGame(const Entity& entity, QuakeGame game, bool singlePlayer);

Surface surfaceOf(const QuakeFace& face, QuakeGame game);

/// What the brush is made of, going by its texture names, its contents bits and its entity's class.
Contents contentsOf(const QuakeBrush& brush, std::string_view className, QuakeGame game);

/// Where a game's compiler looks to see what a brush is.
enum class ContentsIn : std::uint8_t { QuakeNames, Quake2Bits, Quake3Names, Doom3Names };

inline QuakeGame gameOf(ContentsIn language)
{
    return language >= ContentsIn::Quake3Names ? QuakeGame::Quake3 : QuakeGame::QuakeOrQuake2;
}

/// Changes the brush's textures and bits as little as it can, so that they give it the wanted contents. There is a
/// surface for each face. Contents that the game cannot express are dropped.
void restate(QuakeBrush& brush, Contents wanted, std::span<const Surface> surfaces, std::string_view className,
             ContentsIn language);

} // namespace brushwalk
