#pragma once

#include "ui/views/PerspectiveView.h"

#include <QSplitter>

namespace brushwalk {

/// Shows one, two or all four of the views, and remembers which.
class ViewLayout : public QSplitter {
    Q_OBJECT

public:
    ViewLayout(Workspace& workspace, PerspectiveView* perspective);

    PerspectiveView& perspective() const { return *m_perspective; }
    int panes() const { return m_panes; }
    void setPanes(int panes);
    /// Shows the next view in the pane that has a choice.
    void cycle();

private:
    void arrange();

    const Workspace& m_workspace;
    PerspectiveView* m_perspective;
    QSplitter* m_flatViews = new QSplitter(Qt::Horizontal);
    int m_panes = 4;
    /// 0 for the 3D view, then the flat views in their order.
    int m_chosen = 0;
};

} // namespace brushwalk
