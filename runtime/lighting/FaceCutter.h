#pragma once

#include "runtime/lighting/Crossings.h"
#include "runtime/lighting/Sheet.h"

namespace brushwalk {

/// A face too large for fine luxels throughout has them within this distance of smaller brushes, props and
/// the pools of lamps.
inline constexpr double reachOfDetail = 256;

/// Cuts one face into convex parts that no wall or curve crosses, so that no luxel is shared by two rooms.
class FaceCutter {
public:
    using Brushes = std::vector<const Brush*>;

    FaceCutter(const Vec3& normal, double fine, double coarse, Crossings crossings)
        : m_normal(normal), m_fine(fine), m_coarse(coarse), m_crossings(std::move(crossings))
    {
    }

    std::vector<Sheet> sheets;
    std::vector<Polygon> covered;

    /// Luxels are fine near the `details`.
    void cut(Polygon polygon, Brushes around, std::vector<Bounds> details);
    void addAll(std::vector<Polygon> parts, double step);

private:
    Vec3 m_normal;
    double m_fine;
    double m_coarse;
    Crossings m_crossings;
};

} // namespace brushwalk
