#include "runtime/lighting/CurveCutter.h"

#include "runtime/lighting/FaceCutter.h"

#include <utility>

namespace brushwalk {
namespace {

/// Blocks of whole cells share a sheet. In a cell that a wall touches, each convex part of a triangle has its own.
class CurveCutter {
public:
    CurveCutter(LitObject& object, const std::shared_ptr<const Curve>& curve)
        : m_object(object), m_curve(curve), m_face(static_cast<int>(object.sides.size())),
          m_side(object.sides.emplace_back()),
          m_cells(static_cast<std::size_t>(curve->cellCounts().x) * curve->cellCounts().y)
    {
        m_side.first = static_cast<std::uint32_t>(object.sheets.size());
        for (std::uint32_t index = 0; index < curve->surface().triangles.size(); ++index) {
            cellAt(curve->cellOf(curve->surface().triangles[index])).push_back(index);
        }
    }

    void cut(const Obstacles& walls)
    {
        for (std::vector<std::uint32_t>& cell : m_cells) {
            if (std::ranges::any_of(cell, [&](std::uint32_t triangle) { return isTouched(triangle, walls); })) {
                std::ranges::for_each(cell, [&](std::uint32_t triangle) { addParts(triangle, walls); });
                cell.clear();
            }
        }
        forEachPoint({0, 0}, m_curve->cellCounts() - 1, [&](const LatticePoint& cell) {
            if (!cellAt(cell).empty()) {
                addBlock(cell, endOfBlock(cell));
            }
        });
        m_side.end = static_cast<std::uint32_t>(m_object.sheets.size());
        const auto isWhole = [](const LitObject::Piece& piece) { return piece.part.empty(); };
        if (m_side.end == m_side.first + 1 && std::ranges::all_of(m_side.pieces, isWhole)) {
            m_side.pieces = std::vector<LitObject::Piece>();
        }
    }

private:
    std::vector<std::uint32_t>& cellAt(const LatticePoint& cell)
    {
        return m_cells[cell.y * m_curve->cellCounts().x + cell.x];
    }

    std::pair<Polygon, Vec3> faceOf(std::uint32_t index) const
    {
        const Curve::Triangle& triangle = m_curve->surface().triangles[index];
        Polygon corners = cornersOf(m_curve->surface(), triangle);
        if (m_face == 1) {
            std::ranges::reverse(corners);
        }
        return {std::move(corners), normalOf(m_curve->surface(), triangle) * (m_face == 1 ? -1.0 : 1.0)};
    }

    bool isTouched(std::uint32_t triangle, const Obstacles& walls) const
    {
        if (walls.brushes.empty() && walls.triangles.empty()) {
            return false;
        }
        const auto [corners, normal] = faceOf(triangle);
        const std::optional<FaceParts> parts = partsOf(corners, normal, walls.brushes);
        return !parts || !parts->covered.empty() || !Crossings(corners, normal, walls.triangles).isEmpty();
    }

    void addParts(std::uint32_t triangle, const Obstacles& walls)
    {
        auto [corners, normal] = faceOf(triangle);
        FaceCutter cutter(normal, m_curve->step(), m_curve->step(), Crossings(corners, normal, walls.triangles));
        cutter.cut(std::move(corners), walls.brushes, {});
        for (Polygon& part : cutter.covered) {
            if (part.size() >= 3) {
                m_side.pieces.push_back({std::nullopt, triangle, std::move(part)});
            }
        }
        for (Sheet& part : cutter.sheets) {
            std::vector<Vec2> outline;
            std::ranges::transform(part.polygon, std::back_inserter(outline), [&](const Vec3& point) {
                return m_curve->placeIn(m_curve->surface().triangles[triangle], point);
            });
            m_side.pieces.push_back({m_object.sheets.size(), triangle, std::move(part.polygon)});
            add(outline, part.bounds);
        }
    }

    /// Past the last cell, each way, of the cells that are left: as far across as they go, and then as far along.
    LatticePoint endOfBlock(const LatticePoint& first)
    {
        LatticePoint end = first + 1;
        while (end.x < m_curve->cellCounts().x && !cellAt({end.x, first.y}).empty()) {
            ++end.x;
        }
        const auto isLeft = [&](int y) {
            return std::ranges::none_of(std::span(&cellAt({first.x, y}), end.x - first.x),
                                        [](const auto& cell) { return cell.empty(); });
        };
        while (end.y < m_curve->cellCounts().y && isLeft(end.y)) {
            ++end.y;
        }
        return end;
    }

    void addBlock(const LatticePoint& first, const LatticePoint& end)
    {
        Bounds bounds = Bounds::none();
        forEachPoint(first, end - 1, [&](const LatticePoint& cell) {
            for (const std::uint32_t triangle : std::exchange(cellAt(cell), {})) {
                m_side.pieces.push_back({m_object.sheets.size(), triangle});
                for (const std::uint32_t vertex : m_curve->surface().triangles[triangle]) {
                    bounds.include(m_curve->surface().vertices[vertex].position);
                }
            }
        });
        const Vec2 low = m_curve->placeOfVertex(first);
        const Vec2 high = m_curve->placeOfVertex(end);
        add(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, bounds);
    }

    void add(std::span<const Vec2> outline, const Bounds& bounds)
    {
        m_object.sheets.push_back(std::make_shared<Sheet>(Sheet::onCurve(m_curve, m_face, outline, bounds)));
    }

    LitObject& m_object;
    const std::shared_ptr<const Curve>& m_curve;
    int m_face;
    LitObject::Side& m_side;
    /// Row by row, the triangles that have no sheet yet.
    std::vector<std::vector<std::uint32_t>> m_cells;
};

} // namespace

void cutCurve(LitObject& object, const std::shared_ptr<const Curve>& curve, const Obstacles& walls)
{
    CurveCutter(object, curve).cut(walls);
}

void coverCurve(LitObject& object, const std::shared_ptr<const Curve>& curve)
{
    const Vec2 last = curve->size() - 1;
    const auto first = static_cast<std::uint32_t>(object.sheets.size());
    object.sheets.push_back(std::make_shared<Sheet>(
        Sheet::onCurve(curve, static_cast<int>(object.sides.size()),
                       std::array{Vec2{0}, Vec2{last.x, 0}, last, Vec2{0, last.y}}, curve->surface().bounds)));
    object.sides.push_back({first, first + 1});
}

} // namespace brushwalk
