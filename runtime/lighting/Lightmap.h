#pragma once

#include "runtime/map/Lights.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/scene/Occluders.h"

namespace brushwalk {

struct Lighting {
    Daylight daylight;
    std::vector<PointLight> lights;
};

/// The light that falls on some surfaces, shadows included, gathered into one image. A texel of it is a luxel.
class Lightmap {
public:
    /// The luxels of one surface.
    struct Chart {
        int index = 0;
        /// For each corner or vertex, in luxels from the middle of the chart's first. Empty when the chart has only
        /// one.
        std::vector<Vec2> places;
    };

    /// `luxelSize` is in units. The first two must outlive the lightmap.
    Lightmap(const Lighting& lighting, const Occluders& occluders, double luxelSize);

    /// `corners` are the points to place, which lie in the face.
    Chart addFace(const Polygon& face, const Vec3& normal, const Polygon& corners);
    /// `side` is 1 for its front and -1 for its back.
    Chart addPatch(const PatchSurface& patch, double side);
    Chart addTerrain(const TerrainTile& tile, double side);
    /// One value for a whole model: the light around this point.
    Chart addSpot(const Vec3& point);
    /// A chart at full brightness, for surfaces that glow.
    Chart addFullLight();

    /// In `QImage::Format_RGBA8888`, at half the light's strength, so that a light can brighten an image.
    QImage pack();
    /// In whole images, once packed.
    Vec2 coordinatesOf(int chart, const Vec2& place) const { return (m_sheets[chart].origin + place + 0.5) / m_size; }

private:
    struct Sample {
        Vec3 point;
        Vec3 normal;
    };
    struct Sheet {
        glm::ivec2 size{1};
        std::vector<Color> luxels;
        Vec2 origin{0};
    };

    std::vector<const PointLight*> lightsNear(const Bounds& region) const;
    /// Empty inside a solid.
    std::optional<Vec3> lightAt(const Sample& sample, std::span<const PointLight* const> lights) const;
    Chart add(const glm::ivec2& size, const Bounds& region, const std::function<Sample(const Vec2&)>& sampleAt,
              std::vector<Vec2> places);
    Chart addEven(Color color);

    const Lighting& m_lighting;
    const Occluders& m_occluders;
    double m_luxelSize;
    std::vector<Sheet> m_sheets;
    std::map<std::array<std::uint8_t, 3>, int> m_evenSheets;
    Vec2 m_size{1};
};

} // namespace brushwalk
