#include "ui/materials/UvView.h"

#include "editor/document/MaterialEdits.h"
#include "editor/tools/Marks.h"
#include "ui/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace brushwalk {
namespace {

constexpr double uvSnapPixels = 7;
constexpr double knobPixels = 20;
constexpr double leastZoom = 1.0 / 1024;
constexpr double mostZoom = 64;
/// Corners first, so that they win where the handles crowd.
constexpr std::array<glm::ivec2, 8> handleSides{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
const QColor uvShadow(16, 18, 24);

Qt::CursorShape cursorFor(const UvDrag::Grip& grip)
{
    if (grip.turns || grip.side == glm::ivec2{0}) {
        return grip.turns ? Qt::CrossCursor : Qt::SizeAllCursor;
    }
    if (grip.side.x == 0 || grip.side.y == 0) {
        return grip.side.x == 0 ? Qt::SizeVerCursor : Qt::SizeHorCursor;
    }
    return grip.side.x == grip.side.y ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

} // namespace

UvView::UvView(Workspace& workspace) : m_workspace(workspace)
{
    setObjectName("uvView");
    setAccessibleName(tr("UV editor"));
    setToolTip(tr("Drag the face over its image, a square to scale it, or the knob to turn it.\n"
                  "Shift: one axis, in proportion, or by 15°. Ctrl: no snapping.\n"
                  "Right drag and Ctrl+wheel pan and zoom. A double click frames the face."));
    setMinimumSize(120, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&workspace.document, &Document::gestureInterrupted, this, [this] {
        m_pressed.reset();
        m_drag.reset();
    });
    connect(&workspace.document, &Document::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.materials, &LiveMaterials::changed, this, [this] {
        m_material.reset();
        update();
    });
}

void UvView::display(const FaceRef& face)
{
    const bool isOther =
        std::exchange(m_face, face) != face || m_material != faceAt(m_workspace.document.map(), face).material;
    if (isOther) {
        m_material.reset();
    } else if (const std::optional<UvOutline> shown = outline();
               shown && !m_pressed && !QRectF(pixelOf(shown->low), pixelOf(shown->high)).intersects(rect())) {
        frame();
    }
    update();
}

void UvView::setParts(int parts)
{
    m_parts = parts;
    m_material.reset();
    update();
}

std::optional<UvOutline> UvView::outline() const
{
    const Document& document = m_workspace.document;
    const Brush* const brush =
        m_face && document.focus().faces.contains(*m_face) ? document.map().brush(m_face->brush) : nullptr;
    if (brush == nullptr || brush->shape.solid() == nullptr ||
        brush->shape.solid()->sideOfFace(m_face->face) == nullptr) {
        return std::nullopt;
    }
    return UvOutline(document.map(), *m_face, m_guides.size);
}

/// Decoding waits until the view is seen, so that selecting faces costs nothing while it is not.
void UvView::loadImage()
{
    if (m_material || !outline()) {
        return;
    }
    const MaterialLibrary& library = m_workspace.materials.library();
    m_material = faceAt(m_workspace.document.map(), *m_face).material;
    m_image = library.picture(*m_material).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const Vec2 size = library.sizeOf(*m_material);
    m_guides = m_parts == 0 ? UvGuides::ofTrims(m_image, size) : UvGuides::ofParts(size, m_parts);
    if (!m_pressed) {
        frame();
    }
}

void UvView::frame()
{
    if (const std::optional<UvOutline> shown = outline()) {
        // With room for the knob, and for the whole image around a small face.
        const Vec2 extent = glm::max(shown->high - shown->low, m_guides.size);
        const Vec2 zoom = (Vec2(width(), height()) - 3.2 * knobPixels) / extent;
        m_center = (shown->low + shown->high) / 2.0;
        m_zoom = std::clamp(std::min(zoom.x, zoom.y), leastZoom, mostZoom);
        update();
    }
}

QPointF UvView::pixelOf(const Vec2& texel) const
{
    const Vec2 way = (texel - m_center) * m_zoom;
    return QRectF(rect()).center() + QPointF(way.x, way.y);
}

Vec2 UvView::texelAt(const QPointF& pixel) const
{
    const QPointF way = (pixel - QRectF(rect()).center()) / m_zoom;
    return m_center + Vec2{way.x(), way.y()};
}

QPointF UvView::handleAt(const UvOutline& shown, const glm::ivec2& side) const
{
    return pixelOf(glm::mix(shown.low, shown.high, Vec2(side + 1) / 2.0));
}

QPointF UvView::knob() const
{
    const std::optional<UvOutline> shown = outline();
    return shown ? handleAt(*shown, {0, -1}) - QPointF(0, knobPixels) : QPointF();
}

UvDrag::Grip UvView::gripAt(const QPointF& pixel) const
{
    const std::optional<UvOutline> shown = outline();
    UvDrag::Grip grip;
    double nearest = shown ? handlePixels : 0;
    const auto consider = [&](const QPointF& handle, const UvDrag::Grip& its) {
        if (const double distance = QLineF(handle, pixel).length(); distance < nearest) {
            nearest = distance;
            grip = its;
        }
    };
    consider(knob(), {.turns = true});
    for (const glm::ivec2& side : shown ? handleSides : std::span<const glm::ivec2>()) {
        consider(handleAt(*shown, side), {side});
    }
    return grip;
}

void UvView::paintGuides(QPainter& painter) const
{
    constexpr double leastPixelsApart = 6;
    const Vec2 low = texelAt({0, 0});
    const Vec2 high = texelAt(QPointF(width(), height()));
    for (const int axis : {0, 1}) {
        const double size = m_guides.size[axis];
        const std::vector<double>& lines = m_guides.lines.at(axis);
        const double pixels = size * m_zoom;
        const double first = std::floor(low[axis] / size);
        const int repeats = pixels < leastPixelsApart ? 0 : static_cast<int>((high[axis] - low[axis]) / size) + 2;
        const std::size_t count = pixels < leastPixelsApart * static_cast<double>(lines.size()) ? 1 : lines.size();
        for (int repeat = 0; repeat < repeats; ++repeat) {
            for (const double line : std::span(lines).first(count)) {
                const QPointF at = pixelOf(Vec2{(first + repeat) * size + line});
                const QLineF across =
                    axis == 0 ? QLineF(at.x(), 0, at.x(), height()) : QLineF(0, at.y(), width(), at.y());
                // Dashes on a dark line show on any image.
                painter.setPen(QColor(0, 0, 0, line == 0 ? 170 : 30));
                painter.drawLine(across);
                painter.setPen(line == 0 ? QPen(Qt::white, 0, Qt::DashLine)
                                         : QPen(QColor(110, 225, 255, 120), 0, Qt::DotLine));
                painter.drawLine(across);
            }
        }
    }
}

void UvView::paintEvent(QPaintEvent* /*event*/)
{
    loadImage();
    QPainter painter(this);
    painter.fillRect(rect(), uvShadow);
    const std::optional<UvOutline> shown = outline();
    if (!shown || m_image.isNull()) {
        return;
    }
    QBrush tiles(m_image);
    const QPointF origin = pixelOf(glm::floor(m_center / m_guides.size) * m_guides.size);
    tiles.setTransform(
        QTransform::fromTranslate(origin.x(), origin.y())
            .scale(m_zoom * m_guides.size.x / m_image.width(), m_zoom * m_guides.size.y / m_image.height()));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_zoom < 2);
    painter.fillRect(rect(), tiles);

    QPolygonF face;
    std::ranges::transform(shown->points, std::back_inserter(face),
                           [this](const Vec2& point) { return pixelOf(point); });
    QPainterPath outside;
    outside.addRect(rect());
    outside.addPolygon(face);
    painter.fillPath(outside, QColor(16, 18, 24, 110));
    paintGuides(painter);

    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(uvShadow, 4), QPen(toQColor(selectionColor), 2)}) {
        painter.setPen(pen);
        painter.drawPolygon(face);
        painter.drawLine(handleAt(*shown, {0, -1}), knob());
    }
    painter.setPen(uvShadow);
    painter.setBrush(toQColor(handleColor));
    painter.drawEllipse(knob(), 5.5, 5.5);
    for (const glm::ivec2& side : handleSides) {
        painter.drawRect(QRectF(handleAt(*shown, side) - QPointF(4, 4), QSizeF(8, 8)));
    }
}

void UvView::resizeEvent(QResizeEvent* /*event*/)
{
    frame();
}

bool UvView::event(QEvent* event)
{
    // Otherwise Esc would let go of the face too.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !m_pressed || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) {
        return QWidget::event(event);
    }
    if (event->type() == QEvent::KeyPress) {
        m_workspace.document.interruptGesture();
    }
    event->accept();
    return true;
}

void UvView::mousePressEvent(QMouseEvent* event)
{
    m_mouse = event->position();
    if (event->button() == Qt::LeftButton && m_workspace.tools.isEnabled()) {
        m_workspace.document.interruptGesture();
        loadImage();
        m_pressed = m_mouse;
    }
}

void UvView::mouseMoveEvent(QMouseEvent* event)
{
    constexpr double dragPixels = 3;
    const QPointF before = std::exchange(m_mouse, event->position());
    if (m_pressed && !m_drag && outline() && QLineF(*m_pressed, m_mouse).length() >= dragPixels) {
        m_drag.emplace(m_workspace.document, *m_face, m_guides, gripAt(*m_pressed), texelAt(*m_pressed));
    }
    if (m_drag) {
        m_drag->follow({texelAt(m_mouse), event->modifiers().testFlag(Qt::ControlModifier) ? 0 : uvSnapPixels / m_zoom,
                        event->modifiers().testFlag(Qt::ShiftModifier)});
    } else if (event->buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        m_center += texelAt(before) - texelAt(m_mouse);
        update();
    } else if (!m_pressed) {
        setCursor(cursorFor(gripAt(m_mouse)));
    }
}

void UvView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    m_pressed.reset();
    if (const std::optional<UvDrag> done = m_drag) {
        m_drag.reset();
        m_workspace.document.commitPreview(done->name());
    }
}

void UvView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    frame();
}

void UvView::wheelEvent(QWheelEvent* event)
{
    // The wheel alone scrolls the dock, until the view has been clicked.
    if (!hasFocus() && !event->modifiers().testFlag(Qt::ControlModifier)) {
        event->ignore();
        return;
    }
    const Vec2 held = texelAt(event->position());
    m_zoom = std::clamp(m_zoom * std::pow(1.25, event->angleDelta().y() / 120.0), leastZoom, mostZoom);
    m_center += held - texelAt(event->position());
    update();
}

} // namespace brushwalk
