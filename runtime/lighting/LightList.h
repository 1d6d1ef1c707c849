#pragma once

#include "runtime/map/Lights.h"

namespace brushwalk {

/// A map's lights, kept in step with its edits and its switches. It tells which regions those leave to be lit again.
class LightList {
public:
    explicit LightList(const Map& map);

    /// Each returns the regions in which the light itself has changed.
    std::vector<Bounds> update(const Map& map, const Touched& touched);
    /// By rising id: the lights that are on or off unlike at the start.
    std::vector<Bounds> setSwitched(std::vector<Id> switched);

    bool isLit() const { return m_hasDaylight || !m_lights.empty(); }
    const Daylight& daylight() const { return m_daylight; }
    const std::map<Id, PointLight>& all() const { return m_lights; }
    bool isOn(Id light) const;
    /// Where direct light may differ after a change of the solids within the region: there, and in its shadows.
    std::vector<Bounds> affectedBy(const Bounds& region) const;

private:
    std::map<Id, PointLight> m_lights;
    /// The imported lights that have a target, and so change with another entity.
    std::set<Id> m_aimed;
    std::vector<Id> m_switched;
    Daylight m_daylight;
    bool m_hasDaylight = false;
};

/// The sun's radius, as a share of its distance. It is wider than the real one, which softens the luxels' steps.
inline constexpr double sunRadius = 0.012;

} // namespace brushwalk
