#include "ui/panels/PropertyForm.h"

#include "editor/document/EntityFields.h"
#include "editor/document/ModelEdits.h"
#include "editor/formats/quake/QuakeLights.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "ui/panels/KeyRows.h"
#include "ui/panels/LookFields.h"
#include "ui/panels/NeedsField.h"
#include "ui/panels/PointListField.h"
#include "ui/panels/WiringField.h"

namespace brushwalk {
namespace {

using Type = PropertyKey::Type;

QString faultOf(const Entity& entity, const std::string& name)
{
    const std::string* const given = entity.properties.json(name);
    if (given == nullptr) {
        return {};
    }
    if (const Result<Entity> sound = withProperty(entity, name, *given); !sound) {
        return PropertyForm::tr("The default is in use: %1.").arg(QString::fromStdString(sound.error().what));
    }
    return {};
}

/// Whether one field can edit both.
bool isAlike(const PropertyKey& a, const PropertyKey& b)
{
    // A sound and a prefab are both a `file`.
    return a.name == b.name && (a.type != Type::File || a.help == b.help) && a.type == b.type && a.unit == b.unit &&
           std::ranges::is_permutation(a.choices, b.choices);
}

/// Equal for values that mean the same, such as a default and its like.
std::string valueOf(const Properties& given, const PropertyKey& key)
{
    switch (key.type) {
    case Type::Number:
    case Type::Count:
        return toJson(given.number(key.name));
    case Type::Offset:
    case Type::Local:
    case Type::Color:
        return toJson(given.vector(key.name));
    case Type::Choice:
        return given.text(key.name);
    default:
        return given.json(key.name);
    }
}

} // namespace

PropertyForm::PropertyForm(Document& document, ToolBox& tools, std::vector<Id> entities)
    : m_document(document), m_tools(tools), m_ids(std::move(entities)),
      m_className(document.map().entity(m_ids.front())->className), m_ownKeys(sharedKeys()), m_freeKeys(freeKeys())
{
    m_form->setContentsMargins({});
    for (const PropertyKey* key : m_ownKeys) {
        addRow(std::string(key->name), key);
    }
    for (const std::string& name : m_freeKeys) {
        addRow(name, nullptr);
    }
}

std::vector<const PropertyKey*> PropertyForm::sharedKeys() const
{
    const Map& map = m_document.map();
    std::vector<const PropertyKey*> keys;
    for (const PropertyKey& key : ownKeysOf(map, *map.entity(m_ids.front()))) {
        keys.push_back(&key);
    }
    for (const Id id : m_ids) {
        std::erase_if(keys, [own = ownKeysOf(map, *map.entity(id))](const PropertyKey* key) {
            return std::ranges::none_of(own, [&](const PropertyKey& other) { return isAlike(*key, other); });
        });
    }
    return keys;
}

std::vector<std::string> PropertyForm::freeKeys() const
{
    const Map& map = m_document.map();
    std::vector<std::string> names;
    const auto add = [&](const Entity& entity, const std::string& name) {
        if (std::ranges::count(names, name) == 0 && hasOneRow(map, entity, name)) {
            names.push_back(name);
        }
    };
    std::set<std::string_view> defined;
    for (const Id id : m_ids) {
        const Entity& entity = *map.entity(id);
        // A light's strength has a row even while it is left to the game's default.
        if (isImportedLight(map, entity) && !entity.properties.contains("_light")) {
            add(entity, "light");
        }
        for (const KeyValues::Entry& entry : entity.properties.entries()) {
            add(entity, entry.key);
        }
        std::ranges::transform(ownKeysOf(map, entity), std::inserter(defined, defined.end()), &PropertyKey::name);
    }
    std::erase_if(names, [&](const std::string& name) { return defined.contains(name); });
    return names;
}

bool PropertyForm::suits(const std::vector<Id>& entities) const
{
    const Map& map = m_document.map();
    return entities == m_ids && std::ranges::all_of(m_ids, [&](Id id) { return map.entity(id) != nullptr; }) &&
           map.entity(m_ids.front())->className == m_className && sharedKeys() == m_ownKeys && freeKeys() == m_freeKeys;
}

void PropertyForm::addRow(const std::string& name, const PropertyKey* key)
{
    const QString saved = QString::fromStdString(name);
    const Row row{name,
                  key,
                  new QLabel(key != nullptr ? QString::fromUtf8(key->label)
                                            : fontMetrics().elidedText(saved, Qt::ElideMiddle, 130)),
                  key != nullptr ? rowButton("reset", tr("Back to the default"))
                                 : rowButton("delete", tr("Remove this key")),
                  caution(),
                  key != nullptr ? makeEditor(*key) : makeFreeEditor(name)};
    row.editor.widget->setToolTip(
        tr("<p>%1</p><p>Saved as <code>%2</code>.</p>")
            .arg(key != nullptr ? QString::fromUtf8(key->help) : tr("Kept as it is typed."), saved.toHtmlEscaped()));
    connect(row.reset, &QToolButton::clicked, this, [this, name] { set(name, std::nullopt); });
    // Room for it in bold, so that the fields beside it do not move when it is given a value.
    QFont bold = row.label->font();
    bold.setBold(true);
    row.label->setMinimumWidth(QFontMetrics(bold).horizontalAdvance(row.label->text()) + 2);
    addKeyRow(*m_form, saved, row.label, row.editor.widget, row.reset, row.caution);
    m_rows.push_back(row);
}

PropertyForm::Editor PropertyForm::makeEditor(const PropertyKey& key)
{
    const std::string name(key.name);
    const auto setValue = [this, name](const auto& value) { set(name, toJson(value)); };
    const auto setText = [setValue](const QString& text) { setValue(text.toStdString()); };
    switch (key.type) {
    case Type::Number:
    case Type::Count: {
        auto* field = new NumberField(QString::fromUtf8(key.unit));
        connect(field, &NumberField::edited, this, [setValue](double number) { setValue(number); });
        return {field, [field, name](const Entity&, const Properties& given) { field->display(given.number(name)); },
                [field](std::span<const Properties>) { field->display(mixedNumber); }};
    }
    case Type::Offset:
    case Type::Local:
        return makeVectorEditor(key);
    case Type::Wiring:
        return makeWiringEditor();
    case Type::Switch: {
        auto* field = new FlagBox;
        connect(field, &QCheckBox::clicked, this, [setValue](bool on) { setValue(on); });
        return {field, [field, name](const Entity&, const Properties& given) {
                    field->setCheckState(given.isOn(name) ? Qt::Checked : Qt::Unchecked);
                }};
    }
    case Type::Choice: {
        auto* field = new ChoiceField(key.choices);
        connect(field, &QComboBox::textActivated, this, setText);
        return {field, [field, name](const Entity&, const Properties& given) {
                    field->setCurrentText(QString::fromStdString(given.text(name)));
                }};
    }
    case Type::Text: {
        auto* field = new TextField;
        connect(field, &TextField::edited, this, setText);
        return {field, [field, name](const Entity&, const Properties& given) {
                    field->display(QString::fromStdString(given.text(name)));
                }};
    }
    case Type::Mask: {
        auto* field = new MaskField;
        connect(field, &MaskField::maskEdited, this, [this, name](std::optional<std::uint32_t> bits) {
            set(name, bits ? Result<std::optional<std::string>>(toJson(*bits)) : refusal(MaskField::advice));
        });
        return {field, [field, name](const Entity&, const Properties& given) { field->display(given.mask(name)); }};
    }
    case Type::Color: {
        auto* field = new ColorField;
        connect(field, &ColorField::edited, this, [setValue](Color color) { setValue(color); });
        return {field, [field, name](const Entity&, const Properties& given) {
                    const glm::u8vec3 bytes = glm::round(given.vector(name));
                    field->display({bytes.x, bytes.y, bytes.z});
                }};
    }
    case Type::File: {
        using enum AssetField::Kind;
        const EntityClass& definition = entityClassNamed(m_className);
        auto* field = new AssetField(definition.isSound() ? Sound : (definition.isInstance() ? Prefab : Model));
        connect(field, &AssetField::edited, this,
                [setValue](const std::filesystem::path& path) { setValue(path.string()); });
        return {field, [this, field, name](const Entity&, const Properties& given) {
                    field->display(given.text(name), m_document.map().folder);
                }};
    }
    case Type::Target:
        return makeTargetEditor(name);
    case Type::Needs: {
        auto* field = new NeedsField(m_document, m_tools, [this, name](const std::vector<Need>& needs) {
            return setEntitiesProperty(m_document, m_ids, name, [&](const Entity&) {
                return needs.empty() ? std::nullopt : std::optional(needsJson(needs));
            });
        });
        return {field, [field](const Entity&, const Properties& given) { field->display(given.needs()); },
                [field](std::span<const Properties>) { field->display({}); }};
    }
    case Type::Connections:
        return makeFreeEditor(name);
    case Type::Path:
    case Type::Spheres:
        break;
    }
    return makeListEditor(key);
}

PropertyForm::Editor PropertyForm::makeTargetEditor(const std::string& name)
{
    // A teleporter and a push aim at a point.
    const Behaviour own = entityClassNamed(m_className).behaviour;
    const auto nameIn = [this, aims = own == Behaviour::Teleporter || own == Behaviour::Push](const Entity& entity) {
        return !std::ranges::binary_search(m_ids, entity.id) && (!aims || entity.position) ? entity.targetName() : "";
    };
    auto* field = new NameField(
        m_document, m_tools, QString::fromStdString(name), nameIn, [this, name](const std::string& target) {
            return setEntitiesProperty(m_document, m_ids, name, [&](const Entity&) { return toJson(target); });
        });
    return {field, [field, name](const Entity& entity, const Properties&) {
                field->display(entity.properties.text(name).value_or(""));
            }};
}

PropertyForm::Editor PropertyForm::makeListEditor(const PropertyKey& key)
{
    const std::string name(key.name);
    const bool withRadii = key.type == Type::Spheres;
    auto* field = new PointListField(withRadii);
    connect(field, &PointListField::edited, this, [this, name, withRadii](const std::vector<Sphere>& points) {
        set(name, jsonArray(points, [&](const Sphere& point) {
                return withRadii ? JsonObject().add("center", point.center).add("radius", point.radius).text()
                                 : toJson(point.center);
            }));
    });
    return {field,
            [field, name, withRadii](const Entity&, const Properties& given) {
                std::vector<Sphere> points = withRadii ? given.spheres(name) : std::vector<Sphere>();
                for (const Vec3& point : withRadii ? std::vector<Vec3>() : given.path(name)) {
                    points.push_back({point});
                }
                field->display(points);
            },
            [field](std::span<const Properties>) { field->display({}); }};
}

/// A value that is not text stays JSON, for as long as what is typed is JSON.
PropertyForm::Editor PropertyForm::makeFreeEditor(const std::string& name)
{
    if (name == "target" || name == "killtarget") {
        return makeTargetEditor(name);
    }
    auto* field = new TextField;
    connect(field, &TextField::edited, this, [this, name](const QString& typed) {
        const Result<std::string> json =
            readingFile({}, [&] { return JsonDocument(typed.toStdString()).root().toText(); });
        setEach(name, [&](const Entity& entity) {
            const bool wasJson = entity.properties.contains(name) && !entity.properties.text(name);
            return json && wasJson ? *json : toJson(typed.toStdString());
        });
    });
    return {field, [field, name](const Entity& entity, const Properties&) {
                const std::string* const json = entity.properties.json(name);
                field->setPlaceholderText(json == nullptr ? tr("the game's default") : QString());
                field->display(
                    QString::fromStdString(json != nullptr ? entity.properties.text(name).value_or(*json) : ""));
            }};
}

PropertyForm::Editor PropertyForm::makeVectorEditor(const PropertyKey& key)
{
    const std::string name(key.name);
    auto* field =
        new VectorField(key.type == Type::Local ? VectorField::Kind::Extents : VectorField::Kind::Coordinates);
    connect(field, &VectorField::edited, this, [this, name](const Vec3& vector) {
        setEach(name,
                [&](const Entity& entity) { return toJson(filledFrom(vector, propertiesOf(entity).vector(name))); });
    });
    return {field, [field, name](const Entity&, const Properties& given) { field->display(given.vector(name)); },
            [field, name](std::span<const Properties> all) {
                Vec3 shared = all.front().vector(name);
                for (const Properties& given : all) {
                    shared = sharedParts(shared, given.vector(name));
                }
                field->display(shared);
            }};
}

PropertyForm::Editor PropertyForm::makeWiringEditor()
{
    auto* field = new WiringField(m_document, m_tools, [this](const std::string& inner, const std::string& outer) {
        return setEntitiesProperty(m_document, m_ids, "wiring", [&](const Entity& entity) {
            Renames wiring = Properties(entity).wiring();
            wiring[inner] = outer;
            std::erase_if(wiring, [](const auto& entry) { return entry.second.empty(); });
            return wiring.empty() ? std::nullopt : std::optional(wiringJson(wiring));
        });
    });
    return {field, [this, field](const Entity&, const Properties&) { field->display(m_ids); },
            [](std::span<const Properties>) {}};
}

void PropertyForm::set(const std::string& name, const Result<std::optional<std::string>>& json)
{
    if (!json) {
        report(name, std::unexpected(json.error()));
    } else if ((name == "model" || name == "fit") && entityClassNamed(m_className).takesModel()) {
        report(name, setModelProperty(m_document, m_ids, name, *json));
    } else {
        setEach(name, [&](const Entity&) { return *json; });
    }
}

void PropertyForm::setEach(const std::string& name, const ValueFor& valueFor)
{
    report(name, setEntitiesProperty(m_document, m_ids, name, valueFor));
}

void PropertyForm::report(const std::string& name, const Result<void>& done)
{
    if (const auto row = std::ranges::find(m_rows, name, &Row::name); !done && row != m_rows.end()) {
        display();
        warn(*row, tr("Not changed: %1.").arg(QString::fromStdString(done.error().what)));
    }
}

Properties PropertyForm::propertiesOf(const Entity& entity) const
{
    const Bounds brushes = m_document.map().boundsOfMembers(entity.id);
    return Properties(entity, brushes.isNone() ? Vec3{0} : brushes.size());
}

void PropertyForm::warn(const Row& row, const QString& text)
{
    row.caution->setText(text);
    m_form->setRowVisible(row.caution, !text.isEmpty());
}

void PropertyForm::display()
{
    if (!suits(m_ids)) {
        return;
    }
    std::vector<const Entity*> entities;
    std::vector<Properties> all;
    all.reserve(m_ids.size());
    for (const Id id : m_ids) {
        all.push_back(propertiesOf(*entities.emplace_back(m_document.map().entity(id))));
    }
    for (const Row& row : m_rows) {
        bool matters = false;
        bool stated = false;
        std::set<std::string> values;
        for (std::size_t index = 0; index < entities.size(); ++index) {
            const Entity& entity = *entities[index];
            const std::string* const json = entity.properties.json(row.name);
            const PropertyKey* const key = row.key != nullptr ? entity.definition().key(row.name) : nullptr;
            matters = matters || key == nullptr || all[index].matters(*key);
            stated = stated || json != nullptr;
            if (values.size() < 2 && entities.size() > 1) {
                values.insert(key != nullptr ? valueOf(all[index], *key) : (json != nullptr ? *json : ""));
            }
        }
        const bool mixed = values.size() > 1;
        // A row that has no effect is greyed and not hidden, so that those below it stay under the mouse.
        row.label->setEnabled(matters);
        row.editor.widget->setEnabled(matters);
        QFont font = row.label->font();
        font.setBold(stated && row.key != nullptr);
        font.setItalic(mixed);
        row.label->setFont(font);
        row.reset->setVisible(stated && matters);
        row.editor.display(*entities.front(), all.front());
        if (!row.editor.displayMixed) {
            markMixed(row.editor.widget, mixed);
        } else if (mixed) {
            row.editor.displayMixed(all);
        }
        const bool isList = row.key != nullptr && (row.key->type == Type::Needs || row.key->type == Type::Path ||
                                                   row.key->type == Type::Spheres);
        const QString fault = row.key != nullptr ? faultOf(*entities.front(), row.name) : QString();
        warn(row, mixed && isList ? tr("Mixed. A list entered here replaces each one's own.") : fault);
    }
}

} // namespace brushwalk
