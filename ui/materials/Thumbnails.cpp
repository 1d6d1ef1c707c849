#include "ui/materials/Thumbnails.h"

#include <QPainter>

namespace brushwalk {
namespace {

constexpr int thumbnailPixels = 128;
constexpr int mostKept = 1000;
/// A request that has waited behind this many others has been scrolled out of sight, and is dropped.
constexpr std::size_t mostWanted = 300;

} // namespace

Thumbnails::Thumbnails(const LiveMaterials& materials, QObject* parent)
    : QObject(parent), m_materials(materials), m_made(mostKept)
{
    m_worker.setMaxThreadCount(1);
    connect(&materials, &LiveMaterials::changed, this, [this] {
        ++m_edition;
        m_made.clear();
        emit arrived();
    });
}

void Thumbnails::paint(QPainter& painter, const QRect& area, const std::string& material)
{
    painter.fillRect(area, QColor(128, 128, 128, 28));
    if (const QPixmap* picture = m_made.object(QString::fromStdString(material))) {
        QRect place({}, picture->size().scaled(area.size(), Qt::KeepAspectRatio));
        place.moveCenter(area.center());
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawPixmap(place, *picture);
        return;
    }
    std::erase(m_wanted, material);
    m_wanted.push_front(material);
    m_wanted.resize(std::min(m_wanted.size(), mostWanted));
    makeNext();
}

void Thumbnails::makeNext()
{
    if (m_busy || m_wanted.empty()) {
        return;
    }
    m_busy = true;
    m_worker.start([this, library = m_materials.library(), name = m_wanted.front(), edition = m_edition] {
        QImage whole = library.picture(name);
        // In place; scaling would make a copy in this format.
        whole.convertTo(QImage::Format_RGBA8888_Premultiplied);
        const QSize size = whole.size().scaled(thumbnailPixels, thumbnailPixels, Qt::KeepAspectRatio);
        const QImage small =
            whole.scaled(size.expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                         whole.width() > size.width() ? Qt::SmoothTransformation : Qt::FastTransformation);
        QMetaObject::invokeMethod(this, [this, name, edition, small] {
            m_busy = false;
            if (edition == m_edition) {
                std::erase(m_wanted, name);
                m_made.insert(QString::fromStdString(name), new QPixmap(QPixmap::fromImage(small)));
                emit arrived();
            }
            makeNext();
        });
    });
}

QString materialTitle(const std::string& material)
{
    return material.empty() ? Thumbnails::tr("none") : QString::fromStdString(material);
}

} // namespace brushwalk
