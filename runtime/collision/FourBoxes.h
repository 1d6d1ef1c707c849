#pragma once

#include "runtime/geometry/Bounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(BRUSHWALK_PORTABLE)
#define BRUSHWALK_SSE2
#include <emmintrin.h>
#endif

namespace brushwalk {

/// A box is met only by a probe that shares a tag with it.
using Tags = std::uint32_t;

inline constexpr Tags allTags = ~Tags{0};

/// Boxes laid out for testing at once. Rows 0 to 2 are the low sides of X, Y and Z; rows 3 to 5 the high sides.
template <std::size_t Count>
struct alignas(Count * sizeof(float)) BoxRows {
    std::array<std::array<float, Count>, 6> rows{};
    std::array<Tags, Count> tags{};

    void set(int slot, const Bounds& box, Tags boxTags = allTags)
    {
        for (int axis = 0; axis < 3; ++axis) {
            rows[axis][slot] = static_cast<float>(box.min[axis]);
            rows[axis + 3][slot] = static_cast<float>(box.max[axis]);
        }
        tags[slot] = boxTags;
    }
    /// An inside-out box, which nothing meets.
    void clear(int slot) { set(slot, {Vec3{1e15}, Vec3{-1e15}}, 0); }
    Bounds get(int slot) const
    {
        return {{rows[0][slot], rows[1][slot], rows[2][slot]}, {rows[3][slot], rows[4][slot], rows[5][slot]}};
    }
};

using FourFloats = std::array<float, 4>;
using FourBoxes = BoxRows<4>;

/// A moving box prepared for BoxRows. It is padded past every rounding of floats, so it may meet a box that the
/// true one misses, but never the reverse: the tree cannot change an answer.
class BoxProbe {
public:
    /// The padding, and its share of the largest coordinate.
    static constexpr double padding = 1.0 / 64;
    static constexpr double paddingShare = 1e-6;
    /// A shorter move along an axis counts as this long.
    static constexpr float leastTravel = 1e-20F;

    BoxProbe(const Vec3& from, const Vec3& to, const Bounds& box, Tags wanted = allTags) : m_wanted(wanted)
    {
        const Bounds start = box.moved(from);
        const double reach = largestComponent(glm::abs(from) + glm::abs(to) + glm::abs(box.min) + glm::abs(box.max));
        const Bounds padded = start.grown(padding + reach * paddingShare);
        for (int axis = 0; axis < 3; ++axis) {
            const double travel = to[axis] - from[axis];
            const bool rising = travel >= 0;
            m_axes[axis] = {.nearRow = rising ? axis : axis + 3,
                            .farRow = rising ? axis + 3 : axis,
                            .front = static_cast<float>(rising ? padded.max[axis] : padded.min[axis]),
                            .back = static_cast<float>(rising ? padded.min[axis] : padded.max[axis]),
                            .perUnit =
                                (rising ? 1.0F : -1.0F) / std::max(static_cast<float>(std::abs(travel)), leastTravel)};
        }
    }

    /// A bit for each box met no later than `limit`, a fraction of the move; `entries` says when.
    template <std::size_t Count>
    unsigned meets(const BoxRows<Count>& boxes, float limit, std::array<float, Count>& entries) const
    {
#ifdef BRUSHWALK_SSE2
        unsigned met = 0;
#pragma GCC unroll 2
        for (std::size_t first = 0; first < Count; first += 4) {
            __m128 entry = _mm_setzero_ps();
            __m128 exit = _mm_set1_ps(limit);
#pragma GCC unroll 3
            for (const Axis& axis : m_axes) {
                const __m128 perUnit = _mm_set1_ps(axis.perUnit);
                const __m128 near = _mm_sub_ps(_mm_load_ps(&boxes.rows[axis.nearRow][first]), _mm_set1_ps(axis.front));
                const __m128 far = _mm_sub_ps(_mm_load_ps(&boxes.rows[axis.farRow][first]), _mm_set1_ps(axis.back));
                entry = _mm_max_ps(entry, _mm_mul_ps(near, perUnit));
                exit = _mm_min_ps(exit, _mm_mul_ps(far, perUnit));
            }
            _mm_storeu_ps(&entries[first], entry);
            const __m128i shared = _mm_and_si128(_mm_load_si128(reinterpret_cast<const __m128i*>(&boxes.tags[first])),
                                                 _mm_set1_epi32(static_cast<int>(m_wanted)));
            const __m128 unwanted = _mm_castsi128_ps(_mm_cmpeq_epi32(shared, _mm_setzero_si128()));
            met |= static_cast<unsigned>(_mm_movemask_ps(_mm_andnot_ps(unwanted, _mm_cmple_ps(entry, exit)))) << first;
        }
        return met;
#else
        return meetsPortably(boxes, limit, entries);
#endif
    }

    template <std::size_t Count>
    unsigned meetsPortably(const BoxRows<Count>& boxes, float limit, std::array<float, Count>& entries) const
    {
        unsigned met = 0;
        for (std::size_t slot = 0; slot < Count; ++slot) {
            float entry = 0;
            float exit = limit;
            for (const Axis& axis : m_axes) {
                entry = std::max(entry, (boxes.rows[axis.nearRow][slot] - axis.front) * axis.perUnit);
                exit = std::min(exit, (boxes.rows[axis.farRow][slot] - axis.back) * axis.perUnit);
            }
            entries[slot] = entry;
            met |= entry <= exit && (boxes.tags[slot] & m_wanted) != 0 ? 1U << slot : 0U;
        }
        return met;
    }

private:
    struct Axis {
        int nearRow = 0;
        int farRow = 0;
        float front = 0;
        float back = 0;
        float perUnit = 0;
    };

    std::array<Axis, 3> m_axes;
    Tags m_wanted;
};

} // namespace brushwalk
