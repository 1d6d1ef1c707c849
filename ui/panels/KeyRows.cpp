#include "ui/panels/KeyRows.h"

namespace brushwalk {

void addKeyRow(QFormLayout& form, const QString& key, QLabel* label, QWidget* editor, QToolButton* reset,
               QLabel* caution)
{
    label->setTextFormat(Qt::PlainText);
    label->setToolTip(editor->toolTip());
    editor->setObjectName(key);
    reset->setObjectName("reset " + key);
    caution->setObjectName("caution " + key);
    auto* line = new QHBoxLayout;
    line->setSpacing(2);
    line->addWidget(editor, 1);
    line->addWidget(reset, 0, Qt::AlignTop);
    form.addRow(label, line);
    form.addRow(caution);
}

void addKeyAdderRow(QFormLayout& form, const std::function<void(const std::string&)>& add)
{
    auto* field = new TextField;
    field->setObjectName("newKey");
    field->setPlaceholderText(TextField::tr("Add a key of your own"));
    field->setToolTip(
        TextField::tr("Type its name and press Enter. It is saved with the entity, for your game to read."));
    form.addRow(QString(), field);
    QObject::connect(field, &TextField::edited, field, [field, add](const QString& typed) {
        const std::string name = typed.trimmed().toStdString();
        field->clear();
        if (!name.empty()) {
            add(name);
        }
    });
}

} // namespace brushwalk
