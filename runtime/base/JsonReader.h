#pragma once

#include "runtime/base/Problem.h"
#include "runtime/base/Progress.h"
#include "runtime/geometry/Bounds.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace brushwalk {

class JsonValue;

/// Parsed JSON in which every value knows its line, which nlohmann's own tree does not record.
class JsonDocument {
public:
    /// Throws ReadFailure. `firstLine` is the number of the text's first line in its file. Being stopped is a
    /// ReadFailure too.
    explicit JsonDocument(std::string_view text, int firstLine = 1, const Progress& progress = {});

    /// Counts the values without parsing. An empty list or object counts as two.
    static std::size_t countValues(std::string_view text);

    JsonValue root() const;

private:
    friend class JsonValue;
    class Builder;

    enum class Type : std::uint8_t { Null, Boolean, Number, String, Array, Object };
    struct Span {
        std::uint32_t offset = 0;
        std::uint32_t length = 0;
    };
    /// Nodes are in document order, so a node's children follow it.
    struct Node {
        double number = 0;
        Span key;
        /// A string's value, or the digits of a whole number that a double cannot hold.
        Span text;
        /// The index just past this node's last descendant.
        std::uint32_t end = 0;
        int line = 0;
        Type type = Type::Null;
    };

    std::vector<Node> m_nodes;
    std::string m_strings;
};

/// A view into a JsonDocument. Asking for the wrong type or range throws a ReadFailure that names the key and line.
class JsonValue {
public:
    int line() const { return node().line; }
    /// The name of this member; for an element of an array, the name of the array.
    std::string_view key() const { return stringAt(node().key); }
    bool isString() const { return node().type == Type::String; }
    bool isArray() const { return node().type == Type::Array; }
    bool isObject() const { return node().type == Type::Object; }

    bool boolean() const;
    double number() const;
    double number(double lowest, double highest) const;
    std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;
    std::string_view string() const;
    /// The index of this string among `names`, ignoring case.
    std::size_t choice(std::string_view what, std::span<const std::string_view> names) const;
    Vec2 vec2() const;
    Vec3 vec3() const;
    /// A vector whose parts are within `limit` of zero.
    Vec3 point(double limit = worldLimit) const;
    std::vector<double> numbers() const;

    std::vector<JsonValue> elements() const;
    std::vector<JsonValue> members() const;
    std::optional<JsonValue> find(std::string_view name) const;
    JsonValue require(std::string_view name) const;
    /// Fails on a member with any other name.
    void allowOnly(std::span<const std::string_view> names) const;
    /// For files that are never written back: passes over a note, which is text under a name unlike any of these.
    void allowOnlyOrNotes(std::span<const std::string_view> names) const;
    /// Checks the `format` and `version` members that open each of our files.
    void requireFormat(std::string_view format, int newestVersion) const;

    /// The value as JSON on one line.
    std::string toText() const;

    [[noreturn]] void fail(const std::string& what) const;
    /// Fails with ""key" must be `what`, not `this`".
    [[noreturn]] void mustBe(const std::string& what) const;

private:
    friend class JsonDocument;
    using Type = JsonDocument::Type;

    JsonValue(const JsonDocument& document, std::uint32_t index) : m_document(&document), m_index(index) {}
    const JsonDocument::Node& node() const { return m_document->m_nodes[m_index]; }
    std::string_view stringAt(JsonDocument::Span span) const
    {
        return std::string_view(m_document->m_strings).substr(span.offset, span.length);
    }
    void expect(Type type, const char* what) const;
    std::vector<JsonValue> children() const;
    void readTuple(std::span<double> parts, const char* what) const;

    const JsonDocument* m_document;
    std::uint32_t m_index;
};

} // namespace brushwalk
