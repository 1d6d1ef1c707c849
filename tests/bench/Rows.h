#pragma once

#include <optional>
#include <span>
#include <string>

namespace brushwalk::test {

/// A line of the table that `brushwalk-bench all` prints.
struct Row {
    std::string work;
    /// With their units. `peer` is empty for work that stands alone.
    std::string ours;
    std::string peer;
    std::optional<double> ratio;
    std::string aim;
};

/// In the unit that suits it: "0.21 µs", "32 ms" or "1.1 s".
std::string durationText(double seconds);
std::string memoryText(double bytes);

std::string markdownTable(std::span<const Row> rows);

} // namespace brushwalk::test
