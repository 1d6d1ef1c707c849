#pragma once

#include "runtime/render/SceneView.h"

#include <QWidget>

namespace brushwalk {

/// For the status bar: it shows while the view's bounces are worked out. The view may be null.
QWidget* makeLightProgress(SceneView* view);

} // namespace brushwalk
