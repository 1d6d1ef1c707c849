#include "ui/GameExport.h"

#include "editor/analysis/Checks.h"
#include "editor/formats/Files.h"
#include "runtime/base/Text.h"
#include "ui/Dialogs.h"
#include "ui/LongTask.h"
#include "ui/PackingConsent.h"
#include "ui/Question.h"

#include <QCoreApplication>
#include <QProcess>

namespace brushwalk {

GameExport::GameExport(Workspace& workspace, QWidget* window, NoticeBar& notices)
    : m_workspace(workspace), m_document(workspace.document), m_window(window), m_notices(notices)
{
    connect(&m_document, &Document::replaced, this, [this] {
        m_exportFolder.reset();
        m_toleratedProblems.clear();
    });
}

bool GameExport::mayExport()
{
    constexpr int mostShown = 8;
    m_document.interruptGesture();
    const auto found = computeInLongTask(m_window, tr("Checking the map…"), [map = m_document.map()](const Progress&) {
        return checkMap(map, CollisionWorld(map));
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
    if (ask(m_window,
            tr("The map has %1. Export it anyway?\n\n• %2%3").arg(count, problems.mid(0, mostShown).join("\n• "), rest),
            QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Yes) != QMessageBox::Yes) {
        return false;
    }
    m_toleratedProblems = problems;
    return true;
}

bool GameExport::askAndExport()
{
    if (!mayExport()) {
        return false;
    }
    const std::filesystem::path beside = m_document.path().parent_path() / (m_document.path().stem() += "-export");
    const auto folder = askFolderToWrite(m_window, tr("Export for brushwalk-play"), m_exportFolder.value_or(beside));
    std::error_code ignored;
    if (folder && folder != m_exportFolder && std::filesystem::exists(*folder / exportedMapName, ignored) &&
        ask(m_window, tr("%1 already holds an exported map. Replace it?").arg(toQString(*folder)),
            QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
        return false;
    }
    return folder && exportTo(*folder);
}

bool GameExport::exportTo(const std::filesystem::path& folder)
{
    m_document.interruptGesture();
    if (!mayPackAssets(m_window, m_document.map(), true)) {
        emit m_workspace.message(tr("The map was not exported."));
        return false;
    }
    Result<void> exported;
    std::vector<Problem> warnings;
    if (!runLongTask(m_window, tr("Exporting to %1…").arg(toQString(folder.filename())),
                     [&, map = m_document.map()](const Progress& progress) {
                         exported = exportMap(map, folder, progress, &warnings);
                     })) {
        emit m_workspace.message(tr("Exporting was cancelled"));
        return false;
    }
    if (exported) {
        m_exportFolder = folder;
        QStringList notices;
        for (const Problem& warning : warnings) {
            notices.append(QString::fromStdString(warning.text()));
        }
        if (!notices.isEmpty()) {
            m_notices.display(notices);
        }
        emit m_workspace.message(tr("Exported. Play it with: brushwalk-play %1").arg(toQString(folder)));
    } else {
        showProblem(m_window, tr("The map was not exported."), exported.error());
    }
    return exported.has_value();
}

void GameExport::exportAndRun()
{
    if (!(m_exportFolder ? mayExport() && exportTo(*m_exportFolder) : askAndExport())) {
        return;
    }
    const QString program = QCoreApplication::applicationDirPath() + "/brushwalk-play";
    if (!QProcess::startDetached(program, {toQString(*m_exportFolder)})) {
        showProblem(m_window, tr("The export was not played."), {program.toStdString(), 0, "cannot be started"});
    }
}

} // namespace brushwalk
