#include "ui/widgets/EmptyHint.h"

#include "ui/widgets/Fields.h"

namespace brushwalk {

void hintWhileEmpty(QAbstractItemView& list, const QString& text, int standingRows)
{
    QLabel* const hint = remark(text);
    hint->setObjectName("emptyHint");
    hint->setAlignment(Qt::AlignCenter);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(list.viewport()))->addWidget(hint);
    const QAbstractItemModel* const model = list.model();
    const auto display = [=] {
        const int rows = model->rowCount();
        hint->setHidden(rows > standingRows || (rows > 0 && model->hasChildren(model->index(0, 0))));
    };
    QObject::connect(model, &QAbstractItemModel::rowsInserted, hint, display);
    QObject::connect(model, &QAbstractItemModel::rowsRemoved, hint, display);
    QObject::connect(model, &QAbstractItemModel::modelReset, hint, display);
    display();
}

} // namespace brushwalk
