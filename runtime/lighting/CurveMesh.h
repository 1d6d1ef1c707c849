#pragma once

#include "runtime/lighting/LitObject.h"

namespace brushwalk {

/// What is drawn of one side of a patch or of a tile of terrain: its triangles, cut as its sheets are.
struct CurveMesh {
    struct Vertex : PatchSurface::Vertex {
        /// As `TerrainTile::blend`.
        std::uint8_t blend = 0;
        /// Null where a brush covers it, and in a chunk that is not lit.
        const Sheet* sheet = nullptr;
    };

    /// `face` is 0 for the front and 1 for the back. `lit` is null in a chunk that is not lit.
    CurveMesh(const Patch& patch, const PatchSurface& surface, int face, const LitObject* lit, bool isOpaque);

    /// Their normals are those of this side.
    std::vector<Vertex> vertices;
    /// Anticlockwise seen from this side.
    std::vector<Curve::Triangle> triangles;
};

/// Parts of one face meet in the middle of each other's edges, where a pixel would slip through if they did not
/// overlap.
Polygon overlapping(const Polygon& part, const Vec3& normal);

} // namespace brushwalk
