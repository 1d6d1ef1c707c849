#include "ui/views/Billboards.h"

#include "runtime/scene/Lettering.h"

#include <utility>

namespace brushwalk {

Overlay billboardsOf(std::span<const Overlay::Tag> tags, const Viewpoint& view)
{
    constexpr Color plate{20, 22, 28, 225};
    constexpr double linePixels = 17;
    // All billboards lie at one depth, which is clear of the near and the far plane.
    constexpr double depth = 64;
    Overlay overlay;
    for (const Overlay::Tag& tag : tags) {
        const std::optional<Vec2> pixel = view.project(tag.position);
        if (!pixel) {
            continue;
        }
        const Vec2 middle = (glm::round(*pixel) - view.size / 2.0) * Vec2{1, -1};
        const auto add = [&](Polygon shape, double pixels, Color color) {
            for (Vec3& point : shape) {
                const Vec2 across = (middle + Vec2{point} * pixels) / view.scale;
                point =
                    view.position + (view.axes.forward + view.axes.right * across.x + view.axes.up * across.y) * depth;
            }
            overlay.fills.push_back({std::move(shape), color, true});
        };
        const auto rectangle = [](double x, double y) {
            return Polygon{{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}};
        };
        if (tag.text.empty()) {
            add(rectangle(1, 1), tag.pixels + 1, plate);
            add(rectangle(1, 1), tag.pixels, tag.color);
            continue;
        }
        const std::vector<Polygon> letters = lettering(tag.text);
        double halfWidth = 0;
        for (const Polygon& piece : letters) {
            halfWidth = std::max(halfWidth, std::ranges::max(piece, {}, [](const Vec3& point) { return point.x; }).x);
        }
        add(rectangle(halfWidth + 0.25, 0.55), linePixels, plate);
        for (const Polygon& piece : letters) {
            add(piece, linePixels, tag.color);
        }
    }
    return overlay;
}

} // namespace brushwalk
