#include "runtime/base/JsonReader.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Limits.h"
#include "runtime/base/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace brushwalk {
namespace {

/// Keys this short resemble each other without being misspelt: "u" and "v", "min" and "max".
constexpr std::size_t shortKey = 4;

[[noreturn]] void failAsRepeat(const JsonValue& member)
{
    member.fail(inQuotes(member.key()) + " is given twice");
}

} // namespace

void JsonValue::fail(const std::string& what) const
{
    throw ReadFailure(line(), what);
}

void JsonValue::mustBe(const std::string& what) const
{
    constexpr std::size_t longest = 40;
    const std::string text = toText();
    fail((key().empty() ? "the value" : inQuotes(key())) + " must be " + what + ", not " +
         (text.size() > longest ? decodeText(text.substr(0, longest)) + "..." : text));
}

void JsonValue::expect(Type type, const char* what) const
{
    if (node().type != type) {
        mustBe(what);
    }
}

bool JsonValue::boolean() const
{
    expect(Type::Boolean, "true or false");
    return node().number != 0;
}

double JsonValue::number() const
{
    expect(Type::Number, "a number");
    return node().number;
}

double JsonValue::number(double lowest, double highest) const
{
    const double value = number();
    if (value < lowest || value > highest) {
        mustBe("from " + readable(lowest, 6) + " to " + readable(highest, 6));
    }
    return value;
}

std::int64_t JsonValue::integer(std::int64_t lowest, std::int64_t highest) const
{
    const double value = number(static_cast<double>(lowest), static_cast<double>(highest));
    if (value != std::floor(value)) {
        mustBe("a whole number");
    }
    return static_cast<std::int64_t>(value);
}

std::string_view JsonValue::string() const
{
    expect(Type::String, "text in quotation marks");
    return stringAt(node().text);
}

std::size_t JsonValue::choice(std::string_view what, std::span<const std::string_view> names) const
{
    const std::string_view word = string();
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return equalIgnoringCase(name, word); });
    if (found == names.end()) {
        fail(unknownNameMessage(what, word, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void JsonValue::readTuple(std::span<double> parts, const char* what) const
{
    if (node().type != Type::Array || node().end - m_index - 1 != parts.size()) {
        mustBe(what);
    }
    std::uint32_t index = m_index;
    for (double& part : parts) {
        const JsonDocument::Node& element = m_document->m_nodes[++index];
        if (element.type != Type::Number) {
            mustBe(what);
        }
        part = element.number;
    }
}

Vec2 JsonValue::vec2() const
{
    std::array<double, 2> parts{};
    readTuple(parts, "two numbers, as in [0, 0]");
    return {parts[0], parts[1]};
}

Vec3 JsonValue::vec3() const
{
    std::array<double, 3> parts{};
    readTuple(parts, "three numbers, as in [0, 0, 0]");
    return {parts[0], parts[1], parts[2]};
}

Vec3 JsonValue::point(double limit) const
{
    const Vec3 value = vec3();
    if (largestComponent(glm::abs(value)) > limit) {
        mustBe("within " + readable(limit) + " of the origin");
    }
    return value;
}

std::vector<double> JsonValue::numbers() const
{
    std::vector<double> values;
    for (const JsonValue& element : elements()) {
        values.push_back(element.number());
    }
    return values;
}

std::vector<JsonValue> JsonValue::children() const
{
    constexpr std::uint32_t usualCount = 16;
    std::vector<JsonValue> found;
    found.reserve(std::min(node().end - m_index - 1, usualCount));
    for (std::uint32_t index = m_index + 1; index < node().end; index = m_document->m_nodes[index].end) {
        found.push_back({*m_document, index});
    }
    return found;
}

std::vector<JsonValue> JsonValue::elements() const
{
    expect(Type::Array, "a list in [ ]");
    return children();
}

std::vector<JsonValue> JsonValue::members() const
{
    expect(Type::Object, "an object in { }");
    std::vector<JsonValue> found = children();
    checkKeyCount(found.size(), line());
    // Reading either of two values for one key would silently lose the other.
    if (constexpr std::size_t fewEnoughToPair = 16; found.size() <= fewEnoughToPair) {
        for (auto member = found.begin(); member != found.end(); ++member) {
            if (std::ranges::find(found.begin(), member, member->key(), &JsonValue::key) != member) {
                failAsRepeat(*member);
            }
        }
        return found;
    }
    std::vector<JsonValue> sorted = found;
    std::ranges::stable_sort(sorted, {}, &JsonValue::key);
    if (const auto repeat = std::ranges::adjacent_find(sorted, {}, &JsonValue::key); repeat != sorted.end()) {
        failAsRepeat(repeat[1]);
    }
    return found;
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const
{
    expect(Type::Object, "an object in { }");
    for (std::uint32_t index = m_index + 1; index < node().end; index = m_document->m_nodes[index].end) {
        if (const JsonValue member(*m_document, index); member.key() == name) {
            return member;
        }
    }
    return std::nullopt;
}

JsonValue JsonValue::require(std::string_view name) const
{
    const std::optional<JsonValue> member = find(name);
    if (member) {
        return *member;
    }
    for (const JsonValue& other : children()) {
        if (name.size() > shortKey ? !nearestName(other.key(), std::array{name}).empty()
                                   : equalIgnoringCase(other.key(), name)) {
            other.fail(unknownNameMessage("key", other.key(), std::array{name}));
        }
    }
    fail(inQuotes(name) + " is missing");
}

void JsonValue::allowOnly(std::span<const std::string_view> names) const
{
    for (const JsonValue& member : members()) {
        if (std::ranges::find(names, member.key()) == names.end()) {
            member.fail(unknownNameMessage("key", member.key(), names));
        }
    }
}

void JsonValue::allowOnlyOrNotes(std::span<const std::string_view> names) const
{
    for (const JsonValue& member : members()) {
        if (std::ranges::find(names, member.key()) == names.end() &&
            (!member.isString() || !nearestName(member.key(), names).empty())) {
            member.fail(unknownNameMessage("key", member.key(), names));
        }
    }
}

void JsonValue::requireFormat(std::string_view format, int newestVersion) const
{
    if (node().type != Type::Object) {
        fail("this is not a " + std::string(format) + " file");
    }
    if (const JsonValue stated = require("format"); stated.string() != format) {
        stated.mustBe(inQuotes(format));
    }
    const std::optional<JsonValue> version = find("version");
    if (version && version->integer(1, std::numeric_limits<int>::max()) > newestVersion) {
        version->fail("version " + version->toText() + " is newer than this Brushwalk, which reads up to version " +
                      std::to_string(newestVersion));
    }
}

std::string JsonValue::toText() const
{
    switch (node().type) {
    case Type::Null:
        break;
    case Type::Boolean:
        return toJson(boolean());
    case Type::Number:
        return node().text.length > 0 ? std::string(stringAt(node().text)) : toJson(number());
    case Type::String:
        return toJson(string());
    case Type::Array:
        return jsonArray(children(), &JsonValue::toText);
    case Type::Object: {
        JsonObject object;
        for (const JsonValue& member : children()) {
            object.addRaw(member.key(), member.toText());
        }
        return object.text();
    }
    }
    return "null";
}

} // namespace brushwalk
