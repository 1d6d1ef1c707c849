#include "runtime/play/HeldKeys.h"

#include <QKeyEvent>

#include <algorithm>
#include <array>
#include <string_view>

namespace brushwalk {
namespace {

/// The same for a press and its release, though a modifier has changed the key's meaning in between.
int placeOf(const QKeyEvent& event)
{
    return event.nativeScanCode() > 1 ? -static_cast<int>(event.nativeScanCode()) : event.key();
}

} // namespace

int HeldKeys::keyOf(const QKeyEvent& event)
{
    struct Row {
        /// As X11 and Wayland number the keys.
        quint32 firstScanCode;
        std::string_view letters;
    };
    constexpr std::array rows{Row{24, "QWERTYUIOP"}, Row{38, "ASDFGHJKL"}, Row{52, "ZXCVBNM"}};
    if (event.key() > Qt::Key_ydiaeresis && event.key() < Qt::Key_Escape) {
        for (const Row& row : rows) {
            if (const quint32 column = event.nativeScanCode() - row.firstScanCode; column < row.letters.size()) {
                return row.letters[column];
            }
        }
    }
    // Running on Shift must not turn a held 1 into an exclamation mark.
    if (const quint32 column = event.nativeScanCode() - 10; column < 10) {
        return "1234567890"[column];
    }
    return event.key();
}

// Under load, auto-repeat arrives unmarked, and a tick may fall between its release and its press. A key that has been
// repeating therefore stays down for one tick after a release.

void HeldKeys::press(const QKeyEvent& event)
{
    m_held.emplace(placeOf(event), keyOf(event));
    (event.isAutoRepeat() ? m_repeating : m_tapped).insert(keyOf(event));
}

void HeldKeys::release(const QKeyEvent& event)
{
    if (!event.isAutoRepeat()) {
        m_held.erase(placeOf(event));
        if (m_repeating.contains(keyOf(event))) {
            m_tapped.insert(keyOf(event));
        }
    }
}

void HeldKeys::forgetTaps()
{
    std::erase_if(m_repeating, [this](int key) { return !isDown(key); });
    m_tapped.clear();
}

bool HeldKeys::isDown(int key) const
{
    return m_tapped.contains(key) || std::ranges::any_of(m_held, [&](const auto& held) { return held.second == key; });
}

double HeldKeys::axis(std::initializer_list<int> positive, std::initializer_list<int> negative) const
{
    const auto down = [this](int key) { return isDown(key); };
    return (std::ranges::any_of(positive, down) ? 1.0 : 0.0) - (std::ranges::any_of(negative, down) ? 1.0 : 0.0);
}

void HeldKeys::releaseAll()
{
    m_held.clear();
    m_repeating.clear();
    m_tapped.clear();
}

} // namespace brushwalk
