#pragma once

#include "editor/survey/Diagnosis.h"
#include "editor/survey/Prospects.h"

namespace brushwalk::surveying {

/// A suspicion for each kind of step after which the level can no longer be finished. Places that never have a way out
/// are left to `findTraps`. `wayToFinish` is the path of a walk that finishes it.
std::vector<Suspicion> findSoftlocks(const ReachabilityGraph& reachability, Flow& flow, const Prospects& prospects,
                                     std::span<const Vec3> wayToFinish);

/// Says where the search for a goal ended, and what was in the way.
std::string whyUnreachable(const ReachabilityGraph& reachability, Flow& flow, const Part& goal);

} // namespace brushwalk::surveying
