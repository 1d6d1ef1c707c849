#include "ui/panels/OutlinerSearch.h"

#include <QBoxLayout>
#include <QDeadlineTimer>

namespace brushwalk {

OutlinerSearch::OutlinerSearch(Workspace& workspace) : m_workspace(workspace), m_tree(new OutlinerPanel(workspace))
{
    m_field->setObjectName("outlinerSearch");
    m_field->setPlaceholderText(tr("Search names and classes"));
    m_field->setToolTip(tr("Enter selects all that match."));
    m_field->setClearButtonEnabled(true);
    m_matches->setObjectName("outlinerMatches");
    m_matches->setFrameShape(QFrame::NoFrame);
    m_matches->setUniformItemSizes(true);
    m_matches->setSelectionMode(QAbstractItemView::ExtendedSelection);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_field);
    layout->addWidget(m_tree);
    layout->addWidget(m_matches);
    connect(m_field, &QLineEdit::textChanged, this, &OutlinerSearch::search);
    connect(&m_turns, &QTimer::timeout, this, &OutlinerSearch::searchOn);
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        while (!m_unsearched.empty()) {
            searchOn();
        }
        const QSignalBlocker silence(m_matches);
        m_matches->selectAll();
        selectMatches();
    });
    connect(m_matches, &QListWidget::itemSelectionChanged, this, &OutlinerSearch::selectMatches);
    connect(m_matches, &QListWidget::doubleClicked, m_tree, &OutlinerPanel::frameSelection);
    connect(&workspace.document, &Document::changed, this, &OutlinerSearch::search);
    connect(&workspace.document, &Document::selectionChanged, this, &OutlinerSearch::showSelection);
    connect(&workspace.document, &Document::replaced, m_field, &QLineEdit::clear);
    search();
}

void OutlinerSearch::search()
{
    const QString text = m_field->text().trimmed();
    const QSignalBlocker silence(m_matches);
    m_matches->clear();
    m_tree->setHidden(!text.isEmpty());
    m_matches->setHidden(text.isEmpty());
    m_unsearched = text.isEmpty() ? std::vector<Id>() : m_tree->rows().ids();
    std::ranges::reverse(m_unsearched);
    // Behind another tab, a search that was left standing would slow every step of a drag.
    isVisible() ? searchOn() : m_turns.stop();
}

void OutlinerSearch::showEvent(QShowEvent* /*event*/)
{
    searchOn();
}

void OutlinerSearch::searchOn()
{
    const QString text = m_field->text().trimmed();
    for (const QDeadlineTimer turn(8); !m_unsearched.empty() && !turn.hasExpired(); m_unsearched.pop_back()) {
        const Id id = m_unsearched.back();
        const QModelIndex index = m_tree->rows().indexOf(id);
        if (const QString label = index.data().toString();
            label.contains(text, Qt::CaseInsensitive) ||
            index.data(Qt::ToolTipRole).toString().contains(text, Qt::CaseInsensitive)) {
            auto* item = new QListWidgetItem(index.data(Qt::DecorationRole).value<QIcon>(), label);
            item->setData(Qt::UserRole, QVariant::fromValue(id));
            m_matches->addItem(item);
        }
    }
    if (m_unsearched.empty()) {
        m_turns.stop();
        showSelection();
    } else {
        m_turns.start();
    }
}

void OutlinerSearch::showSelection()
{
    const Selection& selection = m_workspace.document.selection();
    const auto isSelected = [&](int row) {
        return row < m_matches->count() && selection.contains(m_matches->item(row)->data(Qt::UserRole).value<Id>());
    };
    QItemSelection rows;
    for (int first = 0; first < m_matches->count(); ++first) {
        int end = first;
        while (isSelected(end)) {
            ++end;
        }
        if (end > first) {
            rows.select(m_matches->model()->index(first, 0), m_matches->model()->index(end - 1, 0));
            first = end;
        }
    }
    const QSignalBlocker silence(m_matches);
    m_matches->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

void OutlinerSearch::selectMatches()
{
    Selection selection;
    for (const QListWidgetItem* item : m_matches->selectedItems()) {
        selection.insert(item->data(Qt::UserRole).value<Id>());
    }
    m_tree->selectObjects(selection);
}

} // namespace brushwalk
