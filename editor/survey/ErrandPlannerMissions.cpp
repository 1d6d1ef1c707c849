#include "editor/survey/ErrandPlanner.h"

#include "editor/survey/Aiming.h"
#include "editor/survey/Obstacles.h"
#include "editor/survey/Tricks.h"

// How the ErrandPlanner chooses the errands that are due.
namespace brushwalk::surveying {
namespace {

constexpr int mostFailures = 3;

/// A shot can be made from any side of what it moves, and the nearest may be the wrong one. 0 for any other move.
LatchValue sideOf(const SurveyWorld& level, const Move& move, const Vec3& offset)
{
    const Part* const used = level.entityGraph().partOf(move.part);
    const int axis = dominantAxis(horizontal(offset));
    return used != nullptr && used->use == Part::Use::FromAfar ? 1 + axis + (offset[axis] > 0 ? 1 : 0) : 0;
}

} // namespace

/// Of the candidates with one purpose in one quarter, the one nearest to the target speaks for all.
struct ErrandPlanner::Mission {
    bool isDone = false;
    /// The ticks that each run had which failed.
    std::vector<int> failures;
    const Candidate* best = nullptr;
    /// The best's distance, more for each of its failures.
    double cost = 0;

    /// Runs that had far less time say nothing against the best.
    bool isHopeless() const
    {
        return std::ranges::count_if(failures, [&](int had) { return had >= best->ticks / 2; }) >= mostFailures;
    }
};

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

const std::vector<ErrandPlanner::Target>& ErrandPlanner::targetsOf(const Stir& stir)
{
    const auto [known, isNew] = m_plans.targets.try_emplace({stir.part->id, stir.isLate, stir.switches});
    std::vector<Target>& targets = known->second;
    if (!isNew) {
        return targets;
    }
    std::vector<const Part*> parts =
        stir.isLate ? m_level.rivals.of(*stir.part, stir.switches) : targetsFor(*stir.part);
    const std::size_t others = parts.size();
    for (const Id id : m_prizes.beyond(stir.isLate ? noId : stir.part->id)) {
        if (std::ranges::count(parts, id, &Part::id) == 0) {
            parts.push_back(m_level.entityGraph().partOf(id));
        }
    }
    for (std::size_t each = 0; each < parts.size(); ++each) {
        if (const std::optional<Bounds> place = placeOf(*parts[each])) {
            targets.push_back({parts[each], *place, Beeline(m_level, *place), each >= others});
        }
    }
    const auto launches = stir.isLate ? m_launches.end() : m_launches.find(stir.part->id);
    for (int each = 0; launches != m_launches.end() && each < std::ssize(launches->second); ++each) {
        const Bounds place = Bounds::around(launches->second[each], 0);
        targets.push_back({stir.part, place, Beeline(m_level, place), false, each});
    }
    return targets;
}

void ErrandPlanner::addCandidates(const Graph& graph, std::size_t index, const Stir& stir)
{
    const Activation& activation = m_activations[index];
    const auto& [stirred, ticks, lasts, isLate, switches, shuts] = stir;
    const auto isFetched = [&](Id cause) { return m_prizes.beyond(stir.part->id).contains(cause); };
    for (const auto& [target, place, beeline, isPrize, launch] : targetsOf(stir)) {
        if (isPrize && (lasts || !isNextPrize(activation, stirred->id, *target))) {
            continue;
        }
        const double distance = lasts ? distanceBetween(place, activation.position) : beeline.from(activation.position);
        // What was shot from afar, and comes back, can as well be shot from beside it.
        const bool isShot = target->use == Part::Use::FromAfar && !lasts;
        const bool isOwn = std::ranges::binary_search(activation.causes, target->id) &&
                           (target != stirred || distance < m_level.cell || isOnlyUsed(m_level, *target) ||
                            (target->needsRider && std::ranges::none_of(activation.causes, isFetched)) || isShot);
        // The same switch may be worked again before all that it does has happened.
        const bool isAgain = isLate && target->wait != endless && target->wait < ticks && !activation.isFleeting;
        const double haste = m_isHasty && !isSlam(lasts, ticks) ? hasteOn(m_level, activation.position, place) : 1;
        if ((isOwn && !isAgain) || distance > haste * reachWithin(m_level, ticks)) {
            continue;
        }
        const LatchValue headway = activation.isFleeting
                                       ? graph[activation.departure.node].window->headway
                                       : sideOf(m_level, activation.move, activation.position - place.center());
        const double spare = activation.isFleeting ? m_level.topSpeed() * ticks * secondsPerTick : 0;
        m_plans.candidates[{activation.causes, target->id, shuts, headway, launch}].push_back(
            {index, activation.isFleeting ? noNode : activation.departure.node, distance - spare, ticks, lasts});
    }
}

std::unordered_map<int, int> ErrandPlanner::quartersOf(const Flow& flow) const
{
    std::map<std::array<int, 5>, int> byBlock;
    std::unordered_map<int, int> byRegion;
    std::array<int, 5> latest{};
    int nearby = noNode;
    for (const auto& [node, block, isSent, isFleeting] : m_origins) {
        const std::array where{flow.at(node), block.x, block.y, block.z, isSent ? 1 : 0};
        if (std::exchange(latest, where) != where || nearby == noNode) {
            nearby = byBlock.try_emplace(where, flow.regionOf(node)).first->second;
        }
        if (!isFleeting) {
            byRegion.try_emplace(flow.regionOf(node), nearby);
        }
    }
    return byRegion;
}

void ErrandPlanner::consider(const Purpose& purpose, const Candidate& candidate, int nodes, Mission& mission) const
{
    const auto found = m_wasRun[candidate.activation]
                           ? m_records.find({candidate.activation, purpose.target, purpose.launch})
                           : m_records.end();
    const Record record = found != m_records.end() ? found->second : Record();
    // If there was no way, and nothing has been found since, there still is none.
    mission.isDone = mission.isDone || record.isDone || (record.failures == 0 && record.nodesAtLastTry == nodes);
    mission.failures.insert(mission.failures.end(), record.failures, candidate.ticks);
    // One that has failed makes way for the others.
    const double cost = candidate.distance + record.failures * worldLimit;
    const auto rankOf = [](double distance, const Candidate& each) {
        return std::tuple(distance, each.activation, each.ticks, each.lasts);
    };
    if (record.nodesAtLastTry < nodes &&
        (mission.best == nullptr || rankOf(cost, candidate) < rankOf(mission.cost, *mission.best))) {
        mission.best = &candidate;
        mission.cost = cost;
    }
}

Errand ErrandPlanner::errandFor(const Purpose& purpose, const Candidate& candidate) const
{
    const Activation& activation = m_activations[candidate.activation];
    const bool isToLaunch = purpose.launch != noLaunch;
    Errand errand{.move = activation.move,
                  .target = purpose.target,
                  .ticks = candidate.ticks,
                  .lasts = candidate.lasts,
                  .vantages = isToLaunch ? std::vector{m_launches.at(purpose.target)[purpose.launch]}
                                         : vantagesNear(purpose.target, activation.position),
                  .shuts = purpose.shuts,
                  .isToLaunch = isToLaunch};
    if (m_isHasty && !isSlam(errand.lasts, errand.ticks)) {
        errand.haste = hasteOn(m_level, activation.position,
                               isToLaunch ? boundsAround(errand.vantages)
                                          : placeOf(*m_level.entityGraph().partOf(purpose.target)).value());
    }
    return errand;
}

std::vector<ErrandPlanner::Due> ErrandPlanner::takeDue(const Graph& graph, const Flow& flow)
{
    for (std::size_t& index = m_plans.activations; index < m_activations.size(); ++index) {
        std::ranges::for_each(m_activations[index].stirs, [&](const Stir& stir) { addCandidates(graph, index, stir); });
    }
    m_wasRun.resize(m_activations.size());
    const std::unordered_map<int, int> quarters = quartersOf(flow);
    struct Choice {
        const Purpose* purpose = nullptr;
        int quarter = noNode;
        const Candidate* candidate = nullptr;

        Run run() const { return {candidate->activation, purpose->target, purpose->launch}; }
    };
    std::vector<Choice> choices;
    for (const auto& [purpose, candidates] : m_plans.candidates) {
        std::map<int, Mission> missions;
        for (const Candidate& each : candidates) {
            consider(purpose, each, graph.size(),
                     missions[each.from != noNode ? quarters.at(flow.regionOf(each.from)) : noNode]);
        }
        for (const auto& [quarter, mission] : missions) {
            if (!mission.isDone && mission.best != nullptr && !mission.isHopeless()) {
                choices.push_back({&purpose, quarter, mission.best});
            }
        }
    }
    std::ranges::stable_sort(choices, {}, [](const Choice& each) {
        return std::tie(each.purpose->causes, each.purpose->target, each.quarter);
    });
    // A search that found no way is long, and so is made again only when nothing else is left.
    const auto hadNoWay = [&](const Choice& choice) {
        const auto record = m_records.find(choice.run());
        return record != m_records.end() && record->second.failures == 0;
    };
    if (!std::ranges::all_of(choices, hadNoWay)) {
        std::erase_if(choices, hadNoWay);
    }
    m_due.clear();
    std::vector<Due> due;
    for (const Choice& choice : choices) {
        m_records[m_due.emplace_back(choice.run())].nodesAtLastTry = graph.size();
        m_wasRun[choice.candidate->activation] = true;
        due.push_back(
            {m_activations[choice.candidate->activation].departure, errandFor(*choice.purpose, *choice.candidate)});
    }
    return due;
}

} // namespace brushwalk::surveying
