#pragma once

#include "runtime/geometry/Vector.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace brushwalk::genesis {

/// Reads the tokens of a `.3dt`. One that is not what was asked for throws a ReadFailure.
/// Where a function takes a `label`, that word comes first, unless it is empty.
class Lexer {
public:
    explicit Lexer(std::string_view text) : m_rest(text), m_size(text.size()) {}

    /// The line of the next token.
    int line();
    double shareRead() const;
    bool atEnd() { return nextWord().empty(); }

    bool accept(std::string_view label);
    void expect(std::string_view label);
    std::string_view word();
    double number(std::string_view label = {});
    int integer(std::string_view label = {});
    /// Not negative.
    int count(std::string_view label);
    /// 32 bits, written signed or unsigned.
    std::uint32_t bits(std::string_view label);
    Vec3 vector(std::string_view label = {});
    std::string quoted(std::string_view label = {});
    void skipRestOfLine();

private:
    std::string_view nextWord();
    double wholeNumber(std::string_view label, double lowest, double highest, std::string_view wanted);
    [[noreturn]] void failExpecting(std::string_view wanted);

    std::string_view m_rest;
    std::size_t m_size;
    int m_line = 1;
};

} // namespace brushwalk::genesis
