#pragma once

#include "runtime/render/SceneView.h"

namespace brushwalk::test {

/// Counted where they reach the X server, whatever the renderer believes.
int framesDrawn();

/// Runs the event loop until the view has finished every chunk and drawn it.
void settle(SceneView& view);

/// Runs the event loop for so long.
void wait(int milliseconds);

/// Seconds that the window's thread goes without a turn of its event loop.
struct Stall {
    double processor = 0;
    /// It includes waiting for locks and for other threads, but also for a core.
    double clock = 0;

    std::string text() const;
};

Stall longestStallIn(const std::function<void()>& work);

} // namespace brushwalk::test
