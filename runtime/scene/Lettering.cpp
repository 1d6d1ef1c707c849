#include "runtime/scene/Lettering.h"

#include <QFontMetricsF>
#include <QPainterPath>

#include <algorithm>
#include <map>
#include <set>

namespace brushwalk {
namespace {

/// Curves are flattened to about a pixel of this.
constexpr int fontPixels = 40;
constexpr double lineHeight = 1.4 * fontPixels;

/// Cuts the outlines into trapezoids between the heights of their corners, by the even-odd rule.
std::vector<Polygon> trapezoidsOf(const QList<QPolygonF>& outlines)
{
    std::set<double> heights;
    std::vector<QLineF> edges;
    for (const QPolygonF& outline : outlines) {
        for (qsizetype corner = 0; corner < outline.size(); ++corner) {
            heights.insert(outline[corner].y());
            edges.emplace_back(outline[corner], outline[(corner + 1) % outline.size()]);
        }
    }
    std::vector<Polygon> pieces;
    for (auto next = heights.begin(); next != heights.end() && std::next(next) != heights.end(); ++next) {
        const double top = *next;
        const double bottom = *std::next(next);
        std::vector<Vec2> crossings;
        for (const QLineF& edge : edges) {
            if (std::min(edge.y1(), edge.y2()) <= top && std::max(edge.y1(), edge.y2()) >= bottom) {
                crossings.push_back(edge.x1() + (Vec2{top, bottom} - edge.y1()) * (edge.dx() / edge.dy()));
            }
        }
        std::ranges::sort(crossings, {}, [](const Vec2& across) { return across.x + across.y; });
        for (std::size_t index = 1; index < crossings.size(); index += 2) {
            const Vec2& left = crossings[index - 1];
            const Vec2& right = crossings[index];
            pieces.push_back({{left.y, -bottom, 0}, {right.y, -bottom, 0}, {right.x, -top, 0}, {left.x, -top, 0}});
        }
    }
    return pieces;
}

} // namespace

std::vector<Polygon> lettering(const std::string& text)
{
    QFont font;
    font.setPixelSize(fontPixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QFontMetricsF metrics(font);
    const QString words = QString::fromStdString(text);
    Vec3 pen{-metrics.horizontalAdvance(words) / 2, -metrics.capHeight() / 2, 0};
    thread_local std::map<char32_t, std::vector<Polygon>> glyphs;
    std::vector<Polygon> pieces;
    for (const char32_t code : words.toStdU32String()) {
        const QString letter = QString::fromUcs4(&code, 1);
        if (!glyphs.contains(code)) {
            QPainterPath path;
            if (code == '_') {
                // The font's is less than a pixel thick on a label, and would vanish from a class's name.
                path.addRect(0, metrics.underlinePos(), metrics.horizontalAdvance(letter), 0.09 * fontPixels);
            } else {
                path.addText(0, 0, font, letter);
            }
            glyphs.emplace(code, trapezoidsOf(path.toSubpathPolygons()));
        }
        for (Polygon piece : glyphs.at(code)) {
            std::ranges::for_each(piece, [&](Vec3& point) { point = (point + pen) / lineHeight; });
            pieces.push_back(std::move(piece));
        }
        pen.x += metrics.horizontalAdvance(letter);
    }
    return pieces;
}

} // namespace brushwalk
