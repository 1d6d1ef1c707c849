#include "runtime/map/PatchSurface.h"

#include <algorithm>
#include <cmath>

namespace brushwalk {
namespace {

/// Units between the curve and its chords. Changing it moves what the player hits.
constexpr double mostSag = 1;
constexpr double mostSteps = 8;
constexpr double leastArea = 1e-3;

using Rows = std::vector<std::vector<Patch::ControlPoint>>;

bool isGrid(const Rows& rows)
{
    const auto isOdd = [](std::size_t count) { return count >= 3 && count % 2 == 1; };
    return isOdd(rows.size()) && std::ranges::all_of(rows, [&](const std::vector<Patch::ControlPoint>& row) {
               return isOdd(row.size()) && row.size() == rows[0].size() &&
                      std::ranges::all_of(row,
                                          [](const auto& each) { return Bounds::world().contains(each.position); });
           });
}

/// Cuts each row's quadratic pieces into chords, and returns the columns that result.
Rows dividedAndTransposed(const Rows& rows)
{
    Rows columns;
    for (std::size_t first = 0; first + 2 < rows[0].size(); first += 2) {
        double sag = 0;
        for (const std::vector<Patch::ControlPoint>& row : rows) {
            sag = std::max(
                sag, glm::length(row[first].position - 2.0 * row[first + 1].position + row[first + 2].position) / 4);
        }
        const int steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(sag / mostSag)), 1.0, mostSteps));
        for (int step = first == 0 ? 0 : 1; step <= steps; ++step) {
            const double part = static_cast<double>(step) / steps;
            // As differences, so that a coordinate which the three points share stays exact.
            const auto blend = [part](const auto& a, const auto& b, const auto& c) {
                return part == 1 ? c : a + (b - a) * (2 * part * (1 - part)) + (c - a) * (part * part);
            };
            std::vector<Patch::ControlPoint>& column = columns.emplace_back();
            for (const std::vector<Patch::ControlPoint>& row : rows) {
                column.push_back({blend(row[first].position, row[first + 1].position, row[first + 2].position),
                                  blend(row[first].uv, row[first + 1].uv, row[first + 2].uv)});
            }
        }
    }
    return columns;
}

} // namespace

PatchSurface::PatchSurface(const Patch& patch)
{
    if (const std::optional<TerrainTile>& tile = patch.terrain) {
        columns = tile->cells.x + 1;
        forEachPoint({0, 0}, tile->cells, [&](const LatticePoint& point) {
            vertices.push_back({tile->positionOf(point), tile->normalAt(point), {}, Vec2(point) / Vec2(tile->cells)});
        });
        for (const auto& [a, b, c] : tile->triangles()) {
            triangles.push_back({tile->indexOf(a), tile->indexOf(b), tile->indexOf(c)});
        }
        bounds = tile->bounds();
        return;
    }
    if (!isGrid(patch.rows)) {
        return;
    }
    const Rows grid = dividedAndTransposed(dividedAndTransposed(patch.rows));
    columns = grid[0].size();
    for (std::size_t row = 0; row < grid.size(); ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const Patch::ControlPoint& point = grid[row][column];
            vertices.push_back(
                {point.position, Vec3{0}, point.uv, Vec2(column, row) / Vec2(columns - 1, grid.size() - 1)});
            bounds.include(point.position);
        }
    }
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        const Vec3 twiceArea =
            glm::cross(vertices[b].position - vertices[a].position, vertices[c].position - vertices[a].position);
        if (glm::length(twiceArea) > 2 * leastArea) {
            triangles.push_back(
                {static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(c)});
            for (const std::size_t corner : {a, b, c}) {
                vertices[corner].normal += glm::normalize(twiceArea);
            }
        }
    };
    for (std::size_t corner = 0; corner + columns < vertices.size(); ++corner) {
        if (corner % columns + 1 < columns) {
            add(corner, corner + columns, corner + 1);
            add(corner + 1, corner + columns, corner + columns + 1);
        }
    }
    for (Vertex& vertex : vertices) {
        vertex.normal = glm::length(vertex.normal) > 1e-9 ? glm::normalize(vertex.normal) : worldUp;
    }
}

} // namespace brushwalk
