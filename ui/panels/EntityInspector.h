#pragma once

#include "editor/document/EntityFields.h"
#include "runtime/map/Facing.h"
#include "ui/panels/GameField.h"
#include "ui/panels/KeyRows.h"
#include "ui/panels/LookFields.h"
#include "ui/widgets/WrappingLabel.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

class ConnectionsForm;
class DefinedKeysForm;
class PropertyForm;
class RepeatedKeysForm;

/// The name, place and properties of one entity.
class EntityInspector : public QWidget {
    Q_OBJECT

public:
    explicit EntityInspector(Workspace& workspace);
    void display(const Entity& entity);

private:
    void displayFields(const Entity& entity);
    void displayProperties(const Entity& entity);
    /// What the checks have found in its connections and needs.
    void displayLogicProblems();
    /// Says beside the title that there are cautions, which may be out of sight.
    void displayAlert();
    void moveTo(const Vec3& position);
    void turn(double Facing::* angle, double degrees);
    void leaveOut(bool omitted);
    /// Gives the focus to the key's value, whether or not the key is new.
    void addKey(const QString& key);
    /// Null for a key that has none.
    QWidget* editorOf(const Entity& entity, const QString& key) const;
    void warn(const QStringList& cautions);

    Workspace& m_workspace;
    Id m_id = noId;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    QLabel* m_alert = new QLabel;
    BindingField* m_binding = new BindingField(m_workspace.document);
    TextField* m_name = new TextField;
    VectorField* m_position = new VectorField;
    NumberField* m_yaw = new NumberField("°", 15);
    NumberField* m_pitch = new NumberField("°", 15);
    NumberField* m_roll = new NumberField("°", 15);
    ColorField* m_lightColor = new ColorField;
    std::map<EntityField, QWidget*> m_fields{{EntityField::Name, m_name}, {EntityField::Position, m_position},
                                             {EntityField::Yaw, m_yaw},   {EntityField::Pitch, m_pitch},
                                             {EntityField::Roll, m_roll}, {EntityField::LightColor, m_lightColor}};
    QCheckBox* m_omitted = new QCheckBox(tr("Leave out of play and export"));
    QLabel* m_caution = caution();
    QLabel* m_help = new WrappingLabel;
    QVBoxLayout* m_propertySlot = new QVBoxLayout;
    KeyAdder* m_keyAdder = new KeyAdder;
    ConnectionsForm* m_connections;
    QLabel* m_logicCaution = caution();
    QWidget* m_instanceButtons = new QWidget;
    RepeatedKeysForm* m_repeatedKeys = nullptr;
    // Only one of the two is there at a time.
    PropertyForm* m_properties = nullptr;
    DefinedKeysForm* m_definedKeys = nullptr;
};

} // namespace brushwalk
