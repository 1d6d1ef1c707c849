#pragma once

#include "runtime/map/Id.h"

#include <functional>

namespace brushwalk {

/// How a view shows an object while it is being edited around.
enum class Presence : std::uint8_t { Shown, Locked, Hidden };

using PresenceOf = std::function<Presence(Id)>;

} // namespace brushwalk
