#pragma once

#include <QtGlobal>

#include <map>
#include <set>

class QKeyEvent;

namespace brushwalk {

/// Which keys are down, from the events of a window. Keys go by position, as in KeyboardLayout.h.
class HeldKeys {
public:
    void press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    /// For when focus is lost: the releases will never come.
    void releaseAll();

    /// True also for a key that has been tapped since `forgetTaps`, so that no tap falls between two ticks.
    bool isDown(int key) const;
    /// 1, -1, or 0 when both or neither of the two sets have a key down.
    double axis(std::initializer_list<int> positive, std::initializer_list<int> negative) const;
    bool anyDown() const { return !m_held.empty() || !m_tapped.empty(); }
    void forgetTaps();

private:
    /// Positions, by the physical key that is down.
    std::map<int, int> m_held;
    std::set<int> m_tapped;
    std::set<int> m_repeating;
};

} // namespace brushwalk
