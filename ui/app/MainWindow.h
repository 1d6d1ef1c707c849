#pragma once

#include "ui/app/WindowLayouts.h"
#include "ui/compile/CompilePanel.h"
#include "ui/files/WindowPrompts.h"
#include "ui/survey/ProblemsPanel.h"
#include "ui/survey/SurveyPanel.h"
#include "ui/views/PartDisplay.h"
#include "ui/views/ViewLayout.h"
#include "ui/walktest/ExitFollower.h"
#include "ui/walktest/ImpactModel.h"
#include "ui/walktest/PlayDisplay.h"
#include "ui/walktest/ReportsPanel.h"
#include "ui/walktest/RoutesPanel.h"

#include <QMainWindow>

namespace brushwalk {

/// Lays out the views, docks and menus around one session. It starts with an empty map.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    MapFiles& files() { return m_workspace.session.files; }
    PlayMode& playMode() { return m_play; }
    PerspectiveView& perspectiveView() const { return *m_perspective; }

    /// Offers to save a modified map. False when the user cancels.
    bool mayClose();
    /// For after `mayClose`: it does not ask again.
    void closeAsAgreed();

protected:
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addViews();
    QMenu* addMenus();
    void addToolOptions(QMenu* viewMenu);
    void addDocks();
    void addStatusLine();
    /// A verdict must not outlast a change that another window or program makes to the project.
    void watchProject();
    void rereadProject();

    bool m_closingIsAgreed = false;
    WindowPrompts m_prompts;
    Workspace m_workspace{m_prompts};
    QString m_flyKeysHint = flyKeysHint(KeyboardLayout::current());
    PerspectiveView* m_perspective = new PerspectiveView(m_workspace);
    ViewLayout* m_views = new ViewLayout(m_workspace, m_perspective);
    PartDisplay m_parts{m_workspace, *m_perspective};
    PlayMode m_play{m_workspace, *m_perspective};
    PlayDisplay m_playDisplay{m_workspace, *m_perspective, m_play};
    WindowLayouts m_layouts{*this, m_workspace, *m_views, m_play};
    ExitFollower m_exits{m_workspace, m_play};
    ImpactModel m_impacts{m_workspace, m_play};
    RoutesPanel* m_routes = new RoutesPanel(m_workspace, m_play, m_workspace.session.routes);
    ReportsPanel* m_reports = new ReportsPanel(m_workspace, *m_perspective, m_play);
    SurveyPanel* m_survey = new SurveyPanel(m_workspace, m_play);
    ProblemsPanel* m_problems = new ProblemsPanel(m_workspace);
    CompilePanel* m_compile = new CompilePanel(m_workspace);
};

} // namespace brushwalk
