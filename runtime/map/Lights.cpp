#include "runtime/map/Lights.h"

#include "runtime/base/Text.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Properties.h"

#include <sstream>

namespace brushwalk {
namespace {

constexpr Color usualAmbient{132, 138, 152};
/// Without bounced light, a level that asks for no ambient light would have black corners.
constexpr double leastImportedAmbient = 0.6;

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

bool hasOwnLightKeys(const Entity& entity)
{
    const KeyValues& keys = entity.properties;
    return keys.vec3("color") || keys.number("range") || keys.number("brightness");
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
    if (!entity.definition().name.starts_with("light") || !entity.position) {
        return std::nullopt;
    }
    PointLight light;
    if (hasImportedLightKeys(entity)) {
        light = importedLight(entity);
    } else {
        const Properties given(entity);
        light = {entity.origin(), given.vector("color") / 255.0 * given.number("brightness"), given.number("range")};
    }
    return light.range > 0 && largestComponent(light.color) > 0 ? std::optional(light) : std::nullopt;
}

bool isLit(const Map& map)
{
    return map.look().ambient || map.look().sun || std::ranges::any_of(map.entities(), [&](const auto& entry) {
               return entry.second->definition().name.starts_with("light") && !map.isOmitted(*entry.second);
           });
}

Daylight daylightOf(const Map& map)
{
    const auto sunlit = [](const Vec3& ambient, const Sun& sun) {
        return Daylight{ambient, sharesOf(sun.color), Orientation::fromAngles(sun.yaw, sun.pitch).forward};
    };
    Daylight daylight = sunlit(sharesOf(usualAmbient), Sun{});
    if (const Entity* world = map.worldspawn()) {
        const KeyValues& keys = world->properties;
        const LightRules& rules = importRules().lights;
        const double least = numberUnder(keys, rules.ambient, 0) / rules.fullValue;
        daylight.ambient = Vec3{std::clamp(least, leastImportedAmbient, 1.0)};
        const double sun = numberUnder(keys, rules.sun, 0) + numberUnder(keys, rules.skyDome, 0) / 2;
        if (sun > 0) {
            daylight.sunColor = hueUnder(keys, rules.sunColor) * std::min(sun / rules.fullValue, 0.8);
        }
        if (const std::vector<double> angles = numbersUnder(keys, rules.sunAngles); angles.size() >= 2) {
            daylight.towardsSun = -Orientation::fromAngles(angles[0] - 90, angles[1]).forward;
        }
    }
    const Look& look = map.look();
    daylight.ambient = look.ambient ? sharesOf(*look.ambient) : daylight.ambient;
    return look.sun ? sunlit(daylight.ambient, *look.sun) : daylight;
}

} // namespace brushwalk
