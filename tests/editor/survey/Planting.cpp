#include "tests/editor/survey/Planting.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/map/Text.h"
#include "runtime/parts/EntityGraph.h"
#include "runtime/sim/Body.h"
#include "tests/support/Levels.h"

#include <ranges>

namespace brushwalk::test {
namespace {

constexpr double wall = 16;
constexpr double panel = 8;

void addPoint(Map& map, std::string_view className, const Vec3& position)
{
    addEntity(map, R"("class": )" + toJson(className) + R"(, "position": )" + toJson(position));
}

/// Replaces each brush of the world that the cutter meets by the pieces of it that lie outside.
void carveOut(Map& map, const BrushShape& cutter)
{
    MapChange change;
    for (const Brush* brush : inFileOrder(map.brushes())) {
        if (brush->shape.solid() == nullptr || !brush->shape.solid()->bounds().meets(cutter.solid()->bounds())) {
            continue;
        }
        change.remove(map, brush->id);
        std::vector<Face> inside = brush->shape.faces();
        for (const Face& face : cutter.faces()) {
            std::vector<Face> outside = inside;
            outside.push_back({.points = {face.points[2], face.points[1], face.points[0]}});
            inside.push_back(face);
            if (const BrushShape piece(outside); piece.solid() != nullptr) {
                change.put(Brush{map.newIdentity(), brush->owner, piece, brush->contents, brush->collide});
            }
        }
    }
    map.apply(change);
}

/// Builds in a frame of its own, whose origin is on the floor.
class Planter {
public:
    Planter(Map& map, const Survey& sound, Random& random)
        : m_map(map), m_random(random), m_player(map.player()), m_world(map), m_entityGraph(map), m_level(map.bounds()),
          m_width(m_player.box().size().x), m_height(m_player.box().size().y)
    {
        for (const FloorPatch& patch : sound.floor) {
            if (patch.access == Access::OnFoot && planArea(patch.polygon) > m_width * m_width) {
                m_floors.push_back(&patch.polygon);
            }
        }
        for (const auto& [id, entity] : map.entities()) {
            if (entity->role() == Role::Spawn || entity->className.contains("destination")) {
                m_taken.push_back(entity->origin());
            }
        }
    }

    std::optional<PlantedFault> plant(FindingKind kind, bool hasThinShell)
    {
        const bool isInShell = kind == FindingKind::Hole && hasThinShell && m_random.chance(0.5);
        // On a slanted wall a box leads with a corner, and slides past a lip.
        const bool isSquare =
            m_random.chance(0.6) || (kind == FindingKind::Snag && m_player.response == WallResponse::Slide);
        m_yaw = isInShell ? 0 : (isSquare ? 90 * m_random.below(4) : m_random.between(0, 360));
        const bool digs = kind <= FindingKind::Stuck;
        const double room = digs || kind == FindingKind::BadSpawn ? 1.75 : (isSquare ? 2.5 : 3);
        if (!(isInShell ? chooseShellSpot() : chooseSpot(room * m_width, digs))) {
            return std::nullopt;
        }
        m_span = m_width * (std::abs(cosDegrees(m_yaw)) + std::abs(sinDegrees(m_yaw)));
        m_gap = m_span + (m_random.chance(0.6) ? 2 : m_random.between(2, 16));
        const std::string recipe = isInShell ? breachShell() : build(kind);
        m_taken.push_back(m_spot);
        return PlantedFault{kind,
                            recipe + ", " + readable(m_gap - m_span) + " to spare, turned " + readable(m_yaw) +
                                ", at " + readable(m_spot),
                            m_spot, 3 * m_width};
    }

private:
    bool isFarFromOthers() const
    {
        return std::ranges::none_of(m_taken, [&](const Vec3& other) {
            return largestComponent(glm::abs(horizontal(other - m_spot))) < 6 * m_width;
        });
    }

    /// Level floor with room all round. What is dug under it must meet no liquid and no part.
    bool chooseSpot(double half, bool digs)
    {
        for (int attempt = 0; attempt < 20000 && !m_floors.empty(); ++attempt) {
            const Polygon& floor = *m_floors[m_random.below(m_floors.size())];
            m_spot = averageOf(floor);
            for (int pull = 0; pull < 2; ++pull) {
                const Vec3& corner = floor[m_random.below(floor.size())];
                m_spot = glm::mix(m_spot, corner, m_random.between(0, 1));
            }
            const Bounds room{{-half, 0.01, -half}, {half, m_height + m_player.jumpHeight + panel, half}};
            Bounds column = room.moved(m_spot);
            column.min.y = digs ? m_level.min.y : column.min.y;
            std::vector<const Part*> parts;
            m_entityGraph.findNear(column, parts);
            const auto isFloorAt = [&](int point) {
                const Vec3 at = m_spot + Vec3(glm::ivec3{point % 7 - 3, 0, point / 7 - 3}) * (half / 3);
                return m_world.overlaps(at - worldUp * 0.1, Bounds::around(Vec3{0}, 0.05));
            };
            if (isFarFromOthers() && parts.empty() && !m_world.overlaps(m_spot, room) &&
                !m_world.overlaps(Vec3{0}, column, {.contents = contents::water | contents::lava}) &&
                std::ranges::all_of(std::views::iota(0, 49), isFloorAt)) {
                return true;
            }
        }
        return false;
    }

    bool chooseShellSpot()
    {
        for (int attempt = 0; attempt < 1000; ++attempt) {
            m_spot = {m_level.min.x + wall, m_level.min.y + wall, m_random.between(m_level.min.z, m_level.max.z)};
            if (m_spot.z > m_level.min.z + wall && m_spot.z < m_level.max.z - wall && isFarFromOthers() &&
                !m_world.overlaps(m_spot, {{1, 1, -m_width}, {2 * m_width, m_height, m_width}})) {
                return true;
            }
        }
        return false;
    }

    BrushShape shape(const Vec3& min, const Vec3& max) const { return turnedBox({min, max}, m_yaw, m_spot); }
    void put(const Vec3& min, const Vec3& max) { addBrush(m_map, shape(min, max)); }

    std::string breachShell()
    {
        const double sill = m_random.chance(0.5) ? 0 : m_player.jumpHeight - 4;
        carveOut(m_map, shape({-2 * wall, sill, -m_gap / 2}, {1, sill + m_height + 24, m_gap / 2}));
        return "a gap in the outer wall over a sill of " + readable(sill);
    }

    void digPit(double depth)
    {
        const double half = m_gap / 2;
        put({-half - panel, -depth - panel, -half - panel}, {half + panel, -1, half + panel});
        carveOut(m_map, shape({-half, -depth, -half}, {half, 1, half}));
    }

    void putSteepSide(double side, double depth)
    {
        const double half = m_gap / 2;
        std::vector<Face> faces = shape({-half, -depth, -half}, {half, 0, half}).faces();
        const Orientation axes = Orientation::fromAngles(m_yaw);
        const Vec3 normal = glm::normalize(axes.right * (-side * 3) + worldUp);
        faces.push_back({.points = Plane{normal, glm::dot(normal, m_spot - worldUp * depth)}.points()});
        addBrush(m_map, BrushShape(faces));
    }

    /// With an entrance of this size, and a small volume of the class at its back.
    void putBooth(double gap, double sill, double headroom, std::string_view className)
    {
        const double half = m_span / 2 + 12;
        const double top = sill + m_height + 24;
        put({-half - panel, 0, -half - panel}, {half + panel, top + 2, half + panel});
        carveOut(m_map, shape({-half, 0, -half}, {half, top, half}));
        carveOut(m_map, shape({-gap / 2, sill, 0}, {gap / 2, std::min(top, sill + headroom), half + panel + 1}));
        putVolume(className, {-4, 0, -half}, {4, 8, -half + 8});
    }

    void putVolume(std::string_view className, const Vec3& min, const Vec3& max)
    {
        const Id entity = addEntity(m_map, R"("class": )" + toJson(className));
        MapChange change;
        change.put(Brush{m_map.newIdentity(), entity, shape(min, max)});
        m_map.apply(change);
    }

    std::string build(FindingKind kind)
    {
        const double jump = m_player.jumpHeight;
        switch (kind) {
        case FindingKind::Softlock:
        case FindingKind::Skip:
            return {};
        case FindingKind::Hole:
            carveOut(m_map,
                     shape({-m_gap / 2, m_map.bounds().min.y - m_spot.y - 1, -m_gap / 2}, {m_gap / 2, 1, m_gap / 2}));
            return "a shaft through the floor";
        case FindingKind::Trap:
            digPit(jump + m_random.between(4, 120));
            return "a pit";
        case FindingKind::Stuck:
            digPit(4 * m_gap);
            putSteepSide(1, 4 * m_gap);
            putSteepSide(-1, 4 * m_gap);
            return "a crevice";
        case FindingKind::Snag: {
            const double lip = m_random.between(0.5, 3);
            put({-1.6 * m_width, 0, -wall}, {0, m_height, 0});
            put({0, 0, -wall}, {1.2 * m_width, m_height, lip});
            return "a lip of " + readable(lip);
        }
        case FindingKind::Forbidden:
            return buildForbidden();
        case FindingKind::Unreachable:
            m_gap = m_span - m_random.between(1, 8);
            putBooth(m_yaw == 90 * std::round(m_yaw / 90) ? m_gap : m_width - 2, 0, 2 * m_height, "goal");
            return "a goal behind too narrow a gap";
        case FindingKind::BadSpawn:
            put({-panel, 0, -panel}, {panel, m_height, panel});
            addPoint(m_map, "spawn", m_spot + horizontal(m_random.offset(m_width / 2)));
            return "a spawn in a pillar";
        }
        return {};
    }

    std::string buildForbidden()
    {
        const double jump = m_player.jumpHeight;
        switch (m_random.below(4)) {
        case 0:
            putBooth(m_gap, 0, 2 * m_height, "forbidden");
            return "a volume behind a narrow gap";
        case 1:
            putBooth(m_gap, 0, m_height * m_player.crouchFactor + 2, "forbidden");
            return "a volume behind a crawlway";
        case 2:
            put({-panel, 0, -panel}, {panel, jump - 3, panel});
            putVolume("forbidden", {-4, jump + m_height + 1, -4}, {4, jump + m_height + 7, 4});
            return "a volume that takes a jump from a post";
        default:
            putVolume("forbidden", {-2, 0, -2}, {2, 4, 2});
            return "a small volume on the floor";
        }
    }

    Map& m_map;
    Random& m_random;
    const Player m_player;
    // Of the level as it was before any fault.
    const CollisionWorld m_world;
    const EntityGraph m_entityGraph;
    const Bounds m_level;
    const double m_width;
    const double m_height;
    std::vector<const Polygon*> m_floors;
    std::vector<Vec3> m_taken;
    // Of the fault being built. `m_span` is the body's width in its frame.
    Vec3 m_spot{0};
    double m_yaw = 0;
    double m_span = 0;
    double m_gap = 0;
};

} // namespace

Map roomsLevel(Random& random, int columns, int rows, std::string_view preset)
{
    Map map;
    map.apply({.player = PlayerSettings(preset)});
    const Vec3 body = map.player().box().size();
    const double pitch = std::round(body.x * random.between(14, 16));
    const double height = 2 * body.y + 2 * map.player().jumpHeight;
    const Vec3 origin = glm::round(random.offset(1000));
    const auto put = [&](const Vec3& min, const Vec3& max) { addBox(map, origin + min, origin + max); };
    const Vec3 far{columns * pitch + wall, 0, rows * pitch + wall};
    put({0, -wall, 0}, far);
    put(worldUp * height, far + worldUp * (height + wall));
    const auto putWall = [&](const Vec3& start, const Vec3& along, bool isOuter) {
        const Vec3 thickness = Vec3{along.z, 0, along.x} * wall;
        const double gap = isOuter ? 0 : body.x + (random.chance(0.5) ? 2 : random.between(2, 2 * body.x));
        const double first = std::round(random.between(2 * body.x, pitch - 5 * body.x));
        put(start, start + along * first + thickness + worldUp * height);
        put(start + along * (first + gap), start + along * (pitch + wall) + thickness + worldUp * height);
        if (!isOuter && random.chance(0.25)) {
            const Vec3 low = origin + start + along * first;
            addEntity(map, R"("class": "door")", Bounds{low, low + along * gap + thickness + worldUp * (body.y + 8)});
        }
    };
    for (int column = 0; column <= columns; ++column) {
        for (int row = 0; row <= rows; ++row) {
            const Vec3 corner{column * pitch, 0, row * pitch};
            if (column < columns) {
                putWall(corner, {1, 0, 0}, row == 0 || row == rows);
            }
            if (row < rows) {
                putWall(corner, {0, 0, 1}, column == 0 || column == columns);
            }
        }
    }
    addPoint(map, "spawn", origin + Vec3{2 * body.x, 0, 2 * body.x});
    addPoint(map, "goal", origin + far + Vec3{-2 * body.x, 16, -2 * body.x});
    return map;
}

bool PlantedFault::isShownBy(const Finding& finding) const
{
    const auto isNear = [&](const Vec3& point) { return glm::length(horizontal(point - position)) <= radius; };
    return finding.kind == kind && isNear(finding.position);
}

std::vector<PlantedFault> plantFaults(Map& map, const Survey& sound, Random& random, bool hasThinShell)
{
    Planter planter(map, sound, random);
    std::vector<PlantedFault> faults;
    for (std::size_t kind = 0; kind < static_cast<std::size_t>(FindingKind::Softlock); ++kind) {
        if (std::optional<PlantedFault> fault = planter.plant(static_cast<FindingKind>(kind), hasThinShell)) {
            faults.push_back(std::move(*fault));
        }
    }
    return faults;
}

} // namespace brushwalk::test
