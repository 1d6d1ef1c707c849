#include "runtime/review/ImpactSite.h"

#include "runtime/collision/Facets.h"
#include "runtime/map/Properties.h"

namespace brushwalk {
namespace {

Polygon partWithin(Polygon polygon, const Bounds& box)
{
    for (const Plane& plane : planesOf(box)) {
        clipPolygon(polygon, plane);
    }
    return polygon;
}

/// On a shallow approach the box stops well before the place that it would have touched.
constexpr std::array reaches{4 * tolerance::skin, 1.0, 16.0};

void locateOn(const ConvexSolid& solid, const Pose& pose, const Trace& trace, ImpactSite& site)
{
    for (const double reach : reaches) {
        Polygon touching;
        for (const ConvexSolid::Side& side : solid.sides()) {
            const bool isHitFace = trace.face != noFace
                                       ? side.face == trace.face
                                       : trace.kind == HitKind::Actor && side.plane.normal == site.normal;
            if (isHitFace) {
                site.face = pose.apply(solid.polygonOf(side));
            }
            if (isHitFace || (trace.face == noFace && trace.kind != HitKind::Actor)) {
                const Polygon part = partWithin(pose.apply(solid.polygonOf(side)), site.box.grown(reach));
                touching.insert(touching.end(), part.begin(), part.end());
            }
        }
        if (!touching.empty()) {
            site.point = averageOf(touching);
            return;
        }
    }
}

/// The box may rest on other triangles of the patch too, so only what lies in the plane of the contact counts.
void locateOn(std::span<const Facet> triangles, const Pose& pose, const Trace& trace, ImpactSite& site)
{
    for (const double reach : reaches) {
        Polygon touching;
        for (const Facet& triangle : triangles) {
            Polygon part = partWithin(pose.apply(triangle.corners), site.box.grown(reach));
            clipPolygon(part, {-site.normal, tolerance::skin - trace.plane.distance});
            if (!part.empty() && glm::dot(pose.turn * triangle.plane.normal, site.normal) > 1 - tolerance::sameNormal) {
                site.face = pose.apply(triangle.corners);
            }
            touching.insert(touching.end(), part.begin(), part.end());
        }
        if (!touching.empty()) {
            site.point = averageOf(touching);
            return;
        }
    }
}

} // namespace

ImpactSite siteOf(const Map& map, const Trace& trace, const Bounds& sweptBox, const Pose& pose, double radius)
{
    ImpactSite site{.normal = trace.plane.normal, .box = sweptBox.moved(trace.impact)};
    site.point = site.box.center() - glm::sign(site.normal) * site.box.size() * 0.5;
    if (const Brush* brush = map.brush(trace.brush); brush != nullptr && brush->shape.solid() != nullptr) {
        locateOn(*brush->shape.solid(), pose, trace, site);
    } else if (trace.isPatch) {
        locateOn(facetsOf(map, trace.brush), pose, trace, site);
    } else if (const Entity* entity = map.entity(trace.entity); entity != nullptr && entity->role() == Role::Actor) {
        const ActorShape actor(*entity);
        if (const auto solid = ConvexSolid::fromBox(actor.boundsAfter(pose)); solid && actor.spheres.empty()) {
            locateOn(*solid, {}, trace, site);
        }
        double least = std::numeric_limits<double>::infinity();
        for (const Sphere& sphere : actor.spheres) {
            const Vec3 point = pose.apply(actor.stance.apply(sphere.center)) + site.normal * sphere.radius;
            if (const double distance = glm::length(point - glm::clamp(point, site.box.min, site.box.max));
                distance < least) {
                least = distance;
                site.point = point;
            }
        }
    }
    if (radius > 0) {
        site.point = trace.impact - site.normal * (radius + trace.gap);
    }
    return site;
}

} // namespace brushwalk
