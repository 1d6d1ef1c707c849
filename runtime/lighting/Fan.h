#pragma once

#include "runtime/base/Hasher.h"
#include "runtime/lighting/Sheet.h"

#include <complex>

namespace brushwalk {

/// An element's rays: a spiral, denser towards the normal as light counts more there, and turned by its position.
class Fan {
public:
    explicit Fan(const Gathering::Element& element)
        : m_normal(element.normal), m_across(perpendicularTo(m_normal)), m_along(glm::cross(m_normal, m_across)),
          m_share(1.0 / element.linkCount)
    {
        Hasher hasher;
        hasher.add(Vec3(element.point));
        const auto fraction = [&](int shift) {
            return (static_cast<double>((hasher.value() >> shift) & 0xFFFF) + 0.5) / 0x10000;
        };
        m_turn = std::polar(1.0, 2 * std::numbers::pi * fraction(40));
        m_spread = m_share * fraction(20);
    }

    Vec3 next()
    {
        // A turn by the golden angle.
        constexpr Vec2 turn{-0.7373688780783197, 0.6754902942615238};
        const double radius = std::sqrt(m_spread);
        const Vec3 way =
            (m_across * m_turn.real() + m_along * m_turn.imag()) * radius + m_normal * std::sqrt(1 - m_spread);
        m_turn = {m_turn.real() * turn.x - m_turn.imag() * turn.y, m_turn.real() * turn.y + m_turn.imag() * turn.x};
        m_spread += m_share;
        return way;
    }

private:
    Vec3 m_normal;
    Vec3 m_across;
    Vec3 m_along;
    double m_share;
    std::complex<double> m_turn;
    /// The square of the sine to the normal.
    double m_spread = 0;
};

} // namespace brushwalk
