#include "editor/tools/Marks.h"

#include "editor/analysis/Walkability.h"
#include "editor/document/LinkedGroups.h"
#include "editor/document/Places.h"
#include "editor/formats/fgd/Definitions.h"
#include "editor/survey/Acceptance.h"
#include "editor/tools/ShownAxes.h"
#include "editor/tools/SpotCone.h"
#include "runtime/map/Instances.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Properties.h"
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

void addWires(Overlay& overlay, const Patch& patch, std::initializer_list<Overlay::Stroke> strokes)
{
    const std::vector<std::array<Vec3, 2>> wires = wiresOf(patch);
    for (const Overlay::Stroke& stroke : strokes) {
        for (const auto& [from, to] : wires) {
            overlay.lines.push_back({from, to, stroke});
        }
    }
}

std::string noteOnGroup(const Entity& group)
{
    if (group.isInstance() || isOpenInstance(group)) {
        return " · " + prefabFileOf(group).filename().string();
    }
    return linkOf(group) ? " (linked)" : "";
}

void addGroupMark(Overlay& overlay, const Map& map, Id id, bool isOpen)
{
    const Entity* const group = map.entity(id);
    if (group == nullptr || !(group->isGroup() || group->isInstance())) {
        return;
    }
    if (const Bounds box = boundsOf(map, {id}); !box.isNone()) {
        const Color color = group->definition().color;
        overlay.addEdges(box.grown(1), {color, 1, true});
        overlay.tags.push_back({{box.center().x, box.max.y, box.center().z},
                                color,
                                group->name + noteOnGroup(*group) + (isOpen ? " (open)" : "")});
    }
}

} // namespace

Overlay selectionMarks(const Document& document)
{
    const Map& map = document.map();
    const Overlay::Stroke seen{selectionColor, 2};
    const Overlay::Stroke hidden{selectionColor.withAlpha(110), 1, true};
    Overlay overlay;
    const std::vector<const Brush*> brushes = brushesShownIn(map, document.selection());
    for (const Brush* brush : brushes.size() <= mostOutlinedBrushes ? brushes : std::span<const Brush* const>()) {
        if (const ConvexSolid* solid = brush->shape.solid()) {
            overlay.addFaces(*solid, selectionColor.withAlpha(34));
            overlay.addEdges(*solid, hidden);
            overlay.addEdges(*solid, seen);
        }
    }
    for (const Patch* patch : patchesIn(map, document.selection())) {
        addWires(overlay, *patch, {hidden, seen});
    }
    for (const FaceRef& face : document.focus().faces) {
        const ConvexSolid& solid = *map.brush(face.brush)->shape.solid();
        overlay.fills.push_back({solid.polygonOf(*solid.sideOfFace(face.face)), selectionColor.withAlpha(34)});
        overlay.addOutline(overlay.fills.back().polygon, hidden);
        overlay.addOutline(overlay.fills.back().polygon, seen);
    }
    addGroupMark(overlay, map, document.focus().openGroup, true);
    const std::shared_ptr<const Definitions> definitions = definitionsOf(map);
    for (const Entity* entity : entitiesWithin(map, document.selection())) {
        addGroupMark(overlay, map, document.selection().contains(entity->id) ? entity->id : noId, false);
        if (const std::optional<Bounds> marker = map.markerBounds(*entity)) {
            // Outside the marker, whose own colour must still show.
            const Bounds box = definitions->boxOf(map, *entity).value_or(*marker).grown(3);
            overlay.addEdges(box, hidden);
            overlay.addEdges(box, seen);
        }
        const bool isAlone = document.selection().size() == 1 && document.selection().contains(entity->id);
        const std::optional<PointLight> light = isAlone ? LightAiming(map).lightOf(*entity) : std::nullopt;
        if (light && light->cone > 0) {
            overlay.append(coneMarks(*light, isSpotLight(*entity)));
        } else if (light) {
            overlay.addRings(light->position, light->range, hidden);
        }
        if (isAlone && entity->definition().isSound()) {
            overlay.addRings(entity->origin(), Properties(*entity).number("range"), hidden);
        }
        for (const AcceptedSpace::Ball& ball :
             document.selection().size() == 1 ? ballsOf(*entity) : std::vector<AcceptedSpace::Ball>()) {
            overlay.addRings(ball.center, ball.radius, hidden);
        }
    }
    if (const Entity* spawn = onlySelectedSpawn(document)) {
        overlay.addOutline(turnRing(map.player(), *spawn), {selectionColor, 2, true});
    }
    std::vector<Overlay::Line> casings;
    for (const Overlay::Line& line : overlay.lines) {
        if (line.stroke == seen) {
            casings.push_back({line.from, line.to, {casingColor, 4.5F}});
        }
    }
    overlay.lines.insert(overlay.lines.begin(), casings.begin(), casings.end());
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
    // A box that does not fit may be wholly inside a wall, so it is shown through walls.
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

Overlay spawnMarks(const Document& document, const std::optional<Vec3>& eye)
{
    Overlay overlay;
    for (const Entity* spawn : document.map().spawns()) {
        if (document.presenceOf(spawn->id) != Presence::Hidden &&
            !(eye && document.map().markerBounds(*spawn)->grown(32).contains(*eye))) {
            addSpawnMark(overlay, document, placementAt(*spawn));
        }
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

Overlay hoverMarks(const Document& document, Id id)
{
    const Map& map = document.map();
    const Overlay::Stroke stroke{{255, 255, 255, 150}, 1.5F};
    Overlay overlay;
    if (const Brush* brush = map.brush(id)) {
        overlay.addEdges(*brush->shape.solid(), stroke);
    } else if (const Patch* patch = map.patch(id)) {
        addWires(overlay, *patch, {stroke});
    } else {
        overlay.addEdges(boundsOf(map, {id}).grown(1), stroke);
    }
    return overlay;
}

Overlay walkabilityMarks(const Document& document)
{
    // In the order of Walkability.
    constexpr std::array colors{Color{60, 200, 110, 130}, Color{240, 70, 70, 150}, Color{250, 200, 50, 220},
                                Color{130, 70, 230, 235}};
    Overlay overlay;
    for (WalkabilityPatch& patch :
         walkabilityOf(document.map(), document.world(), [&](Id id) { return document.presenceOf(id); })) {
        overlay.fills.push_back({std::move(patch.polygon), colors.at(static_cast<std::size_t>(patch.walkability))});
    }
    return overlay;
}

Overlay dimensionMarks(const Bounds& box)
{
    Overlay overlay;
    for (int axis = 0; axis < 3; ++axis) {
        // Low and to the left, away from the gizmo's arrows.
        Vec3 middle{box.min.x, box.min.y, box.max.z};
        middle[axis] = box.center()[axis];
        overlay.tags.push_back(
            {.position = middle, .color = selectionColor, .text = readable(box.size()[axis], 3), .axis = axis});
    }
    return overlay;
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
    overlay.append(dimensionMarks(box));
    return overlay;
}

QString sizeText(const Bounds& box)
{
    const Vec3 size = shownAxes().reordered(box.size());
    return QString::fromStdString(readable(size.x, 3) + " × " + readable(size.y, 3) + " × " + readable(size.z, 3));
}

QString refusedText(const Problem& problem)
{
    const QString text = QString::fromStdString(problem.what);
    return Document::tr("Refused: ") + text.left(1).toLower() + text.mid(1);
}

bool isRefusedText(const QString& status)
{
    return status.startsWith(refusedText({}));
}

} // namespace brushwalk
