#include "ui/widgets/NoticeBar.h"

#include "ui/widgets/Dialogs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace brushwalk {

void layOutAsNotice(QFrame& bar, QLabel* text, std::initializer_list<QPushButton*> buttons)
{
    // A see-through amber suits both themes, and leaves the text its own colour.
    QPalette amber;
    amber.setColor(QPalette::Window, QColor(240, 170, 20, 70));
    bar.setPalette(amber);
    bar.setAutoFillBackground(true);
    text->setTextFormat(Qt::PlainText);
    text->setWordWrap(true);
    // Neither a long path nor a long text may push the window off the screen.
    text->setMinimumSize(80, text->fontMetrics().height());
    text->setMaximumHeight(4 * text->fontMetrics().lineSpacing());
    auto* layout = new QHBoxLayout(&bar);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(text, 1);
    for (QPushButton* button : buttons) {
        layout->addWidget(button);
    }
    bar.hide();
}

NoticeBar::NoticeBar() : m_label(new QLabel), m_more(new QPushButton)
{
    m_label->setObjectName("notice");
    auto* dismiss = new QPushButton(tr("Dismiss"));
    layOutAsNotice(*this, m_label, {m_more, dismiss});
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_more, &QPushButton::clicked, this, [this] {
        QDialog dialog(window());
        dialog.setWindowTitle(tr("Warnings"));
        auto* list = new QPlainTextEdit(m_notices.join('\n'));
        list->setReadOnly(true);
        (new QVBoxLayout(&dialog))->addWidget(list);
        dialog.resize(760, 360);
        dialog.exec();
    });
}

void NoticeBar::display(const QStringList& notices)
{
    m_notices = notices;
    m_label->setText(notices.value(0));
    m_label->setToolTip(plainToolTip(notices.value(0)));
    m_more->setText(tr("All %1 Warnings").arg(notices.size()));
    m_more->setVisible(notices.size() > 1);
    setVisible(!notices.isEmpty());
}

} // namespace brushwalk
