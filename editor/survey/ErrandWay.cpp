#include "editor/survey/ErrandWay.h"

#include "editor/survey/Aiming.h"
#include "editor/survey/Cornering.h"
#include "editor/survey/Follow.h"
#include "editor/survey/Settling.h"
#include "editor/survey/Wayfinding.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int mostDetours = 8;
constexpr int mostSwitchings = 2;

class Seeker {
public:
    Seeker(Bot& bot, const Graph& graph, const Errand& errand, std::int64_t deadline, std::span<const Id> shunned)
        : m_bot(bot), m_level(bot.level()), m_graph(graph), m_errand(errand),
          m_part(*m_level.entityGraph().partOf(errand.target)), m_deadline(deadline), m_shunned(shunned)
    {
    }

    /// Goes to a vantage or, without any, to the part's side.
    std::optional<ErrandWay> run(int departure) &&
    {
        std::vector<Vec3> vantages = m_errand.vantages;
        const bool isSwitch = !vantages.empty();
        const Bounds range =
            isSwitch ? boundsAround(vantages) : m_part.track.rangeOf(m_part.drawn).grown(m_level.airCell);
        const Bounds zone = errandZone(m_level, m_part);
        const auto isThere = [&](int node) {
            const Vec3& position = m_graph.positionOf(node);
            return isSwitch ? range.contains(position) && std::ranges::count(vantages, position) > 0
                            : zone.contains(position) && range.meets(m_level.player().box().moved(position));
        };
        const Beeline beeline(m_level, range);
        const State setOff = m_bot.state();
        const int first = placeOr(departure);
        int at = first;
        const auto hasArrived = [&](int detour) {
            if (isSwitch && !m_errand.isToLaunch ? (detour == 0 || isThere(at)) && awaitsClearShot(m_graph[at])
                                                 : isThere(at)) {
                return true;
            }
            std::erase(vantages, m_graph[at].position);
            return false;
        };
        if (!walkFrom(at, beeline, isThere, hasArrived)) {
            return std::nullopt;
        }
        const auto ticksLeft = [&] { return m_deadline - m_bot.state().tick; };
        const bool isEarly = 2 * ticksLeft() > m_errand.ticks;
        const bool isGate = m_part.kind == Part::Kind::Door && !isSwitch && !m_level.isFloor(m_part);
        const bool isRace = !m_errand.lasts || isGate;
        const auto needsSwitch = [&] { return !m_goesOn && ticksLeft() > 0 && isRace; };
        // No way is known from where a lift will come down.
        if (needsSwitch() && !m_graph.lasts(placeOr(at))) {
            m_bot.restore(setOff);
            m_made.clear();
            at = first;
        }
        for (int round = 0; round < mostSwitchings && needsSwitch() && worksSwitchesFrom(at, beeline, isThere);
             ++round) {
            m_goesOn = true;
            m_goesOn = walkFrom(at, beeline, isThere, hasArrived) && m_goesOn;
        }
        using enum Edge::Finish;
        const bool isBaffled = !m_goesOn && isEarly && isRace;
        // Its detours may have taken the time that a player would have had.
        const bool hasFumbled = m_hasFailedEarly && (!m_goesOn || ticksLeft() <= 0) && isRace;
        return ErrandWay{std::move(m_made), m_goesOn,
                         isBaffled ? (m_hasMetPart || !m_shunned.empty() ? Baffled : Lost)
                                   : (hasFumbled ? Baffled : Beside),
                         m_longestRound};
    }

private:
    /// Where the bot is, if the graph has that.
    int placeOr(int node) const
    {
        const int place = m_graph.findPlace(Key::of(m_bot));
        return place != noNode ? place : node;
    }

    /// Takes the shortest way, and others where that fails. It moves `at` along. False if there is none to begin with.
    bool walkFrom(int& at, const Beeline& beeline, const std::function<bool(int)>& isThere,
                  const std::function<bool(int detour)>& hasArrived)
    {
        std::vector<Hop> failed;
        const auto isShut = [&](const Stride& stride) {
            const auto isIt = [&](const Hop& hop) {
                return hop.first == stride.from && hop.second == &m_graph.edgeOf(stride);
            };
            return std::ranges::any_of(failed, isIt) || leadsIntoShunned(stride);
        };
        for (int detour = 0; m_goesOn && !hasArrived(detour); ++detour) {
            const auto way = shortestWay(m_bot, m_graph, at, reachLeft(), beeline, isThere, isShut);
            if (!way && detour == 0) {
                return false;
            }
            std::vector<Leg> legs;
            for (const auto& [node, edge] : way.value_or(std::vector<Hop>())) {
                legs.push_back(legAlong(node, *edge));
            }
            const std::size_t done = m_errand.waitsForTraffic ? followInTime(legs) : followFluently(legs);
            noteHoldUps(legs, done);
            if (done + 1 == legs.size() && fliesPast(legs.back())) {
                break;
            }
            at = done > 0 ? m_graph.placeOf((*way)[done - 1].second->to) : at;
            if (done < legs.size()) {
                failed.push_back((*way)[done]);
                m_hasFailedEarly = m_hasFailedEarly || 2 * (m_deadline - m_bot.state().tick) > m_errand.ticks;
                m_hasMetPart = m_hasMetPart || isBesideTarget(legs[done].to);
            }
            m_hasMetPart =
                m_hasMetPart || (way && std::ranges::any_of(*way, [&](const Hop& hop) { return dependsOnPart(hop); }));
            const bool mayDetour = detour < mostDetours && m_bot.state().tick < m_deadline &&
                                   (!m_errand.waitsForTraffic || m_longestRound == 0);
            m_goesOn = way && (done == legs.size() ? detour < mostDetours : mayDetour);
        }
        return true;
    }

    Leg legAlong(int from, const Edge& edge) const
    {
        Leg leg = legOf(m_level, m_graph, from, edge);
        if (m_errand.waitsForTraffic && !trafficAlong(m_level, leg.from, leg.end).empty()) {
            leg.origin = &m_graph[from];
            leg.graph = &m_graph;
        }
        return leg;
    }

    /// Notes the runners that the bot has waited for, ridden on or been stopped by.
    void noteHoldUps(std::span<const Leg> legs, std::size_t done)
    {
        for (std::size_t index = 0; index < std::min(done + 1, legs.size()); ++index) {
            const Leg& leg = legs[index];
            const bool takesTiming = index == done || leg.moves.front().delay > 0 || leg.ground != noId;
            for (const Part* runner : trafficAlong(m_level, leg.from, leg.end)) {
                if (takesTiming || std::ranges::count(m_bot.trail().stoppedBy, runner->id) > 0) {
                    m_longestRound = std::max(m_longestRound, periodOf(*runner));
                }
            }
        }
    }

    std::size_t followFluently(std::span<const Leg> legs)
    {
        const State start = m_bot.state();
        const std::ptrdiff_t first = std::ssize(m_made);
        std::size_t done = follow(m_bot, legs, m_made);
        // The time that is saved may get it through a door on the way.
        for (std::size_t more = done; m_level.player().flies() && more > 0; done += more) {
            const std::vector<Move> fluent = withCornersRounded(m_bot, start, {m_made.begin() + first, m_made.end()});
            m_made.resize(first);
            m_made.insert(m_made.end(), fluent.begin(), fluent.end());
            more = follow(m_bot, legs.subspan(done), m_made);
        }
        return done;
    }

    std::size_t followInTime(std::span<const Leg> legs)
    {
        m_bot.setDeadline(m_deadline);
        const std::size_t done = follow(m_bot, legs, m_made);
        m_bot.setDeadline(std::nullopt);
        return done;
    }

    bool isBesideTarget(const Vec3& position) const
    {
        return errandZone(m_level, m_part).grown(m_level.cell).contains(position);
    }

    bool dependsOnPart(const Hop& hop) const
    {
        const auto& [from, edge] = hop;
        const Vec3& end = m_graph.positionOf(edge->to);
        const auto isInTheWay = [&](const Clause& clause) {
            const Part* const part = m_level.latches.partOf(clause.latch);
            return !clause.sets() || (part != nullptr && m_level.latches.isPhysical(*part));
        };
        // Every way ends beside the target.
        return !isBesideTarget(end) &&
               (edge->gate != noId || m_graph[from].key.ground != noId || m_level.isInTraffic(end, m_level.cell) ||
                std::ranges::any_of(m_graph.rules()[edge->rule], isInTheWay));
    }

    double reachLeft() const { return reachWithin(m_level, static_cast<int>(m_deadline - m_bot.state().tick)); }

    /// Follows a way that works what is in the way, and moves `at` along. False unless it has worked something.
    bool worksSwitchesFrom(int& at, const Beeline& beeline, const std::function<bool(int)>& isThere)
    {
        // A way up a lift that never rose has ended at its foot.
        at = placeOr(at);
        const Situation situation = m_level.latches.situationOf(settle(m_level, m_bot.state().activity).activity);
        const std::vector<Hop> way =
            wayBySwitches(m_bot, m_graph, at, situation, m_shunned, reachLeft(), beeline, isThere)
                .value_or(std::vector<Hop>());
        std::vector<Leg> legs;
        std::size_t firstSwitch = way.size();
        for (const auto& [node, edge] : way) {
            Leg& leg = legs.emplace_back(exactLegOf(m_level, m_graph, node, *edge));
            // There is no time to let all else settle first.
            const bool works = std::exchange(leg.isDelicate, false);
            firstSwitch = works ? std::min(firstSwitch, legs.size() - 1) : firstSwitch;
            leg.isLeap = leg.isLeap || works;
        }
        if (firstSwitch == way.size()) {
            return false;
        }
        std::size_t done = followInTime(legs);
        // The way takes a door to be open as soon as its switch is pressed.
        for (const Id id : std::vector(m_bot.trail().stoppedBy)) {
            if (done < legs.size() && m_level.entityGraph().partOf(id)->kind == Part::Kind::Door) {
                m_bot.perform(m_made.emplace_back(Move{.until = Move::Until::Opened, .part = id}));
                done += followInTime(std::span(legs).subspan(done));
            }
        }
        at = done > 0 ? m_graph.placeOf(way[done - 1].second->to) : at;
        return done > firstSwitch;
    }

    /// A jump may get over it, and a crouch under it.
    bool leadsIntoShunned(const Stride& stride) const
    {
        return std::ranges::any_of(m_shunned, [&](Id id) {
            const Part& part = *m_level.entityGraph().partOf(id);
            const Sweep way{m_graph.positionOf(stride.from), m_graph.positionOf(stride.to), m_level.player().box()};
            const auto isMet = [&](const Collider& collider) { return collider.meet(way).has_value(); };
            return part.drawn.meets(way.region()) && m_graph.edgeOf(stride).move.isPlain() &&
                   std::ranges::any_of(part.volume, isMet);
        });
    }

    /// Makes a leap that ended at the part when that was shut or off, if it now goes further or lands beside it.
    /// Otherwise it takes it back.
    bool fliesPast(const Leg& leg)
    {
        const State before = m_bot.state();
        const auto goesFurther = [&] {
            return m_part.hasBody() ? glm::dot(m_bot.state().position - leg.end,
                                               directionOf(horizontal(leg.end - leg.from))) > m_level.cell
                                    : m_bot.outcome().thrower == m_part.id;
        };
        const auto landsBeside = [&] {
            const Vec3& position = m_bot.state().position;
            return m_part.hasBody() && isBesideTarget(position) &&
                   std::abs(position.y - leg.end.y) <= m_level.player().stepHeight;
        };
        if (leg.moves.size() == 1 && !leg.isPlain() && m_bot.perform(leg.moves.front()).survives() &&
            (goesFurther() || landsBeside())) {
            m_made.push_back(leg.moves.front());
            return true;
        }
        m_bot.restore(before);
        return false;
    }

    /// Waits until the part would answer, and nothing hides it. If that is never, it takes the wait back.
    bool awaitsClearShot(const Node& node)
    {
        constexpr int glance = 6;
        const std::optional<Shot> shot = shotFrom(m_level, node, m_part, true);
        if (!shot) {
            return false;
        }
        const State start = m_bot.state();
        for (int waited = 0; start.tick + waited <= m_deadline; waited += glance) {
            const Activity& activity = m_bot.state().activity;
            const PartState::Phase phase = activity.stateOf(m_part).phase;
            const bool isBack = !m_part.firesWhenOpen || m_part.toggles || phase == PartState::Phase::Usual ||
                                phase == PartState::Phase::Closing;
            if (isBack && activity.isOn(m_part) && !activity.unmetNeed(m_level.entityGraph(), m_part) &&
                screenOf(m_bot.simulation(), shot->eye, shot->move.target, m_part) == noId) {
                if (waited > 0) {
                    m_made.push_back({.delay = waited});
                }
                return true;
            }
            if (!m_bot.perform({.delay = glance}).survives()) {
                break;
            }
        }
        m_bot.restore(start);
        // It is no better from elsewhere if it is only locked, and not held in by the body.
        return std::ranges::count(start.activity.contacts, m_part.id, &Activity::Contact::part) == 0 &&
               screenOf(m_bot.simulation(), shot->eye, shot->move.target, m_part) == noId;
    }

    Bot& m_bot;
    const SurveyWorld& m_level;
    const Graph& m_graph;
    const Errand& m_errand;
    const Part& m_part;
    std::int64_t m_deadline;
    std::span<const Id> m_shunned;
    bool m_goesOn = true;
    bool m_hasMetPart = false;
    bool m_hasFailedEarly = false;
    double m_longestRound = 0;
    std::vector<Move> m_made;
};

} // namespace

std::optional<ErrandWay> seekTarget(Bot& bot, const Graph& graph, const Errand& errand, int departure,
                                    std::int64_t deadline, std::span<const Id> shunned)
{
    return Seeker(bot, graph, errand, deadline, shunned).run(departure);
}

} // namespace brushwalk::surveying
