#include "editor/formats/quake/QuakeLights.h"

#include "editor/formats/quake/QuakeValues.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/Lights.h"
#include "runtime/map/RepeatedKeys.h"
#include "runtime/map/Text.h"

namespace brushwalk {
namespace {

/// Red, green and blue, perhaps with a brightness after them; empty for any other value.
std::vector<double> colorNumbersUnder(const Entity& light, std::string_view key)
{
    const std::string text = light.properties.text(key).value_or("");
    return parseNumbers(text, 3).or_else([&] { return parseNumbers(text, 4); }).value_or(std::vector<double>());
}

/// What a full channel counts in these numbers.
double fullChannelOf(const std::vector<double>& numbers)
{
    return numbers.size() == 4 || std::ranges::any_of(numbers, [](double part) { return part > 1; }) ? 255 : 1;
}

} // namespace

bool isImportedLight(const Map& map, const Entity& entity)
{
    // A light with neither our keys nor Quake's is told by its name, which only our lights are given.
    return hasImportedLightKeys(entity) || (entity.definition().name == "light" && !hasOwnLightKeys(entity) &&
                                            entity.name.empty() && map.worldspawn() != nullptr);
}

std::string_view lightColorKey(const Entity& light)
{
    for (const std::string_view key : {"_color", "color", "_light"}) {
        if (!colorNumbersUnder(light, key).empty()) {
            return key;
        }
    }
    return "_color";
}

Color lightColorOf(const Entity& light)
{
    const std::vector<double> numbers = colorNumbersUnder(light, lightColorKey(light));
    const Vec3 shares = numbers.empty() ? Vec3{1} : Vec3{numbers[0], numbers[1], numbers[2]} / fullChannelOf(numbers);
    const glm::u8vec3 bytes = glm::round(glm::clamp(shares, 0.0, 1.0) * 255.0);
    return {bytes.x, bytes.y, bytes.z};
}

void setLightColor(Entity& light, Color color)
{
    const std::string_view key = lightColorKey(light);
    const std::vector<double> held = colorNumbersUnder(light, key);
    std::vector<std::string> words;
    for (const int channel : {color.red, color.green, color.blue}) {
        words.push_back(readable(channel * fullChannelOf(held) / 255, 3));
    }
    if (held.size() == 4) {
        words.push_back(toJson(held.back()));
    }
    light.properties.setJson(key, toJson(joined(words, " ")));
    dropEarlierValues(light, key);
}

} // namespace brushwalk
