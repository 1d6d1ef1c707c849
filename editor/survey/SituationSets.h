#pragma once

#include "editor/survey/AppendOnly.h"
#include "editor/survey/Situation.h"

#include <functional>
#include <span>

namespace brushwalk::surveying {

/// Sets of situations, as zero-suppressed decision diagrams: a path leaves out each latch that can only be 0 there.
/// Thirty switches in any order are a billion situations, and a few hundred vertices here. Equal sets have equal
/// numbers.
class SituationSets {
public:
    using Set = int;
    static constexpr Set none = 0;

    /// The rules must outlive it.
    explicit SituationSets(const RuleTable& rules);

    /// Goes on with a copy of its rules, which must outlive it.
    void rebind(const RuleTable& rules) { m_rules = &rules; }

    /// The sets for a later survey to go on with. If they have grown many, only those that were asked for lately are
    /// taken, under other numbers. These can then only be read: see `contains`.
    SituationSets handOver();

    std::size_t vertexCount() const { return m_vertexCount; }

    Set only(const Situation& situation);
    Set unite(Set a, Set b) { return join(Operation::Unite, a, b); }
    Set intersect(Set a, Set b) { return join(Operation::Intersect, a, b); }
    Set subtract(Set a, Set b) { return join(Operation::Subtract, a, b); }
    /// Those in which the rule holds.
    Set where(Set set, int rule) { return apply(Operation::Where, set, rule); }
    /// Those in which it does not.
    Set except(Set set, int rule) { return apply(Operation::Except, set, rule); }
    /// What the rule makes of them.
    Set after(Set set, int rule) { return apply(Operation::After, set, rule); }
    /// The situations of which the rule makes one of these.
    Set before(Set set, int rule) { return apply(Operation::Before, set, rule); }
    Set having(Set set, int latch, const std::function<bool(LatchValue)>& accepts);

    // Threads may share these two.
    bool contains(Set set, const Situation& situation) const;
    /// Of a set that is not empty, one with as many latches at 0 as the order of the latches allows.
    Situation least(Set set) const;

private:
    enum class Operation : std::uint8_t { Unite, Intersect, Subtract, Where, Except, After, Before };
    struct Branch {
        LatchValue value = 0;
        Set rest = none;

        bool operator==(const Branch&) const = default;
    };
    /// Its branches are sorted by value, and none leads to `none`.
    struct Vertex {
        int first = 0;
        int count = 0;
        /// For a latch that the set leaves out: that set, as the only branch.
        Set skipping = none;
    };
    struct Slot {
        std::uint32_t hash = 0;
        Set set = none;
    };
    struct Memo {
        int a = 0;
        int b = 0;
        Set result = none;
        Operation operation = Operation::Unite;
        /// The value of `m_generation` when it was last asked for.
        std::uint8_t generation = 0;
        /// How many of a rule's clauses were left.
        std::uint16_t clauses = 0;
    };
    /// Where every path ends. All further latches are 0.
    static constexpr Set whole = 1;

    /// Past all latches for `none` and `whole`.
    int latchOf(Set set) const { return static_cast<int>(m_cells[set].value); }
    std::span<const Branch> branchesOf(Set set) const { return m_cells.items().subspan(set + 1, m_cells[set].rest); }
    /// For the set's own latch, or an earlier one.
    Vertex vertexOf(Set set, int latch) const
    {
        return latchOf(set) == latch ? Vertex{set + 1, m_cells[set].rest} : Vertex{0, 1, set};
    }
    Branch branchOf(const Vertex& vertex, int index) const
    {
        return vertex.skipping != none ? Branch{0, vertex.skipping} : m_cells[vertex.first + index];
    }
    Set add(int latch, std::span<const Branch> branches);
    /// Takes the branches from `m_scratch`, from `start` on. It often comes to an operand, and that saves looking it
    /// up.
    Set make(int latch, std::size_t start, Set likely = none, Set other = none);
    static std::uint32_t hashOf(int latch, std::span<const Branch> branches);
    /// Makes `m_byHash` anew.
    void index(std::span<const Slot> slots, std::size_t size);
    /// With what the answers of the latest generations need: of this one, and of as many more as fit.
    SituationSets compacted(std::size_t most) const;
    void push(LatchValue value, Set rest);
    Memo& memoFor(Operation operation, int a, int b);
    /// The slot of `m_answers` that has this question, or else a free one.
    Memo& answerTo(Operation operation, int a, int b);
    Set keep(const Memo& answer);
    Set join(Operation operation, Set a, Set b);
    Set combine(Operation operation, Set a, Set b);
    Set apply(Operation operation, Set set, int rule);
    /// `clauses` are the last few of the rule.
    Set transform(Operation operation, Set set, int rule, std::span<const Clause> clauses);

    const RuleTable* m_rules;
    /// A set's number is the index of a cell with its latch and the count of its branches. Those follow it, so that one
    /// fetch from memory brings all.
    AppendOnly<Branch> m_cells;
    std::size_t m_vertexCount = 0;
    /// The size of a situation.
    std::size_t m_latchCount = 0;
    std::vector<Branch> m_scratch;
    /// Open addressing, with `none` in the free slots. The size is a power of two.
    std::vector<Slot> m_byHash{1024};
    /// A result is kept until another takes its slot. The size is a power of two.
    std::vector<Memo> m_memos{1024};
    /// What has been made of whole sets, which is asked again long after a memo has lost its slot. Open addressing,
    /// with `none` for `a` in the free slots. The size is a power of two.
    std::vector<Memo> m_answers{1024};
    std::size_t m_answerCount = 0;
    std::uint8_t m_generation = 0;
};

} // namespace brushwalk::surveying
