#pragma once

#include "editor/survey/Arrival.h"

namespace brushwalk::surveying {

/// A bit for each of the latest edits that could yet be undone.
using EditSet = std::uint32_t;

/// What came of a task. It holds for as long as nothing that it depended on is edited, whether or not its node is
/// reached.
struct CachedTask {
    /// What few arrivals have.
    struct Logic {
        std::vector<Id> worked;
        std::vector<Id> stoppedBy;
        std::vector<Id> stalled;
        std::vector<Id> overflown;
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
    /// A hash of what else it depends on: the node's heading, and the spawn for a death.
    std::uint64_t circumstances = 0;
    bool dies = false;
    /// For an errand that failed: how many edges there were in its region to find a way by.
    std::optional<std::int64_t> edgesKnown;
    /// No other has the same.
    std::int64_t serial = 0;
    /// It holds only while this is empty.
    EditSet suspendedBy = 0;
    /// How often it has been checked against an edit since it was last of use.
    int idle = 0;
    /// Around where a part or a volume could have a say in it.
    Bounds region;
    // As in an `Expansion`.
    Bounds perchesSought;
    Bounds mouthsSought;
    std::vector<Bounds> footprint;
    std::vector<Step> steps;
    std::vector<Witness> witnesses;
    std::vector<const CachedNode*> spared;
    std::uint16_t blocked = 0;
    std::uint16_t dropped = 0;
    bool touchesGoal = false;
};

/// What an edit of brushes must come near, undo or outlast to change anything of a node or its tasks.
struct Exposure {
    Bounds extent = Bounds::none();
    EditSet awaited = 0;
};

/// The task that led to a state.
struct Maker {
    CachedNode* from = nullptr;
    std::int64_t serial = 0;
};

/// The state that stands for a key in every survey, so that what was found from it still holds.
struct CachedNode {
    Key key;
    /// Null once an edit has come near it.
    std::shared_ptr<const State> state;
    SharedSituation situation;
    std::vector<int> context;
    std::shared_ptr<const Window> window;
    Maker maker;
    /// In the present survey, only simulated moves have led to it from where an edit was made.
    bool isBehindEdit = false;
    std::vector<std::shared_ptr<CachedTask>> tasks;
    /// In the present survey; `noNode` while that has not reached it.
    int node = noNode;
    /// How many surveys had come to their end when one last reached it.
    int lastReached = 0;
    /// Earlier states of this key with their tasks, each of which waits for the undoing of its `suspendedBy`.
    std::vector<CachedNode> shelved;
    EditSet suspendedBy = 0;
    /// Empty while it is not known.
    std::optional<Exposure> exposure;
};

} // namespace brushwalk::surveying
