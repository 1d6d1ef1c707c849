#pragma once

#include "editor/survey/Errand.h"

#include <set>

namespace brushwalk::surveying {

struct ErrandResult {
    std::vector<Arrival> arrivals;
    /// What it has touched on the way, if that has made another situation or may have foiled it.
    std::vector<Id> passed;
    /// If the first move ended on a plate or a mover: after how many ticks each thing happens that staying leads to.
    std::set<int> stays;
    /// As in an `ErrandWay`.
    double longestRound = 0;
};

/// One try at the errand, by a way that sets off none of the shunned parts.
ErrandResult runOnce(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                     const Errand& errand, std::vector<Id> shunned = {});

} // namespace brushwalk::surveying
