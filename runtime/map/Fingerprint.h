#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// A hash of all that can change the course of a walk. Materials, groups, layers, routes, accepted findings and what is
/// left out of play have no part in it, so it survives saving, converting and exporting.
std::string fingerprintOf(const Map& map);

/// Also accepts the fingerprints of older walks, which included an imported map's `wad` key.
bool hasFingerprint(const Map& map, std::string_view fingerprint);

} // namespace brushwalk
