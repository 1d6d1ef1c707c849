#include "ui/panels/EmptyHint.h"

#include "ui/panels/Fields.h"

namespace brushwalk {

void hintWhileEmpty(QAbstractItemView& list, const QString& text, int standingRows)
{
    QLabel* const hint = remark(text);
    hint->setObjectName("emptyHint");
    hint->setAlignment(Qt::AlignCenter);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(list.viewport()))->addWidget(hint);
    const QAbstractItemModel* const model = list.model();
    const auto display = [=] { hint->setHidden(model->rowCount() > standingRows); };
    QObject::connect(model, &QAbstractItemModel::rowsInserted, hint, display);
    QObject::connect(model, &QAbstractItemModel::rowsRemoved, hint, display);
    QObject::connect(model, &QAbstractItemModel::modelReset, hint, display);
    display();
}

} // namespace brushwalk
