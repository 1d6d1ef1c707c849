#pragma once

#include "editor/formats/QuakeSyntax.h"

namespace brushwalk {

/// Quake 3 gives some of Quake 2's bits other meanings, and keeps most in shader scripts that a map does not hold.
enum class QuakeGame : std::uint8_t { QuakeOrQuake2, Quake3 };

QuakeGame gameOf(std::span<const QuakeEntity> entities);

Surface surfaceOf(const QuakeFace& face, QuakeGame game);

/// What the brush is made of, going by its texture names, its contents bits and its entity's class.
Contents contentsOf(const QuakeBrush& brush, std::string_view className, QuakeGame game);

} // namespace brushwalk
