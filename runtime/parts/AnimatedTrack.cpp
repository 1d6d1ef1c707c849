#include "runtime/parts/AnimatedTrack.h"

#include <algorithm>
#include <sstream>

namespace brushwalk {
namespace {

/// For a leg that is given no time of its own.
constexpr double usualSeconds = 1;
constexpr double largestNumber = 1e6;

struct Stop {
    double seconds = 0;
    Vec3 offset{0};
    double angle = 0;
};

std::vector<double> numbersIn(std::string text)
{
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    std::vector<double> numbers;
    for (double number = 0; words >> number;) {
        numbers.push_back(std::clamp(number, -largestNumber, largestNumber));
    }
    return numbers;
}

/// The start comes first. Where one list is shorter than another, its last value holds.
std::vector<Stop> stopsOf(const Properties& given)
{
    std::vector<Vec3> path = given.path("path");
    if (const Vec3 move = given.vector("move"); path.empty() && move != Vec3{0}) {
        path.push_back(move);
    }
    const std::vector<double> times = numbersIn(given.text("times"));
    const std::vector<double> turns = numbersIn(given.text("turns"));
    std::vector<Stop> stops(1);
    for (std::size_t index = 0; index < std::max({path.size(), times.size(), turns.size()}); ++index) {
        const Stop last = stops.back();
        stops.push_back({index < times.size() ? std::max(times[index], last.seconds) : last.seconds + usualSeconds,
                         index < path.size() ? path[index] : last.offset,
                         index < turns.size() ? turns[index] : last.angle});
    }
    return stops;
}

/// Degrees a second, when it turns at one rate throughout; otherwise 0.
double evenSpinOf(const std::vector<Stop>& stops)
{
    const double spin = stops.back().seconds > 0 ? stops.back().angle / stops.back().seconds : 0;
    const auto isOnTime = [&](const Stop& stop) { return std::abs(stop.angle - spin * stop.seconds) < 0.1; };
    return std::ranges::all_of(stops, isOnTime) ? spin : 0;
}

void addLeg(Track& track, const Stop& from, const Stop& to)
{
    const double way = glm::length(to.offset - from.offset);
    const double turn = std::abs(to.angle - from.angle);
    // Every leg takes some time, or the mover would jump through the player.
    const double seconds = std::max(to.seconds - from.seconds, secondsPerTick);
    if (way > 0 && turn > 0) {
        // A track moves or turns, one at a time. Doing each for half of every tick is doing both.
        constexpr double mostSlices = 1024;
        const double slices = std::clamp(std::round(seconds * ticksPerSecond), 1.0, mostSlices);
        for (int slice = 1; slice <= static_cast<int>(slices); ++slice) {
            track.moveTo(glm::mix(from.offset, to.offset, slice / slices), 2 * way / seconds);
            track.turnTo(glm::mix(from.angle, to.angle, slice / slices), 2 * turn / seconds);
        }
    } else if (way > 0) {
        track.moveTo(to.offset, way / seconds);
    } else if (turn > 0) {
        track.turnTo(to.angle, turn / seconds);
    } else {
        track.pause(to.seconds - from.seconds);
    }
}

} // namespace

Track animatedTrack(const Properties& given, const Vec3& center, bool loops)
{
    Track track;
    track.pivot = center + given.vector("pivot");
    if (const Vec3 axis = given.vector("turnAxis"); glm::length(axis) > 0) {
        track.axis = glm::normalize(axis);
    }
    std::vector<Stop> stops = stopsOf(given);
    if (loops) {
        track.spin = evenSpinOf(stops);
        for (Stop& stop : stops) {
            stop.angle = track.spin != 0 ? 0 : stop.angle;
        }
        const Stop last = stops.back();
        if (const Stop start{last.seconds + usualSeconds, Vec3{0}, last.angle - wrapDegrees(last.angle)};
            last.offset != start.offset || last.angle != start.angle) {
            stops.push_back(start);
        }
        track.loopFrom(0);
    }
    for (std::size_t index = 1; index < stops.size(); ++index) {
        addLeg(track, stops[index - 1], stops[index]);
    }
    return track;
}

} // namespace brushwalk
