#include "runtime/map/Merging.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace brushwalk {
namespace {

/// Objects of a higher rank were added after `prepareForMerging`.
constexpr std::int64_t lastStoredRank = std::int64_t{1} << 40;
/// Room for the ids of a copy that was not prepared.
constexpr Id shortestSkip = 10'000;
/// Two people who add a hundred objects each then clash once in 5,000 times.
constexpr Id longestSkip = 1'000'000;

bool isAdded(const Identity* object)
{
    return object->rank > lastStoredRank;
}

/// In turn, each stored object cuts the cell that holds its centre in two, across its own thinnest axis, and stands for
/// the upper half. Walls thus part rooms, and no two cells have the same object. Returns that of the cell which holds
/// the point, or `end` for the one cell that has none.
template <typename Iterator, typename Locate>
Iterator slotOf(const Vec3& point, Iterator begin, Iterator end, const Locate& boundsOf)
{
    Iterator slot = end;
    Bounds cell = Bounds::world();
    for (Iterator stored = begin; stored != end; ++stored) {
        const std::optional<Bounds> bounds = boundsOf(**stored);
        // A centre on a cut belongs to the upper half alone.
        if (!bounds || !cell.contains(bounds->center()) || glm::any(glm::equal(bounds->center(), cell.max))) {
            continue;
        }
        const int axis = dominantAxis(largestComponent(bounds->size()) - bounds->size());
        const double cut = bounds->center()[axis];
        if (point[axis] < cut) {
            cell.max[axis] = cut;
        } else if (cut > cell.min[axis]) {
            cell.min[axis] = cut;
            slot = stored;
        }
    }
    return slot;
}

/// The added objects that may move go together before one stored object, which leaves every stored line as it is. The
/// first of them chooses the place: the fewer places one person writes to, the fewer another can meet.
template <typename Object, typename Locate, typename MayMove>
void placeAdded(std::vector<const Object*>& objects, const Locate& boundsOf, const MayMove& mayMove)
{
    const auto added = std::ranges::find_if(objects, isAdded);
    const auto staying = std::stable_partition(added, objects.end(), mayMove);
    for (auto first = added; first != staying; ++first) {
        if (const std::optional<Bounds> bounds = boundsOf(**first)) {
            std::rotate(slotOf(bounds->center(), objects.begin(), added, boundsOf), added, staying);
            return;
        }
    }
}

} // namespace

void prepareForMerging(Map& map)
{
    const Identity next = map.newIdentity();
    if (isAdded(&next) || next.id > maxId - longestSkip) {
        return;
    }
    std::random_device chance;
    map.skipIdentitiesTo({next.id + std::uniform_int_distribution(shortestSkip, longestSkip)(chance), lastStoredRank});
}

void orderForMerging(std::vector<const Brush*>& brushes)
{
    const auto boundsOf = [](const Brush& brush) {
        return brush.shape.solid() != nullptr ? std::optional(brush.shape.solid()->bounds()) : std::nullopt;
    };
    placeAdded(brushes, boundsOf, [](const Brush* /*brush*/) { return true; });
}

void orderForMerging(std::vector<const Entity*>& entities, const Map& map)
{
    const auto boundsOf = [&](const Entity& entity) {
        const Bounds held = map.boundsOfMembers(entity.id);
        return held.isNone() ? map.markerBounds(entity) : std::optional(held);
    };
    // Other entities keep their order, which decides the first spawn, what fires first and the fingerprint.
    placeAdded(entities, boundsOf, [](const Entity* entity) { return entity->isGroup(); });
}

} // namespace brushwalk
