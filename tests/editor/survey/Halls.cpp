#include "tests/editor/survey/Halls.h"

#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"

namespace brushwalk::test {
namespace {

constexpr double roof = 900;

} // namespace

void addWallsAround(Map& map, const Bounds& inside)
{
    const auto& [low, high] = inside;
    addBox(map, {low.x - 16, low.y, low.z - 16}, {low.x, high.y, high.z + 16});
    addBox(map, {high.x, low.y, low.z - 16}, {high.x + 16, high.y, high.z + 16});
    addBox(map, {low.x, low.y, low.z - 16}, {high.x, high.y, low.z});
    addBox(map, {low.x, low.y, high.z}, high + Vec3{0, 0, 16});
    addBox(map, {low.x - 16, high.y, low.z - 16}, high + 16.0);
}

Map shell(std::string_view preset)
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    addWallsAround(map, {{-400, -600, -200}, {400, roof, 200}});
    addEntity(map, R"("class": "spawn", "position": )" + toJson(Vec3{-300, map.player().flies() ? 100 : 0, 0}));
    return map;
}

Id addSlab(Map& map, double west, double east, double top)
{
    return addBox(map, {west, -600, -200}, {east, top, 200});
}

Map hall(std::string_view preset)
{
    Map map = shell(preset);
    addSlab(map, -400, 400, 0);
    return map;
}

Id addGoal(Map& map, double height)
{
    return addEntity(map, R"("class": "goal", "position": )" + toJson(Vec3{350, height + 20, 0}));
}

void addPartition(Map& map, double width, double sill, double lintel)
{
    addBox(map, {0, 0, -200}, {16, roof, 13 - width / 2});
    addBox(map, {0, 0, 13 + width / 2}, {16, roof, 200});
    addBox(map, {0, -1, -200}, {16, sill, 200});
    addBox(map, {0, lintel, -200}, {16, roof, 200});
}

void addGate(Map& map, std::string_view wait)
{
    addPartition(map, 100, 0, 200);
    addEntity(map, R"("class": "door", "name": "gate", "properties": {"wait": )" + std::string(wait) + "}",
              Bounds{{0, 0, -37}, {16, 200, 63}});
}

void addButton(Map& map, std::string_view target, const Vec3& low)
{
    addEntity(map, R"("class": "button", "properties": {"target": )" + toJson(target) + "}",
              Bounds{low, low + Vec3{32, 32, 8}});
}

Id addBrushEntity(Map& map, std::string_view className, std::string_view name, const std::string& properties,
                  const Bounds& box)
{
    return addEntity(map,
                     R"("class": )" + toJson(className) + R"(, "name": )" + toJson(name) + R"(, "properties": {)" +
                         properties + "}",
                     box);
}

Id addPoint(Map& map, std::string_view className, std::string_view name, const Vec3& position,
            const std::string& properties)
{
    return addEntity(map, R"("class": )" + toJson(className) + R"(, "name": )" + toJson(name) + R"(, "position": )" +
                              toJson(position) + R"(, "properties": {)" + properties + "}");
}

void addDoorway(Map& map, double x, double floor, std::string_view name, const std::string& properties)
{
    addBox(map, {x, floor, -200}, {x + 16, 900, -50});
    addBox(map, {x, floor, 50}, {x + 16, 900, 200});
    addBox(map, {x, floor + 200, -50}, {x + 16, 900, 50});
    addBrushEntity(map, "door", name, properties, {{x, floor, -50}, {x + 16, floor + 200, 50}});
}

std::string pulse(std::string_view target, std::string_view first, std::string_view then, double seconds)
{
    const std::string aim = R"({"target": )" + toJson(target) + R"(, "do": )";
    return R"("connections": [)" + aim + toJson(first) + "}, " + aim + toJson(then) + R"(, "delay": )" +
           toJson(seconds) + "}]";
}

Map levelThatTakes(std::string_view skill)
{
    const bool hasChasm = skill == "leap" || skill == "shuttle";
    Map map = hasChasm || skill == "dive" ? shell() : hall(skill == "topdown" ? "topdown" : "default");
    const bool isHigh = skill == "ladder" || skill == "lift" || skill == "push" || skill == "swim";
    addGoal(map, isHigh ? 500 : 0);
    if (isHigh) {
        addBox(map, {200, 0, -200}, {400, 500, 200});
    }
    if (hasChasm) {
        addSlab(map, -400, skill == "leap" ? -150 : -270, 0);
        addSlab(map, skill == "leap" ? 200 : 270, 400, 0);
        addEntity(map, R"("class": "kill")", Bounds{{-400, -600, -200}, {400, -400, 200}});
    }
    if (skill == "squeeze" || skill == "topdown") {
        addPartition(map, 42, 0, 200);
    } else if (skill == "crouch") {
        addPartition(map, 42, 0, 90);
    } else if (skill == "window") {
        addPartition(map, 42, 66, 260);
    } else if (skill == "ladder") {
        addBox(map, {196, 0, -20}, {200, 500, 20}, contents::solid | contents::ladder);
    } else if (skill == "lift") {
        addEntity(map, R"("class": "platform", "properties": {"move": [0, 490, 0], "runs": "ridden"})",
                  Bounds{{100, 0, -50}, {198, 10, 50}});
    } else if (skill == "shuttle") {
        addEntity(map, R"("class": "platform", "properties": {"move": [-440, 0, 0]})",
                  Bounds{{170, -16, -50}, {270, 0, 50}});
    } else if (skill == "push") {
        addEntity(map, R"("class": "push", "properties": {"velocity": [200, 1100, 0]})",
                  Bounds{{0, 0, -20}, {40, 8, 20}});
    } else if (skill == "swim") {
        addBox(map, {-200, 0, -200}, {200, 490, 200}, contents::empty | contents::water);
    } else if (skill == "dive") {
        addSlab(map, -400, -150, 0);
        addSlab(map, -150, 150, -500);
        addSlab(map, 150, 400, 0);
        addBox(map, {-150, -500, -200}, {150, -10, 200}, contents::empty | contents::water);
        addBox(map, {0, -280, -200}, {16, roof, 200});
    } else if (skill == "teleport") {
        addBox(map, {0, 0, -200}, {16, roof, 200});
        addEntity(map, R"("class": "teleporter", "properties": {"target": "far"})", Bounds{{-90, 0, 90}, {-86, 8, 94}});
        addEntity(map, R"("class": "destination", "name": "far", "position": [100, 0, 0])");
    } else if (skill == "button") {
        addGate(map, "2");
        addButton(map, "gate", {-390, 100, -200});
    } else if (skill == "two buttons") {
        addGate(map, "-1");
        addEntity(map, R"("class": "trigger_counter", "name": "both", "properties": {"target": "gate", "count": "2"})");
        addButton(map, "both", {-390, 100, -200});
        addButton(map, "both", {-390, 100, 192});
    }
    return map;
}

Map lakeWith(const Bounds& top, double halfWidth)
{
    Map map;
    addWallsAround(map, {{0, -620, -halfWidth}, {2000, 1000, halfWidth}});
    addBox(map, {0, -620, -halfWidth}, {2000, -600, halfWidth});
    addBox(map, {0, -600, -halfWidth}, {400, 0, halfWidth});
    addBox(map, {400, -600, -halfWidth}, {2000, std::min(top.max.y - 50, -200.0), halfWidth},
           contents::empty | contents::lava);
    addBox(map, {top.min.x, -600, top.min.z}, top.max);
    addPoint(map, "spawn", "", {100, 0, 0});
    return map;
}

Map turned(Map map, double yaw)
{
    MapChange change;
    for (const auto& [id, brush] : map.brushes()) {
        Brush copy = *brush;
        copy.shape = turnedBox(brush->shape.solid()->bounds(), yaw);
        change.put(std::move(copy));
    }
    for (const auto& [id, entity] : map.entities()) {
        if (Entity copy = *entity; copy.position) {
            copy.position = turnedBox(Bounds::around(*copy.position, 8), yaw).solid()->bounds().center();
            change.put(std::move(copy));
        }
    }
    map.apply(change);
    return map;
}

} // namespace brushwalk::test
