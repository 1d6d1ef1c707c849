#include "editor/formats/plans/PlanStart.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

namespace brushwalk {
namespace {

using Cell = FloorPlan::Cell;

/// At the yaws 0, 90, 180 and -90.
constexpr std::array<Cell, 4> directions{{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}};

Cell beside(Cell cell, Cell step)
{
    return {cell.column + step.column, cell.row + step.row};
}

/// For each cell: how many steps, diagonal ones too, lead to a higher one than `ground` or off the plan.
std::vector<int> clearancesOf(const FloorPlan& plan, double ground)
{
    std::vector<int> clearances(plan.heights.size(), FloorPlan::mostCellsAcross);
    const auto at = [&](Cell cell) { return plan.has(cell) ? clearances[plan.indexOf(cell)] : 0; };
    const auto count = static_cast<int>(clearances.size());
    for (const int way : {1, -1}) {
        for (int index = way > 0 ? 0 : count - 1; index >= 0 && index < count; index += way) {
            const Cell cell{index % plan.columns, index / plan.columns};
            int& own = clearances[index];
            own = plan.heights[index] > ground ? 0 : own;
            for (const Cell step : {Cell{-way, 0}, {-1, -way}, {0, -way}, {1, -way}}) {
                own = std::min(own, at(beside(cell, step)) + 1);
            }
        }
    }
    return clearances;
}

struct Region {
    Cell roomiest;
    int clearance = 0;
    std::size_t area = 0;
    bool reachesEdge = false;
};

/// Removes the region's cells from `clearances`.
Region takeRegion(const FloorPlan& plan, Cell first, std::vector<int>& clearances)
{
    Region region;
    std::deque<Cell> open;
    const auto enter = [&](Cell cell) {
        if (!plan.has(cell)) {
            region.reachesEdge = true;
        } else if (const int clearance = std::exchange(clearances[plan.indexOf(cell)], 0); clearance > 0) {
            region.roomiest = clearance > region.clearance ? cell : region.roomiest;
            region.clearance = std::max(region.clearance, clearance);
            ++region.area;
            open.push_back(cell);
        }
    };
    for (enter(first); !open.empty(); open.pop_front()) {
        for (const Cell step : directions) {
            enter(beside(open.front(), step));
        }
    }
    return region;
}

} // namespace

Cell likeliestStart(const FloorPlan& plan, int reach)
{
    // A drawing's margin is often larger than its rooms, but a hollow pillar is no room.
    constexpr std::size_t indoorWeight = 16;
    const auto rating = [&](const Region& region) {
        return std::pair(region.clearance > reach, region.area * (region.reachesEdge ? 1 : indoorWeight));
    };
    std::vector<int> clearances = clearancesOf(plan, std::ranges::min(plan.heights));
    Region best;
    for (int row = 0; row < plan.rows; ++row) {
        for (int column = 0; column < plan.columns; ++column) {
            if (clearances[plan.indexOf({column, row})] > 0) {
                best = std::ranges::max(best, takeRegion(plan, {column, row}, clearances), {}, rating);
            }
        }
    }
    return best.roomiest;
}

bool hasRoomAround(const FloorPlan& plan, Cell cell, int reach)
{
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            if (const Cell near = beside(cell, {column, row});
                plan.has(near) && plan.heightAt(near) > plan.heightAt(cell)) {
                return false;
            }
        }
    }
    return true;
}

double yawOfLongestView(const FloorPlan& plan, Cell cell)
{
    const auto viewAlong = [&](Cell step) {
        int length = 0;
        for (Cell next = cell; plan.has(next) && plan.heightAt(next) <= plan.heightAt(cell);
             next = beside(next, step)) {
            ++length;
        }
        return length;
    };
    constexpr std::array<double, 4> yaws{0, 90, 180, -90};
    return yaws.at(std::ranges::max_element(directions, {}, viewAlong) - directions.begin());
}

} // namespace brushwalk
