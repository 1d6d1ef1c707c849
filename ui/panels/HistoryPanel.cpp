#include "ui/panels/HistoryPanel.h"

#include "ui/widgets/EmptyHint.h"

#include <QApplication>
#include <QListView>

namespace brushwalk {
namespace {

/// The first row is the map as far back as undo goes, and each other row the map after one more step.
class HistoryModel : public QAbstractListModel {
public:
    HistoryModel(const Document& document, QObject* parent) : QAbstractListModel(parent), m_document(document) {}

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : m_document.history().count() - m_document.forgottenSteps() + 1;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const int steps = index.row() + m_document.forgottenSteps();
        if (role == Qt::DisplayRole && index.row() == 0) {
            return steps == 0 ? tr("As opened") : tr("Older steps were dropped to save memory");
        }
        if (role == Qt::DisplayRole) {
            return m_document.history().text(steps - 1);
        }
        const bool isUndone = steps > m_document.history().index();
        return role == Qt::ForegroundRole && isUndone ? QApplication::palette().placeholderText() : QVariant();
    }

    void refresh()
    {
        beginResetModel();
        endResetModel();
    }

private:
    const Document& m_document;
};

} // namespace

QWidget* makeHistoryPanel(Document& document)
{
    auto* list = new QListView;
    auto* model = new HistoryModel(document, list);
    list->setObjectName("historyList");
    list->setModel(model);
    list->setUniformItemSizes(true);
    list->setFrameShape(QFrame::NoFrame);
    list->setFocusPolicy(Qt::NoFocus);
    hintWhileEmpty(*list, QListView::tr("Each edit is listed here. Click one to go back to it."), 1);
    QObject::connect(&document, &Document::statusChanged, list, [&document, list, model] {
        model->refresh();
        list->setCurrentIndex(model->index(document.history().index() - document.forgottenSteps()));
    });
    QObject::connect(list, &QListView::clicked, list, [&document](const QModelIndex& index) {
        document.goToStep(index.row() + document.forgottenSteps());
    });
    return list;
}

} // namespace brushwalk
