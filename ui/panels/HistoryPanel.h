#pragma once

#include "ui/workspace/Workspace.h"

#include <QWidget>

namespace brushwalk {

/// Lists the undo steps. A click goes back or forth to one.
QWidget* makeHistoryPanel(Document& document);

} // namespace brushwalk
