#include "ui/views/Relief.h"

#include "runtime/map/Materials.h"

namespace brushwalk {

QImage reliefOf(const Patch& patch, const Body& body)
{
    constexpr int opacity = 130;
    const Vec3 tooSteep{240, 70, 70};
    const TerrainTile& tile = *patch.terrain;
    const auto tintOf = [](const std::string& material) {
        const Color tint = materialTint(material);
        return Vec3(tint.red, tint.green, tint.blue);
    };
    const Vec3 first = tintOf(patch.material);
    const Vec3 second = tile.secondMaterial.empty() ? first : tintOf(tile.secondMaterial);
    QImage image(tile.cells.x, tile.cells.y, QImage::Format_ARGB32);
    forEachPoint({0, 0}, tile.cells - 1, [&](const LatticePoint& cell) {
        Vec3 color{0};
        bool isWalkable = true;
        for (const TerrainTile::Triangle& triangle : tile.trianglesOf(cell)) {
            const auto [a, b, c] = tile.cornersOf(triangle);
            const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
            isWalkable &= body.canStandOn(normal);
            // Lit from the top left, as maps are.
            color += glm::mix(first, second, tile.blend[tile.indexOf(triangle[1])] / 255.0) *
                     (0.3 - 0.3 * (normal.x + normal.z));
        }
        const glm::ivec3 bytes = glm::clamp(isWalkable ? color : tooSteep, 0.0, 255.0);
        image.setPixel(cell.x, cell.y, qRgba(bytes.x, bytes.y, bytes.z, tile.isHole(cell) ? 0 : opacity));
    });
    return image;
}

} // namespace brushwalk
