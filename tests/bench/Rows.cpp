#include "tests/bench/Rows.h"

#include "runtime/map/Text.h"

namespace brushwalk::test {

std::string durationText(double seconds)
{
    const auto [scale, unit] =
        seconds < 1e-3 ? std::pair(1e6, " µs") : (seconds < 1 ? std::pair(1e3, " ms") : std::pair(1.0, " s"));
    const double figure = seconds * scale;
    return readable(figure, figure < 1 ? 2 : (figure < 10 ? 1 : 0)) + unit;
}

std::string memoryText(double bytes)
{
    return readable(bytes / 1e6, 0) + " MB";
}

std::string markdownTable(std::span<const Row> rows)
{
    std::string text = "| Work | Ours | Peer | Ratio | Aim |\n|---|---|---|---|---|\n";
    for (const Row& row : rows) {
        // Some aims near 1 are stated to two places.
        const std::string ratio = row.ratio ? readable(*row.ratio, *row.ratio < 2 ? 2 : 1) : "";
        const std::array cells{row.work, row.ours, row.peer, ratio, row.aim};
        text += "| " + joined(cells, " | ") + " |\n";
    }
    return text;
}

} // namespace brushwalk::test
