#include "ui/views/TagLayout.h"

#include "ui/views/LegibleTags.h"

#include <QPolygonF>

namespace brushwalk {
namespace {

/// From a label's own place, nearest first: in steps of its height and, sideways, of a little more than that.
std::vector<QPointF> detours()
{
    constexpr int reach = 3;
    std::vector<QPointF> all;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            all.emplace_back(1.25 * x, y);
        }
    }
    std::ranges::stable_sort(all, {}, [](const QPointF& step) { return QPointF::dotProduct(step, step); });
    return all;
}

std::vector<QRectF> areasOf(const Overlay& gizmo, const Viewpoint& view)
{
    std::vector<QRectF> areas;
    for (const Overlay::Fill& fill : gizmo.fills) {
        QPolygonF outline;
        for (const Vec3& point : fill.polygon) {
            const Vec2 pixel = view.project(point).value_or(Vec2{0});
            outline.append({pixel.x, pixel.y});
        }
        areas.push_back(outline.boundingRect());
    }
    return areas;
}

std::optional<QRectF> freePlaceFor(const QRectF& plate, const QRectF& screen, std::span<const QRectF> taken)
{
    constexpr double gap = 2;
    static const std::vector<QPointF> steps = detours();
    for (const QPointF& step : steps) {
        const QRectF place = plate.translated(step * (plate.height() + gap));
        const auto meets = [&](const QRectF& other) { return other.intersects(place); };
        if (screen.contains(place) && std::ranges::none_of(taken, meets)) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Overlay::Tag> tagsIn(const Workspace& workspace, const Viewpoint& view)
{
    std::vector<Overlay::Tag> tags;
    for (const auto& [name, named] : workspace.overlays()) {
        std::ranges::copy(named.shown == Workspace::Shown::WhereLegible
                              ? legibleTags(named.overlay.tags, view, workspace.document.world())
                              : named.overlay.tags,
                          std::back_inserter(tags));
    }
    return tags;
}

std::vector<PlacedTag> layOutTags(std::span<const Overlay::Tag> tags, const Viewpoint& view, const Overlay& gizmo,
                                  const std::function<QSizeF(const std::string&)>& plateSizeOf)
{
    // In a flat view a label stands above what it names.
    constexpr double liftPixels = 6;
    const QRectF screen(0, 0, view.size.x, view.size.y);
    std::vector<PlacedTag> placed;
    std::vector<PlacedTag> labels;
    for (const Overlay::Tag& tag : tags) {
        const std::optional<Vec2> pixel = view.project(tag.position);
        if (!pixel || (tag.axis && tag.axis == view.flatAxis)) {
            continue;
        }
        QRectF plate({}, tag.text.empty() ? QSizeF(2, 2) * tag.pixels : plateSizeOf(tag.text));
        const double lift = view.flatAxis && !tag.text.empty() ? plate.height() / 2 + liftPixels : 0;
        plate.moveCenter({std::round(pixel->x), std::round(pixel->y - lift)});
        if (plate.intersects(screen)) {
            (tag.text.empty() ? placed : labels).push_back({&tag, plate});
        }
    }
    std::ranges::stable_partition(labels, [](const PlacedTag& label) { return label.tag->axis.has_value(); });
    std::vector<QRectF> taken = areasOf(gizmo, view);
    for (PlacedTag& label : labels) {
        // One that is wider than the view shows its start.
        const QRectF room(0, 0, std::max(screen.width(), label.plate.width()), screen.height());
        label.plate.moveLeft(std::clamp(label.plate.left(), 0.0, room.width() - label.plate.width()));
        if (const std::optional<QRectF> place = freePlaceFor(label.plate, room, taken)) {
            placed.push_back({label.tag, taken.emplace_back(*place)});
        }
    }
    return placed;
}

} // namespace brushwalk
