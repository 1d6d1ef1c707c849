#include "runtime/map/JsonWriter.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace brushwalk {

std::string toJson(double number)
{
    std::array<char, 32> digits{};
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    char* const end = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number)).ptr
                            : std::to_chars(digits.begin(), digits.end(), number).ptr;
    return {digits.data(), end};
}

std::string toJson(std::string_view text)
{
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        return '"' + std::string(text) + '"';
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toJson(const Vec2& vector)
{
    return jsonArray(std::array{vector.x, vector.y});
}

std::string toJson(const Vec3& vector)
{
    return jsonArray(std::array{vector.x, vector.y, vector.z});
}

std::string toJson(const Bounds& bounds)
{
    return JsonObject().add("min", bounds.min).add("max", bounds.max).text();
}

std::string jsonLines(std::span<const std::string> items, int depth)
{
    if (items.empty()) {
        return "[]";
    }
    const std::string closingIndent(static_cast<std::size_t>(depth) * 2, ' ');
    std::string text = "[";
    for (const std::string& item : items) {
        text += text.size() > 1 ? ",\n  " : "\n  ";
        text += closingIndent;
        text += item;
    }
    return text + "\n" + closingIndent + "]";
}

JsonObject& JsonObject::addRaw(std::string_view key, std::string_view json)
{
    if (!m_members.empty()) {
        m_members += m_layout == Layout::OneLine ? ", " : ",\n  ";
    }
    m_members += toJson(key);
    m_members += ": ";
    m_members += json;
    return *this;
}

std::string JsonObject::text() const
{
    return m_layout == Layout::OneLine ? "{" + m_members + "}" : "{\n  " + m_members + "\n}\n";
}

} // namespace brushwalk
