#include "editor/survey/ErrandRun.h"

#include "editor/survey/Beyond.h"
#include "editor/survey/ErrandWay.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/Settling.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int hesitation = ticksPerSecond / 2;

class ErrandRun {
public:
    ErrandRun(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
              const Errand& errand, std::vector<Id> shunned)
        : m_bot(bot), m_level(bot.level()), m_graph(graph), m_errand(errand),
          m_part(*m_level.entityGraph().partOf(errand.target)), m_traveller(bot, graph, examples, departure),
          m_shunned(std::move(shunned))
    {
    }

    ErrandResult result() &&
    {
        run();
        return {std::move(m_arrivals), std::move(m_passed), std::move(m_stays), m_longestRound};
    }

private:
    void run()
    {
        m_bot.shun(m_shunned);
        m_traveller.begin();
        m_goesOn = m_bot.perform(m_errand.move).survives();
        m_setOff = m_bot.state().activity;
        if (m_goesOn && m_errand.stay == 0) {
            noteStays();
        }
        m_causes = m_bot.trail().worked;
        const bool isKnown = m_goesOn && repeatsKnownWay();
        if (m_goesOn && !isKnown) {
            if (m_errand.stay > 0 && !m_bot.perform(m_made.emplace_back(Move{.delay = m_errand.stay})).survives()) {
                return;
            }
            const std::int64_t deadline =
                m_bot.state().tick + static_cast<int>((m_errand.ticks - m_errand.stay) * m_errand.haste);
            std::optional<ErrandWay> way =
                seekTarget(m_bot, m_graph, m_errand, m_traveller.departure().node, deadline, m_shunned);
            if (!way) {
                return;
            }
            m_made.insert(m_made.end(), way->moves.begin(), way->moves.end());
            m_goesOn = way->getsThere;
            m_finish = way->finish;
            m_longestRound = way->longestRound;
        }
        m_obstacles = m_bot.trail().stoppedBy;
        if (!isKnown && m_goesOn) {
            makeAgain(m_made);
            awaitNeeds();
        }
        if (m_errand.isToLaunch) {
            awaitLaunch();
        } else {
            goOnAtTarget();
        }
        if (!succeeded(m_errand, m_arrivals)) {
            noteSpoilers();
        }
    }

    void noteStays()
    {
        constexpr std::size_t most = 6;
        if (m_bot.groundPart() == nullptr && std::ranges::none_of(m_setOff.contacts, &Activity::Contact::awaitsLeave)) {
            return;
        }
        for (const auto& [part, ticks] : settle(m_level, m_setOff).acts) {
            if (ticks > longestPrompt && ticks < m_errand.ticks && m_stays.size() < most) {
                m_stays.insert(ticks);
            }
        }
    }

    /// The player is slow to get up to speed, and to stop.
    bool isSluggish() const { return m_level.runUp() > m_level.cell; }

    /// Arrives at once, and again when a door has opened or a volume has been switched.
    void awaitLaunch()
    {
        const State there = m_bot.state();
        arriveBy(m_errand.move, m_made);
        const Settling settling = settle(m_level, there.activity);
        const auto act = std::ranges::find(settling.acts, &m_part, &std::pair<const Part*, int>::first);
        const bool isDue =
            m_part.hasBody()
                ? there.activity.stateOf(m_part).phase == PartState::Phase::Opening || act != settling.acts.end()
                : act != settling.acts.end() && there.activity.isOn(m_part) == settling.activity.isOn(m_part);
        if (m_goesOn && isDue && !m_errand.lasts) {
            std::vector<Move> moves = m_made;
            m_bot.restore(there);
            m_bot.perform(moves.emplace_back(m_part.hasBody() ? Move{.until = Move::Until::Opened, .part = m_part.id}
                                                              : Move{.delay = act->second + 1}));
            arriveBy(m_errand.move, std::move(moves));
        }
    }

    void goOnAtTarget()
    {
        const State there = m_bot.state();
        arriveBy(m_errand.move, m_made);
        const std::optional<Vec3> beyond = m_goesOn ? pointBeyond(m_level, m_part, there.position) : std::nullopt;
        m_bot.restore(there);
        // A door that is held can be made to close after what is yet to be fired.
        const bool isHeld = m_part.kind == Part::Kind::Door && m_part.blocked != Part::Blocked::Crush &&
                            !there.activity.firings.empty();
        if (beyond && (isHeld || !m_part.hasBody())) {
            stepInto(isHeld ? *beyond : there.position);
            makeAgain(m_made);
        }
        if (beyond && dashTo(*beyond)) {
            return;
        }
        if (isSluggish() && m_errand.move.isPlain()) {
            startFlying();
        }
        if (beyond && m_errand.move.isPlain() && m_errand.stay == 0 &&
            !succeeded(m_errand, std::span(m_arrivals).last(1))) {
            setOffWithoutStopping(*beyond);
        }
    }

    bool repeatsKnownWay()
    {
        const State setOff = m_bot.state();
        if (!m_errand.way.empty() && m_shunned.empty() &&
            std::ranges::all_of(m_errand.way, [&](const Move& move) { return m_bot.perform(move).survives(); }) &&
            glm::length(m_bot.state().position - m_errand.end) < 1) {
            m_made = m_errand.way;
            return true;
        }
        m_bot.restore(setOff);
        return false;
    }

    /// Waits until a flag unlocks the part or what it fires, if that is going to be for only a while.
    void awaitNeeds()
    {
        const EntityGraph& entityGraph = m_level.entityGraph();
        const State start = m_bot.state();
        Settling settling = settle(m_level, start.activity);
        std::erase_if(settling.acts, [](const auto& act) { return act.first->kind != Part::Kind::Flag; });
        if (settling.acts.empty()) {
            return;
        }
        std::vector<const Part*> locked;
        for (const Part& part : entityGraph.parts()) {
            if (start.activity.unmetNeed(entityGraph, part) && settling.activity.unmetNeed(entityGraph, part) &&
                (&part == &m_part || std::ranges::count(openersOf(m_level, part), &m_part) > 0)) {
                locked.push_back(&part);
            }
        }
        if (locked.empty()) {
            return;
        }
        const auto isUnlocked = [&](const Part* part) { return !m_bot.state().activity.unmetNeed(entityGraph, *part); };
        for (const auto& [flag, ticks] : settling.acts) {
            const Move wait{.delay = ticks + 1};
            if (m_bot.perform(wait).survives() && std::ranges::any_of(locked, isUnlocked)) {
                m_made.push_back(wait);
                return;
            }
            m_bot.restore(start);
        }
    }

    /// Leaves out the tries that were taken back, of which only the reads stay.
    void makeAgain(std::span<const Move> moves)
    {
        m_bot.restore(m_traveller.state());
        m_bot.forgetActivations();
        m_bot.perform(m_errand.move);
        std::ranges::for_each(moves, [&](const Move& move) { m_bot.perform(move); });
    }

    void arriveBy(const Move& first, std::vector<Move> moves)
    {
        const bool survives = m_goesOn && m_bot.outcome().survives();
        Arrival& arrival =
            m_arrivals.emplace_back(m_errand.isToLaunch ? m_traveller.arriveAtLaunch(first, m_part)
                                                        : m_traveller.arrive(first, {}, m_errand.target));
        arrival.leadsSomewhere = arrival.leadsSomewhere && survives;
        arrival.edge.errand = std::move(moves);
        arrival.edge.gate = m_errand.target;
        arrival.edge.finish = m_finish;
        arrival.stoppedBy = m_obstacles;
        if (m_part.hasBody() || std::ranges::count(arrival.worked, m_part.id) == 0 || !arrival.window) {
            arrival.stirs.clear();
        }
        if (arrival.leadsSomewhere && arrival.after != arrival.before) {
            notePassed(arrival);
        }
    }

    /// Whether it is a volume or a plate on the way that has yet to be noted as passed.
    bool isAvoidable(Id id) const
    {
        const Part* const part = m_level.entityGraph().partOf(id);
        return part != nullptr && part != &m_part && (!part->volume.empty() || part->opensOnTouch) &&
               part->use != Part::Use::FromAfar &&
               std::ranges::count(m_causes, id) + std::ranges::count(m_passed, id) == 0 &&
               m_level.latches.isRelevant(*part);
    }

    void notePassed(const Arrival& arrival)
    {
        std::vector<Id> touched = arrival.worked;
        if (const Id checkpoint = m_bot.state().activity.checkpoint; checkpoint != m_setOff.checkpoint) {
            touched.push_back(checkpoint);
        }
        std::erase_if(touched, [&](Id id) { return !isAvoidable(id); });
        if (!touched.empty() && *arrival.after != m_level.latches.situationOf(settle(m_level, m_setOff).activity)) {
            m_passed.insert(m_passed.end(), touched.begin(), touched.end());
        }
    }

    /// A tripwire ends the timer early, and leaves all as it would have been in the end.
    void noteSpoilers()
    {
        for (const Id id : m_arrivals.front().worked) {
            const auto isWiredTo = [&](Id other) {
                return m_level.latches.leadsTo(id, *m_level.entityGraph().partOf(other));
            };
            if (isAvoidable(id) && (!m_level.latches.isPhysical(m_part) || isWiredTo(m_part.id) ||
                                    std::ranges::any_of(m_obstacles, isWiredTo))) {
                m_passed.push_back(id);
            }
        }
    }

    bool getsPast(const Move& dash, const Vec3& beyond)
    {
        const Vec3 from = m_bot.state().position;
        if (m_level.player().flies()) {
            return m_bot.perform(dash).survives() && glm::length(m_bot.state().position - beyond) < m_level.cell / 2;
        }
        return m_bot.perform(dash).survives() &&
               (dash.kind == Move::Kind::Go
                    ? planDistance(m_bot.state().position, beyond) < m_level.cell / 2
                    : glm::dot(m_bot.state().position - beyond, directionOf(beyond - from)) > -m_level.cell / 2);
    }

    /// Runs to the point of the part that is nearest to this one, without stopping before it.
    void stepInto(const Vec3& near)
    {
        std::vector<Move> moves = m_made;
        if (!moves.empty() && moves.back().isPlain()) {
            moves.pop_back();
            makeAgain(moves);
        }
        const Vec3 inside = horizontal(glm::clamp(near, m_part.drawn.min, m_part.drawn.max)) + worldUp * near.y;
        m_bot.perform(moves.emplace_back(Move{.kind = Move::Kind::Go, .target = inside, .hurry = true}));
        arriveBy(m_errand.move, std::move(moves));
    }

    /// Makes the dash a ducking one if that gets past untouched. Returns whether the dash that is kept gets past.
    bool ducksUnder(Move& dash, const Vec3& beyond)
    {
        std::vector<Move> moves = m_made;
        if (!moves.empty() && moves.back().isPlain()) {
            moves.pop_back();
        }
        const Move duck{.kind = Move::Kind::Go, .target = beyond, .crouch = true, .hurry = true};
        makeAgain(moves);
        if (getsPast(duck, beyond) && m_bot.trail().stalled.empty()) {
            m_made = std::move(moves);
            dash = duck;
            return true;
        }
        makeAgain(m_made);
        return getsPast(dash, beyond);
    }

    /// A flier that comes at a slant has to line up with the doorway. The pass is kept if the dash then gets past.
    bool passesUpTo(const Move& dash, const Vec3& beyond)
    {
        const std::optional<Vec3> before =
            m_level.player().flies() ? pointBeyond(m_level, m_part, beyond) : std::nullopt;
        if (!before) {
            return false;
        }
        m_made.push_back({.kind = Move::Kind::Pass,
                          .target = *before,
                          .hurry = true,
                          .takeOff = static_cast<float>(m_level.cell / 8)});
        makeAgain(m_made);
        if (getsPast(dash, beyond)) {
            return true;
        }
        m_made.pop_back();
        makeAgain(m_made);
        return getsPast(dash, beyond);
    }

    bool dashTo(const Vec3& beyond)
    {
        Move dash{.kind = Move::Kind::Go, .target = beyond, .hurry = true};
        bool isPast = getsPast(dash, beyond);
        // Stopping before the door may lose too much time, and then the last run goes straight on through it.
        if (!isPast && !m_made.empty() && m_made.back().isPlain()) {
            m_made.pop_back();
            makeAgain(m_made);
            isPast = getsPast(dash, beyond) || passesUpTo(dash, beyond);
        }
        // A door that comes down leaves room to duck under it for longer, and one that is bumped may go back up.
        if ((!isPast || !m_bot.trail().stalled.empty()) && m_part.kind == Part::Kind::Door &&
            !m_level.isFloor(m_part)) {
            isPast = ducksUnder(dash, beyond);
        }
        if (!isPast && isSluggish()) {
            dash.kind = Move::Kind::Run;
            makeAgain(m_made);
            isPast = getsPast(dash, beyond);
        }
        // A step that is rising may be too high already.
        if (!isPast && m_part.kind == Part::Kind::Door && m_level.isFloor(m_part)) {
            dash = {.kind = Move::Kind::Jump, .target = beyond + worldUp * m_level.player().jumpHeight};
            makeAgain(m_made);
            isPast = getsPast(dash, beyond);
        }
        m_made.push_back(dash);
        arriveBy(m_errand.move, m_made);
        m_arrivals.back().edge.finish = isPast ? Edge::Finish::Past : Edge::Finish::TooLate;
        if (isSlam(m_errand.lasts, m_errand.ticks) && !m_level.isFloor(m_part)) {
            m_bot.restore(m_traveller.state());
            m_bot.perform(m_errand.move);
            m_bot.perform({.delay = hesitation});
            std::for_each(m_made.begin(), m_made.end() - 1, [&](const Move& move) { m_bot.perform(move); });
            const bool isRace = !getsPast(dash, beyond);
            std::ranges::for_each(m_arrivals, [&](Arrival& each) { each.edge.isRace = isRace; });
        }
        return isPast;
    }

    /// What is set off by passing can be passed at full speed.
    void startFlying()
    {
        const std::optional<Vec3> beyond = pointBeyond(m_level, m_part, m_traveller.state().position);
        const Move dash{.kind = Move::Kind::Run, .target = beyond.value_or(Vec3{0}), .runUp = 8};
        m_bot.restore(m_traveller.state());
        m_bot.forgetActivations();
        if (beyond && getsPast(dash, *beyond)) {
            m_goesOn = true;
            arriveBy(dash, {});
            m_arrivals.back().edge.isRace = isSlam(m_errand.lasts, m_errand.ticks);
        }
    }

    /// What is set off by a step is set off by the run itself, too. That may leave time to duck under a door.
    void setOffWithoutStopping(const Vec3& beyond)
    {
        for (const bool crouch : {false, true}) {
            std::vector<Move> moves = m_made;
            moves.back() = {.kind = Move::Kind::Go, .target = beyond, .crouch = crouch, .hurry = true};
            m_bot.restore(m_traveller.state());
            m_bot.forgetActivations();
            const auto survives = [&](const Move& move) { return m_bot.perform(move).survives(); };
            if (std::all_of(moves.begin(), moves.end() - 1, survives) && getsPast(moves.back(), beyond)) {
                arriveBy(moves.front(), {moves.begin() + 1, moves.end()});
                m_arrivals.back().edge.finish = Edge::Finish::Past;
                m_arrivals.back().edge.isRace = isSlam(m_errand.lasts, m_errand.ticks);
                return;
            }
        }
    }

    Bot& m_bot;
    const SurveyWorld& m_level;
    const Graph& m_graph;
    const Errand& m_errand;
    const Part& m_part;
    Traveller m_traveller;
    std::vector<Id> m_shunned;
    /// After the first move, and what that worked.
    Activity m_setOff;
    std::set<int> m_stays;
    std::vector<Id> m_causes;
    std::vector<Id> m_passed;
    bool m_goesOn = true;
    Edge::Finish m_finish = Edge::Finish::Beside;
    double m_longestRound = 0;
    /// The moves after the first.
    std::vector<Move> m_made;
    std::vector<Id> m_obstacles;
    std::vector<Arrival> m_arrivals;
};

} // namespace

ErrandResult runOnce(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                     const Errand& errand, std::vector<Id> shunned)
{
    return ErrandRun(bot, graph, examples, departure, errand, std::move(shunned)).result();
}

} // namespace brushwalk::surveying
