#include "editor/survey/Features.h"

#include "runtime/collision/Facets.h"

#include <unordered_set>

namespace brushwalk::surveying {
namespace {

/// Between the body and the edge that it is moved along. A gap must be wider than the body by more than this.
constexpr double edgeClearance = 1.0 / 8;

/// From the body's centre to its furthest point in the direction.
double extentAlong(const Body& body, const Vec3& direction)
{
    return body.player().flies() ? body.player().radius : glm::dot(glm::abs(direction), body.box().size()) / 2;
}

/// The stretches of the line on which the body fits, each by its two ends. Each convex piece blocks one.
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

/// Moves the body along the edges of faces, just beside them, and keeps the places where it has little room.
class EdgeProbe {
public:
    explicit EdgeProbe(const SurveyWorld& level) : m_level(level), m_body(level.fixedBody(true)) {}

    std::vector<Opening> openingsOf(std::span<const Facet> sides, const Bounds& bounds)
    {
        m_isWet = m_body.contentsAlong({.box = bounds.grown(1)}, contents::water) != 0;
        for (const Facet& side : sides) {
            const Polygon& corners = side.corners;
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                probe(corners[corner], corners[(corner + 1) % corners.size()], side.plane.normal);
            }
        }
        return std::move(m_found);
    }

private:
    void probe(const Vec3& a, const Vec3& b, const Vec3& normal)
    {
        const Vec3 along = directionOf(b - a);
        const Vec3 outward = glm::cross(along, normal);
        if (m_level.player().flies()) {
            probeInFlight(a, b, outward, normal);
            return;
        }
        // `probeFloor` finds the ways down.
        if (m_isWet && !m_body.canStandOn(normal)) {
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
        return freeStretches(m_body, a + offset - overrun, b + offset + overrun);
    }

    /// From the position to the middle of the gap; empty where the gap is wide.
    std::optional<Vec3> toMiddle(const Vec3& position, const Vec3& outward) const
    {
        const Trace across = m_body.sweep(position, outward * (2 * m_level.airCell));
        return across.hit && !across.startSolid ? std::optional((across.impact - position) / 2.0) : std::nullopt;
    }

    void add(const Vec3& middle, const Vec3& normal)
    {
        m_found.push_back({middle, middle + normal * (extentAlong(m_body, normal) + 1), -normal});
    }

    void probeInFlight(const Vec3& a, const Vec3& b, const Vec3& outward, const Vec3& normal)
    {
        for (const auto& [begin, end] : beside(a, b, outward, 0)) {
            const Vec3 spot = (begin + end) / 2.0;
            const std::optional<Vec3> shift = toMiddle(spot, outward);
            // A swimmer's cells lie close enough for any gap with a cell to spare.
            if (shift &&
                (m_level.player().flies() || (2 * glm::length(*shift) < 1.25 * m_level.cell && swimsAt(spot)))) {
                add(spot + *shift, normal);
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
        for (const auto& [begin, end] : beside(a, b, outward, m_body.box().size().y / 2 - sunk)) {
            // What lies under a long slit may differ along it, and most of all at its ends.
            const double length = glm::length(end - begin);
            const int pieces = length > 2 * m_level.cell ? static_cast<int>(length / (4 * m_level.cell)) + 1 : 0;
            for (int index = 0; index <= pieces; ++index) {
                const double along = pieces == 0 ? length / 2 : std::lerp(1.0, length - 1, 1.0 * index / pieces);
                const Vec3 spot = glm::mix(begin, end, along / length);
                const std::optional<Vec3> shift = toMiddle(spot, outward);
                const Vec3 middle = spot + shift.value_or(Vec3{0});
                if (shift && !m_body.groundBelow(middle, m_level.player().stepHeight)) {
                    m_found.push_back({middle, middle + worldUp * sunk, -worldUp});
                }
            }
        }
    }

    void probeWall(const Vec3& foot, const Vec3& top, const Vec3& outward, const Vec3& normal)
    {
        for (const auto& [begin, end] : beside(foot, top, outward, 0)) {
            const Vec3 low = glm::mix(begin, end, std::min(0.5, 1 / glm::length(end - begin)));
            if (top.y - low.y - m_body.box().min.y < m_level.player().stepHeight || !m_body.groundBelow(low, 2)) {
                continue;
            }
            // The gap's other side may be a corner that stands further forward.
            std::optional<Vec3> shift = toMiddle(low, outward);
            shift = shift ? shift : toMiddle(low + normal * (extentAlong(m_body, normal) - 1), outward);
            if (shift) {
                add(low + *shift, normal);
            }
        }
    }

    const SurveyWorld& m_level;
    Body m_body;
    /// The shape touches water.
    bool m_isWet = false;
    std::vector<Opening> m_found;
};

std::vector<Vec3> perchesOf(const SurveyWorld& level, std::span<const Facet> sides)
{
    const Body body = level.fixedBody(true);
    std::vector<Vec3> perches;
    const auto tryAt = [&](const Vec3& point, double lift) {
        const Vec3 above = point - horizontal(body.box().center()) + worldUp * (lift - body.box().min.y);
        const std::optional<Trace> ground = body.groundBelow(above, lift + 1);
        if (ground) {
            perches.push_back(ground->impact);
        }
        return ground.has_value();
    };
    for (const Facet& side : sides) {
        if (level.player().flies() || !body.canStandOn(side.plane.normal)) {
            continue;
        }
        const double lift = 1 + level.cell * glm::length(horizontal(side.plane.normal));
        const Polygon& corners = side.corners;
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const Vec3 edge = corners[(corner + 1) % corners.size()] - corners[corner];
            const Vec3 outward = directionOf(glm::cross(edge, worldUp));
            const int count = static_cast<int>(glm::length(edge) / (2 * level.cell)) + 1;
            std::vector<Vec3> points;
            points.reserve(count);
            for (int index = 0; index < count; ++index) {
                points.push_back(corners[corner] + edge * ((index + 0.5) / count));
            }
            // The sill of a narrow window may lie between those.
            const Vec3 raised = worldUp * (lift - body.box().min.y) - horizontal(body.box().center());
            for (const auto& [begin, end] :
                 freeStretches(body, corners[corner] + raised, corners[corner] + edge + raised)) {
                const Bounds stretch = Bounds::between(begin, end).moved(-raised).grown(tolerance::touching);
                if (std::ranges::none_of(points, [&](const Vec3& point) { return stretch.contains(point); })) {
                    points.push_back(stretch.center());
                }
            }
            for (const Vec3& point : points) {
                // A ledge along a wall may hold no more than the body's rim.
                if (level.fixedRay(point + outward + worldUp * lift, point + outward - worldUp * lift).hit) {
                    continue;
                }
                if (!tryAt(point, lift)) {
                    tryAt(point + outward * (extentAlong(body, outward) - 2), lift);
                }
            }
        }
    }
    return perches;
}

std::vector<Vec3> berthsOf(const SurveyWorld& level, Id shape, std::span<const Facet> sides)
{
    const Body body = level.fixedBody();
    const bool isLadder = level.world.answers(shape, {.contents = contents::ladder});
    std::vector<Vec3> berths;
    const auto addBelow = [&](const Vec3& point, double depth) {
        const std::optional<Trace> ground = body.groundBelow(point, depth);
        if (ground && body.contentsAlong(body.query(ground->impact, Vec3{0}), level.player().deadly) == 0) {
            berths.push_back(ground->impact);
        }
    };
    for (const Facet& side : level.player().flies() ? std::span<const Facet>() : sides) {
        const Vec3& normal = side.plane.normal;
        const Vec3 origin = -horizontal(body.box().center()) - worldUp * body.box().min.y;
        const Vec3 middle = averageOf(side.corners) + origin;
        if (body.canStandOn(normal) && planArea(side.corners) >= level.cell * level.cell) {
            const double lift = 1 + level.cell * glm::length(horizontal(normal));
            addBelow(middle + worldUp * lift, lift + 1);
            // A pit's floor may be a small part of a large brush, but it has a rim.
            for (std::size_t corner = 0; corner < side.corners.size(); ++corner) {
                const Vec3 edge = side.corners[(corner + 1) % side.corners.size()] - side.corners[corner];
                const Vec3 outward = directionOf(glm::cross(edge, worldUp));
                const Vec3 beyond =
                    side.corners[corner] + edge / 2.0 + outward * (extentAlong(body, outward) + 4) + origin;
                addBelow(beyond - worldUp * level.cell, 2 * worldLimit);
            }
        } else if (isLadder && std::abs(normal.y) < 0.1 &&
                   largestComponent(horizontal(boundsAround(side.corners).size())) >= level.cell / 2) {
            const Vec3 foot = horizontal(middle) + worldUp * boundsAround(side.corners).min.y;
            if (body.fitsAt(foot + normal * (extentAlong(body, normal) + 1))) {
                berths.push_back(foot + normal * (extentAlong(body, normal) - 4));
            }
        }
    }
    return berths;
}

Features::OfShape featuresOf(const SurveyWorld& level, Id shape)
{
    const std::vector<Facet> sides = facetsOf(level.map, shape);
    Bounds bounds = Bounds::none();
    for (const Facet& side : sides) {
        bounds.include(boundsAround(side.corners));
    }
    return {bounds, EdgeProbe(level).openingsOf(sides, bounds), perchesOf(level, sides), berthsOf(level, shape, sides)};
}

Bounds withAllBelow(Bounds box)
{
    box.min.y = -worldLimit;
    return box;
}

void noteChanges(const Features::OfShape& before, const Features::OfShape& after, Features::Changes& changes)
{
    for (const auto& [one, other] : {std::pair(&before, &after), {&after, &before}}) {
        for (const Opening& opening : one->openings) {
            if (std::ranges::count(other->openings, opening) == 0) {
                changes.mouths.push_back(opening.mouth);
            }
        }
    }
    std::ranges::copy_if(after.perches, std::back_inserter(changes.perches),
                         [&](const Vec3& perch) { return std::ranges::count(before.perches, perch) == 0; });
}

} // namespace

Key Opening::key(const SurveyWorld& level) const
{
    // Each component is one of nine steps.
    const glm::ivec3 way = glm::ivec3(glm::floor((inwards + 0.125) / 0.25)) + 4;
    return {.cell = glm::floor(mouth / (level.cell / 4)), .opening = (way.x * 9 + way.y) * 9 + way.z};
}

Features::Features(const SurveyWorld& level, ThreadPool& pool, const Features* former, const BoxIndex& edited)
{
    using Entry = decltype(shapes)::value_type;
    const std::span<const Entry> known = former != nullptr ? std::span(former->shapes) : std::span<const Entry>();
    const auto findIn = [](std::span<const Entry> entries, Id id) {
        const auto found = std::ranges::lower_bound(entries, id, {}, &Entry::first);
        return found != entries.end() && found->first == id ? found->second : nullptr;
    };
    // How far from a shape the probes along its edges get.
    const Vec3 reach = level.player().box().size() + 2 * level.airCell + level.player().stepHeight;
    std::vector<Id> ids = level.fixedShapes();
    std::ranges::sort(ids);
    std::vector<std::size_t> due;
    for (const Id id : ids) {
        const std::shared_ptr<const OfShape>& kept = shapes.emplace_back(id, findIn(known, id)).second;
        if (!kept || edited.meets(withAllBelow(kept->bounds.grown(reach)))) {
            due.push_back(shapes.size() - 1);
        }
    }
    std::vector<OfShape> found(due.size());
    pool.run(due.size(), [&](std::size_t index, int) { found[index] = featuresOf(level, ids[due[index]]); });
    for (std::size_t index = 0; index < due.size(); ++index) {
        std::shared_ptr<const OfShape>& entry = shapes[due[index]].second;
        if (former != nullptr) {
            noteChanges(entry ? *entry : OfShape(), found[index], changes);
        }
        entry = std::make_shared<const OfShape>(std::move(found[index]));
    }
    for (const auto& [id, features] : known) {
        if (!std::ranges::binary_search(ids, id)) {
            noteChanges(*features, {}, changes);
        }
    }
    std::unordered_set<Key, KeyHash> taken;
    std::unordered_set<Key, KeyHash> blocks;
    for (const auto& [id, features] : shapes) {
        std::ranges::copy_if(features->openings, std::back_inserter(openings),
                             [&](const Opening& opening) { return taken.insert(opening.key(level)).second; });
        std::ranges::copy_if(features->perches, std::back_inserter(perches), [&](const Vec3& perch) {
            return taken.insert({glm::floor(perch * Vec3{1, 4, 1} / level.cell)}).second;
        });
        std::ranges::copy_if(features->berths, std::back_inserter(berths),
                             [&](const Vec3& berth) { return blocks.insert({glm::floor(berth / level.cell)}).second; });
    }
    openingIndex = BoxIndex::ofPoints(openings, &Opening::mouth);
    perchIndex = BoxIndex::ofPoints(perches, std::identity());
}

} // namespace brushwalk::surveying
