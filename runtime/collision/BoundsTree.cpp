#include "runtime/collision/BoundsTree.h"

#include <utility>

namespace brushwalk {
namespace {

using Leaves = std::span<BoundsTree::Leaf>;

int bitsIn(std::size_t count)
{
    return static_cast<int>(std::bit_width(count));
}

/// The most levels that a freshly built subtree has.
int levelsFor(std::size_t leafCount)
{
    return bitsIn(leafCount) + 1;
}

double surfaceOf(const Bounds& box)
{
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

Bounds boundsOfCenters(Leaves leaves)
{
    Bounds centers = Bounds::none();
    for (const BoundsTree::Leaf& leaf : leaves) {
        centers.include(leaf.bounds.center());
    }
    return centers;
}

std::size_t splitAtMedian(Leaves leaves)
{
    const int axis = dominantAxis(boundsOfCenters(leaves).size());
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const BoundsTree::Leaf& leaf) { return leaf.bounds.center()[axis]; });
    return half;
}

/// The surface area heuristic, over a few bins on each axis. Returns the size of the first part.
std::size_t splitBySurface(Leaves leaves)
{
    constexpr int binCount = 12;
    struct Bin {
        Bounds bounds = Bounds::none();
        double count = 0;

        void add(const Bin& other)
        {
            bounds.include(other.bounds);
            count += other.count;
        }
    };
    const Bounds centers = boundsOfCenters(leaves);
    const Vec3 binsPerUnit = Vec3{binCount} / (centers.size() + 1e-3);
    const auto binOf = [&](const BoundsTree::Leaf& leaf, int axis) {
        return static_cast<int>((leaf.bounds.center()[axis] - centers.min[axis]) * binsPerUnit[axis]);
    };

    double bestCost = std::numeric_limits<double>::infinity();
    int bestAxis = -1;
    int bestBin = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Bin, binCount> bins;
        for (const BoundsTree::Leaf& leaf : leaves) {
            bins.at(binOf(leaf, axis)).add({leaf.bounds, 1});
        }
        std::array<Bin, binCount> from = bins;
        for (int bin = binCount - 2; bin > 0; --bin) {
            from[bin].add(from[bin + 1]);
        }
        Bin before;
        for (int bin = 1; bin < binCount && from[bin].count > 0; ++bin) {
            before.add(bins[bin - 1]);
            const double cost = surfaceOf(before.bounds) * before.count + surfaceOf(from[bin].bounds) * from[bin].count;
            if (cost < bestCost) {
                bestCost = cost;
                bestAxis = axis;
                bestBin = bin;
            }
        }
    }
    if (bestAxis < 0) {
        return splitAtMedian(leaves);
    }
    const auto second =
        std::ranges::partition(leaves, [&](const BoundsTree::Leaf& leaf) { return binOf(leaf, bestAxis) < bestBin; });
    return leaves.size() - second.size();
}

} // namespace

BoundsTree::BoundsTree(std::vector<Leaf> leaves) : m_leafCount(leaves.size())
{
    fill(newNode(), leaves, levelsFor(leaves.size()));
}

void BoundsTree::insert(const Leaf& leaf)
{
    Slot slot = slotFor(leaf.bounds);
    if (const std::int32_t occupant = m_nodes[slot.node].children[slot.index]; occupant != vacant) {
        const Bounds occupied = m_nodes[slot.node].boxes.get(slot.index);
        const std::int32_t pair = newNode();
        place({pair, 0}, occupant, occupied);
        place(slot, pair, occupied);
        slot = {pair, 1};
    }
    place(slot, ~leaf.item, leaf.bounds);
    ++m_leafCount;
    refitAbove(slot.node);
    if (levelsDownTo(slot.node) > depthSlack + bitsIn(m_leafCount)) {
        rebalanceAbove(slot.node);
    }
}

void BoundsTree::remove(std::int32_t item)
{
    const Slot slot = std::exchange(m_slotOfItem[item], {});
    vacate(slot);
    --m_leafCount;
    const Node& node = m_nodes[slot.node];
    if (slot.node == root || std::ranges::count(node.children, vacant) < 3) {
        refitAbove(slot.node);
        return;
    }
    // Every node but the root keeps at least two children, so the last one moves up.
    const auto last = static_cast<int>(std::ranges::max_element(node.children) - node.children.begin());
    place(node.parent, node.children[last], node.boxes.get(last));
    m_spareNodes.push_back(slot.node);
    refitAbove(node.parent.node);
}

int BoundsTree::depth() const
{
    int deepest = 0;
    for (const Slot& slot : m_slotOfItem) {
        deepest = std::max(deepest, levelsDownTo(slot.node));
    }
    return deepest;
}

std::int32_t BoundsTree::newNode()
{
    auto node = static_cast<std::int32_t>(m_nodes.size());
    if (m_spareNodes.empty()) {
        m_nodes.emplace_back();
    } else {
        node = m_spareNodes.back();
        m_spareNodes.pop_back();
    }
    for (int index = 0; index < 4; ++index) {
        vacate({node, index});
    }
    return node;
}

void BoundsTree::place(Slot slot, std::int32_t child, const Bounds& bounds)
{
    m_nodes[slot.node].children[slot.index] = child;
    m_nodes[slot.node].boxes.set(slot.index, bounds);
    if (child >= 0) {
        m_nodes[child].parent = slot;
    } else {
        const std::int32_t item = ~child;
        m_slotOfItem.resize(std::max(m_slotOfItem.size(), static_cast<std::size_t>(item) + 1));
        m_slotOfItem[item] = slot;
    }
}

void BoundsTree::vacate(Slot slot)
{
    m_nodes[slot.node].children[slot.index] = vacant;
    m_nodes[slot.node].boxes.clear(slot.index);
}

Bounds BoundsTree::boundsOf(std::int32_t node) const
{
    Bounds all = Bounds::none();
    for (int index = 0; index < 4; ++index) {
        all.include(m_nodes[node].boxes.get(index));
    }
    return all;
}

void BoundsTree::refitAbove(std::int32_t node)
{
    for (; node != root; node = m_nodes[node].parent.node) {
        place(m_nodes[node].parent, node, boundsOf(node));
    }
}

/// A vacant slot, or that of the leaf to pair up with.
BoundsTree::Slot BoundsTree::slotFor(const Bounds& bounds) const
{
    for (std::int32_t node = root;;) {
        Slot best;
        double leastGrowth = std::numeric_limits<double>::infinity();
        for (int index = 0; index < 4; ++index) {
            if (m_nodes[node].children[index] == vacant) {
                return {node, index};
            }
            const Bounds before = m_nodes[node].boxes.get(index);
            Bounds after = before;
            after.include(bounds);
            // Pairing with a leaf makes a new node, whose whole surface is the cost.
            const double growth = surfaceOf(after) - (m_nodes[node].children[index] >= 0 ? surfaceOf(before) : 0);
            if (growth < leastGrowth) {
                leastGrowth = growth;
                best = {node, index};
            }
        }
        node = m_nodes[node].children[best.index];
        if (node < 0) {
            return best;
        }
    }
}

/// Rebuilds the lowest ancestor that is clearly deeper than a fresh subtree; the root is, at the latest.
void BoundsTree::rebalanceAbove(std::int32_t node)
{
    for (int levels = 1; node != root && levels <= levelsFor(countLeaves(node)) + 2; ++levels) {
        node = m_nodes[node].parent.node;
    }
    std::vector<Leaf> leaves;
    takeLeaves(node, leaves);
    fill(node, leaves, levelsFor(leaves.size()));
}

std::size_t BoundsTree::countLeaves(std::int32_t node) const
{
    std::size_t count = 0;
    for (const std::int32_t child : m_nodes[node].children) {
        if (child != vacant) {
            count += child >= 0 ? countLeaves(child) : 1;
        }
    }
    return count;
}

void BoundsTree::takeLeaves(std::int32_t node, std::vector<Leaf>& leaves)
{
    for (int index = 0; index < 4; ++index) {
        const std::int32_t child = m_nodes[node].children[index];
        if (child >= 0) {
            takeLeaves(child, leaves);
            m_spareNodes.push_back(child);
        } else if (child != vacant) {
            leaves.push_back({~child, m_nodes[node].boxes.get(index)});
        }
        vacate({node, index});
    }
}

void BoundsTree::fill(std::int32_t node, std::span<Leaf> leaves, int levels)
{
    // Median splits quarter the leaves at each level; they take over when nothing less would fit the levels left.
    const bool mustBalance = bitsIn(leaves.size()) > 2 * (levels - 1);
    std::array<Leaves, 4> groups{leaves};
    for (std::size_t used = 1; used < std::min<std::size_t>(4, leaves.size()); ++used) {
        Leaves& largest = *std::ranges::max_element(groups, {}, &Leaves::size);
        const std::size_t first = mustBalance || leaves.size() <= 4 ? splitAtMedian(largest) : splitBySurface(largest);
        groups[used] = largest.subspan(first);
        largest = largest.first(first);
    }
    for (int index = 0; index < 4; ++index) {
        const Leaves group = groups[index];
        if (group.size() == 1) {
            place({node, index}, ~group.front().item, group.front().bounds);
        } else if (!group.empty()) {
            const std::int32_t child = newNode();
            fill(child, group, levels - 1);
            place({node, index}, child, boundsOf(child));
        }
    }
}

int BoundsTree::levelsDownTo(std::int32_t node) const
{
    int levels = 0;
    for (; node >= 0; node = m_nodes[node].parent.node) {
        ++levels;
    }
    return levels;
}

} // namespace brushwalk
