#include "ui/panels/EntitiesInspector.h"

#include "editor/document/EntityFields.h"
#include "runtime/base/JsonWriter.h"
#include "ui/panels/PropertyForm.h"

#include <cmath>

namespace brushwalk {

EntitiesInspector::EntitiesInspector(Workspace& workspace) : m_workspace(workspace)
{
    setObjectName("entitiesInspector");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_name->setObjectName("names");
    m_name->setToolTip(tr("Gives them all one name, so that they are fired together."));
    m_position->setObjectName("positions");
    m_position->setToolTip(tr("A number lines them up along that axis. Where it says mixed, each keeps its own."));
    m_yaw->setObjectName("yaws");
    m_yaw->setToolTip(tr("Each turns where it stands."));
    m_omitted->setObjectName("allOmitted");
    m_omitted->setToolTip(tr("They stay in the map, but are in neither play nor exports."));
    m_keyAdder->setObjectName("newSharedKey");
    m_form->addRow(m_title);
    m_form->addRow(tr("Name"), m_name);
    m_form->addRow(tr("Position"), m_position);
    m_form->addRow(tr("Yaw"), m_yaw);
    m_form->addRow(m_omitted);
    m_form->addRow(m_propertySlot);
    m_form->addRow(QString(), m_keyAdder);

    Document& document = workspace.document;
    connect(m_name, &TextField::edited, this,
            [this, &document](const QString& name) { renameAll(document, m_ids, name.toStdString()); });
    connect(m_position, &VectorField::edited, this, [this, &document](const Vec3& position) {
        m_workspace.tools.report(moveEntities(document, m_ids, position));
        displayFields();
    });
    connect(m_yaw, &NumberField::edited, this, [this, &document](double yaw) {
        editEntities(document, tr("Turn"), m_ids, [&](Entity& entity) {
            Facing facing = facingOf(entity);
            facing.yaw = std::fmod(yaw, 360);
            setFacingAsDefined(document.map(), entity, facing);
        });
    });
    connect(m_omitted, &QCheckBox::clicked, this, [this, &document](bool omitted) {
        editEntities(document, tr("Leave Out"), m_ids, [omitted](Entity& entity) { entity.omitted = omitted; });
    });
    connect(m_keyAdder, &KeyAdder::named, this, &EntitiesInspector::addKey);
}

void EntitiesInspector::addKey(const QString& key)
{
    Document& document = m_workspace.document;
    const std::string name = key.toStdString();
    const auto hasOwnField = [&](Id id) { return !hasOneRow(document.map(), *document.map().entity(id), name); };
    if (name == "classname" || std::ranges::any_of(m_ids, hasOwnField)) {
        m_workspace.tools.report(refusal("Not added: " + name + " is edited in a field of its own"));
        return;
    }
    if (m_properties->findChild<QWidget*>(key) == nullptr) {
        m_workspace.tools.report(setEntitiesProperty(document, m_ids, name, [&](const Entity& entity) {
            const std::string* const own = entity.properties.json(name);
            return own != nullptr ? *own : toJson(std::string());
        }));
    }
    if (auto* editor = m_properties->findChild<QWidget*>(key)) {
        editor->setFocus(Qt::TabFocusReason);
    }
}

void EntitiesInspector::displayTitle()
{
    std::map<std::string, int> counts;
    for (const Id id : m_ids) {
        ++counts[m_workspace.document.map().entity(id)->className];
    }
    QStringList parts;
    for (const auto& [className, count] : counts) {
        parts.append(tr("%1 × %2").arg(count).arg(QString::fromStdString(className)));
    }
    m_title->setText(parts.join(", "));
}

void EntitiesInspector::displayFields()
{
    const Map& map = m_workspace.document.map();
    std::vector<const Entity*> entities;
    std::ranges::transform(m_ids, std::back_inserter(entities), [&](Id id) { return map.entity(id); });
    const Entity& first = *entities.front();
    const auto differIn = [&](const auto& valueOf) {
        return std::ranges::any_of(entities, [&](const Entity* each) { return valueOf(*each) != valueOf(first); });
    };
    const auto allHave = [&](EntityField field) {
        return std::ranges::all_of(entities, [&](const Entity* each) { return hasField(map, *each, field); });
    };
    const auto yawOf = [](const Entity& entity) { return std::fmod(facingOf(entity).yaw, 360); };
    m_name->display(QString::fromStdString(nameOf(first)));
    markMixed(m_name, differIn([](const Entity& entity) { return nameOf(entity); }));
    Vec3 position = first.origin();
    for (const Entity* entity : entities) {
        position = sharedParts(position, entity->origin());
    }
    m_position->display(position);
    m_form->setRowVisible(m_position, allHave(EntityField::Position));
    m_yaw->display(differIn(yawOf) ? mixedNumber : yawOf(first));
    m_form->setRowVisible(m_yaw, allHave(EntityField::Yaw));
    m_omitted->setCheckState(first.omitted ? Qt::Checked : Qt::Unchecked);
    markMixed(m_omitted, differIn([](const Entity& entity) { return entity.omitted; }));
    const bool haveKeys = std::ranges::none_of(entities, &Entity::isContainer);
    m_properties->setVisible(haveKeys);
    m_form->setRowVisible(m_keyAdder, haveKeys);
}

void EntitiesInspector::display(const std::vector<Id>& ids)
{
    m_ids = ids;
    if (m_properties != nullptr && !m_properties->suits(ids)) {
        retire(m_properties);
    }
    if (m_properties == nullptr) {
        m_properties = new PropertyForm(m_workspace.document, m_workspace.tools, ids);
        m_propertySlot->addWidget(m_properties);
    }
    displayTitle();
    displayFields();
    m_properties->display();
}

} // namespace brushwalk
