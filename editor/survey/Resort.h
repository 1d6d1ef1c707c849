#pragma once

#include <algorithm>
#include <vector>

namespace brushwalk::surveying {

/// A stable sort that is quick for a list that was in order, and has since been added to.
template <typename Item, typename Projection>
void resort(std::vector<Item>& items, const Projection& rankOf)
{
    const auto rest = std::ranges::is_sorted_until(items, {}, rankOf);
    std::ranges::stable_sort(rest, items.end(), {}, rankOf);
    std::ranges::inplace_merge(items, rest, {}, rankOf);
}

} // namespace brushwalk::surveying
