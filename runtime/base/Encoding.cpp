#include "runtime/base/Encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

namespace brushwalk {
namespace {

class Converter {
public:
    Converter(const char* from, const char* to) : m_handle(iconv_open(to, from))
    {
        if (reinterpret_cast<std::intptr_t>(m_handle) == -1) {
            throw std::system_error(errno, std::generic_category(), from);
        }
    }
    ~Converter() { iconv_close(m_handle); }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    /// Appends the well-formed front of `bytes` to `converted`, and returns the rest.
    std::string_view append(std::string_view bytes, std::string& converted)
    {
        char* next = const_cast<char*>(bytes.data());
        std::size_t left = bytes.size();
        for (bool advances = true; advances && left > 0;) {
            char* end = m_block.data();
            std::size_t room = m_block.size();
            // On Windows, a library's errno may not be ours. So it tries again for as long as it gets anywhere.
            iconv(m_handle, &next, &left, &end, &room);
            advances = end != m_block.data();
            converted.append(m_block.data(), end);
        }
        return {next, left};
    }

private:
    iconv_t m_handle;
    std::array<char, 32768> m_block{};
};

std::string fromUtf16(std::string_view bytes, const char* encoding)
{
    Converter converter(encoding, "UTF-8");
    std::string text;
    while ((bytes = converter.append(bytes, text)).size() >= 2) {
        text += "\uFFFD";
        bytes.remove_prefix(2);
    }
    return text;
}

} // namespace

bool isAscii(std::string_view bytes)
{
    return std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; });
}

std::string decodeText(std::string_view bytes)
{
    if (isAscii(bytes)) {
        return std::string(bytes);
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return fromUtf16(bytes.substr(2), bytes[0] == '\xFE' ? "UTF-16BE" : "UTF-16LE");
    }
    bytes.remove_prefix(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    // By way of UTF-16, since iconv would copy code points beyond Unicode from UTF-8 to UTF-8.
    Converter utf8("UTF-8", "UTF-16LE");
    Converter windows("WINDOWS-1252", "UTF-16LE");
    std::string units;
    while (!(bytes = utf8.append(bytes, units)).empty()) {
        // The five bytes that Windows-1252 leaves out are letters in Quake's font, and keep their numbers.
        if (!windows.append(bytes.substr(0, 1), units).empty()) {
            units += {bytes[0], '\0'};
        }
        bytes.remove_prefix(1);
    }
    return fromUtf16(units, "UTF-16LE");
}

} // namespace brushwalk
