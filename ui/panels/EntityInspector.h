#pragma once

#include "ui/Workspace.h"
#include "ui/panels/PropertyForm.h"

namespace brushwalk {

class DefinedKeysForm;

/// The name, place and properties of one entity.
class EntityInspector : public QWidget {
    Q_OBJECT

public:
    explicit EntityInspector(Workspace& workspace);
    void display(const Entity& entity);

private:
    template <typename Change>
    void edit(const QString& name, const Change& change);
    void displayProperties(const Entity& entity);
    void moveTo(const Vec3& position);
    void warn(const QStringList& cautions);

    Workspace& m_workspace;
    Id m_id = noId;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    TextField* m_name = new TextField;
    VectorField* m_position = new VectorField;
    NumberField* m_yaw = new NumberField("°", 15);
    QCheckBox* m_omitted = new QCheckBox(tr("Leave out of play and export"));
    QLabel* m_caution = caution();
    QLabel* m_help = remark();
    QVBoxLayout* m_propertySlot = new QVBoxLayout;
    // Only one of the two is there at a time.
    PropertyForm* m_properties = nullptr;
    DefinedKeysForm* m_definedKeys = nullptr;
};

} // namespace brushwalk
