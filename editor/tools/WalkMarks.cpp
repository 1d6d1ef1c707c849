#include "editor/tools/WalkMarks.h"

#include "runtime/map/Properties.h"

namespace brushwalk {
namespace {

/// Lines that stay within about `slack` of the path.
std::vector<Overlay::Line> simplified(const std::deque<Timeline::Sample>& samples, double slack,
                                      const Overlay::Stroke& stroke)
{
    // Clear of the floor that the feet were on.
    const Vec3 lift = worldUp * 2.0;
    std::vector<Overlay::Line> lines;
    Vec3 start = samples.front().position;
    Vec3 end = start;
    // Zero until the path has left the start behind.
    Vec3 heading{0};
    double furthest = 0;
    const auto finishLine = [&](const Vec3& next) {
        if (heading != Vec3{0}) {
            lines.push_back({start + lift, end + lift, stroke});
        }
        start = next;
        heading = Vec3{0};
        furthest = 0;
    };
    for (const Timeline::Sample& sample : samples) {
        const Vec3 way = sample.position - start;
        if (sample.leapt) {
            finishLine(sample.position);
        } else if (heading != Vec3{0}) {
            furthest = std::max(furthest, glm::dot(way, heading));
            if (glm::length(way - heading * furthest) > slack) {
                finishLine(end);
            }
        }
        end = sample.position;
        if (heading == Vec3{0} && glm::length(end - start) > slack) {
            heading = glm::normalize(end - start);
        }
    }
    finishLine(end);
    return lines;
}

void addCrossedFaces(Overlay& overlay, const ConvexSolid& solid, const Overlay::Stroke& stroke)
{
    overlay.addEdges(solid, stroke);
    for (const ConvexSolid::Side& side : solid.sides()) {
        const Polygon face = solid.polygonOf(side);
        const Vec3 middle = averageOf(face);
        std::ranges::for_each(face, [&](const Vec3& corner) { overlay.lines.push_back({middle, corner, stroke}); });
    }
}

} // namespace

Color colorOf(const Encounter& encounter)
{
    if (encounter.isPassage()) {
        return {176, 160, 255};
    }
    const Response response = encounter.first.response;
    if (response == Response::Pushed || response == Response::Blocked) {
        return {255, 176, 64};
    }
    return response == Response::Slide || response == Response::Stop ? failColor : Color{64, 224, 208};
}

Overlay pathMarks(const std::deque<Timeline::Sample>& samples, const Overlay::Stroke& stroke)
{
    constexpr std::size_t mostLines = 3000;
    Overlay overlay;
    double slack = 0.5;
    while (!samples.empty() && (overlay.lines = simplified(samples, slack, stroke)).size() > mostLines) {
        slack *= 3;
    }
    return overlay;
}

void addSiteMark(Overlay& overlay, const ImpactSite& site, double size, const Overlay::Stroke& stroke)
{
    const Vec3 across = perpendicularTo(site.normal) * (size / 8);
    const Vec3 along = glm::cross(site.normal, across);
    const Polygon spot{site.point + across, site.point + along, site.point - across, site.point - along};
    overlay.fills.push_back({spot, stroke.color.withAlpha(250)});
    overlay.addOutline(spot, {{255, 255, 255}, 1.5F, stroke.onTop});
    overlay.addArrow(site.point, site.point + site.normal * (1.25 * size), stroke);
}

Overlay encounterMarks(const std::deque<Encounter>& encounters, std::optional<std::size_t> chosen, bool stressed)
{
    constexpr std::size_t mostMarks = 500;
    Overlay overlay;
    std::set<std::pair<Id, int>> litFaces;
    const auto addMark = [&](const Encounter& encounter, bool isChosen) {
        const ImpactSite& site = encounter.site;
        const Trace& trace = encounter.first.trace;
        const Color color = colorOf(encounter);
        addSiteMark(overlay, site, largestComponent(horizontal(site.box.size())),
                    {color, isChosen ? 3.5F : 2.5F, isChosen && stressed});
        if (!site.face.empty() && litFaces.emplace(trace.object(), trace.face).second) {
            // Unasked, an invisible wall would tint all that is seen through it.
            if (isChosen && (stressed || encounter.why.cause != Cause::Invisible)) {
                overlay.fills.push_back({site.face, color.withAlpha(encounter.blocked() || stressed ? 84 : 30)});
            }
            overlay.addOutline(site.face, {color, isChosen ? 2.0F : 1.0F});
        }
        if (isChosen && stressed) {
            overlay.addEdges(site.box, {{255, 255, 255, 170}, 1.5F});
        }
    };
    if (chosen && (stressed || !encounters.at(*chosen).isPassage())) {
        addMark(encounters.at(*chosen), true);
    }
    for (std::size_t index = std::max(encounters.size(), mostMarks) - mostMarks; index < encounters.size(); ++index) {
        if (index != chosen && !encounters[index].isPassage()) {
            addMark(encounters[index], false);
        }
    }
    return overlay;
}

void addSweptShape(Overlay& overlay, const Sweep& query, const Vec3& at, const Overlay::Stroke& stroke)
{
    if (query.isSphere()) {
        overlay.addRings(at, query.radius, stroke);
    } else if (query.box != Bounds()) {
        overlay.addEdges(query.box.moved(at), stroke);
    }
}

Overlay sweepMarks(std::span<const SweepRecord> sweeps)
{
    Overlay overlay;
    for (const auto& [query, trace] : sweeps) {
        const Color color = trace.hit ? Color{255, 150, 150} : Color{170, 255, 200};
        addSweptShape(overlay, query, trace.impact, {color.withAlpha(190), 1, true});
        if (query.from != query.to) {
            overlay.addArrow(query.from, query.to, {color, 2, true});
        }
    }
    return overlay;
}

void addExpectation(Overlay& overlay, const Walk::Expectation& expectation, bool chosen)
{
    if (!expectation.hasBox()) {
        return;
    }
    const Color color = expectation.isAim() ? passColor : failColor;
    const Bounds& box = expectation.box;
    overlay.addEdges(box, {color, chosen ? 3.0F : 1.5F, true});
    overlay.addFaces(box, color.withAlpha(50));
    overlay.tags.push_back(
        {{box.center().x, box.max.y, box.center().z}, color, expectation.isAim() ? "reach" : "avoid"});
}

Overlay collisionMarks(const Document& document)
{
    constexpr Color seenColor{50, 120, 255, 96};
    constexpr Color unseenColor{255, 60, 220, 150};
    constexpr Overlay::Stroke passable{{255, 220, 70}, 1.5F};
    const Map& map = document.map();
    const Body body(document.world(), map.player());
    Overlay overlay;
    for (const auto& [id, brush] : map.brushes()) {
        const ConvexSolid* const solid = brush->shape.solid();
        const bool isDrawn = (brush->contents & contents::drawn) != 0;
        if (solid == nullptr || document.presenceOf(id) == Presence::Hidden) {
            continue;
        }
        if (body.isBlockedBy(id)) {
            overlay.addFaces(*solid, isDrawn ? seenColor : unseenColor);
        } else if (isDrawn && map.roleOf(*brush) != Role::Volume && !map.isOmitted(*brush)) {
            addCrossedFaces(overlay, *solid, passable);
        }
    }
    for (const auto& [id, entity] : map.entities()) {
        if (entity->role() != Role::Actor || map.isOmitted(*entity) || document.presenceOf(id) == Presence::Hidden) {
            continue;
        }
        const ActorShape actor(*entity);
        if (!body.isBlockedBy(id)) {
            overlay.addEdges(actor.boundsAfter(), passable);
        } else if (actor.spheres.empty()) {
            overlay.addFaces(actor.boundsAfter(), seenColor);
        }
        for (const Sphere& sphere : body.isBlockedBy(id) ? actor.spheres : std::vector<Sphere>()) {
            for (Polygon& facet : facetsOf(actor.stance.apply(sphere.center), sphere.radius)) {
                overlay.fills.push_back({std::move(facet), seenColor});
            }
        }
    }
    return overlay;
}

} // namespace brushwalk
