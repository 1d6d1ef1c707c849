#pragma once

#include "runtime/geometry/Vector.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brushwalk {

/// JSON members in the order they came, whatever their types: entity properties, and keys that we do not know.
class KeyValues {
public:
    struct Entry {
        std::string key;
        std::string json;

        bool operator==(const Entry&) const = default;
    };

    const std::vector<Entry>& entries() const { return m_entries; }
    bool empty() const { return m_entries.empty(); }
    bool contains(std::string_view key) const { return json(key) != nullptr; }

    /// Null when the key is absent.
    const std::string* json(std::string_view key) const;
    // Each of these is empty when the key is absent or holds another type.
    std::optional<std::string> text(std::string_view key) const;
    std::optional<double> number(std::string_view key) const;
    std::optional<Vec3> vec3(std::string_view key) const;

    void setJson(std::string_view key, std::string json);
    void erase(std::string_view key);

    bool operator==(const KeyValues&) const = default;

private:
    std::vector<Entry> m_entries;
};

} // namespace brushwalk
