#pragma once

#include "runtime/collision/Avx2.h"
#include "runtime/collision/Hull.h"
#include "runtime/collision/Meeting.h"

#ifdef BRUSHWALK_AVX2

namespace brushwalk {

/// A box or a ray against a hull, four planes at a time. It makes the same operations in the same order as the Hull
/// itself, so its numbers are the same to the bit.
template <bool IsRay>
class WideMove {
public:
    /// In place of a side: the move stays outside, or comes in later than was asked.
    static constexpr int misses = -1;
    /// The move starts inside or runs along a face, which is rare enough to be left to the Hull.
    static constexpr int unusual = -2;

    struct Entry {
        int side = misses;
        double fraction = 0;
    };

    AVX2_CODE explicit WideMove(const Sweep& query)
        : m_startLow(lanesOf(query.box.min) + lanesOf(query.from)),
          m_endLow(lanesOf(query.box.min) + lanesOf(query.to)),
          m_startHigh(IsRay ? m_startLow : lanesOf(query.box.max) + lanesOf(query.from)),
          m_endHigh(IsRay ? m_endLow : lanesOf(query.box.max) + lanesOf(query.to)),
          m_from(IsRay ? query.from + query.box.min : query.from), m_to(IsRay ? query.to + query.box.min : query.to),
          m_center(query.box.center()), m_half(query.box.size() * 0.5)
    {
    }

    AVX2_CODE Entry entryInto(const Hull& hull, double latest) const
    {
        Narrowing narrowing;
        const __m256d low = lanesOf(hull.bounds().min, -Hull::Quartet::unused);
        const __m256d high = lanesOf(hull.bounds().max, Hull::Quartet::unused);
        narrowing.by(low - m_startHigh, low - m_endHigh, _mm256_setr_pd(0, 2, 4, 0));
        narrowing.by(m_startLow - high, m_endLow - high, _mm256_setr_pd(1, 3, 5, 0));
        if (narrowing.isApart()) {
            return {};
        }
        const std::span<const Hull::Quartet> slanted =
            IsRay ? hull.slanted().first((hull.slantedFaceCount() + 3) / 4) : hull.slanted();
        __m256d sides = _mm256_setr_pd(6, 7, 8, 9);
        for (const Hull::Quartet& four : slanted) {
            const __m256d x = _mm256_loadu_pd(four.normals[0].data());
            const __m256d y = _mm256_loadu_pd(four.normals[1].data());
            const __m256d z = _mm256_loadu_pd(four.normals[2].data());
            __m256d distance = _mm256_loadu_pd(four.distances.data());
            if constexpr (IsRay) {
                const __m256d isBevel = _mm256_cmp_pd(sides, _mm256_set1_pd(6 + hull.slantedFaceCount()), _CMP_GE_OQ);
                distance = _mm256_blendv_pd(distance, _mm256_set1_pd(Hull::Quartet::unused), isBevel);
                narrowing.by(dot(x, y, z, m_from) - distance, dot(x, y, z, m_to) - distance, sides);
            } else {
                const __m256d lowest = dot(x, y, z, m_center) - dot(sizeOf(x), sizeOf(y), sizeOf(z), m_half);
                narrowing.by(dot(x, y, z, m_from) - distance + lowest, dot(x, y, z, m_to) - distance + lowest, sides);
            }
            sides += 4;
        }
        const __m256d entry = greatest(narrowing.entry);
        const __m256d isLate = _mm256_cmp_pd(entry, _mm256_min_pd(narrowing.exit, _mm256_set1_pd(latest)), _CMP_GT_OQ);
        if (_mm256_movemask_pd(_mm256_or_pd(isLate, narrowing.apart)) != 0) {
            return {};
        }
        if (entry[0] < 0 || (IsRay && _mm256_movemask_pd(narrowing.grazing) != 0)) {
            return {unusual};
        }
        // Of sides that are entered at the same time, the first wins.
        const __m256d isEntered = _mm256_cmp_pd(narrowing.entry, entry, _CMP_EQ_OQ);
        const __m256d side =
            greatest(_mm256_blendv_pd(_mm256_set1_pd(-Hull::Quartet::unused), -narrowing.side, isEntered));
        return {static_cast<int>(-side[0]), entry[0]};
    }

    AVX2_CODE Meeting meetingAt(const Hull& hull, const Entry& entry) const
    {
        const Plane plane = hull.planeOf(entry.side);
        double start = 0;
        double end = 0;
        if (entry.side >= 6) {
            start = plane.heightOf(m_from);
            end = plane.heightOf(m_to);
            if constexpr (!IsRay) {
                const double lowest = glm::dot(plane.normal, m_center) - glm::dot(glm::abs(plane.normal), m_half);
                start += lowest;
                end += lowest;
            }
        } else {
            const __m256d low = lanesOf(hull.bounds().min);
            const __m256d high = lanesOf(hull.bounds().max);
            const __m256d isHigh = _mm256_castsi256_pd(_mm256_set1_epi64x(-(entry.side % 2)));
            start = _mm256_blendv_pd(low - m_startHigh, m_startLow - high, isHigh)[entry.side / 2];
            end = _mm256_blendv_pd(low - m_endHigh, m_endLow - high, isHigh)[entry.side / 2];
        }
        return {entry.fraction, start, start - end, plane, hull.faceOf(entry.side)};
    }

private:
    /// A passage for each lane.
    struct Narrowing {
        AVX2_CODE Narrowing()
            : entry(_mm256_set1_pd(-1)), exit(_mm256_set1_pd(1)), side(_mm256_setzero_pd()), apart(side), grazing(side)
        {
        }

        AVX2_CODE void by(__m256d start, __m256d end, __m256d sides)
        {
            const __m256d from = start + tolerance::touching;
            const __m256d to = end + tolerance::touching;
            const __m256d startsOut = _mm256_cmp_pd(from, _mm256_setzero_pd(), _CMP_GE_OQ);
            const __m256d endsOut = _mm256_cmp_pd(to, _mm256_setzero_pd(), _CMP_GE_OQ);
            __m256d staysOut = _mm256_and_pd(startsOut, endsOut);
            const __m256d crossing = from / (from - to);
            const __m256d isLater =
                _mm256_and_pd(_mm256_andnot_pd(staysOut, startsOut), _mm256_cmp_pd(crossing, entry, _CMP_GT_OQ));
            entry = _mm256_blendv_pd(entry, crossing, isLater);
            side = _mm256_blendv_pd(side, sides, isLater);
            exit = _mm256_blendv_pd(exit, _mm256_min_pd(crossing, exit), _mm256_andnot_pd(staysOut, endsOut));
            if constexpr (IsRay) {
                grazing = _mm256_or_pd(grazing, staysOut);
                staysOut = _mm256_and_pd(staysOut, _mm256_cmp_pd(_mm256_max_pd(start, end),
                                                                 _mm256_set1_pd(tolerance::touching), _CMP_GT_OQ));
            }
            apart = _mm256_or_pd(apart, staysOut);
        }
        AVX2_CODE bool isApart() const { return _mm256_movemask_pd(apart) != 0; }

        __m256d entry;
        __m256d exit;
        __m256d side;
        __m256d apart;
        __m256d grazing;
    };

    AVX2_CODE static __m256d dot(__m256d x, __m256d y, __m256d z, const Vec3& other)
    {
        return x * other.x + y * other.y + z * other.z;
    }
    /// The greatest of the lanes, broadcast to all of them.
    AVX2_CODE static __m256d greatest(__m256d lanes)
    {
        const __m256d pairs = _mm256_max_pd(lanes, _mm256_permute_pd(lanes, 0b0101));
        return _mm256_max_pd(pairs, _mm256_permute2f128_pd(pairs, pairs, 1));
    }

    __m256d m_startLow;
    __m256d m_endLow;
    __m256d m_startHigh;
    __m256d m_endHigh;
    /// The start of the moving point, or of the ray.
    Vec3 m_from;
    Vec3 m_to;
    Vec3 m_center;
    Vec3 m_half;
};

} // namespace brushwalk

#endif
