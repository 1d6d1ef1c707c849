#pragma once

#include "ui/ImpactModel.h"

#include <QWidget>

namespace brushwalk {

class ImpactsPanel : public QWidget {
    Q_OBJECT

public:
    ImpactsPanel(Workspace& workspace, ImpactModel& impacts);
};

} // namespace brushwalk
