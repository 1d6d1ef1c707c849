#include "runtime/base/Text.h"

#include "runtime/base/Limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <numeric>
#include <utility>

namespace brushwalk {
namespace {

char lowerLetter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Two letters that are swapped count as one slip.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    const auto same = [&](std::size_t inA, std::size_t inB) { return lowerLetter(a[inA]) == lowerLetter(b[inB]); };
    for (std::size_t line = 0; line < a.size(); ++line) {
        const std::vector<std::size_t> twoAbove = std::exchange(above, row);
        ++row[0];
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = above[column - 1] + (same(line, column - 1) ? 0 : 1);
            const bool swaps = line > 0 && column > 1 && same(line, column - 2) && same(line - 1, column - 1);
            row[column] = std::min(
                {replaced, above[column] + 1, row[column - 1] + 1, swaps ? twoAbove[column - 2] + 1 : replaced});
        }
    }
    return row.back();
}

} // namespace

Result<std::string> readFile(const std::filesystem::path& path)
{
    const auto unreadable = [&](const std::string& reason) {
        return std::unexpected(Problem{path.string(), 0, "cannot be read: " + reason});
    };
    const std::string tooLarge = "it is larger than 1 GiB";
    // A pipe has no size, and is measured as it is read.
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown && size > maxFileBytes) {
        return unreadable(tooLarge);
    }
    return withinMemory(path.string(), [&]() -> Result<std::string> {
        std::string bytes;
        bytes.reserve(unknown ? 0 : size);
        std::ifstream file(path, std::ios::binary);
        std::array<char, 65536> block{};
        while (file.read(block.data(), block.size()) || file.gcount() > 0) {
            const auto count = static_cast<std::size_t>(file.gcount());
            if (bytes.size() + count > maxFileBytes) {
                return unreadable(tooLarge);
            }
            bytes.append(block.data(), count);
        }
        if (!file.eof()) {
            return unreadable(std::generic_category().message(errno));
        }
        return bytes;
    });
}

Result<std::string> readTextFile(const std::filesystem::path& path)
{
    Result<std::string> bytes = readFile(path);
    if (!bytes || isAscii(*bytes)) {
        return bytes;
    }
    return withinMemory(path.string(), [&] { return Result<std::string>(decodeText(*bytes)); });
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

std::string joined(std::span<const std::string> parts, std::string_view separator)
{
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) {
            text += separator;
        }
        text += part;
    }
    return text;
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 48;
    std::string shown = decodeText(text.substr(0, longest));
    std::ranges::replace_if(shown, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, '?');
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

std::string_view nearestName(std::string_view word, std::span<const std::string_view> names)
{
    std::string_view nearest;
    std::size_t limit = word.size() > 4 ? 3 : 2;
    for (const std::string_view name : names) {
        if (word.size() >= name.size() + limit) {
            continue;
        }
        if (const std::size_t distance = editDistance(word, name); distance < limit) {
            limit = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string unknownNameMessage(std::string_view what, std::string_view word, std::span<const std::string_view> names)
{
    const std::string message = "unknown " + std::string(what) + " " + inQuotes(word);
    if (const std::string_view nearest = nearestName(word, names); !nearest.empty()) {
        return message + "; did you mean " + inQuotes(nearest) + "?";
    }
    return message + "; use one of " + joined(std::vector<std::string>(names.begin(), names.end()), ", ");
}

std::string readable(double number, int decimals)
{
    std::array<char, 340> digits{};
    char* const end = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, decimals).ptr;
    std::string text(digits.data(), end);
    if (text.contains('.')) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) {
            text.pop_back();
        }
    }
    return text == "-0" ? "0" : text;
}

std::string counted(std::size_t count, std::string_view one, std::string_view several)
{
    return std::to_string(count) + " " + std::string(count == 1 ? one : several);
}

} // namespace brushwalk
