#include "runtime/collision/Branch.h"

namespace brushwalk {
namespace {

using Corner = FloatBox::Corner;

constexpr int binCount = 16;

Corner centerOf(const Branch& leaf)
{
    return leaf.box.min + leaf.box.max;
}

struct Bin {
    FloatBox box;
    float count = 0;

    void add(const FloatBox& other, float others)
    {
        box.include(other);
        count += others;
    }
    float cost() const { return box.surface() * count; }
};

} // namespace

Bunch::Bunch(std::span<Branch> members) : leaves(members)
{
    FloatBox all;
    FloatBox middles;
    for (const Branch& leaf : members) {
        all.include(leaf.box);
        middles.include({centerOf(leaf), centerOf(leaf)});
    }
    box = all;
    centers = middles;
}

Bunch Bunch::splitAtMedian()
{
    const Corner size = centers.max - centers.min;
    const int axis = dominantAxis({size[0], size[1], size[2]});
    const std::span<Branch> all = leaves;
    const std::size_t half = all.size() / 2;
    std::ranges::nth_element(all, all.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Branch& leaf) { return centerOf(leaf)[axis]; });
    *this = Bunch(all.first(half));
    return Bunch(all.subspan(half));
}

/// The surface area heuristic, over a few bins on each axis.
Bunch Bunch::splitBySurface()
{
    const int used = leaves.size() < 4 * std::size_t{binCount} ? binCount / 2 : binCount;
    const Corner origin = centers.min;
    const Corner binsPerUnit = Corner(static_cast<float>(used)) / (centers.max - origin + Corner(1e-3F));
    const Corner lastBin(static_cast<float>(used - 1));
    const auto binsOf = [&](const Branch& leaf) {
        // Even a box that is not a number lands in a bin.
        const Corner place = (centerOf(leaf) - origin) * binsPerUnit;
        return greater(lesser(place, lastBin), Corner(0.0F)).truncated();
    };
    std::array<std::array<Bin, binCount>, 3> bins;
    for (const Branch& leaf : leaves) {
        const Float4::Integers places = binsOf(leaf);
        bins[0][places[0]].add(leaf.box, 1);
        bins[1][places[1]].add(leaf.box, 1);
        bins[2][places[2]].add(leaf.box, 1);
    }

    float bestCost = std::numeric_limits<float>::infinity();
    int bestAxis = -1;
    int bestBin = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<float, binCount> costFrom;
        Bin after;
        for (int bin = used - 1; bin > 0; --bin) {
            after.add(bins[axis][bin].box, bins[axis][bin].count);
            costFrom[bin] = after.count > 0 ? after.cost() : std::numeric_limits<float>::infinity();
        }
        Bin before;
        for (int bin = 1; bin < used; ++bin) {
            before.add(bins[axis][bin - 1].box, bins[axis][bin - 1].count);
            if (const float cost = before.cost() + costFrom[bin]; cost < bestCost && before.count > 0) {
                bestCost = cost;
                bestAxis = axis;
                bestBin = bin;
            }
        }
    }
    if (bestAxis < 0) {
        return splitAtMedian();
    }
    // Always swapping is quicker than a branch that is often mispredicted.
    const std::span<Branch> all = leaves;
    std::size_t first = 0;
    for (Branch& leaf : all) {
        const std::size_t isFirst = binsOf(leaf)[bestAxis] < bestBin ? 1 : 0;
        std::swap(leaf, all[first]);
        first += isFirst;
    }
    *this = Bunch(all.first(first));
    return Bunch(all.subspan(first));
}

} // namespace brushwalk
