#include "ui/panels/ImpactsPanel.h"

#include "runtime/map/Text.h"
#include "ui/panels/Fields.h"

#include <QHeaderView>
#include <QToolButton>
#include <QTreeView>

namespace brushwalk {
namespace {

QTreeView* makeTable(ImpactModel& impacts)
{
    auto* table = new QTreeView;
    table->setObjectName("impactList");
    table->setModel(&impacts);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAlternatingRowColors(true);
    table->setFrameShape(QFrame::NoFrame);
    QHeaderView* const header = table->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(20);
    const std::array<const char*, ImpactModel::ColumnCount> widest{"0000-0000", "Brush", "edge",
                                                                   "",          "Ratio", "Response"};
    for (int column = 0; column < ImpactModel::ColumnCount; ++column) {
        header->resizeSection(column, table->fontMetrics().horizontalAdvance(widest.at(column)) + 10);
    }
    header->setSectionResizeMode(ImpactModel::Content, QHeaderView::Stretch);
    return table;
}

} // namespace

ImpactsPanel::ImpactsPanel(Workspace& workspace, ImpactModel& impacts)
{
    QTreeView* const table = makeTable(impacts);
    QLabel* const summary = remark();
    auto* clear = new QToolButton;
    clear->setObjectName("clearImpacts");
    clear->setText(tr("Clear"));
    clear->setFocusPolicy(Qt::NoFocus);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(8, 0, 4, 4);
    footer->addWidget(summary, 1);
    footer->addWidget(clear);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table);
    layout->addLayout(footer);

    const auto summarise = [summary, clear, &impacts] {
        const auto count = static_cast<std::size_t>(impacts.rowCount());
        summary->setText(count == 0 ? tr("Press F5 and walk into something.")
                                    : tr("%1. Click selects; double-click shows.")
                                          .arg(QString::fromStdString(counted(count, "impact", "impacts"))));
        clear->setEnabled(count > 0);
    };
    summarise();
    connect(&impacts, &ImpactModel::modelReset, this, summarise);
    connect(&impacts, &ImpactModel::rowsInserted, this, summarise);
    connect(&impacts, &ImpactModel::rowsInserted, table, &QTreeView::scrollToBottom);
    connect(clear, &QToolButton::clicked, &impacts, &ImpactModel::clear);
    // A click on the row that is already current chooses it again, after the selection has moved on.
    connect(table, &QTreeView::clicked, this, [&impacts](const QModelIndex& index) { impacts.choose(index.row()); });
    connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [&impacts](const QItemSelection& rows) {
                if (!rows.isEmpty()) {
                    impacts.choose(rows.first().top());
                }
            });
    connect(table, &QTreeView::doubleClicked, this, [&impacts, &workspace](const QModelIndex& index) {
        const Bounds& box = impacts.siteAt(index.row()).box;
        emit workspace.frameRequested(box.grown(box.size().y / 4));
    });
}

} // namespace brushwalk
