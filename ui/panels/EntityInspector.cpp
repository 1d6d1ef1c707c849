#include "ui/panels/EntityInspector.h"

#include "editor/analysis/Wiring.h"
#include "editor/document/EntityEdits.h"
#include "editor/formats/quake/QuakeLights.h"
#include "editor/tools/Marks.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Instances.h"
#include "ui/panels/ConnectionsForm.h"
#include "ui/panels/DefinedKeysForm.h"
#include "ui/panels/PropertyForm.h"
#include "ui/panels/RepeatedKeysForm.h"
#include "ui/widgets/Theme.h"

#include <QTextDocument>

#include <cmath>
#include <utility>

namespace brushwalk {
namespace {

QStringList faultsOfSpawn(const Document& document, const Entity& spawn)
{
    QStringList faults;
    if (!playerFitsAt(document, spawn.origin())) {
        faults.append(EntityInspector::tr("The player does not fit here: its box overlaps something that blocks it."));
    }
    if (!spawn.name.empty() && std::ranges::count(document.map().spawns(), spawn.name, &Entity::name) > 1) {
        faults.append(EntityInspector::tr("Another spawn has this name. A walk that names it starts at the first."));
    }
    return faults;
}

} // namespace

EntityInspector::EntityInspector(Workspace& workspace)
    : m_workspace(workspace), m_connections(new ConnectionsForm(workspace))
{
    m_name->setObjectName("name");
    m_name->setToolTip(
        tr("Targets and walks refer to it by this name. Entities that share a name are fired together."));
    m_position->setObjectName("position");
    m_position->setToolTip(tr("X, Y and Z in units. A spawn's position is the player's feet."));
    m_yaw->setObjectName("yaw");
    m_yaw->setToolTip(tr("0 looks up the Top view, and positive turns left. A Quake map's angle is this plus 90."));
    m_pitch->setObjectName("pitch");
    m_pitch->setToolTip(tr("Positive looks up. 90 and -90 are a Quake map's angles -1 and -2."));
    m_roll->setObjectName("roll");
    m_roll->setToolTip(tr("Positive leans to the right."));
    m_lightColor->setObjectName("lightColor");
    m_lightColor->setToolTip(tr("The colour of its light. Its strength is the key \"light\"."));
    m_omitted->setToolTip(tr("It stays in the map, but is in neither play nor exports."));
    m_caution->setObjectName("caution");
    m_logicCaution->setObjectName("logicCaution");

    auto* buttons = new QHBoxLayout(m_instanceButtons);
    buttons->setContentsMargins({});
    const auto addButton = [&](const char* command, const QString& text, const QString& toolTip) {
        QToolButton* const button = textButton((std::string(command) + "Button").c_str(), text,
                                               [this, command] { std::ignore = m_workspace.commands.run({command}); });
        button->setToolTip(toolTip);
        buttons->addWidget(button);
    };
    addButton("editInstance", tr("Edit in Place"), tr("Change its file here. Every copy follows."));
    addButton("makeUnique", tr("Make Unique"), tr("Turn this copy into a group that follows no file."));
    buttons->addStretch();

    m_alert->setObjectName("alert");
    m_alert->setForegroundRole(faultRole);
    m_alert->setTextFormat(Qt::PlainText);
    m_alert->setContentsMargins(m_title->contentsMargins());
    m_alert->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_alert->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* top = new QHBoxLayout;
    top->addWidget(m_title);
    top->addWidget(m_alert, 1);
    m_form->addRow(top);
    m_form->addRow(tr("Name"), m_name);
    m_form->addRow(tr("Position"), m_position);
    m_form->addRow(tr("Yaw"), m_yaw);
    m_form->addRow(tr("Pitch"), m_pitch);
    m_form->addRow(tr("Roll"), m_roll);
    m_form->addRow(tr("Colour"), m_lightColor);
    m_form->addRow(m_omitted);
    m_form->addRow(tr("Plays as"), m_binding);
    m_form->addRow(m_instanceButtons);
    m_form->addRow(m_propertySlot);
    m_form->addRow(QString(), m_keyAdder);
    // What comes and goes, or is longer for one class than for another, is below the fields, so that they stay put.
    m_form->addRow(m_caution);
    m_form->addRow(m_logicCaution);
    m_form->addRow(m_connections);
    m_form->addRow(m_help);

    connect(m_name, &TextField::edited, this,
            [this](const QString& name) { rename(m_workspace.document, m_id, name.toStdString()); });
    connect(m_position, &VectorField::edited, this, &EntityInspector::moveTo);
    connect(m_yaw, &NumberField::edited, this, [this](double yaw) { turn(&Facing::yaw, yaw); });
    connect(m_pitch, &NumberField::edited, this, [this](double pitch) { turn(&Facing::pitch, pitch); });
    connect(m_roll, &NumberField::edited, this, [this](double roll) { turn(&Facing::roll, roll); });
    connect(m_lightColor, &ColorField::edited, this,
            [this](Color color) { recolorLight(m_workspace.document, m_id, color); });
    connect(m_omitted, &QCheckBox::clicked, this, &EntityInspector::leaveOut);
    connect(&workspace.session.checks, &CheckRunner::problemsChanged, this, &EntityInspector::displayLogicProblems);
    connect(m_keyAdder, &KeyAdder::named, this, &EntityInspector::addKey);
    connect(&m_workspace.document, &Document::replaced, m_keyAdder, &QLineEdit::clear);
}

void EntityInspector::moveTo(const Vec3& position)
{
    const Result<void> moved = moveEntity(m_workspace.document, m_id, position);
    if (const Entity* entity = m_workspace.document.map().entity(m_id); !moved && entity != nullptr) {
        display(*entity);
        warn({tr("Not moved: %1.").arg(QString::fromStdString(moved.error().what))});
    }
}

void EntityInspector::turn(double Facing::* angle, double degrees)
{
    if (const Entity* entity = m_workspace.document.map().entity(m_id)) {
        Facing facing = facingOf(*entity);
        facing.*angle = std::fmod(degrees, 360);
        turnEntity(m_workspace.document, m_id, facing);
    }
}

void EntityInspector::leaveOut(bool omitted)
{
    editEntities(m_workspace.document, tr("Leave Out"), std::array{m_id},
                 [omitted](Entity& entity) { entity.omitted = omitted; });
}

QWidget* EntityInspector::editorOf(const Entity& entity, const QString& key) const
{
    if (const std::optional<EntityField> field = fieldFor(m_workspace.document.map(), entity, key.toStdString())) {
        return m_fields.at(*field);
    }
    for (const QWidget* form : std::array<const QWidget*, 3>{m_properties, m_definedKeys, m_repeatedKeys}) {
        if (auto* editor = form != nullptr ? form->findChild<QWidget*>(key, Qt::FindDirectChildrenOnly) : nullptr) {
            return editor;
        }
        if (auto* list = form != nullptr ? form->findChild<QComboBox*>(key) : nullptr) {
            return list;
        }
    }
    return nullptr;
}

void EntityInspector::addKey(const QString& key)
{
    Document& document = m_workspace.document;
    if (document.map().entity(m_id) == nullptr) {
        return;
    }
    if (key == "classname") {
        warn({tr("Not added: classname is its class, which is shown above.")});
        return;
    }
    // These fields have other axes than the keys, so the key's value must not be typed into them.
    const Entity& entity = *document.map().entity(m_id);
    const std::optional<EntityField> field = fieldFor(document.map(), entity, key.toStdString());
    if (field == EntityField::Position || field == EntityField::Yaw || field == EntityField::Pitch ||
        (key == "angles" && entity.role() == Role::Spawn)) {
        warn({field == EntityField::Position
                  ? tr("Not added: %1 is its Position, above.").arg(key)
                  : tr("Not added: %1 is its Yaw, above, which is that angle less 90.").arg(key)});
        return;
    }
    if (editorOf(entity, key) == nullptr) {
        if (const Result<void> added = setEntityProperty(document, m_id, key.toStdString(), toJson(std::string()));
            !added) {
            warn({tr("Not added: %1.").arg(QString::fromStdString(added.error().what))});
            return;
        }
    }
    QWidget* const editor = editorOf(*document.map().entity(m_id), key);
    if (editor == nullptr || !editor->isVisibleTo(this) || !editor->isEnabled()) {
        warn({tr("It has the key %1 already, which has no effect as it is set up now.").arg(key)});
        return;
    }
    auto* const part = editor->focusPolicy() == Qt::NoFocus ? editor->findChild<QLineEdit*>() : nullptr;
    (part != nullptr ? part : editor)->setFocus(Qt::TabFocusReason);
}

void EntityInspector::warn(const QStringList& cautions)
{
    m_caution->setText(cautions.join('\n'));
    m_form->setRowVisible(m_caution, !cautions.isEmpty());
    displayAlert();
}

void EntityInspector::displayAlert()
{
    const QString all = (m_caution->text() + '\n' + m_logicCaution->text()).trimmed();
    m_alert->setText(all.isEmpty() ? QString() : tr("See the warning below"));
    m_alert->setToolTip(all.isEmpty() ? QString() : Qt::convertFromPlainText(all, Qt::WhiteSpaceNormal));
}

void EntityInspector::displayFields(const Entity& entity)
{
    const Facing facing = facingOf(entity);
    m_name->display(QString::fromStdString(nameOf(entity)));
    m_position->display(entity.origin());
    m_yaw->display(std::fmod(facing.yaw, 360));
    m_pitch->display(facing.pitch);
    m_roll->display(facing.roll);
    m_lightColor->display(lightColorOf(entity));
    m_omitted->setChecked(entity.omitted);
    for (const auto& [field, widget] : m_fields) {
        m_form->setRowVisible(widget, hasField(m_workspace.document.map(), entity, field));
    }
    m_form->setRowVisible(m_keyAdder, !entity.isContainer());
}

void EntityInspector::display(const Entity& entity)
{
    const Document& document = m_workspace.document;
    if (std::exchange(m_id, entity.id) != entity.id) {
        m_keyAdder->clear();
    }
    m_title->setText(tr("%1  ·  id %2").arg(QString::fromStdString(entity.className)).arg(entity.id));
    m_form->setRowVisible(m_binding, m_binding->display(entity));
    displayFields(entity);
    QStringList faults = entity.role() == Role::Spawn ? faultsOfSpawn(document, entity) : QStringList();
    if (const auto fault = entity.definition().form == Form::Imported
                               ? std::nullopt
                               : wiringFault(document.map(), Names(document.map()), entity)) {
        faults.append(tr("It %1.").arg(QString::fromStdString(*fault)));
    }
    if (const std::string fault = placingFaultOf(document.map(), entity); !fault.empty()) {
        faults.append(tr("It is incomplete: %1.").arg(QString::fromStdString(fault)));
    }
    warn(faults);
    m_form->setRowVisible(m_instanceButtons, entity.isInstance());
    displayLogicProblems();

    displayProperties(entity);
    m_connections->display(entity);
    m_form->setRowVisible(m_connections, entity.role() != Role::WorldPart);
}

void EntityInspector::displayLogicProblems()
{
    QStringList texts;
    for (const MapProblem& problem : m_workspace.session.checks.problems()) {
        if (problem.id == m_id && problem.isOfLogic) {
            texts.append(QString::fromStdString(problem.message));
        }
    }
    m_logicCaution->setText(texts.join('\n'));
    m_form->setRowVisible(m_logicCaution, !texts.isEmpty());
    displayAlert();
}

void EntityInspector::displayProperties(const Entity& entity)
{
    Document& document = m_workspace.document;
    const std::shared_ptr<const Definitions> definitions = definitionsOf(document.map());
    const DefinedClass* const defined = definitions->describing(entity);
    m_help->setText(QString::fromUtf8(defined != nullptr ? defined->description : entity.definition().help));
    m_form->setRowVisible(m_help, !m_help->text().isEmpty());
    if (m_repeatedKeys != nullptr && !m_repeatedKeys->suits(entity)) {
        retire(m_repeatedKeys);
    }
    if (m_repeatedKeys == nullptr) {
        m_repeatedKeys = new RepeatedKeysForm(document, entity);
        m_propertySlot->addWidget(m_repeatedKeys);
    }
    m_repeatedKeys->display(entity);
    if (m_properties != nullptr && (defined != nullptr || !m_properties->suits({entity.id}))) {
        retire(m_properties);
    }
    if (m_definedKeys != nullptr && (defined == nullptr || !m_definedKeys->suits(entity, *defined))) {
        retire(m_definedKeys);
    }
    if (defined != nullptr) {
        if (m_definedKeys == nullptr) {
            m_definedKeys = new DefinedKeysForm(document, m_workspace.tools, entity, {definitions, defined});
            m_propertySlot->insertWidget(0, m_definedKeys);
        }
        m_definedKeys->display();
        m_definedKeys->show();
        return;
    }
    if (m_properties == nullptr) {
        m_properties = new PropertyForm(document, m_workspace.tools, {entity.id});
        m_propertySlot->insertWidget(0, m_properties);
    }
    m_properties->display();
    m_properties->setVisible(!entity.isContainer());
}

} // namespace brushwalk
