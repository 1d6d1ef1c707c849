#pragma once

#include "runtime/geometry/Vector.h"

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace brushwalk {

/// FNV-1a over the bytes of doubles, lowest first: the same on every machine.
class Hasher {
public:
    void add(double number)
    {
        // Adding zero turns -0 into 0, which files do not tell apart.
        const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
        for (int shift = 0; shift < 64; shift += 8) {
            addByte(bits >> shift);
        }
    }
    void add(const Vec3& vector) { addAll(vector.x, vector.y, vector.z); }
    void add(const std::string& text)
    {
        add(text.size());
        for (const char letter : text) {
            addByte(static_cast<unsigned char>(letter));
        }
    }
    template <typename Whole>
    void add(Whole value)
    {
        add(static_cast<double>(value));
    }
    template <typename... Values>
    void addAll(const Values&... values)
    {
        (add(values), ...);
    }

    std::uint64_t value() const { return m_hash; }

private:
    void addByte(std::uint64_t byte) { m_hash = (m_hash ^ (byte & 0xFFU)) * 0x100000001B3U; }

    std::uint64_t m_hash = 0xCBF29CE484222325U;
};

/// The number as 16 hexadecimal digits, with leading zeros.
inline std::string hexDigits(std::uint64_t number)
{
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[(number >> shift) & 0xFU];
    }
    return text;
}

} // namespace brushwalk
