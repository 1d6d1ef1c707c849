#pragma once

#include <xkbcommon/xkbcommon.h>

#include <memory>

namespace brushwalk {

/// An XKB keymap, and which of its layouts is active.
struct Keymap {
    /// The display's. Where it tells of none, the system's default.
    static Keymap ofDisplay();
    static Keymap named(const char* layout, const char* variant);

    /// Level 0 is the plain key, and level 1 the key with Shift.
    xkb_keysym_t symbolAt(xkb_keycode_t code, xkb_level_index_t level) const;

    /// Null if it could not be compiled, and then no key has a symbol.
    std::unique_ptr<xkb_keymap, decltype(&xkb_keymap_unref)> keys{nullptr, xkb_keymap_unref};
    xkb_layout_index_t activeLayout = 0;
};

} // namespace brushwalk
