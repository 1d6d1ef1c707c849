#pragma once

#include "runtime/map/Brush.h"

namespace brushwalk {

/// The triangles of a patch, used for both rendering and collision.
struct PatchSurface {
    struct Vertex {
        Vec3 position{0};
        /// Of unit length, towards the front.
        Vec3 normal{worldUp};
        /// In whole images. Terrain has none: its images are aligned to the world, as on a floor.
        Vec2 uv{0};
        /// Its place in the grid of vertices, from 0 to 1 each way.
        Vec2 across{0};
    };

    /// Empty for a patch whose rows are not a grid with an odd number of points each way, within the world.
    explicit PatchSurface(const Patch& patch);

    /// Row by row.
    std::vector<Vertex> vertices;
    std::size_t columns = 0;
    /// Anticlockwise seen from the front. Those without an area are left out.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    Bounds bounds = Bounds::none();
};

} // namespace brushwalk
