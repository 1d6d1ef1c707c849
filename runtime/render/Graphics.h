#pragma once

#include "runtime/base/Problem.h"

namespace brushwalk {

/// Call before making the application object. Fails, where Qt would abort, when there is no display.
Result<void> prepareGraphics();

/// Call after making the application object. Fails when OpenGL 3.3 cannot be had; a SceneView must not be made then.
Result<void> checkOpenGl();

/// The MSAA samples to ask for: none from a software renderer, where they nearly triple the cost of a frame.
int multisampleCount();

/// Whether OpenGL draws on the processor, with no graphics card.
bool isSoftwareRenderer();

} // namespace brushwalk
