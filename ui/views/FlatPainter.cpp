#include "ui/views/FlatPainter.h"

#include "editor/document/Places.h"
#include "editor/tools/Marks.h"
#include "editor/tools/MoveGizmo.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/map/Text.h"
#include "ui/views/Relief.h"
#include "ui/views/TagLayout.h"
#include "ui/widgets/Theme.h"

#include <algorithm>
#include <unordered_set>

namespace brushwalk {
namespace {

const QColor paper(23, 25, 31);
constexpr Color patchInk{150, 190, 230};
const QColor lockedInk(72, 84, 112);
const QColor sectionInk(240, 180, 50);

QRgb fadedInk(const QColor& ink, int level)
{
    const auto mix = [share = DepthFade::strengthOf(level)](int from, int to) {
        return static_cast<int>(std::lround(from + (to - from) * share));
    };
    return qRgb(mix(paper.red(), ink.red()), mix(paper.green(), ink.green()), mix(paper.blue(), ink.blue()));
}

Qt::PenStyle penStyleOf(Pattern pattern)
{
    if (pattern == Pattern::Stripes || pattern == Pattern::Mesh) {
        return Qt::DashLine;
    }
    return pattern == Pattern::Dots ? Qt::DotLine : Qt::SolidLine;
}

Bounds regionUnder(const Viewpoint& view, const QRectF& area)
{
    Bounds region = Bounds::between(view.rayThrough({area.left(), area.top()}).origin,
                                    view.rayThrough({area.right(), area.bottom()}).origin);
    region.min[*view.flatAxis] = -2 * worldLimit;
    region.max[*view.flatAxis] = 2 * worldLimit;
    return region;
}

} // namespace

std::vector<ObjectIndex::Entry> objectsUnder(const Document& document, const Viewpoint& view, const QRect& area)
{
    return document.index().near(regionUnder(view, area.adjusted(-2, -2, 2, 2)));
}

std::vector<QRectF> gripsOf(const Section& section, const Viewpoint& view)
{
    constexpr double length = 44;
    constexpr double width = 14;
    if (view.flatAxis == section.axis) {
        return {};
    }
    const bool isUpright = dominantAxis(view.axes.right) == section.axis;
    const Vec2 low = *view.project(axisVector(section.axis) * section.low);
    const Vec2 high = *view.project(axisVector(section.axis) * section.high);
    // Each lies outside the slab, so that both can be reached however thin that is.
    const auto gripAt = [&](const Vec2& own, const Vec2& other) {
        return isUpright ? QRectF(own.x - (own.x < other.x ? width : 0), 26, width, length)
                         : QRectF(view.size.x - length, own.y - (own.y < other.y ? width : 0), length, width);
    };
    return {gripAt(low, high), gripAt(high, low)};
}

FlatPainter::FlatPainter(QPaintDevice* device, const Viewpoint& view, const QRect& area)
    : m_painter(device), m_view(view)
{
    m_painter.setClipRect(area);
}

QPointF FlatPainter::pixelOf(const Vec3& point) const
{
    const double density = m_painter.device()->devicePixelRatio();
    const Vec2 pixel = glm::floor(*m_view.project(point) * density) / density;
    return {pixel.x, pixel.y};
}

double FlatPainter::spacingOfAtLeast(double units, double pixels) const
{
    while (units * m_view.scale < pixels) {
        units *= 2;
    }
    return units;
}

template <typename Visit>
void FlatPainter::forEachGridLine(double spacing, const Visit& visit) const
{
    const Bounds region = regionUnder(m_view, {0, 0, m_view.size.x, m_view.size.y});
    for (const bool vertical : {true, false}) {
        const int axis = dominantAxis(vertical ? m_view.axes.right : m_view.axes.up);
        const double last = std::min(region.max[axis], worldLimit);
        for (auto index = std::lround(std::ceil(std::max(region.min[axis], -worldLimit) / spacing));
             static_cast<double>(index) * spacing <= last; ++index) {
            const double coordinate = static_cast<double>(index) * spacing;
            const QPointF at = pixelOf(axisVector(axis) * coordinate);
            visit(coordinate,
                  vertical ? QLineF(at.x(), 0, at.x(), m_view.size.y) : QLineF(0, at.y(), m_view.size.x, at.y()),
                  vertical);
        }
    }
}

void FlatPainter::paintImage(const QImage& image, const QRectF& place)
{
    m_painter.drawImage(place, image);
}

void FlatPainter::paintGrid(const Grid& grid)
{
    m_painter.fillRect(QRectF(0, 0, m_view.size.x, m_view.size.y), paper);
    const double minor = spacingOfAtLeast(grid.size, 7);
    const auto paintLines = [&](double spacing, const QColor& color) {
        m_painter.setPen(color);
        forEachGridLine(
            spacing, [&](double /*coordinate*/, const QLineF& line, bool /*vertical*/) { m_painter.drawLine(line); });
    };
    if (grid.shown) {
        paintLines(minor, QColor(32, 35, 43));
        paintLines(minor * 8, QColor(46, 50, 61));
    }
    forEachGridLine(4 * worldLimit, [&](double /*coordinate*/, const QLineF& line, bool vertical) {
        m_painter.setPen(toQColor(axisColor(dominantAxis(vertical ? m_view.axes.up : m_view.axes.right))).darker(210));
        m_painter.drawLine(line);
    });
}

void FlatPainter::paintObjects(const Document& document, std::span<const ObjectIndex::Entry> objects,
                               std::span<const Id> highlighted, const DepthFade& fade)
{
    const Map& map = document.map();
    // The faint first, and among equals the solids, so that the rarer kinds show on top of them.
    using Ink = std::tuple<int, bool, QRgb, Qt::PenStyle>;
    std::map<Ink, QList<QLineF>> lines;
    const int depth = *m_view.flatAxis;
    // Seen from afar, many objects fall on the same few pixels.
    std::unordered_set<std::uint64_t> specks;
    for (const ObjectIndex::Entry& entry : objects) {
        const bool isHighlighted = std::ranges::binary_search(highlighted, entry.id);
        const int level = isHighlighted ? 0 : fade.levelOf(entry.bounds);
        const QRectF box = QRectF(pixelOf(entry.bounds.min), pixelOf(entry.bounds.max)).normalized();
        const bool isSpeck = std::max(box.width(), box.height()) <= 2;
        const std::uint64_t speck =
            isSpeck ? qHashMulti(0, box.x(), box.y(), box.width(), box.height(), isHighlighted, level) : 0;
        const Presence presence = isSpeck && specks.contains(speck) ? Presence::Hidden : document.presenceOf(entry.id);
        if (presence == Presence::Hidden) {
            continue;
        }
        if (isSpeck) {
            specks.insert(speck);
        }
        const auto inkFor = [presence, level](Color color, int darkness) {
            return fadedInk(presence == Presence::Locked ? lockedInk : toQColor(color).darker(darkness), level);
        };
        if (const Patch* patch = map.patch(entry.id)) {
            if (patch->terrain && depth == 1) {
                paintRelief(reliefOf(*patch, Body(document.world(), map.player())), *patch->terrain);
            }
            QList<QLineF>& wires = lines[{-level, false, inkFor(patchInk, 125), Qt::SolidLine}];
            for (const auto& [from, to] : wiresOf(*patch)) {
                wires.append({pixelOf(from), pixelOf(to)});
            }
            continue;
        }
        const Brush* const brush = map.brush(entry.id);
        if (const Entity* entity = brush == nullptr ? map.entity(entry.id) : nullptr) {
            lines[{-level, true, inkFor(entity->definition().color, 130), Qt::SolidLine}].append(
                {{box.topLeft(), box.topRight()},
                 {box.topRight(), box.bottomRight()},
                 {box.bottomRight(), box.bottomLeft()},
                 {box.bottomLeft(), box.topLeft()}});
        }
        if (brush == nullptr || brush->shape.solid() == nullptr) {
            continue;
        }
        const BrushLook look = lookOf(map, *brush);
        QList<QLineF>& own = isHighlighted
                                 ? lines[{0, true, toQColor(selectionColor).rgb(), Qt::SolidLine}]
                                 : lines[{-level, !look.isOpaque(), inkFor(look.color, look.isOpaque() ? 125 : 100),
                                          penStyleOf(look.pattern)}];
        const ConvexSolid& solid = *brush->shape.solid();
        for (const ConvexSolid::Edge& edge : solid.edges()) {
            // The edges on the far side lie behind those of the faces that look this way.
            if (solid.sides()[edge.sides[0]].plane.normal[depth] > 0 ||
                solid.sides()[edge.sides[1]].plane.normal[depth] > 0) {
                own.append({pixelOf(solid.vertices()[edge.vertices[0]]), pixelOf(solid.vertices()[edge.vertices[1]])});
            }
        }
    }
    for (const auto& [ink, batch] : lines) {
        m_painter.setPen(QPen(QColor(std::get<QRgb>(ink)), 0, std::get<Qt::PenStyle>(ink)));
        m_painter.drawLines(batch);
    }
}

void FlatPainter::paintRelief(const QImage& relief, const TerrainTile& tile)
{
    const auto pixelAt = [&](int x, int y) { return *m_view.project(tile.positionOf({x, y})); };
    const Vec2 origin = pixelAt(0, 0);
    const Vec2 across = pixelAt(1, 0) - origin;
    const Vec2 along = pixelAt(0, 1) - origin;
    m_painter.save();
    m_painter.setTransform({across.x, across.y, along.x, along.y, origin.x, origin.y}, true);
    m_painter.drawImage(0, 0, relief);
    m_painter.restore();
}

void FlatPainter::paintFloors(std::span<const Overlay::Fill> floors, const std::optional<Section>& section)
{
    const QRectF area = m_painter.clipBoundingRect().adjusted(-2, -2, 2, 2);
    m_painter.save();
    // Smoothing would show the seams between neighbours.
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    m_painter.setPen(Qt::NoPen);
    QPolygonF outline;
    for (const Overlay::Fill& fill : floors) {
        outline.clear();
        std::ranges::transform(fill.polygon, std::back_inserter(outline),
                               [&](const Vec3& point) { return pixelOf(point); });
        const QRectF line = outline.boundingRect().adjusted(0, -3, 0, 0);
        if (!line.intersects(area) || (section && !section->reaches(fill.polygon))) {
            continue;
        }
        if (m_view.flatAxis != 1 && line.height() < 4) {
            m_painter.fillRect(line & area, toQColor(fill.color.withAlpha(255)));
        } else {
            m_painter.setBrush(toQColor(fill.color));
            m_painter.drawPolygon(outline);
        }
    }
    m_painter.restore();
}

void FlatPainter::paintOverlay(const Overlay& overlay, const DepthFade& fade)
{
    // Qt fills and widens slowly, and past this many lines neither would help the eye.
    constexpr std::size_t mostFancyLines = 4000;
    const bool fancy = overlay.lines.size() < mostFancyLines;
    m_painter.setPen(Qt::NoPen);
    for (const Overlay::Fill& fill : fancy ? overlay.fills : std::span<const Overlay::Fill>()) {
        if (fill.color.alpha < 255 || fill.onTop) {
            QPolygonF outline;
            std::ranges::transform(fill.polygon, std::back_inserter(outline), [&](const Vec3& point) {
                const Vec2 exact = *m_view.project(point);
                return fill.onTop ? QPointF(exact.x, exact.y) : pixelOf(point);
            });
            m_painter.setRenderHint(QPainter::Antialiasing, fill.onTop);
            m_painter.setBrush(toQColor(fill.onTop ? fill.color : fill.color.withAlpha(fill.color.alpha / 2)));
            m_painter.drawPolygon(outline);
        }
    }
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    const Bounds seen = regionUnder(m_view, m_painter.clipBoundingRect().adjusted(-2, -2, 2, 2));
    std::optional<Overlay::Stroke> current;
    for (const Overlay::Line& line : overlay.lines) {
        if (!seen.meets(Bounds::between(line.from, line.to))) {
            continue;
        }
        Overlay::Stroke stroke = line.stroke;
        if (fade.focus && stroke.width < 2) {
            const int level = std::max(fade.levelOf({line.from, line.from}), fade.levelOf({line.to, line.to}));
            stroke.color.alpha =
                static_cast<std::uint8_t>(stroke.color.alpha * std::pow(DepthFade::strengthOf(level), 1.5));
        }
        if (current != stroke) {
            current = stroke;
            m_painter.setPen(QPen(toQColor(current->color), fancy && current->width > 2 ? 2 : 0));
        }
        m_painter.drawLine(pixelOf(line.from), pixelOf(line.to));
    }
}

void FlatPainter::paintSection(const Section& section)
{
    const bool isUpright = dominantAxis(m_view.axes.right) == section.axis;
    const std::vector<QRectF> grips = gripsOf(section, m_view);
    for (std::size_t side = 0; side < grips.size(); ++side) {
        const QPointF at = pixelOf(axisVector(section.axis) * (side == 0 ? section.low : section.high));
        const QRectF& grip = grips[side];
        m_painter.setPen(QPen(sectionInk, 0, Qt::DashLine));
        m_painter.drawLine(isUpright ? QLineF(at.x(), 0, at.x(), m_view.size.y)
                                     : QLineF(0, at.y(), m_view.size.x, at.y()));
        m_painter.fillRect(grip, sectionInk);
        m_painter.setPen(paper);
        for (const double offset : {-2.0, 2.0}) {
            const QPointF middle = grip.center() + (isUpright ? QPointF(offset, 0) : QPointF(0, offset));
            const QPointF half = isUpright ? QPointF(0, 12) : QPointF(12, 0);
            m_painter.drawLine(middle - half, middle + half);
        }
    }
}

void FlatPainter::paintTags(std::span<const Overlay::Tag> tags, const Overlay& gizmo)
{
    QFont font = m_painter.font();
    font.setPixelSize(11);
    m_painter.setFont(font);
    const auto plateSizeOf = [this](const std::string& text) {
        return m_painter.fontMetrics().size(0, QString::fromStdString(text)) + QSizeF(6, 0);
    };
    for (const auto& [tag, plate] : layOutTags(tags, m_view, gizmo, plateSizeOf)) {
        m_painter.fillRect(plate.adjusted(-1, -1, 1, 1), paper);
        m_painter.fillRect(plate, tag->text.empty() ? toQColor(tag->color) : paper);
        m_painter.setPen(toQColor(tag->color));
        m_painter.drawText(plate, Qt::AlignCenter, QString::fromStdString(tag->text));
    }
}

void FlatPainter::paintLabels(const QString& title)
{
    QFont font = m_painter.font();
    font.setPixelSize(10);
    m_painter.setFont(font);
    m_painter.setPen(QColor(128, 136, 152));
    forEachGridLine(spacingOfAtLeast(1, 56), [&](double coordinate, const QLineF& line, bool vertical) {
        const QPointF place = vertical ? line.p2() + QPointF(3, -4) : line.p1() + QPointF(4, -3);
        if (vertical || (place.y() > 40 && place.y() < m_view.size.y - 16)) {
            const int axis = dominantAxis(vertical ? m_view.axes.right : m_view.axes.up);
            const double shown = shownAxes().toShown(axisVector(axis) * coordinate)[shownAxes().counterpartOf(axis)];
            m_painter.drawText(place, QString::fromStdString(readable(shown)));
        }
    });

    font.setPixelSize(12);
    m_painter.setFont(font);
    int left = 0;
    const auto addWord = [&](const QString& word, const QColor& ink) {
        const QRect plate(left, 0, m_painter.fontMetrics().horizontalAdvance(word) + 12, 22);
        m_painter.fillRect(plate, QColor(41, 44, 52));
        m_painter.setPen(ink);
        m_painter.drawText(plate, Qt::AlignCenter, word);
        left += plate.width();
    };
    const auto addAxis = [&](const Vec3& direction, const char* along, const char* against) {
        const int axis = dominantAxis(direction);
        addWord(QChar('X' + axis) + QString(direction[axis] > 0 ? along : against),
                toQColor(axisColor(shownAxes().counterpartOf(axis))));
    };
    addWord(title, QColor(222, 226, 234));
    addAxis(shownAxes().toShown(m_view.axes.right), "→", "←");
    addAxis(shownAxes().toShown(m_view.axes.up), "↑", "↓");
}

} // namespace brushwalk
