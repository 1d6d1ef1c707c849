#include "editor/survey/Frontiers.h"

#include "editor/survey/Obstacles.h"
#include "editor/survey/Prospects.h"
#include "runtime/map/Text.h"

namespace brushwalk::surveying {
namespace {

/// In cells: less floor than this is trim.
constexpr double leastArea = 4;

/// A place of the body that a mover decides about.
struct Post {
    Vec3 position{0};
    /// It is on top of the mover, and not in its way.
    bool rides = false;
};

class FrontierFinder {
public:
    FrontierFinder(const ReachabilityGraph& reachability, std::span<const FloorPatch> floor)
        : m_reachability(reachability), m_level(*reachability.level), m_body(m_level.fixedBody(true)),
          m_reach(m_level.jumpRange(0) + 2 * m_level.cell)
    {
        std::vector<Bounds> boxes;
        for (const FloorPatch& patch : floor) {
            if (patch.access == Access::NotReached) {
                m_missed.push_back(&patch.polygon);
                boxes.push_back(boundsAround(patch.polygon));
            }
        }
        m_missedIndex = BoxIndex(std::move(boxes));
        for (const Node& node : reachability.graph.nodes()) {
            for (const Part* part : node.window ? std::span(node.window->parts) : std::span<const Part* const>()) {
                m_stirred.insert(part->id);
            }
            m_worked.insert(node.worked.begin(), node.worked.end());
            const Part* const ground = m_level.entityGraph().partOf(node.key.ground);
            m_hasFerry = m_hasFerry || (ground != nullptr && m_level.latches.isPeriodic(*ground));
        }
    }

    std::vector<std::string> run()
    {
        std::vector<const Part*> waiting;
        std::vector<const Part*> met;
        for (const Part& part : m_level.entityGraph().parts()) {
            if (takesTiming(part)) {
                (isSetGoing(part) ? met : waiting).push_back(&part);
            }
        }
        const std::size_t moving = met.size();
        std::vector<std::string> sentences;
        for (std::size_t next = 0; next < met.size(); ++next) {
            const Part& part = *met[next];
            // Most have no such floor near them, and that is quicker to tell.
            std::optional<Vec3> spot = missedBeyond(part, {});
            const bool leadsOn =
                std::ranges::any_of(waiting, [&](const Part* other) { return areNeighbours(part, *other); });
            if (next < moving && (spot || leadsOn)) {
                const std::vector<Post> approaches = approachesTo(part);
                if (approaches.empty()) {
                    continue;
                }
                spot = spot ? missedBeyond(part, approaches) : spot;
            }
            if (spot) {
                sentences.push_back("The floor at " + readable(glm::round(*spot) + 0.0) + " lies beyond " +
                                    m_level.nameOf(part.id) +
                                    ". The bot found no way there, but a player with better timing may. Pin a route "
                                    "that gets there or, if none "
                                    "is meant to, cover that floor with a forbidden volume.");
            }
            // One stepping stone leads to the next.
            const auto rest =
                std::ranges::stable_partition(waiting, [&](const Part* other) { return !areNeighbours(part, *other); });
            met.insert(met.end(), rest.begin(), rest.end());
            waiting.erase(rest.begin(), rest.end());
        }
        return sentences;
    }

private:
    static Bounds sweptBy(const Part& part) { return part.track.rangeOf(part.drawn); }

    bool areNeighbours(const Part& one, const Part& other) const
    {
        return m_level.isFloor(one) && m_level.isFloor(other) && sweptBy(other).meets(sweptBy(one).grown(m_level.cell));
    }

    bool isSetGoing(const Part& part) const
    {
        return m_level.latches.isPeriodic(part) || m_stirred.contains(part.id) ||
               std::ranges::any_of(openersOf(m_level, part),
                                   [&](const Part* opener) { return m_worked.contains(opener->id); });
    }

    /// An errand finds the best time for a door, unless it has to wait for a ferry on the way.
    bool takesTiming(const Part& part) const
    {
        if (!part.hasBody() || !m_level.latches.isPhysical(part) || part.firesWhenOpen ||
            !m_level.hasContents(part, m_level.player().contents | contents::ladder | contents::water) ||
            part.kind == Part::Kind::Monster || m_level.map.entity(part.id)->role() == Role::Actor) {
            return false;
        }
        return m_level.latches.isPeriodic(part) || m_level.isFloor(part) ||
               (m_hasFerry && part.kind == Part::Kind::Door && part.wait != endless);
    }

    /// Where the body is, were it on the part or in its way at some time, as near to the point as can be. Those
    /// that are too far for a jump either way are left out.
    std::vector<Post> postsNear(const Part& part, const Vec3& point) const
    {
        constexpr int moments = 8;
        std::vector<Post> posts;
        for (int moment = 0; moment <= moments; ++moment) {
            const Bounds box = part.track.poseAt(periodOf(part) * moment / moments).apply(part.drawn);
            const Vec3 inset = glm::min(box.size() * 0.49, Vec3{m_level.cell / 2 + 1});
            const Vec3 nearest = horizontal(glm::clamp(point, box.min + inset, box.max - inset));
            const Vec3 onTop = nearest + worldUp * (box.max.y + 1 - m_body.box().min.y);
            if (planDistance(nearest, point) > m_reach) {
                continue;
            }
            if (m_body.fitsAt(onTop)) {
                posts.push_back({onTop, true});
            }
            const Vec3 within = nearest + worldUp * (point.y + 1);
            if ((m_level.latches.isPeriodic(part) || !m_level.isFloor(part)) &&
                box.meets(m_level.player().box().moved(within)) && m_body.fitsAt(within) &&
                m_body.groundBelow(within, m_level.player().stepHeight)) {
                posts.push_back({within, false});
            }
        }
        return posts;
    }

    /// Whether a jump might get the body from the one place to the other.
    bool mayJump(const Vec3& from, const Vec3& to) const
    {
        const Vec3 across = horizontal(to - from);
        const auto isClearAt = [&](double top) {
            const Vec3 above = horizontal(from) + worldUp * top;
            return !m_body.sweep(from, above - from).hit && !m_body.sweep(above, across).hit &&
                   !m_body.sweep(above + across, to - above - across).hit;
        };
        const double peak = from.y + m_level.player().ledgeHeight();
        return to.y <= peak && glm::length(across) <= m_reach && (isClearAt(std::max(from.y, to.y)) || isClearAt(peak));
    }

    /// Those that can be got to from reached floor, one for each cell.
    std::vector<Post> approachesTo(const Part& part) const
    {
        std::vector<Post> posts;
        for (const int index : m_reachability.index.within(sweptBy(part).grown(m_reach))) {
            const Node& node = m_reachability.graph[index];
            if (node.spawn != m_level.start || m_reachability.graph.placeOf(index) != index) {
                continue;
            }
            for (const Post& post : postsNear(part, node.position)) {
                const auto isBeside = [&](const Post& known) {
                    return known.rides == post.rides && glm::length(known.position - post.position) < m_level.cell;
                };
                if (std::ranges::none_of(posts, isBeside) && mayJump(node.position + worldUp, post.position)) {
                    posts.push_back(post);
                }
            }
        }
        return posts;
    }

    /// A door may slide into a ceiling and out above it.
    bool connects(const Part& part, const Post& from, const Post& to) const
    {
        // One that tilts scoops up a body that is in its way.
        const bool tilts = part.track.spin != 0 && part.track.axis != worldUp;
        return (from.rides == to.rides || tilts) &&
               (part.kind == Part::Kind::Runner || !m_body.sweep(from.position, to.position - from.position).hit);
    }

    bool isOffLimits(const Vec3& position) const
    {
        const Sweep here = m_body.query(position, Vec3{0}, 1);
        return m_body.contentsAlong(here, m_level.player().deadly) != 0 ||
               std::ranges::any_of(
                   m_level.landmarks,
                   [&](const Landmark& each) { return !each.isGoal && each.isTouched(m_body, position, position); }) ||
               std::ranges::any_of(m_level.entityGraph().parts(), [&](const Part& each) {
                   const auto holdsIt = [&](const Collider& collider) { return collider.meet(here).has_value(); };
                   const bool sendsAway = each.kind == Part::Kind::Kill || each.kind == Part::Kind::Teleporter ||
                                          each.kind == Part::Kind::Push;
                   return each.drawn.meets(here.region()) &&
                          (sendsAway ? std::ranges::any_of(each.volume, holdsIt)
                                     : each.hasBody() && m_level.latches.isPhysical(each) &&
                                           m_level.sweepAgainst(each, here).hit);
               });
    }

    /// Whether a door that nothing was seen to move may be between the two.
    bool isBarred(const Part& part, const Vec3& from, const Vec3& to) const
    {
        std::vector<const Part*> near;
        const Sweep way = m_body.query(from, to - from);
        m_level.entityGraph().findNear(way.region(), near);
        return std::ranges::any_of(near, [&](const Part* other) {
            return other->hasBody() && other->teammates != part.teammates && !m_level.latches.isPeriodic(*other) &&
                   !m_stirred.contains(other->id) && m_level.sweepAgainst(*other, way).hit;
        });
    }

    bool isUnder(const Part& part, const Vec3& position) const
    {
        Bounds column = m_body.box().moved(position);
        column.max.y = worldLimit;
        if (!sweptBy(part).meets(column)) {
            return false;
        }
        // The box of one that goes aslant takes in much floor that it never comes to.
        constexpr int moments = 64;
        for (int moment = 0; moment <= moments; ++moment) {
            const Pose pose = part.track.poseAt(periodOf(part) * moment / moments);
            if (const Vec3 foot = pose.undo(position);
                pose.apply(part.drawn).meets(column) &&
                m_level.sweepAgainst(part, m_body.query(foot, pose.undo(position + worldUp * column.size().y) - foot))
                    .hit) {
                return true;
            }
        }
        return false;
    }

    /// Without approaches, any post will do.
    std::optional<Vec3> missedBeyond(const Part& part, std::span<const Post> approaches) const
    {
        std::optional<Vec3> first;
        double area = 0;
        Bounds around = sweptBy(part).grown(m_reach);
        around.min.y = -worldLimit;
        const double highest = sweptBy(part).max.y + 1 - m_body.box().min.y + m_level.player().ledgeHeight();
        for (const int index : m_missedIndex.within(around)) {
            const Vec3 spot = averageOf(*m_missed[index]);
            const Vec3 position = spot + worldUp * (1 - m_body.box().min.y);
            const auto leadsThere = [&](const Post& post) {
                return mayJump(post.position, position) && !isBarred(part, post.position, position) &&
                       (approaches.empty() ||
                        std::ranges::any_of(approaches, [&](const Post& from) { return connects(part, from, post); }));
            };
            // What lies under a runner is run across, and never stood on.
            if (position.y <= highest && !m_level.isInTraffic(position, m_level.cell) && m_body.fitsAt(position) &&
                std::ranges::any_of(postsNear(part, position), leadsThere) && !isUnder(part, position) &&
                !isOffLimits(position)) {
                first = first.value_or(spot);
                area += planArea(*m_missed[index]);
            }
            if (area >= leastArea * m_level.cell * m_level.cell) {
                return first;
            }
        }
        return std::nullopt;
    }

    const ReachabilityGraph& m_reachability;
    const SurveyWorld& m_level;
    Body m_body;
    double m_reach;
    std::vector<const Polygon*> m_missed;
    BoxIndex m_missedIndex;
    /// The parts that the player has been beside while they were under way.
    std::set<Id> m_stirred;
    std::set<Id> m_worked;
    bool m_hasFerry = false;
};

} // namespace

std::vector<std::string> frontiersOf(const ReachabilityGraph& reachability, std::span<const FloorPatch> floor)
{
    return reachability.level->player().flies() ? std::vector<std::string>()
                                                : FrontierFinder(reachability, floor).run();
}

std::vector<std::string> racesLost(const ReachabilityGraph& reachability, const Setbacks& setbacks)
{
    const SurveyWorld& level = *reachability.level;
    std::vector<std::string> sentences;
    std::set<Id> named;
    for (const auto& [errand, isLost] : setbacks.isLost) {
        if (const auto& [causes, target] = errand; isLost && named.insert(target).second) {
            sentences.push_back(
                "The bot lost its way from " + (causes.empty() ? "the start" : level.nameOf(causes.front())) + " to " +
                level.nameOf(target) + " with most of the time left. Pin a route that gets there in time.");
        }
    }
    if (setbacks.baffling.empty() || !reachability.provable) {
        return sentences;
    }
    // What is got past only after the finish shows no fault.
    Flow& flow = *reachability.provable;
    const Flow::Set finished = Finish(level).within(flow.sets(), flow.everywhere());
    Flow::Sets unfinished = flow.reached();
    std::ranges::for_each(unfinished, [&](Flow::Set& set) { set = flow.sets().subtract(set, finished); });
    const Obstacles obstacles(reachability, flow, std::move(unfinished));
    for (const Part* door : obstacles.blockers()) {
        // A stepping stone is got past by standing on it.
        const auto isOnIt = [&](const Node& node) { return node.key.ground == door->id; };
        if (setbacks.baffling.contains(door->id) && !named.contains(door->id) &&
            std::ranges::none_of(reachability.graph.nodes(), isOnIt)) {
            sentences.push_back("The bot found no way from its switch to " + level.nameOf(door->id) +
                                ", though there is time enough. Pin a route through it.");
        }
    }
    return sentences;
}

} // namespace brushwalk::surveying
