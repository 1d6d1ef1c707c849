#include "runtime/play/Keymap.h"

#ifndef _WIN32

#include <QFile>
#include <QGuiApplication>

#include <wayland-client.h>
#include <xkbcommon/xkbcommon-x11.h>

#include <memory>
#include <string_view>

namespace brushwalk {
namespace {

/// X11 and Wayland number the keys of the typing block so much higher than the keyboard does.
constexpr xkb_keycode_t xkbOffset = 8;

char32_t characterOfSymbol(xkb_keysym_t symbol)
{
    // A dead key has no character of its own, but its cap shows the accent.
    constexpr std::u16string_view accents = u"`´^~¯˘˙¨˚˝ˇ¸˛";
    const std::size_t accent = symbol - XKB_KEY_dead_grave;
    return accent < accents.size() ? accents[accent] : xkb_keysym_to_utf32(symbol);
}

struct XkbKeymap {
    /// Null if it could not be compiled, and then no key has a character.
    std::unique_ptr<xkb_keymap, decltype(&xkb_keymap_unref)> keys{nullptr, xkb_keymap_unref};
    xkb_layout_index_t activeLayout = 0;

    Keymap read() const
    {
        Keymap keymap;
        for (std::uint32_t code = 1; keys && code <= Keymap::lastScanCode; ++code) {
            for (const xkb_level_index_t level : {0U, 1U}) {
                const xkb_keysym_t* symbols = nullptr;
                if (xkb_keymap_key_get_syms_by_level(keys.get(), code + xkbOffset, activeLayout, level, &symbols) > 0) {
                    keymap.characters[code][level] = characterOfSymbol(*symbols);
                }
            }
        }
        return keymap;
    }
};

auto makeContext()
{
    return std::unique_ptr<xkb_context, decltype(&xkb_context_unref)>(xkb_context_new(XKB_CONTEXT_NO_FLAGS),
                                                                      xkb_context_unref);
}

XkbKeymap keymapOfX11(xkb_context* context, xcb_connection_t* connection)
{
    XkbKeymap keymap;
    const int device = xkb_x11_get_core_keyboard_device_id(connection);
    if (device < 0) {
        return keymap;
    }
    keymap.keys.reset(xkb_x11_keymap_new_from_device(context, connection, device, XKB_KEYMAP_COMPILE_NO_FLAGS));
    if (xkb_state* state =
            keymap.keys ? xkb_x11_state_new_from_device(keymap.keys.get(), connection, device) : nullptr) {
        keymap.activeLayout = xkb_state_serialize_layout(state, XKB_STATE_LAYOUT_EFFECTIVE);
        xkb_state_unref(state);
    }
    return keymap;
}

/// Qt keeps its own copy private, so this asks the compositor over a connection of its own. Only a focused window is
/// told which layout is active, so the first is taken.
XkbKeymap keymapOfWayland(xkb_context* context)
{
    struct Enquiry {
        wl_seat* seat = nullptr;
        bool hasKeyboard = false;
        QByteArray text;
    } enquiry;
    static constexpr wl_seat_listener onSeat{.capabilities = [](void* data, wl_seat*, std::uint32_t capabilities) {
        static_cast<Enquiry*>(data)->hasKeyboard = (capabilities & WL_SEAT_CAPABILITY_KEYBOARD) != 0;
    }};
    static constexpr wl_registry_listener onRegistry{
        .global =
            [](void* data, wl_registry* registry, std::uint32_t name, const char* interface, std::uint32_t) {
                wl_seat*& seat = static_cast<Enquiry*>(data)->seat;
                if (seat == nullptr && std::string_view(interface) == wl_seat_interface.name) {
                    seat = static_cast<wl_seat*>(wl_registry_bind(registry, name, &wl_seat_interface, 1));
                    wl_seat_add_listener(seat, &onSeat, data);
                }
            },
        .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
    static constexpr wl_keyboard_listener onKeyboard{
        .keymap =
            [](void* data, wl_keyboard*, std::uint32_t, int descriptor, std::uint32_t size) {
                if (QFile file; file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle)) {
                    if (const uchar* bytes = file.map(0, size, QFile::MapPrivateOption)) {
                        static_cast<Enquiry*>(data)->text = QByteArray(reinterpret_cast<const char*>(bytes), size);
                    }
                }
            },
        .modifiers = [](void*, wl_keyboard*, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t,
                        std::uint32_t) {}};

    XkbKeymap keymap;
    wl_display* const display = wl_display_connect(nullptr);
    if (display == nullptr) {
        return keymap;
    }
    wl_registry* const registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &onRegistry, &enquiry);
    // The first round trip brings the seat, the second its capabilities, and the third the keymap.
    wl_display_roundtrip(display);
    wl_display_roundtrip(display);
    if (enquiry.hasKeyboard) {
        wl_keyboard* const keyboard = wl_seat_get_keyboard(enquiry.seat);
        wl_keyboard_add_listener(keyboard, &onKeyboard, &enquiry);
        wl_display_roundtrip(display);
        wl_keyboard_destroy(keyboard);
    }
    if (enquiry.seat != nullptr) {
        wl_seat_destroy(enquiry.seat);
    }
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    if (!enquiry.text.isEmpty()) {
        keymap.keys.reset(xkb_keymap_new_from_string(context, enquiry.text.constData(), XKB_KEYMAP_FORMAT_TEXT_V1,
                                                     XKB_KEYMAP_COMPILE_NO_FLAGS));
    }
    return keymap;
}

} // namespace

Keymap Keymap::ofDisplay()
{
    const auto context = makeContext();
    XkbKeymap keymap;
    if (context && QGuiApplication::platformName() == "xcb") {
        keymap =
            keymapOfX11(context.get(), qGuiApp->nativeInterface<QNativeInterface::QX11Application>()->connection());
    } else if (context && QGuiApplication::platformName().startsWith("wayland")) {
        keymap = keymapOfWayland(context.get());
    }
    return keymap.keys ? keymap.read() : named(nullptr, nullptr);
}

Keymap Keymap::named(const char* layout, const char* variant)
{
    // Options from the environment could move keys of the layout that is asked for.
    const xkb_rule_names names{.layout = layout, .variant = variant, .options = ""};
    XkbKeymap keymap;
    if (const auto context = makeContext()) {
        keymap.keys.reset(xkb_keymap_new_from_names(context.get(), &names, XKB_KEYMAP_COMPILE_NO_FLAGS));
    }
    return keymap.read();
}

std::uint32_t Keymap::scanCodeOf(std::uint32_t native)
{
    return native - xkbOffset;
}

} // namespace brushwalk

#endif
