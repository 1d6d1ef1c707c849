#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace brushwalk::surveying {

/// A list whose items never change. A copy shares them until it is added to, and another thread may read that while the
/// original grows.
template <typename Item>
class AppendOnly {
public:
    AppendOnly() = default;
    AppendOnly(const AppendOnly& other) : m_store(other.m_store), m_items(other.m_items), m_room(other.size()) {}
    AppendOnly(AppendOnly&&) noexcept = default;
    AppendOnly& operator=(const AppendOnly& other)
    {
        if (this != &other) {
            *this = AppendOnly(other);
        }
        return *this;
    }
    AppendOnly& operator=(AppendOnly&&) noexcept = default;
    ~AppendOnly() = default;

    std::size_t size() const { return m_items.size(); }
    const Item& operator[](std::size_t index) const { return m_items[index]; }
    /// It holds until the next `append`.
    std::span<const Item> items() const { return m_items; }

    void append(const Item& item)
    {
        if (size() == m_room) {
            m_room = std::max<std::size_t>(4 * size(), 1024);
            auto larger = std::make_shared<std::vector<Item>>();
            larger->reserve(m_room);
            larger->assign(m_items.begin(), m_items.end());
            m_store = std::move(larger);
        }
        m_store->push_back(item);
        m_items = *m_store;
    }

private:
    std::shared_ptr<std::vector<Item>> m_store;
    std::span<const Item> m_items;
    /// How many items this list may have before it needs another store.
    std::size_t m_room = 0;
};

} // namespace brushwalk::surveying
