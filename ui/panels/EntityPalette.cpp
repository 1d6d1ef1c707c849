#include "ui/panels/EntityPalette.h"

#include "editor/formats/fgd/Definitions.h"
#include "ui/DefinedClasses.h"
#include "ui/Dialogs.h"
#include "ui/Theme.h"
#include "ui/views/ViewInput.h"

#include <QMimeData>

#include <utility>

namespace brushwalk {

EntityPalette::EntityPalette(ToolBox& tools)
{
    setObjectName("entityPalette");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setDragDropMode(DragOnly);
    const Document& document = tools.bench().document;
    list(document.map());
    connect(&document, &Document::statusChanged, this, [this, &document] { list(document.map()); });
    connect(this, &QListWidget::itemClicked, this,
            [&tools](const QListWidgetItem* clicked) { useClass(tools, clicked->text().toStdString()); });
    connect(&tools, &ToolBox::feedbackChanged, this, [this, &tools] {
        if (tools.placing().empty() && state() == NoState) {
            clearSelection();
        }
    });
}

void EntityPalette::list(const Map& map)
{
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    if (std::exchange(m_listed, definitions) == definitions) {
        return;
    }
    clear();
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBePoint() || definition.canBeBrushes()) {
            addItem(new QListWidgetItem(swatch(definition.color), QString::fromUtf8(definition.name)));
            item(count() - 1)->setToolTip(QString::fromUtf8(definition.help) + tr("\nDrag it into a view."));
        }
    }
    const auto addHeading = [this](const QString& text) {
        auto* heading = new QListWidgetItem(text, this);
        QFont bold = font();
        bold.setBold(true);
        heading->setFont(bold);
        heading->setFlags(Qt::NoItemFlags);
        return heading;
    };
    for (const Problem& failure : definitions->failures) {
        addHeading(tr("%1 cannot be read").arg(toQString(std::filesystem::path(failure.file).filename())))
            ->setToolTip(plainToolTip(QString::fromStdString(failure.text())));
    }
    for (const bool ofBrushes : {false, true}) {
        std::vector<const DefinedClass*> classes = definitions->offered();
        std::erase_if(classes,
                      [&](const auto* each) { return (each->kind == DefinedClass::Kind::Brushes) != ofBrushes; });
        if (!classes.empty()) {
            addHeading(ofBrushes ? tr("Defined, for brushes") : tr("Defined points"));
        }
        for (const DefinedClass* defined : classes) {
            auto* row = new QListWidgetItem(swatch(defined->shownColor()), QString::fromStdString(defined->name), this);
            row->setToolTip(plainToolTip(QString::fromStdString(defined->description) +
                                         (ofBrushes ? tr("\nSelect brushes, and click it to give them this class.")
                                                    : tr("\nDrag it into a view."))));
            row->setFlags(row->flags().setFlag(Qt::ItemIsDragEnabled, !ofBrushes));
        }
    }
}

QMimeData* EntityPalette::mimeData(const QList<QListWidgetItem*>& items) const
{
    auto* carried = new QMimeData;
    carried->setData(entityMimeType, items.first()->text().toUtf8());
    return carried;
}

} // namespace brushwalk
