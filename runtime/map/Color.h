#pragma once

#include <cstdint>

namespace brushwalk {

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    constexpr Color withAlpha(std::uint8_t opacity) const { return {red, green, blue, opacity}; }
    bool operator==(const Color&) const = default;
};

} // namespace brushwalk
