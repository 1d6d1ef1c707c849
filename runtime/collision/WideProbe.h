#pragma once

#include "runtime/collision/Avx2.h"
#include "runtime/collision/Vicinity.h"

#ifdef BRUSHWALK_AVX2

namespace brushwalk {

/// Walks a BoundsTree eight boxes at a time. It is padded as a BoxProbe is.
class WideProbe {
public:
    AVX2_CODE WideProbe(const Vec3& from, const Vec3& to, const Bounds& box, Tags wanted)
        : m_wanted(_mm256_set1_epi32(static_cast<int>(wanted)))
    {
        const __m256d start = lanesOf(from);
        const __m256d end = lanesOf(to);
        const __m256d low = lanesOf(box.min);
        const __m256d high = lanesOf(box.max);
        // Each axis is rounded by itself, so it is padded by its own coordinates.
        const __m256d reach = (sizeOf(start) + sizeOf(end)) + (sizeOf(low) + sizeOf(high));
        const __m256d padding = reach * BoxProbe::paddingShare + BoxProbe::padding;
        m_low = _mm256_cvtpd_ps(start + low - padding);
        m_high = _mm256_cvtpd_ps(start + high + padding);
        m_travel = _mm256_cvtpd_ps(end - start);
    }

    /// As `BoundsTree::sweep`. The vicinity is null, or one of this tree.
    template <typename Visit>
    AVX2_CODE void sweep(const BoundsTree& tree, const Vicinity* vicinity, const Visit& visit) const
    {
        // Along so short a move, putting things in order costs more than it saves.
        constexpr float shortMove = 48;
        const Region region = wholeMove();
        Found found;
        int count = -1;
        if (vicinity != nullptr && region.isWithin(vicinity->region)) {
            count = gather(*vicinity, region, found);
        } else if (_mm_movemask_ps(_mm_cmpgt_ps(_mm_andnot_ps(_mm_set1_ps(-0.0F), m_travel), _mm_set1_ps(shortMove))) ==
                   0) {
            count = gather(tree.nodes().data(), region, found);
        }
        if (count < 0) {
            sweepInOrder(tree.nodes().data(), visit);
        }
        for (int index = 0; index < count; ++index) {
            visit(~found[index]);
        }
    }

    /// Visits the index of each of the boxes that the bounds of the move meet.
    template <typename Visit>
    AVX2_CODE void sweep(std::span<const BoxRows<BoundsTree::width>> boxes, const Visit& visit) const
    {
        const Region region = wholeMove();
        for (std::size_t group = 0; group < boxes.size(); ++group) {
            for (unsigned met = metIn(boxes[group], region); met != 0; met &= met - 1) {
                visit(group * BoundsTree::width + std::countr_zero(met));
            }
        }
    }

private:
    using Boxes = BoxRows<BoundsTree::width>;

    static constexpr int mostFound = 128;
    /// With room for the last store, which writes every lane.
    using Found = std::array<std::int32_t, mostFound + BoundsTree::width>;

    /// For each set of lanes, their numbers in rising order, a byte each.
    static constexpr std::array<std::uint64_t, 256> packings = [] {
        std::array<std::uint64_t, 256> all{};
        for (unsigned lanes = 0; lanes < all.size(); ++lanes) {
            int shift = 0;
            for (unsigned rest = lanes; rest != 0; rest &= rest - 1, shift += 8) {
                all[lanes] |= static_cast<std::uint64_t>(std::countr_zero(rest)) << shift;
            }
        }
        return all;
    }();

    AVX2_CODE static __m256i load(const void* eight) { return _mm256_load_si256(static_cast<const __m256i*>(eight)); }
    AVX2_CODE static unsigned signsOf(__m256i lanes)
    {
        return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(lanes)));
    }

    /// Stores the chosen lanes side by side.
    AVX2_CODE static void pack(void* to, __m256i values, unsigned lanes)
    {
        const __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&packings[lanes])));
        _mm256_storeu_si256(static_cast<__m256i*>(to), _mm256_permutevar8x32_epi32(values, order));
    }

    AVX2_CODE __m256 unwantedIn(const Boxes& boxes) const
    {
        return _mm256_castsi256_ps(_mm256_cmpeq_epi32(load(boxes.tags.data()) & m_wanted, _mm256_setzero_si256()));
    }

    /// The box around the whole move.
    struct Region {
        __m128 low;
        __m128 high;

        AVX2_CODE bool isWithin(const Bounds& outer) const
        {
            const __m128 inside = _mm_and_ps(_mm_cmpge_ps(low, _mm256_cvtpd_ps(lanesOf(outer.min))),
                                             _mm_cmple_ps(high, _mm256_cvtpd_ps(lanesOf(outer.max))));
            return (_mm_movemask_ps(inside) & 0b111) == 0b111;
        }
        AVX2_CODE __m256 misses(const Boxes& boxes, int axis) const
        {
            return _mm256_or_ps(
                _mm256_cmp_ps(_mm256_set1_ps(high[axis]), _mm256_load_ps(boxes.rows[axis].data()), _CMP_LT_OQ),
                _mm256_cmp_ps(_mm256_set1_ps(low[axis]), _mm256_load_ps(boxes.rows[axis + 3].data()), _CMP_GT_OQ));
        }
    };

    AVX2_CODE Region wholeMove() const
    {
        return {m_low + _mm_min_ps(m_travel, _mm_setzero_ps()), m_high + _mm_max_ps(m_travel, _mm_setzero_ps())};
    }

    AVX2_CODE unsigned metIn(const Boxes& boxes, const Region& region) const
    {
        const __m256 missed = _mm256_or_ps(_mm256_or_ps(region.misses(boxes, 0), region.misses(boxes, 1)),
                                           _mm256_or_ps(region.misses(boxes, 2), unwantedIn(boxes)));
        return static_cast<unsigned>(_mm256_movemask_ps(missed)) ^ 0xFFU;
    }

    AVX2_CODE int gather(const Vicinity& vicinity, const Region& region, Found& leaves) const
    {
        int count = 0;
        for (const BoundsTree::Node& node : std::span(vicinity.nodes).first(vicinity.nodeCount)) {
            const unsigned met = metIn(node.boxes, region);
            pack(&leaves[count], load(node.children.data()), met);
            count += std::popcount(met);
        }
        return count;
    }

    /// Finds the leaves in the region and returns their number, or -1 if they are too many. Going breadth first and
    /// without branches lets the processor fetch and test several nodes at once.
    AVX2_CODE int gather(const BoundsTree::Node* nodes, const Region& region, Found& leaves) const
    {
        Found queue;
        queue[0] = BoundsTree::root;
        int queued = 1;
        int count = 0;
        for (int next = 0; next < queued; ++next) {
            const BoundsTree::Node& node = nodes[queue[next]];
            const unsigned met = metIn(node.boxes, region);
            const __m256i children = load(node.children.data());
            const unsigned isLeaf = signsOf(children);
            pack(&queue[queued], children, met & ~isLeaf);
            pack(&leaves[count], children, met & isLeaf);
            queued += std::popcount(met & ~isLeaf);
            count += std::popcount(met & isLeaf);
            if ((queued | count) >= mostFound) {
                return -1;
            }
        }
        return count;
    }

    /// The nearest child of a node comes first; the others wait in any order.
    template <typename Visit>
    AVX2_CODE void sweepInOrder(const BoundsTree::Node* nodes, const Visit& visit) const
    {
        const __m128 sign = _mm_and_ps(m_travel, _mm_set1_ps(-0.0F));
        const __m128 perUnit =
            _mm_or_ps(1.0F / _mm_max_ps(_mm_xor_ps(m_travel, sign), _mm_set1_ps(BoxProbe::leastTravel)), sign);
        const __m128 front = _mm_blendv_ps(m_high, m_low, sign) * perUnit;
        const __m128 back = _mm_blendv_ps(m_low, m_high, sign) * perUnit;
        const int falling = _mm_movemask_ps(sign);
        const auto timeAt = [&](const BoundsTree::Node& node, int axis, bool isFar) AVX2_CODE {
            const int row = axis + 3 * (((falling >> axis) & 1) ^ int{isFar});
            // Compared as integers, which is quicker and orders all that are not negative.
            return _mm256_castps_si256(_mm256_fmsub_ps(_mm256_load_ps(node.boxes.rows[row].data()),
                                                       _mm256_set1_ps(perUnit[axis]),
                                                       _mm256_set1_ps(isFar ? back[axis] : front[axis])));
        };

        std::array<std::int32_t, BoundsTree::mostPending + BoundsTree::width> pending;
        std::array<std::int32_t, BoundsTree::mostPending + BoundsTree::width> entries;
        int count = 0;
        auto limit = std::bit_cast<std::int32_t>(1.0F);
        for (std::int32_t next = BoundsTree::root;;) {
            if (next >= 0) {
                const BoundsTree::Node& node = nodes[next];
                const __m256i entry =
                    _mm256_max_epi32(_mm256_max_epi32(timeAt(node, 0, false), timeAt(node, 1, false)),
                                     _mm256_max_epi32(timeAt(node, 2, false), _mm256_setzero_si256()));
                const __m256i exit =
                    _mm256_min_epi32(_mm256_min_epi32(timeAt(node, 0, true), timeAt(node, 1, true)),
                                     _mm256_min_epi32(timeAt(node, 2, true), _mm256_set1_epi32(limit)));
                const __m256i missed = _mm256_cmpgt_epi32(entry, exit) | _mm256_castps_si256(unwantedIn(node.boxes));
                if (const unsigned met = signsOf(missed) ^ 0xFFU; met != 0) {
                    const int nearest = leastLane(entry | missed);
                    const unsigned others = met ^ (1U << nearest);
                    next = node.children[nearest];
                    pack(&pending[count], load(node.children.data()), others);
                    pack(&entries[count], entry, others);
                    count += std::popcount(others);
                    continue;
                }
            } else {
                limit = std::bit_cast<std::int32_t>(std::abs(static_cast<float>(visit(~next))));
            }
            do {
                if (--count < 0) {
                    return;
                }
            } while (entries[count] > limit);
            next = pending[count];
        }
    }

    /// The lane of the least unsigned number, ignoring its last three bits.
    AVX2_CODE static int leastLane(__m256i numbers)
    {
        const __m256i keys = (numbers & _mm256_set1_epi32(~7)) | _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
        __m128i least = _mm_min_epu32(_mm256_castsi256_si128(keys), _mm256_extracti128_si256(keys, 1));
        least = _mm_min_epu32(least, _mm_shuffle_epi32(least, 0b01001110));
        least = _mm_min_epu32(least, _mm_shuffle_epi32(least, 0b10110001));
        return _mm_cvtsi128_si32(least) & 7;
    }

    __m256i m_wanted;
    /// The padded box at the start.
    __m128 m_low;
    __m128 m_high;
    __m128 m_travel;
};

} // namespace brushwalk

#endif
