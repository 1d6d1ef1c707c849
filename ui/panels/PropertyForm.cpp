#include "ui/panels/PropertyForm.h"

#include "editor/document/EntityEdits.h"
#include "editor/document/EntityFields.h"
#include "editor/document/ModelEdits.h"
#include "editor/formats/quake/QuakeLights.h"
#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "ui/panels/KeyRows.h"
#include "ui/panels/LookFields.h"
#include "ui/panels/NeedsField.h"
#include "ui/panels/PointListField.h"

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

} // namespace

PropertyForm::PropertyForm(Document& document, ToolBox& tools, const Entity& entity)
    : m_document(document), m_tools(tools), m_id(entity.id), m_className(entity.className),
      m_ownKeys(ownKeysOf(document.map(), entity)), m_freeKeys(freeKeysOf(entity))
{
    m_form->setContentsMargins({});
    for (const PropertyKey& key : m_ownKeys) {
        addRow(std::string(key.name), &key);
    }
    for (const std::string& name : m_freeKeys) {
        addRow(name, nullptr);
    }
}

std::vector<std::string> PropertyForm::freeKeysOf(const Entity& entity) const
{
    const Map& map = m_document.map();
    std::vector<std::string> names;
    // An imported light's strength has a row even while it is left to the game's default.
    if (isImportedLight(map, entity) && !entity.properties.contains("_light") && hasOneRow(map, entity, "light")) {
        names.emplace_back("light");
    }
    for (const KeyValues::Entry& entry : entity.properties.entries()) {
        if (std::ranges::count(m_ownKeys, entry.key, &PropertyKey::name) == 0 &&
            (names.empty() || names.front() != entry.key) && hasOneRow(map, entity, entry.key)) {
            names.push_back(entry.key);
        }
    }
    return names;
}

bool PropertyForm::suits(const Entity& entity) const
{
    return entity.id == m_id && entity.className == m_className &&
           ownKeysOf(m_document.map(), entity).size() == m_ownKeys.size() && freeKeysOf(entity) == m_freeKeys;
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
        return {field, [field, name](const Entity&, const Properties& given) { field->display(given.number(name)); }};
    }
    case Type::Offset:
    case Type::Local: {
        auto* field =
            new VectorField(key.type == Type::Local ? VectorField::Kind::Extents : VectorField::Kind::Coordinates);
        connect(field, &VectorField::edited, this, [setValue](const Vec3& vector) { setValue(vector); });
        return {field, [field, name](const Entity&, const Properties& given) { field->display(given.vector(name)); }};
    }
    case Type::Switch: {
        auto* field = new QCheckBox;
        connect(field, &QCheckBox::clicked, this, [setValue](bool on) { setValue(on); });
        return {field, [field, name](const Entity&, const Properties& given) { field->setChecked(given.isOn(name)); }};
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
        auto* field =
            new AssetField(entityClassNamed(m_className).isSound() ? AssetField::Kind::Sound : AssetField::Kind::Model);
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
            return setEntityProperty(m_document, m_id, name,
                                     needs.empty() ? std::nullopt : std::optional(needsJson(needs)));
        });
        return {field, [field](const Entity&, const Properties& given) { field->display(given.needs()); }};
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
        return entity.id != m_id && (!aims || entity.position) ? entity.targetName() : "";
    };
    auto* field = new NameField(
        m_document, m_tools, QString::fromStdString(name), nameIn,
        [this, name](const std::string& target) { return setEntityProperty(m_document, m_id, name, toJson(target)); });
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
    return {field, [field, name, withRadii](const Entity&, const Properties& given) {
                std::vector<Sphere> points = withRadii ? given.spheres(name) : std::vector<Sphere>();
                for (const Vec3& point : withRadii ? std::vector<Vec3>() : given.path(name)) {
                    points.push_back({point});
                }
                field->display(points);
            }};
}

/// A value that is not text stays JSON, for as long as what is typed is JSON.
PropertyForm::Editor PropertyForm::makeFreeEditor(const std::string& name)
{
    if (name == "target" || name == "killtarget") {
        return makeTargetEditor(name);
    }
    auto* field = new TextField;
    connect(field, &TextField::edited, this, [this, name](const QString& typed) {
        const Entity* const entity = m_document.map().entity(m_id);
        const Result<std::string> json =
            readingFile({}, [&] { return JsonDocument(typed.toStdString()).root().toText(); });
        const bool wasJson = entity != nullptr && entity->properties.contains(name) && !entity->properties.text(name);
        set(name, json && wasJson ? *json : toJson(typed.toStdString()));
    });
    return {field, [field, name](const Entity& entity, const Properties&) {
                const std::string* const json = entity.properties.json(name);
                field->setPlaceholderText(json == nullptr ? tr("the game's default") : QString());
                field->display(
                    QString::fromStdString(json != nullptr ? entity.properties.text(name).value_or(*json) : ""));
                field->setCursorPosition(0);
            }};
}

void PropertyForm::set(const std::string& name, const Result<std::optional<std::string>>& json)
{
    const bool refits = entityClassNamed(m_className).takesModel() && (name == "model" || name == "fit");
    const Result<void> done = json ? (refits ? setModelProperty : setEntityProperty)(m_document, m_id, name, *json)
                                   : std::unexpected(json.error());
    if (const auto row = std::ranges::find(m_rows, name, &Row::name); !done && row != m_rows.end()) {
        display();
        warn(*row, tr("Not changed: %1.").arg(QString::fromStdString(done.error().what)));
    }
}

void PropertyForm::warn(const Row& row, const QString& text)
{
    row.caution->setText(text);
    m_form->setRowVisible(row.caution, !text.isEmpty());
}

void PropertyForm::display()
{
    const Map& map = m_document.map();
    const Entity* const entity = map.entity(m_id);
    if (entity == nullptr || !suits(*entity)) {
        return;
    }
    const Bounds brushes = map.boundsOfMembers(m_id);
    const Properties given(*entity, brushes.isNone() ? Vec3{0} : brushes.size());
    for (const Row& row : m_rows) {
        const bool matters = row.key == nullptr || given.matters(*row.key);
        const bool stated = entity->properties.contains(row.name);
        m_form->setRowVisible(row.label, matters);
        setBold(row.label, stated && row.key != nullptr);
        row.reset->setVisible(stated && matters);
        row.editor.display(*entity, given);
        warn(row, row.key != nullptr ? faultOf(*entity, row.name) : QString());
    }
}

} // namespace brushwalk
