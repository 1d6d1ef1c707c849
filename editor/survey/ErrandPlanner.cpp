#include "editor/survey/ErrandPlanner.h"

#include "editor/survey/Aiming.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/SteppingStones.h"
#include "editor/survey/Tricks.h"
#include "editor/survey/Wayfinding.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

constexpr int mostFailures = 3;

/// A part that changes for good is worth hurrying to if it can be ridden or climbed, may be about to shut a way, or can
/// be kept from firing.
bool isWorthHurryingTo(const SurveyWorld& level, const Part& part)
{
    if (part.kind != Part::Kind::Door || part.toggles || part.isClosable || level.isFloor(part) ||
        level.hasContents(part, contents::ladder) || tellsOfArriving(level.entityGraph(), part)) {
        return true;
    }
    const Bounds end = part.track.poseAt(part.track.duration()).apply(part.drawn);
    const double step = level.player().stepHeight;
    const Vec3 foot = horizontal(end.center()) + worldUp * (end.min.y + step - level.player().box().min.y);
    return level.player().flies() || level.fixedBody(true).groundBelow(foot, 2 * step + 1);
}

/// One of a row of stepping stones that sink. Its timer opens nothing.
bool isSinkingStone(const SurveyWorld& level, const Part& part)
{
    const Bounds range = part.track.rangeOf(part.drawn);
    return range.min.y < part.drawn.min.y && range.max.y <= part.drawn.max.y && isStone(level, part) &&
           !chainsFrom(level, part).empty();
}

/// A shot can be made from any side of what it moves, and the nearest may be the wrong one. 0 for any other move.
LatchValue sideOf(const SurveyWorld& level, const Move& move, const Vec3& offset)
{
    const Part* const used = level.entityGraph().partOf(move.part);
    const int axis = dominantAxis(horizontal(offset));
    return used != nullptr && used->use == Part::Use::FromAfar ? 1 + axis + (offset[axis] > 0 ? 1 : 0) : 0;
}

} // namespace

void ErrandPlanner::noteNode(const Graph& graph, int node)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(m_level.player().box().moved(graph.positionOf(node)).grown(m_level.airCell), parts);
    for (const Part* part : parts) {
        m_approached.try_emplace(part->id, node);
    }
}

void ErrandPlanner::noteVantage(const Graph& graph, int node, const Part& part)
{
    if (isOnlyUsed(m_level, part) && m_level.latches.isRelevant(part)) {
        Vantages& known = m_vantages[part.id];
        if (const Vec3& place = graph[graph.placeOf(node)].position; std::ranges::count(known.places, place) == 0) {
            known.places.push_back(place);
            known.bounds.include(place);
        }
    }
}

std::optional<Bounds> ErrandPlanner::placeOf(const Part& target) const
{
    if (const auto known = m_vantages.find(target.id); known != m_vantages.end()) {
        return known->second.bounds;
    }
    return m_approached.contains(target.id) ? std::optional(target.track.rangeOf(target.drawn)) : std::nullopt;
}

std::vector<Vec3> ErrandPlanner::vantagesNear(Id target, const Vec3& position) const
{
    constexpr std::size_t most = 64;
    std::vector<Vec3> places = m_vantages.contains(target) ? m_vantages.at(target).places : std::vector<Vec3>();
    std::ranges::stable_sort(places, {}, [&](const Vec3& place) { return glm::length(place - position); });
    places.resize(std::min(places.size(), most));
    return places;
}

void ErrandPlanner::noteScreens(const Arrival& arrival)
{
    const Move& move = arrival.edge.move;
    const Part* const aimedAt = m_level.entityGraph().partOf(move.kind == Move::Kind::Use ? move.part : move.presses);
    if (aimedAt != nullptr && isOnlyUsed(m_level, *aimedAt) && m_level.latches.isRelevant(*aimedAt)) {
        std::ranges::for_each(arrival.stoppedBy, [&](Id screen) { m_helpers.emplace(screen, aimedAt->id); });
    }
}

void ErrandPlanner::noteLaunches(const Graph& graph, int node, std::span<const Id> parts)
{
    constexpr std::size_t most = 8;
    for (const Id part : parts) {
        // What goes round for ever is waited for at the launch.
        if (m_level.latches.isPeriodic(*m_level.entityGraph().partOf(part))) {
            continue;
        }
        const Vec3& place = graph.positionOf(graph.placeOf(node));
        std::vector<Vec3>& known = m_launches[part];
        const auto isNear = [&](const Vec3& other) { return glm::length(other - place) < 8 * m_level.cell; };
        if (known.size() < most && std::ranges::none_of(known, isNear)) {
            known.push_back(place);
        }
    }
}

void ErrandPlanner::noteActivation(const Graph& graph, const Departure& departure, const Move& move,
                                   const Arrival& arrival)
{
    const int from = departure.node;
    for (const Id id :
         arrival.after != arrival.before && !graph[from].window ? std::span(arrival.worked) : std::span<const Id>()) {
        m_prizes.noteWorked(from, *m_level.entityGraph().partOf(id));
    }
    // A button that is put back under the body's very touch would give the run a head start that no player has.
    const auto isTouched = [&](const Activity::Contact& contact) {
        return std::ranges::binary_search(arrival.causes, contact.part) &&
               m_level.entityGraph().partOf(contact.part)->firesWhenOpen;
    };
    if (arrival.stirs.empty() || (*departure.situation != *graph[from].situation &&
                                  std::ranges::any_of(graph[from].state->activity.contacts, isTouched))) {
        return;
    }
    std::vector<Stir> stirs = arrival.stirs;
    if (arrival.causes.size() > mostCauses) {
        // What was only passed on the way does not count against a race.
        std::set<std::string> timers;
        for (const Stir& stir : stirs) {
            // Parts of one name go by one switch.
            if (const std::string name = m_level.map.entity(stir.part->id)->targetName();
                !stir.lasts && !stir.isLate && !isSinkingStone(m_level, *stir.part)) {
                timers.insert(name.empty() ? std::to_string(stir.part->id) : name);
            }
        }
        bool isCrowded = timers.size() > mostCauses;
        std::erase_if(stirs, [&](const Stir& stir) {
            const std::vector<const Part*>& rivals = m_level.rivals.of(*stir.part, stir.switches);
            const auto worked = std::ranges::count_if(
                rivals, [&](const Part* rival) { return std::ranges::binary_search(arrival.causes, rival->id); });
            const bool isOpen = stir.isLate && worked < std::ssize(rivals);
            isCrowded = isCrowded || (isOpen && std::cmp_greater(worked, mostCauses));
            return (!isOpen || std::cmp_greater(worked, mostCauses)) && m_prizes.beyond(stir.part->id).empty();
        });
        m_crowdedAt = isCrowded && !m_crowdedAt ? graph[from].position : m_crowdedAt;
    }
    std::erase_if(stirs, [&](const Stir& stir) { return stir.lasts && !isWorthHurryingTo(m_level, *stir.part); });
    if (!stirs.empty()) {
        const Vec3& position = arrival.edge.to != noNode ? graph[arrival.edge.to].position : graph[from].position;
        m_activations.push_back(
            {departure, move, position, arrival.causes, std::move(stirs), graph[from].window != nullptr});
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
        add(entityGraph.partOf(each->second));
    }
    return targets;
}

bool ErrandPlanner::isNextPrize(const Activation& activation, Id stirred, const Part& prize) const
{
    const auto rankOf = [&](Id id) {
        const Part& part = *m_level.entityGraph().partOf(id);
        const int latch = m_level.latches.latchOf(part);
        return std::pair(std::ranges::binary_search(activation.causes, id) ||
                             (latch != Latches::noLatch && (*activation.departure.situation)[latch] != 0),
                         distanceBetween(part.drawn, activation.position));
    };
    return !activation.isFleeting ||
           (*std::ranges::min_element(m_prizes.beyond(stirred), {}, rankOf) == prize.id && !rankOf(prize.id).first);
}

std::vector<ErrandPlanner::Due> ErrandPlanner::takeDue(const Graph& graph, const Flow& flow)
{
    // Of the activations with the same causes in one region, the one nearest to the target speaks for all.
    struct Mission {
        bool isDone = false;
        /// The ticks that each run had which failed.
        std::vector<int> failures;
        std::optional<std::tuple<double, std::size_t, int, bool>> best;

        /// Runs that had far less time say nothing against the best.
        bool isHopeless() const
        {
            const auto hadTime = [ticks = std::get<2>(*best)](int had) { return had >= ticks / 2; };
            return std::ranges::count_if(failures, hadTime) >= mostFailures;
        }
    };
    std::map<std::tuple<std::vector<Id>, Id, int, bool, LatchValue, int>, Mission> missions;
    struct Target {
        const Part* part = nullptr;
        Bounds place;
        Beeline beeline;
        bool isPrize = false;
        int launch = noLaunch;
    };
    std::map<std::tuple<Id, bool, bool>, std::vector<Target>> targets;
    // Small regions that lie together, and are reached in the same situations, count as one.
    std::map<std::array<int, 5>, int> quartersByBlock;
    std::map<int, int> quartersByRegion;
    for (std::size_t index = 0; index < m_activations.size(); ++index) {
        const Activation& activation = m_activations[index];
        const int from = activation.departure.node;
        // One who comes by a teleporter does not speak for those who are there already.
        const bool isSent =
            activation.move.isPlain() && planDistance(activation.position, activation.move.target) > 2 * m_level.cell;
        const glm::ivec3 block = glm::floor(activation.position / (8 * m_level.cell));
        int& nearby =
            quartersByBlock.try_emplace({flow.at(from), block.x, block.y, block.z, isSent ? 1 : 0}, flow.regionOf(from))
                .first->second;
        const int quarter =
            activation.isFleeting ? noNode : quartersByRegion.try_emplace(flow.regionOf(from), nearby).first->second;
        for (const auto& [stirred, ticks, lasts, isLate, switches, shuts] : activation.stirs) {
            const auto [known, isNew] = targets.try_emplace({stirred->id, isLate, switches});
            if (isNew) {
                std::vector<const Part*> parts = isLate ? m_level.rivals.of(*stirred, switches) : targetsFor(*stirred);
                const std::size_t others = parts.size();
                for (const Id id : m_prizes.beyond(isLate ? noId : stirred->id)) {
                    if (std::ranges::count(parts, id, &Part::id) == 0) {
                        parts.push_back(m_level.entityGraph().partOf(id));
                    }
                }
                for (std::size_t each = 0; each < parts.size(); ++each) {
                    if (const std::optional<Bounds> place = placeOf(*parts[each])) {
                        known->second.push_back({parts[each], *place, Beeline(m_level, *place), each >= others});
                    }
                }
                const auto launches = isLate ? m_launches.end() : m_launches.find(stirred->id);
                for (int each = 0; launches != m_launches.end() && each < std::ssize(launches->second); ++each) {
                    const Bounds place = Bounds::around(launches->second[each], 0);
                    known->second.push_back({stirred, place, Beeline(m_level, place), false, each});
                }
            }
            const auto isFetched = [&, gate = stirred->id](Id cause) { return m_prizes.beyond(gate).contains(cause); };
            for (const auto& [target, place, beeline, isPrize, launch] : known->second) {
                if (isPrize && (lasts || !isNextPrize(activation, stirred->id, *target))) {
                    continue;
                }
                const double distance =
                    lasts ? distanceBetween(place, activation.position) : beeline.from(activation.position);
                // What was shot from afar, and comes back, can as well be shot from beside it.
                const bool isShot = target->use == Part::Use::FromAfar && !lasts;
                const bool isOwn =
                    std::ranges::binary_search(activation.causes, target->id) &&
                    (target != stirred || distance < m_level.cell || isOnlyUsed(m_level, *target) ||
                     (target->needsRider && std::ranges::none_of(activation.causes, isFetched)) || isShot);
                // The same switch may be worked again before all that it does has happened.
                const bool isAgain =
                    isLate && target->wait != endless && target->wait < ticks && !activation.isFleeting;
                const double haste =
                    m_isHasty && !isSlam(lasts, ticks) ? hasteOn(m_level, activation.position, place) : 1;
                if ((isOwn && !isAgain) || distance > haste * reachWithin(m_level, ticks)) {
                    continue;
                }
                Mission& mission = missions[{
                    activation.causes, target->id, quarter, shuts,
                    activation.isFleeting ? graph[from].window->headway
                                          : sideOf(m_level, activation.move, activation.position - place.center()),
                    launch}];
                const auto found = m_records.find({index, target->id, launch});
                const Record record = found != m_records.end() ? found->second : Record();
                mission.isDone = mission.isDone || record.isDone;
                mission.failures.insert(mission.failures.end(), record.failures, ticks);
                const double spare = activation.isFleeting ? m_level.topSpeed() * ticks * secondsPerTick : 0;
                // One that has failed makes way for the others.
                const std::tuple candidate{distance - spare + record.failures * worldLimit, index, ticks, lasts};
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
    std::erase_if(missions, [](const auto& entry) {
        return entry.second.isDone || !entry.second.best || entry.second.isHopeless();
    });
    // A search that found no way is long, and so is made again only when nothing else is left.
    const auto hadNoWay = [&](const auto& entry) {
        const auto record =
            m_records.find({std::get<1>(*entry.second.best), std::get<1>(entry.first), std::get<5>(entry.first)});
        return record != m_records.end() && record->second.failures == 0;
    };
    if (!std::ranges::all_of(missions, hadNoWay)) {
        std::erase_if(missions, hadNoWay);
    }
    for (const auto& [what, mission] : missions) {
        const auto& [distance, index, ticks, lasts] = *mission.best;
        const auto& [causes, target, quarter, shuts, headway, launch] = what;
        m_records[m_due.emplace_back(index, target, launch)].nodesAtLastTry = graph.size();
        const Activation& activation = m_activations[index];
        Errand errand{.move = activation.move,
                      .target = target,
                      .ticks = ticks,
                      .lasts = lasts,
                      .vantages = launch != noLaunch ? std::vector{m_launches.at(target)[launch]}
                                                     : vantagesNear(target, activation.position),
                      .shuts = shuts,
                      .isToLaunch = launch != noLaunch};
        if (m_isHasty && !isSlam(lasts, ticks)) {
            errand.haste = hasteOn(m_level, activation.position,
                                   errand.isToLaunch ? boundsAround(errand.vantages)
                                                     : placeOf(*m_level.entityGraph().partOf(target)).value());
        }
        due.push_back({activation.departure, std::move(errand)});
    }
    return due;
}

bool ErrandPlanner::hasten()
{
    m_isHasty = true;
    const bool strafes = trickGainOf(m_level) > 1;
    const std::size_t due = std::erase_if(m_records, [&](const auto& entry) {
        return (entry.second.isTooLate || !entry.second.isDone) &&
               (strafes || m_level.player().flies() || entry.second.isWinding);
    });
    return strafes ? !m_activations.empty() : due > 0;
}

void ErrandPlanner::noteResult(std::size_t index, const Errand& errand, std::span<const Arrival> arrivals)
{
    if (arrivals.empty()) {
        return;
    }
    Record& record = m_records.at(m_due[index]);
    // A door that was bumped would have been got past untouched by a quicker player.
    record.isTooLate = anyFinishes(arrivals, Edge::Finish::TooLate) || !arrivals.back().stalled.empty();
    record.isDone = wasInTime(errand, arrivals);
    // So many stops leave a player room to do better.
    constexpr std::size_t fewestMovesOfWinding = 5;
    const Edge& first = arrivals.front().edge;
    record.isWinding = first.errand.size() >= fewestMovesOfWinding;
    record.failures += record.isDone ? 0 : 1;
    if (errand.isToLaunch) {
        return;
    }
    if (first.finish == Edge::Finish::Baffled) {
        m_setbacks.baffling.insert(errand.target);
    }
    const Activation& activation = m_activations[std::get<0>(m_due[index])];
    if (const std::vector<Id>& causes = activation.causes; record.isDone) {
        m_setbacks.isLost[{causes, errand.target}] = false;
    } else if (first.finish == Edge::Finish::Lost && errand.haste == 1) {
        m_setbacks.isLost.try_emplace({causes, errand.target}, true);
    }
    for (const Id blocker : record.isDone ? std::span<const Id>() : arrivals.front().stoppedBy) {
        enlistHelp(activation, errand.target, blocker);
    }
}

/// A door on the way has a timer of its own, so the two switches are tried one after the other, in both orders.
void ErrandPlanner::enlistHelp(const Activation& failed, Id target, Id blocker)
{
    for (const Activation& other : m_activations) {
        // A train that has been started for good has none.
        const auto isBlocker = [&](const Stir& stir) {
            return stir.part->id == blocker && stir.part->wait != endless &&
                   !(stir.lasts && m_level.latches.isPeriodic(*stir.part));
        };
        if (blocker != target && other.causes != failed.causes && std::ranges::any_of(other.stirs, isBlocker)) {
            std::ranges::for_each(failed.causes, [&](Id cause) { m_helpers.emplace(blocker, cause); });
            std::ranges::for_each(other.causes, [&](Id cause) { m_helpers.emplace(target, cause); });
        }
    }
}

} // namespace brushwalk::surveying
