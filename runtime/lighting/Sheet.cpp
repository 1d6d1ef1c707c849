#include "runtime/lighting/Sheet.h"

#include "runtime/scene/BrushLook.h"

#include <utility>

namespace brushwalk {
namespace {

constexpr double ballRadius = (ballSide - 1) / 2.0;

Vec2 flattened(const Vec3& point, int depth)
{
    return {point[(depth + 1) % 3], point[(depth + 2) % 3]};
}

/// Further off than a face's samples, since a smooth normal leans out of its triangle.
constexpr double curveLift = 4 * sampleLift;

SurfacePoint pointOnCurve(const Curve& curve, int face, const Vec2& place, double lift)
{
    return curve.at(place, face == 0 ? 1 : -1, lift);
}

std::optional<Vec3> locateOnCurve(const Sheet& sheet, const Vec2& place, const Occluders& occluders)
{
    const Vec2 within = sheet.placeInPlane(sheet.nearestWithin(sheet.pointAt(place)));
    Vec3 reached = pointOnCurve(*sheet.whole, sheet.face, within + sheet.first, sampleLift).point + offTheGrid;
    if (const Vec3 point = sheet.curve(place).point + offTheGrid; occluders.isClear(reached, point)) {
        return point;
    }
    if (occluders.isInside(reached)) {
        return std::nullopt;
    }
    // It may be the ground's own ridge that is in the way, so this follows the ground up to any wall.
    constexpr double stridesInLuxel = 4;
    const int strides = static_cast<int>(glm::distance(within, place) * stridesInLuxel) + 1;
    for (int stride = 0; stride <= strides; ++stride) {
        const Vec3 next =
            sheet.curve(glm::mix(within, place, static_cast<double>(stride) / strides)).point + offTheGrid;
        if (!occluders.isClear(reached, next)) {
            break;
        }
        reached = next;
    }
    return reached;
}

} // namespace

Sheet Sheet::onFace(Polygon polygon, const Vec3& normal, double step)
{
    Sheet sheet{.bounds = boundsOf(polygon), .step = step, .polygon = std::move(polygon), .normal = normal};
    const int depth = dominantAxis(normal);
    sheet.first = glm::floor(flattened(sheet.bounds.min, depth) / step + 1e-6);
    sheet.size = glm::max(glm::ceil(flattened(sheet.bounds.max, depth) / step - 1e-6) - sheet.first + 1.0, 2.0);
    return sheet;
}

Sheet Sheet::onCurve(std::shared_ptr<const Curve> whole, int face, std::span<const Vec2> outline, const Bounds& bounds)
{
    Polygon unrolled;
    double turning = 0;
    for (const Vec2& place : outline) {
        const Vec3 before = unrolled.empty() ? Vec3(outline.back() * whole->step(), 0) : unrolled.back();
        turning += glm::cross(before, unrolled.emplace_back(place * whole->step(), 0)).z;
    }
    if (turning < 0) {
        std::ranges::reverse(unrolled);
    }
    Sheet sheet = onFace(std::move(unrolled), axisVector(2), whole->step());
    sheet.bounds = bounds;
    sheet.kind = Kind::Curve;
    sheet.face = face;
    sheet.curve = [curve = whole.get(), face, first = sheet.first](const Vec2& place) {
        return pointOnCurve(*curve, face, place + first, curveLift);
    };
    sheet.whole = std::move(whole);
    return sheet;
}

Vec2 Sheet::placeOf(const Vec3& point) const
{
    return whole ? whole->footingOf(point).place - first : placeInPlane(point);
}

Vec2 Sheet::placeInPlane(const Vec3& point) const
{
    return flattened(point, dominantAxis(normal)) / step - first;
}

Vec3 Sheet::pointAt(const Vec2& place) const
{
    const int depth = dominantAxis(normal);
    Vec3 point{0};
    point[(depth + 1) % 3] = (first.x + place.x) * step;
    point[(depth + 2) % 3] = (first.y + place.y) * step;
    point[depth] = (glm::dot(normal, polygon[0]) - glm::dot(normal, point)) / normal[depth];
    return point;
}

Vec3 Sheet::nearestWithin(const Vec3& point) const
{
    bool isInside = true;
    Vec3 nearest = polygon[0];
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vec3& from = polygon[corner];
        const Vec3 edge = polygon[corner + 1 < polygon.size() ? corner + 1 : 0] - from;
        const double squared = glm::dot(edge, edge);
        const double inwards = glm::dot(glm::cross(normal, edge), point - from);
        if (squared == 0 || (inwards > 0 && inwards * inwards > sampleLift * sampleLift * squared)) {
            continue;
        }
        const Vec3 onEdge = from + edge * std::clamp(glm::dot(point - from, edge) / squared, 0.0, 1.0);
        if (std::exchange(isInside, false) || glm::distance(onEdge, point) < glm::distance(nearest, point)) {
            nearest = onEdge;
        }
    }
    if (isInside) {
        return point;
    }
    const Vec3 toMiddle = averageOf(polygon) - nearest;
    return nearest + toMiddle * std::min(1.0, 2 * sampleLift / std::max(glm::length(toMiddle), sampleLift));
}

bool Sheet::contains(const Vec3& point) const
{
    constexpr double slack = 0.05;
    if (kind == Kind::Face && !bounds.grown(2 * slack).contains(point)) {
        return false;
    }
    const Vec3* from = &polygon.back();
    for (const Vec3& to : polygon) {
        const Vec3 edge = to - *from;
        const double inwards = glm::dot(glm::cross(normal, edge), point - *from);
        if (inwards < 0 && inwards * inwards > slack * slack * glm::dot(edge, edge)) {
            return false;
        }
        from = &to;
    }
    return true;
}

SurfacePoint Sheet::sampleAt(const Vec2& place) const
{
    return kind == Kind::Face ? SurfacePoint{nearestWithin(pointAt(place)) + normal * sampleLift, normalAt(place)}
                              : curve(place);
}

Vec3 Sheet::normalAt(const Vec2& place) const
{
    if (kind != Kind::Face) {
        return curve(place).normal;
    }
    return smooth ? smooth->at(pointAt(place)) : normal;
}

std::optional<Vec3> Sheet::locate(const Vec2& place, const Occluders& occluders) const
{
    const auto ifFree = [&](const Vec3& point) {
        return occluders.isInside(point) ? std::nullopt : std::optional(point);
    };
    if (kind == Kind::Curve) {
        return locateOnCurve(*this, place, occluders);
    }
    if (kind != Kind::Face) {
        return ifFree(curve(place).point + offTheGrid);
    }
    const Vec3 onPlane = pointAt(place);
    const Vec3 onFace = nearestWithin(onPlane);
    const Vec3 lift = normal * sampleLift + offTheGrid;
    const Vec3 point = onPlane + lift;
    if (onFace == onPlane) {
        return ifFree(point);
    }
    const Vec3 within = onFace + lift;
    const Trace met = occluders.trace(within, point + (point - within) * 0.01);
    if (!met.hit || met.startSolid) {
        return met.hit ? std::nullopt : std::optional(point);
    }
    // Straight out of the wall, which is where the sheet of a flush face beside this one finds it too.
    const Vec3 outwards = met.plane.normal - normal * glm::dot(met.plane.normal, normal);
    if (const double squared = glm::dot(outwards, outwards); squared > 0.1) {
        const Vec3 slid = point + outwards * ((sampleLift - met.plane.heightOf(point)) / squared);
        if (occluders.isClear(within, slid)) {
            return slid;
        }
    }
    return within;
}

Light Sheet::amongNodes(std::span<const Light> nodes, const Vec2& place) const
{
    return interpolated(nodes, nodeCounts(), (place + Vec2(parity())) / 2.0);
}

Light Sheet::lightOfLuxel(int index) const
{
    return (direct.empty() ? Light{0} : direct[index]) +
           (gathering.nodes.empty() ? Light{0} : amongNodes(gathering.nodes, placeOfLuxel(index)));
}

void Sheet::encode(const Light& ambient)
{
    luxels.resize(luxelCount());
    for (int index = 0; index < luxelCount(); ++index) {
        luxels[index] = luxelOf(glows ? fullLight : ambient + lightOfLuxel(index));
    }
    ++revision;
}

void sortNearestLast(std::vector<Sheet*>& sheets, const Vec3& eye)
{
    std::vector<std::pair<double, Sheet*>> ranked;
    ranked.reserve(sheets.size());
    for (Sheet* sheet : sheets) {
        ranked.emplace_back(glm::distance(eye, glm::clamp(eye, sheet->bounds.min, sheet->bounds.max)), sheet);
    }
    std::ranges::sort(ranked, std::greater(), &std::pair<double, Sheet*>::first);
    std::ranges::transform(ranked, sheets.begin(), &std::pair<double, Sheet*>::second);
}

Vec2 placeOnBall(const Vec3& normal)
{
    const Vec2 level{normal.x, normal.z};
    const double length = glm::length(level);
    const double outwards = ballRadius * std::atan2(length, normal.y) / std::numbers::pi;
    return ballRadius + (length > 1e-6 ? level / length : Vec2{1, 0}) * outwards;
}

Vec3 normalOnBall(const Vec2& place)
{
    const Vec2 way = place - ballRadius;
    const double length = glm::length(way);
    const double angle = std::min(length / ballRadius, 1.0) * std::numbers::pi;
    const Vec2 level = length > 0 ? way * (std::sin(angle) / length) : way;
    return {level.x, std::cos(angle), level.y};
}

Light interpolated(std::span<const Light> values, const glm::ivec2& size, const Vec2& place)
{
    const Vec2 held = glm::clamp(place, Vec2{0}, Vec2(size - 1));
    const glm::ivec2 low = held;
    const glm::ivec2 high = glm::min(low + 1, size - 1);
    const glm::vec2 part = held - Vec2(low);
    const auto along = [&](int y) { return glm::mix(values[y * size.x + low.x], values[y * size.x + high.x], part.x); };
    return glm::mix(along(low.y), along(high.y), part.y);
}

std::vector<Light> filledIn(const Measurements& values, const glm::ivec2& size)
{
    std::vector<Light> filled(values.size());
    for (int index = 0; index < std::ssize(values); ++index) {
        glm::vec4 sum{0};
        if (!values[index]) {
            forEachAround(values, size, index, [&](const Light& value) { sum += glm::vec4(value, 1); });
        }
        filled[index] = values[index].value_or(Light(sum) / std::max(sum.w, 1.0F));
    }
    return filled;
}

} // namespace brushwalk
