#include "ui/survey/FindingList.h"

#include "editor/tools/ShownAxes.h"
#include "editor/tools/SurveyMarks.h"
#include "ui/widgets/Theme.h"

#include <QScrollBar>

namespace brushwalk {
namespace {

/// This many findings of one kind, or goals, are folded.
constexpr std::size_t leastGroup = 4;

} // namespace

FindingList::FindingList()
{
    setObjectName("findingList");
    setWordWrap(true);
    setAlternatingRowColors(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setSelectionMode(ExtendedSelection);
    const auto toggle = [this](const QListWidgetItem* item) {
        if (const Row& group = m_rows[row(item)]; group.members > 0) {
            if (!m_unfolded.remove(group.title)) {
                m_unfolded.insert(group.title);
            }
            fold(row(item));
        }
    };
    connect(this, &QListWidget::itemClicked, this, toggle);
    connect(this, &QListWidget::currentRowChanged, this, [this] {
        const bool isFinding = current() != nullptr && current()->members == 0 && !current()->findings.empty();
        const Finding* const finding = isFinding ? &m_survey->findings[current()->findings.front()] : nullptr;
        m_chosen = isFinding ? std::optional(std::pair(finding->kind, finding->position)) : std::nullopt;
    });
}

QListWidgetItem* FindingList::add(const QString& text, Row row)
{
    m_rows.push_back(std::move(row));
    return new QListWidgetItem(text, this);
}

void FindingList::addRegression(const Regression& regression)
{
    if (regression.size() == 0) {
        return;
    }
    const QString title = regression.isSinceGood ? tr("Since the last good result") : tr("Since the first survey");
    m_unfolded.insert(title);
    m_lossGroup = count();
    add({}, {.members = static_cast<int>(regression.size()), .title = title});
    const auto addLoss = [this](const Regression::Loss& loss) {
        add(shownAxes().restated(loss.sentence), {.loss = &loss, .position = loss.position})
            ->setIcon(swatch(lostColor));
    };
    std::ranges::for_each(regression.goals, addLoss);
    std::ranges::for_each(regression.findings, [this](std::size_t index) { addFinding(index); });
    std::ranges::for_each(regression.floor, addLoss);
}

void FindingList::addFinding(std::size_t index)
{
    const Finding& finding = m_survey->findings[index];
    add({}, {.findings = {index}, .position = finding.position, .subject = finding.subject});
}

void FindingList::addFindings(std::span<const std::size_t> listed)
{
    const std::vector<Finding>& findings = m_survey->findings;
    for (std::size_t first = 0, end = 0; first < findings.size(); first = end) {
        Row group{.title = QString::fromUtf8(nameOf(findings[first].kind))};
        for (; end < findings.size() && findings[end].kind == findings[first].kind &&
               findings[end].severity == findings[first].severity;
             ++end) {
            if (!std::ranges::binary_search(listed, end)) {
                group.findings.push_back(end);
                ++group.members;
            }
        }
        if (group.findings.size() >= leastGroup) {
            add({}, group);
        }
        std::ranges::for_each(group.findings, [this](std::size_t index) { addFinding(index); });
    }
}

void FindingList::addSentences(const QString& title, std::span<const std::string> sentences)
{
    if (!sentences.empty()) {
        add({}, {.members = static_cast<int>(sentences.size()), .title = title});
    }
    for (const std::string& sentence : sentences) {
        add(shownAxes().restated(sentence), {});
    }
}

void FindingList::display(const Survey* survey, const Regression& regression)
{
    const QSignalBlocker silence(this);
    const int scrolled = verticalScrollBar()->value();
    const auto identityOf = [this](int index) { return std::pair(item(index)->text(), m_rows[index].position); };
    const auto wasCurrent = currentRow() >= 0 ? std::optional(identityOf(currentRow())) : std::nullopt;
    std::vector<std::pair<QString, std::optional<Vec3>>> wereSelected;
    std::ranges::transform(selectedIndexes(), std::back_inserter(wereSelected),
                           [&](const QModelIndex& index) { return identityOf(index.row()); });
    clear();
    m_rows.clear();
    m_lossGroup.reset();
    m_survey = survey;
    if (survey == nullptr) {
        return;
    }
    // Why nothing is proved must not be folded away.
    if (!survey->complete || survey->hasRace) {
        m_unfolded.insert(tr("Limits"));
        addSentences(tr("Limits"), survey->limits);
    }
    addRegression(regression);
    addFindings(regression.findings);
    if (survey->goals.size() >= leastGroup) {
        add({}, {.members = static_cast<int>(survey->goals.size()), .title = tr("Goals reached")})
            ->setIcon(swatch(colorOf(Access::OnFoot)));
    }
    for (const ReachedGoal& goal : survey->goals) {
        add(tr("%1: reached in %2 s")
                .arg(QString::fromStdString(goal.name),
                     QString::number(static_cast<double>(goal.walk.length()) * secondsPerTick, 'f', 1)),
            {.goal = &goal, .position = goal.position, .subject = goal.entity})
            ->setIcon(swatch(colorOf(Access::OnFoot)));
    }
    if (!survey->coverage.missed.empty()) {
        add({}, {.members = static_cast<int>(survey->coverage.missed.size()), .title = tr("Not reached")});
    }
    for (const SurveyCoverage::Missed& missed : survey->coverage.missed) {
        add(QString::fromStdString(missed.what), {.position = missed.position, .subject = missed.entity})
            ->setIcon(swatch(colorOf(Access::NotReached)));
    }
    addSentences(tr("Assumptions"), survey->assumptions);
    addSentences(tr("Not tried"), survey->notTried);
    addSentences(tr("Limits"),
                 survey->complete && !survey->hasRace ? std::span(survey->limits) : std::span<const std::string>());
    retitle();
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);

    // A result may arrive at any time, and must not take away what the user is about to watch or accept.
    for (int index = 0; index < count(); ++index) {
        if (identityOf(index) == wasCurrent) {
            setCurrentRow(index, QItemSelectionModel::NoUpdate);
        }
        if (std::ranges::count(wereSelected, identityOf(index)) > 0) {
            item(index)->setSelected(true);
        }
    }
    if (currentRow() >= 0) {
        return;
    }
    // A later survey may find the same fault a little elsewhere.
    double nearest = 512;
    for (int index = 0; m_chosen && index < count(); ++index) {
        const Row& each = m_rows[index];
        if (each.position && !each.findings.empty() &&
            survey->findings[each.findings.front()].kind == m_chosen->first &&
            glm::distance(*each.position, m_chosen->second) < nearest) {
            nearest = glm::distance(*each.position, m_chosen->second);
            setCurrentRow(index, QItemSelectionModel::ClearAndSelect);
        }
    }
}

bool FindingList::chooseLoss()
{
    if (!m_lossGroup) {
        return false;
    }
    const Row& group = m_rows[*m_lossGroup];
    m_unfolded.insert(group.title);
    fold(*m_lossGroup);
    const std::span<const Row> members = std::span(m_rows).subspan(*m_lossGroup + 1, group.members);
    const auto proved = std::ranges::find_if(members, [this](const Row& each) { return walkOf(each) != nullptr; });
    scrollToItem(item(*m_lossGroup), PositionAtTop);
    setCurrentRow(*m_lossGroup + 1 + static_cast<int>(proved != members.end() ? proved - members.begin() : 0),
                  QItemSelectionModel::ClearAndSelect);
    return true;
}

bool FindingList::chooseFault()
{
    const auto fault = std::ranges::find_if(m_rows, [this](const Row& each) {
        const Finding* const finding =
            each.members == 0 && !each.findings.empty() ? &m_survey->findings[each.findings.front()] : nullptr;
        return finding != nullptr && !finding->isAccepted() && finding->severity >= Severity::Warning;
    });
    if (fault == m_rows.end()) {
        return false;
    }
    const auto row = static_cast<int>(fault - m_rows.begin());
    for (int group = 0; group < row; ++group) {
        if (group + m_rows[group].members >= row) {
            m_unfolded.insert(m_rows[group].title);
            fold(group);
        }
    }
    setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
    return true;
}

const Walk* FindingList::walkOf(const Row& row) const
{
    if (row.goal != nullptr) {
        return &row.goal->walk;
    }
    if (row.loss == nullptr && (row.members > 0 || row.findings.empty())) {
        return nullptr;
    }
    const std::optional<Walk>& walk =
        row.loss != nullptr ? row.loss->walk : m_survey->findings[row.findings.front()].walk;
    return walk ? &*walk : nullptr;
}

void FindingList::fold(int row)
{
    const Row& group = m_rows[row];
    const bool isOpen = m_unfolded.contains(group.title);
    const auto accepted = std::ranges::count_if(
        group.findings, [&](std::size_t index) { return m_survey->findings[index].isAccepted(); });
    item(row)->setText(QString("%1 %2 (%3%4)")
                           .arg(isOpen ? "▾" : "▸", group.title, QString::number(group.members),
                                accepted > 0 ? tr(", %1 accepted").arg(accepted) : ""));
    QFont bold = font();
    bold.setBold(true);
    item(row)->setFont(bold);
    for (int member = row + 1; member <= row + group.members; ++member) {
        setRowHidden(member, !isOpen);
    }
}

void FindingList::retitle()
{
    for (int index = 0; index < count(); ++index) {
        const Row& each = m_rows[index];
        if (each.members > 0) {
            fold(index);
        }
        if (each.findings.empty()) {
            continue;
        }
        const auto open =
            std::ranges::find_if(each.findings, [&](std::size_t one) { return !m_survey->findings[one].isAccepted(); });
        const Finding& finding = m_survey->findings[open != each.findings.end() ? *open : each.findings.front()];
        item(index)->setIcon(swatch(colorOf(finding)));
        const QString state = finding.isAccepted() ? tr("accepted") : QString::fromUtf8(nameOf(finding.severity));
        if (each.members == 0) {
            item(index)->setText(
                QString::fromUtf8(nameOf(finding.kind)) +
                (finding.isAccepted() || finding.severity != Severity::Error ? " (" + state + "): " : ": ") +
                shownAxes().restated(finding.message + (finding.reason.empty() ? "" : " – " + finding.reason)));
        }
    }
}

std::set<std::size_t> FindingList::selectedFindings() const
{
    std::set<std::size_t> all;
    for (const QModelIndex& index : selectedIndexes()) {
        all.insert(m_rows[index.row()].findings.begin(), m_rows[index.row()].findings.end());
    }
    return all;
}

} // namespace brushwalk
