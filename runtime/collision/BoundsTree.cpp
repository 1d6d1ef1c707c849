#include "runtime/collision/BoundsTree.h"

#include "runtime/collision/Branch.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr std::int32_t vacant = std::numeric_limits<std::int32_t>::min();

int bitsIn(std::size_t count)
{
    return static_cast<int>(std::bit_width(count));
}

/// The most levels that a freshly built subtree has.
int levelsFor(std::size_t leafCount)
{
    return bitsIn(leafCount) + 1;
}

Branch branchFor(const BoundsTree::Leaf& leaf)
{
    const glm::vec3 min = leaf.bounds.min;
    const glm::vec3 max = leaf.bounds.max;
    return {
        {FloatBox::Corner{min.x, min.y, min.z, 0}, FloatBox::Corner{max.x, max.y, max.z, 0}}, ~leaf.item, leaf.tags};
}

} // namespace

BoundsTree::BoundsTree(std::span<const Leaf> leaves) : m_leafCount(leaves.size())
{
    std::vector<Branch> branches;
    branches.reserve(leaves.size());
    std::ranges::transform(leaves, std::back_inserter(branches), branchFor);
    m_slotOfItem.resize(leaves.size());
    m_nodes.reserve(leaves.size() / 3 + 1);
    fill(newNode(), branches, levelsFor(branches.size()));
    refitAbove(root);
}

void BoundsTree::insert(const Leaf& leaf)
{
    const Branch branch = branchFor(leaf);
    Slot slot = slotFor(branch);
    if (m_nodes[slot.node].children[slot.index] != vacant) {
        const std::int32_t pair = newNode();
        place({pair, 0}, branchAt(slot));
        place(slot, branchOf(pair));
        slot = {pair, 1};
    }
    place(slot, branch);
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
    if (slot.node == root || std::ranges::count(node.children, vacant) < width - 1) {
        refitAbove(slot.node);
        return;
    }
    // Every node but the root keeps at least two children, so the last one moves up.
    const auto last = static_cast<int>(std::ranges::max_element(node.children) - node.children.begin());
    const Slot above = m_slotOfNode[slot.node];
    place(above, branchAt({slot.node, last}));
    m_spareNodes.push_back(slot.node);
    refitAbove(above.node);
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
        m_slotOfNode.emplace_back();
    } else {
        node = m_spareNodes.back();
        m_spareNodes.pop_back();
    }
    for (int index = 0; index < width; ++index) {
        vacate({node, index});
    }
    return node;
}

void BoundsTree::place(Slot slot, const Branch& branch)
{
    Node& node = m_nodes[slot.node];
    node.children[slot.index] = branch.child;
    node.boxes.tags[slot.index] = branch.tags;
    for (int axis = 0; axis < 3; ++axis) {
        node.boxes.rows[axis][slot.index] = branch.box.min[axis];
        node.boxes.rows[axis + 3][slot.index] = branch.box.max[axis];
    }
    if (branch.child >= 0) {
        m_slotOfNode[branch.child] = slot;
    } else {
        const std::int32_t item = ~branch.child;
        m_slotOfItem.resize(std::max(m_slotOfItem.size(), static_cast<std::size_t>(item) + 1));
        m_slotOfItem[item] = slot;
    }
}

void BoundsTree::vacate(Slot slot)
{
    m_nodes[slot.node].children[slot.index] = vacant;
    m_nodes[slot.node].boxes.clear(slot.index);
}

Branch BoundsTree::branchAt(Slot slot) const
{
    const Node& node = m_nodes[slot.node];
    const auto cornerFrom = [&](int row) {
        const auto& rows = node.boxes.rows;
        return FloatBox::Corner{rows[row][slot.index], rows[row + 1][slot.index], rows[row + 2][slot.index], 0};
    };
    return {{cornerFrom(0), cornerFrom(3)}, node.children[slot.index], node.boxes.tags[slot.index]};
}

Branch BoundsTree::branchOf(std::int32_t node) const
{
    Branch all{.child = node};
    for (int index = 0; index < width; ++index) {
        const Branch each = branchAt({node, index});
        all.box.include(each.box);
        all.tags |= each.tags;
    }
    return all;
}

void BoundsTree::refitAbove(std::int32_t node)
{
    for (; node != root; node = m_slotOfNode[node].node) {
        place(m_slotOfNode[node], branchOf(node));
    }
    const FloatBox all = branchOf(root).box;
    m_bounds = {{all.min[0], all.min[1], all.min[2]}, {all.max[0], all.max[1], all.max[2]}};
}

/// A vacant slot, or that of the leaf to pair up with.
BoundsTree::Slot BoundsTree::slotFor(const Branch& leaf) const
{
    for (std::int32_t node = root;;) {
        Slot best{node, 0};
        float leastGrowth = std::numeric_limits<float>::infinity();
        for (int index = 0; index < width; ++index) {
            const Branch before = branchAt({node, index});
            FloatBox after = before.box;
            after.include(leaf.box);
            // Pairing with a leaf makes a new node, whose whole surface is the cost. A vacant slot costs nothing.
            const float growth =
                before.child == vacant ? 0 : after.surface() - (before.child >= 0 ? before.box.surface() : 0);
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

/// Rebuilds the lowest ancestor that is clearly deeper than a fresh subtree. The root qualifies if no other does.
void BoundsTree::rebalanceAbove(std::int32_t node)
{
    for (int levels = 1; node != root && levels <= levelsFor(countLeaves(node)) + 2; ++levels) {
        node = m_slotOfNode[node].node;
    }
    std::vector<Branch> leaves;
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

void BoundsTree::takeLeaves(std::int32_t node, std::vector<Branch>& leaves)
{
    for (int index = 0; index < width; ++index) {
        const std::int32_t child = m_nodes[node].children[index];
        if (child >= 0) {
            takeLeaves(child, leaves);
            m_spareNodes.push_back(child);
        } else if (child != vacant) {
            leaves.push_back(branchAt({node, index}));
        }
        vacate({node, index});
    }
}

void BoundsTree::fill(std::int32_t node, std::span<Branch> leaves, int levels)
{
    if (leaves.size() <= width) {
        for (int index = 0; index < std::ssize(leaves); ++index) {
            place({node, index}, leaves[index]);
        }
        return;
    }
    // Median splits at least quarter the leaves at each level; they take over when nothing less would fit.
    const bool mustBalance = bitsIn(leaves.size()) > 2 * (levels - 1);
    const auto urgency = [&](const Bunch& bunch) {
        const std::size_t count = bunch.leaves.size();
        return std::pair(count > 1, mustBalance ? static_cast<float>(count) : bunch.box.surface());
    };
    std::array<Bunch, width> bunches{Bunch(leaves)};
    for (std::size_t used = 1; used < width; ++used) {
        Bunch& next = *std::ranges::max_element(std::span(bunches).first(used), {}, urgency);
        bunches[used] = mustBalance || next.leaves.size() == 2 ? next.splitAtMedian() : next.splitBySurface();
    }
    for (int index = 0; index < width; ++index) {
        if (const std::span<Branch> group = bunches[index].leaves; group.size() == 1) {
            place({node, index}, group.front());
        } else {
            const std::int32_t child = newNode();
            fill(child, group, levels - 1);
            place({node, index}, branchOf(child));
        }
    }
}

int BoundsTree::levelsDownTo(std::int32_t node) const
{
    int levels = 0;
    for (; node >= 0; node = m_slotOfNode[node].node) {
        ++levels;
    }
    return levels;
}

} // namespace brushwalk
