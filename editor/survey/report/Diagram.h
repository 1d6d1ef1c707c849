#pragma once

#include "editor/survey/Progression.h"

#include <array>

namespace brushwalk {

/// A progression, laid out for drawing with letters of about 6.5 by 14 pixels. The start is at the top.
struct Diagram {
    struct Box {
        Vec2 corner{0};
        Vec2 size{0};
        /// The first is the area's name.
        std::vector<std::string> lines;
    };
    struct Arrow {
        /// A cubic Bézier curve.
        std::array<Vec2, 4> curve{};
        /// Triangles: one at the end and, for a way that leads back too, one at the start.
        std::vector<std::array<Vec2, 3>> heads;
        Box label;
    };

    static constexpr double lineHeight = 14;

    /// One for each area, and one for each passage.
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
    Vec2 size{0};
};

Diagram diagramOf(const Progression& progression);

/// The colour of a stage's areas, and of its floor, as red, green and blue.
std::array<std::uint8_t, 3> stageColor(int stage);

} // namespace brushwalk
