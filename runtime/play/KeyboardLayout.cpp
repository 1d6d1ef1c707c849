#include "runtime/play/KeyboardLayout.h"

#include "runtime/play/Keymap.h"

#include <QKeyEvent>

#include <algorithm>

namespace brushwalk {
namespace {

/// As Qt names a key that types this symbol; 0 if it types nothing.
int characterOf(xkb_keysym_t symbol)
{
    // A dead key has no character of its own, but its cap shows the accent.
    constexpr std::u16string_view accents = u"`´^~¯˘˙¨˚˝ˇ¸˛";
    if (const std::size_t accent = symbol - XKB_KEY_dead_grave; accent < accents.size()) {
        return accents[accent];
    }
    const char32_t character = xkb_keysym_to_utf32(symbol);
    return character > ' ' ? static_cast<int>(QChar::toUpper(character)) : 0;
}

/// By key code, as X11 and Wayland number the keys.
const std::map<quint32, int>& positions()
{
    static const auto all = [] {
        // The higher codes are for special keys, some of which type characters too.
        constexpr xkb_keycode_t lastOfTypingBlock = 94;
        const Keymap us = Keymap::named("us", "");
        std::map<quint32, int> found;
        for (xkb_keycode_t code = 0; code <= lastOfTypingBlock; ++code) {
            if (const xkb_keysym_t symbol = us.symbolAt(code, 0);
                symbol > XKB_KEY_space && symbol <= XKB_KEY_asciitilde) {
                found.emplace(code, characterOf(symbol));
            }
        }
        return found;
    }();
    return all;
}

bool isNonLatin(int key)
{
    return key > Qt::Key_ydiaeresis && key < Qt::Key_Escape;
}

} // namespace

int positionOf(const QKeyEvent& event)
{
    const auto found = positions().find(event.nativeScanCode());
    return found != positions().end() ? found->second : event.key();
}

int shortcutKeyOf(const QKeyEvent& event)
{
    return isNonLatin(event.key()) ? positionOf(event) : event.key();
}

KeyboardLayout KeyboardLayout::current()
{
    return read(Keymap::ofDisplay());
}

KeyboardLayout KeyboardLayout::named(const char* layout, const char* variant)
{
    return read(Keymap::named(layout, variant));
}

KeyboardLayout KeyboardLayout::read(const Keymap& keymap)
{
    KeyboardLayout layout;
    for (const auto& [code, position] : positions()) {
        // AZERTY types its digits with Shift, and people still know those keys by them.
        const int shifted = characterOf(keymap.symbolAt(code, 1));
        const bool isDigit = shifted >= Qt::Key_0 && shifted <= Qt::Key_9;
        if (const int label = isDigit ? shifted : characterOf(keymap.symbolAt(code, 0)); label != 0) {
            layout.m_labels.emplace(position, label);
        }
    }
    return layout;
}

int KeyboardLayout::labelAt(int position) const
{
    const auto found = m_labels.find(position);
    return found != m_labels.end() ? found->second : position;
}

int KeyboardLayout::shortcutKeyAt(int position) const
{
    return isNonLatin(labelAt(position)) ? position : labelAt(position);
}

int KeyboardLayout::positionLabelled(int label) const
{
    const auto found = std::ranges::find(m_labels, label, &std::pair<const int, int>::second);
    return found != m_labels.end() ? found->first : label;
}

} // namespace brushwalk
