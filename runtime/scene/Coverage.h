#pragma once

#include "runtime/geometry/Vector.h"

#include <cstdint>
#include <span>
#include <vector>

namespace brushwalk {

/// One bit for each pixel of a view: whether something has been drawn over its middle.
class Coverage {
public:
    explicit Coverage(const glm::ivec2& size);

    /// The polygon is convex, in pixels, and may reach far outside the view.
    void cover(std::span<const Vec2> polygon);
    /// Whether every pixel that the rectangle touches is covered.
    bool covers(const Vec2& least, const Vec2& most) const;

private:
    glm::ivec2 m_size;
    std::size_t m_wordsInRow;
    std::vector<std::uint64_t> m_words;
    /// Where the current polygon crosses each row, going down and going up.
    std::vector<Vec2> m_crossings;
};

} // namespace brushwalk
