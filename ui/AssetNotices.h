#pragma once

#include "ui/NoticeBar.h"
#include "ui/Workspace.h"

namespace brushwalk {

/// A bar that names the map's missing and damaged images and models.
NoticeBar* makeAssetNotices(Workspace& workspace);

} // namespace brushwalk
