#pragma once

#include "editor/survey/SurveyWorld.h"

namespace brushwalk::surveying {

/// How two versions of a level differ, as far as exploring can notice.
struct WorldChange {
    /// The brushes, patches and entities that were edited, with all that they hold.
    std::set<Id> objects;
    /// Around those, before and after.
    std::vector<Bounds> shapes;
    /// Around each place at which something may now do otherwise that no query of the collision world tells of.
    std::vector<Bounds> regions;
    /// The parts that are new, gone or otherwise.
    std::set<Id> parts;
    /// Those, and all that are wired to them.
    std::set<Id> upstream;
    /// For each latch of the later version: its values have lost their meaning.
    std::vector<bool> latches;
    bool renumbersLandmarks = false;
    /// If only the world's brushes were edited: those as they were, with null for one that is new.
    Objects<Brush> formerBrushes;

    bool isOfBrushesAlone() const
    {
        return formerBrushes.size() == objects.size() && parts.empty() && !renumbersLandmarks;
    }
};

/// Whether the change has put just these brushes back as they were.
bool restores(const WorldChange& change, const Map& after, const Objects<Brush>& formerBrushes);

/// Empty if nothing that was found in the one holds in the other. `after` must have been made with `before` as its
/// former.
std::optional<WorldChange> changeBetween(const SurveyWorld& before, const SurveyWorld& after);

} // namespace brushwalk::surveying
