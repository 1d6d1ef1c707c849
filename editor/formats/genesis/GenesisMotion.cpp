#include "editor/formats/genesis/GenesisMotion.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <set>

namespace brushwalk::genesis {
namespace {

/// Units or degrees. Poses that differ by less are one pose.
constexpr double motionNoise = 0.05;
constexpr double longestWait = 3600;

/// A pose, measured from the motion's first.
struct Key {
    double time = 0;
    Vec3 offset{0};
    double angle = 0;

    bool isAt(const Key& other) const
    {
        return glm::length(offset - other.offset) < motionNoise && std::abs(angle - other.angle) < motionNoise;
    }
};

struct Motion {
    std::vector<Key> keys;
    Vec3 pivot{0};
    /// Zero for a motion that does not turn.
    Vec3 axis{0};
    bool losesTurns = false;
};

double rounded(double number)
{
    const double whole = std::round(number);
    return (std::abs(number - whole) < 0.002 ? whole : std::round(number * 1000) / 1000) + 0.0;
}

Vec3 rounded(const Vec3& vector)
{
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

template <typename Value, typename Mix>
Value valueAt(const Channel<Value>& channel, double time, const Value& rest, const Mix& mix)
{
    const auto next = std::ranges::upper_bound(channel, time, {}, &std::pair<double, Value>::first);
    if (next == channel.begin() || next == channel.end()) {
        return channel.empty() ? rest : (next == channel.end() ? channel.back() : channel.front()).second;
    }
    const auto& [before, value] = next[-1];
    return mix(value, next->second, (time - before) / (next->first - before));
}

/// From the pose that the model has at its earliest key.
Pose poseAt(const StoredModel& model, double time)
{
    const auto offsetAt = [&](double when) {
        return valueAt(model.offsets, when, Vec3{0},
                       [](const Vec3& from, const Vec3& to, double share) { return glm::mix(from, to, share); });
    };
    const auto turnAt = [&](double when) {
        return valueAt(model.turns, when, noTurn, [](const Quaternion& from, const Quaternion& to, double share) {
            return glm::slerp(from, to, share);
        });
    };
    constexpr double start = -std::numeric_limits<double>::infinity();
    return {offsetAt(time) - offsetAt(start), model.pivot + offsetAt(start),
            turnAt(time) * glm::conjugate(turnAt(start))};
}

/// The axis of the shorter rotation, with the angle in degrees as its length.
Vec3 turnBetween(const Quaternion& from, const Quaternion& to)
{
    const Quaternion turn = to * glm::conjugate(from);
    const Vec3 along = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1.0 : 1.0);
    const double sine = glm::length(along);
    return sine > 0 ? along / sine * (2 * atan2Degrees(sine, std::abs(turn.w))) : Vec3{0};
}

Motion motionOf(const StoredModel& model)
{
    std::set<double> times;
    std::ranges::for_each(model.turns, [&](const auto& key) { times.insert(key.first); });
    std::ranges::for_each(model.offsets, [&](const auto& key) { times.insert(key.first); });
    Motion motion{.pivot = poseAt(model, 0).pivot};
    std::vector<Vec3> turns;
    Quaternion before = noTurn;
    for (const double time : times) {
        const Pose pose = poseAt(model, time);
        motion.keys.push_back({rounded(time - *times.begin()), rounded(pose.offset)});
        turns.push_back(turnBetween(before, pose.turn));
        before = pose.turn;
        if (glm::length(turns.back()) > std::max(glm::length(motion.axis), motionNoise)) {
            motion.axis = turns.back();
        }
    }
    if (motion.axis == Vec3{0}) {
        return motion;
    }
    motion.axis = glm::normalize(motion.axis * motion.axis[dominantAxis(motion.axis)]);
    double angle = 0;
    for (std::size_t index = 0; index < turns.size(); ++index) {
        angle += glm::dot(turns[index], motion.axis);
        motion.keys[index].angle = rounded(angle);
        motion.losesTurns = motion.losesTurns || glm::length(glm::cross(turns[index], motion.axis)) > 1;
    }
    motion.axis = rounded(motion.axis);
    return motion;
}

/// Our doors and lifts come back the way that they went. So this ends the keys where the motion has been everywhere
/// that it goes, and returns how long it stays there.
double keepTheWayOut(std::vector<Key>& keys)
{
    const auto isNew = [&](auto key) {
        return std::none_of(keys.begin(), key, [&](const Key& earlier) { return earlier.isAt(*key); });
    };
    auto last = keys.end() - 1;
    while (!isNew(last)) {
        --last;
    }
    const auto leaving = std::find_if_not(last, keys.end(), [&](const Key& key) { return key.isAt(*last); });
    const double stay = leaving[-1].time - last->time;
    keys.erase(last + 1, keys.end());
    return std::min(rounded(stay), longestWait);
}

/// The speed, clamped to what our movers allow.
double speedOf(double way, double seconds)
{
    return std::clamp(rounded(way / std::max(seconds, 1e-3)), 0.01, 100000.0);
}

/// A mover for a motion of one leg, which slides or else swings about one of the world's axes.
std::optional<Mover> plainMover(const Motion& motion, Cue cue, const Bounds& drawn)
{
    const Key& end = motion.keys.back();
    const bool swings = std::abs(end.angle) >= motionNoise;
    const bool isHinged = cue == Cue::PlayerIsNear && glm::length(end.offset) < motionNoise &&
                          std::abs(end.angle) <= 360 && motion.axis == axisVector(dominantAxis(motion.axis));
    if (cue == Cue::Always || motion.keys.size() != 2 || (swings && !isHinged)) {
        return std::nullopt;
    }
    Mover mover{cue == Cue::PlayerIsNear ? "door" : "platform"};
    KeyValues& keys = mover.properties;
    if (swings) {
        keys.setJson("motion", toJson(std::string_view("swing")));
        keys.setJson("hinge", toJson(rounded(motion.pivot - drawn.center())));
        keys.setJson("axis", toJson(std::string(1, static_cast<char>('x' + dominantAxis(motion.axis)))));
        keys.setJson("angle", toJson(end.angle));
        keys.setJson("turnSpeed", toJson(speedOf(std::abs(end.angle), end.time)));
        keys.setJson("bothWays", toJson(false));
    } else {
        keys.setJson("move", toJson(end.offset));
        keys.setJson("speed", toJson(speedOf(glm::length(end.offset), end.time)));
    }
    return mover;
}

Mover animatedMover(const Motion& motion, const Bounds& drawn)
{
    const std::span<const Key> later = std::span(motion.keys).subspan(1);
    const auto listOf = [&](double Key::* member) {
        std::vector<std::string> numbers;
        for (const Key& key : later) {
            numbers.push_back(readable(key.*member, 3));
        }
        return toJson(joined(numbers, " "));
    };
    Mover mover{"animated"};
    mover.properties.setJson("path", jsonArray(later, [](const Key& key) { return toJson(key.offset); }));
    mover.properties.setJson("times", listOf(&Key::time));
    if (motion.axis != Vec3{0}) {
        mover.properties.setJson("turns", listOf(&Key::angle));
        mover.properties.setJson("turnAxis", toJson(motion.axis));
        mover.properties.setJson("pivot", toJson(rounded(motion.pivot - drawn.center())));
    }
    return mover;
}

} // namespace

Pose shownPoseOf(const StoredModel& model)
{
    return poseAt(model, model.shownTime);
}

std::optional<Mover> moverOf(const StoredModel& model, Cue cue, const Bounds& drawn)
{
    Motion motion = motionOf(model);
    if (std::ranges::all_of(motion.keys, [](const Key& key) { return key.isAt({}); })) {
        return std::nullopt;
    }
    const double wait = cue == Cue::Always ? 0 : keepTheWayOut(motion.keys);
    Mover mover = plainMover(motion, cue, drawn).value_or(animatedMover(motion, drawn));
    mover.losesTurns = motion.losesTurns;
    if (cue != Cue::Always) {
        mover.properties.setJson("wait", toJson(wait));
    }
    if (cue != Cue::Always && mover.className != "door") {
        mover.properties.setJson("runs", toJson(std::string_view(cue == Cue::StoodOn ? "ridden" : "near")));
    }
    return mover;
}

} // namespace brushwalk::genesis
