#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <vector>

namespace brushwalk::surveying {

/// The value of a latch. Each has 0 when play begins.
using LatchValue = std::uint32_t;

/// How far a level has come: the value of each of its `Latches`.
using Situation = std::vector<LatchValue>;
using SharedSituation = std::shared_ptr<const Situation>;

struct Clause {
    int latch = 0;
    /// The least value for which it holds, and what it makes of that.
    LatchValue before = 0;
    LatchValue after = 0;
    /// It holds for this many higher values too, and moves them alike. That is for counts.
    LatchValue leeway = 0;

    bool sets() const { return before != after; }
    bool takes(LatchValue value) const { return value - before <= leeway; }
    auto operator<=>(const Clause&) const = default;
};

/// What a move needs of a situation and what it makes of it, by rising latch. It can be undone, since it sets no latch
/// whose value it does not need.
using Rule = std::vector<Clause>;

inline bool holdsIn(const Rule& rule, const Situation& situation)
{
    return std::ranges::all_of(rule, [&](const Clause& clause) { return clause.takes(situation[clause.latch]); });
}

inline bool setsAny(const Rule& rule)
{
    return std::ranges::any_of(rule, &Clause::sets);
}

inline Situation situationAfter(const Rule& rule, Situation situation)
{
    std::ranges::for_each(rule, [&](const Clause& clause) { situation[clause.latch] += clause.after - clause.before; });
    return situation;
}

inline Situation situationBefore(const Rule& rule, Situation situation)
{
    std::ranges::for_each(rule, [&](const Clause& clause) { situation[clause.latch] -= clause.after - clause.before; });
    return situation;
}

/// Numbers rules, so that equal ones are known to be equal. Number 0 needs nothing and sets nothing.
class RuleTable {
public:
    int numberOf(const Rule& rule)
    {
        const auto [entry, isNew] = m_numbers.try_emplace(rule, static_cast<int>(m_rules.size()));
        if (isNew) {
            m_rules.push_back(rule);
        }
        return entry->second;
    }
    int size() const { return static_cast<int>(m_rules.size()); }
    const Rule& operator[](int number) const { return m_rules[number]; }

private:
    std::deque<Rule> m_rules{Rule()};
    std::map<Rule, int> m_numbers{{Rule(), 0}};
};

} // namespace brushwalk::surveying
