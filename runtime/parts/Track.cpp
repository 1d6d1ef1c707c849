#include "runtime/parts/Track.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

/// Rounding must not make a runner meet the stop that it is leaving.
constexpr double leeway = 1e-6;

} // namespace

void Track::moveTo(const Vec3& offset, double speed)
{
    const Key last = m_keys.back();
    m_keys.push_back({last.time + glm::length(offset - last.offset) * ticksPerSecond / speed, offset, last.angle});
}

void Track::turnTo(double angle, double speed)
{
    const Key last = m_keys.back();
    m_keys.push_back({last.time + std::abs(angle - last.angle) * ticksPerSecond / speed, last.offset, angle});
}

void Track::glideTo(const Vec3& offset, double angle, double seconds)
{
    m_keys.push_back({duration() + seconds * ticksPerSecond, offset, angle});
}

void Track::addMark(int connection, bool isDeadEnd)
{
    // One at the very start is met on setting off.
    m_marks.push_back({std::max(duration(), 2 * leeway), connection, isDeadEnd});
}

void Track::keepMarks(const std::function<bool(const Mark&)>& isKept)
{
    std::erase_if(m_marks, std::not_fn(isKept));
}

void Track::pause(double seconds)
{
    if (const Key last = m_keys.back(); seconds > 0) {
        m_hasPauses = true;
        m_keys.push_back({last.time + seconds * ticksPerSecond, last.offset, last.angle});
    }
}

double Track::withinLoop(double time) const
{
    if (!m_loopStart || duration() <= *m_loopStart || (time >= 0 && time < duration())) {
        return time;
    }
    const double period = duration() - *m_loopStart;
    const double rest = std::fmod(time - *m_loopStart, period);
    return *m_loopStart + (rest < 0 ? rest + period : rest);
}

std::optional<double> Track::haltAfter(double time) const
{
    if (m_stops.empty() && loops()) {
        return std::nullopt;
    }
    const double now = withinLoop(time);
    for (const double stop : m_stops) {
        if (stop > now + leeway && stop <= now + 1 + leeway) {
            return stop - now;
        }
    }
    const bool ends = !loops() && (m_haltsAtEnd || !m_marks.empty()) && duration() <= now + 1 + leeway;
    return ends ? std::optional(std::max(duration(), 2 * leeway) - now) : std::nullopt;
}

std::optional<double> Track::stopAfter(double time) const
{
    std::optional<double> first = haltAfter(time);
    for (const Mark& mark : m_marks) {
        if (const std::optional<double> way = wayTo(mark, time)) {
            first = std::min(*way, first.value_or(*way));
        }
    }
    return first;
}

std::optional<double> Track::wayTo(const Mark& mark, double time) const
{
    double way = mark.time - withinLoop(time);
    if (way <= leeway && mark.isDeadEnd) {
        return 0;
    }
    if (way <= leeway && loops() && mark.time > *m_loopStart) {
        way += duration() - *m_loopStart;
    }
    return way > leeway && way <= 1 + leeway ? std::optional(way) : std::nullopt;
}

bool Track::pausesAt(double time) const
{
    if (!m_hasPauses || spin != 0) {
        return false;
    }
    const auto next = std::ranges::upper_bound(m_keys, std::max(withinLoop(time), 0.0), {}, &Key::time);
    return next == m_keys.end() || (next->offset == next[-1].offset && next->angle == next[-1].angle);
}

Pose Track::poseAt(double time, bool mirrored) const
{
    const double now = std::max(withinLoop(time), 0.0);
    const auto next = std::ranges::upper_bound(m_keys, now, {}, &Key::time);
    Key key = next[-1];
    if (next != m_keys.end()) {
        const double share = (now - key.time) / (next->time - key.time);
        key.offset += (next->offset - key.offset) * share;
        key.angle += (next->angle - key.angle) * share;
    }
    const double angle = key.angle + spin * time / ticksPerSecond;
    return {key.offset, pivot, angle == 0 ? noTurn : turnAbout(axis, mirrored ? -angle : angle)};
}

double Track::armOf(const Bounds& drawn) const
{
    return glm::length(glm::max(glm::abs(drawn.min - pivot), glm::abs(drawn.max - pivot)));
}

Bounds Track::sweptByTurns(const Bounds& drawn) const
{
    const bool turns = spin != 0 || std::ranges::any_of(m_keys, [](const Key& key) { return key.angle != 0; });
    return turns ? Bounds::around(pivot, armOf(drawn)) : drawn;
}

Bounds Track::rangeOf(const Bounds& drawn) const
{
    const Bounds swept = sweptByTurns(drawn);
    Bounds range = drawn;
    for (const Key& key : m_keys) {
        range.include(swept.moved(key.offset));
    }
    return range;
}

Bounds Track::rangeOf(const Bounds& drawn, double from, double to) const
{
    const double first = withinLoop(from);
    const double last = withinLoop(to);
    if (std::abs(last - first - (to - from)) > 1e-6 || (from < 0) != (to < 0)) {
        return rangeOf(drawn);
    }
    Bounds offsets = Bounds::between(poseAt(from).offset, poseAt(to).offset);
    for (auto key = std::ranges::lower_bound(m_keys, first, {}, &Key::time); key != m_keys.end() && key->time <= last;
         ++key) {
        offsets.include(key->offset);
    }
    const Bounds swept = sweptByTurns(drawn);
    return {swept.min + offsets.min, swept.max + offsets.max};
}

double Track::longestStep(const Bounds& drawn) const
{
    const double perDegree = armOf(drawn) / degreesPerRadian;
    double longest = 0;
    for (std::size_t index = 1; index < m_keys.size(); ++index) {
        const Key& from = m_keys[index - 1];
        const Key& to = m_keys[index];
        const double way = glm::length(to.offset - from.offset) + std::abs(to.angle - from.angle) * perDegree;
        longest = std::max(longest, way / std::max(to.time - from.time, 1.0));
    }
    return longest + std::abs(spin) * secondsPerTick * perDegree;
}

} // namespace brushwalk
