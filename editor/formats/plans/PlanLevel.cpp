#include "editor/formats/plans/PlanLevel.h"

#include "editor/formats/plans/PlanStart.h"
#include "runtime/base/Paths.h"
#include "runtime/map/Affine.h"
#include "runtime/map/Text.h"

#include <bit>
#include <ranges>

namespace brushwalk {
namespace {

using Cell = FloorPlan::Cell;

constexpr double floorThickness = 16;
constexpr double roomyCell = 128;
constexpr double storey = 256;
/// No level's tallest wall is this few units high, so such numbers are taken to count blocks.
constexpr double mostBlocks = 16;
constexpr std::size_t mostWalls = 250000;

struct Block {
    Cell first;
    /// Just past its last column and row.
    Cell end;
};

/// Rectangles of one height that cover every wall once. Each is as long as it can be, and then as deep.
std::vector<Block> mergedWalls(const FloorPlan& plan, const Progress& progress)
{
    std::vector<Block> blocks;
    std::vector<bool> taken(plan.heights.size());
    const auto grow = [&](Cell first) {
        const auto joins = [&](Cell cell) {
            return plan.has(cell) && !taken[plan.indexOf(cell)] && plan.heightAt(cell) == plan.heightAt(first);
        };
        Cell end{first.column, first.row};
        while (joins({end.column, first.row})) {
            ++end.column;
        }
        const auto columns = std::views::iota(first.column, end.column);
        while (std::ranges::all_of(columns, [&](int column) { return joins({column, end.row}); })) {
            std::ranges::for_each(columns, [&](int column) { taken[plan.indexOf({column, end.row})] = true; });
            ++end.row;
        }
        return Block{first, end};
    };
    for (int row = 0; row < plan.rows; ++row) {
        progress.pass(shareOf(row, plan.rows));
        for (int column = 0; column < plan.columns; ++column) {
            if (plan.heightAt({column, row}) > 0 && !taken[plan.indexOf({column, row})]) {
                blocks.push_back(grow({column, row}));
            }
        }
        if (blocks.size() > mostWalls) {
            throw ReadFailure(0, "would make more than " + std::to_string(mostWalls) +
                                     " walls; use a smaller plan, or one with fewer heights or greys");
        }
    }
    return blocks;
}

bool countsBlocks(const FloorPlan& plan)
{
    return plan.kind == FloorPlan::Kind::Table && plan.tallest() > 1 && plan.tallest() <= mostBlocks;
}

void checkSize(const FloorPlan& plan, double cellSize, double height)
{
    if (const bool isSound = cellSize >= leastPlanLength && height >= leastPlanLength && height <= worldLimit;
        !isSound) {
        throw ReadFailure(0, "the cell size and the height must be from 1 to " + readable(worldLimit) + " units");
    }
    if (const int across = std::max(plan.columns, plan.rows); across * cellSize > worldLimit) {
        throw ReadFailure(0, std::to_string(across) + " cells of " + readable(cellSize) +
                                 " units do not fit in the world; use a cell size of at most " +
                                 readable(std::floor(worldLimit / across)));
    }
}

LoadedMap build(const FloorPlan& plan, double cellSize, double height, const Progress& progress)
{
    checkSize(plan, cellSize, height);
    LoadedMap loaded{.warnings = plan.warnings};
    Map& map = loaded.map;
    MapChange objects;
    const double tallest = plan.tallest();
    const auto topOf = [&](Cell cell) {
        // A wall must keep some volume, however low it is beside the tallest.
        constexpr double lowest = 0.5;
        return plan.heightAt(cell) > 0 ? std::max(tidy(plan.heightAt(cell) / tallest * height), lowest) : 0;
    };
    const auto cornerOf = [&](Cell cell, double y) { return tidy({cell.column * cellSize, y, cell.row * cellSize}); };
    const auto feetIn = [&](Cell cell) { return cornerOf(cell, topOf(cell)) + Vec3{cellSize / 2, 0, cellSize / 2}; };

    const Bounds floor{cornerOf({}, -floorThickness), cornerOf({plan.columns, plan.rows}, 0)};
    objects.put(Brush{map.newIdentity(), noId, BrushShape::box(floor, "floor")});
    const std::vector<Block> walls = mergedWalls(plan, progress.stage(0, 0.1));
    for (std::size_t index = 0; index < walls.size(); ++index) {
        progress.pass(0.1 + 0.8 * shareOf(index, walls.size()));
        const auto [first, end] = walls[index];
        objects.put(
            Brush{map.newIdentity(), noId, BrushShape::box({cornerOf(first, 0), cornerOf(end, topOf(first))}, "wall")});
    }

    const double playerWidth = map.player().box().size().x;
    const auto reach = static_cast<int>(std::ceil((playerWidth / cellSize - 1) / 2));
    const std::vector<Cell> starts = plan.starts.empty() ? std::vector{likeliestStart(plan, reach)} : plan.starts;
    for (const Cell& cell : starts) {
        const std::string name =
            &cell == starts.data() ? "start" : "start " + std::to_string(&cell - starts.data() + 1);
        objects.put(Entity{map.newIdentity(), "spawn", name, feetIn(cell), yawOfLongestView(plan, cell)});
    }
    for (const Cell& cell : plan.goals) {
        const std::string name = "goal " + std::to_string(&cell - plan.goals.data() + 1);
        objects.put(Entity{map.newIdentity(), "goal", name, feetIn(cell) + worldUp * (map.player().eyeHeight / 2)});
    }
    if (!hasRoomAround(plan, starts.front(), reach)) {
        loaded.warnings.push_back({.what = "the player is " + readable(playerWidth) +
                                           " units wide, and has no room at the start; use a larger cell size"});
    }
    map.apply(objects);
    return loaded;
}

} // namespace

double usualCellSize(const FloorPlan& plan)
{
    // A drawing has many pixels to a corridor, so it is sized as a whole.
    const double widest = plan.kind == FloorPlan::Kind::Image ? 8192 : worldLimit;
    const auto fitting = static_cast<unsigned>(widest / std::max(plan.columns, plan.rows));
    return std::min<double>(roomyCell, std::bit_floor(fitting));
}

double usualHeight(const FloorPlan& plan)
{
    const double tallest = plan.tallest();
    if (plan.kind != FloorPlan::Kind::Table || tallest <= 1) {
        return storey;
    }
    return countsBlocks(plan) ? tallest * roomyCell : tallest;
}

Result<LoadedMap> levelFromPlan(const FloorPlan& plan, const PlanOptions& options, const std::filesystem::path& file,
                                const Progress& progress)
{
    const double cellSize = options.cellSize.value_or(usualCellSize(plan));
    const double height = options.height.value_or(usualHeight(plan));
    return readingFile(file.string(), [&] {
        LoadedMap loaded = options.inverted ? build(plan.inverted(), cellSize, height, progress)
                                            : build(plan, cellSize, height, progress);
        if (!options.height && countsBlocks(plan)) {
            loaded.warnings.push_back({.what = "no height is above " + readable(mostBlocks) +
                                               ", so they were read as blocks of " + readable(roomyCell) +
                                               " units; for units, give --height " + readable(plan.tallest())});
        }
        for (Problem& warning : loaded.warnings) {
            warning.file = file.string();
        }
        loaded.map.folder = folderOf(file);
        return loaded;
    });
}

} // namespace brushwalk
