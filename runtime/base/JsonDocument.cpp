#include "runtime/base/JsonReader.h"

#include "runtime/base/Limits.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace brushwalk {

struct JsonLineCounter {
    int next = 1;
    /// The line of the last character read that was not white space: the parser reads one past a number.
    int token = 1;
};

namespace {

constexpr std::uint32_t valuesPerReport = 1U << 14;

/// Feeds the parser, counting lines as it goes.
struct CountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char& operator*() const { return *position; }
    CountingIterator& operator++()
    {
        if (*position == '\n') {
            ++lines->next;
        } else if (static_cast<unsigned char>(*position) > ' ') {
            lines->token = lines->next;
        }
        ++position;
        return *this;
    }
    bool operator==(const CountingIterator& other) const { return position == other.position; }

    const char* position;
    JsonLineCounter* lines;
};

/// The parser's message less its code and position, which the line number replaces, and its echo of raw bytes.
std::string reasonOf(const std::exception& error)
{
    std::string message = error.what();
    const std::size_t dash = message.find(" - ");
    message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
    return message.substr(0, std::min<std::size_t>(message.find("; last read"), 160));
}

/// The line of the first conflict that version control has marked; 0 for none.
int lineOfConflict(std::string_view text, int firstLine)
{
    const std::size_t mark = text.find("\n<<<<<<< ");
    return mark == std::string_view::npos
               ? 0
               : firstLine + 1 + static_cast<int>(std::ranges::count(text.substr(0, mark), '\n'));
}

} // namespace

/// nlohmann's SAX interface, which fixes these names.
class JsonDocument::Builder {
public:
    Builder(JsonDocument& document, const JsonLineCounter& lines, const Progress& progress)
        : m_document(document), m_lines(lines), m_progress(progress)
    {
    }

    bool null() { return add({.type = Type::Null}); }
    bool boolean(bool value) { return add({.number = value ? 1.0 : 0.0, .type = Type::Boolean}); }
    bool number_integer(std::int64_t value) { return addWhole(value); }
    bool number_unsigned(std::uint64_t value) { return addWhole(value); }
    bool number_float(double value, const std::string& /*digits*/)
    {
        return add({.number = value + 0.0, .type = Type::Number});
    }
    bool string(const std::string& value) { return add({.text = store(value), .type = Type::String}); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Type::Object); }
    bool start_array(std::size_t /*size*/) { return open(Type::Array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(const std::string& name)
    {
        m_key = store(name);
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) const
    {
        throw ReadFailure(m_lines.token, "not valid JSON: " + reasonOf(error));
    }

private:
    template <typename Whole>
    bool addWhole(Whole value)
    {
        const auto number = static_cast<double>(value);
        const bool exact = std::abs(number) < 0x1p53;
        return add({.number = number, .text = exact ? Span{} : store(std::to_string(value)), .type = Type::Number});
    }
    Span store(const std::string& text)
    {
        const auto offset = static_cast<std::uint32_t>(m_document.m_strings.size());
        m_document.m_strings += text;
        return {offset, static_cast<std::uint32_t>(text.size())};
    }
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(m_document.m_nodes.size()); }
    bool add(Node node)
    {
        const Node* const parent = m_open.empty() ? nullptr : &m_document.m_nodes[m_open.back()];
        node.key = parent != nullptr && parent->type == Type::Array ? parent->key : m_key;
        node.line = m_lines.token;
        node.end = nodeCount() + 1;
        m_document.m_nodes.push_back(node);
        if (nodeCount() % valuesPerReport == 0 &&
            !m_progress(nodeCount() / static_cast<double>(m_document.m_nodes.capacity()))) {
            throw ReadFailure(0, "the reading was cancelled");
        }
        return true;
    }
    bool open(Type type)
    {
        if (m_open.size() == maxJsonNesting) {
            throw ReadFailure(m_lines.token, "nested more than " + std::to_string(maxJsonNesting) + " levels deep");
        }
        add({.type = type});
        m_open.push_back(nodeCount() - 1);
        return true;
    }
    bool close()
    {
        m_document.m_nodes[m_open.back()].end = nodeCount();
        m_open.pop_back();
        return true;
    }

    JsonDocument& m_document;
    const JsonLineCounter& m_lines;
    const Progress& m_progress;
    std::vector<std::uint32_t> m_open;
    Span m_key;
};

JsonDocument::JsonDocument(std::string_view text, int firstLine, const Progress& progress)
{
    const std::size_t values = countValues(text);
    if (values > maxJsonValues) {
        throw ReadFailure(0, "a file can have at most " + std::to_string(maxJsonValues) + " values");
    }
    m_nodes.reserve(values);
    JsonLineCounter lines{firstLine, firstLine};
    Builder builder(*this, lines, progress);
    try {
        nlohmann::json::sax_parse(CountingIterator{text.begin(), &lines}, CountingIterator{text.end(), &lines},
                                  &builder);
    } catch (const ReadFailure& failure) {
        if (failure.line > 0 && failure.line == lineOfConflict(text, firstLine)) {
            throw ReadFailure(failure.line, "a merge conflict starts here, and has not been resolved");
        }
        throw;
    }
}

std::size_t JsonDocument::countValues(std::string_view text)
{
    std::size_t count = 1;
    bool inString = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        inString = inString != (letter == '"');
        index += letter == '\\' ? 1 : 0;
        count += !inString && (letter == ',' || letter == '[' || letter == '{') ? 1 : 0;
    }
    return count;
}

JsonValue JsonDocument::root() const
{
    return {*this, 0};
}

} // namespace brushwalk
