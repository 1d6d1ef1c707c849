#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// It fades evenly from `color` at its position to nothing at its range.
struct PointLight {
    Vec3 position{0};
    /// Red, green and blue. At 1 a material is as bright as its image.
    Vec3 color{1};
    double range = 0;

    bool operator==(const PointLight&) const = default;
};

/// Whether it states a colour, a brightness or a range as a light of ours does. An imported one's values are all text.
bool hasOwnLightKeys(const Entity& entity);
/// Whether it is a light whose strength and colour come from the keys in `LightRules`, or from their defaults.
bool hasImportedLightKeys(const Entity& entity);

/// The light of a `light` entity, or of an imported class whose name starts with "light".
/// Empty for any other entity, and for a light with no brightness.
std::optional<PointLight> lightOf(const Entity& entity);

/// The light that falls everywhere, and the sun's: the look's own, or else what an imported worldspawn asks for.
struct Daylight {
    Vec3 ambient{0};
    Vec3 sunColor{0};
    Vec3 towardsSun{worldUp};

    bool operator==(const Daylight&) const = default;
};

Daylight daylightOf(const Map& map);

/// False for a map with no light, and with neither sun nor ambient light in its look. Such a map is rendered unlit.
bool isLit(const Map& map);

} // namespace brushwalk
