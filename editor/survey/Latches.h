#pragma once

#include "editor/survey/Situation.h"
#include "runtime/map/Map.h"
#include "runtime/parts/Activity.h"

namespace brushwalk::surveying {

/// The lasting values of a level that can have a say in where the player gets: a door that stays open, a count, a spent
/// trigger, a flag, an item, the checkpoint. It never changes, so threads share it.
class Latches {
public:
    /// What a latch of a part stands for.
    struct Lasting {
        /// A runner's clock is the time on its track.
        PartState state;
        bool on = true;
        std::vector<int> spentOutputs;
    };

    static constexpr int noLatch = -1;

    /// `cell` is the size of the survey's cells. The latches of `former` keep their numbers, and those that have gone
    /// stay 0.
    Latches(const Map& map, const EntityGraph& entityGraph, double cell, const Latches* former);

    int size() const { return static_cast<int>(m_latches.size()); }
    int latchOf(const Part& part) const { return traitsOf(part).latch; }
    int countLatchOf(const Part& part) const { return traitsOf(part).countLatch; }
    bool isInUse(int latch) const { return latch < size() && m_latches[latch].isInUse; }
    /// Whether all that is known here of the part is as it is in `former` of `was`.
    bool treatsAlike(const Part& part, const Latches& former, const Part& was) const;
    int checkpointLatch() const { return m_checkpointLatch; }
    /// Null for a plain latch: how many of an item are held, how far a counter has counted, or the checkpoint.
    const Part* partOf(int latch) const { return m_latches[latch].part; }
    /// Those of the part's own state, without what it needs.
    const std::vector<int>& latchesAt(const Part& part) const { return traitsOf(part).direct; }
    /// Appends those that decide what the part does now. Of its needs, one that does not hold decides alone.
    void read(const Part& part, const Activity& activity, std::vector<int>& reads) const;
    void read(const LogicStep& step, const Activity& after, std::vector<int>& reads) const;
    /// The clause for a move between two situations, widened to all the counts for which it would go the same way.
    Clause clauseFor(int latch, const Situation& before, const Situation& after) const;

    /// Whether it has a say in where the player gets, by itself or through others.
    bool isRelevant(const Part& part) const { return traitsOf(part).isRelevant; }
    /// Whether it can block, carry, throw or kill in a way that depends on its state. A button's short way does not
    /// count.
    bool isPhysical(const Part& part) const { return traitsOf(part).isPhysical; }
    /// Whether it is a door that opens for whoever comes and closes again, and so is no obstacle.
    bool obliges(const Part& part, const Activity& activity) const;
    /// Whether the use key activates it only because nothing at all would. The survey leaves it alone.
    bool isCheat(const Part& part) const { return traitsOf(part).isCheat; }
    /// Whether the source is the physical part itself, or is wired to it through any others.
    bool leadsTo(Id source, const Part& part) const { return traitsOf(part).upstream.contains(source); }
    /// Whether the part can meet the box while all is at rest. Between its stops, a lift has no say.
    bool mayRestIn(const Part& part, const Bounds& box) const
    {
        return std::ranges::any_of(traitsOf(part).haunts, [&](const Bounds& haunt) { return haunt.meets(box); });
    }
    /// As `mayRestIn`, for a swimmer, which gets round a harmless runner wherever that is on its way.
    bool mayHinder(const Part& part, const Bounds& box) const
    {
        const bool passesBy = isPeriodic(part) && part.blocked != Part::Blocked::Crush && !part.toggles &&
                              !part.isClosable && part.needs.empty() && part.track.spin == 0;
        return passesBy ? part.dormant && traitsOf(part).haunts.front().meets(box) : mayRestIn(part, box);
    }
    /// A runner that goes round for ever.
    bool isPeriodic(const Part& part) const { return traitsOf(part).isPeriodic; }
    /// One of those that waits for ever, and does no harm, where it cannot push the player aside.
    bool canPin(const Part& part) const
    {
        return isPeriodic(part) && part.blocked == Part::Blocked::Wait && part.killsAfter == 0;
    }
    /// At how many moments of its round a runner is stopped. Where it stays for good matters more.
    int stopsOf(const Part& part) const { return traitsOf(part).stops; }
    /// The ticks within which any activity comes to rest, unless it has a ring.
    int longestSettling() const { return m_longestSettling; }

    static bool isTouchedGoal(LatchValue value) { return (value & 2U) != 0; }
    static bool isTakenItem(LatchValue value) { return (value & 2U) != 0; }

    /// Of an activity that has come to rest.
    Situation situationOf(const Activity& activity) const;
    static Lasting lastingOf(const Part& part, const Activity& activity);
    void setPlain(Activity& activity, int latch, LatchValue value) const;

private:
    struct Latch {
        const Part* part = nullptr;
        ItemName item;
        const Part* counter = nullptr;
        /// For a count: the values at which something changes.
        std::set<LatchValue> thresholds;
        /// The hash of the part's state as play begins.
        std::uint64_t initial = 0;
        bool isInUse = true;
    };
    struct Traits {
        int latch = noLatch;
        int countLatch = noLatch;
        int stops = 0;
        std::vector<int> direct;
        /// For each of its needs.
        std::vector<std::vector<int>> needed;
        std::set<Id> upstream;
        std::vector<Bounds> haunts;
        bool isRelevant = false;
        bool isPhysical = false;
        bool mayOblige = false;
        bool isCheat = false;
        bool isPeriodic = false;

        bool operator==(const Traits&) const = default;
    };

    const Traits& traitsOf(const Part& part) const { return m_traits[m_graph.indexOf(part)]; }
    std::vector<bool> relevantParts(const Map& map) const;
    void traceWiring();
    void addLatches(const std::vector<bool>& relevant, const std::vector<bool>& lasts);
    int place(const std::string& name, Latch latch);
    std::uint64_t hashOf(const Part& part, const Activity& activity) const;

    const EntityGraph& m_graph;
    double m_cell;
    std::vector<Traits> m_traits;
    std::vector<Latch> m_latches;
    /// By a name for what each stands for.
    std::map<std::string, int> m_numbers;
    int m_checkpointLatch = noLatch;
    int m_longestSettling = 0;
};

/// Remembers what the values of latches stand for, so that a state can be put into any situation that has come up.
class LatchExamples {
public:
    LatchExamples(const Latches& latches, const Activity& atStart);

    /// Takes over those of an earlier version of the level, but for the latches that have changed.
    void adopt(const LatchExamples& former, const std::vector<bool>& isChanged);

    /// Takes the values that the rule sets from an activity that has them.
    void remember(const Rule& rule, const Activity& settled);
    /// Changes the latches in which the two situations differ.
    void impose(Activity& activity, const Situation& from, const Situation& to) const;
    /// Of a part's latch: each value that has come up, with the part's state.
    std::map<LatchValue, PartState> statesOf(int latch) const;

private:
    const Latches* m_latches;
    std::map<std::pair<int, LatchValue>, Latches::Lasting> m_examples;
};

} // namespace brushwalk::surveying
