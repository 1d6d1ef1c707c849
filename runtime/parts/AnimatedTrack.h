#pragma once

#include "runtime/map/Properties.h"
#include "runtime/parts/Track.h"

namespace brushwalk {

/// The track of an `animated` entity whose brushes are centred here. One that `loops` is led back to its start.
Track animatedTrack(const Properties& given, const Vec3& center, bool loops);

} // namespace brushwalk
