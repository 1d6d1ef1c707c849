#include "ui/panels/InspectorPanel.h"

#include "editor/document/EntityEdits.h"

namespace brushwalk {
namespace {

void collectTabStops(const QLayout& layout, QWidgetList& stops)
{
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* const item = layout.itemAt(index);
        QWidget* const widget = item->widget();
        if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr) {
            stops.append(widget);
        } else if (const QLayout* inner = widget != nullptr ? widget->layout() : item->layout()) {
            collectTabStops(*inner, stops);
        }
    }
}

} // namespace

InspectorPanel::InspectorPanel(Workspace& workspace)
    : m_workspace(workspace), m_document(workspace.document), m_entity(new EntityInspector(workspace)),
      m_entities(new EntitiesInspector(workspace)), m_brushes(new BrushInspector(workspace)),
      m_faces(new FaceInspector(workspace))
{
    m_hint->setText(tr("Select a brush to set its flags or to make it a door, a platform or a trigger; or select "
                       "entities to set them up. Ctrl+click selects several, and Shift+click a face to texture."));
    m_hint->setContentsMargins(8, 8, 8, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_hint);
    layout->addWidget(m_entity);
    layout->addWidget(m_entities);
    layout->addWidget(m_brushes);
    layout->addWidget(m_faces);
    layout->addStretch();
    m_later.setSingleShot(true);
    connect(&m_later, &QTimer::timeout, this, &InspectorPanel::display);
    connect(&m_document, &Document::changed, this, [this](const Touched& touched) {
        // Looking at every selected face would add to the stall of a large edit.
        constexpr std::size_t mostAtOnce = 5000;
        constexpr int laterMilliseconds = 300;
        // And reading every property of many entities would slow each step of a drag.
        constexpr std::size_t mostEntitiesAtOnce = 200;
        const std::size_t count = std::min(touched.ids.size(), m_document.selection().size());
        if (count > mostAtOnce || (count > mostEntitiesAtOnce && m_workspace.tools.isPressed())) {
            m_later.start(laterMilliseconds);
        } else {
            display();
        }
    });
    connect(&m_document, &Document::selectionChanged, this, &InspectorPanel::display);
    connect(&workspace.materials, &LiveMaterials::changed, this, &InspectorPanel::display);
    display();
}

/// Qt goes by the order in which fields were made, and forms are made anew for each entity.
bool InspectorPanel::focusNextPrevChild(bool next)
{
    QWidgetList stops;
    collectTabStops(*layout(), stops);
    for (qsizetype index = 1; index < stops.size(); ++index) {
        setTabOrder(stops[index - 1], stops[index]);
    }
    return QWidget::focusNextPrevChild(next);
}

void InspectorPanel::display()
{
    m_later.stop();
    const std::vector<const Entity*> entities = entitiesIn(m_document.map(), m_document.selection());
    const std::vector<const Brush*> brushes = brushesIn(m_document.map(), m_document.selection());
    const std::vector<Id> inHand = entitiesInHand(m_document);
    const bool isMany = inHand.size() > 1;
    const Entity* const entity =
        isMany ? nullptr : (entities.size() == 1 ? entities.front() : entityInHand(m_document));
    const FaceSelection& faces = m_document.focus().faces;
    m_hint->setVisible(m_document.selection().empty() && faces.empty());
    if (isMany) {
        m_entities->display(inHand);
    }
    if (entity != nullptr) {
        m_entity->display(*entity);
    }
    const std::vector<const Patch*> patches = patchesIn(m_document.map(), m_document.selection());
    if (!brushes.empty()) {
        m_brushes->display(brushes);
    } else if (!faces.empty()) {
        m_faces->display(faces);
    } else if (!patches.empty()) {
        m_faces->display(patches);
    }
    m_entity->setVisible(entity != nullptr);
    m_entities->setVisible(isMany);
    m_brushes->setVisible(!brushes.empty());
    m_faces->setVisible(brushes.empty() && (!faces.empty() || !patches.empty()));
}

} // namespace brushwalk
