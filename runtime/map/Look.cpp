#include "runtime/map/Look.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

using namespace std::string_view_literals;

constexpr std::array sunKeys{"yaw"sv, "pitch"sv, "color"sv};

Sun readSun(const JsonValue& object)
{
    object.allowOnly(sunKeys);
    Sun sun;
    if (const auto yaw = object.find("yaw")) {
        sun.yaw = yaw->number();
    }
    if (const auto pitch = object.find("pitch")) {
        sun.pitch = pitch->number(-90, 90);
    }
    if (const auto color = object.find("color")) {
        sun.color = readColor(*color);
    }
    return sun;
}

Fog readFog(const JsonValue& object)
{
    constexpr std::array fogKeys{"color"sv, "start"sv, "end"sv};
    object.allowOnly(fogKeys);
    Fog fog;
    if (const auto color = object.find("color")) {
        fog.color = readColor(*color);
    }
    const std::optional<JsonValue> start = object.find("start");
    const std::optional<JsonValue> end = object.find("end");
    fog.start = start ? start->number(0, Fog::furthest) : 0;
    fog.end = end ? end->number(0, Fog::furthest) : std::min(fog.start + fog.end, Fog::furthest);
    if (fog.end <= fog.start) {
        object.fail(R"(the fog's "end" must be beyond its "start")");
    }
    return fog;
}

/// False for any other key. Throws ReadFailure, and then changes nothing.
bool readKeyOfVersion3(const JsonValue& member, Look& look)
{
    const std::string_view key = member.key();
    if (key == "bounces") {
        look.bounces = static_cast<int>(member.integer(0, Look::mostBounces));
    } else if (key == "skyLight") {
        look.skyLight = readColor(member);
    } else if (key == "fog" && member.isObject()) {
        look.fog = readFog(member);
    } else if (key == "glow") {
        std::map<std::string, double> strengths;
        for (const JsonValue& material : member.members()) {
            strengths[lowerCase(material.key())] = material.number(0, Look::strongestGlow);
        }
        look.glow = std::move(strengths);
    } else {
        return false;
    }
    return true;
}

} // namespace

Color readColor(const JsonValue& value)
{
    const Vec3 parts = value.vec3();
    if (!Bounds{Vec3{0}, Vec3{255}}.contains(parts)) {
        value.mustBe("red, green and blue, each from 0 to 255");
    }
    const glm::u8vec3 bytes = glm::round(parts);
    return {bytes.x, bytes.y, bytes.z};
}

std::string toJson(Color color)
{
    return toJson(Vec3{color.red, color.green, color.blue});
}

Look Look::read(const JsonValue& object, const std::filesystem::path& folder, std::vector<Problem>* warnings)
{
    Look look;
    for (const JsonValue& member : object.members()) {
        const std::string_view key = member.key();
        if (key == "textures" || key == "definitions") {
            for (const JsonValue& path : member.elements()) {
                (key == "textures" ? look.textures : look.definitions).push_back(pathIn(folder, path.string()));
            }
        } else if (key == "ambient") {
            look.ambient = readColor(member);
        } else if (key == "sun") {
            look.sun = readSun(member);
        } else if (key == "sky") {
            for (const JsonValue& name : member.elements()) {
                look.sky.emplace_back(name.string());
            }
            if (look.sky.size() > 1 && look.sky.size() != 6) {
                member.mustBe("one material or six");
            }
        } else if (key == "avatar") {
            look.avatar = pathIn(folder, member.string());
        } else if (key == "music" && member.isString()) {
            look.music = pathIn(folder, member.string());
        } else if (const Result<bool> isRead = readingFile({}, [&] { return readKeyOfVersion3(member, look); });
                   !isRead.value_or(false)) {
            look.unknownKeys.setJson(key, member.toText());
            if (!isRead && warnings != nullptr) {
                warnings->push_back(isRead.error());
            }
        }
    }
    return look;
}

std::string Look::toJson(const std::filesystem::path& folder) const
{
    const auto written = [&](const std::filesystem::path& path) { return brushwalk::toJson(pathFrom(folder, path)); };
    JsonObject object;
    if (!textures.empty()) {
        object.addRaw("textures", jsonArray(textures, written));
    }
    if (!definitions.empty()) {
        object.addRaw("definitions", jsonArray(definitions, written));
    }
    if (ambient) {
        object.addRaw("ambient", brushwalk::toJson(*ambient));
    }
    if (sun) {
        JsonObject angles;
        angles.add("yaw", sun->yaw).add("pitch", sun->pitch);
        object.addRaw("sun", angles.addRaw("color", brushwalk::toJson(sun->color)).text());
    }
    KeyValues unknown = unknownKeys;
    const auto addOver = [&](std::string_view key, const std::string& json) {
        object.addRaw(key, json);
        unknown.erase(key);
    };
    if (bounces) {
        addOver("bounces", std::to_string(*bounces));
    }
    if (skyLight) {
        addOver("skyLight", brushwalk::toJson(*skyLight));
    }
    if (!glow.empty()) {
        JsonObject strengths;
        for (const auto& [material, strength] : glow) {
            strengths.add(material, strength);
        }
        addOver("glow", strengths.text());
    }
    if (fog) {
        JsonObject parts;
        parts.addRaw("color", brushwalk::toJson(fog->color));
        addOver("fog", parts.add("start", fog->start).add("end", fog->end).text());
    }
    if (!sky.empty()) {
        object.addRaw("sky", jsonArray(sky));
    }
    if (!avatar.empty()) {
        object.addRaw("avatar", written(avatar));
    }
    if (!music.empty()) {
        addOver("music", written(music));
    }
    for (const KeyValues::Entry& entry : unknown.entries()) {
        object.addRaw(entry.key, entry.json);
    }
    return object.text();
}

} // namespace brushwalk
