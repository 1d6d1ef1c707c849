#include "ui/survey/SurveyPanel.h"

#include "editor/document/Grouping.h"
#include "editor/survey/SurveyReport.h"
#include "editor/tools/Picking.h"
#include "editor/tools/SurveyMarks.h"
#include "runtime/map/Text.h"
#include "runtime/storage/Output.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

namespace brushwalk {
namespace {

/// Playback of a long walk starts this long before its end; the timeline holds the rest.
constexpr std::int64_t leadInTicks = std::int64_t{6} * ticksPerSecond;

/// The row of the same fault in a later survey, which may find it a little elsewhere; -1 when it is gone.
int rowLike(const Finding& earlier, const Survey& survey)
{
    int found = -1;
    double nearest = 512;
    for (int row = 0; row < std::ssize(survey.findings); ++row) {
        const Finding& finding = survey.findings[row];
        if (const double apart = glm::distance(finding.position, earlier.position);
            finding.kind == earlier.kind && apart < nearest) {
            found = row;
            nearest = apart;
        }
    }
    return found;
}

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
    m_list->setObjectName("findingList");
    m_list->setWordWrap(true);
    m_list->setAlternatingRowColors(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 2, 2);
    layout->setSpacing(3);
    layout->addLayout(makeTopRow());
    layout->addWidget(m_status);
    layout->addWidget(m_legend);
    layout->addWidget(m_list, 1);
    layout->addLayout(makeButtons());

    workspace.tools.setSpotTaker([this](const Pointer& pointer) {
        // Queued, because the tool is still handling its click.
        QMetaObject::invokeMethod(this, [this, pointer] { watchWayTo(pointer); }, Qt::QueuedConnection);
    });
    connect(&m_runner, &SurveyRunner::statusChanged, this, &SurveyPanel::showStatus);
    connect(&m_runner, &SurveyRunner::resultChanged, this, &SurveyPanel::showResult);
    connect(&workspace.document, &Document::statusChanged, this, &SurveyPanel::showFindings);
    connect(&workspace, &Workspace::playingChanged, this, &SurveyPanel::showFindings);
    connect(m_list, &QListWidget::currentRowChanged, this, &SurveyPanel::showFindings);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &SurveyPanel::watchCurrent);
    connect(m_list, &QListWidget::itemClicked, this, &SurveyPanel::goToCurrent);
    showResult();
    showStatus();
}

QLayout* SurveyPanel::makeTopRow()
{
    m_run = textButton("runSurvey", {}, [this] {
        if (!m_runner.isBusy()) {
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
    m_paints->setObjectName("paintFloor");
    m_paints->setToolTip(tr("Paint the floor and pin the findings in the views"));
    m_paints->setChecked(true);
    connect(m_paints, &QCheckBox::clicked, this, &SurveyPanel::paintFloor);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_run);
    row->addStretch(3);
    row->addWidget(new QLabel(tr("At most")));
    row->addWidget(limit, 2);
    row->addWidget(m_paints);
    return row;
}

QLayout* SurveyPanel::makeButtons()
{
    m_watch = textButton("watchFinding", tr("Watch"), [this] { watchCurrent(); });
    m_accept = textButton("acceptFinding", tr("Accept"), [this] { toggleAccepted(); });
    m_accept->setToolTip(tr("An accepted finding is intended. That is saved with the map, and fails no build"));
    m_needSurvey = {textButton("wayToSpot", tr("Way to a Spot"),
                               [this] {
                                   m_play.stop();
                                   m_workspace.tools.choose(ToolKind::Spot);
                               }),
                    textButton("surveyReport", tr("HTML…"), [this] { saveReport(); })};
    auto* row = new QHBoxLayout;
    row->addWidget(m_watch);
    row->addWidget(m_accept);
    row->addStretch();
    std::ranges::for_each(m_needSurvey, [row](QToolButton* button) { row->addWidget(button); });
    return row;
}

void SurveyPanel::start()
{
    parentWidget()->show();
    parentWidget()->raise();
    m_runner.start();
}

const Finding* SurveyPanel::current() const
{
    const Survey* const survey = m_runner.survey();
    const int row = m_list->currentRow();
    return survey != nullptr && row >= 0 && row < std::ssize(survey->findings) ? &survey->findings[row] : nullptr;
}

void SurveyPanel::goToCurrent()
{
    const Finding* const finding = current();
    if (finding == nullptr) {
        return;
    }
    const Id subject = finding->subject;
    const Vec3 position = finding->position;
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
    m_run->setText(m_runner.isBusy() ? tr("Cancel") : tr("Survey"));
    if (m_runner.isBusy()) {
        m_status->setText(m_runner.progress());
    } else if (survey == nullptr) {
        m_status->setText(
            tr("The survey walk-tests the level by itself, and finds holes, traps (softlocks) and snags."));
    } else {
        const QString area = QString::fromStdString(readable(survey->reachableArea, 0));
        m_status->setText((m_runner.isOutdated() ? tr("Before the latest edits: ") : "") +
                          QString::fromStdString(summaryOf(*survey))
                              .replace(area + " square", QLocale().toString(area.toLongLong()) + " square"));
    }
}

void SurveyPanel::showResult()
{
    const Survey* const survey = m_runner.survey();
    {
        const QSignalBlocker silence(m_list);
        m_list->clear();
        if (survey != nullptr) {
            m_list->addItems(QStringList(std::ssize(survey->findings), QString()));
            for (const std::string& limit : survey->limits) {
                (new QListWidgetItem(QString::fromStdString(limit), m_list))->setFlags(Qt::NoItemFlags);
            }
            m_list->setCurrentRow(m_chosen ? rowLike(*m_chosen, *survey) : -1);
        }
    }
    m_legend->setText(legendFor(m_runner.change()));
    m_legend->setVisible(survey != nullptr);
    std::ranges::for_each(m_needSurvey, [&](QToolButton* button) { button->setEnabled(survey != nullptr); });
    paintFloor();
}

void SurveyPanel::paintFloor()
{
    const bool shown = m_runner.survey() != nullptr && m_paints->isChecked();
    m_workspace.setOverlay("survey", shown ? floorMarks(*m_runner.survey(), m_runner.change()) : Overlay{},
                           Workspace::Shown::AsPaint);
    showFindings();
}

void SurveyPanel::showFindings()
{
    const Survey* const survey = m_runner.survey();
    for (int row = 0; survey != nullptr && row < std::ssize(survey->findings); ++row) {
        const Finding& finding = survey->findings[row];
        const QString text = QString::fromUtf8(nameOf(finding.kind)) +
                             (finding.isAccepted() ? tr(" (accepted): ") : ": ") +
                             QString::fromStdString(finding.message);
        if (QListWidgetItem* const item = m_list->item(row); item->text() != text) {
            item->setText(text);
            item->setIcon(swatch(colorOf(finding)));
        }
    }
    const Finding* const finding = current();
    m_chosen = finding != nullptr ? std::optional(Finding{finding->kind, finding->position}) : std::nullopt;
    m_watch->setEnabled(finding != nullptr && finding->walk);
    m_accept->setEnabled(finding != nullptr);
    m_accept->setText(finding != nullptr && finding->isAccepted() ? tr("Reopen") : tr("Accept"));
    Overlay pins;
    if (survey != nullptr && m_paints->isChecked() && !m_workspace.isPlaying()) {
        pins =
            findingMarks(*survey, finding != nullptr ? std::optional<std::size_t>(m_list->currentRow()) : std::nullopt);
    }
    m_workspace.setOverlay("findings", std::move(pins));
}

void SurveyPanel::watch(const Walk& walk, std::int64_t from)
{
    if (const Result<void> started = m_play.replay(walk, from); !started) {
        showProblem(this, tr("The walk was not played."), started.error());
    } else if (const Game* game = m_play.game()) {
        // The camera moves out at the end, since in first person a pit is only a blank wall.
        connect(game, &Game::replayFinished, &m_play, &PlayMode::overviewRequested, Qt::QueuedConnection);
    }
}

void SurveyPanel::watchCurrent()
{
    if (const Finding* finding = current(); finding != nullptr && finding->walk) {
        watch(*finding->walk, finding->walk->length() - leadInTicks);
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
    const Finding& finding = *current();
    if (!finding.isAccepted()) {
        document.edit(tr("Accept Finding"), acceptFinding(finding, document.newIdentity()));
        return;
    }
    MapChange removal;
    removal.remove(document.map(), finding.acceptedBy);
    document.edit(tr("Reopen Finding"), removal);
}

void SurveyPanel::saveReport()
{
    m_play.pause();
    const std::filesystem::path& map = m_workspace.document.path();
    const std::string page = surveyHtml(*m_runner.survey(), map.filename().string());
    const auto path = askFileToSave(this, tr("Save the Survey"), map.parent_path() / (map.stem() += "-survey.html"),
                                    tr("Web pages (*.html)"));
    if (!path) {
        return;
    }
    if (const Result<void> saved = writeOutput(*path, FileKind::SurveyPage, page); !saved) {
        showProblem(this, tr("The survey was not saved."), saved.error());
    } else {
        emit m_workspace.message(tr("Saved %1").arg(toQString(*path)));
    }
}

} // namespace brushwalk
