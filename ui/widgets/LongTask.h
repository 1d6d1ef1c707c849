#pragma once

#include "editor/session/Prompts.h"

class QWidget;

// Work that the user must wait for. It runs on another thread while the window goes on painting, takes no input, and
// after a moment shows the progress and a Cancel button. Until the work reports a share above 0, the bar only shows
// that it is busy. What the work throws is thrown again by these functions.

namespace brushwalk {

/// Returns once the work has ended; false when it was told to stop. Work that never asked again counts as done.
bool runLongTask(QWidget* parent, const QString& title, const LongWork& work);

/// Returns false as soon as it is cancelled, and leaves the work to end unheeded. So the work must own all that it
/// uses.
bool runAbandonableTask(QWidget* parent, const QString& title, LongWork work);

/// Whether the user is waiting for such work, which may be reading a document.
bool isLongTaskRunning();

} // namespace brushwalk
