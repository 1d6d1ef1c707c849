#include "runtime/play/Hud.h"

#include "runtime/play/HudWrapping.h"

#include <QFontMetrics>
#include <QObject>
#include <QPainter>

#include <cmath>

namespace brushwalk {
namespace {

const QString between = "  ·  ";

QString hint(const Bindings& bindings, const KeyboardLayout& layout, std::initializer_list<Command> given,
             const QString& what)
{
    QString keys;
    for (const Command command : given) {
        keys += bindings.hintFor(command, layout) + " ";
    }
    return keys + what;
}

} // namespace

QImage Hud::paint(double devicePixelRatio) const
{
    constexpr int lineHeight = 24;
    constexpr qsizetype mostLines = 12;
    // One size for every text that is not wrapped, so that the texture is seldom made anew.
    const int lines = static_cast<int>(std::min(4 + (keys + bodyKeys + notice).count('\n'), mostLines));
    const QSize size(hudWidth, 16 + lines * (lineHeight + 2));
    QImage image(size * devicePixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio);
    image.fill(Qt::transparent);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    int top = size.height() - hudMargin;
    const auto addLine = [&](const QString& text, int pixelSize, const QColor& ink) {
        if (text.isEmpty()) {
            return;
        }
        QFont font = painter.font();
        font.setPixelSize(pixelSize);
        painter.setFont(font);
        top -= lineHeight + 2;
        const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, size.width() - 4 * hudMargin);
        const QRect plate(hudMargin, top, painter.fontMetrics().horizontalAdvance(shown) + 2 * hudMargin, lineHeight);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(16, 19, 26, 190));
        painter.drawRoundedRect(plate, 5, 5);
        painter.setPen(ink);
        painter.drawText(plate, Qt::AlignCenter, shown);
    };
    const auto addLines = [&](const QString& text, int pixelSize, const QColor& ink) {
        const QStringList each = text.split('\n');
        std::for_each(each.rbegin(), each.rend(), [&](const QString& line) { addLine(line, pixelSize, ink); });
    };
    addLines(keys, hudKeysPixels, QColor(196, 203, 216));
    addLines(bodyKeys, hudKeysPixels, QColor(196, 203, 216));
    addLine(status, 14, Qt::white);
    addLines(notice, hudNoticePixels, QColor(255, 204, 102));
    return image;
}

QString statusText(const State& state)
{
    QStringList parts{state.noClip ? QObject::tr("no-clip") : QString::fromUtf8(nameOf(state.motion))};
    if (state.crouched && state.motion != Motion::Swimming) {
        parts.append(QObject::tr("crouched"));
    }
    parts.append(QObject::tr("%1 units/s").arg(std::lround(glm::length(state.velocity))));
    return parts.join(between);
}

QString bodyKeysText(const Bindings& bindings, const Player& player, const KeyboardLayout& layout)
{
    using enum Command;
    if (player.flies()) {
        return QStringList{hint(bindings, layout, {FlyForward, FlyBack},
                                player.body == BodyKind::Ship ? QObject::tr("thrust") : QObject::tr("move")),
                           hint(bindings, layout, {TurnLeft, TurnRight}, QObject::tr("turn")),
                           hint(bindings, layout, {PitchUp, PitchDown}, QObject::tr("pitch")),
                           hint(bindings, layout, {RollLeft, RollRight}, QObject::tr("roll")),
                           hint(bindings, layout, {Use}, QObject::tr("use"))}
            .join(between);
    }
    return QStringList{
        hint(bindings, layout, {Forward, Left, Back, Right}, QObject::tr("move")),
        hint(bindings, layout, {Run}, QObject::tr("run")), hint(bindings, layout, {Jump}, QObject::tr("jump")),
        hint(bindings, layout, {Crouch}, QObject::tr("crouch")), hint(bindings, layout, {Use}, QObject::tr("use"))}
        .join(between);
}

QString commonKeysText(const Bindings& bindings, const KeyboardLayout& layout)
{
    using enum Command;
    return QStringList{hint(bindings, layout, {SwapCamera, TopCamera}, QObject::tr("cameras")),
                       hint(bindings, layout, {NoClip}, QObject::tr("no-clip")),
                       hint(bindings, layout, {Reset}, QObject::tr("restart"))}
        .join(between);
}

} // namespace brushwalk
