#pragma once

#include "editor/survey/BoxIndex.h"

namespace brushwalk::surveying {

struct SurveyWorld;

/// Levels are built on whole numbers, and a body at rest must not lie on the border between two cells or squares.
inline constexpr double offGrid = 0.37;

/// Squares of level floor with nothing on, over or near them. A walker gets straight from any point of one to any
/// other, so each is explored as a single place. They are the wider the further they are from anything.
class Clearings {
public:
    Clearings() = default;
    explicit Clearings(const SurveyWorld& level);

    /// Each is around the positions of a body that stands in it.
    const std::vector<Bounds>& squares() const { return m_squares; }
    /// Null for a body that stands in none.
    const Bounds* at(const Vec3& position) const;
    std::vector<int> within(const Bounds& region) const { return m_index.within(region); }

private:
    std::vector<Bounds> m_squares;
    BoxIndex m_index;
};

} // namespace brushwalk::surveying
