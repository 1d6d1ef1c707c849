#include "runtime/play/KeyboardLayout.h"

#include "runtime/play/Keymap.h"

#include <QKeyEvent>

#include <algorithm>

namespace brushwalk {
namespace {

/// As Qt names a key that types this character; 0 if it types nothing.
int keyTyping(char32_t character)
{
    return character > ' ' ? static_cast<int>(QChar::toUpper(character)) : 0;
}

/// By the PC keyboard's scan code.
const std::map<quint32, int>& positions()
{
    static const auto all = [] {
        const std::map<quint32, std::string_view> usRows{{0x02, "1234567890-="},
                                                         {0x10, "QWERTYUIOP[]"},
                                                         {0x1E, "ASDFGHJKL;'`"},
                                                         {0x2B, "\\ZXCVBNM,./"},
                                                         {Keymap::lastScanCode, "<"}};
        std::map<quint32, int> found;
        for (const auto& [first, row] : usRows) {
            for (quint32 index = 0; index < row.size(); ++index) {
                found.emplace(first + index, row[index]);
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
    const auto found = positions().find(Keymap::scanCodeOf(event.nativeScanCode()));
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

#ifndef _WIN32
KeyboardLayout KeyboardLayout::named(const char* layout, const char* variant)
{
    return read(Keymap::named(layout, variant));
}
#endif

KeyboardLayout KeyboardLayout::read(const Keymap& keymap)
{
    KeyboardLayout layout;
    for (const auto& [code, position] : positions()) {
        const auto typed = keymap.characters.find(code);
        if (typed == keymap.characters.end()) {
            continue;
        }
        // AZERTY types its digits with Shift, and people still know those keys by them.
        const int shifted = keyTyping(typed->second[1]);
        const bool isDigit = shifted >= Qt::Key_0 && shifted <= Qt::Key_9;
        if (const int label = isDigit ? shifted : keyTyping(typed->second[0]); label != 0) {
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
