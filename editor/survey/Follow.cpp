#include "editor/survey/Follow.h"

#include "editor/survey/Settling.h"

#include <ranges>
#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr std::size_t longestShortcut = 48;

std::vector<const Part*> trafficAround(const SurveyWorld& level, const Leg& leg)
{
    return level.trafficIn(level.player().box().moved(leg.origin->position).grown(6 * level.cell));
}

/// Those whose moment the leg most depends on. Each further one may make the wait for all of them many rounds longer.
std::vector<const Part*> runnersFor(const SurveyWorld& level, const Leg& leg)
{
    std::vector<const Part*> runners = leg.runners;
    for (const Id id : {leg.origin->key.ground, leg.ground}) {
        const Part* const ground = level.entityGraph().partOf(id);
        if (ground != nullptr && level.latches.isPeriodic(*ground) && std::ranges::count(runners, ground) == 0) {
            runners.push_back(ground);
        }
    }
    return runners.empty() ? trafficAround(level, leg) : runners;
}

/// The wait after which the runners are, and go, most nearly as they do in the node's state `delay` later.
std::optional<int> waitToMatch(std::span<const Part* const> runners, const Activity& now, const Node& node, int delay,
                               std::int64_t ticksLeft)
{
    constexpr int longestMatch = 240 * ticksPerSecond;
    const auto cornerAt = [](const Part& runner, const PartState& doing, std::int64_t tick) {
        return runner.track.poseAt(doing.timeAt(runner, tick)).apply(runner.drawn.max);
    };
    std::optional<int> best;
    double least = std::numeric_limits<double>::infinity();
    // One runner, or several of one period, come round again.
    const bool isRegular = std::ranges::all_of(runners, [&](const Part* each) {
        return each->track.spin == 0 && std::abs(each->track.duration() - runners.front()->track.duration()) < 1;
    });
    const double longest =
        runners.empty()
            ? 0
            : (isRegular ? std::min<double>(runners.front()->track.duration() + 1, longestMatch) : longestMatch);
    struct Glance {
        const Part* runner = nullptr;
        PartState doing;
        std::int64_t tick = 0;
        Vec3 wanted{0};
    };
    const Activity& then = node.state->activity;
    std::vector<Glance> glances;
    for (const Part* runner : runners) {
        for (const int later : {0, 20, 80}) {
            glances.push_back({runner, now.stateOf(*runner), now.tick + later,
                               cornerAt(*runner, then.stateOf(*runner), then.tick + delay + later)});
        }
    }
    for (int wait = 0; wait < longest && wait < ticksLeft && least > 0.5; ++wait) {
        double miss = 0;
        for (auto glance = glances.begin(); glance != glances.end() && miss < least; ++glance) {
            miss += glm::length(cornerAt(*glance->runner, glance->doing, glance->tick + wait) - glance->wanted);
        }
        if (miss < least - 0.25) {
            least = miss;
            best = wait;
        }
    }
    return best;
}

class Follower {
public:
    Follower(Bot& bot, std::span<const Leg> legs, std::vector<Move>& made, const CourseCheck& isOnCourse)
        : m_bot(bot), m_level(bot.level()), m_legs(legs), m_made(made), m_isOnCourse(isOnCourse)
    {
    }

    std::size_t run()
    {
        constexpr int mostWaits = 16;
        constexpr int waitStep = 23;
        struct Refuge {
            std::size_t done = 0;
            State state;
            std::size_t made = 0;
        };
        std::optional<Refuge> refuge;
        // Out of the way of all that has been set going. Legs before `warily` are made only when that has come to rest.
        std::optional<Refuge> shelter;
        std::size_t warily = 0;
        Refuge furthest{0, m_bot.state(), m_made.size()};
        std::vector<Move> furthestMoves = m_made;
        int waits = 0;
        for (std::size_t done = 0; done < m_legs.size();) {
            m_here = m_bot.state();
            if ((waits == 0 || done > furthest.done) && !m_level.isInTraffic(m_here.position, 1)) {
                refuge = {done, m_here, m_made.size()};
                waits = 0;
            }
            if (done < warily) {
                letSettle(done);
            } else if (m_legs[done].origin != nullptr && !isInHarmsWay()) {
                shelter = {done, m_here, m_made.size()};
            }
            const std::size_t ridden = rideFrom(done);
            const std::size_t stride = ridden > 0 || done < warily ? ridden : shortcutFrom(done);
            m_hasWaited = waits > 0;
            if (stride > 0 || walkLeg(done)) {
                done += std::max<std::size_t>(stride, 1);
                continue;
            }
            if (done >= furthest.done) {
                furthest = {done, m_here};
                furthestMoves = m_made;
            }
            if (shelter && done >= warily && waits == 0 && m_legs[done].origin != nullptr &&
                !m_legs[done].origin->window && isInHarmsWay()) {
                warily = done + 1;
                m_bot.restore(shelter->state);
                m_made.resize(shelter->made);
                done = shelter->done;
                shelter.reset();
                continue;
            }
            // What goes round for ever is met at another moment after a wait at the last safe spot.
            const bool isTimed = m_level.isInTraffic(m_legs[done].from, m_level.cell) ||
                                 m_level.isInTraffic(m_legs[done].to, m_level.cell);
            if (!isTimed || !refuge || m_legs[done].origin == nullptr || ++waits > mostWaits) {
                m_bot.restore(furthest.state);
                m_made = std::move(furthestMoves);
                return furthest.done;
            }
            m_bot.restore(refuge->state);
            m_made.resize(refuge->made);
            shelter.reset();
            m_bot.perform(m_made.emplace_back(Move{.delay = waits * (waitStep + waits)}));
            done = refuge->done;
        }
        return m_legs.size();
    }

private:
    bool isInHarmsWay() const
    {
        const Bounds box = m_level.player().box().moved(m_here.position).grown(-1);
        return std::ranges::any_of(m_here.activity.parts, [&](const PartState& doing) {
            if (!isBusy(m_level, m_here.activity, doing)) {
                return false;
            }
            const Part& part = *m_level.entityGraph().partOf(doing.id);
            return part.isMover() && part.track.rangeOf(part.drawn).meets(box);
        });
    }

    /// As exploring did before the leg, if that begins at a node without a window.
    void letSettle(std::size_t index)
    {
        if (const Node* const origin = m_legs[index].origin;
            origin != nullptr && !origin->window && !isAtRest(m_level, m_here.activity)) {
            const Move wait{.delay = settle(m_level, m_here.activity).patience()};
            if (m_bot.perform(wait).survives()) {
                m_made.push_back(wait);
                m_here = m_bot.state();
            }
            m_bot.restore(m_here);
        }
    }

    /// Takes the moves back unless they end where the leg of this index does.
    bool tryMoves(std::span<const Move> moves, std::size_t index, const Vec3& end, double slack)
    {
        const Leg& leg = m_legs[index];
        bool survives = true;
        for (std::size_t next = 0; next < moves.size() && survives; ++next) {
            const Outcome& outcome = m_bot.perform(moves[next]);
            const bool shouldDie = next + 1 < moves.size() && moves[next + 1].kind == Move::Kind::Respawn;
            survives = (std::isinf(leg.slack) && next + 1 == moves.size()) ||
                       (outcome.end != Outcome::End::Lost && outcome.survives() != shouldDie);
        }
        const Vec3 miss = glm::abs(m_bot.state().position - end);
        const Motion motion = m_bot.state().motion;
        // A climber gets as far up beside the leg as on it.
        const bool climbs = motion == Motion::Climbing;
        const double width = std::max(slack, (climbs ? 1.5 : (motion == Motion::Swimming ? 0.5 : 0)) * m_level.airCell);
        const double height =
            climbs ? m_level.airCell / 2
                   : (motion == Motion::Standing && leg.slack == 0 ? std::min(slack, m_level.airCell / 2) : width);
        // Beside a mover is not on it, however near.
        survives = survives && (leg.ground == noId || motion == Motion::Standing);
        if (survives && std::max(miss.x, miss.z) <= width && miss.y <= height &&
            (!m_isOnCourse || m_isOnCourse(index))) {
            m_made.insert(m_made.end(), moves.begin(), moves.end());
            return true;
        }
        m_bot.restore(m_here);
        return false;
    }

    /// The number of legs that one run got past.
    std::size_t shortcutFrom(std::size_t first)
    {
        std::size_t stride = 0;
        while (first + stride < m_legs.size() && stride < longestShortcut && m_legs[first + stride].isPlain()) {
            ++stride;
        }
        const Vec3 middle = m_level.player().box().center();
        for (; stride > 0; stride = stride * 2 / 3) {
            const Vec3& end = m_legs[first + stride - 1].to;
            const bool isInSight = stride == 1 || !m_level.fixedRay(m_here.position + middle, end + middle).hit;
            if (isInSight && tryMoves(std::array{Move{.kind = Move::Kind::Go, .target = end, .hurry = true}},
                                      first + stride - 1, end, 0.5)) {
                break;
            }
        }
        return stride;
    }

    bool tryAfter(std::vector<Move> moves, std::size_t index, std::optional<int> delay = std::nullopt)
    {
        const Leg& leg = m_legs[index];
        const std::size_t first = moves.size();
        moves.insert(moves.end(), leg.moves.begin(), leg.moves.end());
        moves[first].delay = delay.value_or(moves[first].delay);
        return tryMoves(moves, index, leg.end,
                        leg.slack > 0 ? leg.slack : m_level.airCell / (leg.moves.back().isPlain() ? 4 : 1));
    }

    /// The leg may have been found by a body that was under the lintel, and so crouched already.
    bool ducks(std::size_t index)
    {
        const Leg& leg = m_legs[index];
        const Vec3 way = leg.end - m_here.position;
        return leg.isPlain() && m_level.fixedBody().sweep(m_here.position, way).hit &&
               !m_level.fixedBody(true).sweep(m_here.position, way).hit &&
               tryMoves(std::array{Move{.kind = Move::Kind::Go, .target = leg.end, .crouch = true}}, index, leg.end,
                        m_level.airCell / 4);
    }

    /// How many ticks more the bot has than the node of a window.
    int headStartOn(const Node& node) const
    {
        return ticksLeftOf(settle(m_level, m_here.activity), node.window->parts) - node.window->ticksLeft;
    }

    bool walkLeg(std::size_t index)
    {
        const Leg& leg = m_legs[index];
        std::vector<Move> approach;
        if (glm::length(m_here.position - leg.from) > 0.5 &&
            (leg.origin == nullptr || leg.origin->key.ground == noId)) {
            approach.push_back({Move::Kind::Go, leg.from});
        }
        if (leg.origin == nullptr) {
            return tryAfter(approach, index) || (!approach.empty() && tryAfter({}, index)) || ducks(index);
        }
        std::vector<Move> patient = approach;
        if (const Settling settling = settle(m_level, m_here.activity);
            !leg.origin->window && !isAtRest(m_level, m_here.activity)) {
            patient.insert(patient.begin(), Move{.delay = settling.ticks});
        }
        if (leg.isDelicate && patient.size() > approach.size() && !settle(m_level, m_here.activity).stirs.empty() &&
            tryAfter(patient, index)) {
            return true;
        }
        // What is under way may have to get as far as it had when the leg was found.
        if (const int early = leg.origin->window ? headStartOn(*leg.origin) : 0; early > ticksPerSecond / 4) {
            patient.insert(patient.begin(), Move{.delay = early});
        }
        // Where the body gets onto a runner decides what it can do from there.
        const bool boards = leg.ground != noId && leg.origin->key.ground == noId && !m_hasWaited;
        if (const bool isTimed = leg.moves.front().delay > 0 && leg.moves.front().kind != Move::Kind::Wait;
            (isTimed || boards || (!leg.runners.empty() && leg.moves.size() == 1)) && tryInStep(approach, index)) {
            return true;
        }
        return tryAfter(approach, index) || (!approach.empty() && tryAfter({}, index)) ||
               (patient.size() > approach.size() && tryAfter(patient, index)) ||
               (!m_hasWaited && tryInStep(patient, index));
    }

    /// Rides a runner to the very spot and moment at which the way leaves it. Returns the number of legs got past.
    std::size_t rideFrom(std::size_t first)
    {
        const Part* const runner = m_bot.groundPart();
        if (runner == nullptr || !m_level.latches.isPeriodic(*runner)) {
            return 0;
        }
        std::size_t last = first;
        while (last + 1 < m_legs.size() && m_legs[last + 1].origin != nullptr && m_legs[last].ground == runner->id &&
               !m_legs[last].isDelicate) {
            ++last;
        }
        if (last == first) {
            return 0;
        }
        const Node& end = *m_legs[last].origin;
        std::array direct{Move{Move::Kind::Go, spotOf(end, *runner)}, Move()};
        m_bot.perform(direct.front());
        direct.back().delay =
            waitToMatch(runnersFor(m_level, m_legs[last]), m_bot.state().activity, end, 0, m_bot.ticksLeft())
                .value_or(0);
        m_bot.restore(m_here);
        const auto getsThere = [&](std::span<const Move> moves) {
            return tryMoves(moves, last - 1, end.position, m_level.cell / 4);
        };
        return getsThere(direct) || getsThere(retrace(m_legs[last], *runner)) ? last - first : 0;
    }

    /// Where the node's spot on the runner is now.
    Vec3 spotOf(const Node& node, const Part& runner) const
    {
        return m_bot.state().activity.poseOf(runner).pose.apply(spotOn(runner, *node.state));
    }

    /// The moves that put the bot on each spot of the runner at the moment at which the origin's forebears were there.
    /// Only those are known to lead to each other, over its rails and clear of what it passes.
    std::vector<Move> retrace(const Leg& leaving, const Part& runner)
    {
        const Graph& graph = *leaving.graph;
        const Node& end = *leaving.origin;
        std::vector<const Node*> forebears{&end};
        while (forebears.back()->parent != noNode && graph[forebears.back()->parent].key.ground == runner.id) {
            forebears.push_back(&graph[forebears.back()->parent]);
        }
        const std::int64_t shift =
            m_here.tick +
            waitToMatch(runnersFor(m_level, leaving), m_here.activity, end, 0, m_bot.ticksLeft()).value_or(0) -
            end.state->tick;
        std::vector<Move> moves;
        for (const Node* node : forebears | std::views::reverse) {
            const auto spare = [&] { return static_cast<int>(node->state->tick + shift - m_bot.state().tick); };
            const auto staysAboard = [&](const Move& move) {
                const State before = m_bot.state();
                if (m_bot.perform(move).survives() && m_bot.groundPart() == &runner) {
                    moves.push_back(move);
                    return true;
                }
                m_bot.restore(before);
                return false;
            };
            const bool isInStep = node != forebears.back() &&
                                  glm::length(graph[node->parent].position - m_bot.state().position) < m_level.cell / 8;
            if (!(isInStep && staysAboard(node->via)) && (spare() > 0 || node == &end)) {
                for (const Move::Kind kind : {Move::Kind::Go, Move::Kind::Jump, Move::Kind::Go}) {
                    const Vec3 spot = spotOf(*node, runner);
                    if (glm::length(spot - m_bot.state().position) < 1 ||
                        !staysAboard({.kind = kind, .target = spot, .hurry = true})) {
                        break;
                    }
                }
            }
            if (spare() > 0) {
                m_bot.perform(moves.emplace_back(Move{.delay = spare()}));
            }
        }
        m_bot.restore(m_here);
        return moves;
    }

    /// Makes the leg when the runners around are as they were when it was found, or about then.
    bool tryInStep(const std::vector<Move>& approach, std::size_t index)
    {
        const Leg& leg = m_legs[index];
        std::ranges::for_each(approach, [&](const Move& move) { m_bot.perform(move); });
        const Activity then = m_bot.state().activity;
        m_bot.restore(m_here);
        const auto triesWith = [&](std::span<const Part* const> runners) {
            const std::optional<int> wait =
                waitToMatch(runners, then, *leg.origin, leg.moves.front().delay, m_bot.ticksLeft());
            return wait && std::ranges::any_of(std::array{0, 10, -10, 25, -25}, [&](int shift) {
                       return *wait + shift >= 0 && tryAfter(approach, index, *wait + shift);
                   });
        };
        const std::vector<const Part*> runners = runnersFor(m_level, leg);
        const std::vector<const Part*> traffic = trafficAround(m_level, leg);
        return triesWith(runners) || (traffic.size() > runners.size() && triesWith(traffic));
    }

    Bot& m_bot;
    const SurveyWorld& m_level;
    std::span<const Leg> m_legs;
    std::vector<Move>& m_made;
    const CourseCheck& m_isOnCourse;
    /// The state before the leg that is being tried.
    State m_here;
    /// This stretch is being tried again, at another moment.
    bool m_hasWaited = false;
};

} // namespace

std::vector<const Part*> runnersSwitchedBy(const SurveyWorld& level, const Rule& rule)
{
    std::vector<const Part*> runners;
    for (const Clause& clause : rule) {
        if (const Part* const part = level.latches.partOf(clause.latch);
            clause.sets() && part != nullptr && level.latches.isPeriodic(*part)) {
            runners.push_back(part);
        }
    }
    return runners;
}

std::vector<const Part*> trafficAlong(const SurveyWorld& level, const Vec3& from, const Vec3& to)
{
    const Bounds way = Bounds::between(from, to);
    const Bounds box = level.player().box().grown(1);
    return level.trafficIn({way.min + box.min, way.max + box.max});
}

Leg legOf(const SurveyWorld& level, const Graph& graph, int from, const Edge& edge)
{
    const Key& end = graph[edge.to].key;
    Leg leg{{edge.move}, graph[from].position, graph[edge.to].position, edge.end};
    leg.moves.insert(leg.moves.end(), edge.errand.begin(), edge.errand.end());
    if (edge.kind == Edge::Kind::Respawn) {
        leg.moves.push_back({Move::Kind::Respawn});
    }
    // A swimmer sinks during a wait that exploring did not simulate.
    if (edge.move.kind == Move::Kind::Wait && edge.kind == Edge::Kind::Move && end.stance == Stance::Swimming) {
        leg.moves.push_back({Move::Kind::Go, edge.end});
    }
    leg.runners = runnersSwitchedBy(level, graph.rules()[edge.rule]);
    Vec3 position = leg.from;
    for (const Move& move : edge.errand) {
        if (move.kind == Move::Kind::Go || move.kind == Move::Kind::Jump) {
            std::ranges::copy_if(trafficAlong(level, std::exchange(position, move.target), move.target),
                                 std::back_inserter(leg.runners),
                                 [&](const Part* runner) { return std::ranges::count(leg.runners, runner) == 0; });
        }
    }
    leg.isLeap = planDistance(edge.end, edge.move.target) > 2 * level.wideCell() && edge.move.kind == Move::Kind::Go;
    if (end.isHelpless()) {
        leg.slack = std::numeric_limits<double>::infinity();
    } else if (end.isWide || end.ground != noId) {
        leg.slack = end.isWide ? level.wideCell() : level.cell;
        leg.ground = end.ground;
    }
    return leg;
}

Leg exactLegOf(const SurveyWorld& level, const Graph& graph, int from, const Edge& edge)
{
    Leg leg = legOf(level, graph, from, edge);
    leg.origin = &graph[from];
    leg.graph = &graph;
    leg.isDelicate = setsAny(graph.rules()[edge.rule]) || (graph[edge.to].window && !graph[from].window);
    return leg;
}

std::size_t follow(Bot& bot, std::span<const Leg> legs, std::vector<Move>& made, const CourseCheck& isOnCourse)
{
    return Follower(bot, legs, made, isOnCourse).run();
}

} // namespace brushwalk::surveying
