#include "ui/NoticeBar.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace brushwalk {

NoticeBar::NoticeBar() : m_label(new QLabel), m_more(new QPushButton)
{
    QPalette amber = palette();
    amber.setColor(QPalette::Window, QColor(88, 68, 24));
    setPalette(amber);
    setAutoFillBackground(true);
    m_label->setObjectName("notice");
    m_label->setTextFormat(Qt::PlainText);
    m_label->setWordWrap(true);
    auto* dismiss = new QPushButton(tr("Dismiss"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_more);
    layout->addWidget(dismiss);
    hide();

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
    m_more->setText(tr("Show All %1").arg(notices.size()));
    m_more->setVisible(notices.size() > 1);
    setVisible(!notices.isEmpty());
}

} // namespace brushwalk
