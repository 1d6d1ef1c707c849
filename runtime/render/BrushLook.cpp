#include "runtime/render/BrushLook.h"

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

} // namespace brushwalk
