#include "ui/MapFiles.h"

#include "editor/analysis/MapSummary.h"
#include "editor/document/FileStamp.h"
#include "editor/document/Recovery.h"
#include "editor/formats/AssetAccess.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Files.h"
#include "editor/formats/merge/ConflictedFile.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/base/Text.h"
#include "runtime/map/Merging.h"
#include "ui/Dialogs.h"
#include "ui/EditorSettings.h"
#include "ui/FileWatch.h"
#include "ui/LongTask.h"
#include "ui/PlanDialog.h"
#include "ui/Question.h"

#include <QFile>
#include <QFileInfo>

#include <utility>

namespace brushwalk {
namespace {

void remember(const std::filesystem::path& path)
{
    constexpr int mostRecent = 10;
    QStringList paths = MapFiles::recent();
    paths.prepend(QFileInfo(toQString(path)).absoluteFilePath());
    paths.removeDuplicates();
    EditorSettings().setValue("recent", paths.mid(0, mostRecent));
}

struct Opened {
    Document::Prepared level;
    std::vector<Problem> warnings;
    /// Its file has conflict marks, and so does not hold it yet.
    bool isMerged = false;
};

/// Empty when cancelled.
std::optional<Result<Opened>> readAside(QWidget* window, const std::filesystem::path& path)
{
    const QString title = MapFiles::tr("Opening %1…").arg(toQString(path.filename()));
    PlanOptions options;
    if (std::error_code ignored; isFloorPlan(path) && !std::filesystem::is_directory(path, ignored)) {
        const auto plan = computeInLongTask(window, title, [path](const Progress&) { return readFloorPlan(path); });
        if (plan && !*plan) {
            return std::unexpected(plan->error());
        }
        const std::optional<PlanOptions> chosen = plan ? askPlanOptions(window, path, **plan) : std::nullopt;
        if (!chosen) {
            return std::nullopt;
        }
        options = *chosen;
    }
    return computeInLongTask(window, title, [path, options](const Progress& progress) -> Result<Opened> {
        Result<LoadedMap> loaded = openMap(path, options, progress.stage(0, 0.85));
        if (!loaded) {
            return std::unexpected(loaded.error());
        }
        const bool isMerged = !loaded->faults.empty() && hasConflictMarks(readTextFile(path).value_or(""));
        return Opened{Document::Prepared(std::move(loaded->map)), std::move(loaded->warnings), isMerged};
    });
}

/// `path` is the map's own file. Empty when cancelled, or once it has said why it failed.
std::optional<Document::Prepared> readBackup(QWidget* window, const Backup& backup, const std::filesystem::path& path)
{
    auto read =
        computeInLongTask(window, MapFiles::tr("Opening the backup…"),
                          [backup, path](const Progress& progress) -> Result<Document::Prepared> {
                              const Result<std::string> text = readTextFile(backup.path);
                              Result<LoadedMap> loaded =
                                  text ? parseMapWithConflicts(*text, backup.path.string(), folderOf(path), progress)
                                       : std::unexpected(text.error());
                              if (!loaded) {
                                  return std::unexpected(loaded.error());
                              }
                              prepareForMerging(loaded->map);
                              return Document::Prepared(std::move(loaded->map));
                          });
    if (read && !*read) {
        showProblem(window, MapFiles::tr("The backup was not opened."), read->error());
    }
    return read && *read ? std::optional(std::move(**read)) : std::nullopt;
}

struct Written {
    /// Its failure is no reason not to save.
    Result<void> backup;
    std::string stamp;
};

/// Empty when cancelled, which leaves the file as it was.
std::optional<Result<Written>> writeAside(QWidget* window, const Map& map, const std::filesystem::path& path)
{
    if (!isNativeMap(path)) {
        return unwritable(path, "a map is saved under a name that ends in .bwmap; export it for other formats");
    }
    const QString title = MapFiles::tr("Saving %1…").arg(toQString(path.filename()));
    const std::optional<Result<std::string>> text = computeInLongTask(
        window, title, [map, path](const Progress& progress) { return textToSave(map, path, progress); });
    if (!text) {
        return std::nullopt;
    }
    if (!*text) {
        return std::unexpected(text->error());
    }
    Result<Written> written;
    runLongTask(window, title, [&](const Progress&) {
        const Result<void> backup = backUp(path, **text);
        const Result<void> replaced = writeAtomically(path, **text);
        written = replaced ? Result<Written>({backup, fileStampOf(path)}) : std::unexpected(replaced.error());
    });
    return written;
}

} // namespace

QStringList MapFiles::recent()
{
    return EditorSettings().value("recent").toStringList();
}

MapFiles::MapFiles(Workspace& workspace, QWidget* window, NoticeBar& notices)
    : m_workspace(workspace), m_document(workspace.document), m_window(window), m_notices(notices),
      m_watch(new FileWatch), m_recovery(std::make_unique<Recovery>(m_document))
{
    connect(&m_document, &Document::replaced, this, [this] {
        m_notices.display({});
        m_watch->follow({}, {});
    });
    connect(&m_document, &Document::statusChanged, this, &MapFiles::statusChanged);
    connect(m_watch, &FileWatch::reloadChosen, this, &MapFiles::reload);
    connect(m_watch, &FileWatch::kept, this, &MapFiles::markUnsaved);
    connect(&workspace, &Workspace::playingChanged, m_watch, &QWidget::setDisabled);
    m_recoveryNotice->setObjectName("recoveryNotice");
    connect(m_recovery.get(), &Recovery::troubleChanged, m_recoveryNotice, [this](const QString& trouble) {
        m_recoveryNotice->display(trouble.isEmpty()
                                      ? QStringList()
                                      : QStringList(tr("Unsaved work would not survive a crash. %1").arg(trouble)));
    });
}

MapFiles::~MapFiles() = default;

QList<QWidget*> MapFiles::bars() const
{
    return {m_watch, m_recoveryNotice};
}

bool MapFiles::hasUnsavedWork() const
{
    return m_recovery->hasUnsavedWork();
}

void MapFiles::startFrom(const std::filesystem::path& source, const std::string& stamp)
{
    // A floor plan does not open as the same map without the answers that were given.
    m_recovery->startOver(stamp.empty() || isFloorPlan(source) ? "" : source, stamp);
    m_watch->follow(m_document.hasFile() ? m_document.path() : "", stamp);
    emit statusChanged();
}

void MapFiles::markUnsaved()
{
    m_recovery->markUnsaved();
    emit statusChanged();
}

void MapFiles::startEmpty()
{
    if (mayDiscard()) {
        m_document.replace({}, m_document.path().parent_path() / "untitled.bwmap");
        startFrom({}, {});
    }
}

void MapFiles::openSample(const QString& name)
{
    QFile sample(":/maps/" + name + ".bwmap");
    if (sample.open(QIODevice::ReadOnly) && mayDiscard()) {
        m_document.replace(parseMap(sample.readAll().toStdString(), "the sample").value().map, toPath(name + ".bwmap"));
        startFrom({}, {});
    }
}

void MapFiles::askAndOpen()
{
    const auto path = askFileToOpen(m_window, tr("Open Map"), m_document.path().parent_path(),
                                    tr("All levels (*.bwmap *.map *.3dt *.csv *.txt *.png);;Brushwalk maps (*.bwmap);;"
                                       "Quake-family maps (*.map);;Genesis3D levels (*.3dt);;"
                                       "Floor plans (*.csv *.txt *.png);;All files (*)"));
    if (path && mayDiscard()) {
        open(*path);
    }
}

bool MapFiles::open(const std::filesystem::path& path)
{
    m_document.interruptGesture();
    // Taken first, so that a change during the reading is noticed.
    const std::string stamp = fileStampOf(path);
    std::optional<Result<Opened>> read = readAside(m_window, path);
    if (!read) {
        emit m_workspace.message(tr("Opening %1 was cancelled").arg(toQString(path.filename())));
        return false;
    }
    if (!*read) {
        reportFailure(read->error());
        return offerBackup(path, read->error());
    }
    auto& [level, warnings, isMerged] = **read;
    m_document.takeOpened(std::move(level), path);
    startFrom(isMerged ? "" : path, stamp);
    if (isMerged) {
        markUnsaved();
    }
    remember(path);
    reportWarnings(warnings);
    QStringList notices;
    for (Problem warning : warnings) {
        warning.file = std::filesystem::path(warning.file).filename().string();
        notices.append(QString::fromStdString(warning.text()));
    }
    m_notices.display(notices);
    emit m_workspace.message(
        tr("Opened %1: %2").arg(toQString(path.filename()), QString::fromStdString(describeSize(m_document.map()))));
    return true;
}

void MapFiles::openRecent(const QString& path)
{
    if (mayDiscard()) {
        open(toPath(path));
    }
}

void MapFiles::reload()
{
    const std::filesystem::path path = m_document.path();
    if (!hasUnsavedWork() ||
        ask(m_window, tr("Reloading %1 discards your unsaved changes.").arg(toQString(path.filename())),
            QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard) {
        open(path);
    }
}

bool MapFiles::offerBackup(const std::filesystem::path& path, const Problem& failure)
{
    const std::vector<Backup> backups = backupsOf(path);
    if (backups.empty()) {
        showProblem(m_window, tr("The file was not opened."), failure);
        return false;
    }
    const QString question =
        tr("The file was not opened.\n\n%1\n\nOpen its latest backup, as saved %2?")
            .arg(QString::fromStdString(failure.text()), describeTime(QFileInfo(backups.front().path).lastModified()));
    std::optional<Document::Prepared> level =
        ask(m_window, question, QMessageBox::Open | QMessageBox::Cancel) == QMessageBox::Open
            ? readBackup(m_window, backups.front(), path)
            : std::nullopt;
    if (level) {
        takeBackup(std::move(*level), backups.front(), path, fileStampOf(path));
    }
    return level.has_value();
}

void MapFiles::openBackup(const Backup& backup)
{
    const std::filesystem::path path = m_document.path();
    // It is read first, since a save on the way could push it out.
    if (std::optional<Document::Prepared> level = readBackup(m_window, backup, path); level && mayDiscard()) {
        takeBackup(std::move(*level), backup, path, std::string(m_watch->stamp()));
    }
}

void MapFiles::takeBackup(Document::Prepared level, const Backup& backup, const std::filesystem::path& path,
                          const std::string& stamp)
{
    m_document.takeOpened(std::move(level), path);
    startFrom({}, stamp);
    markUnsaved();
    emit m_workspace.message(tr("Opened backup %1. %2 stays as it is until you save")
                                 .arg(QString::number(backup.number), toQString(path.filename())));
}

bool MapFiles::recover(std::unique_ptr<RecoveryFolder> folder)
{
    using Recovered = std::pair<Journal, Document::Prepared>;
    auto read =
        computeInLongTask(m_window, tr("Recovering…"), [path = folder->path()](const Progress&) -> Result<Recovered> {
            Result<Journal> journal = readJournal(path);
            if (!journal) {
                return std::unexpected(journal.error());
            }
            Map map = journal->base;
            journal->edits.applyTo(map);
            if (journal->head.hasFile) {
                prepareForMerging(map);
            }
            return Recovered(std::move(*journal), Document::Prepared(std::move(map)));
        });
    if (read && !*read) {
        showProblem(m_window, tr("The work was not recovered."), read->error());
    }
    if (!read || !*read || !mayDiscard()) {
        return false;
    }
    auto& [journal, level] = **read;
    // Under any other extension, the document takes the name for a suggestion.
    std::filesystem::path path = journal.head.path;
    m_document.takeOpened(std::move(level), journal.head.hasFile ? path : path.replace_extension(".unsaved"));
    m_watch->follow(journal.head.hasFile ? path : "", journal.head.stamp);
    if (journal.damage) {
        m_notices.display(
            {tr("The latest edits could not be recovered. %1").arg(QString::fromStdString(journal.damage->text()))});
    }
    m_recovery->resume(std::move(journal), std::move(folder));
    emit statusChanged();
    emit m_workspace.message(tr("Recovered %1. It is not saved yet").arg(toQString(m_document.path().filename())));
    return true;
}

bool MapFiles::save()
{
    return m_document.hasFile() ? saveTo(m_document.path()) : saveAs();
}

bool MapFiles::saveAs()
{
    const auto path = askFileToSave(m_window, tr("Save Map"), m_document.path(), tr("Brushwalk maps (*.bwmap)"));
    return path && saveTo(*path);
}

bool MapFiles::saveTo(const std::filesystem::path& path)
{
    m_document.interruptGesture();
    if (m_watch->wouldOverwriteChanges(path) &&
        ask(m_window,
            tr("%1 was changed by another program. Save over those changes?\n\nFile > Open Backup will have them.")
                .arg(toQString(path.filename())),
            QMessageBox::Save | QMessageBox::Cancel) != QMessageBox::Save) {
        return false;
    }
    m_watch->setPaused(true);
    const std::optional<Result<Written>> saved = writeAside(m_window, m_document.map(), path);
    m_watch->setPaused(false);
    if (!saved) {
        emit m_workspace.message(tr("Saving was cancelled"));
        return false;
    }
    if (!*saved) {
        showProblem(m_window, tr("The map was not saved."), saved->error());
        return false;
    }
    const auto& [backup, stamp] = **saved;
    const std::filesystem::path formerFolder = m_document.map().folder;
    m_document.noteSaved(path);
    if (formerFolder != m_document.map().folder) {
        carryAllowedAssets(m_document.map(), formerFolder);
    }
    startFrom(path, stamp);
    remember(path);
    if (!backup) {
        m_notices.display({tr("The map is saved, but the version before it was not backed up. %1")
                               .arg(QString::fromStdString(backup.error().text()))});
    }
    emit m_workspace.message(tr("Saved %1").arg(toQString(path)));
    return true;
}

bool MapFiles::mayDiscard()
{
    if (!hasUnsavedWork()) {
        return true;
    }
    const int answer = ask(m_window, tr("Save the changes to %1?").arg(toQString(m_document.path().filename())),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace brushwalk
