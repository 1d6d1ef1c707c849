#include "ui/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>

namespace brushwalk {
namespace {

const QColor accent(58, 124, 214);

class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        // Alt is held in the middle of drags; letting go of it must not send the keyboard to the menu bar.
        return hint == SH_MenuBar_AltKeyNavigation ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* option) const override
    {
        if (mode != QIcon::Disabled) {
            return QProxyStyle::generatedIconPixmap(mode, pixmap, option);
        }
        // Fusion greys an icon, which leaves a grey one looking enabled.
        QPixmap faded = pixmap;
        QPainter painter(&faded);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(faded.rect(), QColor(0, 0, 0, 80));
        painter.end();
        return faded;
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_IndicatorCheckBox) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        // Fusion's own box all but vanishes on a dark palette, and its mixed state looks ticked.
        const bool ticked = option->state.testFlag(State_On);
        const bool mixed = option->state.testFlag(State_NoChange);
        const QRectF box = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(option->state.testFlag(State_Enabled) ? 1 : 0.4);
        painter->setPen(ticked || mixed ? accent.lighter(120) : QColor(112, 120, 136));
        painter->setBrush(ticked ? QBrush(accent) : option->palette.base());
        painter->drawRoundedRect(box, 3, 3);
        painter->setPen(QPen(Qt::white, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (ticked) {
            painter->drawPolyline(QPolygonF{{at(0.24, 0.53), at(0.43, 0.72), at(0.77, 0.3)}});
        } else if (mixed) {
            painter->drawLine(at(0.27, 0.5), at(0.73, 0.5));
        }
        painter->restore();
    }
};

template <typename Paint>
QIcon paintedIcon(const QString& key, const Paint& paint)
{
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(32, 32);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        paint(painter);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

void paintPattern(QPainter& painter, Pattern pattern)
{
    if (pattern == Pattern::Streaks) {
        painter.drawLine(10, 18, 18, 10);
    }
    for (const int offset : {10, 21}) {
        if (pattern == Pattern::Waves) {
            painter.drawPolyline(QPolygon{{{4, offset + 2}, {12, offset - 1}, {20, offset + 2}, {28, offset - 1}}});
        } else if (pattern == Pattern::Rungs) {
            painter.drawLine(5, offset, 27, offset);
        } else if (pattern == Pattern::Dots) {
            painter.drawPoint(10, offset);
            painter.drawPoint(21, offset);
        }
    }
    if (pattern == Pattern::Stripes) {
        painter.drawLines(QList<QLine>{{4, 20, 20, 4}, {12, 28, 28, 12}});
    } else if (pattern == Pattern::Mesh) {
        painter.drawLines(QList<QLine>{{5, 5, 27, 27}, {5, 27, 27, 5}});
    }
}

} // namespace

void applyTheme()
{
    QApplication::setStyle(new EditorStyle);
    const QColor text(222, 226, 234);
    const QColor faint(124, 131, 146);
    QPalette palette(QColor(54, 58, 68), QColor(41, 44, 52));
    palette.setColor(QPalette::Base, QColor(29, 31, 38));
    palette.setColor(QPalette::AlternateBase, QColor(34, 37, 44));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, faint.lighter(115));
    palette.setColor(QPalette::Link, accent.lighter(140));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(icon("brushwalk"));
}

QIcon icon(const QString& name)
{
    return QIcon(":/icons/" + name + ".svg");
}

QIcon swatch(const BrushLook& look)
{
    const QColor color = toQColor(look.color.withAlpha(255));
    return paintedIcon(
        QString("look %1 %2").arg(color.name()).arg(static_cast<int>(look.pattern)), [&](QPainter& painter) {
            painter.setPen(QPen(color, 2));
            painter.setBrush(toQColor(look.color.withAlpha(look.pattern == Pattern::Grid ? 255 : 70)));
            painter.drawRoundedRect(4, 4, 24, 24, 3, 3);
            painter.setPen(QPen(color, look.pattern == Pattern::Dots ? 5 : 3, Qt::SolidLine, Qt::RoundCap));
            paintPattern(painter, look.pattern);
        });
}

QIcon swatch(Color color)
{
    return paintedIcon("dot " + toQColor(color).name(), [&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(color));
        painter.drawEllipse(6, 6, 20, 20);
    });
}

} // namespace brushwalk
