#include "runtime/scene/BrushLook.h"

#include "runtime/base/Text.h"
#include "runtime/map/Instances.h"
#include "runtime/map/PatchSurface.h"

namespace brushwalk {

BrushLook lookOf(Contents flags)
{
    const auto has = [&](Contents bits) { return (flags & bits) != 0; };
    const bool drawn = has(contents::drawn);
    if (has(contents::window)) {
        return {"window", Pattern::Streaks, {120, 200, 255, 92}};
    }
    if (has(contents::ladder) && !has(contents::water | contents::lava)) {
        return {"ladder", Pattern::Rungs, Color{222, 178, 96}.withAlpha(has(contents::solid) ? 255 : 150), drawn};
    }
    if (has(contents::solid)) {
        return {"solid", Pattern::Grid, Color{184, 190, 202}.withAlpha(has(contents::translucent) ? 140 : 255)};
    }
    if (has(contents::lava)) {
        return {"lava", Pattern::Waves, {255, 96, 32, 190}, drawn};
    }
    if (has(contents::water)) {
        return {"water", Pattern::Waves, {44, 120, 236, 120}, drawn};
    }
    if (drawn) {
        return {"empty", Pattern::Waves, {52, 208, 160, 96}};
    }
    if (has(contents::clip)) {
        return {"clip", Pattern::Stripes, {226, 84, 214, 104}, false};
    }
    if (has(contents::hint)) {
        return {"hint", Pattern::Dots, {244, 220, 64, 96}, false};
    }
    return {"inert", Pattern::Mesh, {150, 156, 168, 80}, false};
}

BrushLook lookOf(const Map& map, const Brush& brush)
{
    if (map.isOmitted(brush)) {
        return {"left out", Pattern::Mesh, {120, 126, 140, 56}, false};
    }
    if (map.roleOf(brush) == Role::Volume) {
        return {"volume", Pattern::Mesh, map.entity(brush.owner)->definition().color.withAlpha(96), false};
    }
    return lookOf(brush.contents);
}

bool isTextured(const BrushLook& look, const Face& face)
{
    return look.drawnInPlay && face.surface == Surface::Normal &&
           (!face.material.empty() || look.pattern == Pattern::Grid);
}

std::uint8_t opacityOf(Contents flags)
{
    if ((flags & contents::lava) != 0) {
        return 240;
    }
    if ((flags & (contents::water | contents::wavy)) != 0 && (flags & (contents::water | contents::translucent)) != 0) {
        return 160;
    }
    if ((flags & contents::window) != 0) {
        return 110;
    }
    return (flags & contents::translucent) != 0 ? 140 : 255;
}

std::optional<double> glowOf(const Map& map, Contents flags, const std::string& material)
{
    constexpr double glowOfLava = 2;
    const std::map<std::string, double>& listed = map.look().glow;
    if (const auto found = listed.empty() ? listed.end() : listed.find(lowerCase(material)); found != listed.end()) {
        return found->second;
    }
    return (flags & contents::lava) != 0 ? std::optional(glowOfLava) : std::nullopt;
}

bool glows(const Map& map, const Brush& brush)
{
    return std::ranges::any_of(
        brush.shape.faces(), [&](const Face& face) { return glowOf(map, brush.contents, face.material).has_value(); });
}

Color tintWithin(Contents flags)
{
    if ((flags & contents::lava) != 0) {
        return {255, 80, 10, 170};
    }
    return (flags & contents::water) != 0 ? Color{24, 84, 140, 96} : Color{0, 0, 0, 0};
}

bool mayMove(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    return definition.role == Role::Actor ? entity.properties.contains("path")
                                          : definition.role == Role::Model && definition.behaviour != Behaviour::None;
}

bool isLitAsBody(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    return definition.takesModel() || definition.behaviour == Behaviour::StockKey;
}

Bounds boundsOf(const Polygon& polygon)
{
    Bounds bounds = Bounds::none();
    std::ranges::for_each(polygon, [&](const Vec3& point) { bounds.include(point); });
    return bounds;
}

std::optional<Bounds> drawnBounds(const Map& map, Id id)
{
    if (const Patch* patch = map.patch(id)) {
        if (patch->terrain) {
            return std::ranges::min(patch->terrain->holes) == 0 ? std::optional(patch->terrain->bounds())
                                                                : std::nullopt;
        }
        const PatchSurface surface(*patch);
        return surface.triangles.empty() ? std::nullopt : std::optional(surface.bounds);
    }
    if (const Brush* brush = map.brush(id); brush != nullptr && isPropCollision(*brush)) {
        return std::nullopt;
    }
    const Entity* const entity = map.entity(id);
    return entity != nullptr && entity->role() == Role::Spawn ? std::nullopt : map.boundsOf(id);
}

} // namespace brushwalk
