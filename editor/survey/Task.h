#pragma once

#include "editor/survey/Errand.h"
#include "editor/survey/Scout.h"

namespace brushwalk::surveying {

/// A piece of exploring, from one node in one situation. Threads can do several at once.
struct Task {
    /// Each but the last is a function of the Scout.
    enum class Kind : std::uint8_t { Walk, Leap, Squeeze, Interact, SearchHard, Repeat, Errand };

    Kind kind = Kind::Walk;
    Departure departure;
    std::vector<Interaction> interactions;
    /// For `Repeat`, only its move counts.
    Errand errand;
    Vec3 heading{0};

    Expansion perform(Bot& bot, const Briefing& briefing, bool isKept) const;
    /// Equal for tasks that are the same but for their departure, in any survey.
    std::uint64_t signature() const;
};

} // namespace brushwalk::surveying
