#pragma once

#include "editor/survey/SurveyWorld.h"

namespace brushwalk::surveying {

/// What changes within this many ticks leaves the player no time to get anywhere first.
inline constexpr int longestPrompt = ticksPerSecond / 3;

/// A part that has yet to come to rest.
struct Stir {
    const Part* part = nullptr;
    /// Until it does.
    int ticks = 0;
    /// It does not come back to where it was.
    bool lasts = false;
    /// It does not stir, but is fired so late that the player can change what comes of that.
    bool isLate = false;
    /// For one that is late: the firing does more than open or count, so even its order among others matters.
    bool switches = false;
    /// For one that lasts: it ends as it is drawn.
    bool shuts = false;
};

/// What an activity comes to while the player does nothing.
struct Settling {
    Activity activity;
    int ticks = 0;
    /// False for a ring of logic, which never does.
    bool rests = true;
    /// Without the doors that oblige, and what only counts or waits.
    std::vector<Stir> stirs;
    /// Those that are late, and have rivals.
    std::vector<Stir> late;
    /// The parts with a say that are acted on, and after how many ticks.
    std::vector<std::pair<const Part*, int>> acts;
    /// The latches that the logic looked at, with repeats.
    std::vector<int> reads;

    /// How long it is worth waiting for.
    int patience() const { return rests ? ticks : std::min(ticks, 90 * ticksPerSecond); }
};

/// Whether the part, in this state, has yet to come to rest.
bool isBusy(const SurveyWorld& level, const Activity& activity, const PartState& state);
/// Skips up to `most` ticks in which parts only move or count down, and returns their number.
int coast(const SurveyWorld& level, Activity& activity, int most);
/// Whether nothing is on its way. Runners that go round for ever do not count.
bool isAtRest(const SurveyWorld& level, const Activity& activity);
Settling settle(const SurveyWorld& level, const Activity& activity);
/// Until the first of the parts comes to rest or, without parts, the first of all that stir.
int ticksLeftOf(const Settling& settling, std::span<const Part* const> parts);
/// The state with what is out of the player's sight already at rest, and no time gone by for the runners.
State calmed(const SurveyWorld& level, const State& state, const Settling& settling);

} // namespace brushwalk::surveying
