#pragma once

#include "runtime/lighting/LightList.h"
#include "runtime/lighting/Screens.h"
#include "runtime/lighting/Sheet.h"

namespace brushwalk {

/// The light that comes straight from the lamps that are on, and from the sun. Threads may share it.
class DirectLight {
public:
    /// The last two must outlive it, and it must be made anew when any of the three has changed.
    DirectLight(const LightList& lights, const Occluders& occluders, const Screens& screens);

    /// Each luxel is the mean over its square. It depends on its place alone, so two sheets agree where they meet.
    void shineOn(Sheet& sheet) const;
    /// As the first releases had it: each luxel from its middle, smoothed where it differs from those around it.
    void shineClassicallyOn(Sheet& sheet) const;
    /// `isRound` fades a light out towards the side that faces away from it.
    std::vector<Light> at(std::span<const SurfacePoint> samples, bool isRound) const;

private:
    /// The first four points of a source lie wide apart, and tell whether a luxel is in its penumbra.
    static constexpr int probingPoints = 4;
    static constexpr int blendingPoints = 16;

    struct Source {
        /// For the sun, `direction` leads to it and `range` is 0.
        PointLight light;
        /// From its middle. None lies behind a wall that the lamp is next to.
        std::array<Vec3, probingPoints + blendingPoints> offsets{};

        bool isSun() const { return light.range == 0; }
        /// Without shadows.
        Light lightOn(const SurfacePoint& sample, bool isRound) const;
    };

    std::vector<const Source*> sourcesFor(const Bounds& region) const;
    double visibility(const Source& source, const Vec3& from, const Vec3& offset, Id ignored) const;
    double blendedVisibility(const Source& source, const std::array<Vec3, 4>& corners, Id ignored) const;
    /// Empty inside a solid.
    std::optional<Light> classicLightAt(const SurfacePoint& sample, bool isRound,
                                        std::span<const Source* const> sources) const;

    const Occluders& m_occluders;
    const Screens& m_screens;
    std::vector<Source> m_sources;
    Light m_ambient;
};

/// One of `count` directions that are spread evenly over a sphere.
Vec3 pointOnSphere(int index, int count);

} // namespace brushwalk
