#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// Whether it is an imported light, which its game's keys describe, and not one of ours.
bool isImportedLight(const Map& map, const Entity& entity);

/// The key that holds an imported light's colour, or would: `_color`, `color` or Half-Life's `_light`.
std::string_view lightColorKey(const Entity& light);
Color lightColorOf(const Entity& light);
/// Changes just the colour's three numbers, which count up to 1 or up to 255 as they did.
void setLightColor(Entity& light, Color color);

} // namespace brushwalk
