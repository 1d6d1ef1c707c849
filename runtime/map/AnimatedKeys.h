#pragma once

#include "runtime/map/PropertyKey.h"

namespace brushwalk {

/// The properties of the class `animated`: a platform whose legs each have their own time and turn.
std::span<const PropertyKey> animatedKeys();

} // namespace brushwalk
