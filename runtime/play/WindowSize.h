#pragma once

#include <QGuiApplication>
#include <QScreen>

namespace brushwalk {

/// The largest window that fits the screen. A frame's size is not known until it is shown, so room is left for any.
inline QSize largestWindowOn(const QScreen& screen)
{
    // Wayland does not tell what its panels take.
    const int panels = QGuiApplication::platformName().startsWith("wayland") ? 40 : 0;
    return screen.availableSize() - QSize(8, 40 + panels);
}

/// Shrinks a game's window that would not fit, and keeps its shape.
inline QSize shrunkToFit(const QSize& size, const QScreen& screen)
{
    return size.scaled(size.boundedTo(largestWindowOn(screen)), Qt::KeepAspectRatio);
}

} // namespace brushwalk
