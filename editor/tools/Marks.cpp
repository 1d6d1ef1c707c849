#include "editor/tools/Marks.h"

#include "runtime/map/Text.h"
#include "runtime/sim/Body.h"
#include "runtime/sim/Start.h"

namespace brushwalk {
namespace {

double ringRadius(const Player& player)
{
    return 2 * largestComponent(horizontal(player.box().size()));
}

Vec3 ringCenter(const Player& player, const Vec3& feet)
{
    return feet + worldUp * (player.box().min.y + 2);
}

} // namespace

Overlay selectionMarks(const Document& document)
{
    const Map& map = document.map();
    const Overlay::Stroke seen{selectionColor, 2};
    const Overlay::Stroke hidden{selectionColor.withAlpha(110), 1, true};
    Overlay overlay;
    for (const Brush* brush : brushesIn(map, document.selection())) {
        if (const ConvexSolid* solid = brush->shape.solid()) {
            overlay.addFaces(*solid, selectionColor.withAlpha(34));
            overlay.addEdges(*solid, hidden);
            overlay.addEdges(*solid, seen);
        }
    }
    for (const Entity* entity : entitiesIn(map, document.selection())) {
        if (const std::optional<Bounds> box = map.markerBounds(*entity)) {
            // Outside the marker, whose own colour must still show.
            overlay.addEdges(box->grown(3), hidden);
            overlay.addEdges(box->grown(3), seen);
        }
    }
    if (const Entity* spawn = onlySelectedSpawn(document)) {
        overlay.addOutline(turnRing(map.player(), *spawn), {selectionColor, 2, true});
    }
    return overlay;
}

bool playerFitsAt(const Document& document, const Vec3& feet)
{
    return Body(document.world(), document.map().player()).fitsAt(feet);
}

void addSpawnMark(Overlay& overlay, const Document& document, const Placement& placement)
{
    const Player& player = document.map().player();
    const bool fits = playerFitsAt(document, placement.position);
    const Color color = fits ? entityClassNamed("spawn").color : misfitColor;
    const Bounds box = player.box().moved(placement.position);
    overlay.addAvatar(player.body, placement.position, player.box(), Orientation::fromAngles(placement.yaw), color);
    overlay.addFaces(box, color.withAlpha(fits ? 26 : 70));
    // One that does not fit may be wholly inside a wall.
    overlay.addEdges(box, {color, 2, !fits});
    const Vec3 center = ringCenter(player, placement.position);
    overlay.addArrow(center, center + Orientation::fromAngles(placement.yaw).forward * ringRadius(player),
                     {color, 2.5F, !fits});
}

void addPlacingMark(Overlay& overlay, const Document& document, const std::string& className,
                    const Placement& placement)
{
    const Entity entity{{}, className, {}, placement.position, placement.yaw};
    if (entity.role() == Role::Spawn || className == "destination") {
        addSpawnMark(overlay, document, placement);
    } else if (const std::optional<Bounds> box = document.map().markerBounds(entity)) {
        overlay.addFaces(*box, entity.definition().color.withAlpha(90));
        overlay.addEdges(*box, {entity.definition().color, 2, true});
    }
}

Overlay spawnMarks(const Document& document)
{
    Overlay overlay;
    for (const Entity* spawn : document.map().spawns()) {
        addSpawnMark(overlay, document, placementAt(*spawn));
    }
    return overlay;
}

const Entity* onlySelectedSpawn(const Document& document)
{
    const Selection& selection = document.selection();
    const Entity* const entity = selection.size() == 1 ? document.map().entity(*selection.begin()) : nullptr;
    return entity != nullptr && entity->role() == Role::Spawn ? entity : nullptr;
}

Polygon turnRing(const Player& player, const Entity& spawn)
{
    Polygon ring;
    for (int degrees = 0; degrees < 360; degrees += 10) {
        ring.push_back(ringCenter(player, spawn.origin()) +
                       Orientation::fromAngles(degrees).forward * ringRadius(player));
    }
    return ring;
}

Overlay guideMarks(const Bounds& box)
{
    constexpr double reach = 512;
    Overlay overlay;
    if (box.isNone()) {
        return overlay;
    }
    overlay.addEdges(box, {selectionColor.withAlpha(90)});
    for (Overlay::Line& line : overlay.lines) {
        const Vec3 beyond = glm::sign(line.to - line.from) * reach;
        line.from -= beyond;
        line.to += beyond;
    }
    return overlay;
}

QString sizeText(const Bounds& box)
{
    const Vec3 size = box.size();
    return QString::fromStdString(readable(size.x, 3) + " × " + readable(size.y, 3) + " × " + readable(size.z, 3));
}

} // namespace brushwalk
