#include "editor/survey/Variants.h"

namespace brushwalk::surveying {

std::size_t Variants::add(const Attempt& attempt)
{
    m_watches.push_back({m_entries.size(), attempt.node});
    m_entries.push_back({attempt});
    return m_entries.size() - 1;
}

void Variants::noteOutcome(std::size_t index, int rule, int to)
{
    m_entries[index].rules.push_back(rule);
    m_entries[index].to = to;
}

std::vector<Variants::Due> Variants::takeDue(const SurveyWorld& level, const Graph& graph, Flow& flow)
{
    SituationSets& sets = flow.sets();
    const auto isOfLogic = [&](const Clause& clause) {
        const Part* const part = level.latches.partOf(clause.latch);
        return part == nullptr || !level.latches.isPhysical(*part);
    };
    std::set<std::array<int, 3>> activations;
    std::unordered_map<Flow::Set, SharedSituation> examples;
    std::vector<Due> due;
    const auto retires = [&](Watch& watch) {
        const Flow::Set reached = flow.at(watch.node);
        if (watch.covered == reached) {
            return false;
        }
        const Entry& entry = m_entries[watch.index];
        // A switch is pressed from many spots, and what a counter makes of that is the same for all of them.
        const Rule& latest = graph.rules()[entry.rules.back()];
        if (entry.to != noNode && entry.attempt.errand.target == noId && setsAny(latest) &&
            std::ranges::all_of(latest, isOfLogic) &&
            !activations.insert({flow.regionOf(entry.attempt.node), flow.regionOf(entry.to), entry.rules.back()})
                 .second) {
            return true;
        }
        Flow::Set left = reached;
        for (const int rule : entry.rules) {
            left = sets.except(left, rule);
        }
        watch.covered = left == SituationSets::none ? reached : SituationSets::none;
        if (left != SituationSets::none && entry.rules.size() >= most) {
            m_capped.insert(watch.node);
            return true;
        }
        if (left != SituationSets::none) {
            SharedSituation& example = examples[left];
            example = example ? example : std::make_shared<const Situation>(sets.least(left));
            due.push_back({watch.index, entry.attempt, example});
        }
        return false;
    };
    std::erase_if(m_watches, retires);
    return due;
}

} // namespace brushwalk::surveying
