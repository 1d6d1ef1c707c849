#include "editor/survey/Openings.h"

namespace brushwalk::surveying {
namespace {

/// Between the body and the edge that it is moved along. A gap must be wider than the body by more than this.
constexpr double edgeClearance = 1.0 / 8;

/// Moves the body along the edges of faces, just beside them, and keeps the places where it has little room.
class EdgeProbe {
public:
    EdgeProbe(const SurveyWorld& level, std::span<const Facet> sides, std::vector<const Barrier*> barriers = {},
              const Barrier* own = nullptr)
        : m_level(level), m_body(level.fixedBody(true)), m_sides(sides), m_barriers(std::move(barriers)), m_own(own)
    {
    }

    std::vector<Opening> run(const Bounds& bounds) &&
    {
        m_isWet = m_body.contentsAlong({.box = bounds.grown(1)}, contents::water) != 0;
        for (const Facet& side : m_sides) {
            const Polygon& corners = side.corners;
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                probe(corners[corner], corners[(corner + 1) % corners.size()], side.plane.normal);
            }
        }
        return std::move(m_found);
    }

private:
    bool heedsBarriers() const { return m_own != nullptr || !m_barriers.empty(); }

    void probe(const Vec3& a, const Vec3& b, const Vec3& normal)
    {
        const auto isNear = [region = Bounds::between(a, b).grown(probingReach(m_level))](const Barrier* barrier) {
            return barrier->bounds().meets(region);
        };
        if (m_own == nullptr && heedsBarriers() && std::ranges::none_of(m_barriers, isNear)) {
            return;
        }
        const Vec3 along = directionOf(b - a);
        const Vec3 outward = glm::cross(along, normal);
        if (m_level.player().flies()) {
            probeInFlight(a, b, outward, normal);
            if (m_own != nullptr) {
                probeCorner(a, b, outward, normal);
            }
            return;
        }
        // `probeFloor` finds the ways down.
        if (m_isWet && (!m_body.canStandOn(normal) || heedsBarriers())) {
            probeInFlight(a, b, outward, normal);
        }
        if (m_body.canStandOn(normal)) {
            probeFloor(a, b, directionOf(glm::cross(along, worldUp)));
        } else if (std::abs(normal.y) < 0.5 && std::abs(along.y) > 0.7) {
            const Vec3& foot = a.y < b.y ? a : b;
            const Vec3& top = a.y < b.y ? b : a;
            probeWall(foot, top, directionOf(horizontal(outward)), directionOf(horizontal(normal)));
            // A passage along a slanted face need not be square to the wall that it opens in.
            if (normal.x != 0 && normal.z != 0) {
                probeWall(foot, top, directionOf(horizontal(normal)), directionOf(horizontal(outward)));
            }
        }
    }

    /// With the body's centre at the edge's height plus `lift`.
    std::vector<std::pair<Vec3, Vec3>> beside(const Vec3& a, const Vec3& b, const Vec3& outward, double lift) const
    {
        const Vec3 along = directionOf(b - a);
        const Vec3 overrun = along * (extentAlong(m_body, along) - edgeClearance);
        const Vec3 offset =
            outward * (extentAlong(m_body, outward) + edgeClearance) + worldUp * lift - m_body.box().center();
        const auto stretches = freeStretches(m_body, a + offset - overrun, b + offset + overrun);
        std::vector<std::pair<Vec3, Vec3>> pieces;
        for (const auto& [begin, end] : stretches) {
            cutAtBarriers(begin, end, pieces);
        }
        return pieces;
    }

    /// A gap may lie within another barrier, such as a trigger across the whole hall, so those pieces are kept too.
    void cutAtBarriers(const Vec3& begin, const Vec3& end, std::vector<std::pair<Vec3, Vec3>>& pieces) const
    {
        std::vector<double> cuts{0, 1};
        for (const Barrier* barrier : m_barriers) {
            for (const auto& [in, out] : barrier->collider.crossings(m_body.query(begin, end - begin), barrier->pose)) {
                cuts.insert(cuts.end(), {std::max(0.0, in.entry), 1 - std::max(0.0, out.entry)});
            }
        }
        std::ranges::sort(cuts);
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Vec3 from = cuts[index - 1] > 0 ? glm::mix(begin, end, cuts[index - 1]) : begin;
            const Vec3 to = cuts[index] < 1 ? glm::mix(begin, end, cuts[index]) : end;
            const auto seals = [&](const Barrier* barrier) {
                return (barrier->group == noId || (m_own != nullptr && barrier->group == m_own->group)) &&
                       barrier->holds(m_body.query((from + to) / 2.0, Vec3{0}));
            };
            if (glm::length(to - from) > edgeClearance && std::ranges::none_of(m_barriers, seals)) {
                pieces.emplace_back(from, to);
            }
        }
    }

    struct Gap {
        /// From where the body was to the middle.
        Vec3 shift{0};
        Opening::Side side = Opening::Side::Solid;
        /// If its other side is an edge or a corner: the normal of the contact with that.
        std::optional<Vec3> cornerNormal;
    };

    /// Empty where it is wide, or is not of the kind that is sought.
    std::optional<Gap> gapAt(const Vec3& position, const Vec3& outward) const
    {
        // A swimmer keeps to narrow cells only along what is solid.
        const Vec3 way = outward * (2 * (m_isWet && heedsBarriers() ? m_level.wideCell() : m_level.airCell));
        const Trace across = m_body.sweep(position, way);
        double nearest = across.ratio;
        const Barrier* other = nullptr;
        Meeting contact{.plane = across.plane, .face = across.face};
        for (const Barrier* barrier : m_barriers) {
            const auto meeting = barrier->collider.meet(m_body.query(position, way), barrier->pose);
            if (meeting && meeting->entry > 0 && meeting->entry < nearest) {
                nearest = meeting->entry;
                other = barrier;
                contact = *meeting;
            }
        }
        if (across.startSolid || (other == nullptr && (!across.hit || (m_own == nullptr && heedsBarriers())))) {
            return std::nullopt;
        }
        const auto isVolume = [](const Barrier* barrier) { return barrier != nullptr && !barrier->isBody; };
        const Opening::Side side = isVolume(m_own) || isVolume(other) ? Opening::Side::Volume : Opening::Side::Body;
        return Gap{other != nullptr ? way * (nearest / 2) : (across.impact - position) / 2.0,
                   heedsBarriers() ? side : Opening::Side::Solid,
                   contact.face == noFace ? std::optional(contact.plane.normal) : std::nullopt};
    }

    /// In the mouth of a slanted lane a box has more room than further in, and it does not slide along a barrier.
    std::optional<Gap> narrowestAt(const Vec3& position, const Vec3& outward, const Vec3& normal) const
    {
        const std::optional<Gap> gap = gapAt(position, outward);
        if (!gap || !heedsBarriers() || m_level.player().flies()) {
            return gap;
        }
        const std::optional<Gap> inner = gapAt(position - normal * extentAlong(m_body, normal), outward);
        return inner && glm::length(inner->shift) < glm::length(gap->shift) ? inner : gap;
    }

    /// Most places between a door and a corner of its frame do not.
    bool leadsIn(const Vec3& middle, const Vec3& way) const
    {
        const auto isFree = [&](double lift) {
            const Vec3 from = middle + worldUp * lift;
            const Trace trace = m_body.sweep(from, way);
            return !trace.hit || (!trace.startSolid && glm::dot(trace.plane.normal, directionOf(way)) > -0.9);
        };
        return isFree(0) || (!m_level.player().flies() && isFree(m_level.player().ledgeHeight()));
    }

    bool isClear(const Opening& opening) const
    {
        const Sweep way = Body(m_level.world, m_level.player(), nullptr, !m_level.player().flies())
                              .query(opening.mouth, opening.inwards * opening.length);
        return !m_level.world.sweep(way).hit &&
               std::ranges::none_of(m_barriers, [&](const Barrier* barrier) { return barrier->holds(way); });
    }

    void add(const Vec3& spot, const Gap& gap, const Vec3& normal)
    {
        const Vec3 middle = spot + gap.shift;
        const double lead = extentAlong(m_body, normal) + 1;
        if (heedsBarriers() && !leadsIn(middle, -normal * lead)) {
            return;
        }
        double depth = 0;
        for (const Facet& side : m_sides) {
            for (const Vec3& corner : side.corners) {
                depth = std::max(depth, glm::dot(middle + m_body.box().center() - corner, normal));
            }
        }
        const bool isInOneGo = heedsBarriers() || m_level.airCell > m_level.cell;
        Opening opening{middle, middle + normal * lead, -normal, isInOneGo ? depth + 2 * lead : 0, gap.side};
        if (heedsBarriers() && m_isWet && !m_level.player().flies() && swimsAt(middle)) {
            makeRoomToSwim(opening);
        }
        opening.isClear = heedsBarriers() && isClear(opening);
        m_found.push_back(opening);
    }

    /// A swimmer stops less exactly, and straightens up when it has. In a winding lane there is no room for that.
    void makeRoomToSwim(Opening& opening) const
    {
        const double slack = m_level.cell / 4;
        const double headroom = (m_level.player().box().size().y - m_level.leastHeight()) * std::abs(opening.inwards.y);
        const double before = slack + (opening.inwards.y > 0 ? headroom : 0);
        Opening roomy = opening;
        roomy.mouth -= opening.inwards * before;
        roomy.length += 2 * slack + headroom;
        opening = isClear(roomy) ? roomy : opening;
    }

    /// A round body gets between two edges that are too near to each other along every face.
    void probeCorner(const Vec3& a, const Vec3& b, const Vec3& outward, const Vec3& normal)
    {
        const double radius = m_level.player().radius;
        const Vec3 along = directionOf(b - a);
        for (const double share : {0.25, 0.5}) {
            const Vec3 slant = directionOf(glm::mix(outward, normal, share));
            for (const auto& [begin, end] : beside(a, b, slant, 0)) {
                const Vec3 spot = (begin + end) / 2.0;
                const std::optional<Gap> gap = gapAt(spot, slant);
                if (!gap || !gap->cornerNormal) {
                    continue;
                }
                const Vec3 near = spot - slant * (radius + edgeClearance);
                const Vec3 far = spot + gap->shift * 2.0 - *gap->cornerNormal * radius;
                const Vec3 middle = (near + far) / 2.0;
                for (const double sign : {1.0, -1.0}) {
                    const Vec3 inwards = directionOf(glm::cross(along, far - near)) * sign;
                    if (const Opening opening{middle, middle - inwards * radius, inwards, 2 * radius, gap->side, true};
                        inwards != Vec3{0} && isClear(opening)) {
                        m_found.push_back(opening);
                    }
                }
            }
        }
    }

    void probeInFlight(const Vec3& a, const Vec3& b, const Vec3& outward, const Vec3& normal)
    {
        for (const auto& [begin, end] : beside(a, b, outward, 0)) {
            const Vec3 spot = (begin + end) / 2.0;
            const std::optional<Gap> gap = narrowestAt(spot, outward, normal);
            // A swimmer's cells lie close enough for any gap with a cell to spare.
            if (gap && (m_level.player().flies() ||
                        ((2 * glm::length(gap->shift) < 1.25 * m_level.cell || heedsBarriers()) && swimsAt(spot)))) {
                add(spot, *gap, normal);
            }
        }
    }

    bool swimsAt(const Vec3& position) const
    {
        const Vec3 middle = position + m_body.box().center();
        return m_body.contentsAlong({middle, middle, Bounds::around(Vec3{0}, 1)}, contents::water) != 0;
    }

    void probeFloor(const Vec3& a, const Vec3& b, const Vec3& outward)
    {
        constexpr double sunk = 1;
        // A lane beside a barrier that stands on the floor is no way down.
        const double drop =
            heedsBarriers() ? m_body.box().size().y + m_level.player().ledgeHeight() : m_level.player().stepHeight;
        for (const auto& [begin, end] : beside(a, b, outward, m_body.box().size().y / 2 - sunk)) {
            // What lies under a long slit may differ along it, and most of all at its ends.
            const double length = glm::length(end - begin);
            const int pieces = length > 2 * m_level.cell ? static_cast<int>(length / (4 * m_level.cell)) + 1 : 0;
            for (int index = 0; index <= pieces; ++index) {
                const double along = pieces == 0 ? length / 2 : std::lerp(1.0, length - 1, 1.0 * index / pieces);
                const Vec3 spot = glm::mix(begin, end, along / length);
                if (const std::optional<Gap> gap = gapAt(spot, outward);
                    gap && !m_body.groundBelow(spot + gap->shift, drop)) {
                    const Vec3 middle = spot + gap->shift;
                    m_found.push_back({middle, middle + worldUp * sunk, -worldUp, 0, gap->side});
                }
            }
        }
    }

    void probeWall(const Vec3& foot, const Vec3& top, const Vec3& outward, const Vec3& normal)
    {
        // A barrier cannot be stepped onto, and a gap in it may have to be jumped through.
        const double lowest = heedsBarriers() ? 0 : m_level.player().stepHeight;
        const double sill = heedsBarriers() ? std::max(m_level.player().ledgeHeight(), 2.0) : 2;
        for (const auto& [begin, end] : beside(foot, top, outward, 0)) {
            const Vec3 low = glm::mix(begin, end, std::min(0.5, 1 / glm::length(end - begin)));
            const std::optional<Trace> ground =
                top.y - low.y - m_body.box().min.y >= lowest ? m_body.groundBelow(low, sill) : std::nullopt;
            if (!ground) {
                continue;
            }
            // The gap's other side may be a corner that stands further forward.
            std::optional<Gap> gap = narrowestAt(low, outward, normal);
            gap = gap ? gap : gapAt(low + normal * (extentAlong(m_body, normal) - 1), outward);
            if (gap) {
                add(heedsBarriers() ? ground->impact + worldUp : low, *gap, normal);
            }
        }
    }

    const SurveyWorld& m_level;
    Body m_body;
    std::span<const Facet> m_sides;
    std::vector<const Barrier*> m_barriers;
    const Barrier* m_own;
    /// The shape touches water.
    bool m_isWet = false;
    std::vector<Opening> m_found;
};

} // namespace

Key Opening::key(const SurveyWorld& level) const
{
    // Each component is one of nine steps.
    const glm::ivec3 way = glm::ivec3(glm::floor((inwards + 0.125) / 0.25)) + 4;
    return {.cell = glm::floor(mouth / (level.cell / 4)),
            .opening = ((way.x * 9 + way.y) * 9 + way.z) * 3 + static_cast<int>(side)};
}

bool Opening::isInSightOf(const SurveyWorld& level, const Node& node) const
{
    const Vec3 centre = level.fixedBody(node.key.stance == Stance::Swimming).box().center();
    return !level.fixedRay(node.position + centre, mouth + centre).hit;
}

Bounds mouthsNear(const SurveyWorld& level, const Node& node)
{
    const Player& player = level.player();
    Bounds near = Bounds::around(node.position, 1.25 * node.key.spacing(level));
    // Crouched, a swimmer gets nearer to the roof.
    const double ducking = node.key.stance == Stance::Swimming ? player.box().size().y - level.leastHeight() : 0;
    const double jump = node.key.stance == Stance::Standing ? player.jumpHeight + 2 : 0;
    near.max.y = std::max(near.max.y + ducking, node.position.y + jump);
    return near;
}

double extentAlong(const Body& body, const Vec3& direction)
{
    return body.player().flies() ? body.player().radius : glm::dot(glm::abs(direction), body.box().size()) / 2;
}

std::vector<std::pair<Vec3, Vec3>> freeStretches(const Body& body, const Vec3& from, const Vec3& to)
{
    const Sweep forwards = body.query(from, to - from);
    std::vector<std::pair<double, double>> blocked{{1, 1}};
    for (const Candidate& solid : body.world().allAlong(forwards)) {
        for (const auto& [in, out] : body.world().crossingsOf(solid.object(), forwards)) {
            if (in.entry <= 0 && out.entry <= 0) {
                return {};
            }
            blocked.emplace_back(std::max(0.0, in.entry), 1 - std::max(0.0, out.entry));
        }
    }
    std::ranges::sort(blocked);
    std::vector<std::pair<Vec3, Vec3>> stretches;
    double reached = 0;
    for (const auto& [begin, end] : blocked) {
        if ((begin - reached) * glm::length(to - from) > edgeClearance) {
            stretches.emplace_back(glm::mix(from, to, reached), glm::mix(from, to, begin));
        }
        reached = std::max(reached, end);
    }
    return stretches;
}

Vec3 probingReach(const SurveyWorld& level)
{
    return level.player().box().size() + 2 * level.wideCell() + level.player().stepHeight;
}

std::vector<Opening> openingsBeside(const SurveyWorld& level, std::span<const Facet> sides, const Bounds& bounds)
{
    return EdgeProbe(level, sides).run(bounds);
}

std::vector<Opening> openingsPast(const SurveyWorld& level, std::span<const Facet> sides, const Bounds& bounds,
                                  std::vector<const Barrier*> near, const Barrier* own)
{
    // A door is not at both ends of its way at once.
    std::erase_if(near, [&](const Barrier* other) {
        return own != nullptr &&
               (other == own || (other->group == own->group && other->pose.isAtRest() != own->pose.isAtRest()));
    });
    return own == nullptr && near.empty() ? std::vector<Opening>()
                                          : EdgeProbe(level, sides, std::move(near), own).run(bounds);
}

} // namespace brushwalk::surveying
