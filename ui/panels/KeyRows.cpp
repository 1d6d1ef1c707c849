#include "ui/panels/KeyRows.h"

namespace brushwalk {

void addKeyRow(QFormLayout& form, const QString& key, QLabel* label, QWidget* editor, QToolButton* reset,
               QLabel* caution)
{
    label->setTextFormat(Qt::PlainText);
    label->setToolTip(editor->toolTip());
    // The widget that takes the value bears the key's name.
    (editor->focusProxy() != nullptr && editor->focusProxy()->objectName() == key ? editor->focusProxy() : editor)
        ->setObjectName(key);
    reset->setObjectName("reset " + key);
    auto* line = new QHBoxLayout;
    line->setSpacing(2);
    line->addWidget(editor, 1);
    line->addWidget(reset, 0, Qt::AlignTop);
    form.addRow(label, line);
    if (caution != nullptr) {
        caution->setObjectName("caution " + key);
        form.addRow(caution);
    }
}

KeyAdder::KeyAdder()
{
    setObjectName("newKey");
    setPlaceholderText(tr("Add a key of your own"));
    setToolTip(
        tr("Type its name and press Enter, and then its value. It is saved with the entity, for your game to read."));
    connect(this, &QLineEdit::returnPressed, this, [this] {
        if (!handOver()) {
            clearFocus();
        }
    });
}

bool KeyAdder::focusNextPrevChild(bool next)
{
    return (next && handOver()) || QLineEdit::focusNextPrevChild(next);
}

bool KeyAdder::handOver()
{
    const QString key = text().trimmed();
    clear();
    if (!key.isEmpty()) {
        emit named(key);
    }
    return !key.isEmpty();
}

} // namespace brushwalk
