#include "runtime/base/JsonWriter.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace brushwalk {
namespace {

void appendNumber(std::string& text, double number)
{
    std::array<char, 32> digits{};
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    char* const end = whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number)).ptr
                            : std::to_chars(digits.begin(), digits.end(), number).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void appendText(std::string& json, std::string_view text)
{
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        json += '"';
        json += text;
        json += '"';
    } else {
        json += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

template <typename Vector>
std::string vectorJson(const Vector& vector)
{
    std::string text(1, '[');
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (axis > 0) {
            text += ',';
            text += ' ';
        }
        appendNumber(text, vector[axis]);
    }
    text += ']';
    return text;
}

/// With one allocation, since the middle may be a whole map.
std::string enclosed(std::string_view before, std::string_view middle, std::string_view after)
{
    std::string text;
    text.reserve(before.size() + middle.size() + after.size());
    text.append(before).append(middle).append(after);
    return text;
}

} // namespace

std::string toJson(double number)
{
    std::string text;
    appendNumber(text, number);
    return text;
}

std::string toJson(std::string_view text)
{
    std::string json;
    appendText(json, text);
    return json;
}

std::string toJson(const Vec2& vector)
{
    return vectorJson(vector);
}

std::string toJson(const Vec3& vector)
{
    return vectorJson(vector);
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
    std::size_t size = closingIndent.size() + 2;
    for (const std::string& item : items) {
        size += closingIndent.size() + item.size() + 4;
    }
    std::string text = "[";
    text.reserve(size);
    for (const std::string& item : items) {
        text += text.size() > 1 ? ",\n  " : "\n  ";
        text += closingIndent;
        text += item;
    }
    text.append("\n").append(closingIndent).append("]");
    return text;
}

JsonObject& JsonObject::addRaw(std::string_view key, std::string_view json)
{
    if (m_members.empty()) {
        constexpr std::size_t usualLine = 120;
        m_members.reserve(usualLine);
    } else {
        m_members += m_layout == Layout::OneLine ? ", " : ",\n  ";
    }
    appendText(m_members, key);
    m_members += ": ";
    m_members += json;
    return *this;
}

std::string JsonObject::text() const
{
    return m_layout == Layout::OneLine ? enclosed("{", m_members, "}") : enclosed("{\n  ", m_members, "\n}\n");
}

} // namespace brushwalk
