#pragma once

#include "editor/survey/Task.h"
#include "editor/survey/live/Invalidation.h"

namespace brushwalk::surveying {

/// Lets a survey explore as if from nothing, and yet simulate only the tasks that an edit may have changed.
class TaskCache {
public:
    /// Drops what the change may have made untrue, and readies the rest for a survey of `after`.
    void follow(const SurveyWorld& after, const WorldChange& change, const Features::Changes& features,
                const RuleTable& rules);

    /// Call it for each new node before it is added. It may put the state of an earlier survey in the place of its own.
    void adopt(const SurveyWorld& level, Node& node, CachedNode* cached, const Placement& start,
               const LatchExamples& examples, int index);
    /// For one between two states that last.
    void noteEdge(int from) { ++m_blocks[m_blockOfNode[from]].edges; }

    /// Exploring has come to its end, so what it has not reached is cut off.
    void noteEnd() { ++m_surveysEnded; }

    /// These tasks are next, and know of the edges so far.
    void beginWave(std::span<const Task> tasks);
    /// Null unless the task is known to come to the same again.
    std::shared_ptr<const CachedTask> find(const Task& task, const Briefing& briefing, bool fromStart) const;
    /// Empty if a state in which time matters would now be another than it leads to. Ask it just before entering it.
    std::optional<Expansion> recall(const CachedTask& cached, const Task& task, const RuleTable& rules) const;
    /// For a task that has just been simulated.
    std::int64_t newSerial() { return ++m_serials; }
    /// Call it before entering what a task has found, and `store` after.
    void beginEntering(const Task& task, std::int64_t serial) { m_entering = {m_byNode[task.departure.node], serial}; }
    void store(const Task& task, const Expansion& expansion, const SurveyWorld& level, Graph& graph, bool fromStart);

    /// The window that the arrival would be the first to get to, if the task that made its state is still to come; or
    /// null. Any edit shifts the order of exploring a little. If the first to arrive gave a window its time, all the
    /// windows behind it would have to be simulated again.
    CachedNode* awaitedBy(const Arrival& arrival, const Task& task, const SurveyWorld& level, const Graph& graph);
    /// The task that made its state is not going to come.
    static void stopAwaiting(CachedNode& cached);

private:
    struct ContextHash {
        std::size_t operator()(const Key& key) const { return KeyHash()(key) ^ key.context; }
    };
    /// The nodes within a few dozen cells.
    struct Block {
        Bounds bounds;
        std::int64_t edges = 0;
        std::int64_t edgesKnown = 0;
    };

    /// Erases the nodes without any state, and all that points at them.
    void eraseBlanks();
    bool knowsNoMoreWays(const CachedTask& cached) const;
    std::int64_t edgesKnownIn(const Bounds& region) const;

    /// They never move, so they can point at each other.
    std::unordered_map<Key, CachedNode, ContextHash> m_nodes;
    EditHistory m_history;
    int m_surveysEnded = 0;
    std::int64_t m_serials = 0;
    /// The last of the earlier surveys.
    std::int64_t m_serialsBefore = 0;
    /// The task whose arrivals are being entered.
    Maker m_entering;
    /// The bit of the latest edit, if it has one.
    EditSet m_edit = 0;

    // Of the present survey.
    std::vector<CachedNode*> m_byNode;
    std::vector<Block> m_blocks;
    std::unordered_map<Key, int, KeyHash> m_blockNumbers;
    std::vector<int> m_blockOfNode;
};

} // namespace brushwalk::surveying
