#include "editor/survey/Flow.h"

#include "editor/analysis/Digraph.h"
#include "editor/survey/Resort.h"

#include <numeric>
#include <queue>
#include <utility>

namespace brushwalk::surveying {

void Flow::addArc(int from, int to, int rule)
{
    const bool isWithinRegion = std::max(from, to) < std::ssize(m_regions) && m_regions[from] == m_regions[to];
    if (!isWithinRegion || setsAny(m_rules[rule])) {
        m_arcs.push_back({from, to, rule, static_cast<int>(m_rules[rule].size()), setsAny(m_rules[rule])});
        m_isSpread = false;
    }
}

void Flow::addRoot(int node, const Situation& situation)
{
    m_newRoots.emplace_back(node, situation);
}

void Flow::mergeRegions(int nodeCount)
{
    const auto known = static_cast<int>(m_regions.size());
    m_regions.resize(nodeCount);
    std::iota(m_regions.begin() + known, m_regions.end(), known);
    m_reached.resize(nodeCount, SituationSets::none);

    // Only the regions that have arcs are numbered, since most nodes have long been merged.
    std::vector<int> numbers(nodeCount, -1);
    std::vector<int> numbered;
    std::vector<Digraph::Arc> free;
    const auto numberOf = [&](int region) {
        if (numbers[region] < 0) {
            numbers[region] = static_cast<int>(numbered.size());
            numbered.push_back(region);
        }
        return numbers[region];
    };
    for (const Arc& arc : m_arcs) {
        if (arc.rule == 0) {
            const int from = numberOf(m_regions[arc.from]);
            const int to = numberOf(m_regions[arc.to]);
            free.emplace_back(from, to);
        }
    }
    const std::vector<int> components = Digraph(numbered.size(), free).components();
    std::vector<int> leaders(numbered.size(), nodeCount);
    for (std::size_t number = 0; number < numbered.size(); ++number) {
        leaders[components[number]] = std::min(leaders[components[number]], numbered[number]);
    }
    for (int node = 0; node < nodeCount; ++node) {
        const int number = numbers[m_regions[node]];
        const int leader = number < 0 ? m_regions[node] : leaders[components[number]];
        if (m_regions[node] == node && leader != node) {
            m_reached[leader] = m_sets.unite(m_reached[leader], std::exchange(m_reached[node], SituationSets::none));
        }
        m_regions[node] = leader;
    }
    // Those that stay as they are stay in order.
    const auto stays = [&](const Arc& arc) { return m_regions[arc.from] == arc.from && m_regions[arc.to] == arc.to; };
    for (Arc& arc : std::ranges::stable_partition(m_arcs, stays)) {
        arc.from = m_regions[arc.from];
        arc.to = m_regions[arc.to];
    }
    std::erase_if(m_arcs, [&](const Arc& arc) { return arc.from == arc.to && !arc.sets; });
    sortArcs();
    addLoops();
}

void Flow::sortArcs()
{
    const auto identity = [](const Arc& arc) { return std::tuple(arc.from, arc.to, arc.breadth, arc.rule); };
    resort(m_arcs, identity);
    m_arcs.erase(std::ranges::unique(m_arcs, {}, identity).begin(), m_arcs.end());
}

void Flow::addLoops()
{
    constexpr std::size_t longestWayBack = 8;
    std::vector<Digraph::Arc> freeArcs;
    std::vector<Arc> setting;
    for (const Arc& arc : m_arcs) {
        if (arc.rule == 0) {
            freeArcs.emplace_back(arc.from, arc.to);
        } else if (arc.sets && arc.from != arc.to) {
            setting.push_back(arc);
        }
    }
    const Digraph free(m_regions.size(), freeArcs);
    std::ranges::sort(setting, {}, &Arc::to);
    std::vector<Arc> loops;
    std::vector<int> found;
    // For each region, the latest from which it was found.
    std::vector<int> foundFrom(m_regions.size(), noNode);
    for (const Arc& arc : setting) {
        if (found.empty() || found.front() != arc.to) {
            found = {arc.to};
            foundFrom[arc.to] = arc.to;
            for (std::size_t next = 0; next < std::min(found.size(), longestWayBack); ++next) {
                for (const int to : free.successorsOf(found[next])) {
                    if (std::exchange(foundFrom[to], arc.to) != arc.to) {
                        found.push_back(to);
                    }
                }
            }
        }
        if (foundFrom[arc.from] == arc.to) {
            loops.push_back({arc.from, arc.from, arc.rule, arc.breadth, arc.sets});
        }
    }
    m_arcs.insert(m_arcs.end(), loops.begin(), loops.end());
    sortArcs();
}

/// A region's loops are followed to the end before anything leaves it.
/// The other arcs that set something take turns, each from a region that is brought up to date, and what each brings is
/// carried back to earlier regions before the next. The sets then stay near to products, which are small, where the
/// sets of what takes equally many moves are not.
bool Flow::follow(std::vector<Arc>& arcs, Sets& reached, Purpose purpose, const std::function<bool()>& goesOn)
{
    const bool isBackwards = purpose == Purpose::Backwards;
    std::priority_queue<int> open;
    std::vector<bool> isOpen(reached.size());
    const auto enqueue = [&](int region) {
        if (!isOpen[region]) {
            isOpen[region] = true;
            open.push(region);
        }
    };
    const auto take = [&](Arc& arc) {
        if (std::exchange(arc.followed, reached[arc.from]) == reached[arc.from] ||
            (isBackwards && reached[arc.to] == m_reached[arc.to])) {
            return false;
        }
        const Set more = isBackwards ? m_sets.intersect(m_sets.before(reached[arc.from], arc.rule), m_reached[arc.to])
                                     : m_sets.after(reached[arc.from], arc.rule);
        const Set all = m_sets.unite(reached[arc.to], more);
        if (std::exchange(reached[arc.to], all) == all) {
            return false;
        }
        enqueue(arc.to);
        if (purpose == Purpose::History) {
            m_gainsByRegion[arc.to].push_back(static_cast<int>(m_gains.size()));
            m_gains.push_back({arc.to, all, static_cast<int>(&arc - arcs.data())});
        }
        return true;
    };
    // Where the arcs from each region begin.
    std::vector<int> first(reached.size() + 1);
    std::ranges::for_each(arcs, [&](const Arc& arc) { ++first[arc.from + 1]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    const auto spreadOpen = [&](bool onlyBack) {
        while (!open.empty() && !isExhausted()) {
            const int region = open.top();
            open.pop();
            const std::span leaving(arcs.begin() + first[region], arcs.begin() + first[region + 1]);
            for (bool loops = true; std::exchange(loops, false) && !isExhausted();) {
                for (Arc& arc : leaving) {
                    loops = (arc.to == region && take(arc)) || loops;
                }
            }
            isOpen[region] = false;
            for (Arc& arc : leaving) {
                if (!arc.sets && (!onlyBack || arc.to < arc.from)) {
                    take(arc);
                }
            }
        }
        return !isExhausted() && (!goesOn || goesOn());
    };
    std::vector<Arc*> setting;
    std::vector<Digraph::Arc> endsOfArcs;
    for (int index = 0; index < std::ssize(arcs); ++index) {
        if (arcs[index].sets) {
            setting.push_back(&arcs[index]);
        } else {
            endsOfArcs.emplace_back(arcs[index].to, index);
        }
    }
    const Digraph incoming(reached.size(), endsOfArcs);
    for (bool grew = true; std::exchange(grew, false);) {
        for (const Arc& arc : arcs) {
            if (arc.followed != reached[arc.from]) {
                enqueue(arc.from);
            }
        }
        bool goesFurther = spreadOpen(false);
        for (auto arc = setting.begin(); arc != setting.end() && goesFurther; ++arc) {
            for (const int feeding : incoming.successorsOf((*arc)->from)) {
                take(arcs[feeding]);
            }
            if (take(**arc)) {
                grew = true;
                goesFurther = spreadOpen(true);
            }
        }
        if (!goesFurther) {
            return false;
        }
    }
    return true;
}

bool Flow::spread(int nodeCount, const std::function<bool()>& goesOn)
{
    const bool isFirst = m_regions.empty();
    if (m_isSpread && m_newRoots.empty() && nodeCount == std::ssize(m_regions)) {
        return true;
    }
    mergeRegions(nodeCount);
    for (const auto& [node, situation] : std::exchange(m_newRoots, {})) {
        const int region = regionOf(node);
        m_reached[region] = m_sets.unite(m_reached[region], m_sets.only(situation));
        m_gainsByRegion[region].push_back(static_cast<int>(m_gains.size()));
        m_gains.push_back({.region = region, .set = m_reached[region], .root = node});
    }
    return m_isSpread = follow(m_arcs, m_reached, isFirst ? Purpose::History : Purpose::Forwards, goesOn);
}

void Flow::reachAs(const Flow& other)
{
    mergeRegions(static_cast<int>(other.m_regions.size()));
    for (int node = 0; node < std::ssize(m_regions); ++node) {
        m_reached[regionOf(node)] = m_sets.unite(at(node), other.at(node));
    }
}

Flow::Set Flow::everywhere()
{
    return std::accumulate(m_reached.begin(), m_reached.end(), SituationSets::none,
                           [&](Set all, Set more) { return m_sets.unite(all, more); });
}

Flow::Sets Flow::reachedFrom(int node, const Situation& situation)
{
    Sets reached(m_reached.size(), SituationSets::none);
    reached[regionOf(node)] = m_sets.only(situation);
    std::vector<Arc> arcs = m_arcs;
    std::ranges::for_each(arcs, [](Arc& arc) { arc.followed = SituationSets::none; });
    follow(arcs, reached, Purpose::Forwards, {});
    return reached;
}

Flow::Sets Flow::leadingTo(Sets wanted)
{
    std::vector<Arc> arcs;
    std::ranges::transform(m_arcs, std::back_inserter(arcs),
                           [](const Arc& arc) { return Arc{arc.to, arc.from, arc.rule, arc.breadth, arc.sets}; });
    std::ranges::stable_sort(arcs, {}, &Arc::from);
    follow(arcs, wanted, Purpose::Backwards, {});
    return wanted;
}

std::optional<std::pair<int, std::vector<Situation>>> Flow::historyOf(int node, Situation situation) const
{
    if (!m_sets.contains(at(node), situation)) {
        return std::nullopt;
    }
    std::vector<Situation> history{situation};
    for (int region = regionOf(node);;) {
        const auto lacks = [&](int gain) { return !m_sets.contains(m_gains[gain].set, situation); };
        const Gain& gain = m_gains[*std::ranges::partition_point(m_gainsByRegion.at(region), lacks)];
        if (gain.arc < 0) {
            std::ranges::reverse(history);
            return std::pair(gain.root, std::move(history));
        }
        const Arc& arc = m_arcs[gain.arc];
        region = arc.from;
        if (arc.sets) {
            situation = history.emplace_back(situationBefore(m_rules[arc.rule], situation));
        }
    }
}

std::optional<std::pair<int, Situation>> Flow::firstWhere(const std::function<Set(Set)>& filter)
{
    const Set wanted = filter(everywhere());
    for (const Gain& gain : wanted != SituationSets::none ? std::span(m_gains) : std::span<Gain>()) {
        // Only a root or an arc that sets something brings a situation that no earlier gain had.
        if (gain.arc < 0 || m_arcs[gain.arc].sets) {
            if (const Set found = m_sets.intersect(gain.set, wanted); found != SituationSets::none) {
                return std::pair(gain.region, m_sets.least(found));
            }
        }
    }
    return std::nullopt;
}

} // namespace brushwalk::surveying
