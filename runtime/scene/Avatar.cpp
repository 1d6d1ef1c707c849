#include "runtime/scene/Overlay.h"

#include <algorithm>

namespace brushwalk {
namespace {

constexpr Color dark{52, 60, 78};
constexpr Color pale{236, 238, 242};
constexpr Color glass{110, 200, 250};

using Fills = std::vector<Overlay::Fill>;

// The models fit the unit sphere, with their noses along -Z.

void addBox(Fills& model, const Bounds& box, Color color)
{
    for (Polygon& side : sidesOf(box)) {
        model.push_back({std::move(side), color});
    }
}

/// The rim runs anticlockwise seen from the tip.
void addSpike(Fills& model, const Polygon& rim, const Vec3& tip, Color color)
{
    for (std::size_t corner = 0; corner < rim.size(); ++corner) {
        model.push_back({{rim[corner], rim[(corner + 1) % rim.size()], tip}, color});
    }
    model.push_back({Polygon(rim.rbegin(), rim.rend()), dark});
}

Fills droneModel(Color color)
{
    Fills model;
    for (Polygon& facet : facetsOf(Vec3{0}, 0.42)) {
        model.push_back({std::move(facet), color});
    }
    addBox(model, {{-0.16, -0.1, -0.52}, {0.16, 0.1, -0.3}}, glass);
    for (const double x : {-0.48, 0.48}) {
        addBox(model, {{x - 0.04, -0.04, -0.48}, {x + 0.04, 0.12, 0.48}}, dark);
        for (const double z : {-0.48, 0.48}) {
            addBox(model, {{x - 0.21, 0.12, z - 0.21}, {x + 0.21, 0.16, z + 0.21}}, pale);
        }
    }
    addBox(model, {{-0.48, -0.04, -0.05}, {0.48, 0.04, 0.05}}, dark);
    return model;
}

Fills shipModel(Color color)
{
    Fills model;
    addSpike(model, {{0, 0.24, 0.55}, {0.3, 0, 0.55}, {0, -0.18, 0.55}, {-0.3, 0, 0.55}}, {0, 0, -1}, pale);
    addSpike(model, {{0, 0.06, 0.45}, {0.88, -0.06, 0.45}, {0, -0.06, 0.45}, {-0.88, -0.06, 0.45}}, {0, 0, -0.45},
             color);
    addSpike(model, {{0, 0.62, 0.6}, {0.04, 0.1, 0.6}, {-0.04, 0.1, 0.6}}, {0, 0.1, 0}, color);
    addBox(model, {{-0.14, -0.08, 0.55}, {0.14, 0.1, 0.68}}, glass);
    return model;
}

} // namespace

void Overlay::addFigure(const Bounds& box, double yaw, Color color)
{
    struct Limb {
        /// Across and in depth from -1 to 1, with the front at -1; in height from 0 to 1.
        Bounds extent;
        Color color;
    };
    const std::array limbs{Limb{{{-0.62, 0, -0.34}, {-0.08, 0.45, 0.34}}, dark},
                           Limb{{{0.08, 0, -0.34}, {0.62, 0.45, 0.34}}, dark},
                           Limb{{{-0.66, 0.45, -0.44}, {0.66, 0.82, 0.44}}, color},
                           Limb{{{-0.96, 0.44, -0.24}, {-0.7, 0.8, 0.24}}, pale},
                           Limb{{{0.7, 0.44, -0.24}, {0.96, 0.8, 0.24}}, pale},
                           Limb{{{-0.48, 0.835, -0.48}, {0.48, 0.99, 0.48}}, pale},
                           Limb{{{-0.38, 0.9, -0.56}, {0.38, 0.95, -0.48}}, dark}};
    const Orientation heading = Orientation::fromAngles(yaw);
    const Vec3 feet{box.center().x, box.min.y, box.center().z};
    const double reach = std::min(box.size().x, box.size().z) / 2;
    for (const Limb& limb : limbs) {
        for (Polygon& side : sidesOf(limb.extent)) {
            for (Vec3& point : side) {
                point = feet + (heading.right * point.x - heading.forward * point.z) * reach +
                        worldUp * (point.y * box.size().y);
            }
            fills.push_back({std::move(side), limb.color});
        }
    }
}

void Overlay::addAvatar(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes, Color color)
{
    if (kind == BodyKind::Walker) {
        addFigure(box.moved(position), yawOf(axes.forward), color);
        return;
    }
    for (Fill& fill : kind == BodyKind::Drone ? droneModel(color) : shipModel(color)) {
        for (Vec3& point : fill.polygon) {
            point = position + axes.toWorld(point) * box.max.x;
        }
        fills.push_back(std::move(fill));
    }
}

} // namespace brushwalk
