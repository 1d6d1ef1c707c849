#pragma once

#include "runtime/render/SceneView.h"

namespace brushwalk::test {

/// Counted where they reach the X server, whatever the renderer believes.
int framesDrawn();

/// Runs the event loop until the view has finished every chunk and drawn it.
void settle(SceneView& view);

/// Runs the event loop for so long.
void wait(int milliseconds);

} // namespace brushwalk::test
