#include "ui/panels/PrefabsPanel.h"

#include "editor/document/Clipboard.h"
#include "editor/formats/Backups.h"
#include "editor/formats/DataFolder.h"
#include "runtime/base/Text.h"
#include "runtime/map/Project.h"
#include "runtime/storage/AtomicFile.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EmptyHint.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Theme.h"

#include <QDir>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>

namespace brushwalk {
namespace {

constexpr int prefabPixels = 64;

/// New prefabs go into the first.
QList<QDir> prefabFolders(const Map& map)
{
    QList<QDir> folders{QDir(dataFolder() / "prefabs")};
    if (map.project() && !map.project()->prefabs.empty()) {
        folders.prepend(QDir(map.project()->prefabs));
    }
    return folders;
}

QString pathOf(const QListWidgetItem& item)
{
    return item.data(Qt::UserRole).toString();
}

QString textIn(const QString& path)
{
    return QString::fromStdString(readTextFile(toPath(path)).value_or(""));
}

/// The faces seen from above a corner, the furthest first.
QIcon thumbnailOf(const Map& map)
{
    const Orientation axes = Orientation::fromAngles(35, -28);
    const Bounds bounds = pastedBounds(map);
    std::multimap<double, std::pair<QPolygonF, QColor>> faces;
    for (const auto& [id, brush] : map.brushes()) {
        const ConvexSolid* const solid = brush->shape.solid();
        for (std::size_t side = 0; solid != nullptr && side < solid->sides().size(); ++side) {
            const Vec3& normal = solid->sides()[side].plane.normal;
            QPolygonF outline;
            for (const Vec3& corner : solid->polygonOf(solid->sides()[side])) {
                const Vec3 offset = (corner - bounds.center()) / glm::length(bounds.size());
                outline.append({0.5 + glm::dot(offset, axes.right), 0.5 - glm::dot(offset, axes.up)});
            }
            if (glm::dot(normal, axes.forward) < 0) {
                const int darkness = static_cast<int>(135 - 40 * normal.y + 20 * normal.x);
                faces.emplace(-glm::dot(solid->bounds().center(), axes.forward),
                              std::pair(outline, toQColor(lookOf(map, *brush).color).darker(darkness)));
            }
        }
    }
    QPixmap picture(2 * prefabPixels, 2 * prefabPixels);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(picture.width(), picture.height());
    painter.setPen(QPen(QColor(20, 22, 28), 0));
    for (const auto& [depth, face] : faces) {
        painter.setBrush(face.second);
        painter.drawPolygon(face.first);
    }
    painter.end();
    return faces.empty() ? icon("spawn") : QIcon(picture);
}

class PrefabList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override
    {
        auto* carried = new QMimeData;
        carried->setText(textIn(pathOf(*items.first())));
        return carried;
    }
};

} // namespace

PrefabsPanel::PrefabsPanel(Workspace& workspace) : m_workspace(workspace), m_list(new PrefabList)
{
    m_list->setObjectName("prefabList");
    m_list->setToolTip(tr("Drag a prefab into a view, or double click to paste it where the mouse last was."));
    m_list->setViewMode(QListView::IconMode);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setMovement(QListView::Static);
    m_list->setIconSize({prefabPixels, prefabPixels});
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setFocusPolicy(Qt::NoFocus);
    hintWhileEmpty(*m_list, tr("Select something that you will want again, and press Save Selection. It can then be "
                               "dragged into any map."));
    setLayout(listAboveButtons(m_list, {textButton("savePrefab", tr("Save Selection…"), [this] { saveSelection(); }),
                                        textButton("removePrefab", tr("Delete"), [this] { removeMarked(); })}));
    connect(m_list, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        m_workspace.pasteText(textIn(pathOf(*item)), pathOf(*item), m_workspace.tools.lastPointer());
    });
    connect(&workspace.session.project, &ProjectFiles::changed, this, [this, shown = QList<QDir>()]() mutable {
        if (const QList<QDir> folders = prefabFolders(m_workspace.document.map());
            std::exchange(shown, folders) != folders && isVisible()) {
            display();
        }
    });
}

void PrefabsPanel::showEvent(QShowEvent* /*event*/)
{
    display();
}

void PrefabsPanel::display()
{
    m_list->clear();
    QFileInfoList files;
    for (const QDir& folder : prefabFolders(m_workspace.document.map())) {
        files += folder.entryInfoList({"*.bwmap", "*.map"}, QDir::Files, QDir::Name);
    }
    for (const QFileInfo& file : files) {
        const Result<Map> map = parsePasted(textIn(file.filePath()).toStdString(), file.fileName().toStdString());
        auto* item = new QListWidgetItem(map ? thumbnailOf(*map) : icon("delete"), file.completeBaseName());
        item->setData(Qt::UserRole, file.filePath());
        item->setToolTip(map ? file.filePath() : QString::fromStdString(map.error().text()));
        m_list->addItem(item);
    }
}

void PrefabsPanel::saveSelection()
{
    const Document& document = m_workspace.document;
    if (document.selection().empty()) {
        emit m_workspace.message(tr("Select what the prefab is to hold first"));
        return;
    }
    const QDir folder = prefabFolders(document.map()).first();
    folder.mkpath(".");
    const auto path =
        askFileToSave(this, tr("Save Prefab"), toPath(folder.filePath("prefab.bwmap")), tr("Prefabs (*.bwmap)"));
    if (!path) {
        return;
    }
    const Result<void> saved = document.hasFile() && isSameFile(*path, document.path())
                                   ? unwritable(*path, "it is the open map")
                                   : replaceMap(*path, FileKind::Map, selectionAsText(document));
    if (!saved) {
        showProblem(this, tr("The prefab was not saved."), saved.error());
    }
    display();
}

void PrefabsPanel::removeMarked()
{
    const QListWidgetItem* const item = m_list->currentItem();
    if (item == nullptr) {
        return;
    }
    const QString path = pathOf(*item);
    if (QMessageBox::question(this, "Brushwalk", tr("Delete %1?").arg(path)) == QMessageBox::Yes &&
        !QFile::remove(path)) {
        showProblem(this, tr("The prefab was not deleted."), {path.toStdString(), 0, "cannot be removed"});
    }
    display();
}

} // namespace brushwalk
