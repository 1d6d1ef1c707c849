#include "ui/views/ViewLayout.h"

#include "editor/session/EditorSettings.h"
#include "ui/views/FlatView.h"
#include "ui/widgets/ScreenFit.h"

#include <QApplication>

namespace brushwalk {

ViewLayout::ViewLayout(Workspace& workspace, PerspectiveView* perspective)
    : m_workspace(workspace), m_perspective(perspective)
{
    for (const auto& [axis, title] : {std::pair(1, tr("Top")), std::pair(2, tr("Front")), std::pair(0, tr("Side"))}) {
        auto* view = new FlatView(workspace, axis, title);
        view->setObjectName(title);
        m_flatViews->addWidget(view);
    }
    addWidget(m_perspective);
    addWidget(m_flatViews);
    setChildrenCollapsible(false);
    connect(&workspace, &Workspace::playingChanged, this, &ViewLayout::arrange);
    setPanes(EditorSettings().value(layoutSetting(*this, "panes"), isOnSmallScreen(*this) ? 1 : 4).toInt());
}

void ViewLayout::setPanes(int panes)
{
    m_panes = panes == 1 || panes == 2 ? panes : 4;
    m_chosen = m_panes == 2 ? 1 : 0;
    EditorSettings().setValue(layoutSetting(*this, "panes"), m_panes);
    setOrientation(m_panes == 2 ? Qt::Horizontal : Qt::Vertical);
    const QWidget* const focused = QApplication::focusWidget();
    arrange();
    // Qt would hand the keyboard to the next field.
    if (focused != nullptr && m_flatViews->isAncestorOf(focused) && !focused->isVisible()) {
        m_perspective->takeKeyboard();
    }
    setSizes({6400, m_panes == 2 ? 5200 : 3600});
    m_flatViews->setSizes({1000, 1000, 1000});
}

void ViewLayout::cycle()
{
    m_chosen = m_panes == 1 ? (m_chosen + 1) % 4 : m_chosen % 3 + 1;
    arrange();
    if (m_chosen == 0) {
        m_perspective->takeKeyboard();
    } else if (m_panes == 1) {
        window()->activateWindow();
        m_flatViews->widget(m_chosen - 1)->setFocus();
    }
}

void ViewLayout::arrange()
{
    const bool onlyFlat = m_panes == 1 && m_chosen != 0 && !m_workspace.isPlaying();
    m_perspective->setHidden(onlyFlat);
    m_flatViews->setHidden(m_panes == 1 && !onlyFlat);
    for (int index = 0; index < m_flatViews->count(); ++index) {
        m_flatViews->widget(index)->setHidden(m_panes != 4 && index != m_chosen - 1);
    }
}

} // namespace brushwalk
