#include "ui/views/FlatBackdrop.h"

#include "ui/views/FlatPainter.h"

#include <QElapsedTimer>

#include <algorithm>
#include <utility>

namespace brushwalk {
namespace {

constexpr std::size_t objectsInSlice = 6000;
constexpr int mostMilliseconds = 6;

QRect areaOf(const Viewpoint& view)
{
    return QRectF(0, 0, view.size.x, view.size.y).toAlignedRect();
}

} // namespace

void FlatBackdrop::forget()
{
    m_shown = {};
    m_next.reset();
}

void FlatBackdrop::setFade(const DepthFade& fade)
{
    m_isOutdated |= std::exchange(m_fade, fade) != fade;
}

bool FlatBackdrop::isFor(const Viewpoint& view, double devicePixelRatio) const
{
    return !m_shown.image.isNull() && m_shown.image.devicePixelRatio() == devicePixelRatio &&
           m_shown.view.size == view.size && m_shown.view.scale == view.scale &&
           m_shown.view.project(Vec3{0}) == view.project(Vec3{0});
}

bool FlatBackdrop::advance(const Viewpoint& view, double devicePixelRatio)
{
    QElapsedTimer clock;
    clock.start();
    // A picture that is under way is finished first, or a long drag would never show a new one.
    if (!m_next && (m_isOutdated || !isFor(view, devicePixelRatio) || !repaintStaleArea())) {
        begin(view, devicePixelRatio);
    }
    if (!m_next) {
        return true;
    }
    std::vector<ObjectIndex::Entry>& unpainted = m_next->unpainted;
    do {
        const std::size_t count = std::min(unpainted.size(), objectsInSlice);
        FlatPainter(&m_next->image, m_next->view, areaOf(m_next->view))
            .paintObjects(m_workspace.document, std::span(unpainted).last(count), m_workspace.highlighted(), m_fade);
        unpainted.resize(unpainted.size() - count);
    } while (!unpainted.empty() && !clock.hasExpired(mostMilliseconds));
    if (!unpainted.empty()) {
        return false;
    }
    m_shown = *std::exchange(m_next, std::nullopt);
    m_shown.unpainted = {};
    return !m_isOutdated && m_stale.isEmpty() && isFor(view, devicePixelRatio);
}

bool FlatBackdrop::repaintStaleArea()
{
    if (m_stale.isEmpty()) {
        return true;
    }
    const std::vector<ObjectIndex::Entry> objects = objectsUnder(m_workspace.document, m_shown.view, m_stale);
    if (objects.size() > objectsInSlice) {
        return false;
    }
    const QRect area = std::exchange(m_stale, {});
    paintGround(m_shown, area);
    FlatPainter(&m_shown.image, m_shown.view, area)
        .paintObjects(m_workspace.document, objects, m_workspace.highlighted(), m_fade);
    return true;
}

void FlatBackdrop::begin(const Viewpoint& view, double devicePixelRatio)
{
    const QRect area = areaOf(view);
    m_next = {QImage(area.size() * devicePixelRatio, QImage::Format_RGB32), view,
              objectsUnder(m_workspace.document, view, area)};
    // Slices are taken from the end, and the faint must lie under the bright.
    std::ranges::partition(m_next->unpainted,
                           [this](const ObjectIndex::Entry& entry) { return m_fade.levelOf(entry.bounds) < 2; });
    m_next->image.setDevicePixelRatio(devicePixelRatio);
    paintGround(*m_next, area);
    m_isOutdated = false;
    m_stale = {};
}

void FlatBackdrop::paintGround(Picture& picture, const QRect& area) const
{
    FlatPainter painter(&picture.image, picture.view, area);
    painter.paintGrid(m_workspace.tools.grid());
    for (const auto& [name, named] : m_workspace.overlays()) {
        if (named.shown == Workspace::Shown::AsPaint) {
            painter.paintFloors(named.overlay.fills, m_workspace.document.filter().section);
        }
    }
}

void FlatBackdrop::show(QPaintDevice* device, const Viewpoint& view) const
{
    const Picture& picture = m_shown.image.isNull() && m_next ? *m_next : m_shown;
    FlatPainter painter(device, view, areaOf(view));
    if (isFor(view, picture.image.devicePixelRatio())) {
        painter.paintImage(picture.image, areaOf(view));
        return;
    }
    const auto placeOf = [&](const Vec2& pixel) {
        const Vec2 place = *view.project(picture.view.rayThrough(pixel).origin);
        return QPointF(place.x, place.y);
    };
    painter.paintGrid(m_workspace.tools.grid());
    painter.paintImage(picture.image, {placeOf(Vec2{0}), placeOf(picture.view.size)});
}

} // namespace brushwalk
