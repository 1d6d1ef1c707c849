#include "ui/widgets/Theme.h"

#include "editor/session/EditorSettings.h"

#include <QApplication>
#include <QColorSpace>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QRegularExpression>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QTabBar>

#include <functional>
#include <utility>

namespace brushwalk {
namespace {

const QColor accent(52, 114, 204);

// The least ratios of contrast that WCAG 2 allows.
constexpr double textContrast = 4.5;
constexpr double markContrast = 3;

double luminanceOf(const QColor& color)
{
    const QColor linear = QColorSpace(QColorSpace::SRgb).transformationToColorSpace(QColorSpace::SRgbLinear).map(color);
    return 0.2126 * linear.redF() + 0.7152 * linear.greenF() + 0.0722 * linear.blueF();
}

/// Keeps the hue, and moves the lightness away from the background's until the contrast is reached.
QColor standingOut(const QColor& color, const QColor& background, double contrast)
{
    const bool darkens = background.lightness() > 128;
    const double behind = luminanceOf(background) + 0.05;
    QColor shown = color;
    for (int lightness = color.lightness(); lightness >= 0 && lightness <= 255; lightness += darkens ? -4 : 4) {
        shown = QColor::fromHsl(color.hslHue(), color.hslSaturation(), lightness).rgb();
        if (const double own = luminanceOf(shown) + 0.05; (darkens ? behind / own : own / behind) >= contrast) {
            break;
        }
    }
    return shown;
}

/// In both themes, a button is the background that is nearest to the ink.
QColor visibleMark(const QColor& color)
{
    return standingOut(color, QApplication::palette().button().color(), markContrast);
}

class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        // Alt is held in the middle of drags; letting go of it must not send the keyboard to the menu bar.
        return hint == SH_MenuBar_AltKeyNavigation ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        // So that more docks' tabs fit in a row.
        return metric == PM_TabBarTabHSpace ? 8 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    using QProxyStyle::polish;
    void polish(QWidget* widget) override
    {
        QProxyStyle::polish(widget);
        // Qt would cut each dock's name down to a letter before it lets the tabs scroll.
        if (auto* tabs = qobject_cast<QTabBar*>(widget)) {
            tabs->setElideMode(Qt::ElideNone);
        }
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
        painter->setPen(visibleMark(ticked || mixed ? accent : QColor(112, 120, 136)));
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

/// Draws an icon at any density, and anew for each theme.
class ThemedIcon : public QIconEngine {
public:
    /// Fills a square of `side` units.
    using Drawing = std::function<void(QPainter&)>;
    static constexpr int side = 32;

    /// Icons with one `name` must look the same.
    ThemedIcon(QString name, Drawing draw) : m_name(std::move(name)), m_draw(std::move(draw)) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_name, m_draw); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        const int pixels = std::min(area.width(), area.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {pixels, pixels}, area);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QString key = QString("icon %1 %2 %3 %4").arg(m_name).arg(isThemeLight()).arg(size.width()).arg(mode);
        QPixmap drawn;
        if (!QPixmapCache::find(key, &drawn) && !size.isEmpty()) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setWindow(0, 0, side, side);
            m_draw(painter);
            if (mode == QIcon::Disabled) {
                painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
                painter.fillRect(painter.window(), QColor(0, 0, 0, 80));
            }
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QString m_name;
    Drawing m_draw;
};

/// Grey strokes take the theme's text colour, and the others are kept visible.
QByteArray inThemeColors(QString svg)
{
    static const QRegularExpression hexColor("#[0-9a-f]{6}");
    for (const QRegularExpressionMatch& match : hexColor.globalMatch(QString(svg))) {
        const QColor shown = match.captured() == "#d3d8e2" ? QApplication::palette().text().color()
                                                           : visibleMark(QColor(match.captured()));
        svg.replace(match.capturedStart(), match.capturedLength(), shown.name());
    }
    return svg.toUtf8();
}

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
    for (const auto& [role, color] : {std::pair(QPalette::PlaceholderText, faint),
                                      {QPalette::Link, accent},
                                      {faultRole, QColor(236, 72, 64)},
                                      {successRole, QColor(70, 200, 110)}}) {
        palette.setColor(role, standingOut(color, palette.button().color(), textContrast));
    }
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    QApplication::setPalette(palette);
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

QColor readableInk(const QColor& color)
{
    return standingOut(color, QApplication::palette().button().color(), textContrast);
}

QIcon icon(const QString& name)
{
    return QIcon(new ThemedIcon(name, [name](QPainter& painter) {
        if (QFile file(":/icons/" + name + ".svg"); file.open(QIODevice::ReadOnly)) {
            QSvgRenderer(inThemeColors(file.readAll())).render(&painter, painter.window());
        }
    }));
}

QIcon swatch(const BrushLook& look)
{
    const QColor solid = toQColor(look.color.withAlpha(255));
    const QString name = QString("look %1 %2").arg(solid.name()).arg(static_cast<int>(look.pattern));
    return QIcon(new ThemedIcon(name, [look, solid](QPainter& painter) {
        const QColor color = visibleMark(solid);
        painter.setPen(QPen(color, 2));
        painter.setBrush(toQColor(look.color.withAlpha(look.pattern == Pattern::Grid ? 255 : 70)));
        painter.drawRoundedRect(5, 5, 22, 22, 3, 3);
        painter.setPen(QPen(color, look.pattern == Pattern::Dots ? 5 : 3, Qt::SolidLine, Qt::RoundCap));
        paintPattern(painter, look.pattern);
    }));
}

QIcon swatch(Color color)
{
    // The middle keeps the colour that the views show, and the rim makes it visible.
    return QIcon(new ThemedIcon("dot " + toQColor(color).name(), [color](QPainter& painter) {
        painter.setPen(QPen(visibleMark(toQColor(color)), 3));
        painter.setBrush(toQColor(color));
        painter.drawEllipse(7, 7, 18, 18);
    }));
}

} // namespace brushwalk
