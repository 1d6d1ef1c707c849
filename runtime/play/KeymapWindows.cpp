#include "runtime/play/Keymap.h"

#ifdef _WIN32

#define NOMINMAX 1
#include <windows.h>

// The next sources of a unity build use these words.
#undef near
#undef far

namespace brushwalk {

Keymap Keymap::ofDisplay()
{
    constexpr UINT leaveDeadKeysAlone = 4;
    Keymap keymap;
    for (UINT code = 1; code <= lastScanCode; ++code) {
        for (const bool isShifted : {false, true}) {
            std::array<BYTE, 256> held{};
            held[VK_SHIFT] = isShifted ? 0x80 : 0;
            std::array<wchar_t, 4> typed{};
            if (ToUnicode(MapVirtualKeyW(code, MAPVK_VSC_TO_VK), code, held.data(), typed.data(),
                          static_cast<int>(typed.size()), leaveDeadKeysAlone) != 0) {
                keymap.characters[code][isShifted ? 1 : 0] = typed[0];
            }
        }
    }
    return keymap;
}

std::uint32_t Keymap::scanCodeOf(std::uint32_t native)
{
    return native;
}

} // namespace brushwalk

#endif
