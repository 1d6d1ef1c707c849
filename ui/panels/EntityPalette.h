#pragma once

#include "editor/tools/ToolBox.h"

class QWidget;

namespace brushwalk {

/// The entity classes under a search field: to drag into a view, or to click and then place.
QWidget* makeEntityPalette(ToolBox& tools);

} // namespace brushwalk
