#pragma once

#include "editor/survey/Graph.h"
#include "editor/survey/Settling.h"

namespace brushwalk::surveying {

struct CachedNode;

/// Where some moves from a node led, ready to be entered into the graph.
struct Arrival {
    /// Its end is `noNode` while the key is new. Its rule is numbered only if it comes from the cache.
    Edge edge;
    /// False for moves that showed only what they depend on.
    bool leadsSomewhere = true;
    /// With the clauses that the first node's context implies left out.
    Rule rule;
    SharedSituation before;
    SharedSituation after;
    /// Set where the rule sets something.
    std::unique_ptr<const Activity> settled;
    Key key;
    Vec3 heading{0};
    /// Set if it comes from the cache, which has the state.
    CachedNode* cached = nullptr;
    /// It is entered later: see `TaskCache::awaitedBy`.
    bool isEarly = false;
    // Only for a new key.
    std::shared_ptr<const State> state;
    std::vector<int> context;
    std::shared_ptr<const Window> window;

    std::vector<Id> worked;
    std::vector<Id> stoppedBy;
    std::vector<Id> stalled;
    /// The parts that stir at times, and that a jump, a fall or a throw came to from afar.
    std::vector<Id> overflown;
    /// What the moves set going; empty if they activated nothing.
    std::vector<Stir> stirs;
    std::vector<Id> causes;
    /// The logic never comes to rest from here.
    bool isRestless = false;

    /// The player has waited in a mover's way on purpose.
    bool holdsUp() const { return edge.move.kind == Move::Kind::Wait && edge.move.part != noId && !stalled.empty(); }
};

bool anyFinishes(std::span<const Arrival> arrivals, Edge::Finish finish);

/// The node for an arrival at a new key, from which it takes the context.
Node nodeAfter(Graph& graph, Arrival& arrival, int parent, Id spawn);

/// A node, in one of the situations in which it is reached.
struct Departure {
    int node = noNode;
    SharedSituation situation;
};

/// Makes moves from a node, and works out what they depended on and where they led.
class Traveller {
public:
    /// A departure without a node is from a spawn, where the bot already is.
    Traveller(Bot& bot, const Graph& graph, const LatchExamples& examples, Departure departure);

    const Departure& departure() const { return m_departure; }
    const State& state() const { return m_imposed ? *m_imposed : *m_node.state; }

    /// Puts the bot into the node's state, with no trail.
    void begin();
    /// After the bot's moves, the first of which was `move`. `mark` may refine the key. After a death it makes another
    /// move, and so overwrites the bot's outcome.
    Arrival arrive(const Move& move, const std::function<void(Key&)>& mark = {}, Id errand = noId);
    /// After the landing at a spawn: keeps all that is under way, wherever that is. Empty if nothing is.
    std::optional<Arrival> arriveInTime(const Move& move);
    /// At a place from which a flight gets to the part: keeps all that is under way, if that stirs still.
    Arrival arriveAtLaunch(const Move& move, const Part& part);
    /// Waits until all has settled, without simulating that. Only for a body that nothing under way can touch.
    Arrival waitOut();
    /// For a move that meets nothing, and so need not be simulated. Empty unless it ends at a known node.
    std::optional<Arrival> glide(const Move& move, const Vec3& end, Key key) const;

private:
    void followLogic(Arrival& arrival, std::vector<int>& reads, std::optional<Settling>& settling) const;
    /// Null if the bot's state is as good as settled.
    std::unique_ptr<Window> windowAt(const Arrival& arrival, const Settling& settling, Id errand) const;
    void noteTime(Window& window, const Arrival& arrival, const Settling& settling) const;
    void addContext(Arrival& arrival, const State& state, const std::optional<Settling>& settling, Id errand,
                    std::vector<int>& reads) const;
    void addTrail(Arrival& arrival, std::vector<int>& reads) const;
    void addOverflown(Arrival& arrival) const;
    void addRule(Arrival& arrival, std::vector<int> reads) const;

    Bot& m_bot;
    const SurveyWorld& m_level;
    const Graph& m_graph;
    Departure m_departure;
    const Node& m_node;
    /// The node's state in another situation than its own.
    std::optional<State> m_imposed;
    bool m_carriesAll = false;
    /// During `arriveAtLaunch`.
    const Part* m_flownTo = nullptr;
};

/// The zone around a part in which an errand to it goes on.
Bounds errandZone(const SurveyWorld& level, const Part& part);
/// The region in which a part has a say in the moves from a position.
Bounds surroundingsOf(const SurveyWorld& level, const Vec3& position);

} // namespace brushwalk::surveying
