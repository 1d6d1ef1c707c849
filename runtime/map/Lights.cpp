#include "runtime/map/Lights.h"

#include "runtime/base/Text.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/Facing.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Properties.h"

#include <sstream>

namespace brushwalk {
namespace {

constexpr Color usualAmbient{132, 138, 152};
/// Without bounced light, a level that asks for no ambient light would have black corners.
constexpr double leastImportedAmbient = 0.6;
/// Its dark textures bounce little.
constexpr double leastImportedAmbientWithBounces = 0.45;
/// What is left of the ambient light that a map has not chosen, once bounces do its work.
constexpr double ambientShareWithBounces = 0.45;
constexpr Vec3 skyForWhiteSun{0.26, 0.33, 0.46};
constexpr std::string_view smoothKey = "smoothShading";

bool isAnyLight(const Entity& entity)
{
    return entity.definition().name.starts_with("light");
}

bool hasKeysOfVersion3(const Entity& light)
{
    const KeyValues& keys = light.properties;
    const std::string* const enabled = keys.json("enabled");
    return keys.number("cone") || keys.number("size") || (enabled != nullptr && *enabled == "false");
}

Vec3 sharesOf(Color color)
{
    return Vec3{color.red, color.green, color.blue} / 255.0;
}

/// The numbers in the text of the first of these keys that has any.
std::vector<double> numbersUnder(const KeyValues& properties, const LightRules::Keys& keys)
{
    std::vector<double> numbers;
    for (auto key = keys.begin(); key != keys.end() && numbers.empty(); ++key) {
        std::istringstream text(properties.text(*key).value_or(""));
        text.imbue(std::locale::classic());
        for (double number = 0; text >> number;) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

double numberUnder(const KeyValues& properties, const LightRules::Keys& keys, double fallback)
{
    const std::vector<double> numbers = numbersUnder(properties, keys);
    return numbers.empty() ? fallback : numbers.back();
}

/// The channels run from 0 to 1 or from 0 to 255, depending on the editor that wrote them.
Vec3 hueUnder(const KeyValues& properties, const LightRules::Keys& keys)
{
    const std::vector<double> parts = numbersUnder(properties, keys);
    const Vec3 hue = parts.size() >= 3 ? glm::max(Vec3{parts[0], parts[1], parts[2]}, 0.0) : Vec3{0};
    return largestComponent(hue) > 0 ? hue / largestComponent(hue) : Vec3{1};
}

PointLight importedLight(const Entity& entity)
{
    const KeyValues& keys = entity.properties;
    const LightRules& rules = importRules().lights;
    const double given = numberUnder(keys, rules.value, 0);
    const double value = std::min(given == 0 ? rules.usualValue : given, worldLimit);
    const double fade = numberUnder(keys, rules.fade, 1);
    // A dimmer light of longer range stands in for a formula with a long tail.
    const bool hasTail = numberUnder(keys, rules.formula, 0) != 0;
    return {entity.origin(), hueUnder(keys, rules.color) * std::min(value / rules.fullValue, 2.4),
            std::min(value * (hasTail ? 1.5 : 1) / (fade > 0 ? fade : 1), 2048.0)};
}

} // namespace

bool usesLightOfVersion3(const Map& map)
{
    const auto isNewLight = [](const auto& entry) {
        const Entity& entity = *entry.second;
        return !entity.isDerived() && entity.definition().name == "light" && hasKeysOfVersion3(entity);
    };
    const auto isSmooth = [](const auto& entry) {
        return !entry.second->isDerived() && hasSmoothShading(*entry.second);
    };
    return map.look().needsVersion3() || std::ranges::any_of(map.entities(), isNewLight) ||
           std::ranges::any_of(map.brushes(), isSmooth);
}

bool isSpotLight(const Entity& entity)
{
    return entity.properties.number("cone").value_or(0) > 0 && entity.definition().name == "light";
}

bool hasOwnLightKeys(const Entity& entity)
{
    const KeyValues& keys = entity.properties;
    return keys.vec3("color") || keys.number("range") || keys.number("brightness") || hasKeysOfVersion3(entity);
}

bool hasImportedLightKeys(const Entity& entity)
{
    const EntityClass& definition = entity.definition();
    if (definition.name != "light") {
        return definition.name.starts_with("light");
    }
    // The importer marks a light that has none of these keys.
    const auto isGiven = [&](std::string_view key) { return entity.properties.text(key).has_value(); };
    return !hasOwnLightKeys(entity) &&
           (std::ranges::any_of(importRules().lights.marks, isGiven) || entity.unknownKeys.contains("quakeClass"));
}

std::optional<PointLight> lightOf(const Entity& entity)
{
    if (!isAnyLight(entity) || !entity.position) {
        return std::nullopt;
    }
    PointLight light;
    if (hasImportedLightKeys(entity)) {
        light = importedLight(entity);
    } else {
        const Properties given(entity);
        light = {entity.origin(), given.vector("color") / 255.0 * given.number("brightness"), given.number("range")};
        light.cone = given.number("cone");
        light.direction = light.cone > 0 ? Orientation::fromAngles(entity.yaw, given.number("pitch")).forward : Vec3{0};
        light.size = given.number("size");
        light.startsOn = given.isOn("enabled");
    }
    return light.range > 0 && largestComponent(light.color) > 0 ? std::optional(light) : std::nullopt;
}

std::optional<PointLight> LightAiming::lightOf(const Entity& entity)
{
    std::optional<PointLight> light = brushwalk::lightOf(entity);
    if (!light || m_map.isOmitted(entity)) {
        return std::nullopt;
    }
    if (!hasClassicLight(m_map) && hasImportedLightKeys(entity)) {
        aim(entity, *light);
        const double flags = numberUnder(entity.properties, importRules().lights.flags, 0);
        light->startsOn = entity.targetName().empty() || std::fmod(flags, 2) != 1;
    }
    return light;
}

void LightAiming::aim(const Entity& imported, PointLight& light)
{
    const KeyValues& keys = imported.properties;
    const LightRules& rules = importRules().lights;
    const std::string target = keys.text("target").value_or("");
    if (!target.empty() && !m_places) {
        m_places.emplace();
        for (const auto& [id, entity] : m_map.entities()) {
            if (entity->position) {
                m_places->try_emplace(entity->targetName(), entity->origin());
            }
        }
    }
    const Vec3 way = !target.empty() && m_places->contains(target) ? m_places->at(target) - light.position : Vec3{0};
    const bool isSpotClass = equalIgnoringCase(imported.className, rules.spotClass);
    double cone = isSpotClass ? 0 : numberUnder(keys, rules.cone, 0);
    if (way != Vec3{0}) {
        light.direction = glm::normalize(way);
        const double radius = numberUnder(keys, rules.radiusAtTarget, 0);
        cone = radius > 0 ? 2 * atan2Degrees(radius, glm::length(way)) : cone;
    } else if (isSpotClass || isFacingKey(imported, "mangle")) {
        const Facing facing = facingOf(imported);
        const double pitch = isSpotClass ? numberUnder(keys, rules.pitch, 0) : 0;
        light.direction = Orientation::fromAngles(facing.yaw, pitch != 0 ? pitch : facing.pitch).forward;
    } else {
        return;
    }
    const double half = numberUnder(keys, rules.halfCone, 0);
    light.cone = std::min(half > 0 ? 2 * half : (cone > 0 ? cone : rules.usualCone), 360.0);
}

bool hasImportedSpotLights(const Map& map)
{
    LightAiming aiming(map);
    return std::ranges::any_of(map.entities(), [&](const auto& entry) {
        std::optional<PointLight> light = lightOf(*entry.second);
        if (light && hasImportedLightKeys(*entry.second)) {
            aiming.aim(*entry.second, *light);
        }
        return light && light->cone > 0;
    });
}

bool isSwitchableLight(const Map& map, const Entity& entity)
{
    return isAnyLight(entity) && entity.position && !(hasClassicLight(map) && hasImportedLightKeys(entity));
}

bool hasSmoothShading(const Brush& brush)
{
    const std::string* const json = brush.unknownKeys.json(smoothKey);
    return json != nullptr && *json == "true";
}

void setSmoothShading(Brush& brush, bool smooth)
{
    if (smooth) {
        brush.unknownKeys.setJson(smoothKey, "true");
    } else {
        brush.unknownKeys.erase(smoothKey);
    }
}

bool isShadedSmoothly(const Map& map, const Brush& brush)
{
    const Entity* const owner = hasClassicLight(map) ? nullptr : map.entity(brush.owner);
    const auto asks = [&](std::string_view key) { return owner->properties.text(key).value_or("0") != "0"; };
    return hasSmoothShading(brush) || (owner != nullptr && std::ranges::any_of(importRules().lights.smooth, asks));
}

bool givesLight(const Look& look)
{
    return look.ambient || look.sun || look.skyLight || !look.glow.empty();
}

bool isLit(const Map& map)
{
    return givesLight(map.look()) || std::ranges::any_of(map.entities(), [&](const auto& entry) {
               return isAnyLight(*entry.second) && !map.isOmitted(*entry.second);
           });
}

Daylight daylightOf(const Map& map)
{
    const auto sunlit = [](const Vec3& ambient, const Sun& sun) {
        return Daylight{ambient, sharesOf(sun.color), Orientation::fromAngles(sun.yaw, sun.pitch).forward};
    };
    const Look& look = map.look();
    const bool bounces = look.bounces > 0;
    Daylight daylight = sunlit(sharesOf(usualAmbient) * (bounces ? ambientShareWithBounces : 1), Sun{});
    if (const Entity* world = map.worldspawn()) {
        const KeyValues& keys = world->properties;
        const LightRules& rules = importRules().lights;
        const double least = numberUnder(keys, rules.ambient, 0) / rules.fullValue;
        daylight.ambient =
            Vec3{std::clamp(least, bounces ? leastImportedAmbientWithBounces : leastImportedAmbient, 1.0)};
        const double sun = numberUnder(keys, rules.sun, 0) + numberUnder(keys, rules.skyDome, 0) / 2;
        if (sun > 0) {
            daylight.sunColor = hueUnder(keys, rules.sunColor) * std::min(sun / rules.fullValue, 0.8);
        }
        if (const std::vector<double> angles = numbersUnder(keys, rules.sunAngles); angles.size() >= 2) {
            daylight.towardsSun = -Orientation::fromAngles(angles[0] - 90, angles[1]).forward;
        }
    }
    daylight.ambient = look.ambient ? sharesOf(*look.ambient) : daylight.ambient;
    daylight = look.sun ? sunlit(daylight.ambient, *look.sun) : daylight;
    if (bounces) {
        daylight.skyColor =
            look.skyLight ? sharesOf(*look.skyLight) : skyForWhiteSun * largestComponent(daylight.sunColor);
    }
    return daylight;
}

} // namespace brushwalk
