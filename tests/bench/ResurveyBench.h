#pragma once

#include "runtime/map/Map.h"
#include "tests/bench/Rows.h"

namespace brushwalk::test {

struct ResurveyOptions {
    int edits = 200;
    int seed = 1;
    /// A cold survey follows every so many edits; 0 for none but the first.
    int coldEvery = 1;
    bool json = false;
};

/// Prints how long the survey takes after each of some seeded edits, beside a cold one, and how often the two agree.
void benchResurvey(const Map& map, const ResurveyOptions& options);

/// The median update in generated levels of one and of ten times an area.
std::vector<Row> resurveyGrowthRows();

} // namespace brushwalk::test
