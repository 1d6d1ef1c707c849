#include "ui/panels/FileShelf.h"

#include "editor/session/Wording.h"
#include "runtime/base/FileStamp.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "ui/panels/ModelPicture.h"
#include "ui/widgets/Theme.h"
#include "ui/workspace/FileDrop.h"

#include <QMimeData>

namespace brushwalk {
namespace {

constexpr int shelfPixels = 64;

std::filesystem::path fileOf(const QListWidgetItem& item)
{
    return toPath(item.data(Qt::UserRole).toString());
}

} // namespace

FileShelf::FileShelf(Workspace& workspace, ReadModel read) : m_read(read)
{
    m_worker.setMaxThreadCount(1);
    setViewMode(IconMode);
    setResizeMode(Adjust);
    setMovement(Static);
    setIconSize({shelfPixels, shelfPixels});
    setGridSize({shelfPixels + 20, shelfPixels + fontMetrics().height() + 10});
    setTextElideMode(Qt::ElideMiddle);
    setDragDropMode(DragOnly);
    setFocusPolicy(Qt::NoFocus);
    connect(this, &QListWidget::itemDoubleClicked, this, [this, &workspace](QListWidgetItem* item) {
        if (workspace.tools.isEnabled()) {
            placeFromShelf(workspace, *std::unique_ptr<QMimeData>(mimeData({item})), workspace.tools.lastPointer());
        }
    });
}

FileShelf::~FileShelf()
{
    m_worker.clear();
}

QMimeData* FileShelf::mimeData(const QList<QListWidgetItem*>& items) const
{
    const std::filesystem::path file = fileOf(*items.first());
    auto* carried = new QMimeData;
    carried->setData(fileMimeType, QByteArray::fromStdString(file.string()));
    carried->setData(collisionMimeType, m_collision.toUtf8());
    if (hasExtension(file, ".map") || hasExtension(file, ".bwmap")) {
        carried->setText(QString::fromStdString(readTextFile(file).value_or("")));
    }
    return carried;
}

void FileShelf::display(const std::vector<std::filesystem::path>& files)
{
    m_worker.clear();
    // A list that is made anew would lose its place, and end a drag from it.
    const auto isListed = [this](const std::filesystem::path& file) { return m_items.contains(file); };
    if (files.size() != m_items.size() || !std::ranges::all_of(files, isListed)) {
        clear();
        m_items.clear();
        for (const std::filesystem::path& file : files) {
            QListWidgetItem* const item = m_items[file] = new QListWidgetItem(toQString(file.stem()), this);
            item->setData(Qt::UserRole, toQString(file));
            decorate(*item);
        }
        search(m_search);
    }
    for (const std::filesystem::path& file : files) {
        const std::string stamp = fileStampOf(file);
        if (const auto made = m_thumbnails.find(file); made == m_thumbnails.end() || made->second.stamp != stamp) {
            makeThumbnail(file, stamp);
        }
    }
}

void FileShelf::makeThumbnail(const std::filesystem::path& file, const std::string& stamp)
{
    m_worker.start([this, file, stamp] {
        const Result<Model> model = m_read(file);
        const Thumbnail made{stamp, model ? pictureOf(*model, 2 * shelfPixels) : QImage(),
                             model ? QString() : QString::fromStdString(model.error().text())};
        QMetaObject::invokeMethod(this, [this, file, made] {
            m_thumbnails[file] = made;
            if (const auto item = m_items.find(file); item != m_items.end()) {
                decorate(*item->second);
            }
        });
    });
}

void FileShelf::decorate(QListWidgetItem& item) const
{
    const auto made = m_thumbnails.find(fileOf(item));
    const bool isBroken = made != m_thumbnails.end() && made->second.picture.isNull();
    QPixmap blank(shelfPixels, shelfPixels);
    blank.fill(Qt::transparent);
    item.setIcon(isBroken ? icon("delete")
                          : QIcon(made != m_thumbnails.end() ? QPixmap::fromImage(made->second.picture) : blank));
    item.setToolTip("<p>" + (isBroken ? made->second.fault : toQString(fileOf(item))).toHtmlEscaped() + "</p>");
}

void FileShelf::search(const QString& text)
{
    m_search = text;
    for (const auto& [file, item] : m_items) {
        item->setHidden(!item->text().contains(text.trimmed(), Qt::CaseInsensitive));
    }
}

std::filesystem::path FileShelf::chosenFile() const
{
    return currentItem() != nullptr ? fileOf(*currentItem()) : std::filesystem::path();
}

} // namespace brushwalk
