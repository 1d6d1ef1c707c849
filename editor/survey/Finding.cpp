#include "editor/survey/Finding.h"

#include "runtime/map/JsonWriter.h"
#include "runtime/map/Properties.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

constexpr std::string_view acceptedClass = "accepted";

bool accepts(const Entity& marker, const Finding& finding)
{
    const Properties given(marker);
    const double radius = given.number("radius");
    const auto isCovered = [&](const Vec3& point) { return glm::length(point - marker.origin()) <= radius; };
    return given.text("kind") == nameOf(finding.kind) &&
           (isCovered(finding.position) || std::ranges::any_of(finding.extent, isCovered));
}

} // namespace

MapChange acceptFinding(const Finding& finding, const Identity& identity)
{
    Entity marker{identity};
    marker.className = acceptedClass;
    marker.position = glm::clamp(glm::round(finding.position), -worldLimit, worldLimit) + 0.0;
    marker.properties.setJson("kind", toJson(nameOf(finding.kind)));
    MapChange change;
    change.put(std::move(marker));
    return change;
}

void markAccepted(const Map& map, std::span<Finding> findings)
{
    for (Finding& finding : findings) {
        finding.acceptedBy = noId;
    }
    for (const auto& [id, entity] : map.entities()) {
        if (!equalIgnoringCase(entity->className, acceptedClass)) {
            continue;
        }
        for (Finding& finding : findings) {
            if (!finding.isAccepted() && accepts(*entity, finding)) {
                finding.acceptedBy = id;
            }
        }
    }
}

} // namespace brushwalk
