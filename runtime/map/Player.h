#pragma once

#include "runtime/base/KeyValues.h"
#include "runtime/base/Problem.h"
#include "runtime/geometry/Bounds.h"
#include "runtime/map/Flags.h"

namespace brushwalk {

enum class WallResponse : std::uint8_t { Slide, Stop };
enum class CameraMode : std::uint8_t { First, Follow, Top };
enum class BodyKind : std::uint8_t { Walker, Drone, Ship };
enum class OnDeath : std::uint8_t { Respawn, Restart };
enum class AirStep : std::uint8_t { Never, InWater, Falling, Always };
enum class AirCrouch : std::uint8_t { LowersHead, RaisesFeet, Never };
enum class Steering : std::uint8_t { Direct, Quake };

/// Every number and switch that the controller uses; the values here are the `default` preset.
/// `playerKeys` gives each one's unit, range and meaning.
struct Player {
    Vec3 mins{-20, 0, -20};
    Vec3 maxs{20, 175, 20};
    double eyeHeight = 170;

    double walkSpeed = 240;
    double runFactor = 2;
    bool runForwardOnly = false;
    Steering steering = Steering::Direct;
    double acceleration = 8;
    double friction = 10;
    double stopSpeed = 100;
    double stepHeight = 41;
    double maxSlope = 46;

    double jumpHeight = 70;
    bool repeatJump = true;
    double gravity = 981;
    double maxFallSpeed = 5400;
    bool steadyFall = false;
    double airAcceleration = 3;
    double airFriction = 0;
    double airSpeed = 30;

    WallResponse response = WallResponse::Slide;
    Contents contents = contents::blocking;
    Collide collide = collide::all;
    std::uint32_t userFlags = allUserFlags;

    CameraMode camera = CameraMode::First;
    Vec3 followOffset{0, 240, 320};
    double stepSmoothing = 0.8;
    double fieldOfView = 70;
    double pitchLimit = 89;
    double mouseSensitivity = 0.002;

    BodyKind body = BodyKind::Walker;
    double radius = 30;
    double turnSpeed = 1.5;
    double thrust = 1500;
    double damping = 0.97;

    bool runOnLeftMouse = false;
    double crouchFactor = 0.5;
    double crouchSpeedFactor = 0.5;
    double swimSpeed = 168;
    double swimAcceleration = 5;
    double swimDepth = 0.7;
    double floatSpeed = 60;
    double waterExitHeight = 70;
    double climbSpeed = 160;
    double ladderReach = 8;

    bool inheritSpeed = true;
    double useReach = 128;
    Contents deadly = contents::lava;
    double fallLimit = 4096;
    double noClipSpeed = 480;

    double followLag = 0;
    double topHeight = 900;

    OnDeath onDeath = OnDeath::Respawn;
    AirStep airStep = AirStep::Never;
    AirCrouch airCrouch = AirCrouch::LowersHead;
    double fatalFallSpeed = 0;

    /// A flying body is a sphere, placed by its centre.
    bool flies() const { return body != BodyKind::Walker; }
    /// Around the body as it stands, from its position.
    Bounds box() const { return flies() ? Bounds::around(Vec3{0}, radius) : Bounds{mins, maxs}; }
    /// How far the feet rise when it crouches in the air.
    double tuck() const { return airCrouch == AirCrouch::RaisesFeet ? (maxs.y - mins.y) * (1 - crouchFactor) / 2 : 0; }
    /// The highest ledge that a jump on dry ground gets it onto.
    double ledgeHeight() const { return jumpHeight + tuck() + (airStep >= AirStep::Falling ? stepHeight : 0); }
    bool operator==(const Player&) const = default;
};

struct PlayerKey;

std::span<const std::string_view> playerPresetNames();

/// A map's player as it is saved: a preset, and the keys that override it. It always holds a usable player.
class PlayerSettings {
public:
    /// `presetName` is one of `playerPresetNames`.
    explicit PlayerSettings(std::string_view presetName = "default");
    /// Throws ReadFailure, which names the invalid key. Unknown keys are kept. A key that the first release kept as
    /// unknown must not stop a stored map from opening: given `faults`, it is listed there.
    static PlayerSettings read(const JsonValue& object, std::vector<Problem>* faults = nullptr);

    const Player& values() const { return m_values; }
    const std::string& preset() const { return m_preset; }
    const KeyValues& overrides() const { return m_overrides; }
    std::string toJson() const;

    /// The same overrides on another preset, except that `quake` brings and takes those that keep it from crouching.
    Result<PlayerSettings> withPreset(std::string_view presetName) const;
    /// A value that the key would have anyway, from the preset or from the project's player, removes the override.
    Result<PlayerSettings> with(const PlayerKey& key, const std::string& json,
                                const PlayerSettings& shared = PlayerSettings()) const;
    Result<PlayerSettings> without(const PlayerKey& key) const;

    /// Whether a map with this player takes from its project's: unless it has chosen another preset than `default`.
    bool follows(const PlayerSettings& shared) const { return m_preset == "default" || m_preset == shared.m_preset; }
    /// These overrides on top of the project's player, if it is followed.
    PlayerSettings over(const PlayerSettings& shared) const;

    bool operator==(const PlayerSettings&) const = default;

private:
    /// Refuses an invalid value of `changedKey`, but tolerates faults that the settings were loaded with.
    Result<PlayerSettings> resolved(std::string_view changedKey = {}) const;

    std::string m_preset;
    KeyValues m_overrides;
    Player m_values;
};

} // namespace brushwalk
