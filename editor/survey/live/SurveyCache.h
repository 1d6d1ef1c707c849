#pragma once

#include "editor/survey/Painter.h"
#include "editor/survey/Proof.h"
#include "editor/survey/SituationSets.h"
#include "editor/survey/live/TaskCache.h"

namespace brushwalk::surveying {

/// What one survey leaves for the next, of an edited version of its level. One survey at a time may use it.
struct SurveyCache {
    /// Takes up the next version, and forgets what may not hold in it.
    void follow(std::shared_ptr<const SurveyWorld> edited, ThreadPool& pool);

    /// Null before the first.
    std::shared_ptr<const SurveyWorld> level;
    std::optional<Features> features;
    std::optional<LatchExamples> examples;
    /// The cached tasks have its numbers.
    RuleTable rules;
    std::optional<SituationSets> sets;
    TaskCache tasks;
    ProofBook proofs;
    PaintCache paint;
};

} // namespace brushwalk::surveying
