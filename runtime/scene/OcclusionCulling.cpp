#include "runtime/scene/OcclusionCulling.h"

#include "runtime/scene/Coverage.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace brushwalk {
namespace {

/// Depth is cut into slabs, each a quarter deeper than the last. A face hides only what starts in a later slab.
constexpr int slabCount = 40;
constexpr std::array<double, slabCount> slabStarts = [] {
    std::array<double, slabCount> starts{0, 48};
    for (std::size_t slab = 2; slab < starts.size(); ++slab) {
        starts[slab] = starts[slab - 1] * 1.25;
    }
    return starts;
}();
/// Past this many objects in one frame, clusters are judged by their bounds: such a view has little to hide behind.
constexpr std::size_t mostObjects = 8000;

/// In the camera's axes: right, up and ahead.
struct Wall {
    std::size_t first = 0;
    std::size_t count = 0;
    double nearest = 0;
    double farthest = 0;
};

class DepthSweep {
public:
    DepthSweep(const Frustum& view, std::span<const Cluster> clusters)
        : m_view(view), m_toCamera(glm::transpose(glm::dmat3(view.axes.right, view.axes.up, view.axes.forward))),
          m_middle(Vec2(view.pixels) / 2.0), m_scale(m_middle / view.spread), m_clusters(clusters),
          m_coverage(view.pixels), m_seen(clusters.size())
    {
    }

    Visibility run()
    {
        for (std::size_t cluster = 0; cluster < m_clusters.size(); ++cluster) {
            enqueue({cluster, nullptr}, 0);
        }
        for (int slab = 0; slab < slabCount; ++slab) {
            std::vector<Item>& items = m_slabs[slab];
            if (!items.empty()) {
                coverUpTo(slabStarts[slab]);
            }
            // Opening a cluster appends to `items`, so no iterator is held.
            for (std::size_t next = 0; next < items.size(); ++next) { // NOLINT(modernize-loop-convert)
                const Item item = items[next];
                if (!isHidden(boundsOf(item))) {
                    open(item, slab);
                }
            }
        }
        coverUpTo(std::numeric_limits<double>::max());
        return {std::move(m_seen), !m_coverage.covers(Vec2{0}, m_middle * 2.0)};
    }

private:
    /// A whole cluster when `object` is null.
    struct Item {
        std::size_t cluster = 0;
        const Silhouette* object = nullptr;
    };

    const Bounds& boundsOf(const Item& item) const
    {
        return item.object != nullptr ? item.object->bounds : m_clusters[item.cluster].bounds;
    }
    Vec2 pixelOf(const Vec3& point) const { return m_middle + Vec2(point) * m_scale / point.z; }

    void enqueue(const Item& item, int earliest)
    {
        const Bounds& box = boundsOf(item);
        if (m_view.meets(box)) {
            const double nearest = glm::dot(m_view.axes.forward, box.center() - m_view.eye) -
                                   glm::dot(glm::abs(m_view.axes.forward), box.size() / 2.0);
            const auto slab = static_cast<int>(std::ranges::upper_bound(slabStarts, nearest) - slabStarts.begin()) - 1;
            m_slabs[std::max(slab, earliest)].push_back(item);
        }
    }

    bool isHidden(const Bounds& box) const
    {
        const Vec3 origin = m_toCamera * (box.min - m_view.eye);
        const Vec3 size = box.size();
        Vec2 least{std::numeric_limits<double>::infinity()};
        Vec2 most = -least;
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 point = origin + m_toCamera * (size * Vec3(corner & 1, (corner >> 1) & 1, corner >> 2));
            if (point.z < m_view.nearPlane) {
                return false;
            }
            least = glm::min(least, pixelOf(point));
            most = glm::max(most, pixelOf(point));
        }
        return m_coverage.covers(least, most);
    }

    void open(const Item& item, int slab)
    {
        const std::span<const Silhouette> objects = m_clusters[item.cluster].objects;
        if (item.object == nullptr && !objects.empty() && m_opened + objects.size() <= mostObjects) {
            m_opened += objects.size();
            for (const Silhouette& object : objects) {
                enqueue({item.cluster, &object}, slab);
            }
            return;
        }
        if (item.object == nullptr) {
            m_seen[item.cluster].whole = true;
            return;
        }
        m_seen[item.cluster].objects.push_back(static_cast<std::uint32_t>(item.object - objects.data()));
        for (std::uint64_t sides = item.object->opaqueSides; sides != 0; sides &= sides - 1) {
            const ConvexSolid& solid = *item.object->shape->solid();
            if (const ConvexSolid::Side& side = solid.sides()[std::countr_zero(sides)];
                side.plane.heightOf(m_view.eye) > 0) {
                addWall(solid, side);
            }
        }
    }

    void addWall(const ConvexSolid& solid, const ConvexSolid::Side& side)
    {
        Wall wall{m_corners.size(), side.cornerCount, std::numeric_limits<double>::infinity(), 0};
        for (const std::uint16_t corner : solid.cornersOf(side)) {
            const double depth = m_corners.emplace_back(m_toCamera * (solid.vertices()[corner] - m_view.eye)).z;
            wall.nearest = std::min(wall.nearest, depth);
            wall.farthest = std::max(wall.farthest, depth);
        }
        wall.nearest = std::max(wall.nearest, m_view.nearPlane);
        m_walls.push_back(wall);
    }

    void coverUpTo(double depth)
    {
        for (Wall& wall : m_walls) {
            if (wall.nearest < depth) {
                cover(wall, depth);
                wall.nearest = depth;
            }
        }
        std::erase_if(m_walls, [](const Wall& wall) { return wall.farthest < wall.nearest; });
    }

    /// The part of the wall from its `nearest` to `depth`.
    void cover(const Wall& wall, double depth)
    {
        m_outline.clear();
        const std::span<const Vec3> corners = std::span(m_corners).subspan(wall.first, wall.count);
        const Vec3* from = &corners.back();
        for (const Vec3& to : corners) {
            const bool recedes = from->z < to.z;
            for (const double cut : {recedes ? wall.nearest : depth, recedes ? depth : wall.nearest}) {
                if ((from->z < cut && cut < to.z) || (to.z < cut && cut < from->z)) {
                    m_outline.push_back(pixelOf(glm::mix(*from, to, (cut - from->z) / (to.z - from->z))));
                }
            }
            if (wall.nearest <= to.z && to.z <= depth) {
                m_outline.push_back(pixelOf(to));
            }
            from = &to;
        }
        m_coverage.cover(m_outline);
    }

    const Frustum& m_view;
    glm::dmat3 m_toCamera;
    Vec2 m_middle;
    Vec2 m_scale;
    std::span<const Cluster> m_clusters;
    Coverage m_coverage;
    std::array<std::vector<Item>, slabCount> m_slabs;
    /// The faces that reach past what has been covered so far.
    std::vector<Wall> m_walls;
    std::vector<Vec3> m_corners;
    std::vector<Vec2> m_outline;
    std::size_t m_opened = 0;
    std::vector<ClusterVisibility> m_seen;
};

} // namespace

Visibility cullOccluded(const Frustum& view, std::span<const Cluster> clusters)
{
    if (view.pixels.x > 0 && view.pixels.y > 0) {
        return DepthSweep(view, clusters).run();
    }
    Visibility sight;
    sight.clusters.reserve(clusters.size());
    for (const Cluster& cluster : clusters) {
        sight.clusters.push_back({view.meets(cluster.bounds)});
    }
    return sight;
}

} // namespace brushwalk
