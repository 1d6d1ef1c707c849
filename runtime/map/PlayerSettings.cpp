#include "runtime/base/JsonReader.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/map/PlayerKeys.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <array>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 9> presetNames{"default", "classic", "quake",  "topdown", "drone",
                                                      "ship",    "quake2",  "quake3", "halflife"};

constexpr Player quakePlayer{.mins = {-16, 0, -16},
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
                             .followOffset = {0, 80, 120},
                             .swimSpeed = 224,
                             .waterExitHeight = 32,
                             .climbSpeed = 200,
                             .useReach = 96,
                             .topHeight = 480};

/// Quake's player as a later game has it. All of them swim once they are in up to the waist.
constexpr Player laterPlayer(const Vec3& size, double eyeHeight, double crouchedHeight, double speed,
                             double crouchedSpeed, AirStep airStep, AirCrouch airCrouch)
{
    Player player = quakePlayer;
    player.mins = {-size.x / 2, 0, -size.z / 2};
    player.maxs = {size.x / 2, size.y, size.z / 2};
    player.eyeHeight = eyeHeight;
    player.crouchFactor = crouchedHeight / size.y;
    player.walkSpeed = speed;
    player.crouchSpeedFactor = crouchedSpeed / speed;
    player.swimDepth = 0.5;
    player.airStep = airStep;
    player.airCrouch = airCrouch;
    return player;
}

constexpr std::array<Player, 9> presets{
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
           .pitchLimit = 51.57,
           .runOnLeftMouse = true},
    quakePlayer,
    Player{.camera = CameraMode::Top},
    Player{.eyeHeight = 0,
           .acceleration = 1000,
           .friction = 60,
           .response = WallResponse::Stop,
           .followOffset = {0, 60, 220},
           .body = BodyKind::Drone},
    Player{.eyeHeight = 0,
           .camera = CameraMode::Follow,
           .followOffset = {0, 100, 500},
           .body = BodyKind::Ship,
           .turnSpeed = 3,
           .topHeight = 1800},
    laterPlayer({32, 56, 32}, 46, 28, 300, 100, AirStep::Always, AirCrouch::Never),
    laterPlayer({30, 56, 30}, 50, 40, 320, 80, AirStep::Falling, AirCrouch::LowersHead),
    laterPlayer({32, 72, 32}, 64, 36, 320, 320.0 / 3, AirStep::Never, AirCrouch::RaisesFeet),
};

/// Whether a map of the first release could hold any value under this key, as one that it did not know.
bool wasOnceFree(std::string_view preset, const PlayerKey& key)
{
    constexpr std::size_t firstPresetCount = 3;
    return key.isLater && std::ranges::count(std::span(presetNames).first(firstPresetCount), preset) > 0;
}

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

PlayerSettings PlayerSettings::read(const JsonValue& object, std::vector<Problem>* faults)
{
    const std::optional<JsonValue> preset = object.find("preset");
    PlayerSettings settings(presetNames.at(preset ? preset->choice("preset", presetNames) : 0));
    for (const JsonValue& member : object.members()) {
        if (member.key() == "preset") {
            continue;
        }
        const auto key = std::ranges::find(playerKeys(), member.key(), &PlayerKey::name);
        const auto readKey = [&] { key->read(member, settings.m_values); };
        if (key != playerKeys().end() && faults != nullptr && wasOnceFree(settings.m_preset, *key)) {
            if (const Result<void> sound = readingFile({}, readKey); !sound) {
                faults->push_back(sound.error());
            }
        } else if (key != playerKeys().end()) {
            readKey();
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

Result<PlayerSettings> PlayerSettings::resolved(std::string_view changedKey) const
{
    return readingFile({}, [&] {
        const JsonDocument document(toJson());
        if (const auto key = std::ranges::find(playerKeys(), changedKey, &PlayerKey::name); key != playerKeys().end()) {
            Player scratch;
            key->read(document.root().require(changedKey), scratch);
        }
        std::vector<Problem> oldFaults;
        return read(document.root(), &oldFaults);
    });
}

Result<PlayerSettings> PlayerSettings::withPreset(std::string_view presetName) const
{
    PlayerSettings changed = *this;
    changed.m_preset = presetName;
    // In a file the preset alone crouches, as saved maps rely on. Quake's player cannot, so choosing it says so.
    for (const std::string_view key : {"crouchFactor", "crouchSpeedFactor"}) {
        const std::string* const given = m_overrides.json(key);
        if (presetName == "quake" && m_preset != presetName && given == nullptr) {
            changed.m_overrides.setJson(key, "1");
        } else if (m_preset == "quake" && m_preset != presetName && given != nullptr && *given == "1") {
            changed.m_overrides.erase(key);
        }
    }
    return changed.resolved();
}

Result<PlayerSettings> PlayerSettings::with(const PlayerKey& key, const std::string& json,
                                            const PlayerSettings& shared) const
{
    if (json == key.toJson(follows(shared) ? shared.m_values : presetNamed(m_preset))) {
        return without(key);
    }
    PlayerSettings changed = *this;
    changed.m_overrides.setJson(key.name, json);
    return changed.resolved(key.name);
}

Result<PlayerSettings> PlayerSettings::without(const PlayerKey& key) const
{
    PlayerSettings changed = *this;
    changed.m_overrides.erase(key.name);
    return changed.resolved();
}

PlayerSettings PlayerSettings::over(const PlayerSettings& shared) const
{
    if (!follows(shared)) {
        return *this;
    }
    PlayerSettings both = shared;
    for (const KeyValues::Entry& entry : m_overrides.entries()) {
        both.m_overrides.setJson(entry.key, entry.json);
    }
    if (Result<PlayerSettings> fitting = both.resolved()) {
        return std::move(*fitting);
    }
    // One corner of the box from each has turned it inside out, so the map's whole box counts.
    both.m_overrides.setJson("mins", brushwalk::toJson(m_values.mins));
    both.m_overrides.setJson("maxs", brushwalk::toJson(m_values.maxs));
    return both.resolved().value_or(*this);
}

} // namespace brushwalk
