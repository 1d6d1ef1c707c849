#include "editor/survey/Coverage.h"

#include "editor/survey/ReachabilityGraph.h"
#include "runtime/parts/games/StockKeys.h"

namespace brushwalk {
namespace {

/// Around what was reached and what was meant to be. Floor beyond it, such as the bed of a sea, is scenery.
Bounds playgroundOf(const surveying::SurveyWorld& level, std::span<const FloorPatch> floor)
{
    Bounds bounds = Bounds::none();
    for (const FloorPatch& patch : floor) {
        bounds.include(patch.access != Access::NotReached ? surveying::boundsAround(patch.polygon) : Bounds::none());
    }
    for (const Part& part : level.entityGraph().parts()) {
        bounds.include(part.kind == Part::Kind::Goal || part.kind == Part::Kind::Item ? part.drawn : Bounds::none());
    }
    return bounds.isNone() ? Bounds::world() : bounds.grown(Vec3{32, 16, 32} * level.cell);
}

void addMissedFloor(const surveying::SurveyWorld& level, std::span<const FloorPatch> floor, SurveyCoverage& coverage)
{
    constexpr double leastCells = 32;
    constexpr std::size_t mostListed = 10;
    std::vector<Polygon> missed;
    const Bounds playground = playgroundOf(level, floor);
    for (const FloorPatch& patch : floor) {
        if (!playground.contains(averageOf(patch.polygon))) {
            continue;
        }
        coverage.floorArea += planArea(patch.polygon);
        if (patch.access == Access::NotReached) {
            missed.push_back(patch.polygon);
        }
    }
    const std::vector<Stretch> stretches = stretchesOf(missed, level.player().stepHeight);
    for (const Stretch& stretch : std::span(stretches).first(std::min(stretches.size(), mostListed))) {
        if (stretch.area >= leastCells * level.cell * level.cell) {
            coverage.missed.push_back({noId, stretch.position, grouped(stretch.area) + " square units of floor"});
        }
    }
}

} // namespace

std::string grouped(double number)
{
    std::string digits = std::to_string(std::llround(number));
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) {
        digits.insert(place, ",");
    }
    return digits;
}

SurveyCoverage coverageOf(const surveying::ReachabilityGraph& reachability, std::span<const FloorPatch> floor)
{
    const surveying::SurveyWorld& level = *reachability.level;
    std::vector<const Part*> firedGoals;
    for (const Part& part : level.entityGraph().parts()) {
        if (part.kind == Part::Kind::Goal && part.actsFromAfar) {
            firedGoals.push_back(&part);
        }
    }
    std::set<Id> worked;
    for (const surveying::Node& node : reachability.graph.nodes()) {
        worked.insert(node.worked.begin(), node.worked.end());
        // A goal that is fired is not touched itself.
        for (const Part* goal : firedGoals) {
            if (surveying::Latches::isTouchedGoal((*node.situation)[level.latches.latchOf(*goal)])) {
                worked.insert(goal->id);
            }
        }
    }
    SurveyCoverage coverage;
    std::vector<SurveyCoverage::Missed> items;
    for (const auto& [id, entity] : level.map.entities()) {
        const Part* const part = level.entityGraph().partOf(id);
        const bool isTouched = worked.contains(id) ||
                               (part != nullptr && !reachability.roots.empty() &&
                                std::ranges::any_of(reachability.roots, [&](const auto& root) {
                                    const int latch = level.latches.latchOf(*part);
                                    return latch != surveying::Latches::noLatch && (*root.second.situation)[latch] != 0;
                                }));
        if (part != nullptr && part->kind == Part::Kind::Goal && !isTouched) {
            coverage.missed.push_back({id, part->drawn.center(), level.nameOf(id)});
        }
        // Imported weapons and health are not picked up here, so being beside one counts.
        const bool isLeftLying = StockKeys(level.game, *entity).is(Stock::Pickup) && !level.map.isOmitted(*entity);
        if (isLeftLying || (part != nullptr && part->kind == Part::Kind::Item)) {
            const Vec3 reach{1.5 * level.cell, level.player().box().size().y + level.player().jumpHeight,
                             1.5 * level.cell};
            const bool isReached =
                isTouched || (isLeftLying &&
                              !reachability.index.within({entity->origin() - reach, entity->origin() + reach}).empty());
            ++coverage.itemCount;
            coverage.itemsReached += isReached ? 1 : 0;
            if (!isReached) {
                items.push_back({id, entity->origin(), level.nameOf(id)});
            }
        }
    }
    std::ranges::move(items, std::back_inserter(coverage.missed));
    addMissedFloor(level, floor, coverage);
    return coverage;
}

} // namespace brushwalk
