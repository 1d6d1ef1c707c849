#include "runtime/lighting/Curve.h"

#include "runtime/scene/BrushLook.h"

namespace brushwalk {

Curve::Curve(std::shared_ptr<const Patch> patch, double luxelSize, int mostLuxels, bool isClassic)
    : m_patch(std::move(patch)), m_surface(*m_patch), m_isClassic(isClassic),
      m_cells(m_surface.columns - 1, m_surface.vertices.size() / m_surface.columns - 1)
{
    if (const std::optional<TerrainTile>& tile = m_patch->terrain) {
        // A whole number to a cell, so that two tiles sample their common edge at the same points.
        const bool isUsual = std::max(m_cells.x, m_cells.y) <= TerrainTile::usualCells;
        const int mostPerCell = isUsual && !isClassic ? (mostLuxels - 1) / TerrainTile::usualCells : 4;
        const Vec2 cellSize{glm::length(tile->lattice.across), glm::length(tile->lattice.along)};
        const Vec2 perCell = glm::clamp(glm::round(cellSize / luxelSize), 1.0, static_cast<double>(mostPerCell));
        m_size = m_cells * glm::ivec2(perCell) + 1;
        m_step = std::max(cellSize.x / perCell.x, cellSize.y / perCell.y);
        return;
    }
    const glm::ivec2 middle = (m_cells + 1) / 2;
    Vec2 length{0};
    for (int x = 0; x < m_cells.x; ++x) {
        length.x += glm::distance(vertexAt(x + 1, middle.y).position, vertexAt(x, middle.y).position);
    }
    for (int y = 0; y < m_cells.y; ++y) {
        length.y += glm::distance(vertexAt(middle.x, y + 1).position, vertexAt(middle.x, y).position);
    }
    m_size = glm::clamp(glm::ceil(length / luxelSize) + 1.0, 3.0, static_cast<double>(mostLuxels));
    const Vec2 steps = length / Vec2(m_size - 1);
    m_step = std::max({steps.x, steps.y, luxelSize});
    if (!isClassic) {
        std::vector<Facet> facets;
        facets.reserve(m_surface.triangles.size());
        for (const Triangle& triangle : m_surface.triangles) {
            facets.push_back({static_cast<Id>(facets.size() + 1), boundsOf(cornersOf(m_surface, triangle))});
        }
        m_facets.emplace(std::move(facets));
    }
}

glm::ivec2 Curve::cellOf(const Triangle& triangle) const
{
    glm::ivec2 cell = m_cells;
    for (const std::uint32_t vertex : triangle) {
        cell = glm::min(cell, glm::ivec2(vertex % m_surface.columns, vertex / m_surface.columns));
    }
    return cell;
}

SurfacePoint Curve::onPatch(const Vec2& place) const
{
    // Classic light does not look for the wall that a patch ends at, and so keeps off the rim.
    const double rim = m_isClassic ? 0.01 : 0;
    const Vec2 within = glm::clamp(place / Vec2(m_size - 1), rim, 1 - rim) * Vec2(m_cells);
    const glm::ivec2 cell = glm::min(glm::ivec2(within), m_cells - 1);
    const Vec2 part = within - Vec2(cell);
    const auto blend = [&](Vec3 PatchSurface::Vertex::* member) {
        const auto along = [&](int y) {
            return glm::mix(vertexAt(cell.x, y).*member, vertexAt(cell.x + 1, y).*member, part.x);
        };
        return glm::mix(along(cell.y), along(cell.y + 1), part.y);
    };
    const Vec3 normal = blend(&PatchSurface::Vertex::normal);
    if (m_isClassic) {
        return {blend(&PatchSurface::Vertex::position), normal};
    }
    // On the cell's two triangles, which a blend of its four corners leaves where it is twisted.
    const int far = part.x + part.y > 1 ? 1 : 0;
    const Vec2 weights = far == 1 ? 1.0 - Vec2(part.y, part.x) : part;
    const Vec3& corner = vertexAt(cell.x + far, cell.y + far).position;
    return {corner + (vertexAt(cell.x + 1, cell.y).position - corner) * weights.x +
                (vertexAt(cell.x, cell.y + 1).position - corner) * weights.y,
            normal};
}

SurfacePoint Curve::onTerrain(const Vec2& place) const
{
    const Vec2 within = glm::clamp(place / Vec2((m_size - 1) / m_cells), Vec2{0}, Vec2(m_cells));
    const LatticePoint cell = glm::min(LatticePoint(within), m_cells - 1);
    const auto along = [&](int y) {
        return glm::mix(vertexAt(cell.x, y).normal, vertexAt(cell.x + 1, y).normal, within.x - cell.x);
    };
    return {m_patch->terrain->surfaceAt(within),
            glm::normalize(glm::mix(along(cell.y), along(cell.y + 1), within.y - cell.y))};
}

SurfacePoint Curve::at(const Vec2& place, double side, double lift) const
{
    const SurfacePoint front = m_patch->terrain ? onTerrain(place) : onPatch(place);
    return {front.point + (m_patch->terrain ? worldUp : front.normal) * (side * lift), front.normal * side};
}

Vec2 Curve::placeIn(const Triangle& triangle, const Vec3& point) const
{
    const Vec3 weights = weightsIn(m_surface, triangle, point);
    Vec2 across{0};
    for (int corner = 0; corner < 3; ++corner) {
        across += m_surface.vertices[triangle[corner]].across * weights[corner];
    }
    return across * Vec2(m_size - 1);
}

Curve::Footing Curve::footingOf(const Vec3& point) const
{
    if (const std::optional<TerrainTile>& tile = m_patch->terrain) {
        return {(tile->lattice.placeOf(point) - Vec2(tile->first)) * Vec2((m_size - 1) / m_cells)};
    }
    const Triangle* nearest = &m_surface.triangles.front();
    double least = std::numeric_limits<double>::infinity();
    m_facets->near(Bounds::around(point, 1), [&](const Facet& facet) {
        const Triangle& triangle = m_surface.triangles[facet.id - 1];
        const Vec3 weights = glm::max(weightsIn(m_surface, triangle, point), 0.0);
        Vec3 within{0};
        for (int corner = 0; corner < 3; ++corner) {
            within += m_surface.vertices[triangle[corner]].position * weights[corner];
        }
        if (const double away = glm::distance(within / (weights.x + weights.y + weights.z), point); away < least) {
            least = away;
            nearest = &triangle;
        }
    });
    return {placeIn(*nearest, point), normalOf(m_surface, *nearest)};
}

Polygon cornersOf(const PatchSurface& surface, const Curve::Triangle& triangle)
{
    const auto& [a, b, c] = triangle;
    return {surface.vertices[a].position, surface.vertices[b].position, surface.vertices[c].position};
}

Vec3 weightsIn(const PatchSurface& surface, const Curve::Triangle& triangle, const Vec3& point)
{
    const Vec3& first = surface.vertices[triangle[0]].position;
    const Vec3 toSecond = surface.vertices[triangle[1]].position - first;
    const Vec3 toThird = surface.vertices[triangle[2]].position - first;
    const Vec3 area = glm::cross(toSecond, toThird);
    const double second = glm::dot(glm::cross(point - first, toThird), area) / glm::dot(area, area);
    const double third = glm::dot(glm::cross(toSecond, point - first), area) / glm::dot(area, area);
    return {1 - second - third, second, third};
}

Vec3 normalOf(const PatchSurface& surface, const Curve::Triangle& triangle)
{
    const Vec3& first = surface.vertices[triangle[0]].position;
    return glm::normalize(
        glm::cross(surface.vertices[triangle[1]].position - first, surface.vertices[triangle[2]].position - first));
}

} // namespace brushwalk
