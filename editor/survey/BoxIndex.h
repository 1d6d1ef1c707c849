#pragma once

#include "runtime/collision/BoundsTree.h"

#include <algorithm>
#include <functional>
#include <span>

namespace brushwalk::surveying {

inline Bounds boundsAround(std::span<const Vec3> points)
{
    Bounds bounds = Bounds::none();
    for (const Vec3& point : points) {
        bounds.include(point);
    }
    return bounds;
}

/// Finds the items of a fixed list by their boxes.
class BoxIndex {
public:
    explicit BoxIndex(std::vector<Bounds> boxes = {}) : m_boxes(std::move(boxes))
    {
        std::vector<BoundsTree::Leaf> leaves;
        leaves.reserve(m_boxes.size());
        for (const Bounds& box : m_boxes) {
            leaves.push_back({static_cast<std::int32_t>(leaves.size()), box});
            m_all.include(box);
        }
        m_tree = BoundsTree(leaves);
    }

    /// Indexes items that each have one point.
    template <typename Range, typename PointOf>
    static BoxIndex ofPoints(const Range& items, const PointOf& pointOf)
    {
        std::vector<Bounds> boxes;
        boxes.reserve(items.size());
        for (const auto& item : items) {
            boxes.push_back(Bounds::around(std::invoke(pointOf, item), 0));
        }
        return BoxIndex(std::move(boxes));
    }

    /// Calls `visit(index)` for each box that meets the region.
    template <typename Visit>
    void forEachWithin(const Bounds& region, const Visit& visit) const
    {
        if (!m_all.meets(region)) {
            return;
        }
        m_tree.sweep(BoxProbe(Vec3{0}, Vec3{0}, region), [&](std::int32_t index) {
            if (m_boxes[index].meets(region)) {
                visit(index);
            }
            return 1.0;
        });
    }

    bool meets(const Bounds& region) const
    {
        bool found = false;
        forEachWithin(region, [&](int) { found = true; });
        return found;
    }

    /// The indices of the boxes that meet the region, in rising order.
    std::vector<int> within(const Bounds& region) const
    {
        std::vector<int> found;
        forEachWithin(region, [&](int index) { found.push_back(index); });
        std::ranges::sort(found);
        return found;
    }

private:
    std::vector<Bounds> m_boxes;
    Bounds m_all = Bounds::none();
    BoundsTree m_tree;
};

} // namespace brushwalk::surveying
