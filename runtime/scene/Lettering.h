#pragma once

#include "runtime/geometry/Plane.h"

#include <string>

namespace brushwalk {

/// The convex pieces of a line of text in the plane Z = 0, facing +Z, centred on the origin in a line 1 high.
/// It needs an application object, for its font.
std::vector<Polygon> lettering(const std::string& text);

} // namespace brushwalk
