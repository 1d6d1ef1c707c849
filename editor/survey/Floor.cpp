#include "editor/survey/Floor.h"

#include "editor/analysis/Digraph.h"
#include "editor/survey/BoxIndex.h"

#include <utility>

namespace brushwalk {
namespace {

/// Square units. Less is what rounding leaves along a shared edge.
constexpr double sliverArea = 0.01;

/// The polygon's normal, with twice its area as its length.
Vec3 areaVector(const Polygon& polygon)
{
    Vec3 sum{0};
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        sum += glm::cross(polygon[corner - 1] - polygon[0], polygon[corner] - polygon[0]);
    }
    return sum;
}

bool liesOn(const Polygon& polygon, const Polygon& other, double sameHeight)
{
    const Vec3 normal = glm::normalize(areaVector(other));
    return std::ranges::all_of(
        polygon, [&](const Vec3& corner) { return std::abs(glm::dot(corner - other[0], normal)) <= sameHeight; });
}

std::vector<Polygon> reachedOnlyIn(std::span<const FloorPatch> patches, std::span<const FloorPatch> others,
                                   double sameHeight)
{
    std::vector<Bounds> boxes;
    boxes.reserve(others.size());
    for (const FloorPatch& other : others) {
        boxes.push_back(surveying::boundsAround(other.polygon));
    }
    const surveying::BoxIndex index(boxes);
    std::vector<Polygon> only;
    for (const FloorPatch& patch : patches) {
        if (patch.access == Access::NotReached) {
            continue;
        }
        std::vector<Polygon> left{patch.polygon};
        for (const int near : index.within(surveying::boundsAround(patch.polygon).grown(worldUp * sameHeight))) {
            const FloorPatch& other = others[near];
            if (other.access != Access::NotReached && liesOn(patch.polygon, other.polygon, sameHeight)) {
                for (const Polygon& piece : std::exchange(left, {})) {
                    subtractInPlan(piece, other.polygon, left);
                }
            }
        }
        only.insert(only.end(), left.begin(), left.end());
    }
    return only;
}

} // namespace

double planArea(const Polygon& polygon)
{
    return std::abs(areaVector(polygon).y) / 2;
}

void subtractInPlan(const Polygon& polygon, const Polygon& cutter, std::vector<Polygon>& pieces)
{
    const std::size_t before = pieces.size();
    Polygon inside = polygon;
    for (std::size_t corner = 0; corner < cutter.size(); ++corner) {
        const Vec3 across = glm::cross(cutter[(corner + 1) % cutter.size()] - cutter[corner], worldUp);
        if (glm::length(across) < tolerance::weld) {
            continue;
        }
        const Vec3 outward = glm::normalize(across);
        const double distance = glm::dot(outward, cutter[corner]);
        Polygon outside = inside;
        clipPolygon(outside, {-outward, -distance});
        clipPolygon(inside, {outward, distance});
        if (planArea(outside) > sliverArea) {
            pieces.push_back(std::move(outside));
        }
    }
    if (planArea(inside) <= sliverArea) {
        pieces.resize(before);
        pieces.push_back(polygon);
    }
}

FloorChange compareFloors(std::span<const FloorPatch> before, std::span<const FloorPatch> after, double sameHeight)
{
    FloorChange change{reachedOnlyIn(after, before, sameHeight), reachedOnlyIn(before, after, sameHeight)};
    for (const Polygon& polygon : change.gained) {
        change.gainedArea += planArea(polygon);
    }
    for (const Polygon& polygon : change.lost) {
        change.lostArea += planArea(polygon);
    }
    return change;
}

std::vector<Stretch> stretchesOf(std::span<const Polygon> pieces, double stepHeight)
{
    std::vector<Bounds> boxes;
    std::ranges::transform(pieces, std::back_inserter(boxes), [&](const Polygon& piece) {
        return surveying::boundsAround(piece).grown(Vec3{1, stepHeight / 2, 1});
    });
    const surveying::BoxIndex index(boxes);
    std::vector<Digraph::Arc> neighbours;
    for (int piece = 0; piece < std::ssize(boxes); ++piece) {
        index.forEachWithin(boxes[piece], [&](int other) { neighbours.emplace_back(piece, other); });
    }
    std::vector<Stretch> stretches(pieces.size());
    std::vector<double> largest(pieces.size());
    for (std::size_t piece = 0; const int component : Digraph(pieces.size(), neighbours).components()) {
        const double area = planArea(pieces[piece]);
        stretches[component].area += area;
        if (area > largest[component]) {
            largest[component] = area;
            stretches[component].position = averageOf(pieces[piece]);
        }
        ++piece;
    }
    std::erase_if(stretches, [](const Stretch& each) { return each.area == 0; });
    std::ranges::stable_sort(stretches, std::greater(), &Stretch::area);
    return stretches;
}

} // namespace brushwalk
