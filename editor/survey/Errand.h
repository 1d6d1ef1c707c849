#pragma once

#include "editor/survey/Arrival.h"

namespace brushwalk::surveying {

/// Whether a part that stirs for so many ticks shuts for good so soon that only a dash gets through.
inline bool isSlam(bool lasts, int ticks)
{
    return lasts && ticks <= 3 * ticksPerSecond;
}

/// A move that sets something going elsewhere, and the run from there to that part before it comes to rest.
struct Errand {
    Move move;
    Id target = noId;
    /// How long the target stirs.
    int ticks = 0;
    /// It does not come back to where it was.
    bool lasts = false;
    /// For a switch: the positions of some places that have it in sight and in reach.
    std::vector<Vec3> vantages;
    /// The moves that got there in another situation, and where they ended.
    std::vector<Move> way;
    Vec3 end{0};
    /// How many times faster than the bot a trick would be on the way. Above 1, no walk can hold the errand.
    double haste = 1;
    /// The target lasts, and ends as it is drawn.
    bool shuts = false;
    /// The bot waits for its moment at each ferry, lift or crusher on the way that goes round for ever.
    bool waitsForTraffic = false;
    /// It ends at its one vantage, from which a flight gets to the target.
    bool isToLaunch = false;
    /// Ticks to stand still after the first move, since leaving would call off what that has begun.
    int stay = 0;
};

/// Whether the bot got to the target while that stirred, or past one that has shut behind it since.
bool wasInTime(const Errand& errand, std::span<const Arrival> arrivals);

/// It was in time, and no dash came too late.
bool succeeded(const Errand& errand, std::span<const Arrival> arrivals);

/// What an errand came to: the bot beside the part, and past it or on it; then the same by ways round what it touched.
/// Empty if no way leads there in time.
std::vector<Arrival> runErrand(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                               Errand errand);

} // namespace brushwalk::surveying
