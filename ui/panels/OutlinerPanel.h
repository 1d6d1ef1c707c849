#pragma once

#include "ui/panels/OutlinerModel.h"
#include "ui/workspace/Workspace.h"

#include <QTreeView>

namespace brushwalk {

/// Lists the map's objects, and shares its selection with the document.
class OutlinerPanel : public QTreeView {
    Q_OBJECT

public:
    explicit OutlinerPanel(Workspace& workspace);

    const OutlinerModel& rows() const { return *m_model; }
    /// Selects the objects, except headings and what is hidden or locked.
    void selectObjects(Selection selection);
    void frameSelection();

private:
    void showSelection();
    void selectRows();

    Workspace& m_workspace;
    OutlinerModel* m_model;
    /// While set, a change of the selected rows comes from the document and must not go back to it.
    bool m_following = false;
};

} // namespace brushwalk
