#pragma once

#include "ui/workspace/Workspace.h"

#include <QListWidget>

namespace brushwalk {

/// The user's prefabs, which are small maps in a folder. One is dragged into a view, or double clicked to paste it.
class PrefabsPanel : public QWidget {
    Q_OBJECT

public:
    explicit PrefabsPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void display();
    void saveSelection();
    void removeMarked();

    Workspace& m_workspace;
    QListWidget* m_list;
};

} // namespace brushwalk
