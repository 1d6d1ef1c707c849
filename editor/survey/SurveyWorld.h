#pragma once

#include "editor/analysis/MapSnapshot.h"
#include "editor/survey/BoxIndex.h"
#include "editor/survey/Clearings.h"
#include "editor/survey/Latches.h"
#include "editor/survey/Rivals.h"
#include "runtime/map/Fingerprint.h"
#include "runtime/parts/games/GameProfile.h"
#include "runtime/sim/Simulation.h"

namespace brushwalk::surveying {

/// A goal or a forbidden volume: a place whose touching the survey records.
struct Landmark {
    Id entity = noId;
    bool isGoal = false;
    Bounds bounds;
    std::vector<Collider> volume;

    /// By a body that has moved between the two points.
    bool isTouched(const Body& body, const Vec3& from, const Vec3& to) const;
};

/// The map under survey, with what follows from it alone. It never changes, so threads share it.
struct SurveyWorld {
    /// Without `chosenStart`, the start is the spawn that play begins at.
    /// The latches of `former` keep their numbers.
    explicit SurveyWorld(MapSnapshot surveyed, Id chosenStart = noId, const SurveyWorld* former = nullptr);
    SurveyWorld(const SurveyWorld&) = delete;
    SurveyWorld& operator=(const SurveyWorld&) = delete;

    const Player& player() const { return map.player(); }
    const EntityGraph& entityGraph() const { return simulation.entityGraph(); }
    /// Meets only what never moves.
    Body fixedBody(bool crouched = false) const;
    /// A ray against what blocks the player and never moves.
    Trace fixedRay(const Vec3& from, const Vec3& to) const;
    /// The brushes and patches that `fixedBody` meets.
    std::vector<Id> fixedShapes() const;
    bool isOutside(const Vec3& position) const;
    /// Whether nothing fixed is in the way of the body's middle, on a low arc between the two positions.
    bool hasRoomToJump(const Vec3& from, const Vec3& to) const;
    /// Whether the part is wider than the body both ways, and so is stood on rather than gone through.
    bool isFloor(const Part& part) const
    {
        return std::min(part.drawn.size().x, part.drawn.size().z) > cell && !slantedLeaves.contains(part.id);
    }
    /// The runners that go round for ever, and come into the box.
    std::vector<const Part*> trafficIn(const Bounds& box) const;
    /// Whether one comes within the margin of a body here.
    bool isInTraffic(const Vec3& position, double margin) const;
    /// A flying body starts with nothing around it in most directions, so the level is not meant to hold it in.
    bool isOpenSpace() const;
    double topSpeed() const;
    /// How far the player needs to run to get up to that speed; at least a cell.
    double runUp() const
    {
        return player().body == BodyKind::Ship
                   ? cell
                   : std::clamp(0.6 * topSpeed() / std::max(player().acceleration, 0.01), cell, 64 * cell);
    }
    /// Whether any of its brushes has any of these.
    bool hasContents(const Part& part, Contents wanted) const;
    /// The pose in which it stands in the open: as it is drawn or, for a door that is drawn inside a wall, at its end.
    Pose shutPoseOf(const Part& part) const;
    /// What the query meets of the part alone, as that is drawn. Its filter is the player's.
    Trace sweepAgainst(const Part& part, Sweep query) const;
    /// How far a running jump carries the body before it is `rise` above its start on the way down; 0 if it never is.
    double jumpRange(double rise) const;
    /// Of the body, crouched if it can.
    double leastHeight() const { return player().box().size().y * (player().flies() ? 1 : player().crouchFactor); }
    /// The class and the name or id, for messages.
    std::string nameOf(Id entity) const;

    MapSnapshot snapshot;
    const Map& map = snapshot.map();
    const CollisionWorld& world = snapshot.world();
    const GameProfile& game = gameOf(map);
    /// The spawn from which goals are judged; `noId` for a map without one.
    Id start = noId;
    /// To be copied.
    Simulation simulation;
    FilterCallback isFixed;
    /// Around all that can be stood on or touched, wherever it moves.
    Bounds bounds = Bounds::none();
    /// The width of the cells that saved states are told apart by. It is the body's own, so no wall fits inside one.
    double cell;
    Latches latches;
    Rivals rivals{entityGraph(), latches};
    /// For a flying body, that of the cells of open space.
    double airCell;
    /// That of the cells of open air, of open water, and on movers that are under way.
    double wideCell() const { return player().flies() ? airCell : 2 * cell; }
    std::vector<Landmark> landmarks;
    BoxIndex landmarkIndex;
    std::string fingerprint = fingerprintOf(map);
    /// The bounds of the actors that stand still.
    BoxIndex actorIndex;
    std::vector<Bounds> actors;
    /// The pushes, the checkpoints, and the teleporters that lead somewhere.
    std::vector<const Part*> shortcuts;
    /// The parts that are no wider than the body and stand aslant, each with a face as it is drawn.
    std::map<Id, Plane> slantedLeaves;
    Clearings clearings;
};

/// The largest distance along X or Z.
inline double planDistance(const Vec3& a, const Vec3& b)
{
    return largestComponent(glm::abs(horizontal(a - b)));
}

inline double distanceBetween(const Bounds& box, const Vec3& point)
{
    return glm::length(point - glm::clamp(point, box.min, box.max));
}

/// The ticks after which a runner that goes round for ever is where it was.
inline double periodOf(const Part& runner)
{
    const Track& track = runner.track;
    return track.duration() > 0 || track.spin == 0 ? track.duration() : 360 / std::abs(track.spin) * ticksPerSecond;
}

/// Zero for a vector that has no direction to speak of.
inline Vec3 directionOf(const Vec3& vector)
{
    const double length = glm::length(vector);
    return length > tolerance::touching ? vector / length : Vec3{0};
}

} // namespace brushwalk::surveying
