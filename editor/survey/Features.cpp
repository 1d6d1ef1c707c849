#include "editor/survey/Features.h"

#include <unordered_set>

namespace brushwalk::surveying {
namespace {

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

void addBerthBelow(const Body& body, const Vec3& point, double depth, std::vector<Vec3>& berths)
{
    const std::optional<Trace> ground = body.groundBelow(point, depth);
    if (ground && body.contentsAlong(body.query(ground->impact, Vec3{0}), body.player().deadly) == 0) {
        berths.push_back(ground->impact);
    }
}

std::vector<Vec3> berthsOf(const SurveyWorld& level, Id shape, std::span<const Facet> sides)
{
    const Body body = level.fixedBody();
    const bool isLadder = level.world.answers(shape, {.contents = contents::ladder});
    std::vector<Vec3> berths;
    for (const Facet& side : level.player().flies() ? std::span<const Facet>() : sides) {
        const Vec3& normal = side.plane.normal;
        const Vec3 origin = -horizontal(body.box().center()) - worldUp * body.box().min.y;
        const Vec3 middle = averageOf(side.corners) + origin;
        if (body.canStandOn(normal) && planArea(side.corners) >= level.cell * level.cell) {
            const double lift = 1 + level.cell * glm::length(horizontal(normal));
            addBerthBelow(body, middle + worldUp * lift, lift + 1, berths);
            // A pit's floor may be a small part of a large brush, but it has a rim.
            for (std::size_t corner = 0; corner < side.corners.size(); ++corner) {
                const Vec3 edge = side.corners[(corner + 1) % side.corners.size()] - side.corners[corner];
                const Vec3 outward = directionOf(glm::cross(edge, worldUp));
                const Vec3 beyond =
                    side.corners[corner] + edge / 2.0 + outward * (extentAlong(body, outward) + 4) + origin;
                addBerthBelow(body, beyond - worldUp * level.cell, 2 * worldLimit, berths);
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

class FeatureFinder {
public:
    explicit FeatureFinder(const SurveyWorld& level) : m_level(level), m_barriers(barriersOf(level))
    {
        std::vector<Bounds> boxes;
        std::ranges::transform(m_barriers, std::back_inserter(boxes), &Barrier::bounds);
        m_index = BoxIndex(std::move(boxes));
    }

    /// By rising id.
    std::vector<Id> shapes() const
    {
        std::vector<Id> ids = m_level.fixedShapes();
        std::ranges::transform(m_barriers, std::back_inserter(ids), &Barrier::id);
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        return ids;
    }

    Features::OfShape featuresOf(Id shape) const
    {
        const auto barriers = std::ranges::equal_range(m_barriers, shape, {}, &Barrier::id);
        Features::OfShape features{Bounds::none()};
        for (const Barrier& barrier : barriers) {
            features.bounds.include(barrier.bounds());
            addPastBarriers(barrier.sides(m_level.map), barrier.bounds(), &barrier, features);
        }
        if (barriers.empty()) {
            const std::vector<Facet> sides = facetsOf(m_level.map, shape);
            std::ranges::for_each(sides,
                                  [&](const Facet& side) { features.bounds.include(boundsAround(side.corners)); });
            features.openings = openingsBeside(m_level, sides, features.bounds);
            features.perches = perchesOf(m_level, sides);
            features.berths = berthsOf(m_level, shape, sides);
            addPastBarriers(sides, features.bounds, nullptr, features);
        }
        return features;
    }

private:
    void addPastBarriers(std::span<const Facet> sides, const Bounds& bounds, const Barrier* own,
                         Features::OfShape& features) const
    {
        std::vector<const Barrier*> near;
        for (const int index : m_index.within(bounds.grown(probingReach(m_level)))) {
            near.push_back(&m_barriers[index]);
        }
        for (const Opening& opening : openingsPast(m_level, sides, bounds, std::move(near), own)) {
            features.openings.push_back(opening);
            if (opening.isDrop(m_level)) {
                addBerthBelow(m_level.fixedBody(), opening.middle, 2 * worldLimit, features.chutes);
            }
        }
    }

    const SurveyWorld& m_level;
    std::vector<Barrier> m_barriers;
    BoxIndex m_index;
};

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

Features::Features(const SurveyWorld& level, ThreadPool& pool, const Features* former, const BoxIndex& edited)
{
    using Entry = decltype(shapes)::value_type;
    const std::span<const Entry> known = former != nullptr ? std::span(former->shapes) : std::span<const Entry>();
    const auto findIn = [](std::span<const Entry> entries, Id id) {
        const auto found = std::ranges::lower_bound(entries, id, {}, &Entry::first);
        return found != entries.end() && found->first == id ? found->second : nullptr;
    };
    const Vec3 reach = probingReach(level);
    const FeatureFinder finder(level);
    const std::vector<Id> ids = finder.shapes();
    std::vector<std::size_t> due;
    for (const Id id : ids) {
        const std::shared_ptr<const OfShape>& kept = shapes.emplace_back(id, findIn(known, id)).second;
        if (!kept || edited.meets(withAllBelow(kept->bounds.grown(reach)))) {
            due.push_back(shapes.size() - 1);
        }
    }
    std::vector<OfShape> found(due.size());
    pool.run(due.size(), [&](std::size_t index, int) { found[index] = finder.featuresOf(ids[due[index]]); });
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
    blocks.clear();
    for (const auto& [id, features] : shapes) {
        std::ranges::copy_if(features->chutes, std::back_inserter(chutes), [&](const Vec3& chute) {
            return blocks.insert({glm::floor(chute / (level.cell / 4))}).second;
        });
    }
    berths.insert(berths.end(), chutes.begin(), chutes.end());
    openingIndex = BoxIndex::ofPoints(openings, &Opening::mouth);
    perchIndex = BoxIndex::ofPoints(perches, std::identity());
}

} // namespace brushwalk::surveying
