#include "ui/panels/EntityInspector.h"

#include "editor/analysis/Wiring.h"
#include "editor/document/EntityEdits.h"
#include "editor/tools/Marks.h"
#include "ui/panels/DefinedKeysForm.h"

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

/// The edit that outdates a form may have come from one of its own fields.
template <typename Form>
void retire(Form*& form)
{
    Form* const outdated = std::exchange(form, nullptr);
    outdated->setParent(nullptr);
    outdated->deleteLater();
}

} // namespace

template <typename Change>
void EntityInspector::edit(const QString& name, const Change& change)
{
    if (const Entity* original = m_workspace.document.map().entity(m_id)) {
        Entity entity = *original;
        change(entity);
        MapChange changed;
        changed.put(std::move(entity));
        m_workspace.document.edit(name, changed);
    }
}

EntityInspector::EntityInspector(Workspace& workspace) : m_workspace(workspace)
{
    m_name->setObjectName("name");
    m_name->setToolTip(tr("Targets and walks know it by this. Entities that share a name are fired together."));
    m_position->setObjectName("position");
    m_position->setToolTip(tr("X, Y and Z in units. A spawn's position is the player's feet."));
    m_yaw->setObjectName("yaw");
    m_yaw->setToolTip(tr("0 looks along -Z, and positive turns left."));
    m_omitted->setToolTip(tr("It stays in the map, but is in neither play nor exports."));
    m_caution->setObjectName("caution");

    m_form->addRow(m_title);
    m_form->addRow(m_help);
    m_form->addRow(tr("Name"), m_name);
    m_form->addRow(tr("Position"), m_position);
    m_form->addRow(tr("Yaw"), m_yaw);
    m_form->addRow(m_omitted);
    m_form->addRow(m_caution);
    m_form->addRow(m_propertySlot);

    connect(m_name, &TextField::edited, this,
            [this](const QString& name) { rename(m_workspace.document, m_id, name.toStdString()); });
    connect(m_position, &VectorField::edited, this, &EntityInspector::moveTo);
    connect(m_yaw, &NumberField::edited, this,
            [this](double yaw) { edit(tr("Turn"), [&](Entity& entity) { entity.yaw = std::fmod(yaw, 360); }); });
    connect(m_omitted, &QCheckBox::clicked, this,
            [this](bool omitted) { edit(tr("Leave Out"), [&](Entity& entity) { entity.omitted = omitted; }); });
}

void EntityInspector::moveTo(const Vec3& position)
{
    if (Bounds::world().contains(position)) {
        edit(tr("Move"), [&](Entity& entity) { entity.position = position; });
    } else if (const Entity* entity = m_workspace.document.map().entity(m_id)) {
        display(*entity);
        warn({tr("Not moved: the world ends %1 units from the origin.").arg(worldLimit)});
    }
}

void EntityInspector::warn(const QStringList& cautions)
{
    m_caution->setText(cautions.join('\n'));
    m_form->setRowVisible(m_caution, !cautions.isEmpty());
}

void EntityInspector::display(const Entity& entity)
{
    const Document& document = m_workspace.document;
    const bool isMarker = document.map().markerBounds(entity).has_value();
    m_id = entity.id;
    m_title->setText(tr("%1  ·  id %2").arg(QString::fromStdString(entity.className)).arg(entity.id));
    m_name->display(QString::fromStdString(entity.name));
    m_position->display(entity.origin());
    m_yaw->display(std::fmod(entity.yaw, 360));
    m_omitted->setChecked(entity.omitted);
    m_form->setRowVisible(m_position, isMarker);
    m_form->setRowVisible(m_yaw, isMarker);
    QStringList faults = entity.role() == Role::Spawn ? faultsOfSpawn(document, entity) : QStringList();
    if (const auto fault = entity.definition().form == Form::Imported
                               ? std::nullopt
                               : wiringFault(document.map(), Names(document.map()), entity)) {
        faults.append(tr("It %1.").arg(QString::fromStdString(*fault)));
    }
    warn(faults);

    displayProperties(entity);
}

void EntityInspector::displayProperties(const Entity& entity)
{
    Document& document = m_workspace.document;
    const std::shared_ptr<const Definitions> definitions = definitionsOf(document.map());
    const DefinedClass* const defined = definitions->describing(entity);
    m_help->setText(QString::fromUtf8(defined != nullptr ? defined->description : entity.definition().help));
    m_form->setRowVisible(m_help, !m_help->text().isEmpty());
    if (m_properties != nullptr && (defined != nullptr || !m_properties->suits(entity))) {
        retire(m_properties);
    }
    if (m_definedKeys != nullptr && (defined == nullptr || !m_definedKeys->suits(entity, *defined))) {
        retire(m_definedKeys);
    }
    if (defined != nullptr) {
        if (m_definedKeys == nullptr) {
            m_definedKeys = new DefinedKeysForm(document, entity, {definitions, defined});
            m_propertySlot->addWidget(m_definedKeys);
        }
        m_definedKeys->display();
        m_definedKeys->show();
        return;
    }
    if (m_properties == nullptr) {
        m_properties = new PropertyForm(document, entity);
        m_propertySlot->addWidget(m_properties);
    }
    m_properties->display();
    m_properties->setVisible(!entity.isContainer());
}

} // namespace brushwalk
