#pragma once

#include <QMessageBox>

namespace brushwalk {

/// Returns the button that was chosen. The text is never taken for markup.
inline int ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons answers)
{
    QMessageBox box(QMessageBox::Question, "Brushwalk", question, answers, parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace brushwalk
