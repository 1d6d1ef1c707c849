#pragma once

#include "runtime/base/Problem.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace brushwalk {

/// A level seen from above, as a grid of walls in no unit yet.
struct FloorPlan {
    enum class Kind : std::uint8_t { Table, Maze, Image };
    struct Cell {
        int column = 0;
        int row = 0;
    };

    static constexpr int mostCellsAcross = 4096;

    /// All floor. Throws ReadFailure when it is too large.
    FloorPlan(Kind ofKind, std::size_t columnCount, std::size_t rowCount);

    Kind kind;
    int columns;
    int rows;
    /// Row by row; 0 is open floor. A table has its own numbers, and the others run up to 1.
    std::vector<double> heights;
    std::vector<Cell> starts;
    std::vector<Cell> goals;
    /// Their `file` is left empty.
    std::vector<Problem> warnings;

    bool has(Cell cell) const { return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows; }
    std::size_t indexOf(Cell cell) const { return static_cast<std::size_t>(cell.row) * columns + cell.column; }
    double heightAt(Cell cell) const { return heights[indexOf(cell)]; }
    double tallest() const;
    /// Notes a start or a goal, and is false for a letter that stands for neither.
    bool mark(char32_t letter, Cell cell);
    /// The lowest cells become the tallest.
    FloorPlan inverted() const;
};

/// A `.csv`, a `.txt` or a `.png`.
Result<FloorPlan> readFloorPlan(const std::filesystem::path& path);

// Each of these throws ReadFailure.

FloorPlan parseHeightTable(std::string_view text);
FloorPlan parseTextMaze(std::string_view text);
FloorPlan decodePlanImage(std::string_view bytes);

} // namespace brushwalk
