#include "runtime/map/Facing.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/geometry/Angles.h"
#include "runtime/map/ImportRules.h"
#include "runtime/map/Lights.h"
#include "runtime/map/RepeatedKeys.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 2> threeAngleKeys{"angles", "mangle"};
constexpr int angleDecimals = 6;
/// The `angle` of our yaw 0.
constexpr double angleAtYawZero = 90;

bool isLight(const Entity& entity)
{
    return entity.definition().name.starts_with("light");
}

/// Empty unless the key's value is just so many numbers.
std::vector<double> anglesUnder(const Entity& entity, std::string_view key, std::size_t count)
{
    const std::string* const json = entity.properties.json(key);
    std::istringstream words(json != nullptr ? entity.properties.text(key).value_or(*json) : "");
    std::vector<double> numbers;
    for (std::string word; words >> word;) {
        const char* const end = word.data() + word.size();
        double number = 0;
        const auto [stop, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
        if (stop != end || error != std::errc() || !std::isfinite(number) || std::abs(number) > 1e9) {
            return {};
        }
        numbers.push_back(number);
    }
    numbers.resize(numbers.size() == count ? count : 0);
    return numbers;
}

/// A light's `mangle` is its yaw, its pitch upwards and its roll. All others are pitch downwards, yaw and roll.
bool startsWithYaw(const Entity& entity, std::string_view key)
{
    return key == "mangle" && isLight(entity);
}

Facing facingUnder(const Entity& entity, std::string_view key)
{
    const std::vector<double> parts = anglesUnder(entity, key, 3);
    return startsWithYaw(entity, key) ? Facing{parts[0] - angleAtYawZero, parts[1], parts[2]}
                                      : Facing{parts[1] - angleAtYawZero, 0.0 - parts[0], parts[2]};
}

/// From 0 up to 360, since -1 and -2 mean up and down. A trigger takes 0 for no direction, and gets 360.
std::string angleTextOf(const Entity& entity, double yaw)
{
    const double wrapped = wrapDegrees(yaw + angleAtYawZero);
    const std::string text = readable(wrapped < 0 ? wrapped + 360 : wrapped, angleDecimals);
    return text == "0" || text == "360" ? (entity.role() == Role::Volume ? "360" : "0") : text;
}

void setKey(Entity& entity, std::string_view key, const std::string& text)
{
    if (entity.properties.text(key) != text) {
        entity.properties.setJson(key, toJson(text));
        dropEarlierValues(entity, key);
    }
}

/// A number that still says the same keeps its spelling.
void setThreeAngles(Entity& entity, std::string_view key, const Facing& facing)
{
    const std::string yaw = angleTextOf(entity, facing.yaw);
    const bool yawLeads = startsWithYaw(entity, key);
    const std::string pitch = readable(yawLeads ? facing.pitch : 0.0 - facing.pitch, angleDecimals);
    std::array words{yawLeads ? yaw : pitch, yawLeads ? pitch : yaw, readable(facing.roll, angleDecimals)};
    if (isFacingKey(entity, key)) {
        const Facing held = facingUnder(entity, key);
        const double turn = wrapDegrees(held.yaw - facing.yaw);
        const double tilt = held.pitch - facing.pitch;
        const std::array changes{yawLeads ? turn : tilt, yawLeads ? tilt : turn, held.roll - facing.roll};
        std::istringstream written(entity.properties.text(key).value_or(""));
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (std::string word; written >> word && std::abs(changes.at(index)) < 1e-9) {
                words.at(index) = word;
            }
        }
    }
    setKey(entity, key, joined(words, " "));
}

} // namespace

bool facesByKeys(const Entity& entity)
{
    return isLight(entity) ? !isSpotLight(entity)
                           : entity.definition().form == Form::Imported && entity.role() != Role::Spawn;
}

bool isFacingKey(const Entity& entity, std::string_view key)
{
    if (key == "angle") {
        const KeyValues& keys = entity.properties;
        const bool isWidth = isLight(entity) && (entity.definition().name == "light" || keys.contains("target") ||
                                                 keys.contains("mangle"));
        return facesByKeys(entity) && !isWidth && !anglesUnder(entity, key, 1).empty();
    }
    return (key == "angles" || (key == "mangle" && facesByKeys(entity))) && !anglesUnder(entity, key, 3).empty() &&
           !isSpotLight(entity);
}

bool hasFacingKey(const Entity& entity)
{
    return isFacingKey(entity, "angle") || hasThreeAngles(entity);
}

bool hasThreeAngles(const Entity& entity)
{
    return std::ranges::any_of(threeAngleKeys, [&](std::string_view key) { return isFacingKey(entity, key); });
}

bool hasVerticalAngle(const Entity& entity)
{
    const double angle = isFacingKey(entity, "angle") ? anglesUnder(entity, "angle", 1).front() : 0;
    return angle == -1 || angle == -2;
}

Facing facingOf(const Entity& entity)
{
    Facing facing{.yaw = -angleAtYawZero};
    const auto key = std::ranges::find_if(threeAngleKeys, [&](auto each) { return isFacingKey(entity, each); });
    if (key != threeAngleKeys.end()) {
        facing = facingUnder(entity, *key);
    }
    // As in play, an `angle` other than 0 comes before `angles`.
    const double angle = isFacingKey(entity, "angle") ? anglesUnder(entity, "angle", 1).front() : 0;
    if (hasVerticalAngle(entity)) {
        facing.pitch = angle == -1 ? 90 : -90;
    } else if (angle != 0) {
        facing.yaw = angle - angleAtYawZero;
    }
    const bool ownYawCounts = !facesByKeys(entity) || (entity.yaw != 0 && !hasFacingKey(entity));
    facing.yaw = ownYawCounts ? entity.yaw : wrapDegrees(facing.yaw) + 0.0;
    return facing;
}

void setFacing(Entity& entity, const Facing& facing)
{
    // A class with no underscore is seldom a game's, and the program that it is made for reads the yaw.
    if (!facesByKeys(entity) || entity.yaw != 0 || (!entity.className.contains('_') && !isLight(entity))) {
        entity.yaw = facing.yaw;
    }
    const bool hadAngle = isFacingKey(entity, "angle");
    const bool hadThree = hasThreeAngles(entity);
    const bool isVertical = std::abs(facing.pitch) == 90;
    for (const std::string_view key : threeAngleKeys) {
        if (isFacingKey(entity, key)) {
            setThreeAngles(entity, key, facing);
        }
    }
    if (!facesByKeys(entity) || (hadThree && !hadAngle)) {
        return;
    }
    const bool wantsMangle =
        !hadAngle && std::ranges::count(importRules().facedByMangle, lowerCase(entity.className)) > 0;
    if (!hadThree && (wantsMangle || facing.roll != 0 || (facing.pitch != 0 && !isVertical))) {
        setThreeAngles(entity, wantsMangle ? "mangle" : "angles", facing);
        entity.properties.erase("angle");
        dropEarlierValues(entity, "angle");
    } else {
        setKey(entity, "angle", isVertical ? (facing.pitch > 0 ? "-1" : "-2") : angleTextOf(entity, facing.yaw));
    }
}

} // namespace brushwalk
