#pragma once

#include "runtime/map/Brush.h"
#include "runtime/sim/Body.h"

#include <QImage>

namespace brushwalk {

/// A tile of terrain from above, with a pixel for each cell: shaded by its slope, red where the body cannot stand,
/// and clear at a hole. It is see-through, so that the grid and what lies under the ground still show.
QImage reliefOf(const Patch& patch, const Body& body);

} // namespace brushwalk
