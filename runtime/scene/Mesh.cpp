#include "runtime/scene/Mesh.h"

#include "runtime/map/Lights.h"
#include "runtime/map/Materials.h"
#include "runtime/map/Properties.h"
#include "runtime/scene/Lettering.h"
#include "runtime/scene/Tokens.h"

namespace brushwalk {
namespace {

constexpr Color hiddenFaceColor{150, 122, 136};
constexpr Color solidEdgeColor{40, 44, 54};
constexpr Color plateColor{34, 39, 52};

Color dulledIf(Color color, bool dimmed)
{
    return dimmed ? dulled(color) : color;
}

Color markerColorOf(const Entity& entity)
{
    const std::optional<PointLight> light = lightOf(entity);
    const glm::u8vec3 hue = light ? light->color / largestComponent(light->color) * 255.0 : Vec3{255};
    // A white marker would be lost among the walls.
    return std::min({hue.x, hue.y, hue.z}) < 200 ? Color{hue.x, hue.y, hue.z} : entity.definition().color;
}

void addActor(Mesh& mesh, const ActorShape& actor, Color color)
{
    for (const Sphere& sphere : actor.spheres) {
        for (const Polygon& facet : facetsOf(sphere.center, sphere.radius)) {
            mesh.addPolygon(actor.stance.apply(facet), color, Pattern::Plain);
        }
    }
    for (const Polygon& side : actor.spheres.empty() ? sidesOf(actor.box) : std::array<Polygon, 6>()) {
        mesh.addPolygon(actor.stance.apply(side), color, Pattern::Plain);
    }
}

void addGem(Mesh& mesh, const Bounds& box, Color color)
{
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 reach = box.corner(corner) - box.center();
        Polygon facet{box.center() + Vec3{reach.x, 0, 0}, box.center() + Vec3{0, reach.y, 0},
                      box.center() + Vec3{0, 0, reach.z}};
        if (reach.x * reach.y * reach.z < 0) {
            std::ranges::reverse(facet);
        }
        mesh.addPolygon(facet, color, Pattern::Plain);
    }
}

void addSign(Mesh& mesh, const SignShape& sign, Color ink)
{
    for (const Polygon& side : sidesOf(sign.plate)) {
        mesh.addPolygon(sign.stance.apply(side), plateColor, Pattern::Flat);
    }
    double height = static_cast<double>(sign.lines.size() - 1) / 2;
    for (const std::string& line : sign.lines) {
        const std::vector<Polygon> pieces = lettering(line);
        double widest = 0;
        for (const Polygon& piece : pieces) {
            widest = std::max({widest, -piece[0].x, piece[1].x});
        }
        const double scale = std::min(sign.lineHeight, (sign.plate.max.x - sign.lineHeight / 4) / widest);
        for (const double side : {1.0, -1.0}) {
            for (Polygon piece : pieces) {
                for (Vec3& point : piece) {
                    point = {point.x * scale * side, point.y * scale + height * sign.lineHeight,
                             sign.plate.max.z * 2 * side};
                }
                mesh.addPolygon(sign.stance.apply(std::move(piece)), worldUp, ink, Pattern::Flat);
            }
        }
        height -= 1;
    }
}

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

Mesh unitSquare()
{
    Mesh mesh;
    mesh.addPolygon({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {}, Pattern::Flat);
    return mesh;
}

Color dulled(Color color)
{
    const auto toward = [](int channel, int grey) { return static_cast<std::uint8_t>((channel + 2 * grey) / 3); };
    return {toward(color.red, 76), toward(color.green, 86), toward(color.blue, 112), color.alpha};
}

void ChunkMeshes::addBrush(const Map& map, const Brush& brush)
{
    for (const ConvexSolid::Side& side : brush.shape.solid()->sides()) {
        addSide(map, brush, side);
    }
    addEdges(map, brush);
}

void ChunkMeshes::addSide(const Map& map, const Brush& brush, const ConvexSolid::Side& side)
{
    const BrushLook look = lookOf(map, brush);
    const Face& face = brush.shape.faces()[side.face];
    const bool inPlay = look.drawnInPlay && face.surface != Surface::Hidden;
    Mesh& mesh = look.isOpaque() ? (inPlay ? opaque : opaqueAids) : (inPlay ? seeThrough : seeThroughAids);
    const Color color =
        look.pattern != Pattern::Grid ? look.color : (inPlay ? materialTint(face.material) : hiddenFaceColor);
    mesh.addPolygon(brush.shape.solid()->polygonOf(side), side.plane.normal,
                    dulledIf(color, dimmed).withAlpha(look.color.alpha), look.pattern);
}

void ChunkMeshes::addEdges(const Map& map, const Brush& brush)
{
    const BrushLook look = lookOf(map, brush);
    edges.addEdges(*brush.shape.solid(),
                   look.isOpaque() ? solidEdgeColor : dulledIf(look.color, dimmed).withAlpha(255));
}

void ChunkMeshes::addEntity(const Map& map, const Entity& entity)
{
    const Color color = dulledIf(markerColorOf(entity), dimmed);
    const Behaviour behaviour = entity.definition().behaviour;
    if (behaviour == Behaviour::Item || behaviour == Behaviour::StockKey || behaviour == Behaviour::Checkpoint) {
        for (const Overlay::Fill& fill : behaviour == Behaviour::Checkpoint
                                             ? checkpointShape(entity, *map.markerBounds(entity))
                                             : itemShape(entity)) {
            (map.isOmitted(entity) ? opaqueAids : opaque)
                .addPolygon(fill.polygon, dulledIf(fill.color, dimmed), Pattern::Plain);
        }
    } else if (entity.role() == Role::Actor) {
        addActor(map.isOmitted(entity) ? opaqueAids : opaque, ActorShape(entity), color);
    } else if (behaviour == Behaviour::Sign) {
        addSign(map.isOmitted(entity) ? opaqueAids : opaque, SignShape(entity), color);
    } else if (behaviour == Behaviour::Goal) {
        addGem(map.isOmitted(entity) ? opaqueAids : opaque, *map.markerBounds(entity), color);
    } else {
        for (const Polygon& side : sidesOf(*map.markerBounds(entity))) {
            opaqueAids.addPolygon(side, color, Pattern::Plain);
        }
    }
}

} // namespace brushwalk
