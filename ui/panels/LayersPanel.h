#pragma once

#include "ui/workspace/Workspace.h"

#include <QTreeWidget>

namespace brushwalk {

/// Lists the layers, with a box each to hide, lock and omit them. The current one is bold.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Workspace& workspace);

private:
    void display();
    void apply(const QTreeWidgetItem* item, int column);
    Id markedLayer() const;

    Document& m_document;
    QTreeWidget* m_list = new QTreeWidget;
};

} // namespace brushwalk
