#pragma once

#include "runtime/collision/BoundsTree.h"
#include "runtime/map/Id.h"

#include <optional>
#include <unordered_map>

namespace brushwalk {

/// Values that are replaced by id and found by place. An Item has the members `id` and `bounds`, and may
/// have `tags()`.
template <typename Item>
class SpatialIndex {
public:
    explicit SpatialIndex(std::vector<Item> items = {}) : m_items(std::move(items))
    {
        std::vector<BoundsTree::Leaf> leaves;
        leaves.reserve(m_items.size());
        m_slots.reserve(m_items.size());
        for (const Item& item : m_items) {
            const auto slot = static_cast<std::int32_t>(leaves.size());
            m_slots.emplace(item.id, slot);
            leaves.push_back(leafFor(slot, item));
        }
        m_tree = BoundsTree(leaves);
    }

    Bounds bounds() const { return m_tree.bounds(); }
    /// Its items are indices for `at`.
    const BoundsTree& tree() const { return m_tree; }
    const Item& at(std::int32_t slot) const { return m_items[slot]; }

    /// Null when the id is not held.
    const Item* find(Id id) const
    {
        const auto found = m_slots.find(id);
        return found == m_slots.end() ? nullptr : &m_items[found->second];
    }

    /// The index for `at` of an item that is held. It lasts until that id is replaced.
    std::int32_t slotOf(const Item& item) const { return static_cast<std::int32_t>(&item - m_items.data()); }

    /// An empty `item` removes the id.
    void replace(Id id, std::optional<Item> item)
    {
        if (const auto held = m_slots.extract(id)) {
            m_tree.remove(held.mapped());
            m_spareSlots.push_back(held.mapped());
        }
        if (!item) {
            return;
        }
        if (m_spareSlots.empty()) {
            m_spareSlots.push_back(static_cast<std::int32_t>(m_items.size()));
            m_items.emplace_back();
        }
        const std::int32_t slot = m_spareSlots.back();
        m_spareSlots.pop_back();
        m_slots.emplace(id, slot);
        m_tree.insert(leafFor(slot, *item));
        m_items[slot] = std::move(*item);
    }

    /// As `BoundsTree::sweep`, with items in place of indices.
    template <typename Visit>
    void sweep(const BoxProbe& probe, const Visit& visit) const
    {
        m_tree.sweep(probe, [&](std::int32_t slot) { return visit(m_items[slot]); });
    }

    /// Visits every item whose bounds touch the region, and perhaps some that come close to it.
    template <typename Visit>
    void near(const Bounds& region, const Visit& visit) const
    {
        sweep(BoxProbe(Vec3{0}, Vec3{0}, region), [&](const Item& item) {
            visit(item);
            return 1.0;
        });
    }

private:
    static BoundsTree::Leaf leafFor(std::int32_t slot, const Item& item)
    {
        if constexpr (requires { item.tags(); }) {
            return {slot, item.bounds, item.tags()};
        } else {
            return {slot, item.bounds};
        }
    }

    std::vector<Item> m_items;
    std::vector<std::int32_t> m_spareSlots;
    std::unordered_map<Id, std::int32_t> m_slots;
    BoundsTree m_tree;
};

} // namespace brushwalk
