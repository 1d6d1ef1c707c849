#include "runtime/play/HeldKeys.h"

#include "runtime/play/KeyboardLayout.h"

#include <QKeyEvent>

#include <algorithm>

namespace brushwalk {
namespace {

/// Tells the two Shift keys apart, and is the same for a press and its release, whatever modifiers came in between.
int switchOf(const QKeyEvent& event)
{
    return event.nativeScanCode() > 1 ? -static_cast<int>(event.nativeScanCode()) : event.key();
}

} // namespace

// Under load, auto-repeat arrives unmarked, and a tick may fall between its release and its press. A key that has been
// repeating therefore stays down for one tick after a release.

void HeldKeys::press(const QKeyEvent& event)
{
    m_held.emplace(switchOf(event), positionOf(event));
    (event.isAutoRepeat() ? m_repeating : m_tapped).insert(positionOf(event));
}

void HeldKeys::release(const QKeyEvent& event)
{
    if (!event.isAutoRepeat()) {
        m_held.erase(switchOf(event));
        if (m_repeating.contains(positionOf(event))) {
            m_tapped.insert(positionOf(event));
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
