#pragma once

#include "runtime/geometry/Bounds.h"

#include <span>
#include <string_view>
#include <vector>

namespace brushwalk {

class JsonValue;

/// Describes one property of an entity class, for files and for the inspector.
struct PropertyKey {
    enum class Type : std::uint8_t {
        Number,
        /// A whole number.
        Count,
        /// A direction or an offset in the world's axes.
        Offset,
        /// A point in the entity's own frame.
        Local,
        Switch,
        Choice,
        Text,
        /// The name of other entities.
        Target,
        Mask,
        /// A list of offsets from the entity's authored position.
        Path,
        Spheres,
        /// Red, green and blue, each from 0 to 255.
        Color,
        /// The path of a model, a sound or a prefab.
        File,
        Needs,
        Connections,
        /// For names in an instance's file, the level's names that stand for them.
        Wiring,
    };
    /// The key matters only while the choice `key` is one of `choices`; without choices, while `key` is given.
    struct Condition {
        std::string_view key;
        std::vector<std::string_view> choices;
    };

    std::string_view name;
    std::string_view label;
    Type type = Type::Number;
    /// JSON, for an entity that does not give the key.
    std::string_view fallback;
    std::string_view help;
    std::string_view unit;
    double lowest = 0;
    double highest = 0;
    std::vector<std::string_view> choices;
    Condition condition;
    /// In place of `fallback`: an offset that suits brushes of this size.
    Vec3 (*fallbackFor)(const Vec3& size) = nullptr;
    /// The key does not affect play, so an invalid value is no reason to refuse a map.
    bool isLookOnly = false;
    /// In a stored map the name may be that of a key of the author's own. So an invalid value must not stop the map
    /// from playing; the checks report it, and a survey is incomplete.
    bool isLogic = false;

    /// Throws a ReadFailure that names the key, if the value is invalid.
    void check(const JsonValue& value) const;
};

// The properties of our own classes.
std::span<const PropertyKey> acceptedKeys();
std::span<const PropertyKey> actorKeys();
std::span<const PropertyKey> buttonKeys();
std::span<const PropertyKey> checkpointKeys();
std::span<const PropertyKey> counterKeys();
std::span<const PropertyKey> doorKeys();
std::span<const PropertyKey> flagKeys();
std::span<const PropertyKey> goalKeys();
std::span<const PropertyKey> instanceKeys();
std::span<const PropertyKey> itemKeys();
std::span<const PropertyKey> killKeys();
std::span<const PropertyKey> lightKeys();
std::span<const PropertyKey> platformKeys();
std::span<const PropertyKey> propKeys();
std::span<const PropertyKey> pushKeys();
std::span<const PropertyKey> relayKeys();
std::span<const PropertyKey> signKeys();
std::span<const PropertyKey> soundKeys();
std::span<const PropertyKey> teleporterKeys();
std::span<const PropertyKey> triggerKeys();
/// Every class has this one.
const PropertyKey& connectionsKey();

} // namespace brushwalk
