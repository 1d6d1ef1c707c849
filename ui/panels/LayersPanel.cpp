#include "ui/panels/LayersPanel.h"

#include "editor/document/EntityEdits.h"
#include "editor/document/Grouping.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"

#include <QHeaderView>

namespace brushwalk {
namespace {

/// In the columns after the name.
constexpr std::array flags{LayerFlag::Hidden, LayerFlag::Locked, LayerFlag::Omitted};

Id layerOf(const QTreeWidgetItem* item)
{
    return item != nullptr ? item->data(0, Qt::UserRole).value<Id>() : noId;
}

} // namespace

LayersPanel::LayersPanel(Workspace& workspace) : m_document(workspace.document)
{
    m_list->setObjectName("layerList");
    m_list->setHeaderLabels({tr("Layer"), tr("Hide"), tr("Lock"), tr("Omit")});
    m_list->setToolTip(tr("Double click a layer to put new objects in it; F2 renames it.\nAn omitted layer is left out "
                          "of play and export."));
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::EditKeyPressed);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    hintWhileEmpty(*m_list, tr("Add a layer to hide or lock a part of the map, or to leave it out of play."), 1);
    setLayout(listAboveButtons(
        m_list,
        {textButton("addLayer", tr("Add"),
                    [this] {
                        addLayer(m_document);
                        m_list->setCurrentItem(m_list->topLevelItem(m_list->topLevelItemCount() - 1));
                    }),
         textButton("removeLayer", tr("Remove"), [this] { removeLayer(m_document, markedLayer()); }),
         textButton("moveHere", tr("Move Here"), [this] { moveSelectionToLayer(m_document, markedLayer()); })}));
    connect(m_list, &QTreeWidget::itemChanged, this, &LayersPanel::apply);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == 0) {
            setCurrentLayer(m_document, layerOf(item));
        }
    });
    connect(&m_document, &Document::statusChanged, this, &LayersPanel::display);
    display();
}

Id LayersPanel::markedLayer() const
{
    return layerOf(m_list->currentItem());
}

void LayersPanel::display()
{
    const QSignalBlocker silence(m_list);
    std::vector<const Entity*> layers = layersOf(m_document.map());
    layers.insert(layers.begin(), nullptr);
    // Rows are reused, since the edit may have come from one of them.
    while (m_list->topLevelItemCount() > std::ssize(layers)) {
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    }
    for (int row = 0; row < std::ssize(layers); ++row) {
        const Entity* const layer = layers[row];
        const Id id = layer != nullptr ? layer->id : noId;
        if (row == m_list->topLevelItemCount()) {
            m_list->addTopLevelItem(new QTreeWidgetItem);
        }
        QTreeWidgetItem* const item = m_list->topLevelItem(row);
        QFont bold = font();
        bold.setBold(id == m_document.focus().currentLayer);
        item->setFont(0, bold);
        item->setData(0, Qt::UserRole, QVariant::fromValue(id));
        item->setText(0, layer != nullptr ? QString::fromStdString(layer->name) : tr("Default"));
        item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, layer != nullptr));
        for (int column = 1; column <= (layer != nullptr ? 3 : 2); ++column) {
            item->setCheckState(column, layerHas(m_document, id, flags.at(column - 1)) ? Qt::Checked : Qt::Unchecked);
        }
    }
}

void LayersPanel::apply(const QTreeWidgetItem* item, int column)
{
    if (column == 0) {
        rename(m_document, layerOf(item), item->text(0).toStdString());
    } else {
        setLayerFlag(m_document, layerOf(item), flags.at(column - 1), item->checkState(column) == Qt::Checked);
    }
}

} // namespace brushwalk
