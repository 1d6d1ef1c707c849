#include "editor/session/MapFiles.h"

#include "editor/analysis/MapSummary.h"
#include "editor/document/InstanceEdits.h"
#include "editor/formats/Backups.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/merge/ConflictedFile.h"
#include "editor/project/Levels.h"
#include "editor/session/EditorSettings.h"
#include "editor/session/Session.h"
#include "editor/session/Wording.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Report.h"
#include "runtime/base/Text.h"
#include "runtime/map/Merging.h"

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
    MaterialLibrary materials;
    Document::Prepared level;
    std::vector<Problem> warnings;
    /// Its file has conflict marks, and so does not hold it yet.
    bool isMerged = false;
};

/// Empty when cancelled.
std::optional<Result<Opened>> readAside(Prompts& prompts, const std::filesystem::path& path)
{
    const QString title = MapFiles::tr("Opening %1…").arg(toQString(path.filename()));
    PlanOptions options;
    if (std::error_code ignored; isFloorPlan(path) && !std::filesystem::is_directory(path, ignored)) {
        const auto plan = prompts.compute(title, [path](const Progress&) { return readFloorPlan(path); });
        if (plan && !*plan) {
            return std::unexpected(plan->error());
        }
        const std::optional<PlanOptions> chosen = plan ? prompts.askPlanOptions(path, **plan) : std::nullopt;
        if (!chosen) {
            return std::nullopt;
        }
        options = *chosen;
    }
    return prompts.compute(title, [path, options](const Progress& progress) -> Result<Opened> {
        Result<LoadedMap> loaded = openMap(path, options, progress.stage(0, 0.85));
        if (!loaded) {
            return std::unexpected(loaded.error());
        }
        const bool isMerged = !loaded->faults.empty() && hasConflictMarks(readTextFile(path).value_or(""));
        return Opened{MaterialLibrary(loaded->map), Document::Prepared(std::move(loaded->map)),
                      std::move(loaded->warnings), isMerged};
    });
}

/// `path` is the map's own file. Empty when cancelled, or once it has said why it failed.
std::optional<Document::Prepared> readBackup(Prompts& prompts, const Backup& backup, const std::filesystem::path& path)
{
    auto read = prompts.compute(
        MapFiles::tr("Opening the backup…"), [backup, path](const Progress& progress) -> Result<Document::Prepared> {
            const Result<std::string> text = readTextFile(backup.path);
            Result<LoadedMap> loaded =
                text ? parseMapWithConflicts(*text, backup.path.string(), folderOf(path), progress)
                     : std::unexpected(text.error());
            if (!loaded) {
                return std::unexpected(loaded.error());
            }
            prepareForMerging(loaded->map);
            joinProject(*loaded, path);
            return Document::Prepared(std::move(loaded->map));
        });
    if (read && !*read) {
        prompts.tell(MapFiles::tr("The backup was not opened."), read->error());
    }
    return read && *read ? std::optional(std::move(**read)) : std::nullopt;
}

/// For a project, its first level or, if that is missing, any other.
std::filesystem::path levelToOpen(const std::filesystem::path& path)
{
    const Result<Project> project = isProject(path) ? loadProject(path) : refusal({});
    const auto skip = [](const std::filesystem::path&) { return std::vector<LevelExit>(); };
    std::error_code ignored;
    const std::vector<Level> levels =
        project ? levelsOf({*project, !std::filesystem::is_regular_file(project->start, ignored)}, skip)
                : std::vector<Level>();
    return levels.empty() ? path : levels.front().file;
}

/// For a file dialog: every format that opens, and then each by itself.
QString openFilter()
{
    QStringList all{QString::fromUtf8(projectFileName)};
    QStringList kinds;
    for (const MapFormat& format : mapFormats()) {
        if (format.read != nullptr) {
            all.append(wildcardsOf(format));
            kinds.append(fileFilterOf(format));
        }
    }
    return MapFiles::tr("All levels (%1);;%2;;All files (*)").arg(all.join(' '), kinds.join(";;"));
}

} // namespace

QStringList MapFiles::recent()
{
    return EditorSettings().value("recent").toStringList();
}

MapFiles::MapFiles(Document& document, Prompts& prompts) : m_document(document), m_prompts(prompts)
{
    connect(&m_document, &Document::replaced, this, [this] {
        emit noticed({});
        m_source.clear();
        m_watch.follow({}, {});
    });
    connect(&m_document, &Document::statusChanged, this, &MapFiles::statusChanged);
    connect(&m_watch, &FileWatch::statusChanged, this, [this](FileWatch::Status status) {
        if (status == FileWatch::Status::Gone) {
            markUnsaved();
        }
    });
    m_recovery.startOver();
}

bool MapFiles::holds(const std::filesystem::path& file) const
{
    const std::filesystem::path& held = m_document.hasFile() ? m_document.path() : m_source;
    return !held.empty() && isSameFile(held, file);
}

void MapFiles::startFrom(const std::filesystem::path& source, const std::string& stamp)
{
    // A floor plan does not open as the same map without the answers that were given.
    m_recovery.startOver(stamp.empty() || isFloorPlan(source) ? "" : source, stamp);
    m_watch.follow(m_document.hasFile() ? m_document.path() : "", stamp);
    emit statusChanged();
}

void MapFiles::markUnsaved()
{
    m_recovery.markUnsaved();
    emit statusChanged();
}

void MapFiles::startEmpty()
{
    if (mayDiscard()) {
        Map map;
        map.apply({.look = Look{.bounces = Look::bouncesOfNewMaps}});
        m_document.replace(std::move(map), m_document.path().parent_path() / "untitled.bwmap");
        startFrom({}, {});
    }
}

bool MapFiles::openSample(const QString& name)
{
    QFile sample(":/maps/" + name + ".bwmap");
    if (!sample.open(QIODevice::ReadOnly) || !mayDiscard()) {
        return false;
    }
    m_document.replace(parseMap(sample.readAll().toStdString(), "the sample").value().map, toPath(name + ".bwmap"));
    startFrom({}, {});
    return true;
}

std::optional<std::filesystem::path> MapFiles::askMapToOpen()
{
    return m_prompts.askPath(
        {PathQuestion::Kind::FileToOpen, tr("Open Map"), m_document.path().parent_path(), openFilter()});
}

void MapFiles::askAndOpen()
{
    if (const std::optional<std::filesystem::path> path = askMapToOpen()) {
        switchTo(*path);
    }
}

bool MapFiles::open(const std::filesystem::path& given)
{
    const std::filesystem::path path = levelToOpen(given);
    m_document.interruptGesture();
    // Taken first, so that a change during the reading is noticed.
    const std::string stamp = fileStampOf(path);
    std::optional<Result<Opened>> read = readAside(m_prompts, path);
    if (!read) {
        emit message(tr("Opening %1 was cancelled").arg(toQString(path.filename())));
        return false;
    }
    if (!*read) {
        reportFailure(read->error());
        return offerBackup(path, read->error());
    }
    auto& [materials, level, warnings, isMerged] = **read;
    emit materialsListed(materials);
    m_document.takeOpened(std::move(level), path);
    m_source = path;
    startFrom(isMerged ? "" : path, stamp);
    if (isMerged) {
        markUnsaved();
    }
    remember(path);
    reportWarnings(warnings);
    emit noticed(noticesOf(warnings));
    emit message(
        tr("Opened %1: %2").arg(toQString(path.filename()), QString::fromStdString(describeSize(m_document.map()))));
    return true;
}

void MapFiles::switchTo(const std::filesystem::path& path)
{
    if (Session* other = m_prompts.otherSessionOf(levelToOpen(path))) {
        other->prompts.comeToFront();
        emit other->message(tr("This map is already open here"));
    } else if (mayDiscard()) {
        open(path);
    }
}

void MapFiles::reload()
{
    const std::filesystem::path path = m_document.path();
    if (!hasUnsavedWork() ||
        m_prompts.ask({tr("Reloading %1 discards your unsaved changes.").arg(toQString(path.filename())),
                       {Answer::Discard, Answer::Cancel}}) == Answer::Discard) {
        open(path);
    }
}

bool MapFiles::offerBackup(const std::filesystem::path& path, const Problem& failure)
{
    const std::vector<Backup> backups = backupsOf(path);
    if (backups.empty()) {
        m_prompts.tell(tr("The file was not opened."), failure);
        return false;
    }
    const QString question =
        tr("The file was not opened.\n\n%1\n\nOpen its latest backup, as saved %2?")
            .arg(QString::fromStdString(failure.text()), describeTime(QFileInfo(backups.front().path).lastModified()));
    std::optional<Document::Prepared> level = m_prompts.ask({question, {Answer::Open, Answer::Cancel}}) == Answer::Open
                                                  ? readBackup(m_prompts, backups.front(), path)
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
    if (std::optional<Document::Prepared> level = readBackup(m_prompts, backup, path); level && mayDiscard()) {
        takeBackup(std::move(*level), backup, path, std::string(m_watch.stamp()));
    }
}

void MapFiles::takeBackup(Document::Prepared level, const Backup& backup, const std::filesystem::path& path,
                          const std::string& stamp)
{
    m_document.takeOpened(std::move(level), path);
    startFrom({}, stamp);
    markUnsaved();
    emit message(tr("Opened backup %1. %2 stays as it is until you save")
                     .arg(QString::number(backup.number), toQString(path.filename())));
}

bool MapFiles::recover(std::unique_ptr<RecoveryFolder> folder)
{
    using Recovered = std::pair<Journal, Document::Prepared>;
    auto read = m_prompts.compute(tr("Recovering…"), [path = folder->path()](const Progress&) -> Result<Recovered> {
        Result<Journal> journal = readJournal(path);
        if (!journal) {
            return std::unexpected(journal.error());
        }
        Map map = journal->base;
        journal->edits.applyTo(map);
        if (journal->head.hasFile) {
            prepareForMerging(map);
        }
        if (!map.folder.empty()) {
            map.apply({.project = projectOfMap(map.folder / journal->head.path.filename()).value_or(nullptr)});
        }
        return Recovered(std::move(*journal), Document::Prepared(std::move(map)));
    });
    if (read && !*read) {
        m_prompts.tell(tr("The work was not recovered."), read->error());
    }
    if (!read || !*read || !mayDiscard()) {
        return false;
    }
    auto& [journal, level] = **read;
    // Under any other extension, the document takes the name for a suggestion.
    std::filesystem::path path = journal.head.path;
    m_document.takeOpened(std::move(level), journal.head.hasFile ? path : path.replace_extension(".unsaved"));
    m_watch.follow(journal.head.hasFile ? path : "", journal.head.stamp);
    if (journal.damage) {
        emit noticed(
            {tr("The latest edits could not be recovered. %1").arg(QString::fromStdString(journal.damage->text()))});
    }
    m_recovery.resume(std::move(journal), std::move(folder));
    emit statusChanged();
    emit message(tr("Recovered %1. It is not saved yet").arg(toQString(m_document.path().filename())));
    return true;
}

bool MapFiles::save()
{
    return m_document.hasFile() ? saveTo(m_document.path()) : saveAs();
}

bool MapFiles::saveAs()
{
    const auto path = m_prompts.askPath(
        {PathQuestion::Kind::FileToSave, tr("Save Map"), m_document.path(), fileFilterOf(mapFormats().front())});
    return path && saveTo(*path);
}

bool MapFiles::saveTo(const std::filesystem::path& path)
{
    m_document.interruptGesture();
    for (Id open = instanceBeingEdited(m_document); open != noId; open = instanceBeingEdited(m_document)) {
        if (const Result<void> finished = finishInstance(m_document, open); !finished) {
            // The map is saved all the same, with the edits in it as a group.
            m_prompts.tell(tr("The instance was not saved to its file."), finished.error());
            break;
        }
    }
    if (!holds(path) && m_prompts.otherSessionOf(path) != nullptr) {
        m_prompts.tell(tr("The map was not saved."),
                       {path.string(), 0, "is open in another window. Close that one first, or choose another name"});
        return false;
    }
    if (m_watch.wouldOverwriteChanges(path) &&
        m_prompts.ask(
            {tr("%1 was changed by another program. Save over those changes?\n\nFile > Open Backup will have them.")
                 .arg(toQString(path.filename())),
             {Answer::Save, Answer::Cancel}}) != Answer::Save) {
        return false;
    }
    Result<Written> saved;
    std::string stamp;
    m_watch.setPaused(true);
    const bool ended = m_prompts.waitFor(tr("Saving %1…").arg(toQString(path.filename())),
                                         [&, map = m_document.map()](const Progress& progress) {
                                             saved = saveMap(map, path, progress, Overwrite::Agreed);
                                             stamp = fileStampOf(path);
                                         });
    m_watch.setPaused(false);
    if (!saved) {
        if (ended) {
            m_prompts.tell(tr("The map was not saved."), saved.error());
        } else {
            emit message(tr("Saving was cancelled"));
        }
        return false;
    }
    m_document.noteSaved(path);
    startFrom(path, stamp);
    remember(path);
    if (saved->notBackedUp) {
        emit noticed({tr("The map is saved, but the version before it was not backed up. %1")
                          .arg(QString::fromStdString(saved->notBackedUp->text()))});
    }
    emit message(tr("Saved %1").arg(toQString(path)));
    return true;
}

bool MapFiles::mayDiscard()
{
    if (!hasUnsavedWork()) {
        return true;
    }
    const Answer answer = m_prompts.ask({tr("Save the changes to %1?").arg(toQString(m_document.path().filename())),
                                         {Answer::Save, Answer::Discard, Answer::Cancel},
                                         Answer::Save});
    return answer == Answer::Discard || (answer == Answer::Save && save());
}

} // namespace brushwalk
