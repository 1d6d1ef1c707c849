#pragma once

#include "editor/survey/SurveyWorld.h"

namespace brushwalk::surveying {

/// How two versions of a level differ, as far as exploring can notice.
struct WorldChange {
    /// The brushes, patches and entities that were edited, with all that they hold.
    std::set<Id> objects;
    /// Around those, before and after.
    std::vector<Bounds> shapes;
    /// Around those, and around each place at which a part may now do otherwise.
    std::vector<Bounds> regions;
    /// The parts that are new, gone or otherwise.
    std::set<Id> parts;
    /// Those, and all that are wired to them.
    std::set<Id> upstream;
    /// For each latch of the later version: its values have lost their meaning.
    std::vector<bool> latches;
    bool renumbersLandmarks = false;
};

/// Empty if nothing that was found in the one holds in the other. `after` must have been made with `before` as its
/// former.
std::optional<WorldChange> changeBetween(const SurveyWorld& before, const SurveyWorld& after);

} // namespace brushwalk::surveying
