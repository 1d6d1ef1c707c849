#include "ui/panels/EntityPalette.h"

#include "editor/formats/fgd/Definitions.h"
#include "editor/tools/UseClass.h"
#include "ui/views/ViewInput.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Theme.h"

#include <QListWidget>
#include <QMimeData>

#include <memory>
#include <utility>

namespace brushwalk {
namespace {

/// The class's own line of help, which is searched along with its name.
constexpr int helpRole = Qt::UserRole;

class EntityPalette : public QListWidget {
public:
    explicit EntityPalette(ToolBox& tools);
    void search(const QString& text);

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    /// Our own classes, and then those of the map's definitions.
    void list(const Map& map);

    std::shared_ptr<const Definitions> m_listed;
    QString m_searched;
    QLabel* m_noMatch =
        remark(tr("No class matches. Ladders, water and lava are contents of a brush, in the Inspector."));
};

EntityPalette::EntityPalette(ToolBox& tools)
{
    setObjectName("entityPalette");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setDragDropMode(DragOnly);
    m_noMatch->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(viewport()))->addWidget(m_noMatch);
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
            item(count() - 1)->setData(helpRole, QString::fromUtf8(definition.help));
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
            row->setData(helpRole, QString::fromStdString(defined->description));
        }
    }
    search(m_searched);
}

void EntityPalette::search(const QString& text)
{
    m_searched = text.trimmed();
    bool anyShown = false;
    for (int row = 0; row < count(); ++row) {
        const QVariant help = item(row)->data(helpRole);
        const bool shown =
            m_searched.isEmpty() ||
            (help.isValid() && (item(row)->text() + '\n' + help.toString()).contains(m_searched, Qt::CaseInsensitive));
        setRowHidden(row, !shown);
        anyShown = anyShown || shown;
    }
    m_noMatch->setHidden(anyShown);
}

QMimeData* EntityPalette::mimeData(const QList<QListWidgetItem*>& items) const
{
    auto* carried = new QMimeData;
    carried->setData(entityMimeType, items.first()->text().toUtf8());
    return carried;
}

} // namespace

QWidget* makeEntityPalette(ToolBox& tools)
{
    auto* palette = new EntityPalette(tools);
    auto* field = new QLineEdit;
    field->setObjectName("entitySearch");
    field->setPlaceholderText(QLineEdit::tr("Search classes"));
    field->setToolTip(QLineEdit::tr("Searches class names and descriptions."));
    field->setClearButtonEnabled(true);
    QObject::connect(field, &QLineEdit::textChanged, palette, &EntityPalette::search);
    auto* panel = new QWidget;
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(field);
    layout->addWidget(palette);
    return panel;
}

} // namespace brushwalk
