#include "runtime/play/Hud.h"

#include <QFontMetrics>
#include <QPainter>

namespace brushwalk {

QImage Hud::paint(double devicePixelRatio) const
{
    // One size for every text, so that the texture is never made anew.
    constexpr QSize size(800, 96);
    constexpr int margin = 10;
    constexpr int lineHeight = 24;
    QImage image(size * devicePixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio);
    image.fill(Qt::transparent);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    int top = size.height() - margin;
    const auto addLine = [&](const QString& text, int pixelSize, const QColor& ink) {
        if (text.isEmpty()) {
            return;
        }
        QFont font = painter.font();
        font.setPixelSize(pixelSize);
        painter.setFont(font);
        top -= lineHeight + 2;
        const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, size.width() - 4 * margin);
        const QRect plate(margin, top, painter.fontMetrics().horizontalAdvance(shown) + 2 * margin, lineHeight);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(16, 19, 26, 190));
        painter.drawRoundedRect(plate, 5, 5);
        painter.setPen(ink);
        painter.drawText(plate, Qt::AlignCenter, shown);
    };
    addLine(keys, 12, QColor(196, 203, 216));
    addLine(status, 14, Qt::white);
    addLine(notice, 13, QColor(255, 204, 102));
    return image;
}

} // namespace brushwalk
