#include "editor/document/DrawOrderEdits.h"

#include "runtime/map/DrawOrder.h"

namespace brushwalk {

void inheritDrawOrder(const Document& document, std::span<const Brush> sources, Brush& brush)
{
    std::optional<DrawOrder> latestUnder;
    std::optional<DrawOrder> earliestOver;
    for (const ObjectIndex::Entry& entry : document.index().near(brush.shape.solid()->bounds())) {
        const Brush* const other = document.map().brush(entry.id);
        if (other == nullptr || other->isDerived() || other->shape.solid() == nullptr || other->id == brush.id ||
            std::ranges::count(sources, other->id, &Brush::id) > 0 || !haveFlushFaces(brush, *other)) {
            continue;
        }
        const DrawOrder order = drawOrderOf(*other);
        for (const Brush& source : sources) {
            if (!haveFlushFaces(source, *other)) {
                continue;
            }
            if (order < drawOrderOf(source)) {
                latestUnder = std::max(latestUnder.value_or(order), order);
            } else {
                earliestOver = std::min(earliestOver.value_or(order), order);
            }
        }
    }
    std::vector<double> places;
    std::ranges::transform(sources, std::back_inserter(places),
                           [](const Brush& source) { return drawOrderOf(source).place; });
    if (latestUnder || earliestOver) {
        const double low = latestUnder ? latestUnder->place : earliestOver->place - 1;
        places.push_back((low + (earliestOver ? earliestOver->place : low + 1)) / 2);
    }
    const auto fitting = std::ranges::find_if(places, [&](double place) {
        const DrawOrder order{place, brush.id};
        return (!latestUnder || *latestUnder < order) && (!earliestOver || order < *earliestOver);
    });
    setDrawOrder(brush, fitting != places.end() ? *fitting : places.front());
}

void copyDrawOrder(const Objects<Brush>& originals, std::span<Brush> copies)
{
    std::map<double, double> copyPlaces;
    std::set<double> stated;
    auto copy = copies.begin();
    for (const auto& [id, original] : originals) {
        copyPlaces.emplace_hint(copyPlaces.end(), static_cast<double>(id), static_cast<double>((copy++)->id));
        stated.insert(drawOrderOf(*original).place);
    }
    std::erase_if(stated, [&](double place) { return copyPlaces.contains(place); });
    // A draw order between two originals' ids must fall between their copies' ids, which may differ by only 1.
    std::map<double, double> between;
    for (const double place : stated) {
        const auto next = copyPlaces.upper_bound(place);
        const double base = next == copyPlaces.begin() ? next->second - 1 : std::prev(next)->second;
        between.emplace(place, base + static_cast<double>(between.size() + 1) / static_cast<double>(stated.size() + 1));
    }
    copyPlaces.merge(between);
    copy = copies.begin();
    for (const auto& [id, original] : originals) {
        setDrawOrder(*copy++, copyPlaces.at(drawOrderOf(*original).place));
    }
}

} // namespace brushwalk
