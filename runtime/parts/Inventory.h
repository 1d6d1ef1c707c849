#pragma once

#include <memory>
#include <string>
#include <vector>

namespace brushwalk {

/// The name of an item. Copies share the text, so that a tick which picks an item up allocates nothing.
class ItemName {
public:
    ItemName() = default;
    explicit ItemName(std::string text) : m_text(std::make_shared<const std::string>(std::move(text))) {}

    std::string_view text() const { return m_text ? std::string_view(*m_text) : std::string_view(); }
    bool operator==(const ItemName& other) const { return text() == other.text(); }

private:
    std::shared_ptr<const std::string> m_text;
};

/// What the player holds.
class Inventory {
public:
    struct Stack {
        ItemName name;
        int count = 0;

        bool operator==(const Stack&) const = default;
    };

    /// Sorted by name. None has a count of 0.
    const std::vector<Stack>& stacks() const { return m_stacks; }
    int countOf(std::string_view name) const;
    void setCount(const ItemName& name, int count);
    void add(const ItemName& name, int count) { setCount(name, countOf(name.text()) + count); }
    void reserve(std::size_t names) { m_stacks.reserve(names); }

    bool operator==(const Inventory&) const = default;

private:
    std::vector<Stack> m_stacks;
};

} // namespace brushwalk
