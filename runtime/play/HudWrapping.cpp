#include "runtime/play/HudWrapping.h"

#include <QFontMetrics>

namespace brushwalk {
namespace {

QString wrapped(const QString& text, const QString& separator, int pixelSize, int width)
{
    QFont font;
    font.setPixelSize(pixelSize);
    const QFontMetrics metrics(font);
    if (metrics.horizontalAdvance(text) <= width) {
        return text;
    }
    QStringList lines;
    for (const QString& part : text.split(separator)) {
        if (!lines.isEmpty() && metrics.horizontalAdvance(lines.last() + separator + part) <= width) {
            lines.last() += separator + part;
        } else {
            lines.append(part);
        }
    }
    return lines.join('\n');
}

} // namespace

Hud wrappedTo(Hud hud, int viewWidth)
{
    const int width = std::min(viewWidth, hudWidth) - 4 * hudMargin;
    hud.keys = wrapped(hud.keys, "  ·  ", hudKeysPixels, width);
    hud.bodyKeys = wrapped(hud.bodyKeys, "  ·  ", hudKeysPixels, width);
    hud.notice = wrapped(hud.notice, " ", hudNoticePixels, width);
    return hud;
}

} // namespace brushwalk
