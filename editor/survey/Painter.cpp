#include "editor/survey/Painter.h"

#include "runtime/base/Hasher.h"
#include "runtime/collision/Facets.h"
#include <numeric>

namespace brushwalk::surveying {
namespace {

/// Samples along the side of a tile, which is 8 cells wide. Far from every node, or in clearings, fewer will do.
constexpr int fineSamples = 16;
constexpr int coarseSamples = 4;

Polygon clippedTo(Polygon polygon, const Vec3& low, const Vec3& high)
{
    for (const int axis : {0, 2}) {
        clipPolygon(polygon, {axisVector(axis), high[axis]});
        clipPolygon(polygon, {-axisVector(axis), -low[axis]});
    }
    return polygon;
}

std::vector<Tile> tilesOf(const SurveyWorld& level, Id shape, double width)
{
    const Body body = level.fixedBody();
    std::vector<Tile> tiles;
    for (const Facet& side : facetsOf(level.map, shape)) {
        if (!body.canStandOn(side.plane.normal) || side.plane.normal.y <= 0) {
            continue;
        }
        const Polygon& face = side.corners;
        const Bounds bounds = boundsAround(face);
        const glm::ivec3 first = glm::floor(bounds.min / width);
        const glm::ivec3 end = glm::ceil(bounds.max / width);
        for (int x = first.x; x < end.x; ++x) {
            for (int z = first.z; z < end.z; ++z) {
                const Vec3 corner{x * width, 0, z * width};
                if (Polygon piece = clippedTo(face, corner, corner + width); planArea(piece) > 1) {
                    tiles.push_back({shape, side.plane, std::move(piece), corner});
                }
            }
        }
    }
    return tiles;
}

bool isUnderOpenSky(const SurveyWorld& level, const Vec3& point)
{
    return !level.fixedRay(point + worldUp, {point.x, std::max(point.y, level.bounds.max.y) + 2, point.z}).hit;
}

class TilePainter {
public:
    TilePainter(const ReachabilityGraph& reachability, std::span<const int> stages, const Tile& tile, double width,
                bool isSealed)
        : m_reachability(reachability), m_stages(stages), m_tile(tile), m_bounds(boundsAround(tile.polygon)),
          m_isSealed(isSealed), m_near(reachability.nodesNear(m_bounds)),
          m_count(std::ranges::all_of(m_near,
                                      [&](int node) { return reachability.graph[node].key.opening == Key::clearing; })
                      ? coarseSamples
                      : fineSamples),
          m_pitch(width / m_count)
    {
    }

    /// A hash of all that the paint depends on, but for the shapes around. The order of the nodes has no say.
    std::uint64_t stamp(std::span<const std::uint64_t> ofNodes) const
    {
        return std::accumulate(m_near.begin(), m_near.end(), std::uint64_t{m_isSealed ? 1U : 2U},
                               [&](std::uint64_t sum, int node) { return sum + ofNodes[node]; });
    }

    std::vector<FloorPatch> paint()
    {
        for (int row = 0; row < m_count; ++row) {
            for (int column = 0; column < m_count; ++column) {
                at(column, row) = sample(column, row);
            }
        }
        std::vector<FloorPatch> patches;
        for (int row = 0; row < m_count; ++row) {
            for (int column = 0; column < m_count; ++column) {
                if (const int paint = at(column, row); paint >= 0) {
                    patches.push_back(
                        {takeRectangle(column, row), static_cast<Access>(paint % accessCount), paint / accessCount});
                }
            }
        }
        return patches;
    }

private:
    static constexpr int accessCount = 4;
    // A sample is an Access with a stage, or one of these. One that is off the face can be part of any rectangle.
    static constexpr int bare = -1;
    static constexpr int offFace = -2;

    int& at(int column, int row) { return m_samples.at(row * fineSamples + column); }
    Vec3 cornerAt(int column, int row) const { return m_tile.corner + Vec3{column, 0, row} * m_pitch; }

    int sample(int column, int row) const
    {
        const Vec3 low = cornerAt(column, row);
        const Vec3 high = cornerAt(column + 1, row + 1);
        if (low.x >= m_bounds.max.x || low.z >= m_bounds.max.z || high.x <= m_bounds.min.x ||
            high.z <= m_bounds.min.z) {
            return offFace;
        }
        const Polygon piece = clippedTo(m_tile.polygon, low, high);
        if (planArea(piece) < 0.01) {
            return offFace;
        }
        const SurveyWorld& level = *m_reachability.level;
        const Vec3 point = averageOf(piece);
        // Of faces that overlap in one plane a ray hits only one, so no floor is counted twice.
        const Trace down = level.fixedRay(point + worldUp * (level.leastHeight() - 0.5), point - worldUp);
        if (down.startSolid || down.brush != m_tile.brush ||
            (down.isPatch && std::abs(down.plane.heightOf(point)) > tolerance::skin)) {
            return bare;
        }
        const double slope = glm::length(horizontal(m_tile.plane.normal)) / m_tile.plane.normal.y;
        if (const int node = m_reachability.nodeReaching(point, slope, m_near); node != noNode) {
            return static_cast<int>(m_reachability.access[node]) + accessCount * m_stages[node];
        }
        return m_isSealed && isUnderOpenSky(level, point) ? bare : static_cast<int>(Access::NotReached);
    }

    /// Clears a rectangle of like samples that starts here, and returns its part of the face.
    Polygon takeRectangle(int column, int row)
    {
        const int paint = at(column, row);
        const auto isAlike = [&](int left, int right, int line) {
            return std::all_of(&at(left, line), &at(right - 1, line) + 1,
                               [&](int other) { return other == paint || other == offFace; });
        };
        int left = column;
        int right = column + 1;
        int bottom = row + 1;
        while (left > 0 && at(left - 1, row) == offFace) {
            --left;
        }
        while (right < m_count && isAlike(right, right + 1, row)) {
            ++right;
        }
        while (bottom < m_count && isAlike(left, right, bottom)) {
            ++bottom;
        }
        for (int line = row; line < bottom; ++line) {
            std::replace(&at(left, line), &at(right - 1, line) + 1, paint, bare);
        }
        return clippedTo(m_tile.polygon, cornerAt(left, row), cornerAt(right, bottom));
    }

    const ReachabilityGraph& m_reachability;
    std::span<const int> m_stages;
    const Tile& m_tile;
    Bounds m_bounds;
    bool m_isSealed;
    std::vector<int> m_near;
    int m_count;
    double m_pitch;
    std::array<int, std::size_t{fineSamples} * fineSamples> m_samples{};
};

} // namespace

void PaintCache::forget(const SurveyWorld& level, const std::set<Id>& objects, const BoxIndex& edited)
{
    const double reach = 2 * level.wideCell() + level.player().box().size().y;
    for (auto& [shape, ofShape] : tiles) {
        for (Tile& tile : ofShape) {
            // The sky above it counts too.
            Bounds around = boundsAround(tile.polygon).grown(reach);
            around.max.y = 2 * worldLimit;
            tile.paintedBy = edited.meets(around) ? 0 : tile.paintedBy;
        }
    }
    std::ranges::for_each(objects, [this](Id id) { tiles.erase(id); });
}

std::vector<FloorPatch> paintFloor(const ReachabilityGraph& reachability, std::span<const int> stages,
                                   PaintCache& cache, ThreadPool& pool)
{
    const SurveyWorld& level = *reachability.level;
    // The outside of a sealed level's roof is no floor, and would hide all the rest in a plan.
    const bool isSealed =
        reachability.graph.size() > 0 && std::ranges::none_of(reachability.graph.nodes(), [&](const Node& node) {
            return isUnderOpenSky(level, node.position + level.player().box().center());
        });
    const double width = level.cell * fineSamples / 2;
    const std::vector<Id> shapes = level.fixedShapes();
    std::vector<Tile*> tiles;
    for (const Id shape : shapes) {
        const auto [known, isNew] = cache.tiles.try_emplace(shape);
        if (isNew) {
            known->second = tilesOf(level, shape, width);
        }
        std::ranges::transform(known->second, std::back_inserter(tiles), [](Tile& tile) { return &tile; });
    }
    std::vector<std::uint64_t> stamps;
    for (int index = 0; const Node& node : reachability.graph.nodes()) {
        Hasher hasher;
        hasher.addAll(node.position, KeyHash()(node.key), node.window != nullptr, reachability.access[index],
                      stages[index]);
        stamps.push_back(hasher.value());
        ++index;
    }
    pool.run(tiles.size(), [&](std::size_t index, int) {
        Tile& tile = *tiles[index];
        TilePainter painter(reachability, stages, tile, width, isSealed);
        if (const std::uint64_t stamp = painter.stamp(stamps); std::exchange(tile.paintedBy, stamp) != stamp) {
            tile.patches = painter.paint();
        }
    });
    std::vector<FloorPatch> floor;
    std::ranges::for_each(
        tiles, [&](const Tile* tile) { floor.insert(floor.end(), tile->patches.begin(), tile->patches.end()); });
    return floor;
}

} // namespace brushwalk::surveying
