#pragma once

#include "runtime/collision/FourBoxes.h"

#include <bit>
#include <span>
#include <vector>

namespace brushwalk {

struct Branch;

/// An 8-wide bounding volume hierarchy that is built once and then updated a box at a time. Items are small indices.
class BoundsTree {
public:
    static constexpr int width = 8;
    static constexpr std::int32_t root = 0;
    /// `insert` keeps a leaf within `depthSlack` + log2(items) levels of the root.
    static constexpr int depthSlack = 8;
    /// The most children that a walk down the tree can have waiting.
    static constexpr std::size_t mostPending = (width - 1) * (depthSlack + 32) + width;

    struct Leaf {
        std::int32_t item = 0;
        Bounds bounds;
        Tags tags = allTags;
    };
    struct alignas(64) Node {
        /// Each box carries the tags of all the items below it.
        BoxRows<width> boxes;
        /// A node's index or the complement of an item, wherever the box is not cleared.
        std::array<std::int32_t, width> children{};
    };

    explicit BoundsTree(std::span<const Leaf> leaves = {});

    /// The item must not be in the tree.
    void insert(const Leaf& leaf);
    /// The item must be in the tree.
    void remove(std::int32_t item);

    /// Around every item, rounded to floats. Its `min` is above its `max` when there is none.
    Bounds bounds() const { return m_bounds; }
    std::span<const Node> nodes() const { return m_nodes; }

    /// The levels of nodes above the deepest leaf.
    int depth() const;

    /// Calls `visit(item)` for each item that the probe may meet, nearer ones first as a rule. `visit` returns the
    /// fraction of the move beyond which items are of no more interest.
    template <typename Visit>
    void sweep(const BoxProbe& probe, const Visit& visit) const
    {
        struct Pending {
            std::int32_t child;
            float entry;
        };
        std::array<Pending, mostPending> stack;
        std::size_t count = 0;
        stack[count++] = {root, 0};
        float limit = 1;
        while (count > 0) {
            const Pending next = stack[--count];
            if (next.entry > limit) {
                continue;
            }
            if (next.child < 0) {
                limit = static_cast<float>(visit(~next.child));
                continue;
            }
            const Node& node = m_nodes[next.child];
            std::array<float, width> entries;
            const std::size_t first = count;
            for (unsigned met = probe.meets(node.boxes, limit, entries); met != 0; met &= met - 1) {
                const int slot = std::countr_zero(met);
                std::size_t place = count++;
                for (; place > first && stack[place - 1].entry < entries[slot]; --place) {
                    stack[place] = stack[place - 1];
                }
                stack[place] = {node.children[slot], entries[slot]};
            }
        }
    }

private:
    struct Slot {
        std::int32_t node = -1;
        int index = 0;
    };

    std::int32_t newNode();
    void place(Slot slot, const Branch& branch);
    void vacate(Slot slot);
    Branch branchAt(Slot slot) const;
    Branch branchOf(std::int32_t node) const;
    void refitAbove(std::int32_t node);
    Slot slotFor(const Branch& leaf) const;
    void rebalanceAbove(std::int32_t node);
    std::size_t countLeaves(std::int32_t node) const;
    void takeLeaves(std::int32_t node, std::vector<Branch>& leaves);
    void fill(std::int32_t node, std::span<Branch> leaves, int levels);
    int levelsDownTo(std::int32_t node) const;

    std::vector<Node> m_nodes;
    std::vector<Slot> m_slotOfNode;
    std::vector<std::int32_t> m_spareNodes;
    std::vector<Slot> m_slotOfItem;
    std::size_t m_leafCount = 0;
    Bounds m_bounds;
};

} // namespace brushwalk
