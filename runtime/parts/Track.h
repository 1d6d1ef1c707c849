#pragma once

#include "runtime/geometry/Pose.h"
#include "runtime/map/Ticks.h"

#include <functional>

namespace brushwalk {

/// The poses that a mover takes, by time in ticks. It is built from its start, a leg at a time.
class Track {
public:
    struct Key {
        double time = 0;
        Vec3 offset{0};
        /// Degrees about the axis.
        double angle = 0;

        bool operator==(const Key&) const = default;
    };

    /// A point at which a runner fires something.
    struct Mark {
        double time = 0;
        /// An index of its part's `implied` connections.
        int connection = 0;
        /// It is passed again whenever the runner is started at the end of its track.
        bool isDeadEnd = false;

        bool operator==(const Mark&) const = default;
    };

    explicit Track(const Vec3& firstOffset = Vec3{0}, double firstAngle = 0) : m_keys{{0, firstOffset, firstAngle}} {}

    Vec3 pivot{0};
    Vec3 axis{worldUp};
    /// Degrees a second, for as long as time runs.
    double spin = 0;

    // Speeds are per second, and above 0.
    void moveTo(const Vec3& offset, double speed);
    void turnTo(double angle, double speed);
    /// Moves and turns at once.
    void glideTo(const Vec3& offset, double angle, double seconds);
    void pause(double seconds);
    void addMark(int connection, bool isDeadEnd = false);
    void keepMarks(const std::function<bool(const Mark&)>& isKept);
    /// A runner halts at the end however often it is fired. One with marks does so anyway.
    void haltAtEnd() { m_haltsAtEnd = true; }
    /// A runner halts here until it is fired.
    void addStop() { m_stops.push_back(duration()); }
    /// After its end, the track goes on from this time.
    void loopFrom(double time) { m_loopStart = time; }

    const std::vector<Key>& keys() const { return m_keys; }
    double duration() const { return m_keys.back().time; }
    bool moves() const { return duration() > 0 || spin != 0; }
    bool loops() const { return m_loopStart && duration() > *m_loopStart; }
    const std::vector<Mark>& marks() const { return m_marks; }
    /// Whether a runner on it must be looked at on every tick, since it may halt or fire.
    bool hasStops() const { return !m_stops.empty() || !m_marks.empty() || m_haltsAtEnd; }
    /// How much of the tick that starts at `time` passes before a runner halts; empty when it does not.
    std::optional<double> haltAfter(double time) const;
    /// As `haltAfter`, but a mark counts too.
    std::optional<double> stopAfter(double time) const;
    /// How much of the tick that starts at `time` passes before the mark; empty when it does not meet it.
    std::optional<double> wayTo(const Mark& mark, double time) const;

    /// Whether it stands at one of its pauses.
    bool pausesAt(double time) const;

    /// A mirrored track turns the other way.
    Pose poseAt(double time, bool mirrored = false) const;
    /// The bounds of everywhere that the track takes the authored box.
    Bounds rangeOf(const Bounds& drawn) const;
    /// As the other `rangeOf`, between two times. The result may be larger than needed.
    Bounds rangeOf(const Bounds& drawn, double from, double to) const;
    /// The most that a point of the authored box moves in a tick.
    double longestStep(const Bounds& drawn) const;

    bool operator==(const Track&) const = default;

private:
    double withinLoop(double time) const;
    double armOf(const Bounds& drawn) const;
    Bounds sweptByTurns(const Bounds& drawn) const;

    std::vector<Key> m_keys;
    std::vector<double> m_stops;
    std::vector<Mark> m_marks;
    bool m_hasPauses = false;
    bool m_haltsAtEnd = false;
    std::optional<double> m_loopStart;
};

} // namespace brushwalk
