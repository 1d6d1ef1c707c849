#pragma once

#include "ui/NoticeBar.h"
#include "ui/Workspace.h"

namespace brushwalk {

/// Exporting the folder for `brushwalk-play` as a designer meets it: with the questions and the messages.
class GameExport : public QObject {
    Q_OBJECT

public:
    GameExport(Workspace& workspace, QWidget* window, NoticeBar& notices);

    /// False when cancelled or failed.
    bool askAndExport();
    /// Exports to the folder last used, and starts `brushwalk-play` on it.
    void exportAndRun();

private:
    /// Lists what the static checks find, unless the user has let just these pass before.
    bool mayExport();
    bool exportTo(const std::filesystem::path& folder);

    Workspace& m_workspace;
    Document& m_document;
    QWidget* m_window;
    NoticeBar& m_notices;
    std::optional<std::filesystem::path> m_exportFolder;
    QStringList m_toleratedProblems;
};

} // namespace brushwalk
