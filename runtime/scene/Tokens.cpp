#include "runtime/scene/Tokens.h"

namespace brushwalk {
namespace {

/// Builds a shape in a frame of its own, in which it faces along Z.
class TokenBuilder {
public:
    TokenBuilder(const Pose& stance, double scale) : m_stance(stance), m_scale(scale) {}

    void addBox(const Bounds& box, Color color)
    {
        for (Polygon& side : sidesOf(box)) {
            add(std::move(side), color);
        }
    }

    /// Turns an outline of (radius, height) points, which runs upwards on the outside, about an axis through `center`.
    void addTurned(const Vec3& center, const Quaternion& tilt, int sides, std::initializer_list<Vec2> outline,
                   Color color)
    {
        const auto at = [&](const Vec2& point, int side) {
            return center + tilt * (turnAbout(worldUp, 360.0 * side / sides) * Vec3{point.x, point.y, 0});
        };
        for (const Vec2* low = outline.begin(); low + 1 != outline.end(); ++low) {
            for (int side = 0; side < sides; ++side) {
                Polygon facet{at(low[0], side), at(low[0], side + 1), at(low[1], side + 1), at(low[1], side)};
                if (low[0].x == 0 || low[1].x == 0) {
                    facet.erase(facet.begin() + (low[0].x == 0 ? 0 : 3));
                }
                add(std::move(facet), color);
            }
        }
    }

    std::vector<Overlay::Fill> fills;

private:
    void add(Polygon polygon, Color color)
    {
        for (Vec3& point : polygon) {
            point = m_stance.apply(point * m_scale);
        }
        fills.push_back({std::move(polygon), color});
    }

    Pose m_stance;
    double m_scale;
};

Pose stanceOf(const Entity& entity)
{
    return {.offset = entity.origin(), .turn = turnAbout(worldUp, entity.yaw)};
}

} // namespace

std::vector<Overlay::Fill> itemShape(const Entity& item)
{
    const ItemLook look(item);
    const Quaternion upright = turnAbout(axisVector(0), 90);
    TokenBuilder token(stanceOf(item), look.scale);
    switch (look.shape) {
    case ItemLook::Shape::Key:
        token.addTurned({0, 11, 0}, upright, 10, {{5, -2}, {9, -2}, {9, 2}, {5, 2}, {5, -2}}, look.color);
        token.addBox({{-2, -20, -2}, {2, 3, 2}}, look.color);
        token.addBox({{2, -20, -1.5}, {10, -16, 1.5}}, look.color);
        token.addBox({{2, -13, -1.5}, {8, -9, 1.5}}, look.color);
        break;
    case ItemLook::Shape::Gem:
        token.addTurned(Vec3{0}, noTurn, 8, {{0, -16}, {16, 5}, {9, 13}, {0, 13}}, look.color);
        break;
    case ItemLook::Shape::Coin:
        token.addTurned(Vec3{0}, upright, 14,
                        {{0, -1}, {10, -1}, {11, -2.5}, {14, -2.5}, {14, 2.5}, {11, 2.5}, {10, 1}, {0, 1}}, look.color);
        break;
    }
    return std::move(token.fills);
}

std::vector<Overlay::Fill> checkpointShape(const Entity& checkpoint, const Bounds& marker)
{
    constexpr Color pale{236, 238, 242};
    const Color color = checkpoint.definition().color;
    const double radius = marker.size().x / 2;
    const double foot = marker.min.y - checkpoint.origin().y;
    const double top = foot + marker.size().y;
    TokenBuilder token(stanceOf(checkpoint), 1);
    token.addTurned({0, foot, 0}, noTurn, 16, {{radius, 0}, {radius - 2, 3}, {radius - 6, 3}, {radius - 8, 0}}, color);
    token.addBox({{radius - 5.5, foot, -1.5}, {radius - 2.5, top, 1.5}}, pale);
    token.addBox({{radius * 0.1, top - radius * 0.55, -0.5}, {radius - 5.5, top - 2, 0.5}}, color);
    return std::move(token.fills);
}

} // namespace brushwalk
