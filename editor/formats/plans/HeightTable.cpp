#include "editor/formats/plans/FloorPlan.h"
#include "editor/formats/plans/Spreadsheet.h"
#include "runtime/geometry/Tolerances.h"
#include "runtime/map/Text.h"

#include <algorithm>
#include <ranges>

namespace brushwalk {
namespace {

/// The letter of a start or a goal; 0 for any other cell.
char32_t markIn(const std::string& cell)
{
    return cell.size() == 1 && std::string_view("SsGg").contains(cell.front()) ? cell.front() : 0;
}

bool isWords(const std::string& cell)
{
    return !cell.empty() && markIn(cell) == 0 && !looksLikeNumber(cell);
}

bool isBlankRow(const SheetRow& row)
{
    return std::ranges::all_of(row.cells, &std::string::empty);
}

/// Words and no number: a title, the names of the columns, or a note.
bool isCaption(const SheetRow& row)
{
    return std::ranges::any_of(row.cells, isWords) && std::ranges::none_of(row.cells, looksLikeNumber);
}

/// As a spreadsheet names it: A to Z, then AA.
std::string columnName(std::size_t index)
{
    return (index >= 26 ? columnName(index / 26 - 1) : "") + static_cast<char>('A' + index % 26);
}

/// Whether the first column only counts the rows, from `base`.
bool countsRows(std::span<const SheetRow> rows, std::size_t base)
{
    return rows.size() > 1 && std::ranges::all_of(rows, [&](const SheetRow& row) {
               return row.cells.front() == std::to_string(base + static_cast<std::size_t>(&row - rows.data()));
           });
}

/// Whether the first row and the first column only count the others, from 0 or 1, around an empty corner.
bool isNumbered(std::span<const SheetRow> rows)
{
    const std::vector<std::string>& top = rows.front().cells;
    if (top.size() < 3 || !top.front().empty()) {
        return false;
    }
    const std::size_t base = top[1] == "0" ? 0 : 1;
    return countsRows(rows.subspan(1), base) &&
           std::ranges::all_of(std::views::iota(std::size_t{1}, top.size()),
                               [&](std::size_t index) { return top[index] == std::to_string(index - 1 + base); });
}

bool isLabelled(std::span<const SheetRow> rows)
{
    return rows.size() > 1 &&
           std::ranges::all_of(rows, [](const SheetRow& row) { return isBlankRow(row) || isWords(row.cells.front()); });
}

/// The first column of the plan, and the one after its last. Empty ones and labels at the left are no part of it.
std::pair<std::size_t, std::size_t> columnsOf(std::span<const SheetRow> rows, bool hasLabels)
{
    std::size_t first = std::string::npos;
    std::size_t end = 0;
    for (const SheetRow& row : rows) {
        for (std::size_t column = hasLabels ? 1 : 0; column < row.cells.size(); ++column) {
            if (!row.cells[column].empty()) {
                first = std::min(first, column);
                end = std::max(end, column + 1);
            }
        }
    }
    return {std::min(first, end), end};
}

} // namespace

FloorPlan parseHeightTable(std::string_view text)
{
    const Spreadsheet sheet(text);
    std::span<const SheetRow> rows = sheet.rows;
    std::vector<Problem> warnings;
    const auto isOutside = [&](const SheetRow& row) {
        if (isCaption(row)) {
            warnings.push_back({.line = row.line,
                                .what = "the row with " + inQuotes(*std::ranges::find_if(row.cells, isWords)) +
                                        " has no heights, and is skipped"});
        }
        return isBlankRow(row) || isCaption(row);
    };
    bool isUnderEmptyCorner = false;
    while (!rows.empty() && isOutside(rows.front())) {
        isUnderEmptyCorner = isBlankRow(rows.front()) ? isUnderEmptyCorner : rows.front().cells.front().empty();
        rows = rows.subspan(1);
    }
    while (!rows.empty() && isOutside(rows.back())) {
        rows = rows.first(rows.size() - 1);
    }
    if (rows.empty()) {
        throw ReadFailure(0, "holds no heights; a floor plan has a number for each cell, with 0 or nothing for floor");
    }

    bool hasLabels = true;
    if (isNumbered(rows)) {
        warnings.push_back(
            {.line = rows.front().line, .what = "the first row and column only number the cells, and are skipped"});
        rows = rows.subspan(1);
    } else if (isUnderEmptyCorner && (countsRows(rows, 0) || countsRows(rows, 1))) {
        warnings.push_back(
            {.line = rows.front().line, .what = "the first column only numbers the rows, and is skipped"});
    } else if (isLabelled(rows)) {
        warnings.push_back({.line = rows.front().line,
                            .what = "column A, with " + inQuotes(rows.front().cells.front()) +
                                    ", was taken for labels and is skipped; for a wall, write its height"});
    } else {
        hasLabels = false;
    }
    const auto [first, end] = columnsOf(rows, hasLabels);
    FloorPlan plan(FloorPlan::Kind::Table, end - first, rows.size());
    plan.warnings = std::move(warnings);
    for (int index = 0; index < plan.rows; ++index) {
        const SheetRow& row = rows[index];
        for (std::size_t column = first; column < std::min(end, row.cells.size()); ++column) {
            const std::string& given = row.cells[column];
            const FloorPlan::Cell cell{static_cast<int>(column - first), index};
            if (given.empty() || plan.mark(markIn(given), cell)) {
                continue;
            }
            const std::optional<double> height = sheet.numberIn(given, row.line);
            if (!height || *height < 0 || *height > worldLimit) {
                throw ReadFailure(row.line, "column " + columnName(column) + " has " + inQuotes(given) +
                                                ", which is not a height from 0 to " + readable(worldLimit) +
                                                ", an S for the start or a G for a goal");
            }
            plan.heights[plan.indexOf(cell)] = *height;
        }
    }
    return plan;
}

} // namespace brushwalk
