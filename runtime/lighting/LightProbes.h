#pragma once

#include "runtime/lighting/DirectLight.h"
#include "runtime/lighting/Surfaces.h"

namespace brushwalk {

/// The light for what moves. Direct light is exact. Bounced light comes from a grid of probes, each of which looks at
/// the lightmaps around it when it is first needed; so none is stored, and they reach wherever a ship may fly.
class LightProbes {
public:
    /// The first three must outlive it, and it must be made anew when any of them has changed.
    LightProbes(const Surfaces& surfaces, const Occluders& occluders, const DirectLight& direct,
                const Daylight& outdoors, bool bounces);

    AmbientCube around(const Bounds& body);
    /// Gives the sheet its `posedLuxels`, which pass over from its own as it leaves its place.
    void shineOn(Sheet& sheet, const Pose& pose);

private:
    AmbientCube bouncedAt(const Vec3& point);
    AmbientCube probeAt(const Vec3& point) const;

    const Surfaces& m_surfaces;
    const Occluders& m_occluders;
    const DirectLight& m_direct;
    Light m_ambient;
    Light m_sky;
    bool m_bounces;
    std::map<std::array<int, 3>, AmbientCube> m_probes;
};

} // namespace brushwalk
