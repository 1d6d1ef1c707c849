#pragma once

#include <QMessageBox>

namespace brushwalk {

/// Returns the button that was chosen. Enter chooses `safe`, which must lose nothing. The text is never taken for
/// markup.
inline int ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons answers,
               QMessageBox::StandardButton safe = QMessageBox::Cancel)
{
    QMessageBox box(QMessageBox::Question, "Brushwalk", question, answers, parent);
    box.setDefaultButton(safe);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace brushwalk
