#include "runtime/render/Statistics.h"

#include <QObject>
#include <QPainter>

namespace brushwalk {

void Statistics::Mean::add(double value)
{
    m_sum += value;
    ++m_count;
}

std::optional<double> Statistics::Mean::take()
{
    if (m_count > 0) {
        m_latest = std::exchange(m_sum, 0) / std::exchange(m_count, 0);
    }
    return m_latest;
}

void Statistics::noteFrame(double seconds, int drawCalls)
{
    m_frame.add(seconds);
    m_drawCalls = drawCalls;
}

void Statistics::noteTick(double seconds, int sweeps)
{
    m_sweeps.add(sweeps);
    m_tick.add(seconds);
}

void Statistics::forgetTicks()
{
    m_tick = {};
    m_sweeps = {};
}

QStringList Statistics::take()
{
    const auto figureOf = [](Mean& mean, double scale, const QString& unit) {
        const std::optional<double> value = mean.take();
        return value ? QString::number(*value * scale, 'f', 1) + unit : "–";
    };
    return {QObject::tr("Frame"),         figureOf(m_frame, 1e3, " ms"), QObject::tr("Tick"),
            figureOf(m_tick, 1e6, " µs"), QObject::tr("Sweeps a tick"),  figureOf(m_sweeps, 1, ""),
            QObject::tr("Draw calls"),    QString::number(m_drawCalls)};
}

QImage paintStatistics(const QStringList& cells, double devicePixelRatio)
{
    constexpr int margin = 10;
    constexpr int rowHeight = 18;
    const QRect plate(0, margin, 176, static_cast<int>(cells.size()) / 2 * rowHeight + margin);
    QImage image((plate.size() + QSize(margin, margin)) * devicePixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 19, 26, 190));
    painter.drawRoundedRect(plate, 5, 5);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    for (int cell = 0; cell < cells.size(); ++cell) {
        const bool isName = cell % 2 == 0;
        painter.setPen(isName ? QColor(196, 203, 216) : QColor(Qt::white));
        painter.drawText(margin, plate.top() + margin / 2 + cell / 2 * rowHeight, plate.width() - 2 * margin, rowHeight,
                         Qt::AlignVCenter | (isName ? Qt::AlignLeft : Qt::AlignRight), cells[cell]);
    }
    return image;
}

} // namespace brushwalk
