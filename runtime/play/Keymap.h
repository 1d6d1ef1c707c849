#pragma once

#include <array>
#include <cstdint>
#include <map>

namespace brushwalk {

/// What the keys of the typing block type in one layout. KeymapXkb.cpp and KeymapWindows.cpp ask the system.
struct Keymap {
    /// The PC keyboard's scan code of the key between the left Shift and Z. Higher ones are for special keys.
    static constexpr std::uint32_t lastScanCode = 0x56;

    /// The display's. Where it tells of none, the system's default.
    static Keymap ofDisplay();
#ifndef _WIN32
    static Keymap named(const char* layout, const char* variant);
#endif
    /// The PC keyboard's scan code for the one in a key event.
    static std::uint32_t scanCodeOf(std::uint32_t native);

    /// By scan code: the plain key's character, and that with Shift. A dead key has its accent, and 0 is none.
    std::map<std::uint32_t, std::array<char32_t, 2>> characters;
};

} // namespace brushwalk
