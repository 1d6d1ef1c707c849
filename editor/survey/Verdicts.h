#pragma once

#include "editor/survey/Areas.h"
#include "editor/survey/Proof.h"
#include "editor/survey/Survey.h"
#include "runtime/base/ThreadPool.h"

namespace brushwalk::surveying {

/// Judges the goals and the progress, finds the faults, and proves each with a walk. Returns the dead ends.
std::vector<DeadEnd> judge(const ReachabilityGraph& reachability, const Exploration& explored, ProofBook& book,
                           ThreadPool& pool, Survey& survey);

} // namespace brushwalk::surveying
