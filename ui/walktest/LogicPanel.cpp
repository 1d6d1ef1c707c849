#include "ui/walktest/LogicPanel.h"

#include "ui/walktest/LogicModel.h"
#include "ui/walktest/ProgressList.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTreeView>

namespace brushwalk {
namespace {

QTreeView* makeLogicTable(QAbstractItemModel& rows)
{
    auto* table = new QTreeView;
    table->setObjectName("logicList");
    table->setModel(&rows);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAlternatingRowColors(true);
    table->setFrameShape(QFrame::NoFrame);
    table->setMinimumHeight(3 * table->fontMetrics().height());
    table->header()->setMinimumSectionSize(20);
    table->header()->resizeSection(LogicModel::Tick, table->fontMetrics().horizontalAdvance("000000") + 6);
    hintWhileEmpty(*table, QWidget::tr("Press F5. What fires what is listed here, and why something did not."));
    return table;
}

} // namespace

QWidget* makeLogicPanel(Workspace& workspace, PlayMode& play)
{
    auto* panel = new QWidget;
    auto* model = new LogicModel(play, panel);
    auto* rows = new QSortFilterProxyModel(panel);
    rows->setSourceModel(model);
    rows->setFilterKeyColumn(LogicModel::Step);
    rows->setFilterCaseSensitivity(Qt::CaseInsensitive);
    QTreeView* const table = makeLogicTable(*rows);
    auto* filter = new QLineEdit;
    filter->setObjectName("logicFilter");
    filter->setPlaceholderText(QWidget::tr("Filter, such as: gate"));
    filter->setClearButtonEnabled(true);
    filter->setFocusPolicy(Qt::ClickFocus);
    auto* halves = new QSplitter(Qt::Vertical);
    halves->addWidget(table);
    halves->addWidget(new ProgressList(workspace.document, play));
    halves->setSizes({2000, 1000});
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(2);
    layout->addWidget(filter);
    layout->addWidget(halves, 1);

    QObject::connect(filter, &QLineEdit::textChanged, rows, &QSortFilterProxyModel::setFilterFixedString);
    QObject::connect(&play, &PlayMode::tickChanged, table, [model, rows, table] {
        if (const QModelIndex latest = rows->mapFromSource(model->latestByNow()); latest.isValid()) {
            table->scrollTo(latest);
        }
        table->viewport()->update();
    });
    QObject::connect(table, &QTreeView::clicked, panel, [&workspace, &play, model, rows](const QModelIndex& index) {
        const LogicEntry entry = model->at(rows->mapToSource(index).row());
        play.seek(entry.tick);
        if (workspace.document.map().entity(entry.step.target) != nullptr) {
            workspace.document.select({entry.step.target});
        }
    });
    QObject::connect(table, &QTreeView::doubleClicked, panel, [&workspace] {
        if (const Bounds bounds = boundsOf(workspace.document.map(), workspace.document.selection());
            !bounds.isNone()) {
            emit workspace.frameRequested(bounds);
        }
    });
    return panel;
}

} // namespace brushwalk
