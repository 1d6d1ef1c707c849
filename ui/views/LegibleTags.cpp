#include "ui/views/LegibleTags.h"

#include <QRectF>

namespace brushwalk {

std::vector<Overlay::Tag> legibleTags(std::span<const Overlay::Tag> tags, const Viewpoint& view,
                                      const CollisionWorld& world)
{
    constexpr double furthest = 768;
    constexpr double leastFlatScale = 0.5;
    constexpr double letterPixels = 7;
    constexpr double linePixels = 19;
    // The 3D view makes every letter of polygons, whenever the camera moves.
    const std::size_t most = view.flatAxis ? 100 : 16;
    if (view.flatAxis && view.scale < leastFlatScale) {
        return {};
    }
    struct Label {
        const Overlay::Tag* tag;
        QRectF plate;
        double distance;
    };
    std::vector<Label> labels;
    for (const Overlay::Tag& tag : tags) {
        const std::optional<Vec2> pixel = view.project(tag.position);
        const double distance = view.flatAxis ? 0 : glm::distance(tag.position, view.position);
        if (pixel && distance < furthest && QRectF(0, 0, view.size.x, view.size.y).contains(pixel->x, pixel->y)) {
            const double width = letterPixels * static_cast<double>(tag.text.size() + 1);
            labels.push_back({&tag, {pixel->x - width / 2, pixel->y, width, linePixels}, distance});
        }
    }
    std::ranges::stable_sort(labels, {}, &Label::distance);
    const auto isBehindWall = [&](const Vec3& place) {
        const Trace trace = world.sweep({view.position, place, {}, {.contents = contents::solid}});
        // The top of a box may be a little way into the ceiling.
        return trace.hit && glm::distance(trace.impact, place) > 16;
    };
    std::vector<Overlay::Tag> chosen;
    std::vector<QRectF> plates;
    for (const Label& label : labels) {
        const auto covers = [&](const QRectF& plate) { return plate.intersects(label.plate); };
        if (chosen.size() < most && std::ranges::none_of(plates, covers) &&
            (view.flatAxis || !isBehindWall(label.tag->position))) {
            chosen.push_back(*label.tag);
            plates.push_back(label.plate);
        }
    }
    return chosen;
}

} // namespace brushwalk
