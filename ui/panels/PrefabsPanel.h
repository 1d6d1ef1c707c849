#pragma once

#include "ui/panels/FileShelf.h"

namespace brushwalk {

/// The user's prefabs, which are small maps in a folder. One that is dragged into a view becomes an instance.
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
    FileShelf* m_list;
};

} // namespace brushwalk
