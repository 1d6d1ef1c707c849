#include "editor/survey/Obstacles.h"

#include "editor/survey/SteppingStones.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Narration.h"

namespace brushwalk::surveying {
namespace {

/// Whether it is a stone that only a step onto it sets off. Nobody needs that to happen.
bool givesWay(const SurveyWorld& level, const Part& part)
{
    const std::vector<const Part*> openers = openersOf(level, part);
    const auto liesOnTop = [&](const Part* opener) {
        return std::abs(opener->drawn.min.y - part.drawn.max.y) <= level.player().stepHeight &&
               gapBetween(opener->drawn, part.drawn) == 0;
    };
    return !openers.empty() && std::ranges::all_of(openers, liesOnTop) && isStone(level, part) && part.wait != endless;
}

/// Joined by "or".
std::string namesOfThoseThat(Action action, const SurveyWorld& level, const Part& part)
{
    std::vector<std::string> names;
    for (const EntityGraph::Link& link : level.entityGraph().links()) {
        if (link.to == part.id && link.connection && link.connection->action == action &&
            std::ranges::count(names, level.nameOf(link.from)) == 0) {
            names.push_back(level.nameOf(link.from));
        }
    }
    return joined(names, " or ");
}

} // namespace

std::string disablingInWords(const SurveyWorld& level, const Part& part)
{
    const std::string names = namesOfThoseThat(Action::Disable, level, part);
    return names.empty() ? "" : level.nameOf(part.id) + " has been disabled by " + names;
}

std::vector<const Part*> openersOf(const SurveyWorld& level, const Part& part)
{
    const EntityGraph& entityGraph = level.entityGraph();
    std::vector<const Part*> chain;
    std::ranges::transform(part.teammates, std::back_inserter(chain),
                           [&](int mate) { return &entityGraph.parts()[mate]; });
    std::vector<const Part*> openers;
    for (std::size_t next = 0; next < chain.size(); ++next) {
        for (const EntityGraph::Link& link : entityGraph.links()) {
            const bool helps = !link.connection ||
                               (link.connection->action != Action::Close && link.connection->action != Action::Disable);
            const Part* const source = link.to == chain[next]->id && helps ? entityGraph.partOf(link.from) : nullptr;
            std::vector<const Part*>& list = source != nullptr && source->answersPlayer() ? openers : chain;
            if (source != nullptr && std::ranges::count(list, source) == 0) {
                list.push_back(source);
            }
        }
    }
    return openers;
}

std::string nameOfOpener(const SurveyWorld& level, const Part& opener)
{
    return opener.kind == Part::Kind::Item ? describe(Condition{.name = opener.item}) : level.nameOf(opener.id);
}

Obstacles::Obstacles(const ReachabilityGraph& reachability, Flow& flow, Flow::Sets reached)
    : m_level(*reachability.level), m_flow(flow), m_reached(std::move(reached))
{
    const Graph& graph = reachability.graph;
    SituationSets& sets = flow.sets();
    // Where each part was when it stopped the player.
    std::map<Id, Pose> met;
    for (int node = 0; node < graph.size(); ++node) {
        m_workedAnywhere.insert(graph[node].worked.begin(), graph[node].worked.end());
        if (reaches(node)) {
            m_situations = flow.regionOf(node) == node ? sets.unite(m_situations, m_reached[node]) : m_situations;
            m_worked.insert(graph[node].worked.begin(), graph[node].worked.end());
            for (const Id id : graph[node].window ? std::span<const Id>() : graph[node].stoppedBy) {
                const Part& part = *m_level.entityGraph().partOf(id);
                const Activity& activity = graph[node].state->activity;
                met.try_emplace(id, part.hasBody() ? activity.poseOf(part).pose : Pose());
                if (part.kind == Part::Kind::Runner && PartState::atStart(part).phase != PartState::Phase::Halted &&
                    activity.stateOf(part).phase == PartState::Phase::Halted) {
                    m_halted.insert(id);
                }
            }
        }
    }
    // A door has been got past if the player stands in it.
    for (const auto& [id, pose] : met) {
        const Part& part = *m_level.entityGraph().partOf(id);
        const Bounds bounds = pose.apply(part.drawn);
        const auto isInIt = [&, then = pose](int node) {
            const Vec3 spot = then.undo(graph[node].position);
            return reaches(node) && m_level.sweepAgainst(part, {spot, spot, m_level.player().box().grown(-1)}).hit;
        };
        const bool isPassed =
            part.hasBody() &&
            std::ranges::any_of(reachability.index.within(bounds.grown(m_level.player().box().size())), isInIt);
        const bool canBlock = part.hasBody() ? m_level.latches.isPhysical(part) && !m_level.latches.isPeriodic(part) &&
                                                   !part.needsRider &&
                                                   (part.isMover() || m_level.latches.latchOf(part) != Latches::noLatch)
                                             : true;
        const bool hasAnswered = part.firesWhenOpen && m_worked.contains(id);
        if (!isPassed && !hasAnswered && !givesWay(m_level, part) &&
            (canBlock || m_halted.contains(id) || !part.needs.empty() || !part.startsOn)) {
            m_blockers.push_back(&part);
        }
    }
}

bool Obstacles::isUsedUp(const Part& part) const
{
    const int latch = m_level.latches.latchOf(part);
    return latch != Latches::noLatch && m_flow.sets().having(m_situations, latch, [](LatchValue value) {
        return value == 0;
    }) == SituationSets::none;
}

std::string Obstacles::explain(const Part& blocker) const
{
    const std::string name = m_level.nameOf(blocker.id);
    const std::vector<const Part*> openers = openersOf(m_level, blocker);
    for (const Condition& need : blocker.needs) {
        const auto gives = [&](const Part* opener) { return opener->item == need.name; };
        const auto given = std::ranges::count_if(openers, gives);
        if (need.flags.empty() && !need.absent && given < need.count) {
            return name + " needs " + describe(need) +
                   (given == 0 ? ", which nothing gives" : ", and the level has only " + std::to_string(given));
        }
        const auto removersOf = [&](const Part* item) { return namesOfThoseThat(Action::Remove, m_level, *item); };
        const auto removed = std::ranges::find_if(
            openers, [&](const Part* item) { return gives(item) && isUsedUp(*item) && !removersOf(item).empty(); });
        if (!need.absent && removed != openers.end()) {
            return name + " needs " + describe(need) + ", and " + removersOf(*removed) + " removes " +
                   m_level.nameOf((*removed)->id);
        }
    }
    const auto neverHolds = [&](const Condition& need) {
        return std::ranges::any_of(need.flags, [&](int index) {
            const Part& flag = m_level.entityGraph().parts()[index];
            const auto helps = [&](LatchValue value) { return ((value == 0) == flag.startsOn) != need.absent; };
            return m_flow.sets().having(m_situations, m_level.latches.latchOf(flag), helps) == SituationSets::none;
        });
    };
    for (const Condition& need : blocker.needs) {
        if (need.absent && neverHolds(need)) {
            return name + " needs " + describe(need) + ", and it stays on";
        }
    }
    if (blocker.kind == Part::Kind::Kill && !blocker.startsOn) {
        return name + " is on, and bars the way";
    }
    if (m_halted.contains(blocker.id)) {
        return name + " has stopped in the way";
    }
    if (std::string disabling = disablingInWords(m_level, blocker);
        blocker.startsOn && (isUsedUp(blocker) || openers.empty()) && !disabling.empty()) {
        return disabling;
    }
    const auto isOutOfReach = [&](const Part* opener) { return !isUsedUp(*opener) && !m_worked.contains(opener->id); };
    if (const auto lost = std::ranges::find_if(openers, isOutOfReach); lost != openers.end()) {
        const std::string opener = nameOfOpener(m_level, **lost);
        if (blocker.kind != Part::Kind::Door || blocker.wait == endless || !blocker.needs.empty() ||
            m_level.isFloor(blocker) || !m_workedAnywhere.contains((*lost)->id)) {
            return opener + " is out of reach, and " + name + " needs it";
        }
        const auto spent = std::ranges::find_if(openers, [&](const Part* each) { return isUsedUp(*each); });
        return name + " has shut, and " + opener + ", which opens it, is out of reach" +
               (spent != openers.end() ? "; " + nameOfOpener(m_level, **spent) + " acts only once" : "");
    }
    for (const Condition& need : blocker.needs) {
        const auto spends = [&](const Part& part) {
            return part.spends && std::ranges::count(part.needs, need.name, &Condition::name) > 0;
        };
        if (need.flags.empty() && !need.absent && std::ranges::any_of(m_level.entityGraph().parts(), spends)) {
            return describe(need) + " is used up, and " + name + " needs it";
        }
    }
    if (std::ranges::any_of(blocker.needs, [](const Condition& need) { return need.flags.empty(); })) {
        std::vector<std::string> needs;
        std::ranges::transform(blocker.needs, std::back_inserter(needs),
                               [](const Condition& need) { return describe(need); });
        const bool isBan = std::ranges::all_of(blocker.needs, &Condition::absent);
        return name + " needs " + joined(needs, " and ") +
               (isBan ? "" : ", and no way was found to get past with that");
    }
    if (blocker.locksFirings()) {
        return name + " needs " + describe(blocker.needs.front()) + " at the moment that it is fired";
    }
    if (const auto unmet = std::ranges::find_if(blocker.needs, neverHolds); unmet != blocker.needs.end()) {
        return name + " needs " + describe(*unmet) + ", and it is not, or not for long enough";
    }
    const bool isDoor = blocker.kind == Part::Kind::Door && !blocker.needsRider;
    if (openers.empty()) {
        return isDoor ? "nothing opens " + name : name + " is switched off or out of reach for good";
    }
    for (const EntityGraph::Link& link : m_level.entityGraph().links()) {
        const Part* const relay =
            link.to == blocker.id && link.connection ? m_level.entityGraph().partOf(link.from) : nullptr;
        if (relay != nullptr && relay->locksFirings() && blocker.wait == endless) {
            return name + " waits for " + m_level.nameOf(relay->id) + ", which needs " +
                   describe(relay->needs.front()) + " at the moment that it is fired";
        }
    }
    if (const auto live = std::ranges::find_if_not(openers, [&](const Part* opener) { return isUsedUp(*opener); });
        live != openers.end()) {
        const std::string opener = nameOfOpener(m_level, **live);
        if (!(*live)->needs.empty() && !isDoor) {
            return name + " waits for " + opener + ", which needs " + describe((*live)->needs.front());
        }
        if (isDoor && (blocker.wait != endless || blocker.isClosable || blocker.toggles)) {
            return name + " is not open long enough, or not at all, after " + opener;
        }
        return name + (isDoor ? " stays shut" : " is of no use") + ", even after " + opener +
               " and all else that is in reach";
    }
    const Part& opener = *openers.front();
    const std::string disabling = opener.wait != endless ? disablingInWords(m_level, opener) : "";
    return name + (isDoor ? " stays shut, since " : " stays as it is, since ") +
           (disabling.empty() ? nameOfOpener(m_level, opener) + " acts only once" : disabling);
}

} // namespace brushwalk::surveying
