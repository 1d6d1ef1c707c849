#include "ui/survey/ProblemsPanel.h"

#include "editor/tools/ShownAxes.h"
#include "runtime/base/Text.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/MenuEntries.h"
#include "ui/widgets/Theme.h"

namespace brushwalk {
namespace {

/// More rows would slow the list, and help nobody.
constexpr int mostRows = 1000;

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : m_workspace(workspace), m_advice(remark()), m_fix(textButton("quickFix", {}, [this] {
          const QuickFix fix = *current()->fix;
          m_workspace.document.edit(QString::fromStdString(fix.label), fix.change);
      }))
{
    m_list->setObjectName("problemList");
    m_list->setWordWrap(true);
    m_list->setAlternatingRowColors(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = static_cast<QVBoxLayout*>(listAboveButtons(m_list, {m_fix}));
    layout->insertWidget(1, m_advice);
    setLayout(layout);

    connect(&workspace.session.checks, &CheckRunner::becameBusy, this, &ProblemsPanel::offerFix);
    connect(&workspace.session.checks, &CheckRunner::problemsChanged, this, &ProblemsPanel::list);
    connect(&shownAxes(), &ShownAxes::changed, this, &ProblemsPanel::list);
    connect(m_list, &QListWidget::currentRowChanged, this, &ProblemsPanel::offerFix);
    connect(m_list, &QListWidget::itemClicked, this, &ProblemsPanel::selectSubject);
    connect(m_list, &QListWidget::itemDoubleClicked, this, [this] {
        if (const MapProblem* problem = current(); problem != nullptr && problem->position) {
            emit m_workspace.spotRequested(*problem->position);
        }
    });
}

QWidget* ProblemsPanel::makeTally()
{
    QToolButton* const tally = textButton("problemTally", {}, [this] {
        parentWidget()->show();
        parentWidget()->raise();
    });
    tally->setAutoRaise(true);
    tally->setFocusPolicy(Qt::NoFocus);
    tally->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tally->setIcon(swatch(Color{255, 176, 64}));
    tally->setMaximumHeight(fontMetrics().height() + 2);
    connect(this, &ProblemsPanel::listed, tally, [this, tally] {
        tally->setText(QString::fromStdString(counted(m_problems.size(), "problem", "problems")));
        tally->setVisible(!m_problems.empty());
    });
    return tally;
}

const MapProblem* ProblemsPanel::current() const
{
    const int row = m_list->currentRow();
    return row >= 0 && row < std::ssize(m_problems) ? &m_problems[row] : nullptr;
}

void ProblemsPanel::list()
{
    const int row = m_list->currentRow();
    m_list->clear();
    for (const MapProblem& problem : std::span(m_problems).first(std::min<std::size_t>(m_problems.size(), mostRows))) {
        m_list->addItem(shownAxes().restated(problem.message));
    }
    m_list->setCurrentRow(std::min(row, m_list->count() - 1));
    if (m_problems.size() > mostRows) {
        m_advice->setText(tr("These are the first %1 of %2.").arg(mostRows).arg(m_problems.size()));
    } else {
        m_advice->setText(m_problems.empty() ? tr("The checks find nothing wrong.")
                                             : tr("Click selects; double-click shows."));
    }
    offerFix();
    emit listed();
}

/// A fix suits only the map that was checked.
void ProblemsPanel::offerFix()
{
    const MapProblem* const problem = current();
    const bool hasFix = problem != nullptr && problem->fix;
    m_fix->setText(hasFix ? menuText(problem->fix->label) : tr("Quick Fix"));
    m_fix->setEnabled(hasFix && !m_workspace.session.checks.isBusy());
}

void ProblemsPanel::selectSubject()
{
    Document& document = m_workspace.document;
    const MapProblem* const problem = current();
    const Id id = problem != nullptr ? problem->id : noId;
    if ((document.map().brush(id) != nullptr || document.map().entity(id) != nullptr) && document.isEditable(id)) {
        document.select({id});
    }
}

} // namespace brushwalk
