#include "editor/survey/Clearings.h"

#include "editor/survey/Floor.h"
#include "editor/survey/SurveyWorld.h"
#include "runtime/collision/Facets.h"
#include "runtime/parts/games/StockKeys.h"
#include "runtime/sim/Usable.h"

#include <numeric>
#include <utility>

namespace brushwalk::surveying {
namespace {

// In cells.
constexpr double narrowestSquare = 4;
constexpr double widestSquare = 64;
/// The strip along anything else that is explored cell by cell is at least this wide.
constexpr double leastMargin = 4;
/// A floor without room for a square this wide has none, since little would be saved.
constexpr double leastWorthwhile = 16;

Polygon outlineOf(const Bounds& box, double height)
{
    return {{box.min.x, height, box.min.z},
            {box.min.x, height, box.max.z},
            {box.max.x, height, box.max.z},
            {box.max.x, height, box.min.z}};
}

/// Around the places from which the bot has to notice something that is neither a solid nor a part's body.
BoxIndex sightsOf(const SurveyWorld& level)
{
    std::vector<Bounds> boxes;
    std::ranges::transform(level.landmarks, std::back_inserter(boxes), &Landmark::bounds);
    for (const Part& part : level.entityGraph().parts()) {
        const bool isShot = part.use == Part::Use::FromAfar && level.latches.isRelevant(part);
        boxes.push_back(
            part.range.grown(isShot ? longestShot : (part.use != Part::Use::Never ? level.player().useReach : 0)));
    }
    for (const auto& [id, entity] : level.map.entities()) {
        if (StockKeys(level.game, *entity).is(Stock::Pickup)) {
            boxes.push_back(Bounds::around(entity->origin(), level.cell));
        }
    }
    std::erase_if(boxes, [](const Bounds& box) { return box.isNone(); });
    return BoxIndex(std::move(boxes));
}

/// Quarters the floor at one height, until each square is clear or too small.
class Quartering {
public:
    Quartering(const SurveyWorld& level, const BoxIndex& sights, double height, std::span<const Polygon> faces)
        : m_level(level), m_sights(sights), m_height(height), m_faces(faces)
    {
        std::vector<Bounds> boxes;
        std::ranges::transform(faces, std::back_inserter(boxes), boundsAround);
        m_faceIndex = BoxIndex(std::move(boxes));
    }

    std::vector<Bounds> run() &&
    {
        // One move must get across.
        constexpr double longestCrossing = 8;
        double width = widestSquare * m_level.cell;
        while (width > narrowestSquare * m_level.cell && width > longestCrossing * m_level.topSpeed()) {
            width /= 2;
        }
        std::set<std::pair<int, int>> blocks;
        for (const Polygon& face : m_faces) {
            const Bounds bounds = boundsAround(face);
            const glm::ivec3 first = glm::floor(bounds.min / width);
            const glm::ivec3 end = glm::ceil(bounds.max / width);
            for (int x = first.x; x < end.x; ++x) {
                for (int z = first.z; z < end.z; ++z) {
                    blocks.emplace(x, z);
                }
            }
        }
        for (const auto& [x, z] : blocks) {
            quarter({x * width, m_height, z * width}, width);
        }
        const auto isWide = [&](const Bounds& square) {
            return square.size().x > 0.99 * std::min(width, leastWorthwhile * m_level.cell);
        };
        return std::ranges::any_of(m_squares, isWide) ? std::move(m_squares) : std::vector<Bounds>();
    }

private:
    void quarter(const Vec3& corner, double width)
    {
        const Bounds square{corner, corner + horizontal(Vec3{width})};
        if (!m_faceIndex.meets(square)) {
            return;
        }
        if (isClear(square.grown(horizontal(Vec3{std::max(leastMargin * m_level.cell, width / 2)})))) {
            m_squares.push_back(
                square.moved(-Vec3{offGrid, m_level.player().box().min.y, offGrid}).grown(worldUp / 2.0));
        } else if (width > 1.5 * narrowestSquare * m_level.cell) {
            for (const Vec3& step : {Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{1, 0, 1}}) {
                quarter(corner + step * (width / 2), width / 2);
            }
        }
    }

    bool isClear(const Bounds& floor) const
    {
        const Player& player = m_level.player();
        Bounds air = floor;
        air.max.y += player.box().size().y + player.ledgeHeight() + player.stepHeight;
        if (m_sights.meets(air.grown(worldUp)) || m_level.world.overlaps(Vec3{0}, air, {.contents = ~Contents{0}})) {
            return false;
        }
        std::vector<Polygon> bare{outlineOf(floor, m_height)};
        for (const int face : m_faceIndex.within(floor)) {
            for (const Polygon& piece : std::exchange(bare, {})) {
                subtractInPlan(piece, m_faces[face], bare);
            }
        }
        return bare.empty();
    }

    const SurveyWorld& m_level;
    const BoxIndex& m_sights;
    double m_height;
    std::span<const Polygon> m_faces;
    BoxIndex m_faceIndex;
    std::vector<Bounds> m_squares;
};

} // namespace

Clearings::Clearings(const SurveyWorld& level)
{
    if (level.player().flies()) {
        return;
    }
    std::map<double, std::vector<Polygon>> floors;
    for (const Id shape : level.fixedShapes()) {
        for (Facet& side : level.map.brush(shape) != nullptr ? facetsOf(level.map, shape) : std::vector<Facet>()) {
            if (side.plane.normal == worldUp) {
                floors[side.plane.distance].push_back(std::move(side.corners));
            }
        }
    }
    const BoxIndex sights = sightsOf(level);
    const double leastArea = std::pow(2 * leastWorthwhile * level.cell, 2);
    for (const auto& [height, faces] : floors) {
        if (std::transform_reduce(faces.begin(), faces.end(), 0.0, std::plus(), planArea) >= leastArea) {
            std::ranges::copy(Quartering(level, sights, height, faces).run(), std::back_inserter(m_squares));
        }
    }
    m_index = BoxIndex(m_squares);
}

const Bounds* Clearings::at(const Vec3& position) const
{
    const Bounds* found = nullptr;
    m_index.forEachWithin({position, position}, [&](int square) {
        found = found == nullptr ? &m_squares[square] : std::min(found, &m_squares[square]);
    });
    return found;
}

} // namespace brushwalk::surveying
