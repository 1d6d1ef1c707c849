#include "ui/views/Billboards.h"

#include "runtime/scene/Lettering.h"
#include "ui/views/TagLayout.h"

#include <utility>

namespace brushwalk {

Overlay billboardsOf(std::span<const Overlay::Tag> tags, const Viewpoint& view, const Overlay& gizmo)
{
    constexpr Color plate{20, 22, 28, 225};
    constexpr double linePixels = 17;
    // All billboards lie at one depth, which is clear of the near and the far plane.
    constexpr double depth = 64;
    std::map<std::string, std::vector<Polygon>> letters;
    const auto plateSizeOf = [&](const std::string& text) {
        double halfWidth = 0;
        for (const Polygon& piece : letters.contains(text) ? letters[text] : letters[text] = lettering(text)) {
            halfWidth = std::max(halfWidth, std::ranges::max(piece, {}, [](const Vec3& point) { return point.x; }).x);
        }
        return QSizeF(2 * halfWidth + 0.5, 1.1) * linePixels;
    };
    Overlay overlay;
    for (const auto& [tag, place] : layOutTags(tags, view, gizmo, plateSizeOf)) {
        const Vec2 middle = (glm::round(Vec2{place.center().x(), place.center().y()}) - view.size / 2.0) * Vec2{1, -1};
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
        if (tag->text.empty()) {
            add(rectangle(1, 1), tag->pixels + 1, plate);
            add(rectangle(1, 1), tag->pixels, tag->color);
            continue;
        }
        add(rectangle(place.width(), place.height()), 0.5, plate);
        for (const Polygon& piece : letters.at(tag->text)) {
            add(piece, linePixels, tag->color);
        }
    }
    return overlay;
}

} // namespace brushwalk
