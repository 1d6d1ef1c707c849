#include "runtime/play/Hud.h"

#include <QFontMetrics>
#include <QObject>
#include <QPainter>

#include <cmath>

namespace brushwalk {
namespace {

const QString between = "  ·  ";

QString hint(const Bindings& bindings, std::initializer_list<Command> given, const QString& what)
{
    QString keys;
    for (const Command command : given) {
        keys += bindings.hintFor(command) + " ";
    }
    return keys + what;
}

} // namespace

QImage Hud::paint(double devicePixelRatio) const
{
    // One size for every text, so that the texture is never made anew.
    constexpr QSize size(800, 120);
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
    addLine(bodyKeys, 12, QColor(196, 203, 216));
    addLine(status, 14, Qt::white);
    addLine(notice, 13, QColor(255, 204, 102));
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

QString bodyKeysText(const Bindings& bindings, const Player& player)
{
    using enum Command;
    if (player.flies()) {
        return QStringList{hint(bindings, {FlyForward, FlyBack},
                                player.body == BodyKind::Ship ? QObject::tr("thrust") : QObject::tr("move")),
                           hint(bindings, {TurnLeft, TurnRight}, QObject::tr("turn")),
                           hint(bindings, {PitchUp, PitchDown}, QObject::tr("pitch")),
                           hint(bindings, {RollLeft, RollRight}, QObject::tr("roll")),
                           hint(bindings, {Use}, QObject::tr("use"))}
            .join(between);
    }
    return QStringList{hint(bindings, {Forward, Left, Back, Right}, QObject::tr("move")),
                       hint(bindings, {Run}, QObject::tr("run")), hint(bindings, {Jump}, QObject::tr("jump")),
                       hint(bindings, {Crouch}, QObject::tr("crouch")), hint(bindings, {Use}, QObject::tr("use"))}
        .join(between);
}

QString commonKeysText(const Bindings& bindings)
{
    using enum Command;
    return QStringList{hint(bindings, {SwapCamera, TopCamera}, QObject::tr("cameras")),
                       hint(bindings, {NoClip}, QObject::tr("no-clip")),
                       hint(bindings, {Reset}, QObject::tr("restart"))}
        .join(between);
}

} // namespace brushwalk
