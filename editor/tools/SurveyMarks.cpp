#include "editor/tools/SurveyMarks.h"

#include "editor/survey/report/Diagram.h"

namespace brushwalk {
namespace {

/// Raises the polygon clear of its face and of the marks below it, against z-fighting.
Polygon lifted(Polygon polygon, double height)
{
    for (Vec3& corner : polygon) {
        corner.y += height;
    }
    return polygon;
}

std::optional<double> distanceTo(const Polygon& polygon, const Ray& ray)
{
    const std::optional<Plane> plane = Plane::through({averageOf(polygon), polygon[0], polygon[1]});
    const std::optional<double> distance = plane ? ray.distanceTo(*plane) : std::nullopt;
    for (std::size_t corner = 0; distance && corner < polygon.size(); ++corner) {
        const Vec3& from = polygon[corner];
        if (glm::cross(polygon[(corner + 1) % polygon.size()] - from, ray.at(*distance) - from).y < -tolerance::weld) {
            return std::nullopt;
        }
    }
    return distance;
}

} // namespace

Color colorOf(Access access)
{
    constexpr std::array colors{Color{60, 200, 110}, Color{70, 150, 255}, Color{255, 160, 40}, Color{150, 70, 90}};
    return colors.at(static_cast<std::size_t>(access));
}

Color colorOf(const Finding& finding)
{
    constexpr std::array colors{Color{110, 170, 255}, Color{255, 180, 60}, Color{255, 72, 96}};
    return finding.isAccepted() ? Color{150, 156, 168} : colors.at(static_cast<std::size_t>(finding.severity));
}

Color colorOfStage(int stage)
{
    const auto [red, green, blue] = stageColor(stage);
    return {red, green, blue};
}

Overlay stageMarks(const Survey& survey, int stage)
{
    Overlay overlay;
    for (const FloorPatch& patch : survey.floor) {
        if (patch.access != Access::NotReached && patch.stage <= stage) {
            overlay.fills.push_back({lifted(patch.polygon, 0.25), colorOfStage(patch.stage).withAlpha(150)});
        }
    }
    return overlay;
}

Overlay floorMarks(const Survey& survey, const std::optional<FloorChange>& change)
{
    Overlay overlay;
    // Seen from above, roofs must not hide the rooms under them.
    for (const Access access : {Access::NotReached, Access::ByJumping, Access::OnFoot, Access::OneWay}) {
        for (const FloorPatch& patch : survey.floor) {
            if (patch.access == access) {
                overlay.fills.push_back(
                    {lifted(patch.polygon, 0.25), colorOf(access).withAlpha(access == Access::NotReached ? 110 : 150)});
            }
        }
    }
    if (change) {
        for (const auto& [polygons, color] : {std::pair(&change->gained, gainedColor), {&change->lost, lostColor}}) {
            for (const Polygon& polygon : *polygons) {
                overlay.fills.push_back({lifted(polygon, 1), color.withAlpha(170)});
            }
        }
    }
    return overlay;
}

Overlay findingMarks(const Survey& survey, std::optional<std::size_t> chosen)
{
    constexpr double pinHeight = 96;
    Overlay overlay;
    for (std::size_t index = 0; index < survey.findings.size(); ++index) {
        const Finding& finding = survey.findings[index];
        const Color color = colorOf(finding);
        const Vec3 head = finding.position + worldUp * pinHeight;
        overlay.addArrow(head, finding.position, {color, index == chosen ? 4.0F : 2.5F, true});
        overlay.tags.push_back({head, color, {}, 5});
        if (index == chosen) {
            overlay.tags.push_back({head, color, std::string(nameOf(finding.kind))});
            std::ranges::for_each(finding.extent, [&](const Vec3& place) {
                overlay.addEdges(Bounds::around(place, 2), {color, 1.5F, true});
            });
        }
    }
    return overlay;
}

std::optional<Vec3> reachedFloorOn(const Survey& survey, const Ray& ray, double within)
{
    std::optional<Vec3> nearest;
    for (const FloorPatch& patch : survey.floor) {
        if (const std::optional<double> distance =
                patch.access != Access::NotReached ? distanceTo(patch.polygon, ray) : std::nullopt;
            distance && *distance < within) {
            within = *distance;
            nearest = ray.at(within);
        }
    }
    return nearest;
}

} // namespace brushwalk
