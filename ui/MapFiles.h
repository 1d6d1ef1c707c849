#pragma once

#include "ui/NoticeBar.h"
#include "ui/Workspace.h"

namespace brushwalk {

/// Opening, saving and exporting as a designer meets them: with the questions and the messages.
class MapFiles : public QObject {
    Q_OBJECT

public:
    MapFiles(Workspace& workspace, QWidget* window, NoticeBar& notices);

    void startEmpty();
    /// One of the maps that are built in, by its base name.
    void openSample(const QString& name = "courtyard");
    void askAndOpen();
    /// Returns once it is done, cancelled or has said why it failed. It does not ask about unsaved changes.
    bool open(const std::filesystem::path& path);

    /// The maps last opened or saved, the latest first.
    static QStringList recent();

    // Each of these is false when cancelled or failed.
    bool save();
    bool saveAs();
    bool askAndExport();
    /// Offers to save a modified map.
    bool mayDiscard();

    /// Exports to the folder last used, and starts `brushwalk-play` on it.
    void exportAndRun();

private:
    /// Lists what the static checks find, unless the user has let just these pass before.
    bool mayExport();
    bool saveTo(const std::filesystem::path& path);
    bool exportTo(const std::filesystem::path& folder);

    Workspace& m_workspace;
    Document& m_document;
    QWidget* m_window;
    NoticeBar& m_notices;
    std::optional<std::filesystem::path> m_exportFolder;
    QStringList m_toleratedProblems;
};

} // namespace brushwalk
