#include "runtime/lighting/BounceFilter.h"

namespace brushwalk {
namespace {

/// In luxels.
constexpr double filterRadius = 4;
/// The cosine of the angle beyond which an element faces another way.
constexpr float leastAlike = 0.7F;
/// Nodes each way that share one list of elements.
constexpr int blockSide = 5;

struct Neighbour {
    glm::vec3 point;
    glm::vec3 normal;
    Light light;
    float area;
    /// It is on the node's own convex face, where nothing can be in between.
    bool isInSight;
};

std::vector<Light> filteredOnBall(const Sheet& sheet)
{
    const Gathering& own = sheet.gathering;
    std::vector<Light> nodes;
    forEachPoint({0, 0}, sheet.nodeCounts() - 1, [&](const LatticePoint& node) {
        const glm::vec3 normal = normalOnBall(sheet.placeOfNode(node));
        glm::vec4 sum{0};
        for (std::size_t index = 0; index < own.elements.size(); ++index) {
            const float alike =
                own.elements[index].isBuried ? 0 : std::max(glm::dot(normal, own.elements[index].normal), 0.0F);
            sum += glm::vec4(own.gathered[index], 1) * (alike * alike * alike);
        }
        nodes.push_back(Light(sum) / std::max(sum.w, 1e-6F));
    });
    return nodes;
}

std::vector<Neighbour> neighboursOf(const Sheet& sheet, const Surfaces& surfaces)
{
    const Bounds region = filterReachOf(sheet);
    std::vector<const Sheet*> others;
    surfaces.forEachNear(region, [&](const Sheet& other) {
        if (!other.gathering.links.empty() && mayShareBounces(sheet, other)) {
            others.push_back(&other);
        }
    });
    std::vector<Neighbour> neighbours;
    for (const Sheet* other : others) {
        const Gathering& theirs = other->gathering;
        for (std::size_t index = 0; index < theirs.elements.size(); ++index) {
            if (const Gathering::Element& element = theirs.elements[index];
                !element.isBuried && region.contains(Vec3(element.point))) {
                neighbours.push_back({element.point, element.normal, theirs.gathered[index], element.area,
                                      other == &sheet && sheet.kind == Sheet::Kind::Face});
            }
        }
    }
    return neighbours;
}

std::optional<Light> meanAt(const SurfacePoint& node, float radius, std::span<const Neighbour> neighbours,
                            const Occluders& occluders)
{
    const glm::vec3 point = node.point;
    const glm::vec3 normal = node.normal;
    glm::vec4 sum{0};
    for (const Neighbour& each : neighbours) {
        const glm::vec3 way = (each.point - point) / radius;
        const float near = 1 - glm::dot(way, way);
        if (near <= 0) {
            continue;
        }
        const float alike = glm::dot(normal, each.normal) - leastAlike;
        const float level = 1 - 2.5F * std::abs(glm::dot(way, normal));
        if (alike > 0 && level > 0 && (each.isInSight || occluders.isClear(node.point, each.point))) {
            sum += glm::vec4(each.light, 1) * (near * near * alike * level * each.area);
        }
    }
    return sum.w > 0 ? std::optional(Light(sum) / sum.w) : std::nullopt;
}

} // namespace

Bounds filterReachOf(const Sheet& sheet)
{
    return sheet.bounds.grown((2 + filterRadius) * sheet.step);
}

bool mayShareBounces(const Sheet& first, const Sheet& second)
{
    const auto isFlat = [](const Sheet& sheet) { return sheet.kind == Sheet::Kind::Face && !sheet.smooth; };
    return first.kind != Sheet::Kind::Ball && second.kind != Sheet::Kind::Ball &&
           (!isFlat(first) || !isFlat(second) || glm::dot(first.normal, second.normal) > leastAlike);
}

std::vector<Light> filteredBounces(const Sheet& sheet, const Surfaces& surfaces, const Occluders& occluders)
{
    if (sheet.kind == Sheet::Kind::Ball) {
        return filteredOnBall(sheet);
    }
    const std::vector<Neighbour> all = neighboursOf(sheet, surfaces);
    const double radius = filterRadius * sheet.step;
    const glm::ivec2 counts = sheet.nodeCounts();
    Measurements nodes(static_cast<std::size_t>(counts.x) * counts.y);
    std::vector<std::pair<int, SurfacePoint>> samples;
    std::vector<Neighbour> near;
    forEachPoint({0, 0}, (counts - 1) / blockSide, [&](const LatticePoint& block) {
        samples.clear();
        Bounds region = Bounds::none();
        forEachPoint(block * blockSide, glm::min((block + 1) * blockSide, counts) - 1, [&](const LatticePoint& node) {
            const Vec2 place = sheet.placeOfNode(node);
            if (const std::optional<Vec3> point = sheet.locate(place, occluders)) {
                samples.emplace_back(node.y * counts.x + node.x, SurfacePoint{*point, sheet.normalAt(place)});
                region.include(*point);
            }
        });
        region = region.grown(radius);
        near.clear();
        std::ranges::copy_if(all, std::back_inserter(near),
                             [&](const Neighbour& each) { return region.contains(Vec3(each.point)); });
        for (const auto& [index, sample] : samples) {
            nodes[index] = meanAt(sample, static_cast<float>(radius), near, occluders);
        }
    });
    return filledIn(nodes, counts);
}

} // namespace brushwalk
