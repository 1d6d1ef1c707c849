#include "editor/survey/SituationSets.h"

#include <array>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace brushwalk::surveying {
namespace {

std::uint64_t mixedWith(std::uint64_t hash, std::uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 31);
}

std::uint64_t hashOfQuestion(auto operation, int a, int b)
{
    return mixedWith(mixedWith(static_cast<std::uint64_t>(operation) << 40, a), b);
}

} // namespace

SituationSets::SituationSets(const RuleTable& rules) : m_rules(&rules)
{
    for (Set end = none; end <= whole; ++end) {
        add(std::numeric_limits<int>::max(), {});
    }
}

SituationSets::Set SituationSets::add(int latch, std::span<const Branch> branches)
{
    const auto set = static_cast<Set>(m_cells.size());
    m_cells.append({static_cast<LatchValue>(latch), static_cast<int>(branches.size())});
    std::ranges::for_each(branches, [this](const Branch& branch) { m_cells.append(branch); });
    ++m_vertexCount;
    return set;
}

std::uint32_t SituationSets::hashOf(int latch, std::span<const Branch> branches)
{
    std::uint64_t hash = mixedWith(1, latch);
    for (const Branch& branch : branches) {
        hash = mixedWith(mixedWith(hash, branch.value), branch.rest);
    }
    return static_cast<std::uint32_t>(hash);
}

void SituationSets::push(LatchValue value, Set rest)
{
    if (rest != none) {
        m_scratch.push_back({value, rest});
    }
}

SituationSets::Set SituationSets::make(int latch, std::size_t start, Set likely, Set other)
{
    const std::span<const Branch> branches = std::span(m_scratch).subspan(start);
    if (branches.empty()) {
        return none;
    }
    const auto isIt = [&](Set known) {
        return latchOf(known) == latch && std::ranges::equal(branchesOf(known), branches);
    };
    Set set = branches.size() == 1 && branches.front().value == 0
                  ? branches.front().rest
                  : (isIt(likely) ? likely : (isIt(other) ? other : none));
    if (set == none) {
        const std::uint32_t shortHash = hashOf(latch, branches);
        const std::size_t mask = m_byHash.size() - 1;
        std::size_t slot = shortHash & mask;
        while (m_byHash[slot].set != none && (m_byHash[slot].hash != shortHash || !isIt(m_byHash[slot].set))) {
            slot = (slot + 1) & mask;
        }
        if (m_byHash[slot].set == none) {
            m_byHash[slot] = {shortHash, add(latch, branches)};
        }
        set = m_byHash[slot].set;
        if (2 * m_vertexCount > m_byHash.size()) {
            index(std::exchange(m_byHash, {}), 4 * (mask + 1));
        }
    }
    m_scratch.resize(start);
    return set;
}

void SituationSets::index(std::span<const Slot> slots, std::size_t size)
{
    // A large table of results misses the processor's cache, which pays only for large sets.
    constexpr std::size_t usualMemos = std::size_t{1} << 14;
    m_byHash.assign(size, {});
    const std::size_t memos = std::min(m_byHash.size(), std::clamp(m_byHash.size() / 16, usualMemos, 16 * usualMemos));
    if (m_memos.size() < memos) {
        m_memos.assign(memos, {});
    }
    const std::size_t mask = m_byHash.size() - 1;
    for (const Slot& held : slots) {
        if (held.set == none) {
            continue;
        }
        std::size_t slot = held.hash & mask;
        while (m_byHash[slot].set != none) {
            slot = (slot + 1) & mask;
        }
        m_byHash[slot] = held;
    }
}

SituationSets SituationSets::compacted(std::size_t most) const
{
    // How many surveys ago each vertex was last needed. A vertex comes after all that it leads to.
    constexpr std::uint8_t never = 255;
    const auto isJoin = [](const Memo& answer) { return answer.operation <= Operation::Subtract; };
    const auto ageOf = [&](const Memo& answer) { return static_cast<std::uint8_t>(m_generation - answer.generation); };
    std::vector<std::uint8_t> ages(m_cells.size(), never);
    for (const Memo& answer : m_answers) {
        for (const Set set : {answer.a, isJoin(answer) ? answer.b : none, answer.result}) {
            ages[set] = answer.a != none ? std::min(ages[set], ageOf(answer)) : ages[set];
        }
    }
    std::array<std::size_t, never + 1> counts{};
    std::vector<Set> all;
    for (Set set = whole + 1; set < std::ssize(m_cells); set += 1 + m_cells[set].rest) {
        all.push_back(set);
    }
    for (const Set set : std::views::reverse(all)) {
        ++counts.at(ages[set]);
        for (const Branch& branch : ages[set] != never ? branchesOf(set) : std::span<const Branch>()) {
            ages[branch.rest] = std::min(ages[branch.rest], ages[set]);
        }
    }
    std::uint8_t oldest = 0;
    std::size_t count = counts.front();
    while (oldest + 1 < never && count + counts.at(oldest + 1) <= most) {
        count += counts.at(++oldest);
    }

    SituationSets kept(*m_rules);
    kept.m_generation = m_generation;
    kept.m_latchCount = m_latchCount;
    std::vector<Set> numbers(m_cells.size(), none);
    numbers[whole] = whole;
    std::vector<Slot> slots;
    std::vector<Branch> branches;
    for (const Set set : all) {
        if (ages[set] <= oldest) {
            branches.assign(branchesOf(set).begin(), branchesOf(set).end());
            std::ranges::for_each(branches, [&](Branch& branch) { branch.rest = numbers[branch.rest]; });
            numbers[set] = kept.add(latchOf(set), branches);
            slots.push_back({hashOf(latchOf(set), branches), numbers[set]});
        }
    }
    kept.index(slots, m_byHash.size());
    kept.m_answers.resize(m_answers.size());
    for (const Memo& answer : m_answers) {
        if (answer.a != none && ageOf(answer) <= oldest) {
            kept.keep({numbers[answer.a], isJoin(answer) ? numbers[answer.b] : answer.b, numbers[answer.result],
                       answer.operation, answer.generation});
        }
    }
    return kept;
}

SituationSets SituationSets::handOver()
{
    constexpr std::size_t mostKept = 8'000'000;
    SituationSets next(*m_rules);
    if (vertexCount() <= mostKept) {
        std::swap(next, *this);
        m_cells = next.m_cells;
        m_latchCount = next.m_latchCount;
    } else {
        // With room to spare, or the next survey would have to do the same.
        next = compacted(mostKept * 5 / 8);
    }
    m_byHash = {};
    m_answers = {};
    ++next.m_generation;
    return next;
}

SituationSets::Memo& SituationSets::memoFor(Operation operation, int a, int b)
{
    return m_memos[hashOfQuestion(operation, a, b) & (m_memos.size() - 1)];
}

SituationSets::Set SituationSets::only(const Situation& situation)
{
    m_latchCount = situation.size();
    Set set = whole;
    for (auto latch = static_cast<int>(situation.size()) - 1; latch >= 0; --latch) {
        push(situation[latch], set);
        set = make(latch, m_scratch.size() - 1);
    }
    return set;
}

SituationSets::Set SituationSets::combine(Operation operation, Set a, Set b)
{
    if (a == b) {
        return operation == Operation::Subtract ? none : a;
    }
    if (a == none || b == none) {
        return operation == Operation::Unite ? a + b : (operation == Operation::Subtract ? a : none);
    }
    if (const Memo& memo = memoFor(operation, a, b); memo.operation == operation && memo.a == a && memo.b == b) {
        return memo.result;
    }
    // The lists grow during the recursion, so branches are taken by index.
    const int latch = std::min(latchOf(a), latchOf(b));
    const Vertex left = vertexOf(a, latch);
    const Vertex right = vertexOf(b, latch);
    const std::size_t start = m_scratch.size();
    for (int inLeft = 0, inRight = 0; inLeft < left.count || inRight < right.count;) {
        const Branch one = inLeft < left.count ? branchOf(left, inLeft) : Branch();
        const Branch other = inRight < right.count ? branchOf(right, inRight) : Branch();
        const bool takesOne = one.rest != none && (other.rest == none || one.value <= other.value);
        const bool takesOther = other.rest != none && (one.rest == none || other.value <= one.value);
        push(takesOne ? one.value : other.value,
             combine(operation, takesOne ? one.rest : none, takesOther ? other.rest : none));
        inLeft += takesOne ? 1 : 0;
        inRight += takesOther ? 1 : 0;
    }
    const Set result = make(latch, start, a, b);
    memoFor(operation, a, b) = {a, b, result, operation};
    return result;
}

SituationSets::Memo& SituationSets::answerTo(Operation operation, int a, int b)
{
    const std::size_t mask = m_answers.size() - 1;
    std::size_t slot = hashOfQuestion(operation, a, b) & mask;
    while (m_answers[slot].a != none &&
           (m_answers[slot].a != a || m_answers[slot].b != b || m_answers[slot].operation != operation)) {
        slot = (slot + 1) & mask;
    }
    return m_answers[slot];
}

SituationSets::Set SituationSets::keep(const Memo& answer)
{
    constexpr std::size_t mostSlots = std::size_t{1} << 22;
    if (2 * ++m_answerCount > m_answers.size()) {
        const bool isFull = m_answers.size() == mostSlots;
        const std::vector<Memo> former =
            std::exchange(m_answers, std::vector<Memo>(m_answers.size() * (isFull ? 1 : 2)));
        m_answerCount = isFull ? 1 : m_answerCount;
        for (const Memo& held : isFull ? std::span<const Memo>() : former) {
            if (held.a != none) {
                answerTo(held.operation, held.a, held.b) = held;
            }
        }
    }
    answerTo(answer.operation, answer.a, answer.b) = answer;
    return answer.result;
}

SituationSets::Set SituationSets::join(Operation operation, Set a, Set b)
{
    if (a == b || a == none || b == none) {
        return combine(operation, a, b);
    }
    Memo& known = answerTo(operation, a, b);
    known.generation = m_generation;
    return known.a != none ? known.result : keep({a, b, combine(operation, a, b), operation, m_generation});
}

SituationSets::Set SituationSets::apply(Operation operation, Set set, int rule)
{
    if (set == none || rule == 0) {
        return transform(operation, set, rule, {});
    }
    Memo& known = answerTo(operation, set, rule);
    known.generation = m_generation;
    return known.a != none
               ? known.result
               : keep({set, rule, transform(operation, set, rule, (*m_rules)[rule]), operation, m_generation});
}

SituationSets::Set SituationSets::transform(Operation operation, Set set, int rule, std::span<const Clause> clauses)
{
    if (set == none || clauses.empty()) {
        return operation == Operation::Except ? none : set;
    }
    // A set that leaves latches out may be met at any of their clauses.
    const auto left = static_cast<std::uint16_t>(clauses.size());
    if (const Memo& memo = memoFor(operation, set, rule);
        memo.operation == operation && memo.a == set && memo.b == rule && memo.clauses == left) {
        return memo.result;
    }
    const auto [latch, before, after, leeway] = clauses.front();
    const int first = std::min(latchOf(set), latch);
    const Vertex vertex = vertexOf(set, first);
    const LatchValue from = operation == Operation::Before ? after : before;
    const LatchValue to = operation == Operation::After ? after : before;
    const std::size_t start = m_scratch.size();
    for (int index = 0; index < vertex.count; ++index) {
        if (const Branch branch = branchOf(vertex, index); first != latch) {
            push(branch.value, transform(operation, branch.rest, rule, clauses));
        } else if (branch.value - from <= leeway) {
            push(branch.value - from + to, transform(operation, branch.rest, rule, clauses.subspan(1)));
        } else if (operation == Operation::Except) {
            push(branch.value, branch.rest);
        }
    }
    const Set result = make(first, start, set);
    memoFor(operation, set, rule) = {set, rule, result, operation, 0, left};
    return result;
}

SituationSets::Set SituationSets::having(Set set, int latch, const std::function<bool(LatchValue)>& accepts)
{
    std::unordered_map<Set, Set> known{{none, none}};
    const std::function<Set(Set)> filter = [&](Set part) {
        if (const auto found = known.find(part); found != known.end()) {
            return found->second;
        }
        const int first = std::min(latchOf(part), latch);
        const Vertex vertex = vertexOf(part, first);
        const std::size_t start = m_scratch.size();
        for (int index = 0; index < vertex.count; ++index) {
            const Branch branch = branchOf(vertex, index);
            push(branch.value, first != latch ? filter(branch.rest) : (accepts(branch.value) ? branch.rest : none));
        }
        return known[part] = make(first, start);
    };
    return filter(set);
}

bool SituationSets::contains(Set set, const Situation& situation) const
{
    for (int latch = 0; latch < std::ssize(situation) && set != none; ++latch) {
        if (latchOf(set) == latch) {
            const std::span<const Branch> branches = branchesOf(set);
            const auto taken = std::ranges::find(branches, situation[latch], &Branch::value);
            set = taken == branches.end() ? none : taken->rest;
        } else if (situation[latch] != 0) {
            return false;
        }
    }
    return set == whole;
}

Situation SituationSets::least(Set set) const
{
    Situation situation(m_latchCount);
    for (; set > whole; set = branchesOf(set).front().rest) {
        situation[latchOf(set)] = branchesOf(set).front().value;
    }
    return situation;
}

} // namespace brushwalk::surveying
