#pragma once

#include "runtime/collision/FourBoxes.h"

#include <bit>
#include <functional>

namespace brushwalk {

/// Four floats that are worked on at once. Where a comparison meets a NaN, `lesser` and `greater` give their second.
class Float4 {
public:
    using Integers = std::array<std::int32_t, 4>;

    Float4(float x, float y, float z, float w) : m_lanes{x, y, z, w} {}
    explicit Float4(float each) : Float4(each, each, each, each) {}

    float operator[](int lane) const { return std::bit_cast<FourFloats>(m_lanes)[lane]; }

#ifdef BRUSHWALK_SSE2
    friend Float4 operator+(Float4 a, Float4 b) { return Float4(_mm_add_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator-(Float4 a, Float4 b) { return Float4(_mm_sub_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator*(Float4 a, Float4 b) { return Float4(_mm_mul_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator/(Float4 a, Float4 b) { return Float4(_mm_div_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 lesser(Float4 a, Float4 b) { return Float4(_mm_min_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 greater(Float4 a, Float4 b) { return Float4(_mm_max_ps(a.m_lanes, b.m_lanes)); }
    Integers truncated() const { return std::bit_cast<Integers>(_mm_cvttps_epi32(m_lanes)); }

private:
    explicit Float4(__m128 lanes) : m_lanes(lanes) {}

    __m128 m_lanes;
#else
    friend Float4 operator+(Float4 a, Float4 b) { return a.with(b, std::plus()); }
    friend Float4 operator-(Float4 a, Float4 b) { return a.with(b, std::minus()); }
    friend Float4 operator*(Float4 a, Float4 b) { return a.with(b, std::multiplies()); }
    friend Float4 operator/(Float4 a, Float4 b) { return a.with(b, std::divides()); }
    friend Float4 lesser(Float4 a, Float4 b)
    {
        return a.with(b, [](float x, float y) { return x < y ? x : y; });
    }
    friend Float4 greater(Float4 a, Float4 b)
    {
        return a.with(b, [](float x, float y) { return x > y ? x : y; });
    }
    Integers truncated() const
    {
        Integers whole{};
        std::ranges::transform(m_lanes, whole.begin(), [](float lane) { return static_cast<std::int32_t>(lane); });
        return whole;
    }

private:
    template <typename Operation>
    Float4 with(Float4 other, Operation operation) const
    {
        std::ranges::transform(m_lanes, other.m_lanes, other.m_lanes.begin(), operation);
        return other;
    }

    FourFloats m_lanes;
#endif
};

} // namespace brushwalk
