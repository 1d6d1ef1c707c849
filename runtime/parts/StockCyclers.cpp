#include "runtime/geometry/Angles.h"
#include "runtime/parts/StockSource.h"

#include <cmath>

// What goes to and fro by the clock: bobbing platforms, pendulums and pistons. Curves are followed in straight legs.

namespace brushwalk {
namespace {

constexpr int legs = 16;

struct Sine {
    double amplitude = 0;
    /// Seconds.
    double period = 0;
    /// The share of a period by which it is late.
    double phase = 0;

    double at(int leg) const
    {
        return amplitude * Orientation::fromAngles(0, 360 * (static_cast<double>(leg % legs) / legs - phase)).forward.y;
    }
};

Sine sineOf(const StockKeys& keys, double amplitude, double period)
{
    if (!keys.has(Trait::ScalesWithPeriod)) {
        return {amplitude, period, keys.number("phase")};
    }
    // Its `phase` is in seconds.
    return {amplitude * period / std::numbers::sqrt2, 2 * period, keys.number("phase") / (2 * period)};
}

/// Its `speed` is the seconds that a round takes.
Part bobbing(const StockSource& keys)
{
    Part part = keys.silent(Part::Kind::Runner);
    const Sine sine = sineOf(keys, keys.number("height"), keys.speed());
    const auto offsetAt = [&](int leg) { return keys.axis() * sine.at(leg); };
    part.track = Track(offsetAt(0));
    for (int leg = 1; leg <= legs; ++leg) {
        if (const double way = glm::length(offsetAt(leg) - offsetAt(leg - 1)); way > tolerance::skin) {
            part.track.moveTo(offsetAt(leg), way * legs / sine.period);
        } else {
            part.track.pause(sine.period / legs);
        }
    }
    part.track.loopFrom(0);
    part.blocked = Part::Blocked::Crush;
    return part;
}

/// Its `speed` is the degrees that it swings to each side, and its length sets its period.
Track sineSwing(const StockSource& keys, const Bounds& drawn, const Vec3& pivot)
{
    constexpr double shortest = 8;
    const double length = std::max(std::abs(drawn.min.y - keys.game().sizeMargin / 2 - pivot.y), shortest);
    const double natural =
        2 * std::numbers::pi * std::sqrt(3 * length / std::max(keys.source.map.player().gravity, 1.0));
    const bool isGiven = keys.has(Trait::ScalesWithPeriod) && keys.number("freq") > 0;
    const Sine sine = sineOf(keys, keys.number("speed"), isGiven ? 1 / keys.number("freq") : natural);
    Track track(Vec3{0}, sine.at(0));
    for (int leg = 1; leg <= legs; ++leg) {
        track.glideTo(Vec3{0}, sine.at(leg), sine.period / legs);
    }
    return track;
}

/// It speeds up evenly to the middle of its `distance` and slows down after it, at a rate that would take it to its
/// `speed` over the whole.
Track evenSwing(const StockKeys& keys)
{
    const double distance = keys.number("distance");
    const double period = 4 * std::numbers::sqrt2 * std::abs(distance) / keys.speed();
    Track track;
    for (int leg = 1; leg <= legs; ++leg) {
        const double out = 2.0 * std::min(leg, legs - leg) / legs;
        const double share = out < 0.5 ? 2 * out * out : 1 - 2 * (1 - out) * (1 - out);
        track.glideTo(Vec3{0}, distance * share, period / legs);
    }
    return track;
}

std::optional<Part> pendulum(const StockSource& keys)
{
    if (keys.has(Trait::Accelerates) && keys.number("distance") == 0) {
        return std::nullopt;
    }
    Part part = keys.silent(Part::Kind::Runner);
    const Vec3 pivot = keys.origin().value_or(Vec3{0});
    part.track = keys.has(Trait::Accelerates) ? evenSwing(keys) : sineSwing(keys, part.drawn, pivot);
    part.track.pivot = pivot;
    part.track.axis = keys.axis();
    part.track.loopFrom(0);
    part.blocked = keys.has(Trait::Deadly) ? Part::Blocked::Crush : Part::Blocked::Wait;
    part.dormant = keys.startsOff();
    part.toggles = keys.has(Trait::Toggles) && !keys.name().empty();
    if (part.toggles) {
        // Once it has been stopped, it swings only as far as where that was.
        part.exactFirings = part.dormant ? 1 : 0;
    }
    return part;
}

/// One with a name starts where it is drawn and waits to be fired. Any other starts at the far end.
Part piston(const StockSource& keys)
{
    constexpr double rest = 1;
    Part part = keys.silent(Part::Kind::Runner);
    Vec3 home{0};
    Vec3 far = keys.direction() * (keys.game().extentAlong(part.drawn, keys.direction()) - keys.lip());
    if (keys.has(Trait::StartsOpen)) {
        std::swap(home, far);
    }
    part.dormant = !keys.name().empty();
    part.track = Track(part.dormant ? home : far);
    part.track.moveTo(far, keys.speed());
    part.track.pause(rest);
    part.track.moveTo(home, keys.speed());
    if (keys.has(Trait::Once)) {
        part.track.addStop();
    } else {
        part.track.pause(rest);
        // In its game every second firing brings it to rest.
        part.exactFirings = 1;
    }
    if (!part.dormant) {
        part.track.moveTo(far, keys.speed());
    }
    part.track.loopFrom(0);
    keys.setBlocking(part, Part::Blocked::Wait);
    return part;
}

} // namespace

std::optional<Part> stockCycler(const StockSource& keys)
{
    switch (keys.stockClass()->stock) {
    case Stock::Bobbing:
        return bobbing(keys);
    case Stock::Pendulum:
        return pendulum(keys);
    case Stock::Piston:
        return piston(keys);
    default:
        return std::nullopt;
    }
}

} // namespace brushwalk
