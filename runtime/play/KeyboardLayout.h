#pragma once

#include <QString>

#include <map>

class QKeyEvent;

namespace brushwalk {

struct Keymap;

/// A key's position is the Qt::Key that a US keyboard has there: Qt::Key_W is the key labelled Z on AZERTY. A key that
/// types no character, such as Shift or F2, is its own position.
int positionOf(const QKeyEvent& event);

/// The key by which a shortcut is found: the event's own, or its position if it types no Latin character.
int shortcutKeyOf(const QKeyEvent& event);

/// The labels that one layout puts on the key positions. By default they are those of a US keyboard.
class KeyboardLayout {
public:
    /// Asks the display, which takes milliseconds. It needs the application object.
    static KeyboardLayout current();
#ifndef _WIN32
    /// By XKB's names, such as "fr", or "us" with "dvorak".
    static KeyboardLayout named(const char* layout, const char* variant = "");
#endif

    /// The character on the key's cap, in upper case, or the position itself if it has none.
    int labelAt(int position) const;
    /// What `shortcutKeyOf` gives for a press there.
    int shortcutKeyAt(int position) const;
    /// The position of the key with this label or, if the layout has none, of the key that has it on a US keyboard.
    int positionLabelled(int label) const;

private:
    static KeyboardLayout read(const Keymap& keymap);

    std::map<int, int> m_labels;
};

} // namespace brushwalk
