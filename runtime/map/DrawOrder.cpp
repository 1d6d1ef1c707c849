#include "runtime/map/DrawOrder.h"

#include "runtime/base/JsonWriter.h"

#include <charconv>
#include <cmath>
#include <utility>

namespace brushwalk {
namespace {

constexpr std::string_view drawOrderKey = "drawOrder";
/// Units. Faces this near each other are flush, as far as a depth buffer can tell.
constexpr double flushWithin = 0.08;
/// Units. A narrower overlap shows nothing.
constexpr double narrowestOverlap = 0.02;

} // namespace

DrawOrder drawOrderOf(const Brush& brush)
{
    auto place = static_cast<double>(brush.id);
    // The renderer calls this for every face, so it avoids the JSON parser. A value that is no number is ignored.
    if (const std::string* json = brush.unknownKeys.json(drawOrderKey)) {
        std::from_chars(json->data(), json->data() + json->size(), place);
    }
    return {place, brush.id};
}

void setDrawOrder(Brush& brush, double place)
{
    if (place == static_cast<double>(brush.id)) {
        brush.unknownKeys.erase(drawOrderKey);
    } else {
        brush.unknownKeys.setJson(drawOrderKey, toJson(place));
    }
}

std::vector<const Brush*> inDrawOrder(const Objects<Brush>& brushes)
{
    std::vector<const Brush*> ordered;
    ordered.reserve(brushes.size());
    for (const auto& [id, brush] : brushes) {
        ordered.push_back(brush.get());
    }
    std::ranges::sort(ordered, {}, [](const Brush* brush) { return drawOrderOf(*brush); });
    return ordered;
}

const ConvexSolid::Side* sideFlushWith(const Polygon& face, const Vec3& normal, const Brush& brush)
{
    const std::vector<ConvexSolid::Side>& sides = brush.shape.solid()->sides();
    const auto flushSide = std::ranges::find_if(sides, [&](const ConvexSolid::Side& side) {
        return glm::dot(side.plane.normal, normal) > 0.999 && std::ranges::all_of(face, [&](const Vec3& point) {
                   return std::abs(side.plane.heightOf(point)) < flushWithin;
               });
    });
    if (flushSide == sides.end() || brush.shape.faces()[flushSide->face].surface == Surface::Hidden) {
        return nullptr;
    }
    Polygon common = face;
    for (const ConvexSolid::Side& side : sides) {
        if (&side != &*flushSide) {
            clipPolygon(common, {side.plane.normal, side.plane.distance - narrowestOverlap});
        }
    }
    return common.size() >= 3 ? &*flushSide : nullptr;
}

bool haveFlushFaces(const Brush& first, const Brush& second)
{
    const ConvexSolid& solid = *first.shape.solid();
    return std::ranges::any_of(solid.sides(), [&](const ConvexSolid::Side& side) {
        return first.shape.faces()[side.face].surface != Surface::Hidden &&
               sideFlushWith(solid.polygonOf(side), side.plane.normal, second) != nullptr;
    });
}

std::vector<Polygon> partsBeside(const Polygon& face, const Vec3& normal, std::span<const Brush* const> brushes)
{
    std::vector<Polygon> parts{face};
    for (const Brush* brush : brushes) {
        for (Polygon& rest : std::exchange(parts, {})) {
            const ConvexSolid::Side* const flushSide = sideFlushWith(rest, normal, *brush);
            if (flushSide == nullptr) {
                parts.push_back(std::move(rest));
                continue;
            }
            for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
                const auto isOutside = [&](const Vec3& point) { return side.plane.heightOf(point) > tolerance::weld; };
                if (&side != flushSide && std::ranges::any_of(rest, isOutside)) {
                    clipPolygon(parts.emplace_back(rest), {-side.plane.normal, -side.plane.distance});
                    clipPolygon(rest, side.plane);
                }
            }
        }
    }
    return parts;
}

} // namespace brushwalk
