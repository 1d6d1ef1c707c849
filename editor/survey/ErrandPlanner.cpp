#include "editor/survey/ErrandPlanner.h"

#include "editor/survey/Aiming.h"
#include "editor/survey/SteppingStones.h"
#include "editor/survey/Tricks.h"

#include <utility>

namespace brushwalk::surveying {
namespace {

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

} // namespace

bool ErrandPlanner::replanIf(bool hasLearnt)
{
    if (hasLearnt) {
        m_plans = {};
    }
    return hasLearnt;
}

void ErrandPlanner::noteNode(const Graph& graph, int node)
{
    std::vector<const Part*> parts;
    m_level.entityGraph().findNear(m_level.player().box().moved(graph.positionOf(node)).grown(m_level.airCell), parts);
    for (const Part* part : parts) {
        replanIf(m_approached.try_emplace(part->id, node).second);
    }
}

void ErrandPlanner::noteVantage(const Graph& graph, int node, const Part& part)
{
    if (isOnlyUsed(m_level, part) && m_level.latches.isRelevant(part)) {
        Vantages& known = m_vantages[part.id];
        if (const Vec3& place = graph[graph.placeOf(node)].position;
            replanIf(std::ranges::count(known.places, place) == 0)) {
            known.places.push_back(place);
            known.bounds.include(place);
        }
    }
}

void ErrandPlanner::noteScreens(const Arrival& arrival)
{
    const Move& move = arrival.edge.move;
    const Part* const aimedAt = m_level.entityGraph().partOf(move.kind == Move::Kind::Use ? move.part : move.presses);
    if (aimedAt != nullptr && isOnlyUsed(m_level, *aimedAt) && m_level.latches.isRelevant(*aimedAt)) {
        std::ranges::for_each(arrival.stoppedBy,
                              [&](Id screen) { replanIf(m_helpers.emplace(screen, aimedAt->id).second); });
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
        if (replanIf(known.size() < most && std::ranges::none_of(known, isNear))) {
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
        m_activations.push_back({departure, move, position, arrival.causes, std::move(stirs), graph.hasWindow(from)});
        const Origin origin{from, glm::floor(position / (8 * m_level.cell)),
                            move.isPlain() && planDistance(position, move.target) > 2 * m_level.cell,
                            graph.hasWindow(from)};
        if (m_origins.empty() || m_origins.back() != origin) {
            m_origins.push_back(origin);
        }
    }
}

bool ErrandPlanner::hasten()
{
    m_isHasty = true;
    m_plans = {};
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
            std::ranges::for_each(failed.causes, [&](Id cause) { replanIf(m_helpers.emplace(blocker, cause).second); });
            std::ranges::for_each(other.causes, [&](Id cause) { replanIf(m_helpers.emplace(target, cause).second); });
        }
    }
}

} // namespace brushwalk::surveying
