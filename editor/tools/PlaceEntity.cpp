#include "editor/tools/PlaceEntity.h"

#include "editor/formats/fgd/Definitions.h"
#include "editor/tools/Storeys.h"
#include "runtime/sim/Body.h"

namespace brushwalk {

Placement placementAt(const Workbench& bench, const Pointer& pointer, std::string_view className)
{
    const Behaviour behaviour = entityClassNamed(className).behaviour;
    // A new actor is as large as the default player.
    const Player player = behaviour == Behaviour::Patrol ? Player() : bench.document.map().player();
    const std::optional<int> axis = pointer.view.flatAxis;
    Vec3 feet = pointer.ray().origin;
    if (axis.value_or(1) == 1) {
        const Pick surface = axis ? floorInSight(bench, pointer) : pickSurface(bench.document, pointer);
        const bool isWall = std::abs(surface.normal.y) < 0.5;
        feet =
            surface.point + (isWall ? surface.normal * (player.box().size().x / 2 + bench.grid.step() / 2) : Vec3{0});
        feet.y = std::round(feet.y / Grid::finest) * Grid::finest -
                 (surface.normal.y <= -0.5 ? player.box().max.y : player.box().min.y);
    } else {
        feet[*axis] = bench.reference.center()[*axis];
        feet.y = bench.grid.nearest(feet.y);
    }
    feet.x = bench.grid.nearest(feet.x);
    feet.z = bench.grid.nearest(feet.z);

    const Body body(bench.document.world(), player);
    feet = body.freeSpaceNear(feet).value_or(feet);
    // Pushed out of a wall, it is a skin's width off a whole number.
    if (const Vec3 whole{std::round(feet.x), feet.y, std::round(feet.z)};
        glm::length(whole - feet) < 2 * tolerance::skin && body.fitsAt(whole)) {
        feet = whole + 0.0;
    }
    if (const std::optional<Trace> ground = body.groundBelow(feet, 2 * player.box().size().y)) {
        feet = ground->impact;
    }
    constexpr std::array floating{Behaviour::Sign,    Behaviour::Goal,  Behaviour::Item,
                                  Behaviour::Counter, Behaviour::Relay, Behaviour::Flag};
    if ((std::ranges::count(floating, behaviour) > 0 || entityClassNamed(className).isSound()) &&
        axis.value_or(1) == 1) {
        feet.y += bench.grid.nearest(player.eyeHeight / (behaviour == Behaviour::Sign ? 1 : 2));
    }
    const EntityClass& definition = entityClassNamed(className);
    const std::shared_ptr<const Definitions> definitions = definitionsOf(bench.document.map());
    if (const DefinedClass* defined = definitions->find(className); definition.name.starts_with("light")) {
        feet.y += axis.value_or(1) == 1 ? std::round(player.eyeHeight * 0.75) : 0;
    } else if (defined != nullptr && defined->box && definition.form == Form::Imported &&
               definition.role != Role::Spawn) {
        feet.y += player.box().min.y - defined->box->min.y;
    }
    constexpr double snapDegrees = 45;
    return {feet, axis ? 0 : std::round(yawOf(pointer.view.axes.forward) / snapDegrees) * snapDegrees + 0.0};
}

Pick gridPointAt(const Workbench& bench, const Pointer& pointer, const Vec3& depth)
{
    Pick pick = pointer.view.flatAxis ? Pick{.point = pointer.flatPoint(depth), .normal = -pointer.view.axes.forward}
                                      : pickSurface(bench.document, pointer);
    if (const std::optional<Pick> face = pointer.view.flatAxis ? std::nullopt : pickFace(bench.document, pointer);
        face && face->distance < pick.distance) {
        pick = *face;
    }
    pick.point = bench.grid.nearestOnPlane(pick.point, pick.normal);
    return pick;
}

Vec3 offsetToSetDown(const Workbench& bench, const Pointer& pointer, const Bounds& box)
{
    if (pointer.view.flatAxis) {
        return bench.grid.nearest(pointer.flatPoint(box.center()) - box.center());
    }
    const Pick surface = pickSurface(bench.document, pointer);
    const int axis = dominantAxis(surface.normal);
    Vec3 offset = bench.grid.nearest(surface.point - box.center());
    offset[axis] = bench.grid.nearestOnPlane(surface.point, surface.normal)[axis] -
                   (surface.normal[axis] > 0 ? box.min : box.max)[axis];
    return offset;
}

} // namespace brushwalk
