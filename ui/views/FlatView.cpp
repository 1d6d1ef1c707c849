#include "ui/views/FlatView.h"

#include "editor/tools/ShownAxes.h"
#include "ui/views/FlatPainter.h"
#include "ui/views/TagLayout.h"

#include <QMouseEvent>

#include <cmath>
#include <utility>

namespace brushwalk {
namespace {

constexpr double leastScale = 1.0 / 1024;
constexpr double greatestScale = 128;

/// The whole map; or, where a few far brushes such as scenery would shrink the rest to a dot, that rest.
Bounds worthShowing(const Map& map)
{
    constexpr std::size_t fewestBrushes = 100;
    constexpr std::size_t mostSampled = 2000;
    const Bounds all = map.bounds();
    if (all.isNone()) {
        return Bounds::around(Vec3{0}, 448);
    }
    const std::size_t stride = map.brushes().size() / mostSampled + 1;
    std::vector<Bounds> sample;
    std::size_t count = 0;
    for (const auto& [id, brush] : map.brushes()) {
        if (count++ % stride == 0 && brush->shape.solid() != nullptr) {
            sample.push_back(brush->shape.solid()->bounds());
        }
    }
    if (sample.size() < fewestBrushes) {
        return all;
    }
    const auto outlying = std::ssize(sample) / 30;
    Bounds most;
    for (int axis = 0; axis < 3; ++axis) {
        const auto kept = sample.begin() + outlying;
        std::ranges::nth_element(sample, kept, std::less(), [axis](const Bounds& each) { return each.min[axis]; });
        most.min[axis] = kept->min[axis];
        std::ranges::nth_element(sample, kept, std::greater(), [axis](const Bounds& each) { return each.max[axis]; });
        most.max[axis] = kept->max[axis];
    }
    return 3 * largestComponent(most.size()) < largestComponent(all.size()) ? most : all;
}

} // namespace

FlatView::FlatView(Workspace& workspace, int axis, QString title)
    : m_workspace(workspace), m_axis(axis), m_title(std::move(title)),
      m_input(workspace, this, [this] { return viewpoint(); })
{
    setAccessibleName(m_title);
    setMinimumSize(80, 60);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&workspace.document, &Document::changed, this,
            [this](const Touched& /*touched*/, const Bounds& region) { repaintRegion(region); });
    connect(&workspace.document, &Document::presenceChanged, this, &FlatView::repaintMap);
    connect(&workspace, &Workspace::highlightChanged, this, &FlatView::repaintMap);
    connect(&shownAxes(), &ShownAxes::changed, this, &FlatView::repaintMap);
    connect(&workspace.tools, &ToolBox::gridChanged, this, &FlatView::repaintMap);
    connect(&workspace, &Workspace::overlayChanged, this, [this](const std::string& name) {
        if (m_workspace.overlays().at(name).shown == Workspace::Shown::AsPaint) {
            repaintMap();
        }
        update();
    });
    connect(&workspace, &Workspace::spotRequested, this,
            [this](const Vec3& place) { frame(Bounds::around(place, 400)); });
    connect(&workspace, &Workspace::frameRequested, this, &FlatView::frame);
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_backdrop.forget();
        m_extent = Bounds::none();
        frame(worthShowing(m_workspace.document.map()));
    });
    m_fadeDelay.setSingleShot(true);
    m_fadeDelay.setInterval(200);
    m_fadeDelay.callOnTimeout(this, &FlatView::refocus);
    connect(&workspace, &Workspace::fadeOutdated, &m_fadeDelay, qOverload<>(&QTimer::start));
    connect(&workspace.document, &Document::statusChanged, &m_fadeDelay, qOverload<>(&QTimer::start));
    connect(&workspace.document, &Document::filterChanged, this, &FlatView::repaintMap);
    connect(&workspace.tools, &ToolBox::feedbackChanged, this, qOverload<>(&QWidget::update));
}

Viewpoint FlatView::viewpoint() const
{
    return Viewpoint::flat(m_axis, m_center, m_scale, {width(), height()});
}

void FlatView::frame(const Bounds& bounds)
{
    constexpr double margin = 1.18;
    const Orientation axes = viewpoint().axes;
    const Vec3 size = glm::max(bounds.size(), 128.0) * margin;
    m_framed = bounds;
    m_center = bounds.center();
    m_scale = std::clamp(std::min(width() / size[dominantAxis(axes.right)], height() / size[dominantAxis(axes.up)]),
                         leastScale, greatestScale);
    repaintMap();
}

void FlatView::lookAt(const Vec3& center, double scale)
{
    m_center = center;
    m_scale = std::clamp(scale, leastScale, greatestScale);
    m_framed.reset();
    repaintMap();
}

void FlatView::follow(const Vec3& place)
{
    const Viewpoint view = viewpoint();
    if (const Vec2 stray = glm::abs(*view.project(place) / view.size - 0.5); std::max(stray.x, stray.y) > 0.2) {
        lookAt(place, m_scale);
    }
}

void FlatView::refocus()
{
    const Document& document = m_workspace.document;
    const Workbench& bench = m_workspace.tools.bench();
    m_extent = m_extent.isNone() ? document.map().bounds() : m_extent;
    const Bounds& all = m_extent;
    const double height = document.map().player().box().size().y;
    DepthFade fade{.axis = m_axis, .step = std::max(128.0, (m_axis == 1 ? 1 : 2) * height)};
    // A small map has no tangle to see through.
    if (m_workspace.fadesByDepth() && !all.isNone() && all.size()[m_axis] > DepthFade::faintest * fade.step) {
        const std::optional<Section>& section = document.filter().section;
        const bool isCut = section && section->axis == m_axis;
        const double depth = (bench.selected.isNone() ? bench.eye : bench.selected.center())[m_axis];
        const double within = isCut ? std::clamp(depth, section->low, section->high) : depth;
        fade.focus = std::round(std::clamp(within, all.min[m_axis], all.max[m_axis]) / 64) * 64;
    }
    if (fade != m_backdrop.fade()) {
        m_backdrop.setFade(fade);
        m_isComplete = false;
        update();
    }
}

bool FlatView::dragSection(const QEvent& event)
{
    const std::optional<Section> section = m_workspace.document.filter().section;
    const bool isMouse = event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick ||
                         event.type() == QEvent::MouseMove || event.type() == QEvent::MouseButtonRelease;
    if (!isMouse) {
        return false;
    }
    const auto& mouse = static_cast<const QMouseEvent&>(event);
    const std::vector<QRectF> grips = section && !m_workspace.isPlaying() && !m_workspace.tools.isPressed()
                                          ? gripsOf(*section, viewpoint())
                                          : std::vector<QRectF>();
    const auto under = std::ranges::find_if(grips, [&](const QRectF& grip) { return grip.contains(mouse.position()); });
    setCursor(under == grips.end() ? Qt::ArrowCursor
                                   : (under->width() < under->height() ? Qt::SplitHCursor : Qt::SplitVCursor));
    if (grips.empty() || !mouse.buttons().testFlag(Qt::LeftButton)) {
        m_heldGrip.reset();
        return false;
    }
    const double coordinate =
        viewpoint().rayThrough({mouse.position().x(), mouse.position().y()}).origin[section->axis];
    if (mouse.button() == Qt::LeftButton && under != grips.end()) {
        m_heldGrip.emplace(under - grips.begin(), coordinate - (under == grips.begin() ? section->low : section->high));
    } else if (m_heldGrip) {
        const Grid& grid = m_workspace.tools.grid();
        const double place = grid.nearest(coordinate - m_heldGrip->second);
        const bool isLow = m_heldGrip->first == 0;
        const bool slides = mouse.modifiers().testFlag(Qt::ShiftModifier);
        const double thickness = section->high - section->low;
        Section moved = *section;
        if (isLow) {
            moved.low = slides ? place : std::min(place, moved.high - grid.step());
            moved.high = slides ? place + thickness : moved.high;
        } else {
            moved.high = slides ? place : std::max(place, moved.low + grid.step());
            moved.low = slides ? place - thickness : moved.low;
        }
        if (moved != *section) {
            std::ignore =
                m_workspace.commands.run({"setSection", {static_cast<double>(moved.axis), moved.low, moved.high}});
        }
    }
    return m_heldGrip.has_value();
}

void FlatView::repaintMap()
{
    m_backdrop.outdate();
    update();
}

void FlatView::repaintRegion(const Bounds& region)
{
    if (region.isNone()) {
        return;
    }
    if (!m_extent.contains(region)) {
        m_extent = Bounds::none();
    }
    const auto corner = [view = viewpoint()](const Vec3& point) {
        const Vec2 pixel = glm::clamp(*view.project(point), Vec2{0}, view.size);
        return QPointF(pixel.x, pixel.y);
    };
    m_backdrop.outdate(
        QRectF(corner(region.min), corner(region.max)).normalized().adjusted(-2, -2, 2, 2).toAlignedRect());
    update();
}

bool FlatView::event(QEvent* event)
{
    if (m_input.bringsKeyboard(*event)) {
        setFocus();
    }
    return dragSection(*event) || m_input.handle(event) || QWidget::event(event);
}

void FlatView::paintEvent(QPaintEvent* /*event*/)
{
    m_isComplete = m_backdrop.advance(viewpoint(), devicePixelRatio());
    if (!m_isComplete) {
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    }
    m_backdrop.show(this, viewpoint());
    FlatPainter painter(this, viewpoint(), rect());
    painter.paintLabels(m_title);
    for (const auto& [name, named] : m_workspace.overlays()) {
        if (named.shown == Workspace::Shown::Everywhere || named.shown == Workspace::Shown::InFlatViews) {
            painter.paintOverlay(named.overlay);
        } else if (named.shown == Workspace::Shown::Fading) {
            painter.paintOverlay(named.overlay, m_backdrop.fade());
        }
    }
    if (const std::optional<Section>& section = m_workspace.document.filter().section;
        section && !m_workspace.isPlaying()) {
        painter.paintSection(*section);
    }
    const Overlay gizmo = m_workspace.tools.gizmoIn(viewpoint());
    painter.paintOverlay(gizmo);
    painter.paintTags(tagsIn(m_workspace, viewpoint()), gizmo);
}

void FlatView::resizeEvent(QResizeEvent* /*event*/)
{
    if (m_framed) {
        frame(*m_framed);
    }
    repaintMap();
}

void FlatView::mousePressEvent(QMouseEvent* event)
{
    m_lastMouse = event->position();
}

void FlatView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF movement = event->position() - std::exchange(m_lastMouse, event->position());
    if (event->buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        const Orientation axes = viewpoint().axes;
        m_center += (axes.up * movement.y() - axes.right * movement.x()) / m_scale;
        m_framed.reset();
        repaintMap();
    }
}

void FlatView::wheelEvent(QWheelEvent* event)
{
    const Vec2 pixel{event->position().x(), event->position().y()};
    const Vec3 underCursor = viewpoint().rayThrough(pixel).origin;
    m_scale = std::clamp(m_scale * std::pow(1.25, event->angleDelta().y() / 120.0), leastScale, greatestScale);
    m_center += underCursor - viewpoint().rayThrough(pixel).origin;
    m_framed.reset();
    repaintMap();
}

} // namespace brushwalk
