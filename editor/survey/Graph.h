#pragma once

#include "editor/survey/Bot.h"

#include <deque>
#include <unordered_map>

namespace brushwalk::surveying {

inline constexpr int noNode = -1;

enum class Stance : std::uint8_t {
    Standing,
    Swimming,
    Climbing,
    /// It hangs between steep faces, or is inside a solid.
    Wedged,
    Flying,
};

/// States with equal keys count as one place, and only the first of them is explored from.
struct Key {
    glm::ivec3 cell{0};
    Stance stance = Stance::Standing;
    /// The cell is one of `SurveyWorld::wideCell`.
    bool isWide = false;
    /// What the mover underfoot, or the one waited for, is doing.
    std::uint8_t phase = 0;
    /// The opening at whose mouth it stands, or -1.
    int opening = -1;
    Id ground = noId;
    Id awaited = noId;
    /// The part that was activated from afar, for as long as the body stays near that part.
    Id errand = noId;

    /// The key of a body that stands on the static world.
    static Key standingAt(const SurveyWorld& level, const Vec3& position);
    /// The key of a body that swims or flies.
    static Key afloatAt(const SurveyWorld& level, const Vec3& position, Stance stance);
    static Key of(const Bot& bot);
    bool operator==(const Key&) const = default;
};

/// A move of about one cell along each axis whose step is 1 or -1. It ends well inside the next cell: a body stops a
/// hair short of its target, and from a cell's very edge a stride of just one cell would never leave it.
Vec3 strideToNextCell(const Vec3& position, const Vec3& steps, double size);

struct KeyHash {
    std::size_t operator()(const Key& key) const;
};

struct Edge {
    int to = noNode;
    bool jumped = false;
    Move move;
};

/// A saved state, and what has been learnt from it.
struct Node {
    Key key;
    Vec3 position{0};
    /// Dropped once exploring is over.
    std::unique_ptr<const State> state;
    /// The moves that lead to exactly this state from the parent's or, without a parent, from the spawn.
    int parent = noNode;
    std::vector<Move> via;
    Id spawn = noId;
    /// The direction of the tight gap that it came through, which may lie across the grid.
    Vec3 heading{0};
    std::vector<Edge> edges;
    /// A bit for each of the Scout's directions.
    std::uint16_t blocked = 0;
    std::uint16_t dropped = 0;
    /// A move from here ends play in this spot: by dying, or out of the world.
    bool hasExit = false;
    bool touchesGoal = false;
    bool isSpawn = false;
    bool searchedHard = false;
};

class Graph {
public:
    int size() const { return static_cast<int>(m_nodes.size()); }
    const Node& operator[](int node) const { return m_nodes[node]; }
    Node& operator[](int node) { return m_nodes[node]; }
    const std::deque<Node>& nodes() const { return m_nodes; }
    /// `noNode` when no state has that key.
    int find(const Key& key) const;
    /// The key, or a narrow one in its place if a wall parts the position from the node that has its wide cell.
    Key resolved(const SurveyWorld& level, Key key, const Vec3& position) const;
    int add(Node node);

    // Each of these has an entry for every node.
    std::vector<bool> reachedWithoutJumping(const SurveyWorld& level) const;
    std::vector<bool> leadingToSpawn() const;
    /// The nodes from which a wanted one can be reached, and those themselves.
    std::vector<bool> leadingTo(const std::function<bool(int node)>& isWanted) const;

private:
    std::deque<Node> m_nodes;
    std::unordered_map<Key, int, KeyHash> m_byKey;
};

/// Moves that showed something when they were made from a node.
struct Witness {
    enum class Kind : std::uint8_t { Hole, Snag, Landmark };

    Kind kind = Kind::Hole;
    int node = noNode;
    std::vector<Move> moves;
    Vec3 position{0};
    /// A landmark's index, or a lip's brush.
    Id subject = noId;
    /// How far a lip stands out.
    double size = 0;
    bool jumped = false;
    /// The spawn that was being explored from.
    Id spawn = noId;
};

} // namespace brushwalk::surveying
