#include "runtime/map/JsonReader.h"
#include "runtime/map/JsonWriter.h"
#include "runtime/map/Player.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 3> presetNames{"default", "classic", "quake"};

constexpr std::array<Player, 3> presets{
    Player{},
    Player{.runForwardOnly = true,
           .acceleration = 1000,
           .friction = 60,
           .maxFallSpeed = 360,
           .steadyFall = true,
           .airAcceleration = 1000,
           .airFriction = 60,
           .response = WallResponse::Stop,
           .contents = contents::solid,
           .userFlags = 256,
           .pitchLimit = 51.57},
    Player{.mins = {-16, 0, -16},
           .maxs = {16, 56, 16},
           .eyeHeight = 46,
           .walkSpeed = 320,
           .runFactor = 1,
           .steering = Steering::Quake,
           .acceleration = 10,
           .friction = 4,
           .stepHeight = 18,
           .maxSlope = 45.57,
           .jumpHeight = 45,
           .repeatJump = false,
           .gravity = 800,
           .maxFallSpeed = 2000,
           .airAcceleration = 10,
           .followOffset = {0, 80, 120}},
};

const Player& presetNamed(std::string_view name)
{
    return presets.at(static_cast<std::size_t>(std::ranges::find(presetNames, name) - presetNames.begin()));
}

} // namespace

std::span<const std::string_view> playerPresetNames()
{
    return presetNames;
}

PlayerSettings::PlayerSettings(std::string_view presetName) : m_preset(presetName), m_values(presetNamed(presetName)) {}

PlayerSettings PlayerSettings::read(const JsonValue& object)
{
    const std::optional<JsonValue> preset = object.find("preset");
    PlayerSettings settings(presetNames.at(preset ? preset->choice("preset", presetNames) : 0));
    for (const JsonValue& member : object.members()) {
        if (member.key() == "preset") {
            continue;
        }
        const auto key = std::ranges::find(playerKeys(), member.key(), &PlayerKey::name);
        if (key != playerKeys().end()) {
            key->read(member, settings.m_values);
        }
        settings.m_overrides.setJson(member.key(), member.toText());
    }
    const Player& player = settings.m_values;
    if (!glm::all(glm::lessThan(player.mins, player.maxs))) {
        object.fail("the player's \"mins\" " + readable(player.mins) + " must be below its \"maxs\" " +
                    readable(player.maxs) + " on every axis");
    }
    return settings;
}

std::string PlayerSettings::toJson() const
{
    JsonObject object;
    object.add("preset", m_preset);
    for (const KeyValues::Entry& entry : m_overrides.entries()) {
        object.addRaw(entry.key, entry.json);
    }
    return object.text();
}

Result<PlayerSettings> PlayerSettings::resolved() const
{
    return readingFile({}, [&] { return read(JsonDocument(toJson()).root()); });
}

Result<PlayerSettings> PlayerSettings::withPreset(std::string_view presetName) const
{
    PlayerSettings changed = *this;
    changed.m_preset = presetName;
    return changed.resolved();
}

Result<PlayerSettings> PlayerSettings::with(const PlayerKey& key, const std::string& json) const
{
    if (json == key.toJson(presetNamed(m_preset))) {
        return without(key);
    }
    PlayerSettings changed = *this;
    changed.m_overrides.setJson(key.name, json);
    return changed.resolved();
}

Result<PlayerSettings> PlayerSettings::without(const PlayerKey& key) const
{
    PlayerSettings changed = *this;
    changed.m_overrides.erase(key.name);
    return changed.resolved();
}

} // namespace brushwalk
