#include "editor/survey/Acceptance.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/Properties.h"

namespace brushwalk {
namespace {

constexpr std::string_view acceptedClass = "accepted";
constexpr double leastRadius = 64;
/// Past this many points a finding gets a larger radius instead, so that the list stays short enough to edit.
constexpr std::size_t mostPoints = 64;

Vec3 wholePoint(const Vec3& point)
{
    return glm::clamp(glm::round(point), -worldLimit, worldLimit) + 0.0;
}

/// Points of the finding, its position first, such that all of it is within `reach` of one. It gives up past
/// `mostPoints`.
std::vector<Vec3> centersCovering(const Finding& finding, double reach)
{
    std::vector<Vec3> centers{wholePoint(finding.position)};
    for (auto point = finding.extent.begin(); point != finding.extent.end() && centers.size() <= mostPoints; ++point) {
        if (std::ranges::none_of(centers, [&](const Vec3& center) { return glm::length(*point - center) <= reach; })) {
            centers.push_back(wholePoint(*point));
        }
    }
    return centers;
}

} // namespace

std::vector<AcceptedSpace::Ball> ballsOf(const Entity& entity)
{
    if (!equalIgnoringCase(entity.className, acceptedClass)) {
        return {};
    }
    const Properties given(entity);
    const double radius = given.number("radius");
    std::vector<AcceptedSpace::Ball> balls{{entity.id, entity.origin(), radius}};
    for (const Vec3& offset : given.path("points")) {
        balls.push_back({entity.id, entity.origin() + offset, radius});
    }
    return balls;
}

AcceptedSpace::AcceptedSpace(const Map& map, FindingKind kind)
{
    for (const auto& [id, entity] : map.entities()) {
        if (const std::vector<Ball> balls = ballsOf(*entity);
            !balls.empty() && Properties(*entity).text("kind") == nameOf(kind)) {
            m_balls.insert(m_balls.end(), balls.begin(), balls.end());
        }
    }
}

Id AcceptedSpace::markerAt(const Vec3& point) const
{
    const auto found = std::ranges::find_if(
        m_balls, [&](const Ball& ball) { return glm::length(point - ball.center) <= ball.radius; });
    return found == m_balls.end() ? noId : found->marker;
}

double AcceptedSpace::distanceTo(const Vec3& point) const
{
    double least = std::numeric_limits<double>::infinity();
    for (const Ball& ball : m_balls) {
        least = std::min(least, glm::length(point - ball.center) - ball.radius);
    }
    return least;
}

std::size_t AcceptedSpace::pointToShow(std::span<const Vec3> points, std::size_t usual) const
{
    std::vector<double> distances;
    std::ranges::transform(points, std::back_inserter(distances), [&](const Vec3& point) { return distanceTo(point); });
    const auto [nearest, furthest] = std::minmax_element(distances.begin(), distances.end());
    return *nearest <= 0 && *furthest > 0 ? furthest - distances.begin() : usual;
}

MapChange acceptFinding(const Finding& finding, const Identity& identity, const std::string& reason)
{
    const double margin = finding.extent.empty() ? 0 : finding.spacing;
    double radius = std::max(leastRadius, std::ceil(2 * margin));
    std::vector<Vec3> centers = centersCovering(finding, radius - margin);
    while (centers.size() > mostPoints && radius < worldLimit) {
        radius = std::min(std::ceil(1.25 * radius), worldLimit);
        centers = centersCovering(finding, radius - margin);
    }

    Entity marker{identity};
    marker.className = acceptedClass;
    marker.position = centers.front();
    marker.properties.setJson("kind", toJson(nameOf(finding.kind)));
    if (radius != leastRadius) {
        marker.properties.setJson("radius", toJson(radius));
    }
    if (centers.size() > 1) {
        const auto offset = [&](const Vec3& center) { return toJson(center - centers.front()); };
        marker.properties.setJson("points", jsonArray(std::span(centers).subspan(1), offset));
    }
    if (!reason.empty()) {
        marker.properties.setJson("note", toJson(reason));
    }
    MapChange change;
    change.put(std::move(marker));
    return change;
}

void markAccepted(const Map& map, std::span<Finding> findings)
{
    std::map<FindingKind, AcceptedSpace> spaces;
    for (Finding& finding : findings) {
        const AcceptedSpace& space = spaces.try_emplace(finding.kind, map, finding.kind).first->second;
        const bool isCovered =
            std::ranges::all_of(finding.extent, [&](const Vec3& point) { return space.markerAt(point) != noId; });
        finding.acceptedBy = isCovered ? space.markerAt(finding.position) : noId;
        finding.reason = finding.isAccepted() ? Properties(*map.entity(finding.acceptedBy)).text("note") : "";
    }
}

} // namespace brushwalk
