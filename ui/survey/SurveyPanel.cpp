#include "ui/survey/SurveyPanel.h"

#include "editor/document/Grouping.h"
#include "editor/document/RouteEdits.h"
#include "editor/document/Transaction.h"
#include "editor/session/EditorSettings.h"
#include "editor/survey/report/SurveyPage.h"
#include "editor/survey/report/SurveyReport.h"
#include "editor/tools/Picking.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/SurveyMarks.h"
#include "runtime/map/Text.h"
#include "runtime/storage/Output.h"
#include "ui/survey/VerdictButton.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QDockWidget>
#include <QMainWindow>

namespace brushwalk {
namespace {

/// Playback of a long walk starts this long before its end; the timeline holds the rest.
constexpr std::int64_t leadInTicks = std::int64_t{6} * ticksPerSecond;
constexpr const char* liveSetting = "liveSurvey";

QString legendFor(const std::optional<FloorChange>& change)
{
    const auto entry = [](Color color, const QString& text) {
        // On black, the colours of the views show in both themes.
        return QString("<span style='color: %1; background-color: black'>■</span>&nbsp;%2")
            .arg(toQColor(color).name(), QString(text).replace(' ', "&nbsp;"));
    };
    QStringList entries{entry(colorOf(Access::OnFoot), QWidget::tr("on foot")),
                        entry(colorOf(Access::ByJumping), QWidget::tr("by jumping")),
                        entry(colorOf(Access::OneWay), QWidget::tr("one way")),
                        entry(colorOf(Access::NotReached), QWidget::tr("not reached"))};
    if (change) {
        entries << entry(gainedColor, QWidget::tr("gained %L1").arg(std::llround(change->gainedArea)))
                << entry(lostColor, QWidget::tr("lost %L1").arg(std::llround(change->lostArea)));
    }
    return entries.join(" &nbsp;");
}

} // namespace

SurveyPanel::SurveyPanel(Workspace& workspace, PlayMode& play)
    : m_workspace(workspace), m_play(play), m_runner(workspace.session.survey)
{
    m_status->setObjectName("surveyStatus");
    m_legend->setObjectName("surveyLegend");
    m_legend->setWordWrap(true);
    m_legend->setToolTip(tr("Gained and lost are square units of floor, since the previous survey"));
    m_verdict->setObjectName("surveyVerdict");
    setBold(m_verdict, true);
    m_reason->setObjectName("acceptReason");
    m_reason->setPlaceholderText(tr("Why it is intended, if you accept it"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 2, 2);
    layout->setSpacing(3);
    layout->addLayout(makeTopRow());
    layout->addWidget(m_verdict);
    layout->addWidget(m_status);
    layout->addWidget(m_legend);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_reason);
    layout->addLayout(makeButtons());

    workspace.tools.setSpotTaker([this](const Pointer& pointer) {
        // Queued, because the tool is still handling its click.
        QMetaObject::invokeMethod(this, [this, pointer] { watchWayTo(pointer); }, Qt::QueuedConnection);
    });
    connect(&m_runner, &SurveyRunner::statusChanged, this, &SurveyPanel::showStatus);
    connect(&m_runner, &SurveyRunner::resultChanged, this, &SurveyPanel::showResult);
    // Queued, because a failure brings up a dialog.
    connect(&m_runner, &SurveyRunner::statusChanged, this, &SurveyPanel::writeReportIfDue, Qt::QueuedConnection);
    connect(&m_runner, &SurveyRunner::corrected, this, [this] {
        emit m_workspace.message(tr("The full survey differs from Live's quick one, and has replaced it"));
    });
    connect(&workspace, &Workspace::playingChanged, &m_runner, &SurveyRunner::setPlaying);
    connect(&workspace.document, &Document::replaced, this,
            [this] { m_paints->setChecked(m_paintIsChosen && m_paints->isChecked()); });
    connect(&workspace.document, &Document::statusChanged, this, [this] {
        m_list->retitle();
        showFindings();
    });
    connect(&shownAxes(), &ShownAxes::changed, this, &SurveyPanel::showResult);
    connect(&shownAxes(), &ShownAxes::changed, this, &SurveyPanel::showStatus);
    connect(&workspace, &Workspace::playingChanged, this, &SurveyPanel::showFindings);
    connect(m_list, &QListWidget::currentRowChanged, this, &SurveyPanel::showFindings);
    connect(m_list, &QListWidget::itemSelectionChanged, this, &SurveyPanel::showFindings);
    connect(m_reason, &QLineEdit::returnPressed, this, &SurveyPanel::toggleAccepted);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &SurveyPanel::watchCurrent);
    connect(m_list, &QListWidget::itemClicked, this, [this] {
        if (const FindingList::Row* row = m_list->current(); row != nullptr && row->position) {
            goTo(Vec3(*row->position), row->subject);
        }
    });
    showResult();
    m_runner.setLive(EditorSettings().value(liveSetting, true).toBool());
}

QLayout* SurveyPanel::makeTopRow()
{
    m_run = textButton("runSurvey", {}, [this] {
        if (!m_runner.isAsked()) {
            start();
            return;
        }
        m_runner.cancel();
        emit m_workspace.message(tr("The survey was cancelled"));
    });
    auto* limit = new NumberField(tr("s"), 30);
    limit->setObjectName("surveySeconds");
    limit->setToolTip(tr("Exploring stops after this long"));
    limit->display(m_runner.timeLimit());
    connect(limit, &NumberField::edited, this, [this, limit](double seconds) {
        m_runner.setTimeLimit(std::clamp(seconds, 1.0, 86400.0));
        limit->display(m_runner.timeLimit());
    });
    m_live->setObjectName("liveSwitch");
    m_live->setToolTip(tr("Keep the verdict up to date while you edit"));
    connect(m_live, &QCheckBox::clicked, this, &SurveyPanel::toggleLive);
    m_paints->setObjectName("paintFloor");
    m_paints->setToolTip(tr("Paint the floor and pin the findings in the views"));
    connect(m_paints, &QCheckBox::clicked, this, [this] {
        m_paintIsChosen = true;
        paintFloor();
    });
    m_paintKind->setObjectName("paintKind");
    m_paintKind->setToolTip(
        tr("Paint how the floor is reached, or the floor that is open by a stage of the progression"));
    m_paintKind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_paintKind, &QComboBox::activated, this, [this] {
        m_paints->setChecked(true);
        paintFloor();
    });
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_run);
    row->addWidget(limit, 2);
    row->addStretch(1);
    row->addWidget(m_live);
    row->addWidget(m_paints);
    row->addWidget(m_paintKind);
    return row;
}

QLayout* SurveyPanel::makeButtons()
{
    m_watch = textButton("watchFinding", tr("Watch"), [this] { watchCurrent(); });
    m_accept = textButton("acceptFinding", tr("Accept"), [this] { toggleAccepted(); });
    m_accept->setToolTip(tr("An accepted finding is intended. That is saved with the map, and fails no build"));
    m_pin = textButton("pinGoal", tr("Pin"), [this] { pinCurrent(); });
    m_pin->setToolTip(tr("Pin the walk to this goal as a route, which then runs again after each edit"));
    m_needSurvey = {textButton("wayToSpot", tr("Way to a Spot"),
                               [this] {
                                   m_play.stop();
                                   m_workspace.tools.choose(ToolKind::Spot);
                               }),
                    textButton("surveyReport", tr("HTML…"), [this] { saveReport(); })};
    auto* row = new QHBoxLayout;
    row->addWidget(m_watch);
    row->addWidget(m_accept);
    row->addWidget(m_pin);
    row->addStretch();
    std::ranges::for_each(m_needSurvey, [row](QToolButton* button) { row->addWidget(button); });
    return row;
}

QWidget* SurveyPanel::makeVerdictButton()
{
    auto* button = new VerdictButton(m_runner);
    connect(button, &QAbstractButton::clicked, this, [this] {
        comeToFront();
        showLoss();
    });
    return button;
}

void SurveyPanel::comeToFront()
{
    auto* const dock = qobject_cast<QDockWidget*>(parentWidget());
    auto* const mainWindow = qobject_cast<QMainWindow*>(dock->parentWidget());
    const bool wasClosed = dock->isHidden();
    dock->show();
    dock->raise();
    // By itself it would open with room for two findings.
    if (wasClosed && mainWindow != nullptr) {
        mainWindow->resizeDocks({dock}, {mainWindow->height() / 2}, Qt::Vertical);
    }
    if (!m_paintIsChosen) {
        m_paints->setChecked(true);
        paintFloor();
    }
}

void SurveyPanel::start()
{
    comeToFront();
    m_runner.start();
}

void SurveyPanel::toggleLive()
{
    m_runner.setLive(!m_runner.isLive());
    EditorSettings().setValue(liveSetting, m_runner.isLive());
}

void SurveyPanel::showLoss()
{
    if (verdictRoleOf(m_runner) != faultRole || !(m_list->chooseLoss() || m_list->chooseFault())) {
        return;
    }
    // Nothing is selected, so that the next Undo takes back the edit at fault.
    m_play.pause();
    emit m_workspace.spotRequested(*m_list->current()->position);
    watchCurrent();
}

const Walk* SurveyPanel::currentWalk() const
{
    return m_list->current() != nullptr ? m_list->walkOf(*m_list->current()) : nullptr;
}

void SurveyPanel::goTo(const Vec3& position, Id subject)
{
    Document& document = m_workspace.document;
    m_play.pause();
    emit m_workspace.spotRequested(position);
    // Nothing outside an open group can be selected.
    while (document.map().entity(document.focus().openGroup) != nullptr) {
        closeGroup(document);
    }
    const bool exists = document.map().entity(subject) != nullptr || document.map().boundsOf(subject);
    document.select(exists && document.isEditable(subject) ? Selection{subject} : Selection{});
}

void SurveyPanel::showStatus()
{
    const Survey* const survey = m_runner.survey();
    m_run->setText(m_runner.isAsked() ? tr("Cancel") : tr("Survey"));
    m_live->setChecked(m_runner.isLive());
    m_verdict->setVisible(survey != nullptr);
    if (survey != nullptr) {
        const QString verdict = shownAxes().restated(shortVerdictOf(*survey)) + ".";
        m_verdict->setText(m_runner.isOutdated()
                               ? tr("Before the latest edits: %1").arg(verdict)
                               : (m_runner.isConfirmed() ? verdict : tr("%1 Not yet confirmed.").arg(verdict)));
        m_verdict->setForegroundRole(verdictRoleOf(m_runner));
    }
    // Live leaves the tally in place, so that the list does not jump at each edit.
    if (m_runner.isAsked() || (m_runner.isBusy() && survey == nullptr)) {
        m_status->setText(m_runner.progress());
    } else if (survey == nullptr) {
        m_status->setText(tr("The survey plays the level by itself. It proves that the level can always be finished, "
                             "and finds holes and snags."));
    } else {
        m_status->setText(QString::fromStdString(tallyOf(*survey)));
    }
}

void SurveyPanel::showResult()
{
    const Survey* const survey = m_runner.survey();
    m_list->display(survey, m_runner.regression());
    const int chosen = std::max(m_paintKind->currentIndex(), 0);
    m_paintKind->clear();
    m_paintKind->addItem(tr("Reach"));
    for (int stage = 0;
         survey != nullptr && survey->progression.stageCount > 1 && stage < survey->progression.stageCount; ++stage) {
        m_paintKind->addItem(swatch(colorOfStage(stage)), tr("Stage %1").arg(stage + 1));
    }
    m_paintKind->setCurrentIndex(std::min(chosen, m_paintKind->count() - 1));
    m_paintKind->setEnabled(m_paintKind->count() > 1);
    m_legend->setText(legendFor(m_runner.change()));
    std::ranges::for_each(m_needSurvey, [&](QToolButton* button) { button->setEnabled(survey != nullptr); });
    paintFloor();
}

void SurveyPanel::paintFloor()
{
    const Survey* const survey = m_paints->isChecked() ? m_runner.survey() : nullptr;
    const int stage = m_paintKind->currentIndex() - 1;
    m_legend->setVisible(survey != nullptr && stage < 0);
    Overlay paint;
    if (survey != nullptr) {
        paint = stage < 0 ? floorMarks(*survey, m_runner.change()) : stageMarks(*survey, stage);
    }
    m_workspace.setOverlay("survey", std::move(paint), Workspace::Shown::AsPaint);
    showFindings();
}

void SurveyPanel::showFindings()
{
    const Survey* const survey = m_runner.survey();
    const FindingList::Row* const row = m_list->current();
    const std::set<std::size_t> selected = m_list->selectedFindings();
    const auto open =
        std::ranges::count_if(selected, [&](std::size_t index) { return !survey->findings[index].isAccepted(); });
    const bool isGoal = row != nullptr && row->goal != nullptr && selected.empty();
    m_watch->setEnabled(currentWalk() != nullptr);
    m_pin->setVisible(isGoal);
    m_accept->setVisible(!isGoal);
    m_accept->setEnabled(!selected.empty());
    m_accept->setText(open > 1 ? tr("Accept %1").arg(open)
                               : (open == 0 && !selected.empty() ? tr("Reopen") : tr("Accept")));
    m_reason->setVisible(open > 0);
    Overlay pins;
    if (survey != nullptr && m_paints->isChecked() && !m_workspace.isPlaying()) {
        pins = findingMarks(*survey, row != nullptr && row->findings.size() == 1 ? std::optional(row->findings.front())
                                                                                 : std::nullopt);
    }
    m_workspace.setOverlay("findings", std::move(pins));
}

void SurveyPanel::watch(const Walk& walk, std::int64_t from)
{
    // A copy, since a new result may arrive while a long walk is simulated.
    if (const Result<void> started = m_play.replay(Walk(walk), from); !started) {
        showProblem(this, tr("The walk was not played."), started.error());
    } else if (const Game* game = m_play.game()) {
        // The first play brings up another dock.
        parentWidget()->raise();
        // The camera moves out at the end, since in first person a pit is only a blank wall.
        connect(game, &Game::replayFinished, &m_play, &PlayMode::overviewRequested, Qt::QueuedConnection);
    }
}

void SurveyPanel::watchCurrent()
{
    if (const Walk* walk = currentWalk()) {
        // The whole way to a goal is of interest, and so is the way that skips a key.
        const FindingList::Row& row = *m_list->current();
        const bool isWhole =
            row.goal != nullptr ||
            (row.loss == nullptr && m_runner.survey()->findings[row.findings.front()].kind == FindingKind::Skip);
        watch(*walk, isWhole ? 0 : walk->length() - leadInTicks);
    }
}

void SurveyPanel::watchWayTo(const Pointer& pointer)
{
    const Survey* const survey = m_runner.survey();
    if (survey == nullptr) {
        return;
    }
    // A flat view sees through walls and roofs.
    const Pick surface = pickSurface(m_workspace.document, pointer);
    const double within = pointer.view.flatAxis ? std::numeric_limits<double>::infinity() : surface.distance + 1;
    if (const std::optional<Walk> way =
            wayTo(*survey, reachedFloorOn(*survey, pointer.ray(), within).value_or(surface.point))) {
        watch(*way, 0);
    } else {
        emit m_workspace.message(tr("The survey found no way there"));
    }
}

void SurveyPanel::toggleAccepted()
{
    m_play.pause();
    Document& document = m_workspace.document;
    std::vector<Finding> chosen;
    std::ranges::transform(m_list->selectedFindings(), std::back_inserter(chosen),
                           [this](std::size_t index) { return m_runner.survey()->findings[index]; });
    const bool reopens = std::ranges::all_of(chosen, &Finding::isAccepted);
    const std::string reason = m_reason->text().trimmed().toStdString();
    Transaction transaction(document, reopens ? tr("Reopen Finding") : tr("Accept Finding"));
    for (const Finding& finding : chosen) {
        MapChange change;
        if (!finding.isAccepted()) {
            change = acceptFinding(finding, document.newIdentity(), reason);
        } else if (reopens && document.map().entity(finding.acceptedBy) != nullptr) {
            change.remove(document.map(), finding.acceptedBy);
        }
        document.edit({}, change);
    }
    transaction.commit();
    m_reason->clear();
    m_list->setFocus();
}

void SurveyPanel::pinCurrent()
{
    m_play.stop();
    const ReachedGoal& goal = *m_list->current()->goal;
    Walk route = goal.walk;
    route.name = "To " + goal.name;
    const Result<void> pinned = pinRoute(m_workspace.document, std::move(route));
    m_workspace.tools.report(pinned);
    if (pinned) {
        emit m_workspace.message(tr("Pinned. It is in the Routes dock"));
    }
}

void SurveyPanel::saveReport()
{
    m_play.pause();
    const std::filesystem::path& map = m_workspace.document.path();
    m_reportPath = askFileToSave(this, tr("Save the Survey"), map.parent_path() / (map.stem() += "-survey.html"),
                                 tr("Web pages (*.html)"));
    if (m_reportPath && !m_runner.isConfirmed() && !m_runner.isAsked()) {
        m_runner.start();
        emit m_workspace.message(tr("The report will be saved when a full survey has ended"));
    }
    writeReportIfDue();
}

void SurveyPanel::writeReportIfDue()
{
    if (!m_reportPath || m_runner.isAsked()) {
        return;
    }
    const std::filesystem::path path = *std::exchange(m_reportPath, std::nullopt);
    if (!m_runner.isConfirmed()) {
        emit m_workspace.message(tr("The survey did not end, so its report was not saved"));
        return;
    }
    const std::string page = surveyHtml(*m_runner.survey(), m_workspace.document.path().filename().string());
    if (const Result<void> saved = writeOutput(path, FileKind::SurveyPage, page); !saved) {
        showProblem(this, tr("The survey was not saved."), saved.error());
    } else {
        emit m_workspace.message(tr("Saved %1").arg(toQString(path)));
    }
}

} // namespace brushwalk
