#pragma once

#include "editor/survey/Task.h"
#include "editor/survey/live/WorldChange.h"

namespace brushwalk::surveying {

/// What came of a task. It holds for as long as nothing in its region is edited, whether or not its node is reached.
struct CachedTask {
    /// What few arrivals have.
    struct Logic {
        std::vector<Id> worked;
        std::vector<Id> stoppedBy;
        std::vector<Id> stalled;
        std::vector<Id> causes;
        std::vector<Stir> stirs;
    };
    struct Step {
        Edge edge;
        Vec3 heading{0};
        /// Null for one that led to no node.
        CachedNode* to = nullptr;
        bool leadsSomewhere = true;
        bool hasWindow = false;
        bool isRestless = false;
        std::unique_ptr<Logic> logic;
    };

    std::uint64_t signature = 0;
    /// A hash of what else it depends on: the spawn for a death, and the known ways for an errand that failed.
    std::uint64_t circumstances = 0;
    bool dies = false;
    bool seeksWay = false;
    /// No other has the same.
    std::int64_t serial = 0;
    Bounds region;
    std::vector<Step> steps;
    std::vector<Witness> witnesses;
    std::vector<const CachedNode*> spared;
    std::uint16_t blocked = 0;
    std::uint16_t dropped = 0;
    bool touchesGoal = false;
};

/// The state that stands for a key in every survey, so that what was found from it still holds.
struct CachedNode {
    Key key;
    /// Null once an edit has come near it.
    std::shared_ptr<const State> state;
    SharedSituation situation;
    std::vector<int> context;
    std::shared_ptr<const Window> window;
    Vec3 heading{0};
    /// The serial of the task that led to the state.
    std::int64_t maker = 0;
    std::vector<std::shared_ptr<CachedTask>> tasks;
    /// In the present survey; `noNode` while that has not reached it.
    int node = noNode;
};

/// Lets a survey explore as if from nothing, and yet simulate only the tasks that an edit may have changed.
class TaskCache {
public:
    /// Drops what the change may have made untrue, and readies the rest for a survey of `after`.
    void follow(const SurveyWorld& after, const WorldChange& change, const RuleTable& rules);

    /// Call it for each new node before it is added. It may put the state of an earlier survey in the place of its own.
    void adopt(Node& node, CachedNode* cached, const Placement& start, const LatchExamples& examples, int index);
    void noteEdge(int from) { ++m_blocks[m_blockOfNode[from]].edges; }

    /// Null unless the task is known to come to the same again.
    std::shared_ptr<const CachedTask> find(const Task& task, const Graph& graph, bool fromStart) const;
    /// Empty if a state in which time matters would now be another than it leads to. Ask it just before entering it.
    std::optional<Expansion> recall(const CachedTask& cached, const Task& task, const RuleTable& rules);
    /// Call it before entering what a task has just found, and `store` after.
    void beginStoring() { m_entering = ++m_serials; }
    void store(const Task& task, const Expansion& expansion, const SurveyWorld& level, Graph& graph, bool fromStart);

private:
    struct ContextHash {
        std::size_t operator()(const Key& key) const { return KeyHash()(key) ^ key.context; }
    };
    /// The nodes within a few dozen cells.
    struct Block {
        Bounds bounds;
        std::int64_t edges = 0;
    };

    std::uint64_t circumstancesOf(const CachedTask& cached, const Node& node, bool fromStart) const;

    /// None is ever erased, so they can point at each other.
    std::unordered_map<Key, CachedNode, ContextHash> m_nodes;
    std::int64_t m_serials = 0;
    /// The serial of the task whose arrivals are being entered.
    std::int64_t m_entering = 0;

    // Of the present survey.
    std::vector<CachedNode*> m_byNode;
    std::vector<Block> m_blocks;
    std::unordered_map<Key, int, KeyHash> m_blockNumbers;
    std::vector<int> m_blockOfNode;
};

} // namespace brushwalk::surveying
