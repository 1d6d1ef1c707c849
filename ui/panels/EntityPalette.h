#pragma once

#include "ui/Workspace.h"

#include <QListWidget>

namespace brushwalk {

/// The entity classes, to drag into a view, or to click and then place.
class EntityPalette : public QListWidget {
public:
    explicit EntityPalette(ToolBox& tools);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
};

} // namespace brushwalk
