#pragma once

#include "ui/panels/KeyRows.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

class PropertyForm;

/// The fields that several entities share. An edit goes to them all, as one undo step.
class EntitiesInspector : public QWidget {
    Q_OBJECT

public:
    explicit EntitiesInspector(Workspace& workspace);
    /// By rising id.
    void display(const std::vector<Id>& ids);

private:
    void displayTitle();
    void displayFields();
    void addKey(const QString& key);

    Workspace& m_workspace;
    std::vector<Id> m_ids;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    TextField* m_name = new TextField;
    VectorField* m_position = new VectorField;
    NumberField* m_yaw = new NumberField("°", 15);
    QCheckBox* m_omitted = new FlagBox(tr("Leave out of play and export"));
    QVBoxLayout* m_propertySlot = new QVBoxLayout;
    KeyAdder* m_keyAdder = new KeyAdder;
    PropertyForm* m_properties = nullptr;
};

} // namespace brushwalk
