#pragma once

#include "ui/workspace/Workspace.h"

class QWidget;

// The lines above the views that tell of the open map's files. Each is hidden while it has nothing to say.

namespace brushwalk {

/// The warnings from opening, saving and exporting.
QWidget* makeFileNotices(Session& session);
/// Missing and damaged images and models.
QWidget* makeAssetNotices(Session& session);
/// Offers to reload a file that another program has changed.
QWidget* makeFileWatchBar(Workspace& workspace);
/// Unsaved work cannot be kept for after a crash.
QWidget* makeRecoveryNotice(Session& session);

} // namespace brushwalk
