#pragma once

#include "editor/survey/Arrival.h"
#include "editor/survey/Features.h"
#include "editor/survey/Interactions.h"
#include "editor/survey/Prospects.h"

namespace brushwalk::surveying {

/// What the moves from one node led to.
struct Expansion {
    std::vector<Arrival> arrivals;
    std::vector<Witness> witnesses;
    /// The nodes that no move was made to, since they were known.
    std::vector<int> spared;
    /// As `Bot::takeReach`.
    Bounds reach = Bounds::none();
    /// Where features were looked for.
    Bounds perchesSought = Bounds::none();
    Bounds mouthsSought = Bounds::none();
    /// As `Footprint::boxes`. Only for a task that is to be kept.
    std::vector<Bounds> footprint;
    std::uint16_t blocked = 0;
    std::uint16_t dropped = 0;
    bool touchesGoal = false;
};

/// What scouts know. It changes only between their expansions, so the order in which those run does not matter.
struct Briefing {
    const Features& features;
    const Graph& graph;
    const LatchExamples& examples;
    const MeantToKill& isMeantToKill;
    /// For `Scout::searchHard`: the nodes that are known to have a way out.
    const std::vector<bool>& safe;
};

/// Chooses and makes the moves from one node. Each of the three passes costs more than the one before.
class Scout {
public:
    Scout(Bot& bot, const Briefing& briefing, Departure departure, std::span<const Interaction> interactions);

    /// Walks, crouches, swims, climbs or flies to the cells around, and into nearby openings and volumes.
    Expansion walk() &&;
    /// Jumps where walking was blocked or dropped, boards platforms and activates what is in reach.
    Expansion leap() &&;
    /// Tries all that could lead out of a place which seems to have no way out.
    Expansion searchHard() &&;
    /// Enters the openings that `walk` leaves to be tried on demand.
    Expansion squeeze() &&;
    /// Does the interactions, and no more.
    Expansion interact() &&;
    /// Makes one move again, in the departure's situation.
    Expansion repeat(const Move& move, const Vec3& heading) &&;

private:
    /// Of the openings around. `All` takes in those that have been entered from elsewhere.
    enum class Which : std::uint8_t { Usual, OnDemand, All };

    /// Four along the axes, four between them, and the node's heading both ways.
    static constexpr int directionCount = 10;

    /// Makes the move from the node and records what came of it. `mark` may refine the key of where it ended.
    const Outcome& attempt(Move move, const Vec3& heading = Vec3{0}, const std::function<void(Key&)>& mark = {});
    void keep(Arrival arrival);
    /// After a move: notes the switches that were in reach only while it was in the air.
    void noteSwitchesPassed(const Move& move);
    /// After a move that stops a runner, wherever that is: notes the same move at other moments.
    void noteRunnersHalted(const Move& move, const Rule& rule);
    /// After a move of so many ticks that ended in this flight: notes it at the moments at which a runner would be
    /// under it, or out of its way.
    void noteRunnersOverflown(const Move& move, const Arrival& arrival, std::span<const Vec3> flight, int ticks);
    /// After a move in a race that switches something for a while: notes the same move just before each late firing.
    void noteOutages(const Move& move, std::span<const Stir> stirs);
    /// Makes the moves that were noted, and hands over all that was found.
    Expansion finish();
    /// The body among the movers as they are at the node. It is valid until the next attempt.
    Body bodyAtNode();
    /// To the next cell along each axis whose step is 1 or -1.
    Vec3 strideBy(const Vec3& steps) const;
    /// To the next cell; zero for a heading that the node does not have.
    Vec3 strideIn(int direction) const;
    Vec3 headingFor(int direction) const { return direction >= 8 ? m_node.heading : Vec3{0}; }

    double spacing() const { return m_node.key.spacing(m_level); }

    /// Whether it leads away from all that is under way, and so could as well be made once that has settled.
    bool leavesWindow(const Vec3& stride) const;
    /// After a step that set off a volume: stops before it, since a way may lead round. False if it made no move.
    bool stopShort(const Vec3& stride);
    void seekVantages();
    void flyUpToParts();
    /// Crouches under and jumps over the volumes that a step along an axis would touch.
    void dodgeVolumes();
    /// Hops over or ducks under what the mover is about to carry the body into.
    void dodgeOnRide(const Part& carrier);
    void dodge(const Collider& collider, const Vec3& direction);
    void stepAround();
    /// Runs to each square and cell that borders on the node's own.
    void crossClearing(const Bounds& square);
    /// True when the step was neither blocked nor a drop.
    bool stepIn(int direction);
    void flyAround();
    /// In a tight, slanted duct each stride along an axis is blocked before it leaves the cell.
    void flyAlongWalls(const Vec3& stride);
    /// Links to the place that a stride through the air or water would end in, if that is known and nothing is between.
    bool linksFreely(const Vec3& stride);
    /// As `linksFreely`, for a stride along an axis over level, fixed floor.
    bool linksOnFoot(const Vec3& stride);
    /// Whether a part could have a say in a move through the region.
    bool isAnyPartIn(const Bounds& region) const;
    void enterOpenings(Which which);
    void dropThrough(const Opening& opening);
    void lineUpWith(const Opening& opening);
    /// From its mouth: upright, crouching or in a jump, whichever touches nothing.
    void goThrough(const Opening& opening);
    void enterVolumes();
    void enter(const Collider& collider);
    void lookForSnags(const Move& move, const Trace& wall);
    void slideInto(const Move& toWall, const State& atWall, const Vec3& normal, const Vec3& along);

    void hop(int direction);
    void jumpTowards(const Vec3& target, const Vec3& heading = Vec3{0}, int runUp = 8);
    void jumpToPerches(std::size_t most);
    /// Whether the perch has not been reached or, in `searchHard`, has a way out.
    bool seeks(const Vec3& perch);

    void rideOn(const Part& part);
    /// Jumps off a lift at the end of its rise, which gets higher than a jump from its top stop.
    void flingFrom(const Part& lift);
    void doInteractions();

    void waitFor(const Part& door);
    void board(const Part& runner, int earliest = 0);
    /// Runs over a platform just before that comes up through the floor.
    void catchRising(const Part& runner);
    void cross(const Part& runner);
    /// Over the stepping stones that begin with this one, to the floor beyond the last.
    void traverse(const Part& first);
    /// With `fromAfar` it also takes off at once, which may pass over the zone that would set a door moving.
    void climbOnto(const Bounds& box, bool fromAfar = false);
    void waitOut(bool insists);
    void stall();
    void awaitCrushers();
    void dashAcross();
    void steerOut(int delay = 0);

    Bot& m_bot;
    const SurveyWorld& m_level;
    const Briefing& m_briefing;
    Traveller m_traveller;
    int m_index;
    const Node& m_node;
    const Vec3 m_position;
    std::span<const Interaction> m_interactions;
    Expansion m_expansion;
    Outcome m_outcome;
    std::vector<Move> m_encores;
    bool m_seeksWayOut = false;
};

} // namespace brushwalk::surveying
