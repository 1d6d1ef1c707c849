#include "ui/panels/HistoryPanel.h"

#include "ui/widgets/EmptyHint.h"

#include <QApplication>
#include <QListView>

namespace brushwalk {
namespace {

/// Row N is the map after N steps.
class HistoryModel : public QAbstractListModel {
public:
    HistoryModel(const QUndoStack& history, QObject* parent) : QAbstractListModel(parent), m_history(history) {}

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_history.count() + 1; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::DisplayRole) {
            return index.row() == 0 ? tr("As opened") : m_history.text(index.row() - 1);
        }
        const bool isUndone = index.row() > m_history.index();
        return role == Qt::ForegroundRole && isUndone ? QApplication::palette().placeholderText() : QVariant();
    }

    void refresh()
    {
        beginResetModel();
        endResetModel();
    }

private:
    const QUndoStack& m_history;
};

} // namespace

QWidget* makeHistoryPanel(Document& document)
{
    auto* list = new QListView;
    auto* model = new HistoryModel(document.history(), list);
    list->setObjectName("historyList");
    list->setModel(model);
    list->setUniformItemSizes(true);
    list->setFrameShape(QFrame::NoFrame);
    list->setFocusPolicy(Qt::NoFocus);
    hintWhileEmpty(*list, QListView::tr("Each edit is listed here. Click one to go back to it."), 1);
    QObject::connect(&document, &Document::statusChanged, list, [&document, list, model] {
        model->refresh();
        list->setCurrentIndex(model->index(document.history().index()));
    });
    QObject::connect(list, &QListView::clicked, list,
                     [&document](const QModelIndex& index) { document.goToStep(index.row()); });
    return list;
}

} // namespace brushwalk
