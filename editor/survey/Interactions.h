#pragma once

#include "editor/survey/Graph.h"

#include <set>

namespace brushwalk::surveying {

/// Something to do with a part from a node.
struct Interaction {
    enum class Kind : std::uint8_t {
        StepAboard,
        JumpAboard,
        /// Use it, and wait until it has opened.
        Open,
        /// Wait until it has opened, or closed again.
        Wait,
        /// Activate it from as far away as possible, and leave what follows to the TriggerPlanner.
        SetOff,
    };

    Kind kind = Kind::SetOff;
    const Part* part = nullptr;
    /// Where to look while using it.
    Vec3 aim{0};
};

/// Hands out the interactions. Waiting for a part takes hundreds of ticks, so of nodes that lie close together only the
/// first gets to do it.
class Interactions {
public:
    explicit Interactions(const SurveyWorld& level) : m_level(level) {}

    /// `worked` are the parts that have been activated. With `again`, doors of any shape are activated from beside
    /// them.
    std::vector<Interaction> takeFor(const Node& node, const std::set<Id>& worked, bool again);

private:
    std::optional<Interaction::Kind> kindFor(const Node& node, const Part& part, bool isWorked, bool again) const;

    const SurveyWorld& m_level;
    std::set<std::array<Id, 8>> m_taken;
};

} // namespace brushwalk::surveying
