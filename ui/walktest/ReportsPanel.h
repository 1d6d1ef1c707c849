#pragma once

#include "runtime/play/BugReport.h"
#include "ui/walktest/PlayMode.h"

#include <QFileSystemWatcher>
#include <QListWidget>

class QLabel;

namespace brushwalk {

/// Takes reports, and lists those of the open map.
class ReportsPanel : public QWidget {
    Q_OBJECT

public:
    ReportsPanel(Workspace& workspace, PerspectiveView& view, PlayMode& play);

    /// Reports the timeline's present tick: takes a screenshot, and then asks for a note.
    void report();

private:
    /// New reports go to the first.
    std::vector<std::filesystem::path> places() const;
    void askAndSave(const QImage& screenshot);
    void list();
    void openCurrent();
    void addFolder();

    Workspace& m_workspace;
    PerspectiveView& m_view;
    PlayMode& m_play;
    /// The folders that the user has added, and the one from before the map was first saved.
    std::vector<std::filesystem::path> m_otherFolders;
    std::vector<std::filesystem::path> m_listedPlaces;
    std::vector<Result<BugReport>> m_reports;
    bool m_capturing = false;
    QListWidget* m_list = new QListWidget;
    QLabel* m_advice;
    QFileSystemWatcher m_watcher;
};

} // namespace brushwalk
