#pragma once

#include "runtime/base/Progress.h"
#include "runtime/lighting/LightBake.h"
#include "runtime/lighting/LightProbes.h"
#include "runtime/lighting/Lightmap.h"
#include "runtime/lighting/Radiosity.h"
#include "runtime/lighting/SheetLayout.h"

namespace brushwalk {

/// All the light of a level, kept in step with its edits and worked out a little at a time. One thread at a time may
/// use it.
class LevelLight {
public:
    /// The last three must outlive it, and be up to date at every call.
    LevelLight(LightList lights, const Map& map, ChunkAssets& assets, const Occluders& occluders);

    /// False once the look asks for another kind of light, or has none. Another must then be made.
    bool suitsMap() const;
    const LightList& lights() const { return m_lights; }

    /// Lamps and daylight count from now on; other objects, once they are settled.
    void update(const Touched& touched);
    void settle(ThreadPool& pool);
    /// Has `settle` look at every object, after a change to the materials.
    void doubtAll();
    void setSwitched(std::vector<Id> switched);

    /// With at least their direct light. The ids rise.
    Lightmap lightmapOf(std::span<const Id> ids, ThreadPool& pool);
    /// A step of direct light, the nearest to the eye first. False once none is left to do.
    bool relight(ThreadPool& pool, const std::optional<Vec3>& eye);
    /// As `relight`, for the bounces. It must be settled, and have its direct light.
    bool refine(ThreadPool& pool, const std::optional<Vec3>& eye);
    /// Of the bounces, from 0 to 1.
    double progress() const;
    /// Does all that is left, unless `progress` stops it. Then it returns false.
    bool finish(ThreadPool& pool, const Progress& progress = {});

    /// Lights these entities where they now are. Others stay as they were. False if none has changed.
    bool pose(Poses poses);
    /// Empty in classic light.
    std::optional<AmbientCube> lightAround(const Bounds& body);

    /// No light may have been switched, and afterwards some are. Empty if `progress` has stopped it.
    std::optional<LightBake> bake(ThreadPool& pool, const Progress& progress);
    /// Takes the place of all work. False if it was made of another level. After an edit it no longer suits the map.
    bool adopt(LightBake bake, ThreadPool& pool);

    const Surfaces& surfaces() const { return m_surfaces; }
    /// Rises whenever some luxel may have changed.
    std::uint64_t revision() const { return m_revision; }

private:
    struct Baked {
        std::vector<LightBake::Layer> layers;
        std::vector<Sheet*> sheets;
        /// By the index of each sheet that a layer adds to, its luxels without any.
        std::map<std::uint32_t, std::vector<Color>> unswitched;
        std::vector<bool> isLayerOn;
        bool isStale = false;
    };

    Light ambient() const { return m_lights.daylight().ambient; }
    const DirectLight& direct();
    LightProbes& probes();
    void chooseLuxelSizes();
    void layOut(std::span<LitObject* const> objects, ThreadPool& pool);
    bool layOutMore(ThreadPool& pool, std::size_t most);
    /// Puts in the object as it is now laid out, and keeps the sheets that are as they were. Adds the bounds of the
    /// others to `changed`.
    void renew(Id id, std::optional<LitObject> object, std::vector<Bounds>& changed);
    static std::vector<Sheet*> unlitSheetsOf(std::span<LitObject* const> objects);
    void darken(std::span<const Bounds> regions);
    void shineOn(std::span<Sheet* const> sheets, ThreadPool& pool);
    void noteNewLight();
    std::uint64_t stamp() const;
    void showLayers();

    const Map& m_map;
    ChunkAssets& m_assets;
    const Occluders& m_occluders;
    std::optional<int> m_bounces;
    std::map<std::string, double> m_glow;
    double m_luxelSize = 0;
    LightList m_lights;
    Screens m_screens;
    Surfaces m_surfaces{m_occluders};
    std::optional<Radiosity> m_radiosity;
    std::optional<Baked> m_baked;
    // Each is made when it is needed.
    std::optional<DirectLight> m_direct;
    std::optional<LightProbes> m_probes;

    /// Touched, and not settled yet.
    std::set<Id> m_unsettled;
    /// Around what has been lit among unsettled objects, whose shadows may since have moved on.
    Bounds m_provisional = Bounds::none();
    /// Around the reach of those that have changed since the last settling.
    Bounds m_editedLamps = Bounds::none();
    std::uint64_t m_revision = 0;
    bool m_mayNeedDirect = false;
    bool m_isAllLaidOut = false;
    /// The poses in which entities have been lit since the light last changed.
    std::map<Id, Pose> m_posed;
};

/// The light for an export, with a layer for each group of lamps that the map's logic switches. Empty for a map that is
/// not lit. Throws ReadFailure when `progress` stops it.
std::optional<LightBake> bakeLight(const Map& map, const MaterialLibrary& library, const Progress& progress = {});

} // namespace brushwalk
