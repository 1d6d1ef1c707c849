#pragma once

#include "runtime/collision/FourBoxes.h"

#include <bit>
#include <functional>

namespace brushwalk {

/// Four floats that are worked on at once. Where a comparison meets a NaN, `lesser` and `greater` give their second.
class Float4 {
public:
    using Integers = std::array<std::int32_t, 4>;

    /// Without `constexpr`, g++ clears an array of boxes before it fills it, which makes a tree 15% slower to build.
    constexpr Float4(float x, float y, float z, float w) : m_lanes{x, y, z, w} {}
    constexpr explicit Float4(float each) : Float4(each, each, each, each) {}

    float operator[](int lane) const { return std::bit_cast<FourFloats>(m_lanes)[lane]; }

#ifdef BRUSHWALK_SSE2
    friend Float4 operator+(Float4 a, Float4 b) { return Float4(_mm_add_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator-(Float4 a, Float4 b) { return Float4(_mm_sub_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator*(Float4 a, Float4 b) { return Float4(_mm_mul_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 operator/(Float4 a, Float4 b) { return Float4(_mm_div_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 lesser(Float4 a, Float4 b) { return Float4(_mm_min_ps(a.m_lanes, b.m_lanes)); }
    friend Float4 greater(Float4 a, Float4 b) { return Float4(_mm_max_ps(a.m_lanes, b.m_lanes)); }
    Integers truncated() const
    {
        Integers whole;
        _mm_storeu_si128(reinterpret_cast<__m128i*>(whole.data()), _mm_cvttps_epi32(m_lanes));
        return whole;
    }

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
        const auto whole = [this](int lane) { return static_cast<std::int32_t>(m_lanes[lane]); };
        return {whole(0), whole(1), whole(2), whole(3)};
    }

private:
    template <typename Operation>
    Float4 with(Float4 other, Operation operation) const
    {
        const auto result = [&](int lane) { return operation(m_lanes[lane], other.m_lanes[lane]); };
        return {result(0), result(1), result(2), result(3)};
    }

    FourFloats m_lanes;
#endif
};

} // namespace brushwalk
