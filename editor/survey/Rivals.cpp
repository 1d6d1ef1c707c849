#include "editor/survey/Rivals.h"

#include <set>

namespace brushwalk::surveying {
namespace {

/// Indices of parts, for each part.
struct Neighbours {
    std::vector<int> firers;
    std::vector<int> switchers;
    /// The items and flags that it needs, and the parts that need it.
    std::vector<int> needed;
    std::vector<int> needers;
};

std::vector<Neighbours> neighboursIn(const EntityGraph& entityGraph)
{
    const std::vector<Part>& parts = entityGraph.parts();
    std::vector<Neighbours> all(parts.size());
    for (const Part& part : parts) {
        for (const Output& output : part.outputs) {
            for (const auto& [action, target] : output.effects) {
                for (const int mate : parts[target].teammates) {
                    const bool turnsBack = parts[target].toggles && tellsOfArriving(entityGraph, parts[target]);
                    (turnsBack || isSwitching(action, parts[target]) ? all[mate].switchers : all[mate].firers)
                        .push_back(entityGraph.indexOf(part));
                }
            }
        }
    }
    for (const EntityGraph::Link& link : entityGraph.links()) {
        if (!link.connection) {
            const int from = entityGraph.indexOf(*entityGraph.partOf(link.from));
            const int to = entityGraph.indexOf(*entityGraph.partOf(link.to));
            all[to].needed.push_back(from);
            all[from].needers.push_back(to);
        }
    }
    return all;
}

/// Getting to it before a flag is set does nothing. That it is locked again for a while is no race, but an errand.
bool isOnlyUnlocked(const Part& part)
{
    return part.kind == Part::Kind::Door && !part.locksFirings() &&
           std::ranges::none_of(part.needs, &Condition::absent);
}

void append(std::vector<int>& list, std::span<const int> more)
{
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

bool tellsOfArriving(const EntityGraph& entityGraph, const Part& mover)
{
    return std::ranges::any_of(mover.teammates, [&](int mate) {
        const Part& leaf = entityGraph.parts()[mate];
        return leaf.hasEffects(Signal::Closed) || leaf.hasEffects(Signal::Opened);
    });
}

bool isSwitching(Action action, const Part& target)
{
    return (action != Action::Fire && action != Action::Open) || target.kind == Part::Kind::Flag ||
           target.whenFired != Part::WhenFired::Acts;
}

Rivals::Rivals(const EntityGraph& entityGraph, const Latches& latches) : m_graph(entityGraph)
{
    const std::vector<Part>& parts = entityGraph.parts();
    const std::vector<Neighbours> all = neighboursIn(entityGraph);
    // Those that the player can work, among these and all that fire or unlock them. No fight is won in a race.
    const auto workableFor = [&](std::vector<int> open) {
        std::set<int> seen;
        std::vector<const Part*> found;
        for (std::size_t next = 0; next < open.size(); ++next) {
            if (const int index = open[next]; seen.insert(index).second) {
                if (parts[index].answersPlayer() && parts[index].kind != Part::Kind::Monster &&
                    latches.isRelevant(parts[index]) && !latches.isCheat(parts[index])) {
                    found.push_back(&parts[index]);
                }
                append(open, all[index].firers);
                append(open, all[index].switchers);
                append(open, all[index].needed);
            }
        }
        return found;
    };
    for (int index = 0; index < std::ssize(parts); ++index) {
        std::vector<int> seeds = all[index].switchers;
        for (const int needed : all[index].needed) {
            seeds.push_back(needed);
            std::ranges::copy_if(all[needed].needers, std::back_inserter(seeds),
                                 [&](int other) { return parts[other].spends; });
        }
        m_ofPlain.push_back(workableFor(seeds));
        seeds.push_back(index);
        std::ranges::copy_if(all[index].needers, std::back_inserter(seeds),
                             [&](int needer) { return !isOnlyUnlocked(parts[needer]); });
        m_ofSwitching.push_back(all[index].switchers.empty() ? std::vector<const Part*>() : workableFor(seeds));
    }
}

} // namespace brushwalk::surveying
