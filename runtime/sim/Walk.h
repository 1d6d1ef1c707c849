#pragma once

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Map.h"
#include "runtime/sim/Input.h"
#include "runtime/sim/State.h"

#include <filesystem>

namespace brushwalk {

inline constexpr std::string_view walkFormatName = "brushwalk-walk";
inline constexpr int walkFormatVersion = 1;

/// A start and the inputs of every tick after it: all that a replay needs.
struct Walk {
    struct Stretch {
        std::int64_t ticks = 1;
        Input input;

        bool operator==(const Stretch&) const = default;
    };
    struct Expectation {
        enum class Kind : std::uint8_t {
            /// The position is inside the box on some tick.
            Reach,
            /// It never is.
            Avoid,
            Goal,
            Survive,
        };

        Kind kind = Kind::Reach;
        Bounds box;
        /// A goal's name or, for one without a name, its class.
        std::string goal;
        /// The last tick on which a `Reach` or a `Goal` counts.
        std::optional<std::int64_t> within;
        int line = 0;

        bool hasBox() const { return kind == Kind::Reach || kind == Kind::Avoid; }
        /// Whether it asks for something to happen, and not for it never to.
        bool isAim() const { return kind == Kind::Reach || kind == Kind::Goal; }
    };
    /// What a walk was recorded on, and how it went there.
    struct Recorded {
        /// The level's name, as `LevelLabel` has it.
        std::string map;
        std::string fingerprint;
        int simulation = simulationVersion;
        /// The first 32 bits of the state's hash after each tick.
        std::vector<std::uint32_t> hashes;
        int line = 0;
        /// Empty unless the level was an export.
        std::string build;

        static std::uint32_t hashOf(const State& state) { return static_cast<std::uint32_t>(state.digest() >> 32); }
    };

    /// Where messages say that the walk and its start came from.
    std::string file;
    int startLine = 0;

    /// When empty the walk starts at the spawn named `spawn`, or at the first one.
    std::optional<Placement> start;
    std::string spawn;
    std::vector<Stretch> inputs;
    std::vector<Expectation> expectations;
    std::string name;
    /// Empty for a walk that was written by hand.
    std::optional<Recorded> recorded;

    std::int64_t length() const;
    /// Records one more tick.
    void append(const Input& input);
    Result<Placement> startIn(const Map& map) const;
};

/// The keys of `expect`, in the order of `Walk::Expectation::Kind`.
inline constexpr std::array<std::string_view, 4> expectationNames{"reach", "avoid", "goal", "survive"};

/// What a `goal` expectation calls the entity.
std::string goalNameOf(const Entity& goal);
/// Whether `name`, from a `goal` expectation, means this entity.
bool isGoalNamed(const Entity& goal, std::string_view name);
/// The expectation's members, as in a file.
JsonObject expectationJson(const Walk::Expectation& expectation);

Result<Walk> parseWalk(std::string_view text, const std::string& file);
/// `file` is the map's.
Result<Walk> parseWalk(const PinnedWalk& route, const std::string& file);
Result<Walk> loadWalk(const std::filesystem::path& path);
std::string writeWalk(const Walk& walk);
/// For a map's `routes`. A route is meant to outlast edits, so it leaves out what was `recorded`.
PinnedWalk pinned(Walk walk);

} // namespace brushwalk
