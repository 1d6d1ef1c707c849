#pragma once

#include "runtime/play/Hud.h"

namespace brushwalk {

/// How much larger than in a window of 1280 by 720 a game's HUD and menus are drawn.
double interfaceScaleFor(const QSize& view);

/// The bottom of a game's view: the notice in the middle, the items at the right, and a tester's readouts at the left.
QImage paintPlayerHud(const Hud& hud, const QSize& view, double devicePixelRatio);

} // namespace brushwalk
