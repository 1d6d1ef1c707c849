#pragma once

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
        /// The position must be inside the box on some tick or, when false, on none.
        bool reach = true;
        Bounds box;
        int line = 0;
    };
    /// What a walk was recorded on, and how it went there.
    struct Recorded {
        /// The map's file name, for messages.
        std::string map;
        std::string fingerprint;
        int simulation = simulationVersion;
        /// The first 32 bits of the state's hash after each tick.
        std::vector<std::uint32_t> hashes;
        int line = 0;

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

Result<Walk> parseWalk(std::string_view text, const std::string& file);
/// `file` is the map's.
Result<Walk> parseWalk(const PinnedWalk& route, const std::string& file);
Result<Walk> loadWalk(const std::filesystem::path& path);
std::string writeWalk(const Walk& walk);
/// For a map's `routes`. A route is meant to outlast edits, so it leaves out what was `recorded`.
PinnedWalk pinned(Walk walk);

} // namespace brushwalk
