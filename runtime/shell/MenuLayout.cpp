#include "runtime/shell/MenuLayout.h"

#include "runtime/play/PlayerHud.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

namespace brushwalk {
namespace {

// In the pixels of a view that is 720 high.
constexpr double leftEdge = 88;
constexpr double columnWidth = 620;
constexpr double rowHeight = 42;
constexpr double rowPadding = 18;
constexpr double footerHeight = 64;
constexpr int rowPixels = 21;
constexpr int textPixels = 17;
constexpr int warningPixels = 15;

constexpr QColor accent(250, 190, 70);
constexpr QColor ink(236, 239, 245);
constexpr QColor dimInk(170, 179, 196);
constexpr QColor darkInk(18, 21, 30);

QFont menuFont(int pixels, bool isBold = false)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setBold(isBold);
    // Hinted letters would not be as wide, once scaled, as they were measured.
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

/// A path has no spaces to break at.
int wrappingOf(const QString& text, const QFont& font)
{
    const QRectF words = QFontMetricsF(font).boundingRect({0, 0, columnWidth, 0}, Qt::TextWordWrap, text);
    return words.width() > columnWidth ? Qt::TextWrapAnywhere : Qt::TextWordWrap;
}

double heightOf(const QString& text, const QFont& font)
{
    return text.isEmpty()
               ? 0
               : QFontMetricsF(font).boundingRect({0, 0, columnWidth, 0}, wrappingOf(text, font), text).height();
}

void paintText(QPainter& painter, const QRectF& place, const QString& text, const QFont& font, const QColor& color)
{
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(place, wrappingOf(text, font), text);
}

void fillRounded(QPainter& painter, const QRectF& place, double radius, const QColor& color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(place, radius, radius);
}

QRectF trackIn(const QRectF& row)
{
    return {row.right() - 290, row.center().y() - 2.5, 170, 5};
}

} // namespace

MenuLayout::MenuLayout(const Menu& menu, const QSize& view, int selected, int firstRow)
    : m_menu(menu), m_view(view), m_scale(interfaceScaleFor(view)), m_selected(selected)
{
    const auto count = static_cast<int>(menu.rows.size());
    m_headingPixels = count > 6 ? 38 : 58;
    // One line while that is still large, and else as many as fit.
    while (m_headingPixels > 22 &&
           heightOf(menu.heading, menuFont(m_headingPixels, true)) > (m_headingPixels > 46 ? 90 : 140)) {
        m_headingPixels -= 4;
    }
    const double headingHeight = std::min(heightOf(menu.heading, menuFont(m_headingPixels, true)), 140.0);
    const double textHeight = std::min(heightOf(menu.text, menuFont(textPixels)), 130.0);
    const double warningHeight = std::min(heightOf(menu.warning, menuFont(warningPixels)), 130.0);
    const double above = headingHeight + 38 + (textHeight > 0 ? textHeight + 22 : 0);
    // Room for two lines is always kept, so that the rows stay under the pointer when a warning appears.
    const double below = 12 + std::max(warningHeight, 38.0);
    const double room = view.height() / m_scale - footerHeight - 36 - above - below;
    m_shownRows = std::min(count, std::max(static_cast<int>(room / rowHeight), 1));
    m_firstRow = std::clamp(firstRow, 0, count - m_shownRows);
    if (selected >= 0) {
        m_firstRow = std::clamp(m_firstRow, selected + 1 - m_shownRows, selected);
    }

    const double top = 36 + std::max(room - m_shownRows * rowHeight, 0.0) / 2;
    const bool isWide =
        std::ranges::any_of(menu.rows, [](const Menu::Row& row) { return row.isSelectable() && !row.value.isEmpty(); });
    m_heading = {leftEdge, top, columnWidth, headingHeight};
    m_text = {leftEdge, m_heading.bottom() + 34, columnWidth, textHeight};
    m_rows = {leftEdge - rowPadding, top + above, isWide ? columnWidth : 380, m_shownRows * rowHeight};
    m_warning = {leftEdge, m_rows.bottom() + 12, columnWidth, warningHeight};
}

QRectF MenuLayout::unscaledRow(int row) const
{
    const int place = row - m_firstRow;
    return place < 0 || place >= m_shownRows
               ? QRectF()
               : QRectF(m_rows.left(), m_rows.top() + place * rowHeight, m_rows.width(), rowHeight);
}

QRectF MenuLayout::rowRect(int row) const
{
    return QTransform::fromScale(m_scale, m_scale).mapRect(unscaledRow(row));
}

QRectF MenuLayout::sliderRect(int row) const
{
    return QTransform::fromScale(m_scale, m_scale).mapRect(trackIn(unscaledRow(row)));
}

int MenuLayout::rowAt(const QPointF& point) const
{
    for (int row = m_firstRow; row < m_firstRow + m_shownRows; ++row) {
        if (rowRect(row).contains(point)) {
            return row;
        }
    }
    return -1;
}

QImage MenuLayout::paint(const QString& hints, double devicePixelRatio) const
{
    QImage image(m_view * devicePixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QLinearGradient shade(0, 0, 1150 * m_scale, 0);
    shade.setStops({{0, QColor(10, 12, 19, 240)}, {0.55, QColor(10, 12, 19, 205)}, {1, QColor(10, 12, 19, 30)}});
    painter.fillRect(QRect({}, m_view), shade);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_scale, m_scale);

    paintText(painter, m_heading, m_menu.heading, menuFont(m_headingPixels, true), Qt::white);
    fillRounded(painter, {leftEdge, m_heading.bottom() + 10, 72, 4}, 2, accent);
    paintText(painter, m_text, m_menu.text, menuFont(textPixels), dimInk);
    for (int row = m_firstRow; row < m_firstRow + m_shownRows; ++row) {
        paintRow(painter, row);
    }
    paintScrollBar(painter);
    paintText(painter, m_warning, m_menu.warning, menuFont(warningPixels), QColor(255, 160, 130));

    const QRectF footer(leftEdge, m_view.height() / m_scale - footerHeight, columnWidth, footerHeight);
    painter.setFont(menuFont(14));
    painter.setPen(dimInk);
    painter.drawText(footer, Qt::AlignVCenter, hints);
    if (!m_menu.smallPrint.isEmpty()) {
        const QRectF corner(0, footer.top(), m_view.width() / m_scale - 32, footerHeight);
        const QRectF words = painter.boundingRect(corner, Qt::AlignVCenter | Qt::AlignRight, m_menu.smallPrint);
        fillRounded(painter, words.adjusted(-10, -5, 10, 5), 6, QColor(10, 12, 19, 200));
        painter.setPen(dimInk);
        painter.drawText(words, Qt::AlignCenter | Qt::TextDontClip, m_menu.smallPrint);
    }
    return image;
}

void MenuLayout::paintRow(QPainter& painter, int index) const
{
    const Menu::Row& row = m_menu.rows[index];
    const QRectF place = unscaledRow(index);
    const bool isSelected = index == m_selected;
    if (isSelected) {
        fillRounded(painter, place.adjusted(0, 2, 0, -2), 7, accent);
    }
    if (row.slider) {
        QRectF track = trackIn(place);
        fillRounded(painter, track, 2.5, isSelected ? QColor(0, 0, 0, 70) : QColor(255, 255, 255, 60));
        track.setWidth(track.width() * row.slider->position / row.slider->steps);
        fillRounded(painter, track, 2.5, isSelected ? darkInk : accent);
        painter.drawEllipse(QPointF(track.right(), track.center().y()), 8, 8);
    }
    const QRectF words = place.adjusted(rowPadding, 0, -rowPadding, 0);
    const QFont labelFont = menuFont(rowPixels);
    painter.setFont(labelFont);
    painter.setPen(isSelected ? darkInk : (row.isSelectable() ? ink : dimInk));
    painter.drawText(words, Qt::AlignVCenter, row.label);
    const QFont valueFont = row.isSelectable() ? menuFont(textPixels) : menuFont(rowPixels, true);
    const double room = words.width() - QFontMetricsF(labelFont).horizontalAdvance(row.label) - rowPadding;
    painter.setFont(valueFont);
    painter.setPen(isSelected ? darkInk : (row.isSelectable() ? dimInk : accent));
    painter.drawText(words, Qt::AlignVCenter | Qt::AlignRight,
                     QFontMetricsF(valueFont).elidedText(row.value, Qt::ElideRight, room));
}

void MenuLayout::paintScrollBar(QPainter& painter) const
{
    if (m_shownRows < std::ssize(m_menu.rows)) {
        const double perRow = m_rows.height() / static_cast<double>(m_menu.rows.size());
        const QRectF track(m_rows.right() + 10, m_rows.top(), 4, m_rows.height());
        fillRounded(painter, track, 2, QColor(255, 255, 255, 40));
        fillRounded(painter, {track.left(), track.top() + m_firstRow * perRow, 4, m_shownRows * perRow}, 2, dimInk);
    }
}

} // namespace brushwalk
