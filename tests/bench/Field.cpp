#include "tests/bench/Field.h"

#include "tests/support/Levels.h"

namespace brushwalk::test {

Map fieldOf(int brushes)
{
    const auto side = static_cast<int>(std::ceil(std::sqrt(brushes)));
    Map map = mapFrom(R"("entities": [{"class": "spawn", "position": [48, 40, 48]}])");
    for (int index = 0; index < brushes; ++index) {
        const glm::ivec2 cell = glm::ivec2{index % side, index / side} - side / 2;
        const Vec3 corner{cell.x * 128, -64, cell.y * 128};
        addBrush(map, BrushShape::box({corner, corner + Vec3{96, 64 + index % 3 * 16, 96}}, "stone"));
    }
    return map;
}

} // namespace brushwalk::test
