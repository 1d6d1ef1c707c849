#pragma once

#include "runtime/map/Map.h"
#include "tests/bench/Rows.h"

#include <vector>

namespace brushwalk::test {

/// Frames of a walk, beside the same frames with every face drawn. It needs an application and OpenGL.
std::vector<Row> frameRows(const Map& map);
/// The same frames with two bounces and fog, beside those in classic light.
std::vector<Row> litFrameRows(const Map& map);

} // namespace brushwalk::test
