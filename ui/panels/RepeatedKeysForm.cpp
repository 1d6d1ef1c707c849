#include "ui/panels/RepeatedKeysForm.h"

#include "editor/document/EntityFields.h"
#include "ui/panels/KeyRows.h"

namespace brushwalk {

RepeatedKeysForm::RepeatedKeysForm(Document& document, const Entity& entity) : m_document(document), m_id(entity.id)
{
    QFormLayout* const form = compactForm(this);
    form->setContentsMargins({});
    std::size_t index = 0;
    for (const auto& row : rowsOf(entity)) {
        const std::string& key = row.first;
        index = !m_keys.empty() && m_keys.back() == key ? index + 1 : 0;
        const QString name = QString::fromStdString(key);
        auto* field = new TextField;
        field->setToolTip(
            tr("<p><code>%1</code> is given more than once. All its values are saved, and the last counts in play.</p>")
                .arg(name.toHtmlEscaped()));
        QToolButton* const remove = rowButton("delete", tr("Remove this value"));
        connect(field, &TextField::edited, this, [this, key, index](const QString& typed) {
            setRepeatedValue(m_document, m_id, key, index, typed.toStdString());
        });
        connect(remove, &QToolButton::clicked, this,
                [this, key, index] { setRepeatedValue(m_document, m_id, key, index, std::nullopt); });
        addKeyRow(*form, index == 0 ? name : name + " " + QString::number(index + 1),
                  new QLabel(fontMetrics().elidedText(name, Qt::ElideMiddle, 130)), field, remove, nullptr);
        m_keys.push_back(key);
        m_fields.push_back(field);
    }
}

std::vector<std::pair<std::string, std::string>> RepeatedKeysForm::rowsOf(const Entity& entity) const
{
    std::vector<std::pair<std::string, std::string>> rows;
    for (const std::string& key : repeatedKeysOf(m_document.map(), entity)) {
        for (std::string& value : valuesOf(entity, key)) {
            rows.emplace_back(key, std::move(value));
        }
    }
    return rows;
}

bool RepeatedKeysForm::suits(const Entity& entity) const
{
    return entity.id == m_id &&
           std::ranges::equal(rowsOf(entity), m_keys, {}, &std::pair<std::string, std::string>::first);
}

void RepeatedKeysForm::display(const Entity& entity)
{
    auto field = m_fields.begin();
    for (const auto& [key, value] : rowsOf(entity)) {
        (*field)->display(QString::fromStdString(value));
        (*field++)->setCursorPosition(0);
    }
    setVisible(!m_fields.empty());
}

} // namespace brushwalk
