#include "runtime/base/Text.h"

#include "runtime/base/Limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <numeric>

namespace brushwalk {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

void appendUtf8(std::string& text, char32_t code)
{
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int following = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | ((code >> shift) & 0x3FU));
    }
}

std::string decodeUtf16(std::string_view bytes, bool bigEndian)
{
    const auto unitAt = [&](std::size_t index) {
        const char32_t first = static_cast<unsigned char>(bytes[index]);
        const char32_t second = static_cast<unsigned char>(bytes[index + 1]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t index = 0; index + 1 < bytes.size(); index += 2) {
        char32_t code = unitAt(index);
        if ((code & 0xFC00U) == 0xD800 && index + 3 < bytes.size() && (unitAt(index + 2) & 0xFC00U) == 0xDC00) {
            index += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10 | (unitAt(index) & 0x3FFU));
        } else if ((code & 0xF800U) == 0xD800) {
            code = replacementCharacter;
        }
        appendUtf8(text, code);
    }
    return text;
}

/// The length of the well-formed multi-byte sequence at the front, or 0.
std::size_t utf8SequenceLength(std::string_view bytes)
{
    const unsigned lead = static_cast<unsigned char>(bytes[0]);
    const std::size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

char32_t fromWindows1252(unsigned char byte)
{
    constexpr std::u32string_view from0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    return byte < 0xA0 ? from0x80[byte - 0x80] : byte;
}

char lowerLetter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (lowerLetter(letter) == lowerLetter(b[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string decodeText(std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return decodeUtf16(bytes.substr(2), bytes[0] == '\xFE');
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const auto ascii = std::ranges::find_if(bytes, [](char byte) { return (byte & 0x80) != 0; }) - bytes.begin();
        const std::size_t valid = ascii > 0 ? static_cast<std::size_t>(ascii) : utf8SequenceLength(bytes);
        if (valid > 0) {
            text += bytes.substr(0, valid);
        } else {
            appendUtf8(text, fromWindows1252(static_cast<unsigned char>(bytes[0])));
        }
        bytes.remove_prefix(std::max<std::size_t>(valid, 1));
    }
    return text;
}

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
    if (!bytes || std::ranges::all_of(*bytes, [](char byte) { return (byte & 0x80) == 0; })) {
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
