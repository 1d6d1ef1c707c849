#pragma once

#include <expected>
#include <string>

namespace brushwalk {

/// Something wrong with the user's input, as an error or as a warning.
struct Problem {
    std::string file;
    /// From 1; 0 when the problem belongs to no line.
    int line = 0;
    std::string what;

    /// `file:line: what`, less the parts that are unknown.
    std::string text() const
    {
        if (file.empty()) {
            return what;
        }
        return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + what;
    }
};

template <typename Value>
using Result = std::expected<Value, Problem>;

inline std::unexpected<Problem> refusal(std::string what)
{
    return std::unexpected(Problem{.what = std::move(what)});
}

/// Unwinds a reader to `readingFile`, which turns it into a Result. It never leaves a public function that returns one.
struct ReadFailure : std::exception {
    ReadFailure(int atLine, std::string text) : line(atLine), message(std::move(text)) {}
    const char* what() const noexcept override { return message.c_str(); }

    int line;
    std::string message;
};

template <typename Read>
auto readingFile(const std::string& file, const Read& read) -> Result<decltype(read())>
{
    try {
        if constexpr (std::is_void_v<decltype(read())>) {
            read();
            return {};
        } else {
            return read();
        }
    } catch (const ReadFailure& failure) {
        return std::unexpected(Problem{file, failure.line, failure.message});
    }
}

} // namespace brushwalk
