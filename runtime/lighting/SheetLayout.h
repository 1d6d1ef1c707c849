#pragma once

#include "runtime/lighting/ChunkAssets.h"
#include "runtime/lighting/FaceCutter.h"
#include "runtime/lighting/LitObject.h"

namespace brushwalk {

/// The most luxels across a face in classic light. A larger face has coarser ones.
inline constexpr int longestSheet = 190;

inline bool isVast(const Bounds& bounds, double luxelSize)
{
    return largestComponent(bounds.size()) > longestSheet * luxelSize;
}

/// Lays sheets over a map's objects. Threads may share it.
class SheetLayout {
public:
    /// All three must outlive it.
    SheetLayout(const Map& map, ChunkAssets& assets, const Occluders& occluders);

    /// With no sheets or luxel size yet. Empty for an object that light has nothing to do with.
    std::optional<LitObject> describe(Id id) const;
    void layOut(LitObject& object) const;

private:
    struct Finish {
        Light reflectance{0};
        std::optional<double> glow;
        ImageInfo image;

        void applyTo(Sheet& sheet) const;
    };

    Finish finishOf(const std::string& material, Contents flags) const;
    /// The triangles of the opaque patches and terrain that may divide its surface between two rooms.
    std::vector<Polygon> curvesAcross(const LitObject& object) const;
    /// What a vast face has fine luxels near.
    std::vector<Bounds> detailsOn(const Plane& plane, const Bounds& face, double luxelSize) const;
    void layOutBrush(const Brush& brush, LitObject& object) const;
    void layOutPatch(const std::shared_ptr<const Patch>& patch, LitObject& object) const;
    void layOutBody(LitObject& object) const;

    const Map& m_map;
    ChunkAssets& m_assets;
    const Occluders& m_occluders;
    MaterialLibrary m_library;
};

} // namespace brushwalk
