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

    /// Where messages say that the walk and its start came from.
    std::string file;
    int startLine = 0;

    /// When empty the walk starts at the spawn named `spawn`, or at the first one.
    std::optional<Placement> start;
    std::string spawn;
    std::vector<Stretch> inputs;
    std::vector<Expectation> expectations;

    /// Records one more tick.
    void append(const Input& input);
    Result<Placement> startIn(const Map& map) const;
};

Result<Walk> parseWalk(std::string_view text, const std::string& file);
Result<Walk> loadWalk(const std::filesystem::path& path);
std::string writeWalk(const Walk& walk);

} // namespace brushwalk
