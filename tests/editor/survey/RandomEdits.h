#pragma once

#include "editor/survey/Survey.h"
#include "tests/support/Random.h"

namespace brushwalk::test {

/// What a designer does to a level, at seeded places of the floor that was reached.
class RandomEdits {
public:
    RandomEdits(Map map, std::uint64_t seed) : m_map(std::move(map)), m_snapshot(m_map), m_random(seed) {}

    /// As the editor hands it to a survey.
    const MapSnapshot& snapshot() const { return m_snapshot; }
    /// Makes one edit, and returns what kind it was. `latest` is a survey of the map as it is.
    std::string_view edit(const Survey& latest);

private:
    // Each is empty where it cannot be done.
    MapChange added(const Bounds& box);
    MapChange wallAt(const Vec3& spot);
    MapChange openingAt(const Vec3& spot);
    MapChange rewiring();
    /// Null for none.
    const Brush* brushNear(const Vec3& spot);

    Map m_map;
    MapSnapshot m_snapshot;
    Random m_random;
    std::vector<MapChange> m_undo;
    std::vector<Id> m_walls;
};

/// A line for each way in which the verdicts or the findings differ. Two findings of one kind are the same if they have
/// the same subject, or show within three body widths of each other.
std::string differencesOf(const Survey& update, const Survey& cold, const Player& player);

} // namespace brushwalk::test
