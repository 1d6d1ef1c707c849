#include "runtime/lighting/FaceCutter.h"

#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

/// Luxels. Larger faces are cut into tiles, which threads share and edits relight one by one.
constexpr double tileSide = 32;

} // namespace

void FaceCutter::cut(Polygon polygon, Brushes around, std::vector<Bounds> details)
{
    const Bounds bounds = boundsOf(polygon);
    std::erase_if(around, [&](const Brush* brush) { return !brush->shape.solid()->bounds().meets(bounds.grown(1)); });
    std::erase_if(details, [&](const Bounds& detail) { return !detail.meets(bounds.grown(reachOfDetail)); });
    const double step = details.empty() ? m_coarse : m_fine;
    Vec3 extent = bounds.size();
    extent[dominantAxis(m_normal)] = 0;
    const int axis = dominantAxis(extent);
    const double tile = tileSide * step;
    const bool isLarge = extent[axis] > 1.25 * tile;
    std::optional<FaceParts> parts = isLarge ? std::nullopt : partsOf(polygon, m_normal, around);
    if (!parts && extent[axis] > step) {
        const double middle = bounds.center()[axis];
        const double line = isLarge ? std::round(middle / tile) * tile : middle;
        for (const double side : {1.0, -1.0}) {
            Polygon half = polygon;
            clipPolygon(half, {axisVector(axis) * side, line * side});
            if (half.size() >= 3) {
                cut(std::move(half), around, details);
            }
        }
        return;
    }
    if (!parts) {
        parts = FaceParts{{std::move(polygon)}};
    }
    addAll(std::move(parts->uncovered), step);
    std::ranges::move(parts->covered, std::back_inserter(covered));
}

void FaceCutter::addAll(std::vector<Polygon> parts, double step)
{
    for (Polygon& part : parts) {
        for (Polygon& piece : m_crossings.cut(std::move(part))) {
            sheets.push_back(Sheet::onFace(std::move(piece), m_normal, step));
        }
    }
}

} // namespace brushwalk
