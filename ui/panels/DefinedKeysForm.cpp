#include "ui/panels/DefinedKeysForm.h"

#include "editor/document/EntityEdits.h"
#include "editor/document/EntityFields.h"
#include "editor/formats/quake/QuakeLexer.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "ui/panels/KeyRows.h"
#include "ui/panels/NameField.h"

namespace brushwalk {
namespace {

using DefinedType = DefinedKey::Type;

constexpr int widestLabel = 130;
constexpr int widestFlag = 170;

std::uint32_t bitsOf(const std::optional<std::string>& value)
{
    const double number = parseNumber(value.value_or("")).value_or(0);
    return std::abs(number) <= UINT32_MAX ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number)) : 0;
}

QString markup(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped().replace("\\n", "<br>");
}

QString toolTipOf(const DefinedKey& key)
{
    const QString fallback =
        key.fallback.empty() ? QString() : DefinedKeysForm::tr(" The default is %1.").arg(markup(key.fallback));
    return DefinedKeysForm::tr("<p><b>%1</b></p>%2<p>Saved as <code>%3</code>.%4</p>")
        .arg(markup(key.label.empty() ? key.name : key.label),
             key.help.empty() ? "" : "<p>" + markup(key.help) + "</p>", markup(key.name), fallback);
}

} // namespace

DefinedKeysForm::DefinedKeysForm(Document& document, ToolBox& tools, const Entity& entity,
                                 std::shared_ptr<const DefinedClass> defined)
    : m_document(document), m_tools(tools), m_id(entity.id), m_defined(std::move(defined))
{
    m_form->setContentsMargins({});
    for (const DefinedKey& key : keysOf(entity)) {
        addRow(key);
    }
}

std::vector<DefinedKey> DefinedKeysForm::keysOf(const Entity& entity) const
{
    std::vector<DefinedKey> keys = m_defined->keys;
    const std::vector<KeyValues::Entry>& given = entity.properties.entries();
    // A definition names a key in any letter case, and the row is that of the key as the entity spells it.
    for (DefinedKey& key : keys) {
        const auto spelt =
            std::ranges::find_if(given, [&](const auto& entry) { return equalIgnoringCase(entry.key, key.name); });
        key.name = spelt != given.end() && !entity.properties.contains(key.name) ? spelt->key : key.name;
    }
    std::ranges::stable_partition(keys, [](const DefinedKey& key) { return key.type != DefinedType::Flags; });
    for (const KeyValues::Entry& entry : given) {
        if (std::ranges::count(keys, entry.key, &DefinedKey::name) == 0) {
            keys.push_back({entry.key});
        }
    }
    const Map& map = m_document.map();
    std::erase_if(keys, [&](const DefinedKey& key) {
        // Turning it adds whichever of these its class is defined with.
        const bool comesWithATurn = (key.name == "angles" || key.name == "mangle") &&
                                    !entity.properties.contains(key.name) && hasField(map, entity, EntityField::Yaw);
        return comesWithATurn || !hasOneRow(map, entity, key.name);
    });
    return keys;
}

bool DefinedKeysForm::suits(const Entity& entity, const DefinedClass& defined) const
{
    return entity.id == m_id && &defined == m_defined.get() &&
           std::ranges::equal(keysOf(entity), m_rows, {}, &DefinedKey::name,
                              [](const Row& row) { return row.key.name; });
}

void DefinedKeysForm::addRow(const DefinedKey& key)
{
    const QString name = QString::fromStdString(key.name);
    // The Inspector has a Name of its own.
    const QString label = key.label.empty() || key.label == "Name" ? name : QString::fromStdString(key.label);
    const bool hasOptions = !key.options.empty();
    const Row row{key, new QLabel(fontMetrics().elidedText(label, Qt::ElideRight, widestLabel)),
                  m_defined->key(key.name) != nullptr ? rowButton("reset", tr("Back to the default"))
                                                      : rowButton("delete", tr("Remove this key")),
                  caution(),
                  !hasOptions ? (key.namesTarget() ? makeTargetEditor(key) : makeTextEditor(key))
                              : (key.type == DefinedType::Flags ? makeFlagsEditor(key) : makeChoiceEditor(key))};
    row.editor.widget->setToolTip(toolTipOf(key));
    connect(row.reset, &QToolButton::clicked, this, [this, saved = key.name] { set(saved, std::nullopt); });
    addKeyRow(*m_form, name, row.label, row.editor.widget, row.reset, row.caution);
    m_rows.push_back(row);
}

DefinedKeysForm::Editor DefinedKeysForm::makeTextEditor(const DefinedKey& key)
{
    auto* field = new TextField;
    field->setPlaceholderText(QString::fromStdString(key.fallback));
    connect(field, &TextField::edited, this, [this, key](const QString& typed) {
        // Games read every number as a real one, whatever their definitions say.
        const bool isNumeric = key.type == DefinedType::Integer || key.type == DefinedType::Real;
        const std::string value = (isNumeric ? typed.trimmed() : typed).toStdString();
        if (value.empty() && m_defined->key(key.name) != nullptr) {
            set(key.name, std::nullopt);
        } else if (isNumeric && !parseNumber(value)) {
            warn(key.name, tr("Not changed: %1 is not a number.").arg(QString::fromStdString(inQuotes(value))));
        } else {
            set(key.name, value);
        }
    });
    return {field, [field](const std::optional<std::string>& value) {
                field->display(QString::fromStdString(value.value_or("")));
                field->setCursorPosition(0);
            }};
}

DefinedKeysForm::Editor DefinedKeysForm::makeTargetEditor(const DefinedKey& key)
{
    // The setter does not refer to the form, which its own edit may retire.
    auto* field = new NameField(
        m_document, m_tools, QString::fromStdString(key.name),
        [id = m_id](const Entity& entity) { return entity.id != id ? entity.targetName() : ""; },
        [&document = m_document, id = m_id, name = key.name](const std::string& target) {
            return setEntityProperty(document, id, name, target.empty() ? std::nullopt : std::optional(toJson(target)));
        });
    return {field, [field](const std::optional<std::string>& value) { field->display(value.value_or("")); }};
}

DefinedKeysForm::Editor DefinedKeysForm::makeChoiceEditor(const DefinedKey& key)
{
    auto* field = new ChoiceField({});
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const DefinedKey::Option& option : key.options) {
        field->addItem(QString::fromStdString(option.label.empty() ? option.value : option.label),
                       QString::fromStdString(option.value));
    }
    connect(field, &QComboBox::activated, this,
            [this, field, name = key.name] { set(name, field->currentData().toString().toStdString()); });
    return {field, [field, fallback = key.fallback](const std::optional<std::string>& value) {
                const QString shown = QString::fromStdString(value.value_or(fallback));
                if (field->findData(shown) < 0 && !shown.isEmpty()) {
                    field->addItem(shown, shown);
                }
                field->setCurrentIndex(field->findData(shown));
            }};
}

DefinedKeysForm::Editor DefinedKeysForm::makeFlagsEditor(const DefinedKey& key)
{
    auto* field = new QWidget;
    auto* column = new QVBoxLayout(field);
    column->setContentsMargins({});
    column->setSpacing(2);
    std::vector<std::pair<std::uint32_t, QCheckBox*>> boxes;
    for (const DefinedKey::Option& option : key.options) {
        const std::uint32_t bit = option.bit();
        if (bit == 0) {
            continue;
        }
        const QString label = QString::fromStdString(option.label.empty() ? option.value : option.label);
        auto* box = new QCheckBox(fontMetrics().elidedText(label, Qt::ElideRight, widestFlag).replace('&', "&&"));
        box->setObjectName(QString("%1 %2").arg(QString::fromStdString(key.name)).arg(bit));
        box->setToolTip(
            QString("<p>%1 (%2)</p>%3").arg(label.toHtmlEscaped(), QString::number(bit), markup(option.help)));
        connect(box, &QCheckBox::clicked, this, [this, bit, name = key.name](bool ticked) {
            const std::uint32_t bits = bitsOf(valueOf(name));
            set(name, std::to_string(ticked ? bits | bit : bits & ~bit));
        });
        column->addWidget(box);
        boxes.emplace_back(bit, box);
    }
    return {field, [boxes](const std::optional<std::string>& value) {
                for (const auto& [bit, box] : boxes) {
                    box->setChecked((bitsOf(value) & bit) == bit);
                }
            }};
}

std::optional<std::string> DefinedKeysForm::valueOf(const std::string& name) const
{
    const Entity* const entity = m_document.map().entity(m_id);
    const std::string* const json = entity != nullptr ? entity->properties.json(name) : nullptr;
    return json != nullptr ? std::optional(entity->properties.text(name).value_or(*json)) : std::nullopt;
}

void DefinedKeysForm::set(const std::string& name, const std::optional<std::string>& value)
{
    const Result<void> done =
        setEntityProperty(m_document, m_id, name, value ? std::optional(toJson(*value)) : std::nullopt);
    if (!done) {
        warn(name, tr("Not changed: %1.").arg(QString::fromStdString(done.error().what)));
    }
}

void DefinedKeysForm::warn(const std::string& name, const QString& text)
{
    display();
    for (const Row& row : m_rows) {
        if (row.key.name == name) {
            row.caution->setText(text);
            m_form->setRowVisible(row.caution, true);
        }
    }
}

void DefinedKeysForm::display()
{
    for (const Row& row : m_rows) {
        const std::optional<std::string> value = valueOf(row.key.name);
        setBold(row.label, value && m_defined->key(row.key.name) != nullptr);
        row.reset->setVisible(value.has_value());
        row.editor.display(value);
        m_form->setRowVisible(row.caution, false);
    }
}

} // namespace brushwalk
