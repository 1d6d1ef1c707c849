#pragma once

#include <QFrame>

#include <initializer_list>

class QLabel;
class QPushButton;

namespace brushwalk {

/// Makes `bar` an amber line of text and buttons, hidden at first.
void layOutAsNotice(QFrame& bar, QLabel* text, std::initializer_list<QPushButton*> buttons);

/// A line above the views for what the designer should know about the open map, without having to answer.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    NoticeBar();
    /// Shows the first, with the rest behind a button. An empty list hides the bar.
    void display(const QStringList& notices);

private:
    QLabel* m_label;
    QPushButton* m_more;
    QStringList m_notices;
};

} // namespace brushwalk
