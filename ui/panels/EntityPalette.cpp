#include "ui/panels/EntityPalette.h"

#include "ui/Theme.h"
#include "ui/views/ViewInput.h"

#include <QMimeData>

namespace brushwalk {

EntityPalette::EntityPalette(ToolBox& tools)
{
    setObjectName("entityPalette");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setDragDropMode(DragOnly);
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBePoint() || definition.canBeBrushes()) {
            addItem(new QListWidgetItem(swatch(definition.color), QString::fromUtf8(definition.name)));
            item(count() - 1)->setToolTip(QString::fromUtf8(definition.help) + tr("\nDrag it into a view."));
        }
    }
    connect(this, &QListWidget::itemClicked, this,
            [&tools](const QListWidgetItem* clicked) { tools.setPlacing(clicked->text().toStdString()); });
    connect(&tools, &ToolBox::feedbackChanged, this, [this, &tools] {
        if (tools.placing().empty() && state() == NoState) {
            clearSelection();
        }
    });
}

QMimeData* EntityPalette::mimeData(const QList<QListWidgetItem*>& items) const
{
    auto* carried = new QMimeData;
    carried->setData(entityMimeType, items.first()->text().toUtf8());
    return carried;
}

} // namespace brushwalk
