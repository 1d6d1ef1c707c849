#pragma once

#include "ui/Workspace.h"
#include "ui/panels/Fields.h"

namespace brushwalk {

/// The name, place and properties of one entity.
class EntityInspector : public QWidget {
    Q_OBJECT

public:
    explicit EntityInspector(Workspace& workspace);
    void display(const Entity& entity);

private:
    template <typename Change>
    void edit(const QString& name, const Change& change);

    Workspace& m_workspace;
    Id m_id = noId;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    TextField* m_name = new TextField;
    VectorField* m_position = new VectorField(worldLimit);
    NumberField* m_yaw = new NumberField(-360, 360, "°");
    QCheckBox* m_omitted = new QCheckBox(tr("Leave out of play and export"));
    QLabel* m_misfit = remark(tr("The player does not fit here: its box overlaps something that blocks it."));
    QLabel* m_properties = remark();
};

} // namespace brushwalk
