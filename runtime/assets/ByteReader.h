#pragma once

#include "runtime/base/Problem.h"

#include <cstdint>
#include <string_view>

namespace brushwalk {

/// Reads little-endian fields. Whatever would lie past the end throws a ReadFailure.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::size_t offset = 0) : m_rest(bytes) { take(offset); }

    std::string_view take(std::size_t count)
    {
        if (count > m_rest.size()) {
            throw ReadFailure(0, "is cut short");
        }
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    /// Unsigned, of up to four bytes.
    std::uint32_t number(std::size_t width)
    {
        std::uint32_t value = 0;
        int shift = 0;
        for (const char byte : take(width)) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }

    /// A field of this width, up to its first zero.
    std::string_view name(std::size_t width)
    {
        const std::string_view field = take(width);
        return field.substr(0, field.find('\0'));
    }

    std::string_view rest() const { return m_rest; }

private:
    std::string_view m_rest;
};

} // namespace brushwalk
