#pragma once

#include "runtime/base/Encoding.h"
#include "runtime/base/Problem.h"

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace brushwalk {

Result<std::string> readFile(const std::filesystem::path& path);
Result<std::string> readTextFile(const std::filesystem::path& path);

/// A space or a control character, which part the tokens of map formats.
inline bool isBlank(char letter)
{
    return static_cast<unsigned char>(letter) <= ' ';
}

/// Only ASCII letters change.
std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// In quotation marks, and cut short when long, for a message.
std::string inQuotes(std::string_view text);

/// The name that `word` is probably a misspelling of; empty when none is near.
std::string_view nearestName(std::string_view word, std::span<const std::string_view> names);

/// "unknown `what` "word"", followed by the nearest name or else by all of them.
std::string unknownNameMessage(std::string_view what, std::string_view word, std::span<const std::string_view> names);

/// For people: at most `decimals` places, no trailing zeros, and the same in every locale.
std::string readable(double number, int decimals = 2);

/// "1 brush" or "2 brushes".
std::string counted(std::size_t count, std::string_view one, std::string_view several);

} // namespace brushwalk
