#pragma once

#include "editor/survey/Survey.h"

namespace brushwalk {

/// What edits have cost a level, from one of its surveys to a later one.
struct Regression {
    /// A goal, or a stretch of floor, that is no longer reached.
    struct Loss {
        std::string sentence;
        /// For a goal, where its earlier walk now fails.
        Vec3 position{0};
        /// For a goal, its earlier walk until just after that. Empty if the walk's spawn is gone.
        std::optional<Walk> walk;
    };

    std::vector<Loss> goals;
    std::vector<Loss> floor;
    /// Indices of the later survey's findings that are new and not accepted.
    std::vector<std::size_t> findings;
    /// The earlier survey had no fault.
    bool isSinceGood = false;

    std::size_t size() const { return goals.size() + floor.size() + findings.size(); }
};

/// The earlier survey must be complete. If the later is not, only findings are compared. It does not read whether the
/// earlier findings are accepted, and leaves `isSinceGood` to the caller.
Regression regressionOf(const Survey& earlier, const Survey& later);

} // namespace brushwalk
