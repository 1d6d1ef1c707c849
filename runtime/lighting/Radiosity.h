#pragma once

#include "runtime/base/ThreadPool.h"
#include "runtime/lighting/Screens.h"
#include "runtime/lighting/Surfaces.h"

namespace brushwalk {

/// Bounced light, with that of the sky and of glowing faces. Each element of a sheet casts its rays once, and keeps
/// which elements they meet. A bounce is then a sum over those links, so a changed lamp costs no rays.
class Radiosity {
public:
    /// The first three must outlive it. There is at least one bounce.
    Radiosity(Surfaces& surfaces, const Occluders& occluders, const Screens& screens, int bounces);

    void setDaylight(const Light& sky, const Light& ambient);
    void noteDirectLight(Sheet& sheet);
    /// Call it for a sheet that leaves the level, and then `disturb` its bounds.
    void remove(Sheet& sheet);
    /// The solids or the sheets within the region have changed.
    void disturb(const Bounds& region);

    /// Does a little of what is left to do, the nearest to the eye first, and shows that as it goes. Without an eye it
    /// takes large steps, and shows nothing early. Every sheet must have its direct light. False once all is done.
    bool step(ThreadPool& pool, const std::optional<Vec3>& eye);
    /// From 0 to 1.
    double progress() const;

private:
    enum class Stage : std::uint8_t { Planning, Tracing, Spreading, Filtering, Done };

    void plan(ThreadPool& pool);
    void number(Gathering& gathering);
    void queue(bool (*isDue)(const Gathering&));
    std::vector<Sheet*> takeFromQueue(const std::optional<Vec3>& eye, std::size_t mostElements);
    void trace(Sheet& sheet) const;
    /// Sums again what is stale of these sheets, and marks all that this leaves stale in turn.
    void spread(ThreadPool& pool, std::span<Sheet* const> sheets);
    /// False if too little has changed to pass on.
    bool sum(Sheet& sheet, int bounce);
    void filter(ThreadPool& pool, std::span<Sheet* const> sheets) const;

    Surfaces& m_surfaces;
    const Occluders& m_occluders;
    const Screens& m_screens;
    int m_bounces;
    Light m_ambient{0};
    /// For each bounce but the last, what each element gives off by then.
    std::vector<std::vector<Light>> m_given;
    /// The first numbers of runs of elements that are not in use, by their lengths.
    std::multimap<std::size_t, std::uint32_t> m_unused;

    Stage m_stage = Stage::Planning;
    std::vector<Sheet*> m_sheets;
    /// What the stage has left to do, the next last.
    std::vector<Sheet*> m_queue;
    std::optional<Vec3> m_sortedFrom;
    std::size_t m_queuedElements = 0;
    std::size_t m_takenElements = 0;
    /// Traced, and not shown yet.
    std::vector<Sheet*> m_unshown;
};

} // namespace brushwalk
