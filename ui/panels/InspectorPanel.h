#pragma once

#include "ui/materials/FaceInspector.h"
#include "ui/panels/BrushInspector.h"
#include "ui/panels/EntitiesInspector.h"
#include "ui/panels/EntityInspector.h"

#include <QTimer>

namespace brushwalk {

/// Shows the inspectors that fit the selection.
class InspectorPanel : public QWidget {
    Q_OBJECT

public:
    explicit InspectorPanel(Workspace& workspace);

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void display();

    const Workspace& m_workspace;
    const Document& m_document;
    QLabel* m_hint = remark();
    EntityInspector* m_entity;
    EntitiesInspector* m_entities;
    BrushInspector* m_brushes;
    FaceInspector* m_faces;
    QTimer m_later;
};

} // namespace brushwalk
