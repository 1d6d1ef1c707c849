#pragma once

#include "ui/project/LevelList.h"
#include "ui/workspace/Workspace.h"

class QLabel;
class QToolButton;

namespace brushwalk {

/// The Project dock: the levels of the open map's project, and the ways to change it.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

signals:
    /// Another project than before is open.
    void projectOpened();
    /// Asks for the Player dock, set to edit the project's player.
    void playerRequested();

private:
    void display();

    Workspace& m_workspace;
    ProjectFiles& m_project = m_workspace.session.project;
    LevelList* m_list = new LevelList(m_workspace.session.levels, m_workspace.session.files);
    QLabel* m_title;
    QLabel* m_summary;
    QToolButton* m_link = nullptr;
    QToolButton* m_undo = nullptr;
    /// The buttons for a project, and the one for a map without.
    QWidget* m_tools = new QWidget;
    QToolButton* m_create = nullptr;
    std::filesystem::path m_shownFolder;
};

} // namespace brushwalk
