#include "ui/panels/OutlinerPanel.h"

#include <QScopedValueRollback>

namespace brushwalk {

OutlinerPanel::OutlinerPanel(Workspace& workspace)
    : m_workspace(workspace), m_model(new OutlinerModel(workspace.document, this))
{
    // Before the view's own connections, since the view moves its selection when a selected row goes.
    connect(m_model, &OutlinerModel::rowsAboutToBeRemoved, this, [this] { m_following = true; });
    setObjectName("outlinerTree");
    setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setTextElideMode(Qt::ElideMiddle);
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(ExtendedSelection);
    setExpandsOnDoubleClick(false);
    connect(m_model, &OutlinerModel::rowsRemoved, this, [this] { m_following = false; });
    connect(m_model, &OutlinerModel::modelReset, this, [this] {
        // The brushes of a large world would push the entities out of sight.
        constexpr int mostShownAtFirst = 100;
        const QModelIndex world = m_model->indexOf(noId);
        setExpanded(world, m_model->rowCount(world) <= mostShownAtFirst);
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &OutlinerPanel::selectRows);
    connect(&workspace.document, &Document::selectionChanged, this, &OutlinerPanel::showSelection);
    connect(&workspace.document, &Document::presenceChanged, viewport(), qOverload<>(&QWidget::update));
    connect(m_model, &OutlinerModel::manyRowsChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTreeView::doubleClicked, this, &OutlinerPanel::frameSelection);
}

void OutlinerPanel::frameSelection()
{
    const Document& document = m_workspace.document;
    if (const Bounds bounds = boundsOf(document.map(), document.selection()); !bounds.isNone()) {
        emit m_workspace.frameRequested(bounds);
    }
}

void OutlinerPanel::showSelection()
{
    if (m_following) {
        return;
    }
    const QScopedValueRollback guard(m_following, true);
    std::vector<QModelIndex> indices;
    for (const Id id : m_workspace.document.selection()) {
        indices.push_back(m_model->indexOf(id));
    }
    std::ranges::sort(indices, {}, [](const QModelIndex& index) { return std::pair(index.internalId(), index.row()); });
    // Qt is slow with a range for every row.
    QItemSelection rows;
    for (const QModelIndex& index : indices) {
        if (!rows.isEmpty() && rows.last().bottomRight() == index.siblingAtRow(index.row() - 1)) {
            rows.last() = QItemSelectionRange(rows.last().topLeft(), index);
        } else {
            rows.append(QItemSelectionRange(index));
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (indices.size() == 1) {
        selectionModel()->setCurrentIndex(indices.front(), QItemSelectionModel::NoUpdate);
        scrollTo(indices.front());
    }
}

void OutlinerPanel::selectRows()
{
    if (m_following) {
        return;
    }
    const QScopedValueRollback guard(m_following, true);
    Selection selection;
    for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
        selection.insert(m_model->idAt(index));
    }
    selectObjects(selection);
}

void OutlinerPanel::selectObjects(Selection selection)
{
    Document& document = m_workspace.document;
    // The world and the layers are headings: one click must not select the whole level.
    std::erase_if(selection, [&](Id id) {
        const Entity* const entity = document.map().entity(id);
        return id == noId || (entity != nullptr && entity->isLayer());
    });
    const bool anySetAside = std::erase_if(selection, [&](Id id) { return !document.isEditable(id); }) > 0;
    document.select(selection);
    if (anySetAside) {
        emit m_workspace.message(tr("What is hidden or locked cannot be selected"));
    }
}

} // namespace brushwalk
