#include "runtime/play/PlayerHud.h"

#include "runtime/play/HudWrapping.h"

#include <QPainter>

namespace brushwalk {
namespace {

// In pixels before scaling.
constexpr int stripHeight = 210;
constexpr int stripMargin = 24;

void paintPlate(QPainter& painter, const QRectF& plate, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(12, 15, 22, 185));
    painter.drawRoundedRect(plate, radius, radius);
}

void paintNotice(QPainter& painter, const QString& notice, double width, double bottom)
{
    QFont font;
    font.setPixelSize(19);
    painter.setFont(font);
    const QRectF room(width * 0.18, 10, width * 0.64, bottom - 20);
    constexpr int flags = Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap;
    // A long message gets smaller letters, so that none of it is lost.
    while (font.pixelSize() > 10 && !room.contains(painter.boundingRect(room, flags, notice))) {
        font.setPixelSize(font.pixelSize() - 1);
        painter.setFont(font);
    }
    paintPlate(painter, painter.boundingRect(room, flags, notice).adjusted(-18, -9, 18, 9), 8);
    painter.setPen(Qt::white);
    painter.drawText(room, flags, notice);
}

/// In rows that fill from the right and go up.
void paintInventory(QPainter& painter, std::span<const Hud::Held> items, double width)
{
    constexpr double height = 34;
    constexpr double gap = 8;
    QFont font;
    font.setPixelSize(16);
    painter.setFont(font);
    QPointF corner(width - stripMargin, stripHeight - stripMargin);
    for (const Hud::Held& item : items) {
        const QString text = painter.fontMetrics().elidedText(item.text, Qt::ElideMiddle, 240);
        const double size = painter.fontMetrics().horizontalAdvance(text) + 52;
        if (corner.x() - size < width / 2) {
            corner = {width - stripMargin, corner.y() - height - gap};
        }
        const QRectF plate(corner - QPointF(size, height), corner);
        paintPlate(painter, plate, height / 2);
        painter.setBrush(item.color);
        const QPointF mark(plate.left() + 20, plate.center().y());
        painter.drawPolygon(
            QPolygonF{{mark + QPointF(-8, 0), mark + QPointF(0, -10), mark + QPointF(8, 0), mark + QPointF(0, 10)}});
        painter.setPen(Qt::white);
        painter.drawText(plate.adjusted(36, 0, 0, 0), Qt::AlignVCenter, text);
        corner.rx() -= size + gap;
    }
}

} // namespace

double interfaceScaleFor(const QSize& view)
{
    return std::max(std::min(view.width() / 960.0, view.height() / 720.0), 0.4);
}

QImage paintPlayerHud(const Hud& hud, const QSize& view, double devicePixelRatio)
{
    const double scale = interfaceScaleFor(view);
    const QSize size(view.width(), qRound(stripHeight * scale));
    QImage image(size * devicePixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!hud.status.isEmpty()) {
        const Hud readouts{.status = hud.status, .keys = hud.keys, .bodyKeys = hud.bodyKeys};
        const QImage corner = wrappedTo(readouts, view.width()).paint(devicePixelRatio, view.width());
        painter.drawImage(QPointF(0, size.height() - corner.deviceIndependentSize().height()), corner);
    }
    painter.scale(scale, scale);
    paintInventory(painter, hud.items, size.width() / scale);
    if (!hud.notice.isEmpty()) {
        paintNotice(painter, hud.notice, size.width() / scale, stripHeight - 4 * stripMargin);
    }
    return image;
}

} // namespace brushwalk
