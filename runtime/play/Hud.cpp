#include "runtime/play/Hud.h"

#include "runtime/map/Properties.h"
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

constexpr int lineHeight = 24;
constexpr int itemPixels = 14;
constexpr int itemMark = 18;
const QColor plateColor(16, 19, 26, 190);

/// The plate of each item, in rows that go up from a top of 0.
std::vector<QRect> itemPlates(std::span<const Hud::Held> items, int width)
{
    QFont font;
    font.setPixelSize(itemPixels);
    std::vector<QRect> plates;
    QPoint corner(hudMargin, 0);
    for (const Hud::Held& item : items) {
        const int size =
            std::min(QFontMetrics(font).horizontalAdvance(item.text), width / 2) + itemMark + 2 * hudMargin;
        if (!plates.empty() && corner.x() + size > width) {
            corner = {hudMargin, corner.y() - lineHeight - 2};
        }
        plates.emplace_back(corner, QSize(size, lineHeight));
        corner.rx() += size + 4;
    }
    return plates;
}

void paintItem(QPainter& painter, const Hud::Held& item, const QRect& plate)
{
    QFont font = painter.font();
    font.setPixelSize(itemPixels);
    painter.setFont(font);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plateColor);
    painter.drawRoundedRect(plate, 5, 5);
    painter.setBrush(item.color);
    const QPointF middle(plate.left() + hudMargin + 6, plate.top() + lineHeight / 2.0);
    painter.drawPolygon(
        QPolygonF{{middle + QPointF(-6, 0), middle + QPointF(0, -8), middle + QPointF(6, 0), middle + QPointF(0, 8)}});
    painter.setPen(Qt::white);
    const QRect words = plate.adjusted(hudMargin + itemMark, 0, 0, 0);
    painter.drawText(words, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(item.text, Qt::ElideRight, words.width()));
}

} // namespace

QImage Hud::paint(double devicePixelRatio, int viewWidth) const
{
    const std::vector<QRect> plates = itemPlates(items, std::min(viewWidth, hudWidth) - hudMargin);
    const int itemRows = plates.empty() ? 0 : 1 - plates.back().top() / (lineHeight + 2);
    constexpr qsizetype mostLines = 12;
    // One size for every text that is not wrapped, so that the texture is seldom made anew.
    const int lines = static_cast<int>(std::min(4 + itemRows + (keys + bodyKeys + notice).count('\n'), mostLines));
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
        painter.setBrush(plateColor);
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
    for (std::size_t index = 0; index < items.size(); ++index) {
        paintItem(painter, items[index], plates[index].translated(0, top - lineHeight - 2));
    }
    top -= itemRows * (lineHeight + 2);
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

std::vector<Hud::Held> heldItems(const Simulation& simulation)
{
    std::vector<Hud::Held> items;
    const std::vector<Part>& parts = simulation.entityGraph().parts();
    for (const auto& [name, count] : simulation.state().activity.inventory.stacks()) {
        const auto giver = std::ranges::find(parts, name, &Part::item);
        const Color color =
            giver != parts.end() ? ItemLook(*simulation.map().entity(giver->id)).color : Color{255, 255, 255};
        items.push_back({QString::fromUtf8(name.text()) + (count > 1 ? " × " + QString::number(count) : ""),
                         QColor(color.red, color.green, color.blue)});
    }
    return items;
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
