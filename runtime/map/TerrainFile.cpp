#include "runtime/map/TerrainFile.h"

#include "runtime/base/JsonWriter.h"

#include <algorithm>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 9> terrainKeys{"origin",         "across",  "along", "first", "cells",
                                                      "secondMaterial", "heights", "holes", "blend"};

LatticePoint readPair(const JsonValue& list, int lowest, int highest)
{
    const std::vector<JsonValue> parts = list.elements();
    if (parts.size() != 2) {
        list.mustBe("two whole numbers");
    }
    return {parts[0].integer(lowest, highest), parts[1].integer(lowest, highest)};
}

template <typename Value, typename Read>
void readRows(const JsonValue& list, int width, std::vector<Value>& values, const Read& read)
{
    const std::vector<JsonValue> rows = list.elements();
    const std::string shape = std::to_string(values.size() / width) + " rows of " + std::to_string(width) + " numbers";
    if (rows.size() * width != values.size()) {
        list.mustBe(shape);
    }
    auto next = values.begin();
    for (const JsonValue& row : rows) {
        const std::vector<JsonValue> numbers = row.elements();
        if (std::ssize(numbers) != width) {
            row.mustBe(shape);
        }
        next = std::ranges::transform(numbers, next, [&](const JsonValue& each) {
                   return static_cast<Value>(read(each));
               }).out;
    }
}

template <typename Value>
std::string writeRows(const std::vector<Value>& values, int width, int depth)
{
    std::vector<std::string> rows;
    for (std::size_t start = 0; start < values.size(); start += width) {
        rows.push_back(jsonArray(std::span(values).subspan(start, width)));
    }
    return jsonLines(rows, depth);
}

} // namespace

TerrainTile readTerrainTile(const JsonValue& object)
{
    object.allowOnly(terrainKeys);
    TerrainTile tile({object.require("origin").vec3(), object.require("across").vec2(), object.require("along").vec2()},
                     readPair(object.require("first"), -TerrainTile::furthestCell, TerrainTile::furthestCell),
                     readPair(object.require("cells"), 1, TerrainTile::mostCells));
    readRows(object.require("heights"), tile.cells.x + 3, tile.heights,
             [](const JsonValue& each) { return each.number(-2 * worldLimit, 2 * worldLimit); });
    if (const auto holes = object.find("holes")) {
        readRows(*holes, tile.cells.x, tile.holes, [](const JsonValue& each) { return each.integer(0, 1); });
    }
    if (const auto blend = object.find("blend")) {
        readRows(*blend, tile.cells.x + 1, tile.blend, [](const JsonValue& each) { return each.integer(0, 255); });
    }
    if (const auto second = object.find("secondMaterial")) {
        tile.secondMaterial = second->string();
    }
    if (!tile.isSound()) {
        object.fail("a terrain's cells must be at least 1 unit wide, and lie within 65536 units of the origin");
    }
    return tile;
}

std::string writeTerrainTile(const TerrainTile& tile, int depth)
{
    JsonObject object;
    object.add("origin", tile.lattice.origin).add("across", tile.lattice.across).add("along", tile.lattice.along);
    object.add("first", Vec2(tile.first)).add("cells", Vec2(tile.cells));
    if (!tile.secondMaterial.empty()) {
        object.add("secondMaterial", tile.secondMaterial);
    }
    object.addRaw("heights", writeRows(tile.heights, tile.cells.x + 3, depth));
    if (std::ranges::max(tile.holes) > 0) {
        object.addRaw("holes", writeRows(tile.holes, tile.cells.x, depth));
    }
    if (std::ranges::max(tile.blend) > 0) {
        object.addRaw("blend", writeRows(tile.blend, tile.cells.x + 1, depth));
    }
    return object.text();
}

} // namespace brushwalk
