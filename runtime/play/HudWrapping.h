#pragma once

#include "runtime/play/Hud.h"

namespace brushwalk {

// In pixels: the widest that the HUD gets, the space around a line, and the sizes of its letters.
inline constexpr int hudWidth = 800;
inline constexpr int hudMargin = 10;
inline constexpr int hudKeysPixels = 12;
inline constexpr int hudNoticePixels = 13;

/// Breaks the lines that would run out of a view of this width: keys between two hints, and a notice between words.
Hud wrappedTo(Hud hud, int viewWidth);

} // namespace brushwalk
