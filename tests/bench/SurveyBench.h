#pragma once

#include "runtime/map/Map.h"
#include "tests/bench/Rows.h"

#include <functional>

namespace brushwalk::test {

/// Prints the time and memory that surveys take: of the map on one thread and on two, and of generated levels of one
/// and of ten times an area. `measureBareTick` gives a tick of random play's processor time in microseconds.
void benchSurvey(const Map& map, const std::function<double()>& measureBareTick, bool json);

/// Of open floors of one and of sixteen times an area.
std::vector<Row> openFloorRows();

/// Of one survey of the map on two threads.
std::vector<Row> surveyRows(const Map& map);

} // namespace brushwalk::test
