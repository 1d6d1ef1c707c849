#pragma once

#include "editor/session/FileWatch.h"
#include "editor/session/Prompts.h"
#include "editor/session/Recovery.h"
#include "runtime/assets/MaterialLibrary.h"

namespace brushwalk {

struct Backup;

/// Opening and saving as a designer meets them: with the questions and the messages.
class MapFiles : public QObject {
    Q_OBJECT

public:
    MapFiles(Document& document, Prompts& prompts);

    const FileWatch& watch() const { return m_watch; }
    const Recovery& recovery() const { return m_recovery; }
    /// Whether the open map is this file's, or was imported from it and is not saved yet.
    bool holds(const std::filesystem::path& file) const;
    /// Also true of an unmodified document that no file holds, such as a recovered one.
    bool hasUnsavedWork() const { return m_recovery.hasUnsavedWork(); }
    /// The map is to stay as it is, though its file no longer holds it.
    void markUnsaved();

    void startEmpty();
    /// One of the maps that are built in, by its base name. False when cancelled, or when none has the name.
    bool openSample(const QString& name = "courtyard");
    /// Empty when cancelled.
    std::optional<std::filesystem::path> askMapToOpen();
    void askAndOpen();
    /// Returns once it is done, cancelled or has said why it failed. It does not ask about unsaved changes. A
    /// project opens at its first level.
    bool open(const std::filesystem::path& given);
    /// Asks about unsaved changes first. A map that another session has open is shown there instead.
    void switchTo(const std::filesystem::path& path);
    /// Opens the map's file again, if the user agrees to lose what is unsaved.
    void reload();
    /// Takes an earlier version of the open map in its place, as unsaved work.
    void openBackup(const Backup& backup);
    /// Takes up the work that a crashed editor has left. False when cancelled or failed, which leaves it on disk.
    bool recover(std::unique_ptr<RecoveryFolder> folder);

    /// The maps last opened or saved, the latest first.
    static QStringList recent();

    // Each of these is false when cancelled or failed.
    bool save();
    bool saveAs();
    bool saveTo(const std::filesystem::path& path);
    /// Offers to save a modified map.
    bool mayDiscard();

signals:
    /// Just before the map that it was made of replaces the document's.
    void materialsListed(const brushwalk::MaterialLibrary& library);
    /// `hasUnsavedWork` or the document's path may have changed.
    void statusChanged();
    // As the session's own.
    void message(const QString& text);
    void noticed(const QStringList& notices);

private:
    /// The open map is now that of `source`, which had this stamp.
    void startFrom(const std::filesystem::path& source, const std::string& stamp);
    /// Says why the file was not opened. True when its latest backup was opened in its place.
    bool offerBackup(const std::filesystem::path& path, const Problem& failure);
    void takeBackup(Document::Prepared level, const Backup& backup, const std::filesystem::path& path,
                    const std::string& stamp);

    Document& m_document;
    Prompts& m_prompts;
    /// The file that the map was opened from; empty for none.
    std::filesystem::path m_source;
    FileWatch m_watch;
    Recovery m_recovery{m_document};
};

} // namespace brushwalk
