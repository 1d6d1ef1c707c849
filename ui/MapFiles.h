#pragma once

#include "ui/NoticeBar.h"
#include "ui/Workspace.h"

#include <memory>

namespace brushwalk {

class FileWatch;
class Recovery;
class RecoveryFolder;
struct Backup;

/// Opening and saving as a designer meets them: with the questions and the messages.
class MapFiles : public QObject {
    Q_OBJECT

public:
    MapFiles(Workspace& workspace, QWidget* window, NoticeBar& notices);
    ~MapFiles() override;

    /// The bars that tell of a file changed from outside, and of work that cannot be kept. The caller takes them over.
    QList<QWidget*> bars() const;
    /// Also true of an unmodified document that no file holds, such as a recovered one.
    bool hasUnsavedWork() const;

    void startEmpty();
    /// One of the maps that are built in, by its base name.
    void openSample(const QString& name = "courtyard");
    void askAndOpen();
    /// Returns once it is done, cancelled or has said why it failed. It does not ask about unsaved changes.
    bool open(const std::filesystem::path& path);
    /// Asks about unsaved changes first.
    void openRecent(const QString& path);
    /// Takes an earlier version of the open map in its place, as unsaved work.
    void openBackup(const Backup& backup);
    /// Takes up the work that a crashed editor has left. False when cancelled or failed, which leaves it on disk.
    bool recover(std::unique_ptr<RecoveryFolder> folder);

    /// The maps last opened or saved, the latest first.
    static QStringList recent();

    // Each of these is false when cancelled or failed.
    bool save();
    bool saveAs();
    /// Offers to save a modified map.
    bool mayDiscard();

signals:
    /// `hasUnsavedWork` or the document's path may have changed.
    void statusChanged();

private:
    /// The open map is now that of `source`, which had this stamp.
    void startFrom(const std::filesystem::path& source, const std::string& stamp);
    void markUnsaved();
    void reload();
    /// Says why the file was not opened. True when its latest backup was opened in its place.
    bool offerBackup(const std::filesystem::path& path, const Problem& failure);
    void takeBackup(Document::Prepared level, const Backup& backup, const std::filesystem::path& path,
                    const std::string& stamp);
    bool saveTo(const std::filesystem::path& path);

    Workspace& m_workspace;
    Document& m_document;
    QWidget* m_window;
    NoticeBar& m_notices;
    FileWatch* m_watch;
    NoticeBar* m_recoveryNotice = new NoticeBar;
    std::unique_ptr<Recovery> m_recovery;
};

} // namespace brushwalk
