#pragma once

#include "editor/survey/Features.h"
#include "editor/survey/Flow.h"
#include "editor/survey/Rounds.h"

#include <queue>

namespace brushwalk::surveying {

/// The bot steers in only a few ways. This floods the air downwards from the top of each jump, throw and fall from the
/// start, a cell at a time, with the crouched body. It meets movers at their best moments, and hops on from them.
class Airspace {
public:
    Airspace(const SurveyWorld& level, const Features& features)
        : m_level(level), m_features(features), m_body(level.fixedBody(true)), m_rounds(level)
    {
    }

    /// From the nodes that the flow has reached since the last call: moves that put the body on each floor, mover,
    /// ladder or water that a path no longer than the flight leads to, where that would be in a new situation. Each
    /// flow must have begun with the sets of the one before.
    std::vector<std::pair<int, Move>> takeDue(const Graph& graph, Flow& flow);

private:
    struct Launch {
        int node = noNode;
        Vec3 top{0};
        double speed = 0;
        /// Seconds until the top.
        double rise = 0;
        Flow::Set situations = SituationSets::none;
        /// The first mover on its way that is not always as it was taken to be.
        const Part* mover = nullptr;
        /// It is only a way onto that one, which is there for a while.
        bool isTimed = false;
    };
    struct Visit {
        Vec3 position{0};
        std::size_t launch = 0;
        /// How far it has come on the plan, and how much further it could at this height.
        double gone = 0;
        double spare = 0;

        bool operator<(const Visit& other) const
        {
            return std::pair(position.y, spare) < std::pair(other.position.y, other.spare);
        }
    };
    /// The most that any flight in these situations has had to spare in a block.
    struct Record {
        Flow::Set situations = SituationSets::none;
        double spare = 0;
        int ticksLeft = 0;
    };

    Key blockOf(const Vec3& position, const Part* mover) const
    {
        return {.cell = glm::floor(position / m_level.cell), .ground = mover != nullptr ? mover->id : noId};
    }
    const State& startOf(const Launch& flight) const { return *(*m_graph)[flight.node].state; }
    /// Until the window of its node begins to close; 0 for a flight that depends on none.
    int ticksLeftFor(const Launch& flight) const
    {
        const Window* const window = (*m_graph)[flight.node].window.get();
        return window != nullptr && flight.mover != nullptr ? window->ticksLeft : 0;
    }
    bool covers(Flow::Set all, Flow::Set some) const;
    void launch(Launch flight, double gone = 0);
    Launch jumpAt(int node, const Vec3& position, bool climbs = false) const;
    void jumpFrom(int node);
    void jumpAtTimedFloors(int node);
    void goDownChutes(int from);
    void throwFrom(const Part& part, const std::vector<bool>& isNew);
    /// Whether another flight has been in the block with at least as much to spare.
    bool isOutdone(const Vec3& position, std::size_t launch, double spare) const;
    /// Empty if that is out of range, or outdone.
    std::optional<double> spareAt(const Vec3& position, std::size_t launch, double gone) const;
    void visit(const Vec3& position, std::size_t launch, double gone);
    /// A flight is followed no further where anything but `ignored` could act on it. With `lands`, a trigger does not
    /// count. The movers that it need not avoid are left in `m_met`.
    bool isActedOn(const Sweep& way, const Launch& flight, bool lands = false, const Part* ignored = nullptr);
    /// For a step at the top of a jump, which has to get out of the range of the mover underfoot.
    bool isHindered(const Visit& from, const Vec3& to);
    /// The launch with which a flight goes on once it has had to do with `m_met`.
    std::size_t amongMovers(std::size_t launch);
    /// Likewise, if each of them is out of the way at some time.
    std::optional<std::size_t> beyondMovers(std::size_t launch, const Sweep& way);
    void spreadFrom(const Visit& from);
    void fallFrom(const Visit& from);
    void hopOn(std::size_t launch, const Vec3& landing);
    bool survives(const Launch& flight, const Vec3& landing) const;
    void land(const Launch& flight, const Vec3& position, const Vec3& facing, const Part* deck = nullptr);

    const SurveyWorld& m_level;
    const Features& m_features;
    Body m_body;
    Rounds m_rounds;
    // These hold during `takeDue`.
    const Graph* m_graph = nullptr;
    Flow* m_flow = nullptr;
    BoxIndex m_nodeIndex;
    std::vector<std::pair<int, Move>> m_due;

    /// For each node, whether it has been launched from.
    std::vector<bool> m_isDone;
    std::deque<Launch> m_launches;
    std::priority_queue<Visit> m_open;
    std::unordered_multimap<Key, Record, KeyHash> m_records;
    /// By blocks of twice the width: the situations in which the body has been put there.
    std::unordered_map<Key, Flow::Set, KeyHash> m_landed;
    std::vector<const Part*> m_near;
    std::vector<const Part*> m_met;
};

} // namespace brushwalk::surveying
