#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brushwalk {

class JsonValue;

/// What a brush is made of. The bits of solid to area, and of user1 to user16, are Genesis3D's.
using Contents = std::uint32_t;

namespace contents {
inline constexpr Contents solid = 0x1;
inline constexpr Contents window = 0x2;
inline constexpr Contents empty = 0x4;
inline constexpr Contents translucent = 0x8;
inline constexpr Contents wavy = 0x10;
inline constexpr Contents detail = 0x20;
inline constexpr Contents clip = 0x40;
inline constexpr Contents hint = 0x80;
inline constexpr Contents area = 0x100;
inline constexpr Contents water = 0x1000;
inline constexpr Contents lava = 0x2000;
inline constexpr Contents ladder = 0x4000;
/// user2 to user16 are the bits above it.
inline constexpr Contents user1 = 0x10000;

inline constexpr Contents blocking = solid | window | clip;
inline constexpr Contents drawn = solid | window | empty | wavy;
} // namespace contents

/// Which queries a brush answers; on a query, which brushes and actors it asks.
using Collide = std::uint32_t;

namespace collide {
inline constexpr Collide meshes = 0x1;
inline constexpr Collide models = 0x2;
inline constexpr Collide actors = 0x4;
/// For queries only: skips every entity's brushes.
inline constexpr Collide noSubModels = 0x8;

inline constexpr Collide all = meshes | models | actors;
} // namespace collide

inline constexpr std::uint32_t allUserFlags = 0xFFFFFFFF;

struct Flag {
    std::string_view name;
    std::uint32_t bit = 0;
    std::string_view help;
};

/// The names of one family of bits.
struct FlagSet {
    /// The family's name in messages.
    std::string_view what;
    std::span<const Flag> flags;

    std::vector<std::string> namesOf(std::uint32_t bits) const;
    /// For people: the names with commas between, or "none".
    std::string describe(std::uint32_t bits) const;
    std::string toJson(std::uint32_t bits) const;
    /// Reads a list of names, ignoring case. Throws ReadFailure.
    std::uint32_t read(const JsonValue& list) const;
};

const FlagSet& contentsFlags();
const FlagSet& brushCollideFlags();
/// The collide flags of a brush, plus `noSubModels`.
const FlagSet& queryCollideFlags();

/// Reads 32 user flags, written signed or unsigned. Throws ReadFailure.
std::uint32_t readUserFlags(const JsonValue& value);

} // namespace brushwalk
