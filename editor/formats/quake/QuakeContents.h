#pragma once

#include "editor/formats/quake/QuakeSyntax.h"
#include "runtime/parts/games/ContentsRules.h"

namespace brushwalk {

/// What the entity's class and keys make of its brushes.
Filling fillingOf(const QuakeEntity& entity, const ContentsRules& rules);
Contents contentsOf(const QuakeBrush& brush, const Filling& filling, const ContentsRules& rules);

/// Changes the brush's textures and bits as little as it can, so that they give it the wanted contents. There is a
/// surface for each face. Contents that the game cannot express are dropped.
void restate(QuakeBrush& brush, Contents wanted, std::span<const Surface> surfaces, const Filling& filling,
             ContentsIn language, const ContentsRules& rules);

} // namespace brushwalk
