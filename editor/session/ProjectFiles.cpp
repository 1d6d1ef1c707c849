#include "editor/session/ProjectFiles.h"

#include "editor/document/EntityEdits.h"
#include "editor/formats/AssetAccess.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/LevelPacker.h"
#include "editor/project/GameArchive.h"
#include "editor/project/GameExport.h"
#include "editor/project/NewProject.h"
#include "editor/session/PackingConsent.h"
#include "editor/session/Session.h"
#include "editor/session/Wording.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/storage/AtomicFile.h"

#include <QDirIterator>
#include <QResource>

#include <utility>

namespace brushwalk {

namespace fs = std::filesystem;

namespace {

Result<void> copySampleGame(const fs::path& folder)
{
    std::error_code error;
    if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
        return unwritable(folder, "something is there already. Name a new folder");
    }
    const QDir sample(":/maps/last-light");
    for (QDirIterator files(sample.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const fs::path copy = folder / toPath(sample.relativeFilePath(files.next()));
        fs::create_directories(copy.parent_path(), error);
        if (Result<void> written = writeAtomically(copy, QResource(files.filePath()).uncompressedData().toStdString());
            !written) {
            fs::remove_all(folder, error);
            return written;
        }
    }
    return {};
}

} // namespace

ProjectFiles::ProjectFiles(Document& document, MapFiles& files, Prompts& prompts)
    : m_document(document), m_files(files), m_prompts(prompts)
{
    connect(&document, &Document::saved, this, &ProjectFiles::reread);
    connect(&document, &Document::replaced, this, [this] {
        m_stamp = stamp();
        const auto project = origin().empty() ? nullptr : projectOfMap(origin());
        m_damage = project ? "" : project.error().text();
        emit changed();
    });
}

fs::path ProjectFiles::origin() const
{
    // An import that is not saved yet stays in the project that it was opened from.
    return m_document.hasFile() ? m_document.path() : (current() != nullptr ? current()->file() : fs::path());
}

std::string ProjectFiles::stamp() const
{
    const std::optional<fs::path> folder = origin().empty() ? std::nullopt : projectFolderAbove(folderOf(origin()));
    return folder ? folder->string() + fileStampOf(*folder / projectFileName) : "";
}

void ProjectFiles::reread()
{
    if (m_document.isInTransaction() || origin().empty()) {
        return;
    }
    m_stamp = stamp();
    const auto project = projectOfMap(origin());
    const std::string damage = project ? "" : project.error().text();
    if (project) {
        m_document.setProject(*project);
    }
    if (std::exchange(m_damage, damage) != damage) {
        emit noticed(project ? QStringList()
                             : QStringList(tr("The project was not read. %1").arg(QString::fromStdString(damage))));
    }
    emit changed();
}

bool ProjectFiles::saveStarterAs(const fs::path& file)
{
    const Result<Written> saved = saveMap(starterLevel(), file);
    if (!saved) {
        m_prompts.tell(tr("The level was not added."), saved.error());
    }
    return saved.has_value();
}

std::optional<fs::path> ProjectFiles::askForFolder(const QString& title, const std::string& suggestion)
{
    const fs::path near = current() != nullptr ? current()->folder.parent_path() : m_document.path().parent_path();
    return m_prompts.askPath({PathQuestion::Kind::FolderToMake, title, near / suggestion});
}

bool ProjectFiles::askAndCopySample()
{
    const std::optional<fs::path> folder = askForFolder(tr("Copy the Sample Game"), "The Last Light");
    if (!folder) {
        return false;
    }
    if (const Result<void> copied = copySampleGame(*folder); !copied) {
        m_prompts.tell(tr("The sample game was not copied."), copied.error());
        return false;
    }
    return m_files.open(*folder);
}

bool ProjectFiles::askAndCreate()
{
    const std::optional<fs::path> chosen = askForFolder(tr("New Project"), "My Game");
    if (!chosen) {
        return false;
    }
    const QString failed = tr("The project was not made.");
    if (isProject(*chosen)) {
        m_prompts.tell(failed, {chosen->string(), 0, "is a project already. Open one of its levels"});
        return false;
    }
    const Answer keeps =
        m_document.map().brushes().empty()
            ? Answer::No
            : m_prompts.ask({tr("Make %1 the project's first level?").arg(toQString(m_document.path().filename())),
                             {Answer::Yes, Answer::No, Answer::Cancel},
                             Answer::Yes});
    if (keeps == Answer::Cancel || (keeps == Answer::No && !m_files.mayDiscard())) {
        return false;
    }
    const fs::path folder = folderOf(*chosen / projectFileName);
    fs::path start = wholePathOf(m_document.path());
    if (keeps == Answer::No || !m_document.hasFile() || !isWithin(folder, start)) {
        const std::string name = keeps == Answer::Yes && start.stem() != "untitled" ? start.stem().string() : "level1";
        std::error_code ignored;
        for (int number = 1; number == 1 || fs::exists(start, ignored); ++number) {
            start = folder / "maps" / (numberedName(name, number) + ".bwmap");
        }
    }
    if (const Result<Project> made = createProject(folder, start); !made) {
        m_prompts.tell(failed, made.error());
        return false;
    }
    if (!(keeps == Answer::Yes ? m_files.saveTo(start) : saveStarterAs(start) && m_files.open(start))) {
        return false;
    }
    emit message(tr("Made the project %1. The Project dock lists its levels").arg(toQString(folder)));
    return true;
}

bool ProjectFiles::askAndAddLevel()
{
    const fs::path folder = m_document.map().folder;
    fs::path suggestion;
    std::error_code ignored;
    for (int number = 2; suggestion.empty() || fs::exists(suggestion, ignored); ++number) {
        suggestion = folder / ("level" + std::to_string(number) + ".bwmap");
    }
    const std::optional<fs::path> file = m_prompts.askPath(
        {PathQuestion::Kind::FileToSave, tr("Add Level"), suggestion, fileFilterOf(mapFormats().front())});
    if (!file) {
        return false;
    }
    const bool exists = fs::exists(*file, ignored);
    if (exists || projectFolderAbove(folderOf(*file)) != current()->folder) {
        m_prompts.tell(tr("The level was not added."),
                       {file->string(), 0, exists ? "exists already" : "is outside the project's folder"});
        return false;
    }
    if (!saveStarterAs(*file)) {
        return false;
    }
    emit changed();
    emit message(tr("Added %1. Press Link Exit to lead this level to it, or double-click it to open it")
                     .arg(toQString(file->filename())));
    emit levelAdded(wholePathOf(*file));
    return true;
}

Result<ProjectFiles::Step> ProjectFiles::write(const QString& name,
                                               const std::function<Result<void>(Project&)>& edit) const
{
    const Result<Project> before = loadProject(current()->file());
    if (!before) {
        return std::unexpected(before.error());
    }
    Project after = *before;
    Result<void> done = edit(after);
    // What could not be read again must not be written.
    const Result<Project> reading = parseProject(writeProject(after), after.file().string(), after.folder);
    done = done && !reading ? std::unexpected(reading.error()) : done;
    done = done && after != *before ? saveProject(after) : done;
    if (!done) {
        return std::unexpected(done.error());
    }
    return Step{name, *before, *reading};
}

bool ProjectFiles::change(const QString& name, const std::function<Result<void>(Project&)>& edit)
{
    const Result<Step> step = write(name, edit);
    if (!step) {
        m_prompts.tell(tr("The project was not changed."), step.error());
    } else if (step->before != step->after) {
        m_history.push_back(*step);
    }
    reread();
    return step.has_value();
}

QString ProjectFiles::undoName() const
{
    // After somebody else's change, going back would take theirs away too.
    return current() != nullptr && !m_history.empty() && m_history.back().after == *current() ? m_history.back().name
                                                                                              : QString();
}

bool ProjectFiles::undo()
{
    reread();
    if (undoName().isEmpty()) {
        return false;
    }
    if (const Result<void> saved = saveProject(m_history.back().before); !saved) {
        m_prompts.tell(tr("The project was not changed."), saved.error());
        return false;
    }
    m_history.pop_back();
    reread();
    return true;
}

Result<void> ProjectFiles::linkExitTo(const fs::path& level)
{
    const Map& map = m_document.map();
    const auto isGoal = [&](const Entity* entity) {
        return entity != nullptr && entity->definition().behaviour == Behaviour::Goal && !map.isOmitted(*entity);
    };
    std::vector<const Entity*> goals{entityInHand(m_document)};
    if (!isGoal(goals.front())) {
        goals = inFileOrder(map.entities());
        std::erase_if(goals, std::not_fn(isGoal));
    }
    if (goals.size() != 1) {
        return refusal(goals.empty() ? "Place a goal first: it becomes the exit"
                                     : "Select the goal that is to be the exit");
    }
    const std::string next = pathFrom(map.folder, level);
    Result<void> linked = setEntityProperty(m_document, goals.front()->id, "next", toJson(next));
    if (linked) {
        emit message(tr("The exit now leads to %1").arg(QString::fromStdString(next)));
    }
    return linked;
}

std::optional<LevelSet> ProjectFiles::saveForExport()
{
    const auto isSaved = [this](MapFiles& files, const Document& document) {
        return (document.hasFile() && !files.hasUnsavedWork()) ||
               (m_prompts.ask({tr("A game is exported from its saved levels. Save %1?")
                                   .arg(toQString(document.path().filename())),
                               {Answer::Save, Answer::Cancel},
                               Answer::Save}) == Answer::Save &&
                files.save());
    };
    if (!isSaved(m_files, m_document)) {
        return std::nullopt;
    }
    reread();
    if (const auto project = projectOfMap(m_document.path()); !project) {
        m_prompts.tell(tr("The game was not exported."), project.error());
        return std::nullopt;
    }
    LevelSet set = current() != nullptr ? LevelSet{*current()} : LevelSet::startingAt(m_document.path(), nullptr);
    const auto levels = m_prompts.compute(tr("Listing the levels…"), [set](const Progress&) { return levelsOf(set); });
    const auto isSavedElsewhere = [&](const Level& level) {
        Session* const other = m_prompts.otherSessionOf(level.file);
        return other == nullptr || isSaved(other->files, other->document);
    };
    if (!levels || !std::ranges::all_of(*levels, isSavedElsewhere)) {
        return std::nullopt;
    }
    emit changed();
    return set;
}

bool ProjectFiles::askAndExport(const LevelSet& levels, const std::string& ending, bool isForTesters)
{
    const Project& project = levels.project;
    const fs::path name = levels.isWhole ? project.folder : project.folder / project.start.stem();
    const fs::path suggestion = name.string() + (isForTesters ? "-test" : "-game") + ending;
    std::optional<fs::path> destination = m_prompts.askPath(
        ending.empty() ? PathQuestion{PathQuestion::Kind::FolderToWrite, tr("Export Game"), suggestion}
                       : PathQuestion{PathQuestion::Kind::FileToSave, tr("Export Game"), suggestion,
                                      tr("Archives (*%1)").arg(QString::fromStdString(ending))});
    if (!destination) {
        return false;
    }
    if (!ending.empty() && !isGameArchive(*destination)) {
        *destination =
            (hasExtension(*destination, ".gz") ? destination->replace_extension() : *destination).string() + ending;
    }
    std::vector<Problem> warnings;
    Result<OpenedGame> game;
    std::vector<fs::path> outside;
    const QString title = tr("Exporting to %1…").arg(toQString(destination->filename()));
    bool goesOn = m_prompts.waitFor(title, [&](const Progress& progress) {
        game =
            openGame(levels, [&](const fs::path& file) { return openMap(file, {}, progress.stage(0, 0)); }, warnings);
        outside = game ? filesOutOfBounds(game->sourceFiles(), project.folder) : outside;
    });
    Result<Build> build = game ? Result<Build>() : std::unexpected(game.error());
    goesOn = goesOn && (!game || (mayPackFiles(m_prompts, outside, project.folder) &&
                                  m_prompts.waitFor(title, [&](const Progress& progress) {
                                      build = exportGame(*game, *destination, {true, isForTesters}, warnings, progress);
                                  })));
    if (!goesOn) {
        emit message(tr("Exporting was cancelled"));
        return false;
    }
    if (!build) {
        m_prompts.tell(tr("The game was not exported."), build.error());
        return false;
    }
    const QString done = ending.empty() ? tr("Exported build %1. Hand over the folder %2: its program is called play.")
                                        : tr("Exported build %1. Hand over %2: unpacked, its program is called play.");
    emit noticed(QStringList(done.arg(QString::fromStdString(build->name), toQString(*destination))) +
                 noticesOf(warnings));
    return true;
}

} // namespace brushwalk
