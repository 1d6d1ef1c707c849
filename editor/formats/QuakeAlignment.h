#pragma once

#include "editor/formats/QuakeSyntax.h"

namespace brushwalk {

/// The face's texture alignment in our axes, whichever of the three styles it was written in.
Alignment alignmentOf(const QuakeFace& face);

} // namespace brushwalk
