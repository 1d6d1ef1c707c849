#pragma once

#include "runtime/geometry/Bounds.h"

#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Our files choose their own line breaks, so that a changed brush is a small diff; a general dump cannot.

namespace brushwalk {

/// The shortest digits that read back as the same double.
std::string toJson(double number);
std::string toJson(std::string_view text);
std::string toJson(const Vec2& vector);
std::string toJson(const Vec3& vector);
std::string toJson(const Bounds& bounds);

template <std::integral Whole>
std::string toJson(Whole value)
{
    if constexpr (std::same_as<Whole, bool>) {
        return value ? "true" : "false";
    } else {
        return std::to_string(value);
    }
}

template <typename Value>
std::string toJson(const std::optional<Value>& value)
{
    return value ? toJson(*value) : "null";
}

/// An array on one line; `write` gives each item's JSON.
template <typename Range, typename Write>
std::string jsonArray(const Range& items, const Write& write)
{
    std::string text = "[";
    for (const auto& item : items) {
        text += text.size() > 1 ? ", " : "";
        text += std::invoke(write, item);
    }
    return text + "]";
}

template <typename Range>
std::string jsonArray(const Range& items)
{
    return jsonArray(items, [](const auto& item) { return toJson(item); });
}

/// An array with each of `items`, which are JSON already, on its own line, `depth` levels in.
std::string jsonLines(std::span<const std::string> items, int depth);

class JsonObject {
public:
    enum class Layout { OneLine, LinePerMember };

    explicit JsonObject(Layout layout = Layout::OneLine) : m_layout(layout) {}

    JsonObject& addRaw(std::string_view key, std::string_view json);
    template <typename Value>
    JsonObject& add(std::string_view key, const Value& value)
    {
        return addRaw(key, toJson(value));
    }

    std::string text() const;

private:
    Layout m_layout;
    std::string m_members;
};

} // namespace brushwalk
