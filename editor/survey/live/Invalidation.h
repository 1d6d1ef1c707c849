#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/live/CachedNode.h"
#include "editor/survey/live/WorldChange.h"

namespace brushwalk::surveying {

/// The latest edits of the world's brushes. What one of them makes untrue is only suspended, since it may be undone.
class EditHistory {
public:
    struct Turn {
        /// The change's own bit; 0 if it cannot be told when that is undone.
        EditSet own = 0;
        EditSet undone = 0;
        /// What waits for this edit to be undone waits in vain.
        EditSet forgotten = 0;
    };

    static constexpr int length = std::numeric_limits<EditSet>::digits;

    Turn note(const WorldChange& change, const Map& after);

private:
    std::array<Objects<Brush>, length> m_formerBrushes;
    int m_next = 0;
};

/// Takes from cached nodes what a change may have made untrue, and readies the rest for a survey of `after`.
class Invalidation {
public:
    Invalidation(const SurveyWorld& after, const WorldChange& change, const Features::Changes& features,
                 const RuleTable& rules, EditHistory::Turn turn);

    void apply(CachedNode& cached);

private:
    /// These return whether it is to be kept.
    bool follow(CachedNode& cached);
    bool follow(CachedTask& task) const;
    bool suspend(EditSet& suspendedBy, bool isTouched) const;

    bool isTouched(const CachedTask& task) const;
    void resetChangedParts(CachedNode& cached);

    const SurveyWorld& m_level;
    const WorldChange& m_change;
    EditHistory::Turn m_turn;
    BoxIndex m_shapes;
    BoxIndex m_regions;
    BoxIndex m_mouths;
    BoxIndex m_perches;
    /// Around those four.
    Bounds m_all = Bounds::none();
    /// For each rule: it has a latch that has lost its meaning.
    std::vector<bool> m_isStale;
    std::map<SharedSituation, SharedSituation> m_situations;
};

} // namespace brushwalk::surveying
