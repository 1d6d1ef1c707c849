#include "ui/widgets/Typing.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>

namespace brushwalk {

bool isTypingInField()
{
    const QWidget* const focused = QApplication::focusWidget();
    return qobject_cast<const QLineEdit*>(focused) != nullptr ||
           qobject_cast<const QAbstractSpinBox*>(focused) != nullptr;
}

void commitFocusedField()
{
    if (isTypingInField()) {
        QApplication::focusWidget()->clearFocus();
    }
}

} // namespace brushwalk
