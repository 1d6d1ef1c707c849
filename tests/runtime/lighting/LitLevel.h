#pragma once

#include "runtime/lighting/LevelLight.h"

#include <stdexcept>

namespace brushwalk::test {

/// A map with its light, as the baker keeps them.
class LitLevel {
public:
    explicit LitLevel(Map level, int threads = 0) : map(std::move(level)), pool(threads)
    {
        assets.places.setLibrary(MaterialLibrary(map));
        occluders.emplace(map, assets.places);
        light.emplace(LightList(map), map, assets, *occluders);
    }

    LitLevel& finish()
    {
        light->finish(pool);
        return *this;
    }

    /// It is neither settled nor relit.
    void edit(const MapChange& change)
    {
        const Touched touched = map.touchedBy(change, map.apply(change));
        occluders->update(map, touched, assets.places);
        light->update(touched);
    }

    /// As the renderer filters the lightmap.
    static Light filtered(const Sheet& sheet, const Vec2& place)
    {
        std::vector<Light> values;
        std::ranges::transform(sheet.shownLuxels(), std::back_inserter(values), lightIn);
        return interpolated(values, sheet.size, place);
    }

    /// At a point of a face. It may be held to one brush.
    Light at(const Vec3& point, const Vec3& normal = worldUp, Id brush = noId) const
    {
        for (const Sheet* sheet : light->surfaces().sheets()) {
            if (sheet->kind == Sheet::Kind::Face && glm::dot(sheet->normal, normal) > 0.999 && sheet->contains(point) &&
                (brush == noId || sheet->object == brush)) {
                return filtered(*sheet, sheet->placeOf(point));
            }
        }
        throw std::runtime_error("no lit face is there");
    }

    Map map;
    ThreadPool pool;
    ChunkAssets assets;
    std::optional<Occluders> occluders;
    std::optional<LevelLight> light;
};

} // namespace brushwalk::test
