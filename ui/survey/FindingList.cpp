#include "ui/survey/FindingList.h"

#include "editor/tools/ShownAxes.h"
#include "editor/tools/SurveyMarks.h"
#include "ui/widgets/Theme.h"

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

void FindingList::addFindings()
{
    const std::vector<Finding>& findings = m_survey->findings;
    for (std::size_t first = 0, end = 0; first < findings.size(); first = end) {
        Row group{.title = QString::fromUtf8(nameOf(findings[first].kind))};
        for (; end < findings.size() && findings[end].kind == findings[first].kind &&
               findings[end].severity == findings[first].severity;
             ++end) {
            group.findings.push_back(end);
            ++group.members;
        }
        if (end - first >= leastGroup) {
            add({}, group);
        }
        for (const std::size_t index : group.findings) {
            add({}, {.findings = {index}, .position = findings[index].position, .subject = findings[index].subject});
        }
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

void FindingList::display(const Survey* survey)
{
    const QSignalBlocker silence(this);
    clear();
    m_rows.clear();
    m_survey = survey;
    if (survey == nullptr) {
        return;
    }
    // Why nothing is proved must not be folded away.
    if (!survey->complete || survey->hasRace) {
        m_unfolded.insert(tr("Limits"));
        addSentences(tr("Limits"), survey->limits);
    }
    addFindings();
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
