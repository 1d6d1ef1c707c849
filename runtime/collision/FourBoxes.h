#pragma once

#include "runtime/geometry/Bounds.h"

#include <algorithm>
#include <array>
#include <cmath>

#if defined(__SSE2__) && !defined(BRUSHWALK_PORTABLE)
#define BRUSHWALK_SSE2
#include <emmintrin.h>
#endif

namespace brushwalk {

using FourFloats = std::array<float, 4>;

/// Four boxes laid out for testing at once. Rows 0 to 2 are the low sides of X, Y and Z; rows 3 to 5 the high sides.
struct alignas(16) FourBoxes {
    std::array<FourFloats, 6> rows{};

    void set(int slot, const Bounds& box)
    {
        for (int axis = 0; axis < 3; ++axis) {
            rows[axis][slot] = static_cast<float>(box.min[axis]);
            rows[axis + 3][slot] = static_cast<float>(box.max[axis]);
        }
    }
    /// An inside-out box, which nothing meets.
    void clear(int slot) { set(slot, {Vec3{1e15}, Vec3{-1e15}}); }
    Bounds get(int slot) const
    {
        return {{rows[0][slot], rows[1][slot], rows[2][slot]}, {rows[3][slot], rows[4][slot], rows[5][slot]}};
    }
};

/// A moving box prepared for FourBoxes. It is padded past every rounding of floats, so it may meet a box that the
/// true one misses, but never the reverse: the tree cannot change an answer.
class BoxProbe {
public:
    BoxProbe(const Vec3& from, const Vec3& to, const Bounds& box)
    {
        const Bounds start = box.moved(from);
        const double reach = largestComponent(glm::abs(from) + glm::abs(to) + glm::abs(box.min) + glm::abs(box.max));
        const Bounds padded = start.grown(1.0 / 64 + reach * 1e-6);
        for (int axis = 0; axis < 3; ++axis) {
            const double travel = to[axis] - from[axis];
            const bool rising = travel >= 0;
            m_axes[axis] = {.nearRow = rising ? axis : axis + 3,
                            .farRow = rising ? axis + 3 : axis,
                            .front = static_cast<float>(rising ? padded.max[axis] : padded.min[axis]),
                            .back = static_cast<float>(rising ? padded.min[axis] : padded.max[axis]),
                            .perUnit =
                                (rising ? 1.0F : -1.0F) / std::max(static_cast<float>(std::abs(travel)), 1e-20F)};
        }
    }

    /// A bit for each box met no later than `limit`, a fraction of the move; `entries` says when.
    unsigned meets(const FourBoxes& boxes, float limit, FourFloats& entries) const
    {
#ifdef BRUSHWALK_SSE2
        __m128 entry = _mm_setzero_ps();
        __m128 exit = _mm_set1_ps(limit);
        for (const Axis& axis : m_axes) {
            const __m128 perUnit = _mm_set1_ps(axis.perUnit);
            const __m128 near = _mm_sub_ps(_mm_load_ps(boxes.rows[axis.nearRow].data()), _mm_set1_ps(axis.front));
            const __m128 far = _mm_sub_ps(_mm_load_ps(boxes.rows[axis.farRow].data()), _mm_set1_ps(axis.back));
            entry = _mm_max_ps(entry, _mm_mul_ps(near, perUnit));
            exit = _mm_min_ps(exit, _mm_mul_ps(far, perUnit));
        }
        _mm_storeu_ps(entries.data(), entry);
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(entry, exit)));
#else
        return meetsPortably(boxes, limit, entries);
#endif
    }

    unsigned meetsPortably(const FourBoxes& boxes, float limit, FourFloats& entries) const
    {
        unsigned met = 0;
        for (int slot = 0; slot < 4; ++slot) {
            float entry = 0;
            float exit = limit;
            for (const Axis& axis : m_axes) {
                entry = std::max(entry, (boxes.rows[axis.nearRow][slot] - axis.front) * axis.perUnit);
                exit = std::min(exit, (boxes.rows[axis.farRow][slot] - axis.back) * axis.perUnit);
            }
            entries[slot] = entry;
            met |= entry <= exit ? 1U << slot : 0U;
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
};

} // namespace brushwalk
