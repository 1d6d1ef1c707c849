#include "editor/formats/quake/QuakeLexer.h"

#include "runtime/base/Text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace brushwalk {
namespace {

bool isSymbol(char letter)
{
    return letter == '(' || letter == ')' || letter == '[' || letter == ']' || letter == '{' || letter == '}';
}

template <typename Predicate>
std::string_view upTo(std::string_view text, const Predicate& ends)
{
    return {text.begin(), std::ranges::find_if(text, ends)};
}

std::string_view firstLineOf(std::string_view text)
{
    return text.substr(0, text.find_first_of("\r\n"));
}

std::string_view withoutLeadingBlanks(std::string_view text)
{
    return text.substr(upTo(text, [](char letter) { return !isBlank(letter); }).size());
}

bool goesOnWithValue(std::string_view line)
{
    line = withoutLeadingBlanks(line);
    return line.starts_with('"') ? withoutLeadingBlanks(line.substr(1)).empty()
                                 : !line.starts_with('{') && !line.starts_with('}');
}

} // namespace

std::optional<double> parseNumber(std::string_view word)
{
    if (word.starts_with('+')) {
        word.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    return error == std::errc() && end == word.end() && std::isfinite(value) ? std::optional(value + 0.0)
                                                                             : std::nullopt;
}

void QuakeLexer::skipBlanks()
{
    const int lineBefore = m_line;
    while (!m_rest.empty()) {
        if (m_rest.starts_with("//") || m_rest.starts_with(';')) {
            const std::string_view comment = firstLineOf(m_rest);
            m_comment = m_line == lineBefore ? comment : m_comment;
            m_rest.remove_prefix(comment.size());
        } else if (isBlank(m_rest.front())) {
            const bool endsLine = m_rest.front() == '\n' || (m_rest.front() == '\r' && !m_rest.starts_with("\r\n"));
            m_line += endsLine ? 1 : 0;
            m_rest.remove_prefix(1);
        } else {
            return;
        }
    }
    // A file that is cut short is reported at its last token.
    m_line = lineBefore;
}

std::string_view QuakeLexer::nextWord()
{
    skipBlanks();
    const std::string_view word =
        upTo(m_rest, [](char letter) { return isBlank(letter) || isSymbol(letter) || letter == ';'; });
    return word.substr(0, word.find("//"));
}

int QuakeLexer::line()
{
    skipBlanks();
    return m_line;
}

bool QuakeLexer::atEnd()
{
    skipBlanks();
    return m_rest.empty();
}

bool QuakeLexer::nextIs(char symbol)
{
    skipBlanks();
    return m_rest.starts_with(symbol);
}

bool QuakeLexer::nextIsNumber()
{
    return parseNumber(nextWord()).has_value();
}

bool QuakeLexer::accept(char symbol)
{
    const bool found = nextIs(symbol);
    m_rest.remove_prefix(found ? 1 : 0);
    return found;
}

bool QuakeLexer::acceptWord(std::string_view word)
{
    const bool found = equalIgnoringCase(nextWord(), word);
    m_rest.remove_prefix(found ? word.size() : 0);
    return found;
}

void QuakeLexer::expect(char symbol, std::string_view purpose)
{
    if (!accept(symbol)) {
        failExpecting(std::string("'") + symbol + "' " + std::string(purpose));
    }
}

double QuakeLexer::number()
{
    const std::string_view word = nextWord();
    const std::optional<double> value = parseNumber(word);
    if (!value) {
        failExpecting("a number");
    }
    m_rest.remove_prefix(word.size());
    return *value;
}

std::string QuakeLexer::quoted(std::string_view purpose)
{
    if (!accept('"')) {
        failExpecting(std::string(purpose) + " in quotation marks");
    }
    const int firstLine = m_line;
    for (std::string text;; text += '\n', ++m_line) {
        const std::string_view line = firstLineOf(m_rest);
        for (std::size_t index = 0; index < line.size(); ++index) {
            if (line[index] == '"') {
                m_rest.remove_prefix(index + 1);
                return text;
            }
            // A backslash before the line's last quotation mark ends a Windows path, and escapes nothing.
            const bool escapes = line.substr(index).starts_with("\\\"") && line.substr(index + 2).contains('"');
            text += line[escapes ? ++index : index];
        }
        m_rest.remove_prefix(line.size());
        m_rest.remove_prefix(m_rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(m_rest.size(), 1));
        if (m_rest.empty() || !goesOnWithValue(firstLineOf(m_rest))) {
            throw ReadFailure(firstLine, "a quotation mark is not closed");
        }
    }
}

std::optional<double> QuakeLexer::numberOrBroken()
{
    const std::string_view word = nextWord();
    const std::string bare = lowerCase(word.substr(word.starts_with('-') ? 1 : 0));
    if (bare != "nan" && bare != "inf" && !bare.starts_with("1.#")) {
        return number();
    }
    // Microsoft's library adds the kind of NaN in brackets.
    m_rest.remove_prefix(word.size());
    m_rest.remove_prefix(m_rest.starts_with("(ind)") ? std::string_view("(ind)").size() : 0);
    return std::nullopt;
}

bool QuakeLexer::nextIsAlignment()
{
    skipBlanks();
    QuakeLexer line(firstLineOf(m_rest));
    if (line.accept('[')) {
        return line.nextIsNumber();
    }
    int count = 0;
    for (; line.nextIsNumber(); ++count) {
        line.number();
    }
    // A texture may be named by a number, which then makes one more.
    return line.atEnd() && (count == 5 || count == 8);
}

std::string QuakeLexer::name()
{
    if (nextIs('"')) {
        return quoted("a texture's name");
    }
    const std::string_view word = upTo(m_rest, isBlank);
    if (word.empty()) {
        failExpecting("a texture's name");
    }
    m_rest.remove_prefix(word.size());
    return std::string(word);
}

void QuakeLexer::failExpecting(std::string_view wanted)
{
    skipBlanks();
    std::string_view token = upTo(m_rest, isBlank);
    if (token.size() > 1 && token.starts_with('"') && token.ends_with('"')) {
        token = token.substr(1, token.size() - 2);
    }
    throw ReadFailure(m_line, "expected " + std::string(wanted) + ", found " +
                                  (atEnd() ? "the end of the file" : inQuotes(token)));
}

} // namespace brushwalk
