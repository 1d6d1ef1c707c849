#pragma once

#include "runtime/collision/FourBoxes.h"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace brushwalk {

/// A 4-wide tree of boxes that is built once and then updated a box at a time. Items are small indices.
class BoundsTree {
public:
    struct Leaf {
        std::int32_t item = 0;
        Bounds bounds;
    };

    explicit BoundsTree(std::vector<Leaf> leaves = {});

    /// The item must not be in the tree.
    void insert(const Leaf& leaf);
    /// The item must be in the tree.
    void remove(std::int32_t item);

    /// Around every item, rounded to floats. Its `min` is above its `max` when there is none.
    Bounds bounds() const { return boundsOf(root); }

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
        std::array<Pending, 3 * deepestPossible + 4> stack;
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
            FourFloats entries;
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
    static constexpr std::int32_t root = 0;
    static constexpr std::int32_t vacant = std::numeric_limits<std::int32_t>::min();
    /// `insert` keeps a leaf within `depthSlack` + log2(items) levels of the root.
    static constexpr int depthSlack = 8;
    static constexpr std::size_t deepestPossible = depthSlack + 32;

    struct Slot {
        std::int32_t node = -1;
        int index = 0;
    };
    struct Node {
        FourBoxes boxes;
        /// A node's index, the complement of an item, or `vacant`.
        std::array<std::int32_t, 4> children{};
        Slot parent;
    };

    std::int32_t newNode();
    void place(Slot slot, std::int32_t child, const Bounds& bounds);
    void vacate(Slot slot);
    Bounds boundsOf(std::int32_t node) const;
    void refitAbove(std::int32_t node);
    Slot slotFor(const Bounds& bounds) const;
    void rebalanceAbove(std::int32_t node);
    std::size_t countLeaves(std::int32_t node) const;
    void takeLeaves(std::int32_t node, std::vector<Leaf>& leaves);
    void fill(std::int32_t node, std::span<Leaf> leaves, int levels);
    int levelsDownTo(std::int32_t node) const;

    std::vector<Node> m_nodes;
    std::vector<std::int32_t> m_spareNodes;
    std::vector<Slot> m_slotOfItem;
    std::size_t m_leafCount = 0;
};

} // namespace brushwalk
