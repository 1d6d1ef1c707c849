#include "editor/session/Exports.h"

#include "editor/analysis/Checks.h"
#include "editor/formats/AssetAccess.h"
#include "editor/formats/Conversion.h"
#include "editor/formats/RuntimeExport.h"
#include "editor/session/PackingConsent.h"
#include "editor/session/Wording.h"
#include "runtime/assets/AssetFiles.h"
#include "runtime/base/Text.h"
#include "runtime/map/Project.h"

#include <QCoreApplication>
#include <QProcess>

namespace brushwalk {
namespace {

bool mayLose(Prompts& prompts, const Conversion& conversion)
{
    constexpr int mostShown = 10;
    QStringList notes;
    for (const std::string& loss : conversion.losses) {
        notes.append(QString::fromStdString(loss));
    }
    const auto listed = [](const QStringList& items) { return "• " + items.join(".\n• ") + "."; };
    Question question{Exports::tr("%1 cannot hold all of this map. The map itself stays as it is.\n\n%2")
                          .arg(toQString(conversion.path.filename()), listed(notes.mid(0, mostShown))),
                      {Answer::Export, Answer::Cancel},
                      Answer::Export};
    if (notes.size() > mostShown) {
        question.text += Exports::tr("\n\nThe details list %1 more.").arg(notes.size() - mostShown);
        question.details = listed(notes.mid(mostShown));
    }
    return notes.isEmpty() || prompts.ask(question) == Answer::Export;
}

} // namespace

Exports::Exports(Document& document, Snapshots& snapshots, ExportTarget& target, Prompts& prompts)
    : m_document(document), m_snapshots(snapshots), m_target(target), m_prompts(prompts)
{
    connect(&m_document, &Document::replaced, this, [this] {
        m_exportFolder.reset();
        m_toleratedProblems.clear();
    });
}

bool Exports::mayExport()
{
    constexpr int mostShown = 8;
    m_document.interruptGesture();
    const auto found = m_prompts.compute(tr("Checking the map…"), [snapshot = m_snapshots.current()](const Progress&) {
        return checkMap(snapshot.map(), snapshot.world());
    });
    if (!found) {
        return false;
    }
    QStringList problems;
    for (const MapProblem& problem : *found) {
        problems.append(QString::fromStdString(problem.message));
    }
    if (problems.isEmpty() || problems == m_toleratedProblems) {
        return true;
    }
    const QString rest = problems.size() > mostShown ? tr("\n\nThe Problems dock lists the rest.") : "";
    const QString count = QString::fromStdString(counted(problems.size(), "problem", "problems"));
    if (m_prompts.ask({tr("The map has %1. Export it anyway?\n\n• %2%3")
                           .arg(count, problems.mid(0, mostShown).join("\n• "), rest),
                       {Answer::Yes, Answer::Cancel},
                       Answer::Yes}) != Answer::Yes) {
        return false;
    }
    m_toleratedProblems = problems;
    return true;
}

bool Exports::askAndExport()
{
    if (!mayExport()) {
        return false;
    }
    const std::filesystem::path beside = m_document.path().parent_path() / (m_document.path().stem() += "-export");
    const auto folder = m_prompts.askPath(
        {PathQuestion::Kind::FolderToWrite, tr("Export for brushwalk-play"), m_exportFolder.value_or(beside)});
    std::error_code ignored;
    if (folder && folder != m_exportFolder && std::filesystem::exists(*folder / exportedMapName, ignored) &&
        m_prompts.ask({tr("%1 already holds an exported map. Replace it?").arg(toQString(*folder)),
                       {Answer::Yes, Answer::Cancel}}) != Answer::Yes) {
        return false;
    }
    return folder && exportTo(*folder);
}

bool Exports::exportTo(const std::filesystem::path& folder)
{
    m_document.interruptGesture();
    if (!mayPackAssets(m_prompts, m_snapshots.current(), true)) {
        emit message(tr("The map was not exported."));
        return false;
    }
    Result<void> exported;
    std::vector<Problem> warnings;
    if (!m_prompts.waitFor(tr("Exporting to %1…").arg(toQString(folder.filename())),
                           [&, snapshot = m_snapshots.current(),
                            level = labelOf(m_document.map(), m_document.path()).level](const Progress& progress) {
                               exported = exportMap(snapshot.map(), folder, progress, &warnings, {}, level);
                           })) {
        emit message(tr("Exporting was cancelled"));
        return false;
    }
    if (exported) {
        m_exportFolder = folder;
        QStringList notices;
        for (const Problem& warning : warnings) {
            notices.append(QString::fromStdString(warning.text()));
        }
        if (!notices.isEmpty()) {
            emit noticed(notices);
        }
        emit message(tr("Exported. Play it with: brushwalk-play %1").arg(toQString(folder)));
    } else {
        m_prompts.tell(tr("The map was not exported."), exported.error());
    }
    return exported.has_value();
}

void Exports::exportAndRun()
{
    if (!(m_exportFolder ? mayExport() && exportTo(*m_exportFolder) : askAndExport())) {
        return;
    }
    const QString program = QCoreApplication::applicationDirPath() + "/brushwalk-play";
    if (!QProcess::startDetached(program, {toQString(*m_exportFolder)})) {
        m_prompts.tell(tr("The export was not played."), {program.toStdString(), 0, "cannot be started"});
    }
}

void Exports::exportAs(const MapFormat& format)
{
    m_document.interruptGesture();
    const std::string extension(format.extensions.front());
    const std::optional<std::filesystem::path> path = m_prompts.askPath(
        {PathQuestion::Kind::FileToSave, tr("Export as %1").arg(QString::fromUtf8(format.exportTitle).remove('&')),
         std::filesystem::path(m_document.path()).replace_extension(extension), fileFilterOf(format)});
    if (!path) {
        return;
    }
    const QString failed = tr("The map was not exported.");
    if (formatOf(*path) != &format) {
        m_prompts.tell(failed, {path->string(), 0, "the name must end in " + extension});
        return;
    }
    const MapSnapshot snapshot = m_snapshots.current();
    const Map& map = m_document.map();
    if (format.isMesh() ? !mayPackAssets(m_prompts, snapshot, false)
                        : !mayPackFiles(m_prompts, filesOutOfBounds(placedFilesOf(map), map.folder), map.folder)) {
        emit message(failed);
        return;
    }
    const QString title = tr("Exporting %1").arg(toQString(path->filename()));
    const std::optional<Result<Conversion>> conversion =
        m_prompts.compute(title, [snapshot, file = *path](const Progress& progress) {
            return convertMap(snapshot.map(), file, progress);
        });
    if (conversion && !*conversion) {
        m_prompts.tell(failed, conversion->error());
        return;
    }
    Result<Written> written;
    if (!conversion || !mayLose(m_prompts, **conversion) ||
        !m_prompts.waitFor(title, [&](const Progress& progress) { written = (*conversion)->write(progress); })) {
        emit message(failed);
    } else if (written) {
        if (format.kind == FileKind::QuakeMap) {
            m_target.setFile(*path);
            ExportTarget::noteWritten(*path);
        }
        emit message(tr("Exported %1").arg(toQString(*path)));
    } else {
        m_prompts.tell(failed, written.error());
    }
}

} // namespace brushwalk
