#pragma once

#include "runtime/geometry/Bounds.h"

#include <array>
#include <optional>
#include <vector>

namespace brushwalk::test {

/// The reference that sweeps are checked against. It shares no code with them: it knows a shape only by its corners,
/// and finds when the two shapes' shadows overlap on every axis that could separate them.
class SeparatingAxes {
public:
    /// Each face lists the corners around it.
    SeparatingAxes(const std::vector<Vec3>& corners, const std::vector<std::vector<int>>& faces)
    {
        const std::array units{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
        const auto addAxis = [&](const Vec3& direction) {
            if (glm::length(direction) > 1e-9) {
                Shadow shadow{glm::normalize(direction)};
                for (const Vec3& corner : corners) {
                    shadow.low = glm::min(shadow.low, glm::dot(shadow.axis, corner));
                    shadow.high = glm::max(shadow.high, glm::dot(shadow.axis, corner));
                }
                m_shadows.push_back(shadow);
            }
        };
        for (const Vec3& unit : units) {
            addAxis(unit);
        }
        for (const std::vector<int>& face : faces) {
            addAxis(glm::cross(corners[face[1]] - corners[face[0]], corners[face[2]] - corners[face[0]]));
            for (std::size_t index = 0; index < face.size(); ++index) {
                for (const Vec3& unit : units) {
                    addAxis(glm::cross(corners[face[index]] - corners[face[(index + 1) % face.size()]], unit));
                }
            }
        }
    }

    struct Contact {
        /// The fraction of the move; negative when the box starts inside.
        double time = -1e300;
        Vec3 normal{0};
    };

    std::optional<Contact> sweep(const Vec3& from, const Vec3& to, const Bounds& box) const
    {
        Contact contact;
        double parting = 1e300;
        for (const Shadow& shadow : m_shadows) {
            const double middle = glm::dot(shadow.axis, from + (box.min + box.max) / 2.0);
            const double reach = glm::dot(glm::abs(shadow.axis), (box.max - box.min) / 2.0);
            const double speed = glm::dot(shadow.axis, to - from);
            const double toLow = shadow.low - reach - middle;
            const double toHigh = shadow.high + reach - middle;
            if (speed == 0) {
                if (toLow >= 0 || toHigh <= 0) {
                    return std::nullopt;
                }
                continue;
            }
            if (const double meeting = glm::min(toLow / speed, toHigh / speed); meeting > contact.time) {
                contact = {meeting, speed > 0 ? -shadow.axis : shadow.axis};
            }
            parting = glm::min(parting, glm::max(toLow / speed, toHigh / speed));
            if (contact.time >= parting || contact.time >= 1 || parting <= 0) {
                return std::nullopt;
            }
        }
        return contact;
    }

private:
    struct Shadow {
        Vec3 axis;
        double low = 1e300;
        double high = -1e300;
    };

    std::vector<Shadow> m_shadows;
};

} // namespace brushwalk::test
