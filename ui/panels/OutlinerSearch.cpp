#include "ui/panels/OutlinerSearch.h"

#include <QBoxLayout>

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
    connect(m_field, &QLineEdit::returnPressed, m_matches, &QListWidget::selectAll);
    connect(m_matches, &QListWidget::itemSelectionChanged, this, &OutlinerSearch::selectMatches);
    connect(m_matches, &QListWidget::doubleClicked, m_tree, &OutlinerPanel::frameSelection);
    connect(&workspace.document, &Document::changed, this, &OutlinerSearch::search);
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
    for (const Id id : text.isEmpty() ? std::set<Id>() : m_workspace.document.map().allIds()) {
        const QModelIndex index = m_tree->rows().indexOf(id);
        if (const QString label = index.data().toString(); label.contains(text, Qt::CaseInsensitive)) {
            auto* item = new QListWidgetItem(index.data(Qt::DecorationRole).value<QIcon>(), label);
            item->setData(Qt::UserRole, QVariant::fromValue(id));
            m_matches->addItem(item);
        }
    }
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
