#include "ui/walktest/ReportsPanel.h"

#include "editor/tools/Marks.h"
#include "runtime/map/MapFile.h"
#include "runtime/map/Project.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

#include <QDateTime>
#include <QFileDialog>
#include <QInputDialog>

#include <utility>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

QListWidgetItem* rowFor(const Result<BugReport>& report)
{
    if (!report) {
        return new QListWidgetItem(QString::fromStdString(report.error().text()));
    }
    const QString note = QString::fromStdString(report->note).simplified();
    const QDateTime made = QDateTime::fromString(QString::fromStdString(report->made), Qt::ISODate).toLocalTime();
    QStringList lines{note.isEmpty() ? QWidget::tr("(no note)") : note, QString::fromStdString(report->why),
                      QWidget::tr("%1, tick %2").arg(made.toString("yyyy-MM-dd HH:mm")).arg(report->tick)};
    if (!report->build.empty()) {
        lines.last() += QWidget::tr(", in %1 of build %2")
                            .arg(QString::fromStdString(report->map), QString::fromStdString(report->build));
    }
    auto* row = new QListWidgetItem(QIcon(toQString(report->screenshotPath())), lines.join('\n'));
    row->setToolTip(plainToolTip(lines.join('\n') + '\n' + toQString(report->folder)));
    return row;
}

} // namespace

ReportsPanel::ReportsPanel(Workspace& workspace, PerspectiveView& view, PlayMode& play)
    : m_workspace(workspace), m_view(view), m_play(play), m_advice(remark())
{
    m_list->setObjectName("reportList");
    m_list->setIconSize({96, 54});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QToolButton* const open = textButton("openReport", tr("Open"), [this] { openCurrent(); });
    open->setEnabled(false);
    auto* layout = static_cast<QVBoxLayout*>(
        listAboveButtons(m_list, {open, textButton("addReportFolder", tr("Add Folder…"), [this] { addFolder(); })}));
    layout->insertWidget(1, m_advice);
    setLayout(layout);

    const Document& document = workspace.document;
    connect(m_list, &QListWidget::currentRowChanged, open, [open](int row) { open->setEnabled(row >= 0); });
    connect(m_list, &QListWidget::itemDoubleClicked, this, &ReportsPanel::openCurrent);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &ReportsPanel::list);
    connect(&play, &PlayMode::timelineReset, this, [this] { m_workspace.setOverlay("report", {}); });
    connect(&document, &Document::replaced, this, [this] {
        m_otherFolders.clear();
        list();
    });
    connect(&document, &Document::statusChanged, this, [this] {
        if (places() != m_listedPlaces) {
            // After Save As, the reports listed so far still belong to this map.
            m_otherFolders.insert(m_otherFolders.end(), m_listedPlaces.begin(), m_listedPlaces.end());
            list();
        }
    });
}

std::vector<fs::path> ReportsPanel::places() const
{
    const Document& document = m_workspace.document;
    if (!document.hasFile()) {
        return {spareReportsFor(document.path())};
    }
    return {reportsBeside(document.path()), spareReportsFor(document.path())};
}

void ReportsPanel::report()
{
    if (std::exchange(m_capturing, true)) {
        return;
    }
    m_play.freeze();
    m_view.scene()->capture([this](const QImage& frame) {
        // A dialog must not run its event loop inside the renderer's call.
        QMetaObject::invokeMethod(this, [this, frame] { askAndSave(frame); }, Qt::QueuedConnection);
    });
}

void ReportsPanel::askAndSave(const QImage& screenshot)
{
    m_capturing = false;
    const bool wasPlaying = m_play.phase() == PlayMode::Phase::Playing;
    m_play.pause();
    const Document& document = m_workspace.document;
    QString note;
    for (bool accepted = m_play.timeline() != nullptr; accepted;) {
        note = QInputDialog::getText(
            this, tr("Report"), tr("What went wrong here? The walk, a screenshot and the last impacts go with it."),
            QLineEdit::Normal, note, &accepted);
        if (!accepted) {
            break;
        }
        const Result<BugReport> saved = saveReport(
            {*m_play.timeline(), document.map(), document.world(), document.path().filename().string(), screenshot},
            note.toStdString(), places());
        if (!saved) {
            showProblem(this, tr("The report was not saved."), saved.error());
            continue;
        }
        m_otherFolders.push_back(saved->folder);
        list();
        if (wasPlaying) {
            m_play.resume();
        }
        emit m_workspace.message(tr("Saved the report %1").arg(toQString(saved->folder)));
        break;
    }
}

void ReportsPanel::list()
{
    m_listedPlaces = places();
    std::vector<fs::path> searched = m_listedPlaces;
    searched.insert(searched.end(), m_otherFolders.begin(), m_otherFolders.end());
    std::set<fs::path> folders;
    if (!m_watcher.directories().isEmpty()) {
        m_watcher.removePaths(m_watcher.directories());
    }
    for (const fs::path& place : searched) {
        std::error_code ignored;
        for (const fs::path& folder : reportFoldersIn(place)) {
            folders.insert(fs::weakly_canonical(folder, ignored));
        }
        // Until a tester's first report creates the folder, its parent is watched instead.
        const fs::path watched = fs::is_directory(place, ignored) ? place : fs::absolute(place, ignored).parent_path();
        if (fs::is_directory(watched, ignored)) {
            m_watcher.addPath(toQString(watched));
        }
    }
    m_reports.clear();
    std::ranges::transform(folders, std::back_inserter(m_reports), loadReport);
    std::ranges::reverse(m_reports);
    std::ranges::stable_sort(m_reports, std::greater(),
                             [](const Result<BugReport>& each) { return each ? each->made : ""; });
    m_list->clear();
    std::ranges::for_each(m_reports, [this](const Result<BugReport>& each) { m_list->addItem(rowFor(each)); });
    m_advice->setText(m_reports.empty() ? tr("Press F8 in play, here or in brushwalk-play, to report the spot.")
                                        : tr("Double-click a report to go to its tick."));
}

void ReportsPanel::openCurrent()
{
    const Result<BugReport> report = m_reports.at(m_list->currentRow());
    const Result<Walk> walk = report ? loadWalk(report->walkPath()) : std::unexpected(report.error());
    if (const Result<void> opened = walk ? m_play.open(*walk) : std::unexpected(walk.error()); !opened) {
        showProblem(this, tr("The report was not opened."), opened.error());
        return;
    }
    m_play.seek(report->tick);
    const Simulation& simulation = m_play.timeline()->simulation();
    if (const double apart = glm::length(simulation.state().position - report->position); apart >= 1) {
        Overlay spot{.tags = {{report->position, handleColor, "reported here"}}};
        spot.addEdges(simulation.body().box().moved(report->position), {handleColor, 2, true});
        m_workspace.setOverlay("report", std::move(spot));
        emit m_workspace.message(
            tr("The walk now ends %1 units from the reported spot, which is marked").arg(std::lround(apart)));
        emit m_workspace.spotRequested(report->position);
    } else {
        emit m_play.overviewRequested();
    }
}

void ReportsPanel::addFolder()
{
    const QString folder = QFileDialog::getExistingDirectory(this, tr("A Report, or a Folder of Them"),
                                                             toQString(m_workspace.document.path().parent_path()));
    if (folder.isEmpty()) {
        return;
    }
    // An exported folder keeps its reports one level down, and an exported game beside each level.
    const Document& document = m_workspace.document;
    const std::array candidates{toPath(folder), reportsBeside(toPath(folder) / exportedMapName),
                                reportsBeside(toPath(folder) / labelOf(document.map(), document.path()).level)};
    if (std::ranges::all_of(candidates, [](const fs::path& each) { return reportFoldersIn(each).empty(); })) {
        showProblem(this, tr("No report was added."),
                    {folder.toStdString(), 0, "holds no report.json, nor do the folders in it"});
        return;
    }
    m_otherFolders.insert(m_otherFolders.end(), candidates.begin(), candidates.end());
    list();
}

} // namespace brushwalk
