#pragma once

#include "runtime/map/Map.h"

namespace brushwalk {

/// It fades evenly from `color` at its position to nothing at its range.
struct PointLight {
    Vec3 position{0};
    /// Red, green and blue. At 1 a material is as bright as its image.
    Vec3 color{1};
    double range = 0;
    /// The full angle of a spot light in degrees; 0 for one that shines all round.
    double cone = 0;
    /// Where a spot light points.
    Vec3 direction{0};
    /// The lamp's diameter.
    double size = 0;
    bool startsOn = true;

    bool operator==(const PointLight&) const = default;
};

/// A spot light is at full strength within this share of its cone's angle.
inline constexpr double innerCone = 0.7;

/// A map without `bounces` keeps the look of the first releases: imported spot lights shine all round, props and
/// cut-outs cast no shadows, and what moves keeps the light of where it was built.
inline bool hasClassicLight(const Map& map)
{
    return !map.look().bounces;
}

/// Whether earlier releases would light it in another way than it asks for.
bool usesLightOfVersion3(const Map& map);

/// Whether it is a light of ours with a `cone`. Such a light faces by its yaw and its `pitch`.
bool isSpotLight(const Entity& entity);

/// Whether it states a colour, a brightness or another key as a light of ours does. An imported one's values are all
/// text.
bool hasOwnLightKeys(const Entity& entity);
/// Whether it is a light whose strength and colour come from the keys in `LightRules`, or from their defaults.
bool hasImportedLightKeys(const Entity& entity);

/// The light of a `light` entity, or of an imported class whose name starts with "light".
/// Empty for any other entity, and for a light with no brightness.
std::optional<PointLight> lightOf(const Entity& entity);

/// Gives lights as they shine in one state of a map, where an imported one may be aimed at another entity.
class LightAiming {
public:
    /// The map must outlive it.
    explicit LightAiming(const Map& map) : m_map(map) {}

    /// Empty as the other `lightOf` is, and for a light that is left out of play.
    std::optional<PointLight> lightOf(const Entity& entity);
    /// As the game of an imported light has it, whether or not the map has classic light.
    void aim(const Entity& imported, PointLight& light);

private:
    const Map& m_map;
    /// By name, from when the first is looked for.
    std::optional<std::map<std::string, Vec3>> m_places;
};

bool hasImportedSpotLights(const Map& map);
/// Whether firings and connections switch it.
bool isSwitchableLight(const Map& map, const Entity& entity);

/// Whether the brush is marked to be shaded as a curve.
bool hasSmoothShading(const Brush& brush);
void setSmoothShading(Brush& brush, bool smooth);
/// By its own mark or, unless the light is classic, by a key of its imported entity.
bool isShadedSmoothly(const Map& map, const Brush& brush);

/// The light that falls everywhere, and the sun's: the look's own, or else what an imported worldspawn asks for.
struct Daylight {
    Vec3 ambient{0};
    Vec3 sunColor{0};
    Vec3 towardsSun{worldUp};
    /// What a level floor gets from an open sky. None without bounces.
    Vec3 skyColor{0};

    bool operator==(const Daylight&) const = default;
};

Daylight daylightOf(const Map& map);

/// False for a map with no light, and with no sun, ambient light, sky light or glow in its look. Such a map is rendered
/// unlit.
bool isLit(const Map& map);
/// Whether the look alone makes a map lit.
bool givesLight(const Look& look);

} // namespace brushwalk
