#include "ui/materials/MaterialsPanel.h"

#include "editor/document/Selecting.h"
#include "editor/formats/AssetAccess.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "ui/materials/NameLines.h"
#include "ui/materials/ReplaceDialog.h"
#include "ui/materials/Thumbnails.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Theme.h"

#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace brushwalk {
namespace {

constexpr int leastTilePixels = 68;
constexpr int tileMargin = 3;

/// Its tiles grow to fill its width.
class TileList : public QListView {
public:
    int tileWidth() const
    {
        const int room = std::max(viewport()->width() - 1, leastTilePixels);
        return room / (room / leastTilePixels);
    }

protected:
    void updateGeometries() override
    {
        QListView::updateGeometries();
        verticalScrollBar()->setSingleStep(leastTilePixels / 3);
    }
};

class Tile : public QStyledItemDelegate {
public:
    Tile(const Workspace& workspace, const MaterialModel& model, TileList* list)
        : QStyledItemDelegate(list), m_tools(workspace.tools), m_model(model), m_list(list),
          m_thumbnails(new Thumbnails(workspace.materials, this))
    {
        connect(m_thumbnails, &Thumbnails::arrived, list->viewport(), qOverload<>(&QWidget::update));
    }

    /// As tall as the whole name needs: any part that was left out might be what tells it from its neighbour.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QFontMetrics metrics(fontFor(option));
        const int side = m_list->tileWidth();
        return {side, side + static_cast<int>(linesOf(index, metrics).size()) * metrics.height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const MaterialModel::Row& row = m_model.rowAt(index);
        const bool isCurrent = equalIgnoringCase(m_model.asInMap(row.name), m_tools.bench().material);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setBrush(isCurrent ? option.palette.highlight() : option.palette.button());
            painter->drawRoundedRect(option.rect, 3, 3);
        }
        const int side = option.rect.width() - 2 * tileMargin;
        const QRect picture(option.rect.topLeft() + QPoint(tileMargin, tileMargin), QSize(side, side));
        m_thumbnails->paint(*painter, picture, row.name);
        if (m_model.usesOf(row.name) > 0) {
            painter->setPen(QColor(20, 22, 28));
            painter->setBrush(QColor(240, 148, 56));
            painter->drawEllipse(QPointF(picture.topRight()) + QPointF(-5, 6), 3.5, 3.5);
        }
        painter->setFont(fontFor(option));
        const QColor ink = option.palette.color(row.isMissing ? faultRole : QPalette::Text);
        painter->setPen(isCurrent ? option.palette.highlightedText().color() : ink);
        const QFontMetrics metrics = painter->fontMetrics();
        QRect place(option.rect.x(), picture.bottom() + 2, option.rect.width(), metrics.height());
        for (const QString& line : linesOf(index, metrics)) {
            painter->drawText(place, Qt::AlignCenter | Qt::TextSingleLine, line);
            place.translate(0, metrics.height());
        }
        painter->restore();
    }

private:
    static QFont fontFor(const QStyleOptionViewItem& option)
    {
        QFont font = option.font;
        font.setPointSizeF(font.pointSizeF() * 0.88);
        return font;
    }

    QStringList linesOf(const QModelIndex& index, const QFontMetrics& metrics) const
    {
        return nameLines(m_model.rowAt(index).label, metrics, m_list->tileWidth() - tileMargin);
    }

    const ToolBox& m_tools;
    const MaterialModel& m_model;
    TileList* m_list;
    Thumbnails* m_thumbnails;
};

/// The entry of the map's look that the source was found for; empty for one that the map brings in another way.
std::filesystem::path entryFor(const Map& map, const std::filesystem::path& source)
{
    const std::vector<std::filesystem::path>& listed = map.look().textures;
    const auto found = std::ranges::find_if(listed, [&](const std::filesystem::path& entry) {
        return entry == source || findFile(entry, map.folder) == source;
    });
    return found == listed.end() ? std::filesystem::path() : *found;
}

void addSource(Workspace& workspace, const std::filesystem::path& source)
{
    allowAssets(workspace.document.map().folder, std::array{source});
    addTextureSource(workspace.document, source);
    const MaterialLibrary& library = workspace.materials.library();
    const auto count = std::ranges::count(library.entries(), source, &MaterialLibrary::Entry::source);
    const std::vector<Problem> warnings = library.warnings();
    const auto fault = std::ranges::find(warnings, source.string(), &Problem::file);
    emit workspace.message(QString::fromStdString(
        fault != warnings.end() ? fault->text()
                                : source.filename().string() + " gives " + counted(count, "material", "materials")));
}

} // namespace

MaterialsPanel::MaterialsPanel(Workspace& workspace) : m_workspace(workspace)
{
    m_search->setObjectName("materialSearch");
    m_search->setPlaceholderText(tr("Search materials"));
    m_search->setClearButtonEnabled(true);
    m_inUse->setObjectName("materialsInUse");
    m_inUse->setToolTip(tr("Only what the map uses, with the missing ones first."));
    m_inUse->setFocusPolicy(Qt::TabFocus);
    m_remark->setAlignment(Qt::AlignCenter);
    auto* searchRow = new QHBoxLayout;
    searchRow->addWidget(m_search);
    searchRow->addWidget(m_inUse);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(3);
    layout->addLayout(searchRow);
    layout->addWidget(makeList(), 1);
    layout->addLayout(makeSourceRow());
    (new QVBoxLayout(m_list->viewport()))->addWidget(m_remark);

    connect(m_search, &QLineEdit::textChanged, this, &MaterialsPanel::filter);
    connect(m_search, &QLineEdit::returnPressed, m_search, &QWidget::clearFocus);
    connect(m_inUse, &QCheckBox::toggled, this, &MaterialsPanel::filter);
    connect(m_search, &QLineEdit::textChanged, m_list, &QListView::scrollToTop);
    connect(m_inUse, &QCheckBox::toggled, m_list, &QListView::scrollToTop);
    connect(m_sources, &QComboBox::activated, m_list, &QListView::scrollToTop);
    m_counting.setSingleShot(true);
    m_counting.setInterval(200);
    connect(&m_counting, &QTimer::timeout, this, &MaterialsPanel::recount);
    connect(&workspace.document, &Document::statusChanged, &m_counting, qOverload<>(&QTimer::start));
    connect(&workspace.document, &Document::selectionChanged, this, &MaterialsPanel::followSelection);
    connect(&workspace.materials, &LiveMaterials::changed, this, &MaterialsPanel::listSources);
    connect(&workspace.materials, &LiveMaterials::changed, &m_counting, qOverload<>(&QTimer::start));
    connect(&workspace.tools, &ToolBox::materialChanged, m_list->viewport(), qOverload<>(&QWidget::update));
    listSources();
}

QWidget* MaterialsPanel::makeList()
{
    auto* tiles = new TileList;
    m_list = tiles;
    m_list->setObjectName("materialList");
    m_list->setModel(m_model);
    m_list->setItemDelegate(new Tile(m_workspace, *m_model, tiles));
    m_list->setFlow(QListView::LeftToRight);
    m_list->setWrapping(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this, &MaterialsPanel::showMenu);
    connect(m_list, &QListView::clicked, this, [this](const QModelIndex& index) {
        const std::string material = m_model->asInMap(m_model->rowAt(index).name);
        commitFocusedField();
        m_workspace.tools.applyMaterial(material);
    });
    return m_list;
}

QLayout* MaterialsPanel::makeSourceRow()
{
    m_sources->setObjectName("materialSources");
    m_sources->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_sources->setFocusPolicy(Qt::TabFocus);
    connect(m_sources, &QComboBox::activated, this, &MaterialsPanel::filter);
    QToolButton* const add = rowButton("add", tr("Add a source: a folder of images, a WAD or a TXL"));
    add->setObjectName("addSource");
    auto* kinds = new QMenu(add);
    kinds->addAction(tr("&Folder of Images…"), this, [this] { askForTextureFolder(m_workspace, this); });
    kinds->addAction(tr("&WAD or TXL…"), this, [this] { askForTextureFile(m_workspace, this); });
    connect(add, &QToolButton::clicked, kinds, [add, kinds] { kinds->popup(add->mapToGlobal(add->rect().center())); });
    m_remove->setObjectName("removeSource");
    connect(m_remove, &QToolButton::clicked, this, [this] {
        removeTextureSource(m_workspace.document, entryFor(m_workspace.document.map(), *chosenSource()));
    });
    QToolButton* const replace = rowButton("replace", tr("Replace one material with another"));
    connect(replace, &QToolButton::clicked, this, [this] { askToReplaceMaterial(m_workspace, this); });
    auto* row = new QHBoxLayout;
    row->addWidget(m_sources, 1);
    row->addWidget(add);
    row->addWidget(m_remove);
    row->addWidget(replace);
    return row;
}

void MaterialsPanel::showEvent(QShowEvent* /*event*/)
{
    recount();
}

void MaterialsPanel::listSources()
{
    std::map<std::filesystem::path, int> counts;
    for (const MaterialLibrary::Entry& entry : m_workspace.materials.library().entries()) {
        ++counts[entry.source];
    }
    const QVariant chosen = m_sources->currentData();
    m_sources->clear();
    m_sources->addItem(tr("All sources"));
    for (const std::filesystem::path& source : textureSourcesOf(m_workspace.document.map())) {
        std::error_code error;
        const QString holds = std::filesystem::exists(source, error) ? QString::number(counts[source]) : tr("missing");
        m_sources->addItem(QString("%1 (%2)").arg(toQString(source.filename()), holds), toQString(source));
        m_sources->setItemData(m_sources->count() - 1, plainToolTip(toQString(source)), Qt::ToolTipRole);
    }
    m_sources->addItem(tr("Built in"), QString(""));
    m_sources->setCurrentIndex(chosen.isValid() ? std::max(0, m_sources->findData(chosen)) : 0);
    filter();
}

std::optional<std::filesystem::path> MaterialsPanel::chosenSource() const
{
    const QVariant chosen = m_sources->currentData();
    return chosen.isValid() ? std::optional(toPath(chosen.toString())) : std::nullopt;
}

void MaterialsPanel::filter()
{
    const std::filesystem::path source = chosenSource().value_or("");
    m_remove->setEnabled(!source.empty() && !entryFor(m_workspace.document.map(), source).empty());
    m_remove->setToolTip(m_remove->isEnabled() || source.empty()
                             ? tr("Remove the selected source from the map")
                             : tr("This source comes with the worldspawn's \"wad\" key, or lies beside the map"));
    m_model->setFilter({m_search->text(), chosenSource(), m_inUse->isChecked()});
    m_remark->setText(m_model->rowCount() == 0 ? tr("No material matches.") : QString());
    m_remark->setVisible(m_model->rowCount() == 0);
}

void MaterialsPanel::recount()
{
    if (isVisible()) {
        m_model->recount();
        filter();
    }
}

void MaterialsPanel::followSelection()
{
    const Document& document = m_workspace.document;
    if (document.focus().faces.size() == 1) {
        m_list->scrollTo(m_model->indexOf(faceAt(document.map(), *document.focus().faces.begin()).material));
    }
}

void MaterialsPanel::showMenu(const QPoint& position)
{
    const QModelIndex index = m_list->indexAt(position);
    if (!index.isValid()) {
        return;
    }
    const std::string material = m_model->asInMap(m_model->rowAt(index).name);
    Document& document = m_workspace.document;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Select Its &Faces"), menu, [&document, material] { selectFacesWith(document, material); });
    menu->addAction(tr("Select Its &Brushes"), menu, [&document, material] { selectByMaterial(document, material); });
    menu->addAction(tr("&Replace It…"), menu, [this, material] { askToReplaceMaterial(m_workspace, this, material); });
    for (QAction* action : menu->actions()) {
        action->setEnabled(m_model->usesOf(material) > 0);
    }
    menu->addAction(tr("Make It &Current"), menu, [this, material] { m_workspace.tools.setMaterial(material); });
    menu->popup(m_list->viewport()->mapToGlobal(position));
}

void askForTextureFolder(Workspace& workspace, QWidget* parent)
{
    const QString folder = QFileDialog::getExistingDirectory(parent, MaterialsPanel::tr("Add a Folder of Images"),
                                                             toQString(workspace.document.map().folder));
    if (!folder.isEmpty()) {
        addSource(workspace, toPath(QDir::cleanPath(folder)));
    }
}

void askForTextureFile(Workspace& workspace, QWidget* parent)
{
    if (const auto file =
            askFileToOpen(parent, MaterialsPanel::tr("Add a Texture Library"), workspace.document.map().folder,
                          MaterialsPanel::tr("Texture libraries (*.wad *.WAD *.txl *.TXL *.pak *.PAK *.pk3 *.PK3)"))) {
        addSource(workspace, *file);
    }
}

} // namespace brushwalk
