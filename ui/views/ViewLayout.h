#pragma once

#include "ui/views/FlatView.h"
#include "ui/views/PerspectiveView.h"

#include <QSplitter>

namespace brushwalk {

/// Shows one, two or all four of the views, in two rows.
class ViewLayout : public QSplitter {
    Q_OBJECT

public:
    ViewLayout(Workspace& workspace, PerspectiveView* perspective);

    PerspectiveView& perspective() const { return *m_perspective; }
    /// Top, Front and Side.
    const std::array<FlatView*, 3>& flatViews() const { return m_flatViews; }

    int panes() const { return m_panes; }
    void setPanes(int panes);
    /// Four panes are two by two, or else the 3D view is above the other three. A quarter is too small to play in, so
    /// play takes all four. It takes effect with `setPanes`.
    void setTwoByTwo(bool twoByTwo) { m_isTwoByTwo = twoByTwo; }
    /// Shows the next view in the pane that has a choice.
    void cycle();
    bool isMaximised() const { return m_maximised.has_value(); }
    /// Gives all the room to the view under the mouse, or gives it back.
    void toggleMaximised();
    /// While play fills the window, the 3D view alone shows.
    void setFilled(bool filled);

signals:
    void panesChosen();

private:
    QWidget* viewAt(int index) const;
    void arrange();
    void giveKeyboardTo(int index);

    const Workspace& m_workspace;
    PerspectiveView* m_perspective;
    std::array<FlatView*, 3> m_flatViews{};
    /// The 3D view never leaves the upper row, since its window would be made anew.
    QSplitter* m_upper = new QSplitter(Qt::Horizontal);
    QSplitter* m_lower = new QSplitter(Qt::Horizontal);
    int m_panes = 4;
    bool m_isTwoByTwo = false;
    bool m_isFilled = false;
    /// 0 for the 3D view, then the flat views in their order.
    int m_chosen = 0;
    std::optional<int> m_maximised;
};

} // namespace brushwalk
