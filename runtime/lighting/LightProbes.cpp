#include "runtime/lighting/LightProbes.h"

namespace brushwalk {
namespace {

constexpr double probeSpacing = 96;
/// It keeps the probes off the planes that floors and walls are usually built in.
constexpr Vec3 probeOffset{21.3, 27.7, 19.1};
constexpr int raysOfProbe = 128;
constexpr std::size_t mostProbes = 20'000;
/// Units from its place, by which a mover has only the probes' light.
constexpr double handOver = 32;

/// A door that slides into a wall is in two rooms at once. Where the wall parts two nodes, both take the darker light.
void keepRoomsApart(std::vector<Light>& nodes, std::span<const Vec3> points, const Measurements& measured,
                    const glm::ivec2& counts, const Occluders& occluders)
{
    const std::vector<Light> own = nodes;
    forEachPoint({0, 0}, counts - 1, [&](const LatticePoint& node) {
        const int one = node.y * counts.x + node.x;
        for (const int other : {node.x + 1 < counts.x ? one + 1 : one, node.y + 1 < counts.y ? one + counts.x : one}) {
            if (own[one] == own[other] ||
                (measured[one] && measured[other] && occluders.isClear(points[one], points[other]))) {
                continue;
            }
            for (const auto& [to, from] : {std::pair(one, other), {other, one}}) {
                nodes[to] = measured[from] ? glm::min(nodes[to], own[from]) : nodes[to];
            }
        }
    });
}

} // namespace

LightProbes::LightProbes(const Surfaces& surfaces, const Occluders& occluders, const DirectLight& direct,
                         const Daylight& outdoors, bool bounces)
    : m_surfaces(surfaces), m_occluders(occluders), m_direct(direct), m_ambient(outdoors.ambient),
      m_sky(outdoors.skyColor), m_bounces(bounces)
{
}

AmbientCube LightProbes::probeAt(const Vec3& point) const
{
    AmbientCube cube;
    for (int ray = 0; ray < raysOfProbe; ++ray) {
        const Vec3 direction = pointOnSphere(ray, raysOfProbe);
        const Surfaces::Sighting met = m_surfaces.look(point, direction);
        Light light = met.isSky ? m_sky * (direction.y > 0 ? 1 : lightFromBelow) : Light{0};
        if (const Sheet* sheet = met.sheet; sheet != nullptr && !sheet->luxels.empty()) {
            const glm::ivec2 luxel = glm::clamp(glm::round(sheet->placeOf(met.point)), Vec2{0}, Vec2(sheet->size - 1));
            const Light falling = lightIn(sheet->luxels[luxel.y * sheet->size.x + luxel.x]) - m_ambient;
            light = sheet->emission + sheet->reflectance * glm::max(falling, 0.0F);
        }
        for (int axis = 0; axis < 3; ++axis) {
            // Over a sphere, the cosines on one side of a plane add up to a quarter of the rays.
            cube.sides[2 * axis + (direction[axis] > 0 ? 1 : 0)] +=
                light * static_cast<float>(4 * std::abs(direction[axis]) / raysOfProbe);
        }
    }
    return cube;
}

AmbientCube LightProbes::bouncedAt(const Vec3& point)
{
    if (!m_bounces) {
        return {};
    }
    if (m_probes.size() > mostProbes) {
        m_probes.clear();
    }
    const Vec3 place = (point - probeOffset) / probeSpacing;
    const Bounds cell{glm::floor(place), glm::floor(place) + 1.0};
    AmbientCube sum;
    float weights = 0;
    for (int index = 0; index < 8; ++index) {
        const Vec3 corner = cell.corner(index);
        const Vec3 position = corner * probeSpacing + probeOffset;
        if (!m_occluders.isClear(point, position)) {
            continue;
        }
        const glm::ivec3 key = corner;
        const auto [held, isNew] = m_probes.try_emplace({key.x, key.y, key.z});
        if (isNew) {
            held->second = probeAt(position);
        }
        const Vec3 near = 1.001 - glm::abs(corner - place);
        const auto weight = static_cast<float>(near.x * near.y * near.z);
        sum.add(held->second, weight);
        weights += weight;
    }
    if (weights == 0) {
        return probeAt(point);
    }
    AmbientCube mean;
    mean.add(sum, 1 / weights);
    return mean;
}

AmbientCube LightProbes::around(const Bounds& body)
{
    AmbientCube cube = bouncedAt(body.center());
    for (int side = 0; side < 6; ++side) {
        cube.sides[side] += m_ambient;
        // At several heights, so that it passes into a shadow by degrees.
        const auto atHeight = [&](double height) {
            return SurfacePoint{body.center() + worldUp * (height * body.size().y), AmbientCube::normalOf(side)};
        };
        for (const Light& light : m_direct.at(std::array{atHeight(-0.3), atHeight(0), atHeight(0.3)}, true)) {
            cube.sides[side] += light / 3.0F;
        }
    }
    return cube;
}

void LightProbes::shineOn(Sheet& sheet, const Pose& pose)
{
    if (sheet.glows || sheet.luxels.empty()) {
        return;
    }
    std::vector<Color> posed;
    if (!pose.isAtRest()) {
        std::vector<SurfacePoint> samples;
        std::vector<int> nodeOfSample;
        std::vector<Vec3> points;
        const glm::ivec2 counts = sheet.nodeCounts();
        double moved = 0;
        forEachPoint({0, 0}, counts - 1, [&](const LatticePoint& node) {
            const SurfacePoint built = sheet.sampleAt(sheet.placeOfNode(node));
            const SurfacePoint sample{pose.apply(built.point), pose.turn * built.normal};
            moved = std::max(moved, glm::distance(built.point, sample.point));
            points.push_back(sample.point);
            if (!m_occluders.isInside(sample.point)) {
                samples.push_back(sample);
                nodeOfSample.push_back(node.y * counts.x + node.x);
            }
        });
        const std::vector<Light> direct = m_direct.at(samples, sheet.smooth || sheet.kind == Sheet::Kind::Ball);
        Measurements measured(static_cast<std::size_t>(counts.x) * counts.y);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            measured[nodeOfSample[index]] =
                direct[index] + bouncedAt(samples[index].point).along(samples[index].normal);
        }
        std::vector<Light> nodes = filledIn(measured, counts);
        if (sheet.kind != Sheet::Kind::Ball) {
            keepRoomsApart(nodes, points, measured, counts, m_occluders);
        }
        const auto share = static_cast<float>(moved / handOver);
        posed.reserve(sheet.luxels.size());
        for (int index = 0; index < sheet.luxelCount(); ++index) {
            const Light light = m_ambient + sheet.amongNodes(nodes, sheet.placeOfLuxel(index));
            posed.push_back(luxelOf(share >= 1 ? light : glm::mix(lightIn(sheet.luxels[index]), light, share)));
        }
    }
    if (posed != sheet.posedLuxels) {
        sheet.posedLuxels = std::move(posed);
        ++sheet.revision;
    }
}

} // namespace brushwalk
