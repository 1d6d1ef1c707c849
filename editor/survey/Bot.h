#pragma once

#include "editor/survey/Move.h"
#include "editor/survey/SurveyWorld.h"
#include "runtime/sim/Walk.h"
#include <utility>

namespace brushwalk::surveying {

/// Whether the player has activated something that is `Latches::isCheat`.
inline bool isCheat(const SurveyWorld& level, const LogicStep& step)
{
    return step.source == noId && step.reaction == Reaction::Acted &&
           level.latches.isCheat(*level.entityGraph().partOf(step.target));
}

/// Plays moves on a simulation of its own, through nothing but the inputs that a player has.
class Bot {
public:
    explicit Bot(const SurveyWorld& level) : m_level(level), m_simulation(level.simulation) {}

    const SurveyWorld& level() const { return m_level; }
    const Simulation& simulation() const { return m_simulation; }
    const State& state() const { return m_simulation.state(); }
    std::int64_t ticks() const { return m_ticks; }
    /// The mover that the body stands on, or null.
    const Part* groundPart() const;
    /// For how many ticks the body would be carried upwards from now on; empty if that is further than two wide cells.
    std::optional<int> ticksOfRise();

    void restart(const Placement& start) { m_simulation.restart(start); }
    void restore(const State& state) { m_simulation.restore(state); }
    /// Slows the level down by this factor while the body runs on fixed ground, which stands for a faster player.
    void setHaste(double haste) { m_haste = haste; }
    /// From now on a move that sets off one of these parts fails, as `Outcome::End::Lost`.
    void shun(std::vector<Id> parts) { m_shunned = std::move(parts); }
    /// From now on a move that goes on until this tick fails likewise.
    void setDeadline(std::optional<std::int64_t> tick) { m_deadline = tick; }
    /// Until the deadline, if there is one.
    std::int64_t ticksLeft() const
    {
        return m_deadline.value_or(std::numeric_limits<std::int64_t>::max()) - state().tick;
    }
    /// Appends every input from now on to the walk; null ends that.
    void recordInto(Walk* walk) { m_walk = walk; }
    /// Since `forgetTrail`, moves that were taken back included.
    const Trail& trail() const { return m_trail; }
    void forgetTrail();
    /// Keeps only what the moves depended on.
    void forgetActivations();
    /// Around all the places at which a part could have had a say in its moves, or in their choice, since it was last
    /// taken.
    Bounds takeReach() { return std::exchange(m_reach, Bounds::none()); }
    void extendReach(const Bounds& region) { m_reach.include(region); }
    /// One tick of somebody else's inputs, which leaves a trail too.
    void play(const Input& input);
    const Outcome& outcome() const { return m_outcome; }
    /// The returned outcome is valid until the next move.
    const Outcome& perform(const Move& move);
    /// After a move that left the world: where on its way there began to be nothing under it.
    Vec3 pointOfExit() const;

private:
    struct Trip;

    /// False when the move cannot go on.
    bool tick(Input input);
    void step(const Input& input);
    Input pressing(const Input& input);
    void watch(const Vec3& from);
    void extendTrail(const Vec3& from);
    void hop(const Move& move);
    void use(const Part& part, const Move& move);
    bool aims(const Part& part, const Vec3& eye, const Vec3& aim);
    void wait(int ticks, bool crouch);
    int ticksUntouched(int most) const;
    void steer(const Move& move);
    void slip(const Move& move);
    void respawn();
    void playRoute(const Move& move);
    void travel(const Move& move);
    Vec3 runUpStart(const Vec3& back, double length, int most) const;
    Input inputFor(Trip& trip);
    Input airInput(const Trip& trip) const;
    bool shouldTakeOff(const Trip& trip) const;
    bool goesOn(Trip& trip, const Vec3& before);
    bool outwaits(Trip& trip) const;
    void fling(const Part& lift, const Vec3& target);
    void traverse(const Part& first, const Move& move);
    std::optional<Vec3> footingAhead(const Part& stone) const;
    bool canLeapTo(const Vec3& spot) const;
    void keepHopping(int hops);
    void jumpByTrick(const Vec3& target);
    void place(const Move& move, const Part* mover);
    std::optional<Activity> activityAbove(const Part& mover, const Vec3& position, Activity activity) const;
    bool isRunning(const Part& part) const;
    void fly(const Move& move);
    void ride(const Part& part);
    void descend();
    void await(const Part& part, Move::Until until);
    void comeToRest();
    bool isAirborne() const { return state().motion == Motion::Jumping || state().motion == Motion::Falling; }
    /// Whether something has been activated whose targets have yet to be fired.
    bool isFiringDue() const;

    const SurveyWorld& m_level;
    Simulation m_simulation;
    Walk* m_walk = nullptr;
    double m_haste = 1;
    std::vector<Id> m_shunned;
    std::optional<std::int64_t> m_deadline;
    /// What the move has yet to press in mid-air.
    const Part* m_toPress = nullptr;
    /// Where it looks to do that, if not at the middle.
    std::optional<Vec3> m_aim;
    Outcome m_outcome;
    Trail m_trail;
    Bounds m_reach = Bounds::none();
    /// The positions since it last stood.
    std::vector<Vec3> m_flight;
    std::int64_t m_ticks = 0;
};

} // namespace brushwalk::surveying
