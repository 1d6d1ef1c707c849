#include "runtime/render/Mesh.h"

#include "runtime/map/Materials.h"

namespace brushwalk {
namespace {

constexpr Color skyFaceColor{150, 186, 226};
constexpr Color hiddenFaceColor{150, 122, 136};
constexpr Color solidEdgeColor{40, 44, 54};

} // namespace

void Mesh::addPolygon(const Polygon& polygon, const Vec3& normal, Color color, Pattern pattern)
{
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& point : polygon) {
        vertices.push_back({point, normal, color, static_cast<float>(pattern)});
    }
    for (std::uint32_t corner = 2; corner < polygon.size(); ++corner) {
        indices.insert(indices.end(), {first, first + corner - 1, first + corner});
    }
}

void Mesh::addPolygon(const Polygon& polygon, Color color, Pattern pattern)
{
    if (polygon.size() >= 3) {
        addPolygon(polygon, Plane::through({polygon[0], polygon[1], polygon[2]}).value_or(Plane{}).normal, color,
                   pattern);
    }
}

void Mesh::addLine(const Overlay::Line& line)
{
    for (const Vec3& end : {line.from, line.to}) {
        indices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back({end, worldUp, line.stroke.color, line.stroke.width});
    }
}

void Mesh::addEdges(const ConvexSolid& solid, Color color)
{
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3& vertex : solid.vertices()) {
        vertices.push_back({vertex, worldUp, color, 1});
    }
    for (const ConvexSolid::Edge& edge : solid.edges()) {
        indices.insert(indices.end(), {first + edge.vertices[0], first + edge.vertices[1]});
    }
}

void ChunkMeshes::addBrush(const Map& map, const Brush& brush)
{
    const ConvexSolid& solid = *brush.shape.solid();
    const BrushLook look = lookOf(map, brush);
    for (const ConvexSolid::Side& side : solid.sides()) {
        const Face& face = brush.shape.faces()[side.face];
        const bool inPlay = look.drawnInPlay && face.surface != Surface::Hidden;
        Mesh& mesh = look.isOpaque() ? (inPlay ? opaque : opaqueAids) : (inPlay ? seeThrough : seeThroughAids);
        Pattern pattern = look.pattern;
        Color color = look.color;
        if (pattern == Pattern::Grid && face.surface == Surface::Sky) {
            pattern = Pattern::Flat;
            color = skyFaceColor;
        } else if (pattern == Pattern::Grid) {
            color = inPlay ? materialTint(face.material) : hiddenFaceColor;
        }
        mesh.addPolygon(solid.polygonOf(side), side.plane.normal, color.withAlpha(look.color.alpha), pattern);
    }
    edges.addEdges(solid, look.isOpaque() ? solidEdgeColor : look.color.withAlpha(255));
}

void ChunkMeshes::addEntity(const Map& map, const Entity& entity)
{
    Mesh& mesh = entity.role() == Role::Actor && !entity.omitted ? opaque : opaqueAids;
    for (const Polygon& side : sidesOf(*map.markerBounds(entity))) {
        mesh.addPolygon(side, entity.definition().color, Pattern::Plain);
    }
}

} // namespace brushwalk
