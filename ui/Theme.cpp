#include "ui/Theme.h"

#include "ui/EditorSettings.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

#include <utility>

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
        painter->setPen(QPen(ticked ? QColor(Qt::white) : option->palette.text().color(), 1.8, Qt::SolidLine,
                             Qt::RoundCap, Qt::RoundJoin));
        if (ticked) {
            painter->drawPolyline(QPolygonF{{at(0.24, 0.53), at(0.43, 0.72), at(0.77, 0.3)}});
        } else if (mixed) {
            painter->drawLine(at(0.27, 0.5), at(0.73, 0.5));
        }
        painter->restore();
    }
};

/// Draws an icon at any density, with its grey strokes in the theme's text colour.
class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : m_name(std::move(name)) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_name); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QString ink = QApplication::palette().text().color().name();
        const QString key = QString("icon %1 %2 %3 %4").arg(m_name, ink).arg(size.width()).arg(mode);
        QPixmap drawn;
        if (QFile file(":/icons/" + m_name + ".svg");
            !QPixmapCache::find(key, &drawn) && file.open(QIODevice::ReadOnly)) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("#d3d8e2", ink.toLatin1())).render(&painter);
            if (mode == QIcon::Disabled) {
                painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
                painter.fillRect(drawn.rect(), QColor(0, 0, 0, 80));
            }
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QString m_name;
};

void applyPalette(bool light)
{
    const QColor text = light ? QColor(34, 38, 48) : QColor(222, 226, 234);
    const QColor faint = light ? QColor(140, 146, 158) : QColor(124, 131, 146);
    QPalette palette = light ? QPalette(QColor(228, 231, 237), QColor(238, 240, 244))
                             : QPalette(QColor(54, 58, 68), QColor(41, 44, 52));
    palette.setColor(QPalette::Base, light ? QColor(253, 253, 254) : QColor(29, 31, 38));
    palette.setColor(QPalette::AlternateBase, light ? QColor(245, 246, 249) : QColor(34, 37, 44));
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, light ? faint.darker(140) : faint.lighter(115));
    palette.setColor(QPalette::Link, light ? accent : accent.lighter(140));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    QApplication::setPalette(palette);
}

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
    applyPalette(EditorSettings().value("theme") == "light");
    QApplication::setWindowIcon(QIcon(":/icons/brushwalk.svg"));
}

bool isThemeLight()
{
    return QApplication::palette().window().color().lightness() > 128;
}

void setThemeLight(bool light)
{
    EditorSettings().setValue("theme", light ? "light" : "dark");
    applyPalette(light);
}

QIcon icon(const QString& name)
{
    return QIcon(new ThemedIcon(name));
}

QIcon swatch(const BrushLook& look)
{
    const QColor color = toQColor(look.color.withAlpha(255)).darker(isThemeLight() ? 135 : 100);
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
