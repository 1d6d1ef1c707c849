#pragma once

#include "ui/walktest/ImpactModel.h"

#include <QWidget>

namespace brushwalk {

/// The list of impacts, with its filter, the details of the chosen one, and export.
QWidget* makeImpactsPanel(Workspace& workspace, PlayMode& play, ImpactModel& impacts);

} // namespace brushwalk
