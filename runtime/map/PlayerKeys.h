#pragma once

#include "runtime/map/Player.h"

#include <variant>

namespace brushwalk {

/// Describes one member of Player, for files and for the player panel.
struct PlayerKey {
    struct Number {
        double Player::* member;
        double lowest;
        double highest;
    };
    struct Vector {
        Vec3 Player::* member;
    };
    struct Switch {
        bool Player::* member;
    };
    struct Choice {
        std::variant<WallResponse Player::*, CameraMode Player::*, Steering Player::*, BodyKind Player::*,
                     OnDeath Player::*, AirStep Player::*, AirCrouch Player::*>
            member;
        std::vector<std::string_view> names;

        std::size_t indexIn(const Player& player) const;
    };
    struct Flags {
        std::uint32_t Player::* member;
        const FlagSet* set;
    };
    struct Mask {
        std::uint32_t Player::* member;
    };

    std::string_view name;
    std::string_view group;
    std::string_view label;
    std::string_view unit;
    std::variant<Number, Vector, Switch, Choice, Flags, Mask> field;
    std::string_view help;
    /// A bit for each BodyKind that uses it.
    unsigned bodies = ~0U;
    /// Added after the first release.
    bool isLater = false;

    bool isUsedBy(const Player& player) const { return ((bodies >> static_cast<unsigned>(player.body)) & 1U) != 0; }
    std::string toJson(const Player& player) const;
    /// Throws ReadFailure.
    void read(const JsonValue& value, Player& player) const;
};

std::span<const PlayerKey> playerKeys();
const PlayerKey& playerKeyNamed(std::string_view name);

} // namespace brushwalk
