#pragma once

#include "editor/survey/Bot.h"

#include <deque>
#include <memory_resource>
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
    /// A push or a teleporter keeps it in the air.
    Tumbling,
    /// It dies wherever it respawns.
    Dying,
};

/// States with equal keys count as one, and only the first of them is explored from.
struct Key {
    /// It has stopped just short of a volume.
    static constexpr int brink = -2;
    /// It stands in one of the `Clearings`, whose middle the cell is at.
    static constexpr int clearing = -3;
    /// It is where a part is in sight and in reach, as it is not from the cell's own node.
    static constexpr int vantage = -4;
    /// A runner waits for it to get out of the way.
    static constexpr int pinned = -5;

    glm::ivec3 cell{0};
    Stance stance = Stance::Standing;
    /// The cell is one of `SurveyWorld::wideCell`.
    bool isWide = false;
    /// What the mover underfoot is doing.
    std::uint8_t phase = 0;
    /// For the mouth of an opening, which way that leads; `brink`; `clearing`; `vantage`; `pinned`; or -1.
    int opening = -1;
    Id ground = noId;
    /// A hash of what the parts around it are doing; 0 where none has a say. Without it, a key is that of a place.
    std::uint64_t context = 0;

    Key place() const
    {
        Key key = *this;
        key.context = 0;
        return key;
    }
    /// How far apart the nodes of its kind are.
    double spacing(const SurveyWorld& level) const { return isWide ? level.wideCell() : level.airCell; }
    /// The player has no say in where the body is.
    bool isHelpless() const { return stance == Stance::Tumbling || stance == Stance::Dying; }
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

/// The body's position on the mover as that is drawn.
Vec3 spotOn(const Part& mover, const State& state);

struct KeyHash {
    std::size_t operator()(const Key& key) const;
};

struct Edge {
    enum class Kind : std::uint8_t {
        Move,
        /// The player dies, and is put at the edge's end.
        Respawn,
        /// The player dies, and play begins anew. The edge ends where it began.
        Restart,
        /// A pinned route gets from here to there. Only the whole route, from the spawn, shows that.
        Route,
    };

    /// How an errand ended.
    enum class Finish : std::uint8_t {
        Beside,
        /// It got past its target.
        Past,
        /// Its dash did not get past.
        TooLate,
        /// It was stopped on the way, with most of its time left.
        Baffled,
        /// Likewise, and only by moves that no part has a say in.
        Lost,
    };

    int to = noNode;
    bool jumped = false;
    Kind kind = Kind::Move;
    /// It was found while the start was explored, and not another spawn.
    bool isFromStart = true;
    /// It gets through a door that the player has just set closing for good, and would not half a second later.
    bool isRace = false;
    Finish finish = Finish::Beside;
    /// It ends with less time left than the state that it leads to has. The player could have been quicker.
    bool isLate = false;
    /// A number of the graph's rules. What the context of the edge's first node implies is left out.
    int rule = 0;
    /// A part on its way that is not always open to the player.
    Id gate = noId;
    /// Where the moves ended, which is in the cell of the node that they lead to.
    Vec3 end{0};
    Move move;
    /// The moves that follow the first, on an errand.
    std::vector<Move> errand;

    bool dies() const { return kind == Kind::Respawn || kind == Kind::Restart; }
    /// Whether a walk from the start, or from another spawn, can take it.
    bool isOpenFrom(bool start) const
    {
        return start ? isFromStart && (kind == Kind::Move || kind == Kind::Respawn) : kind == Kind::Move;
    }
};

/// An edge to another place that a run against a timer can take, as little of it as the search for such a run needs.
struct Stride {
    int from = noNode;
    /// Among the edges of `from`.
    int index = 0;
    /// The place that it leads to.
    int to = noNode;
    /// In units of running.
    float cost = 0;
};

/// As little of an edge as a pass over all of them needs. Side by side, they are fetched far sooner than whole edges.
struct Link {
    int from = noNode;
    int to = noNode;
    int rule = 0;
    bool dies = false;
};

/// What is under way at a node whose state does not last, such as one before a door that is about to shut.
struct Window {
    /// Those around that have yet to come to rest.
    std::vector<const Part*> parts;
    /// The parts whose activation opened it, by rising id. Others would have opened it at another time.
    std::vector<Id> causes;
    /// All that stirs for a while, wherever it is.
    std::vector<Id> timed;
    /// The part that an errand has led to, for as long as the body stays near it.
    Id errand = noId;
    /// A flight from here gets to one of the parts.
    bool isLaunch = false;
    /// The player has waited in a mover's way, so that is behind the rest.
    bool isStalled = false;
    /// A hash of how the parts are now that will be fired late. Two races may end alike if left alone, and yet differ.
    LatchValue headway = 0;
    /// Until the first of its parts comes to rest.
    int ticksLeft = 0;
    /// The last place at which the player had all the time in the world.
    Vec3 origin{0};
    /// What the player has changed the situation by since the window opened, which a quicker one may not have.
    std::set<Id> detours;

    bool isLaterThan(const Window& other) const { return ticksLeft + ticksPerSecond / 4 < other.ticksLeft; }
};

/// The four axes, and then the diagonals: diagonal 4 + n lies between axis n and the next axis.
inline constexpr std::array<Vec3, 8> compass{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}}};

/// A saved state, and what has been learnt from it.
struct Node {
    Key key;
    Vec3 position{0};
    std::shared_ptr<const State> state;
    /// One in which the node is reached, and which its state is in once that has settled.
    SharedSituation situation;
    /// The latches that have the same value in every situation in which the node is reached, by rising number.
    std::vector<int> context;
    /// Null for a state that lasts.
    std::shared_ptr<const Window> window;
    /// The move that led to this state from the parent's or, without a parent, from the spawn.
    int parent = noNode;
    Move via;
    /// Those moves, from the spawn on, lead here without any waiting for parts.
    bool hasPlainPath = true;
    /// It has a window that only a race has opened.
    bool isRaced = false;
    Id spawn = noId;
    /// The next node of the same place.
    int twin = noNode;
    /// The direction of the tight gap that it came through, which may lie across the grid.
    Vec3 heading{0};
    std::pmr::vector<Edge> edges;
    /// As in a `Trail`, of all its moves.
    std::vector<Id> worked;
    std::vector<Id> stoppedBy;
    std::vector<Id> stalled;
    /// A bit for each point of the `compass`, and for its heading both ways.
    std::uint16_t blocked = 0;
    std::uint16_t dropped = 0;
    bool touchesGoal = false;
    /// One of its edges `dies`.
    bool hasDeath = false;
    bool isSpawn = false;
    bool searchedHard = false;
};

class Graph {
public:
    explicit Graph(const RuleTable& rules = {}) : m_store(std::make_unique<Store>()) { m_store->rules = rules; }

    /// With rules of its own.
    Graph copy() const;

    int size() const { return static_cast<int>(m_store->nodes.size()); }
    const Node& operator[](int node) const { return m_store->nodes[node]; }
    Node& operator[](int node) { return m_store->nodes[node]; }
    const std::pmr::deque<Node>& nodes() const { return m_store->nodes; }
    /// The first node of the same place.
    int placeOf(int node) const { return m_spots[node].place; }
    const Vec3& positionOf(int node) const { return m_spots[node].position; }
    bool isClearing(int node) const { return m_spots[node].isClearing; }
    bool hasWindow(int node) const { return m_spots[node].hasWindow; }
    /// One for each edge.
    std::span<const Link> links() const { return m_links; }
    /// Whether any node of the place is without a window.
    bool lasts(int place) const;
    /// Those of all the nodes of a place.
    std::span<const Stride> stridesFrom(int place) const { return m_store->strides[place]; }
    const Edge& edgeOf(const Stride& stride) const { return (*this)[stride.from].edges[stride.index]; }
    /// In units of running, without any wait before it.
    double costOf(const SurveyWorld& level, int from, const Edge& edge) const;
    void addEdge(const SurveyWorld& level, int from, const Edge& edge);
    /// `noNode` when no state has that key.
    int find(const Key& key) const;
    /// The first node at the key's place, whatever its context; `Node::twin` leads to the others.
    int findPlace(const Key& key) const;
    /// The key, or a narrow one in its place if a wall parts the position from the node that has its wide cell.
    /// A state also gets a key of its own if that node's window began otherwise, or it is on another deck of a runner.
    Key resolved(const SurveyWorld& level, Key key, const Vec3& position, const Activity& activity,
                 const Window* window) const;
    /// For a node that is to be added.
    std::pmr::vector<Edge> noEdges() { return std::pmr::vector<Edge>(&m_store->pool); }
    int add(Node node);
    RuleTable& rules() { return m_store->rules; }
    const RuleTable& rules() const { return m_store->rules; }

    // Each of these has an entry for every node. They go by the moves alone, whatever those need, and without dying.
    std::vector<bool> reachedWithoutJumping(const SurveyWorld& level) const;
    std::vector<bool> leadingToSpawn() const;
    /// The nodes from which a wanted one can be reached, and those themselves.
    std::vector<bool> leadingTo(const std::function<bool(int node)>& isWanted) const;

private:
    /// What a search asks about each edge's end. Side by side, they are fetched far sooner than whole nodes.
    struct Spot {
        Vec3 position{0};
        int place = noNode;
        bool isClearing = false;
        bool hasWindow = false;
    };

    /// It stays where it is when the graph is moved.
    struct Store {
        /// An update makes and drops a whole graph. On the common heap its pieces would lie scattered among the cached
        /// moves, which slows every pass over them.
        std::pmr::unsynchronized_pool_resource pool{
            {.max_blocks_per_chunk = 1024, .largest_required_pool_block = 8192}};
        std::pmr::deque<Node> nodes{&pool};
        std::pmr::vector<std::pmr::vector<Stride>> strides{&pool};
        std::pmr::unordered_map<Key, int, KeyHash> byPlace{&pool};
        RuleTable rules;
    };

    std::unique_ptr<Store> m_store;
    std::vector<Spot> m_spots;
    std::vector<Link> m_links;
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
    /// The one in which the moves were made.
    SharedSituation situation;
};

} // namespace brushwalk::surveying
