#include "runtime/scene/Coverage.h"

#include <algorithm>

namespace brushwalk {
namespace {

constexpr int wordBits = 64;
constexpr std::uint64_t allBits = ~std::uint64_t{0};
/// Pixels. It closes the cracks that rounding leaves between two faces.
constexpr double overlap = 1.0 / 256;

/// How many pixels of a line have their middles at or before this place.
int middlesUpTo(double place, int count)
{
    return static_cast<int>(std::clamp(place + 0.5, 0.0, static_cast<double>(count)));
}

/// The bits of a row from `first` up to `end`, which is past it.
struct Span {
    Span(int first, int end)
        : firstWord(first / wordBits), lastWord((end - 1) / wordBits), firstBits(allBits << (first % wordBits)),
          lastBits(allBits >> (wordBits - 1 - (end - 1) % wordBits))
    {
    }

    std::uint64_t bitsIn(int word) const
    {
        return (word == firstWord ? firstBits : allBits) & (word == lastWord ? lastBits : allBits);
    }

    int firstWord;
    int lastWord;
    std::uint64_t firstBits;
    std::uint64_t lastBits;
};

} // namespace

Coverage::Coverage(const glm::ivec2& size)
    : m_size(size), m_wordsInRow((size.x + wordBits - 1) / wordBits), m_words(m_wordsInRow * size.y),
      m_crossings(size.y)
{
}

void Coverage::cover(std::span<const Vec2> polygon)
{
    int top = m_size.y;
    int bottom = 0;
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        const Vec2& from = polygon[corner];
        const Vec2& to = polygon[corner + 1 < polygon.size() ? corner + 1 : 0];
        const int first = middlesUpTo(std::min(from.y, to.y), m_size.y);
        const int end = middlesUpTo(std::max(from.y, to.y), m_size.y);
        if (first == end) {
            continue;
        }
        const double slope = (to.x - from.x) / (to.y - from.y);
        const int way = from.y < to.y ? 0 : 1;
        for (int row = first; row < end; ++row) {
            m_crossings[row][way] = from.x + slope * (row + 0.5 - from.y);
        }
        top = std::min(top, first);
        bottom = std::max(bottom, end);
    }
    for (int row = top; row < bottom; ++row) {
        const Vec2& crossing = m_crossings[row];
        const int first = middlesUpTo(std::min(crossing.x, crossing.y) - overlap, m_size.x);
        const int end = middlesUpTo(std::max(crossing.x, crossing.y) + overlap, m_size.x);
        if (first < end) {
            const Span span(first, end);
            for (int word = span.firstWord; word <= span.lastWord; ++word) {
                m_words[row * m_wordsInRow + word] |= span.bitsIn(word);
            }
        }
    }
}

bool Coverage::covers(const Vec2& least, const Vec2& most) const
{
    const int left = middlesUpTo(least.x - 1, m_size.x);
    const int right = middlesUpTo(most.x + 1, m_size.x);
    if (left >= right) {
        return true;
    }
    const Span span(left, right);
    for (int row = middlesUpTo(least.y - 1, m_size.y), end = middlesUpTo(most.y + 1, m_size.y); row < end; ++row) {
        for (int word = span.firstWord; word <= span.lastWord; ++word) {
            if ((~m_words[row * m_wordsInRow + word] & span.bitsIn(word)) != 0) {
                return false;
            }
        }
    }
    return true;
}

} // namespace brushwalk
