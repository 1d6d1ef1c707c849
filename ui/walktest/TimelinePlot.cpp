#include "ui/walktest/TimelinePlot.h"

#include "editor/tools/WalkMarks.h"
#include "ui/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace brushwalk {
namespace {

constexpr int plotMargin = 6;
constexpr int markHeight = 7;
constexpr QColor backColor(24, 27, 34);
constexpr QColor dimColor(140, 147, 162);
constexpr QColor speedColor(255, 200, 90);
constexpr QColor heightColor(90, 210, 255);

} // namespace

TimelinePlot::TimelinePlot(PlayMode& play) : m_play(play)
{
    setObjectName("timelinePlot");
    setAccessibleName(tr("Timeline"));
    setMinimumSize(120, 56);
    setToolTip(tr("Drag to scrub; the wheel zooms"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&play, &PlayMode::timelineReset, this, [this] { m_zoom.reset(); });
    connect(&play, &PlayMode::phaseChanged, this, [this] {
        m_paintedLength = -1;
        update();
    });
    connect(&play, &PlayMode::overviewRequested, this, [this] { m_paintedLength = -1; });
    connect(&play, &PlayMode::tickChanged, this, [this] {
        const auto tick = static_cast<double>(m_play.timeline()->tick());
        if (m_zoom) {
            m_zoom->first = std::clamp(m_zoom->first, tick - m_zoom->count, tick);
        }
        update();
    });
}

TimelinePlot::Span TimelinePlot::span() const
{
    return m_zoom.value_or(Span{0, std::max<double>(static_cast<double>(m_play.timeline()->length()), ticksPerSecond)});
}

double TimelinePlot::xOf(std::int64_t tick) const
{
    return plotMargin + (static_cast<double>(tick) - span().first) / span().count * (width() - 2 * plotMargin);
}

std::int64_t TimelinePlot::tickAt(double x) const
{
    const std::int64_t tick = std::llround(span().first + (x - plotMargin) / (width() - 2 * plotMargin) * span().count);
    return std::clamp<std::int64_t>(tick, 0, m_play.timeline()->length());
}

void TimelinePlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(11);
    const Timeline* const timeline = m_play.timeline();
    if (timeline == nullptr) {
        painter.fillRect(rect(), backColor);
        painter.setPen(dimColor);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, tr("Every play is recorded here"));
        return;
    }
    // While a long play grows, its curves are drawn again only once they have moved by a pixel.
    const bool isStale = m_paintedLength < 0 || std::abs(xOf(timeline->length()) - xOf(m_paintedLength)) >= 1 ||
                         (m_zoom && m_zoom != m_paintedSpan);
    if (isStale || m_backdrop.size() != size() * devicePixelRatio()) {
        m_paintedLength = timeline->length();
        m_paintedSpan = span();
        m_backdrop = QPixmap(size() * devicePixelRatio());
        m_backdrop.setDevicePixelRatio(devicePixelRatio());
        m_backdrop.fill(backColor);
        QPainter backdrop(&m_backdrop);
        backdrop.setFont(small);
        paintSeconds(backdrop);
        paintMarks(backdrop);
        paintCurve(backdrop, heightColor, [](const Timeline::Sample& sample) { return sample.position.y; });
        paintCurve(backdrop, speedColor, [](const Timeline::Sample& sample) { return double{sample.speed}; });
    }
    painter.drawPixmap(0, 0, m_backdrop);
    const double x = xOf(timeline->tick());
    painter.fillRect(QRectF(x - 1, 0, 2, height()), Qt::white);

    const Timeline::Sample& sample = timeline->samples()[timeline->tick()];
    painter.setFont(small);
    const QString speed = tr("speed %1").arg(std::lround(sample.speed));
    const QString level = tr("height %1").arg(std::lround(sample.position.y));
    QRectF label(0, 1, painter.fontMetrics().horizontalAdvance(speed + level) + 16, painter.fontMetrics().height());
    label.moveLeft(x > label.width() + 2 * plotMargin ? plotMargin : width() - plotMargin - label.width());
    painter.fillRect(label, QColor(16, 19, 26, 210));
    label.adjust(3, 0, -3, 0);
    painter.setPen(speedColor);
    painter.drawText(label, Qt::AlignLeft, speed);
    painter.setPen(heightColor);
    painter.drawText(label, Qt::AlignRight, level);
}

/// Where many ticks share a column of pixels, it shows their least and their greatest.
void TimelinePlot::paintCurve(QPainter& painter, const QColor& color, double (*value)(const Timeline::Sample&)) const
{
    const std::deque<Timeline::Sample>& samples = m_play.timeline()->samples();
    const std::int64_t last = tickAt(width());
    const std::int64_t stride = std::max<std::int64_t>(1, std::llround(span().count / width()));
    QPolygonF points;
    for (std::int64_t tick = tickAt(0); tick <= last; tick += stride) {
        const auto [least, greatest] = std::ranges::minmax_element(
            samples.begin() + tick, samples.begin() + std::min(tick + stride, last + 1), {}, value);
        points << QPointF(xOf(tick), value(*std::min(least, greatest)))
               << QPointF(xOf(tick), value(*std::max(least, greatest)));
    }
    const QRectF range = points.boundingRect();
    const double bottom = height() - markHeight - 3;
    for (QPointF& point : points) {
        point.setY(bottom - (point.y() - range.top()) / std::max(range.height(), 64.0) * (bottom - 4));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(color);
    painter.drawPolyline(points);
}

void TimelinePlot::paintMarks(QPainter& painter) const
{
    const Timeline& timeline = *m_play.timeline();
    // What blocked the player is drawn last, over the rest.
    for (const bool blocking : {false, true}) {
        for (const Encounter& encounter : timeline.encounters()) {
            if (!encounter.isPassage() && encounter.blocked() == blocking) {
                const double x = xOf(encounter.first.tick);
                painter.fillRect(QRectF(x - 1, height() - markHeight, xOf(encounter.lastTick) - x + 2, markHeight),
                                 toQColor(colorOf(encounter)));
            }
        }
    }
    for (const auto& [tick, text] :
         {std::pair(timeline.lastTickBeforeEdit(), tr("edit")), {m_play.parting().value_or(0), tr("paths part")}}) {
        if (tick > 0) {
            painter.setPen(QPen(toQColor(formerPathColor), 1, Qt::DashLine));
            painter.drawLine(QLineF(xOf(tick), 0, xOf(tick), height()));
            painter.drawText(QPointF(xOf(tick) + 4, height() / 2.0), text);
        }
    }
}

void TimelinePlot::paintSeconds(QPainter& painter) const
{
    constexpr std::array<std::int64_t, 10> steps{1, 2, 5, 10, 30, 60, 300, 600, 1800, 7200};
    const auto wide =
        std::ranges::find_if(steps, [&](std::int64_t seconds) { return xOf(seconds * ticksPerSecond) - xOf(0) > 70; });
    const std::int64_t step = wide != steps.end() ? *wide : steps.back();
    for (std::int64_t second = tickAt(0) / ticksPerSecond / step * step; xOf(second * ticksPerSecond) < width();
         second += step) {
        const double x = xOf(second * ticksPerSecond);
        painter.fillRect(QRectF(x, 0, 1, height()), QColor(255, 255, 255, 22));
        painter.setPen(dimColor);
        painter.drawText(QPointF(x + 3, height() - markHeight - 6),
                         QString("%1:%2").arg(second / 60).arg(second % 60, 2, 10, QChar('0')));
    }
}

void TimelinePlot::mousePressEvent(QMouseEvent* event)
{
    commitFocusedField();
    mouseMoveEvent(event);
}

void TimelinePlot::mouseMoveEvent(QMouseEvent* event)
{
    if (m_play.timeline() != nullptr && event->buttons().testFlag(Qt::LeftButton)) {
        m_play.seek(tickAt(event->position().x()));
    }
}

void TimelinePlot::wheelEvent(QWheelEvent* event)
{
    if (m_play.timeline() == nullptr) {
        return;
    }
    const auto length = static_cast<double>(m_play.timeline()->length());
    const auto anchor = static_cast<double>(tickAt(event->position().x()));
    const Span before = span();
    const double count =
        std::max<double>(before.count * std::pow(0.7, event->angleDelta().y() / 120.0), ticksPerSecond);
    m_zoom.reset();
    if (count < length) {
        m_zoom = {std::clamp(anchor - (anchor - before.first) * count / before.count, 0.0, length - count), count};
    }
    m_paintedLength = -1;
    update();
}

} // namespace brushwalk
