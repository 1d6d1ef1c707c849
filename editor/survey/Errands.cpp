#include "editor/survey/Errands.h"

#include "editor/survey/Follow.h"
#include "editor/survey/Obstacles.h"

#include <queue>
#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int mostFailures = 3;
constexpr int mostDetours = 8;
constexpr int hesitation = ticksPerSecond / 2;

double reachWithin(const SurveyWorld& level, int ticks)
{
    // Falls, pushes and slides are faster than running.
    constexpr double allowance = 1.5;
    return allowance * level.topSpeed() * ticks * secondsPerTick + 4 * level.cell;
}

double distanceBetween(const Bounds& box, const Vec3& point)
{
    return glm::length(point - glm::clamp(point, box.min, box.max));
}

using Hop = std::pair<int, const Edge*>;

/// The shortest way to a wanted node by the moves of any situation, since only a try can tell which are open now.
std::optional<std::vector<Hop>> shortestWay(const SurveyWorld& level, const Graph& graph, int start, double longest,
                                            const Bounds& aim, const std::function<bool(int)>& isWanted,
                                            const std::set<const Edge*>& failed)
{
    struct Visit {
        double distance = 0;
        int before = noNode;
        Hop hop;
        bool isDone = false;
    };
    start = graph[start].place;
    std::unordered_map<int, Visit> visits{{start, {}}};
    std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
    for (open.emplace(0, start); !open.empty();) {
        const int place = open.top().second;
        open.pop();
        if (std::exchange(visits.at(place).isDone, true)) {
            continue;
        }
        const double distance = visits.at(place).distance;
        if (isWanted(place)) {
            std::vector<Hop> way;
            for (int at = place; at != start; at = visits.at(at).before) {
                way.push_back(visits.at(at).hop);
            }
            std::ranges::reverse(way);
            return way;
        }
        for (int node = place; node != noNode; node = graph[node].twin) {
            for (const Edge& edge : graph[node].edges) {
                if (edge.kind != Edge::Kind::Move || !edge.errand.empty() || edge.move.kind == Move::Kind::Wait ||
                    failed.contains(&edge)) {
                    continue;
                }
                // A long move may be a teleport, and one that is not plain takes its time.
                const double length =
                    std::min(glm::length(graph[edge.to].position - graph[node].position), 8 * level.cell);
                const double total = distance + length + (edge.move.isPlain() ? 1 : 2 * level.cell);
                const int to = graph[edge.to].place;
                if (const auto known = visits.find(to);
                    total <= longest &&
                    (known == visits.end() || (total < known->second.distance && !known->second.isDone))) {
                    visits[to] = {total, place, {node, &edge}};
                    open.emplace(total + distanceBetween(aim, graph[to].position), to);
                }
            }
        }
    }
    return std::nullopt;
}

/// A part that changes for good is worth hurrying to if it can be ridden, or if it may be about to shut a way.
bool isWorthHurryingTo(const SurveyWorld& level, const Part& part)
{
    const Vec3 size = part.drawn.size();
    if (part.kind != Part::Kind::Door || part.toggles || part.isClosable || std::min(size.x, size.z) > level.cell) {
        return true;
    }
    const Bounds end = part.track.poseAt(part.track.duration()).apply(part.drawn);
    const double step = level.player().stepHeight;
    const Vec3 foot = horizontal(end.center()) + worldUp * (end.min.y + step - level.player().box().min.y);
    return level.player().flies() || level.fixedBody(true).groundBelow(foot, 2 * step + 1);
}

/// Just past an upright door, or onto the middle of a floor; empty for what is neither.
std::optional<Vec3> pointBeyond(const SurveyWorld& level, const Part& part, const Vec3& from)
{
    const Vec3 size = part.drawn.size();
    if (!part.hasBody() || !level.latches.isPhysical(part) || level.player().flies()) {
        return std::nullopt;
    }
    const Bounds range = part.kind == Part::Kind::Door && std::min(size.x, size.z) <= level.cell
                             ? part.drawn
                             : part.track.rangeOf(part.drawn);
    const Vec3 inset = glm::min(range.size() / 2.0, Vec3{level.cell});
    Vec3 point = horizontal(glm::clamp(from, range.min + inset, glm::max(range.min + inset, range.max - inset))) +
                 worldUp * from.y;
    if (const int thin = size.x < size.z ? 0 : 2; size[thin] <= level.cell) {
        point[thin] = part.drawn.center()[thin] +
                      std::copysign(size[thin] / 2 + level.cell, part.drawn.center()[thin] - from[thin]);
    }
    return point;
}

} // namespace

std::vector<Arrival> runErrand(Bot& bot, const Graph& graph, const LatchExamples& examples, const Departure& departure,
                               const Errand& errand)
{
    const SurveyWorld& level = bot.level();
    const Part& part = *level.entityGraph().partOf(errand.target);
    const Bounds range = part.track.rangeOf(part.drawn).grown(level.cell);
    const Bounds zone = errandZone(level, part);
    const auto isThere = [&](int node) {
        return zone.contains(graph[node].position) && range.meets(level.player().box().moved(graph[node].position));
    };
    Traveller traveller(bot, graph, examples, departure);
    traveller.begin();
    bool goesOn = bot.perform(errand.move).survives();
    const int landed = graph.findPlace(Key::of(bot));
    int at = landed != noNode ? landed : departure.node;
    const std::int64_t deadline = bot.state().tick + errand.ticks;

    std::vector<Move> made;
    std::set<const Edge*> failed;
    bool isKnown = false;
    if (goesOn && !errand.way.empty()) {
        const State setOff = bot.state();
        isKnown = std::ranges::all_of(errand.way, [&](const Move& move) { return bot.perform(move).survives(); }) &&
                  glm::length(bot.state().position - errand.end) < 1;
        made = isKnown ? errand.way : made;
        if (!isKnown) {
            bot.restore(setOff);
        }
    }
    for (int detour = 0; goesOn && !isKnown && !isThere(at); ++detour) {
        const auto way =
            shortestWay(level, graph, at, reachWithin(level, static_cast<int>(deadline - bot.state().tick)), range,
                        isThere, failed);
        if (!way && detour == 0) {
            return {};
        }
        std::vector<Leg> legs;
        for (const auto& [node, edge] : way.value_or(std::vector<Hop>())) {
            legs.push_back(legOf(level, graph, node, *edge));
        }
        const std::size_t done = follow(bot, legs, made);
        at = done > 0 ? graph[(*way)[done - 1].second->to].place : at;
        if (done < legs.size()) {
            failed.insert((*way)[done].second);
        }
        goesOn = way && (done == legs.size() || (detour < mostDetours && bot.state().tick < deadline));
    }

    // The way is made again without the tries that were taken back, which have left only their reads.
    const std::vector<Id> obstacles = bot.trail().stoppedBy;
    if (!isKnown && goesOn) {
        bot.restore(traveller.state());
        bot.forgetActivations();
        bot.perform(errand.move);
        std::ranges::for_each(made, [&](const Move& move) { bot.perform(move); });
    }
    const State there = bot.state();
    std::vector<Arrival> arrivals;
    const auto arriveBy = [&](std::vector<Move> moves) {
        const bool survives = goesOn && bot.outcome().survives();
        Arrival& arrival = arrivals.emplace_back(traveller.arrive(errand.move, {}, errand.target));
        arrival.leadsSomewhere = arrival.leadsSomewhere && survives;
        arrival.edge.errand = std::move(moves);
        arrival.edge.gate = errand.target;
        arrival.stoppedBy = obstacles;
        arrival.stirs.clear();
    };
    arriveBy(made);
    const std::optional<Vec3> beyond = goesOn ? pointBeyond(level, part, there.position) : std::nullopt;
    if (!beyond) {
        return arrivals;
    }
    const Move dash{.kind = Move::Kind::Go, .target = *beyond, .hurry = true};
    const auto getsPast = [&] {
        return bot.perform(dash).survives() && planDistance(bot.state().position, *beyond) < level.cell / 2;
    };
    bot.restore(there);
    // Stopping before the door may lose too much time, and then the last run goes straight on through it.
    if (!getsPast() && !made.empty() && made.back().isPlain()) {
        made.pop_back();
        bot.restore(traveller.state());
        bot.forgetActivations();
        bot.perform(errand.move);
        std::ranges::for_each(made, [&](const Move& move) { bot.perform(move); });
        bot.perform(dash);
    }
    made.push_back(dash);
    arriveBy(made);
    if (errand.lasts && std::min(part.drawn.size().x, part.drawn.size().z) <= level.cell) {
        bot.restore(traveller.state());
        bot.perform(errand.move);
        bot.perform({.delay = hesitation});
        std::ranges::for_each(std::span(made).first(made.size() - 1), [&](const Move& move) { bot.perform(move); });
        std::ranges::for_each(arrivals, [isRace = !getsPast()](Arrival& each) { each.edge.isRace = isRace; });
    }
    return arrivals;
}

ErrandPlanner::ErrandPlanner(const SurveyWorld& level)
    : m_level(level),
      m_hasTeleporters(std::ranges::count(level.entityGraph().parts(), Part::Kind::Teleporter, &Part::kind) > 0)
{
}

void ErrandPlanner::noteNode(const Node& node)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(m_level.player().box().moved(node.position).grown(m_level.cell), parts);
    for (const Part* part : parts) {
        m_approached.insert(part->id);
    }
}

void ErrandPlanner::noteActivation(const Graph& graph, int from, const Arrival& arrival)
{
    if (arrival.causes.size() <= mostCauses) {
        const Vec3& position = arrival.edge.to != noNode ? graph[arrival.edge.to].position : graph[from].position;
        m_activations.push_back({{from, arrival.before},
                                 arrival.edge.move,
                                 position,
                                 arrival.causes,
                                 arrival.stirs,
                                 graph[from].window != nullptr});
    } else if (!m_crowdedAt && std::cmp_greater(std::ranges::count(arrival.stirs, false, &Stir::lasts), mostCauses)) {
        m_crowdedAt = graph[from].position;
    }
}

std::vector<const Part*> ErrandPlanner::targetsFor(const Part& stirred) const
{
    const EntityGraph& entityGraph = m_level.entityGraph();
    std::vector<const Part*> targets;
    const auto add = [&](const Part* part) {
        if (std::ranges::count(targets, part) == 0) {
            targets.push_back(part);
        }
    };
    // The other switches of a lock may have timers too.
    const auto addWithSwitches = [&](const Part& part) {
        if (part.answersPlayer() || part.hasBody()) {
            add(&part);
        }
        if (&part != &stirred || (!part.answersPlayer() && !part.hasBody())) {
            std::ranges::for_each(openersOf(m_level, part), add);
        }
    };
    if (stirred.kind != Part::Kind::Flag) {
        addWithSwitches(stirred);
    }
    for (const EntityGraph::Link& link : entityGraph.links()) {
        if (stirred.kind == Part::Kind::Flag && link.from == stirred.id && !link.connection) {
            addWithSwitches(*entityGraph.partOf(link.to));
        }
    }
    for (auto each = m_helpers.lower_bound({stirred.id, noId}); each != m_helpers.end() && each->first == stirred.id;
         ++each) {
        targets.push_back(entityGraph.partOf(each->second));
    }
    return targets;
}

std::vector<ErrandPlanner::Due> ErrandPlanner::takeDue(const Graph& graph, const Flow& flow)
{
    // Of the activations with the same causes in one region, the one nearest to the target speaks for all.
    struct Mission {
        bool isDone = false;
        int failures = 0;
        std::optional<std::tuple<double, std::size_t, int, bool>> best;
    };
    std::map<std::tuple<std::vector<Id>, Id, int>, Mission> missions;
    std::map<Id, std::vector<const Part*>> targets;
    // Small regions that lie together, and are reached in the same situations, count as one.
    std::map<std::array<int, 4>, int> quartersByBlock;
    std::map<int, int> quartersByRegion;
    for (std::size_t index = 0; index < m_activations.size(); ++index) {
        const Activation& activation = m_activations[index];
        const int from = activation.departure.node;
        const glm::ivec3 block = glm::floor(activation.position / (8 * m_level.cell));
        int& nearby =
            quartersByBlock.try_emplace({flow.at(from), block.x, block.y, block.z}, flow.regionOf(from)).first->second;
        const int quarter =
            activation.isFleeting ? noNode : quartersByRegion.try_emplace(flow.regionOf(from), nearby).first->second;
        for (const auto& [stirred, ticks, lasts] : activation.stirs) {
            if (lasts && !isWorthHurryingTo(m_level, *stirred)) {
                continue;
            }
            const auto [known, isNew] = targets.try_emplace(stirred->id);
            known->second = isNew ? targetsFor(*stirred) : known->second;
            for (const Part* target : known->second) {
                const double distance = distanceBetween(target->track.rangeOf(target->drawn), activation.position);
                // What was shot from afar, and comes back, can as well be shot from beside it.
                const bool isShot = target->use == Part::Use::FromAfar && !lasts;
                const bool isOwn = std::ranges::binary_search(activation.causes, target->id) &&
                                   (target != stirred || distance < m_level.cell || target->needsRider || isShot);
                if (isOwn || !m_approached.contains(target->id) ||
                    (distance > reachWithin(m_level, ticks) && (lasts || !m_hasTeleporters))) {
                    continue;
                }
                Mission& mission = missions[{activation.causes, target->id, quarter}];
                const auto found = m_records.find({index, target->id});
                const Record record = found != m_records.end() ? found->second : Record();
                mission.isDone = mission.isDone || record.isDone;
                mission.failures += record.failures;
                // One that has failed makes way for the others.
                const std::tuple candidate{distance + record.failures * worldLimit, index, ticks, lasts};
                if (record.nodesAtLastTry < graph.size() && (!mission.best || candidate < *mission.best)) {
                    mission.best = candidate;
                }
                // There was no way, and nothing has been found since.
                if (record.failures == 0 && record.nodesAtLastTry == graph.size()) {
                    mission.isDone = true;
                }
            }
        }
    }
    m_due.clear();
    std::vector<Due> due;
    for (const auto& [what, mission] : missions) {
        if (!mission.isDone && mission.failures < mostFailures && mission.best) {
            const auto& [distance, index, ticks, lasts] = *mission.best;
            m_due.emplace_back(index, std::get<1>(what));
            m_records[m_due.back()].nodesAtLastTry = graph.size();
            due.push_back(
                {m_activations[index].departure, {m_activations[index].move, std::get<1>(what), ticks, lasts}});
        }
    }
    return due;
}

void ErrandPlanner::noteResult(std::size_t index, std::span<const Arrival> arrivals)
{
    if (arrivals.empty()) {
        return;
    }
    Record& record = m_records.at(m_due[index]);
    record.isDone = arrivals.front().leadsSomewhere && arrivals.front().window;
    record.failures += record.isDone ? 0 : 1;
    for (const Id blocker : record.isDone ? std::span<const Id>() : arrivals.front().stoppedBy) {
        enlistHelp(m_activations[m_due[index].first], m_due[index].second, blocker);
    }
}

/// A door on the way has a timer of its own, so the two switches are tried one after the other, in both orders.
void ErrandPlanner::enlistHelp(const Activation& failed, Id target, Id blocker)
{
    for (const Activation& other : m_activations) {
        const auto isBlocker = [&](const Stir& stir) { return stir.part->id == blocker && stir.part->wait != endless; };
        if (blocker != target && other.causes != failed.causes && std::ranges::any_of(other.stirs, isBlocker)) {
            std::ranges::for_each(failed.causes, [&](Id cause) { m_helpers.emplace(blocker, cause); });
            std::ranges::for_each(other.causes, [&](Id cause) { m_helpers.emplace(target, cause); });
        }
    }
}

} // namespace brushwalk::surveying
