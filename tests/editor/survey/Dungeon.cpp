#include "tests/editor/survey/Dungeon.h"

#include "runtime/base/JsonWriter.h"
#include "tests/support/Levels.h"

namespace brushwalk::test {
namespace {

using PassageKind = Dungeon::Passage::Kind;

constexpr double roomPitch = 400;
constexpr double roomHalf = 192;
constexpr double doorHalf = 48;
constexpr double dungeonDepth = 200;
constexpr double dungeonRoof = 300;

/// The middle of the floor.
Vec3 middleOf(const Dungeon::Room& room)
{
    return {room.column * roomPitch, room.isLow ? -dungeonDepth : 0, room.row * roomPitch};
}

/// Coordinates along a passage, from the middle of its wall, with heights from the floor that it leaves.
struct PassageFrame {
    PassageFrame(const Dungeon& dungeon, const Dungeon::Passage& passage)
        : origin(middleOf(dungeon.rooms[passage.from])),
          ahead(horizontal(middleOf(dungeon.rooms[passage.to]) - origin) / roomPitch)
    {
        origin += ahead * (roomPitch / 2);
    }

    /// Each is a distance ahead, a height and a distance aside.
    Bounds box(const Vec3& low, const Vec3& high) const { return Bounds::between(at(low), at(high)); }
    Vec3 at(const Vec3& local) const
    {
        return origin + ahead * local.x + worldUp * local.y + Vec3{ahead.z, 0, -ahead.x} * local.z;
    }

    Vec3 origin;
    Vec3 ahead;
};

void addSolid(Map& map, const Bounds& box)
{
    addBox(map, box.min, box.max);
}

void addPassage(Map& map, const Dungeon& dungeon, const Dungeon::Passage& passage)
{
    const PassageFrame frame(dungeon, passage);
    const double roof = dungeonRoof - frame.origin.y;
    addSolid(map, frame.box({-8, -300, -roomHalf}, {8, roof, -doorHalf}));
    addSolid(map, frame.box({-8, -300, doorHalf}, {8, roof, roomHalf}));
    addSolid(map, frame.box({-8, -300, -doorHalf}, {8, 0, doorHalf}));
    addSolid(map, frame.box({-8, 200, -doorHalf}, {8, roof, doorHalf}));
    const std::string name = toJson("gate " + std::to_string(&passage - dungeon.passages.data()));
    const std::string token = std::to_string(passage.token);
    const auto add = [&](std::string_view className, const std::string& title, const std::string& properties,
                         const Vec3& low, const Vec3& high) {
        addEntity(map,
                  R"("class": )" + toJson(className) + R"(, "name": )" + title + R"(, "properties": {)" + properties +
                      "}",
                  frame.box(low, high));
    };
    const auto addDoor = [&](const std::string& title, const std::string& properties) {
        add("door", title, properties, {-6, 0, -doorHalf}, {6, 200, doorHalf});
    };
    const std::string fires = R"("target": )" + name;
    switch (passage.kind) {
    case PassageKind::Locked:
    case PassageKind::Toll:
        addDoor(name, R"("wait": -1, "range": 24, "needs": [)" + toJson("key " + token) + R"(], "spends": )" +
                          toJson(passage.kind == PassageKind::Toll));
        break;
    case PassageKind::Switched:
        addDoor(toJson("doors " + token), R"("wait": -1, "opens": "fired")");
        break;
    case PassageKind::OneShot:
        addDoor(name, R"("wait": 1)");
        add("trigger", R"("")", fires + R"(, "once": true)", {-56, 0, -doorHalf}, {-8, 200, doorHalf});
        break;
    case PassageKind::Slamming:
        add("door", name, R"("move": [0, -200, 0], "speed": 4000, "wait": -1)", {-6, 200, -doorHalf},
            {6, 400, doorHalf});
        add("trigger", R"("")", fires + R"(, "once": true)", {60, 0, -16}, {76, 200, 16});
        break;
    case PassageKind::TimedBothWays:
        add("button", R"("")", fires, {8, 100, 64}, {16, 132, 96});
        [[fallthrough]];
    case PassageKind::Timed:
        addDoor(name, R"("wait": 1)");
        add("button", R"("")", fires, {-16, 100, 64}, {-8, 132, 96});
        break;
    case PassageKind::Lift:
    case PassageKind::SwitchedLift:
        add("platform", passage.kind == PassageKind::Lift ? name : toJson("lifts " + token),
            R"("move": [0, 192, 0], "speed": 200, "runs": "ridden", "enabled": )" +
                toJson(passage.kind == PassageKind::Lift),
            {10, -dungeonDepth, -doorHalf}, {90, 8 - dungeonDepth, doorHalf});
        break;
    default:
        break;
    }
}

void addWalls(Map& map, const Dungeon& dungeon, int index)
{
    const Dungeon::Room& room = dungeon.rooms[index];
    const Vec3 middle = horizontal(middleOf(room));
    const double half = roomPitch / 2;
    addBox(map, middle - Vec3{half, 500, half}, middleOf(room) + Vec3{half, 0, half});
    addBox(map, middle + Vec3{-half, dungeonRoof, -half}, middle + Vec3{half, 500, half});
    for (const Vec3& side : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}, Vec3{0, 0, -1}}) {
        const Vec3 along{side.z, 0, -side.x};
        const bool isOpen = std::ranges::any_of(dungeon.passages, [&](const Dungeon::Passage& each) {
            return horizontal(PassageFrame(dungeon, each).origin) == middle + side * half;
        });
        addSolid(map, Bounds::between(middle + side * roomHalf + along * (isOpen ? roomHalf : -half) - worldUp * 300.0,
                                      middle + side * half + along * half + worldUp * dungeonRoof));
    }
}

/// Whether two ledges meet at the corner of a low room, where a jump leads from one to the other.
bool hasShortcut(const Dungeon& dungeon)
{
    const auto isLedge = [](const Dungeon::Passage& each) { return each.kind >= PassageKind::Drop; };
    return std::ranges::any_of(dungeon.passages, [&](const Dungeon::Passage& one) {
        return isLedge(one) && std::ranges::any_of(dungeon.passages, [&](const Dungeon::Passage& other) {
                   return isLedge(other) && other.to == one.to &&
                          glm::dot(PassageFrame(dungeon, one).ahead, PassageFrame(dungeon, other).ahead) == 0;
               });
    });
}

} // namespace

Dungeon randomDungeon(Random& random)
{
    Dungeon dungeon{.restartsOnDeath = random.chance(0.2)};
    const int count = 3 + random.below(5);
    const auto anyRoom = [&] { return random.below(dungeon.rooms.size()); };
    const auto join = [&](int first, int second) {
        constexpr std::array level{PassageKind::Open,         PassageKind::Open,     PassageKind::Locked,
                                   PassageKind::Locked,       PassageKind::Toll,     PassageKind::Switched,
                                   PassageKind::OneShot,      PassageKind::Slamming, PassageKind::Timed,
                                   PassageKind::TimedBothWays};
        constexpr std::array stepped{PassageKind::Drop, PassageKind::Drop, PassageKind::Lift,
                                     PassageKind::SwitchedLift};
        const bool isLevel = dungeon.rooms[first].isLow == dungeon.rooms[second].isLow;
        const bool turns = isLevel ? random.chance(0.2) : dungeon.rooms[first].isLow;
        dungeon.passages.push_back(
            {isLevel ? level.at(random.below(level.size())) : stepped.at(random.below(stepped.size())),
             turns ? second : first, turns ? first : second, random.below(2)});
    };
    dungeon.rooms.emplace_back();
    while (std::ssize(dungeon.rooms) < count) {
        const int parent = anyRoom();
        Dungeon::Room room{dungeon.rooms[parent].column, dungeon.rooms[parent].row,
                           dungeon.rooms[parent].isLow != random.chance(0.3), random.chance(0.2), random.chance(0.15)};
        (random.chance(0.5) ? room.column : room.row) += random.chance(0.7) ? 1 : -1;
        const auto stepsTo = [&](const Dungeon::Room& other) {
            return std::abs(other.column - room.column) + std::abs(other.row - room.row);
        };
        if (std::ranges::count(dungeon.rooms, 0, stepsTo) > 0) {
            continue;
        }
        room.hasCheckpoint = room.hasCheckpoint && !dungeon.restartsOnDeath;
        dungeon.rooms.push_back(room);
        const int added = static_cast<int>(dungeon.rooms.size()) - 1;
        for (int other = 0; other < added; ++other) {
            if (other == parent || (stepsTo(dungeon.rooms[other]) == 1 && random.chance(0.7))) {
                join(other, added);
            }
        }
    }
    dungeon.keys = {anyRoom(), anyRoom()};
    dungeon.switches = {anyRoom(), anyRoom()};
    dungeon.exit = count - 1;
    return hasShortcut(dungeon) ? randomDungeon(random) : dungeon;
}

Map mapOf(const Dungeon& dungeon)
{
    Map map;
    // A faster player could jump across a low room, and so could one whom a lift throws.
    setPlayer(map, R"("runFactor": 1.25, "inheritSpeed": false, "onDeath": )" +
                       toJson(dungeon.restartsOnDeath ? "restart" : "respawn"));
    // Each thing has its own stretch of wall, so that the player can take any one of them without another.
    const auto addPoint = [&](const std::string& members, int room, double x, double z) {
        addEntity(map, members + R"(, "position": )" + toJson(middleOf(dungeon.rooms[room]) + Vec3{x, 0, z}));
    };
    addPoint(R"("class": "spawn")", 0, 0, 0);
    addPoint(R"("class": "goal", "name": "exit", "properties": {"exit": true})", dungeon.exit, 170, 170);
    for (int token = 0; token < 2; ++token) {
        const std::string number = std::to_string(token);
        addPoint(R"("class": "item", "name": )" + toJson("key " + number), dungeon.keys[token], token == 0 ? -170 : 170,
                 -170);
        const Vec3 corner = middleOf(dungeon.rooms[dungeon.switches[token]]) + Vec3{token == 0 ? -100 : 68, 0, -100};
        addEntity(map,
                  R"("class": "trigger", "properties": {"once": true, "connections": [{"target": )" +
                      toJson("doors " + number) + R"(}, {"do": "enable", "target": )" + toJson("lifts " + number) +
                      "}]}",
                  Bounds{corner, corner + Vec3{32, 8, 16}});
    }
    for (int index = 0; index < std::ssize(dungeon.rooms); ++index) {
        addWalls(map, dungeon, index);
        const Vec3 corner = middleOf(dungeon.rooms[index]) + Vec3{-roomHalf, 0, roomHalf - 24};
        if (dungeon.rooms[index].hasLava) {
            addEntity(map, R"("class": "kill")", Bounds{corner, corner + Vec3{24, 8, 24}});
        }
        if (dungeon.rooms[index].hasCheckpoint) {
            addPoint(R"("class": "checkpoint")", index, 100, 100);
        }
    }
    for (const Dungeon::Passage& passage : dungeon.passages) {
        addPassage(map, dungeon, passage);
    }
    return map;
}

} // namespace brushwalk::test
