#pragma once

#include "runtime/lighting/Lightmap.h"

namespace brushwalk {

/// A map's lights, kept in step with its edits. It tells which regions need new lightmaps after an edit.
class LightList {
public:
    LightList() = default;
    explicit LightList(const Map& map);

    /// Returns the region in which the light itself has changed.
    Bounds update(const Map& map, const Touched& touched);

    bool isLit() const { return m_hasDaylight || !m_lights.empty(); }
    /// Null for a map that is not lit.
    std::shared_ptr<const Lighting> lighting() const;
    /// Where faces may look different after a change within the region: there, and in its shadows.
    std::vector<Bounds> affectedBy(const Bounds& region) const;

private:
    std::map<Id, PointLight> m_lights;
    Daylight m_daylight;
    bool m_hasDaylight = false;
};

} // namespace brushwalk
