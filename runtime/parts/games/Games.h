#pragma once

#include "runtime/parts/games/GameProfile.h"

// What the files of the profiles share.

namespace brushwalk::games {

GameProfile quake();
GameProfile hexen2();
GameProfile quake2();
GameProfile quake3();
GameProfile halfLife();
GameProfile doom3();
GameProfile generic();

/// Puts the classes in the place of those with their names, and new ones first.
void replaceClasses(GameProfile& game, std::vector<StockClass> classes);

/// Seconds.
inline constexpr double everyFrame = 1.0 / 60;

} // namespace brushwalk::games
