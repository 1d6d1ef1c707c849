#include "runtime/map/Look.h"

#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Paths.h"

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

Look Look::read(const JsonValue& object, const std::filesystem::path& folder)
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
        } else {
            look.unknownKeys.setJson(key, member.toText());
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
    if (!sky.empty()) {
        object.addRaw("sky", jsonArray(sky));
    }
    if (!avatar.empty()) {
        object.addRaw("avatar", written(avatar));
    }
    if (!music.empty()) {
        object.addRaw("music", written(music));
    }
    for (const KeyValues::Entry& entry : unknownKeys.entries()) {
        if (entry.key != "music" || music.empty()) {
            object.addRaw(entry.key, entry.json);
        }
    }
    return object.text();
}

} // namespace brushwalk
