#pragma once

#include "ui/Workspace.h"

#include <QListWidget>

namespace brushwalk {

struct Definitions;

/// The entity classes, to drag into a view, or to click and then place.
class EntityPalette : public QListWidget {
public:
    explicit EntityPalette(ToolBox& tools);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    /// Our own classes, and then those of the map's definitions.
    void list(const Map& map);

    std::shared_ptr<const Definitions> m_listed;
};

} // namespace brushwalk
