#include "editor/formats/genesis/GenesisLexer.h"

#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/Text.h"

#include <algorithm>

namespace brushwalk::genesis {
namespace {

/// Far beyond any place or time in a level, and small enough that no product of such numbers overflows.
constexpr double largestNumber = 1e12;

} // namespace

std::string_view Lexer::nextWord()
{
    const std::string_view blanks(m_rest.begin(), std::ranges::find_if_not(m_rest, isBlank));
    m_rest.remove_prefix(blanks.size());
    // A file that is cut short is reported at its last token.
    m_line += m_rest.empty() ? 0 : static_cast<int>(std::ranges::count(blanks, '\n'));
    return {m_rest.begin(), std::ranges::find_if(m_rest, isBlank)};
}

int Lexer::line()
{
    nextWord();
    return m_line;
}

double Lexer::shareRead() const
{
    return shareOf(m_size - m_rest.size(), m_size);
}

bool Lexer::accept(std::string_view label)
{
    const bool found = equalIgnoringCase(nextWord(), label);
    m_rest.remove_prefix(found ? label.size() : 0);
    return found;
}

void Lexer::expect(std::string_view label)
{
    if (!label.empty() && !accept(label)) {
        failExpecting(inQuotes(label));
    }
}

std::string_view Lexer::word()
{
    const std::string_view next = nextWord();
    if (next.empty()) {
        failExpecting("a word");
    }
    m_rest.remove_prefix(next.size());
    return next;
}

double Lexer::number(std::string_view label)
{
    expect(label);
    const std::optional<double> value = parseNumber(nextWord());
    if (!value || std::abs(*value) > largestNumber) {
        failExpecting("a number");
    }
    word();
    return *value;
}

double Lexer::wholeNumber(std::string_view label, double lowest, double highest, std::string_view wanted)
{
    expect(label);
    const std::optional<double> value = parseNumber(nextWord());
    if (!value || *value != std::floor(*value) || *value < lowest || *value > highest) {
        failExpecting(wanted);
    }
    word();
    return *value;
}

int Lexer::integer(std::string_view label)
{
    return static_cast<int>(wholeNumber(label, INT32_MIN, INT32_MAX, "a whole number"));
}

int Lexer::count(std::string_view label)
{
    return static_cast<int>(wholeNumber(label, 0, INT32_MAX, "a count"));
}

std::uint32_t Lexer::bits(std::string_view label)
{
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(wholeNumber(label, INT32_MIN, UINT32_MAX, "flags")));
}

Vec3 Lexer::vector(std::string_view label)
{
    // The elements of a braced list are evaluated in order.
    return Vec3{number(label), number(), number()};
}

std::string Lexer::quoted(std::string_view label)
{
    expect(label);
    if (!nextWord().starts_with('"')) {
        failExpecting("a text in quotation marks");
    }
    std::string text;
    for (std::size_t index = 1; index < m_rest.size() && m_rest[index] != '\n'; ++index) {
        const std::string_view rest = m_rest.substr(index);
        if (rest.starts_with('"')) {
            m_rest = rest.substr(1);
            return text;
        }
        index += rest.starts_with("\\\"") || rest.starts_with("\\\\") ? 1 : 0;
        text += m_rest[index];
    }
    throw ReadFailure(m_line, "a quotation mark is not closed on its line");
}

void Lexer::skipRestOfLine()
{
    m_rest.remove_prefix(std::min(m_rest.find('\n'), m_rest.size()));
}

void Lexer::failExpecting(std::string_view wanted)
{
    const std::string found = atEnd() ? "the end of the file" : inQuotes(nextWord());
    throw ReadFailure(m_line, "expected " + std::string(wanted) + ", found " + found);
}

} // namespace brushwalk::genesis
