#include "runtime/lighting/Cells.h"

namespace brushwalk {

Cell Cell::around(const Vec3& point, double cubeSize)
{
    const glm::ivec3 cube = glm::round(point / cubeSize);
    return {.cube = {cube.x, cube.y, cube.z}};
}

double cubeSizeFor(const Map& map)
{
    constexpr std::size_t mostCubes = 300;
    for (double size = smallestCube;; size *= 2) {
        std::set<Cell> cubes;
        for (auto each = map.brushes().begin(); each != map.brushes().end() && cubes.size() <= mostCubes; ++each) {
            if (const ConvexSolid* solid = each->second->shape.solid()) {
                cubes.insert(Cell::around(solid->bounds().center(), size));
            }
        }
        if (cubes.size() <= mostCubes) {
            return size;
        }
    }
}

} // namespace brushwalk
