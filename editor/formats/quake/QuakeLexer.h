#pragma once

#include "runtime/base/Progress.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace brushwalk {

/// A finite number that fills the whole word.
std::optional<double> parseNumber(std::string_view word);

/// Reads the tokens of a `.map` as its parser asks for them, since a texture's name can look like anything else.
/// A token that is not the one asked for throws a ReadFailure.
class QuakeLexer {
public:
    explicit QuakeLexer(std::string_view text) : m_rest(text), m_size(text.size()) {}

    /// The line of the next token.
    int line();
    double shareRead() const { return shareOf(m_size - m_rest.size(), m_size); }
    bool atEnd();
    bool nextIs(char symbol);
    bool nextIsNumber();

    bool accept(char symbol);
    bool acceptWord(std::string_view word);
    void expect(char symbol, std::string_view purpose);
    double number();
    /// Also takes what editors write for a number that they failed to compute, such as `nan`, and is then empty.
    std::optional<double> numberOrBroken();
    /// It may go on over further lines, unless one of them looks like a key or a brace: then a mark was forgotten.
    std::string quoted(std::string_view purpose);
    /// Whether the rest of the line is a face's alignment, so that its texture's name is missing.
    bool nextIsAlignment();
    /// A quoted string, or else everything up to white space.
    std::string name();
    /// The comment last passed over at the end of a token's line, if it has not been taken yet.
    std::string_view takeComment() { return std::exchange(m_comment, {}); }

    /// Fails with "expected `wanted`, found `the next token`".
    [[noreturn]] void failExpecting(std::string_view wanted);

private:
    void skipBlanks();
    std::string_view nextWord();

    std::string_view m_rest;
    std::string_view m_comment;
    std::size_t m_size;
    int m_line = 1;
};

} // namespace brushwalk
