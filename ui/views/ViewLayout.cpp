#include "ui/views/ViewLayout.h"

#include <QApplication>

namespace brushwalk {

ViewLayout::ViewLayout(Workspace& workspace, PerspectiveView* perspective)
    : QSplitter(Qt::Vertical), m_workspace(workspace), m_perspective(perspective),
      m_flatViews{new FlatView(workspace, 1, tr("Top")), new FlatView(workspace, 2, tr("Front")),
                  new FlatView(workspace, 0, tr("Side"))}
{
    m_upper->addWidget(m_perspective);
    for (FlatView* view : m_flatViews) {
        view->setObjectName(view->accessibleName());
        m_lower->addWidget(view);
    }
    addWidget(m_upper);
    addWidget(m_lower);
    for (QSplitter* splitter : std::array<QSplitter*, 3>{this, m_upper, m_lower}) {
        splitter->setChildrenCollapsible(false);
    }
    connect(&workspace, &Workspace::playingChanged, this, &ViewLayout::arrange);
}

QWidget* ViewLayout::viewAt(int index) const
{
    return index == 0 ? static_cast<QWidget*>(m_perspective) : m_flatViews.at(index - 1);
}

void ViewLayout::setPanes(int panes)
{
    m_panes = panes == 1 || panes == 2 ? panes : 4;
    m_chosen = m_panes == 2 ? 1 : 0;
    m_maximised.reset();
    const QWidget* const focused = qobject_cast<FlatView*>(QApplication::focusWidget());
    for (FlatView* view : m_flatViews) {
        (m_panes != 4 || (m_isTwoByTwo && view == m_flatViews[0]) ? m_upper : m_lower)->addWidget(view);
    }
    arrange();
    // Qt would hand the keyboard to the next field.
    if (focused != nullptr && isAncestorOf(focused) && !focused->hasFocus()) {
        m_perspective->takeKeyboard();
    }
    setSizes({m_isTwoByTwo ? 5500 : 6400, m_isTwoByTwo ? 4500 : 3600});
    m_upper->setSizes({5400, 4600, 4600, 4600});
    m_lower->setSizes(m_isTwoByTwo ? QList{5400, 4600} : QList{1000, 1000, 1000});
    emit panesChosen();
}

void ViewLayout::cycle()
{
    if (m_maximised) {
        m_maximised = (*m_maximised + 1) % 4;
    } else {
        m_chosen = m_panes == 1 ? (m_chosen + 1) % 4 : m_chosen % 3 + 1;
    }
    arrange();
    if (m_maximised || m_panes == 1) {
        giveKeyboardTo(m_maximised.value_or(m_chosen));
    }
}

void ViewLayout::toggleMaximised()
{
    if (m_maximised || m_panes == 1) {
        m_maximised.reset();
        arrange();
        return;
    }
    const auto pointed = std::ranges::find(m_flatViews, m_workspace.tools.lastPointer().view.flatAxis,
                                           [](const FlatView* view) { return view->viewpoint().flatAxis; });
    m_maximised = pointed != m_flatViews.end() && (*pointed)->isVisible() ? pointed - m_flatViews.begin() + 1 : 0;
    arrange();
    giveKeyboardTo(*m_maximised);
}

void ViewLayout::setFilled(bool filled)
{
    m_isFilled = filled;
    arrange();
}

void ViewLayout::giveKeyboardTo(int index)
{
    if (index == 0) {
        m_perspective->takeKeyboard();
    } else {
        window()->activateWindow();
        viewAt(index)->setFocus();
    }
}

void ViewLayout::arrange()
{
    const bool isAlone =
        m_isFilled || m_maximised || m_panes == 1 || (m_isTwoByTwo && m_panes == 4 && m_workspace.isPlaying());
    const int alone = m_workspace.isPlaying() ? 0 : m_maximised.value_or(m_chosen);
    std::set<const QWidget*> rowsInUse;
    for (int index = 0; index < 4; ++index) {
        const bool isShown = isAlone ? index == alone : m_panes == 4 || index == 0 || index == m_chosen;
        viewAt(index)->setHidden(!isShown);
        rowsInUse.insert(isShown ? viewAt(index)->parentWidget() : nullptr);
    }
    m_upper->setHidden(!rowsInUse.contains(m_upper));
    m_lower->setHidden(!rowsInUse.contains(m_lower));
}

} // namespace brushwalk
