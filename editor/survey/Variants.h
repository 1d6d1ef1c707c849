#pragma once

#include "editor/survey/Errand.h"
#include "editor/survey/Flow.h"
#include <set>

namespace brushwalk::surveying {

/// The moves whose outcome depends on the situation. Each is made again for every kind of situation that reaches its
/// node and that none of its outcomes so far covers.
class Variants {
public:
    /// The most outcomes that one move gets.
    static constexpr std::size_t most = 512;

    struct Attempt {
        int node = noNode;
        /// Its target is `noId` for a move that is no errand.
        Errand errand;
        Vec3 heading{0};
    };
    struct Due {
        std::size_t index = 0;
        Attempt attempt;
        SharedSituation situation;
    };

    /// Returns its index.
    std::size_t add(const Attempt& attempt);
    /// `to` is `noNode` for an outcome that leads nowhere.
    void noteOutcome(std::size_t index, int rule, int to);
    std::vector<Due> takeDue(const SurveyWorld& level, const Graph& graph, Flow& flow);
    /// Where a move had more than `most` outcomes.
    const std::set<int>& cappedNodes() const { return m_capped; }

private:
    struct Entry {
        Attempt attempt;
        std::vector<int> rules;
        /// Where the latest outcome led.
        int to = noNode;
    };
    /// All that a round needs of most entries. Side by side, they are fetched far sooner than whole entries.
    struct Watch {
        std::size_t index = 0;
        int node = noNode;
        /// Situations that the rules are known to cover.
        Flow::Set covered = SituationSets::none;
    };

    std::deque<Entry> m_entries;
    /// For those that may yet be due.
    std::vector<Watch> m_watches;
    std::set<int> m_capped;
};

} // namespace brushwalk::surveying
