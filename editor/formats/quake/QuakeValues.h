#pragma once

#include "runtime/parts/games/GameProfile.h"

// The values of a `.map`'s keys, which are all text.

namespace brushwalk {

/// Without the last digits, which arithmetic leaves noisy.
double rounded(double number);
Vec3 rounded(const Vec3& vector);

/// With spaces between, and in the shortest digits that read back the same.
std::string numbersText(std::span<const double> numbers);
std::string numbersText(const Vec3& vector);
/// Empty unless the text is just so many numbers.
std::optional<std::vector<double>> parseNumbers(std::string_view text, std::size_t count);
std::optional<Vec3> parseVector(std::string_view text);

/// A property as a key's value. `jsonOfKey` reads it back.
std::string textOfProperty(const Entity& entity, const KeyValues::Entry& property);
/// JSON text, unless the class is one of ours and has another type for the key that the value fits.
std::string jsonOfKey(const EntityClass& definition, std::string_view key, std::string_view value);

/// Keys of an imported entity, beside its properties, for text that could not be made again from what it became.
namespace asWritten {
/// Only where the name is also that of a class of ours, which would otherwise go out as one of Quake's.
inline constexpr std::string_view className = "quakeClass";
inline constexpr std::string_view origin = "quakeOrigin";
inline constexpr std::string_view angle = "quakeAngle";
inline constexpr std::string_view groupId = "quakeGroupId";
inline constexpr std::string_view link = "quakeLink";
inline constexpr std::string_view transformation = "quakeTransformation";
/// Its file had a quotation mark in a value, as TrenchBroom escapes them, so its game is taken to read that.
inline constexpr std::string_view escapes = "quakeEscapes";
} // namespace asWritten

/// Holds the name of a class of ours that has gone out as its game's null class.
inline constexpr std::string_view ownClassKey = "_brushwalk_class";

/// Whether its `angle` is its yaw to us. Other imported entities keep that key as it is.
bool hasYaw(const Entity& entity);

/// The `origin` of an entity that has a position, and the `angle` of one that has a yaw.
std::string originText(const Entity& entity, const GameProfile& game);
std::string angleText(const Entity& entity);
/// The position that an `origin` gives an entity of this role, and the yaw that its keys give it.
std::optional<Vec3> positionFrom(std::string_view origin, Role role, const GameProfile& game);
double yawFrom(std::string_view angle, std::string_view angles);

} // namespace brushwalk
