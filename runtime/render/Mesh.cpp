#include "runtime/render/Mesh.h"

#include "runtime/map/Materials.h"
#include "runtime/map/Properties.h"
#include "runtime/render/Lettering.h"

namespace brushwalk {
namespace {

constexpr Color skyFaceColor{150, 186, 226};
constexpr Color hiddenFaceColor{150, 122, 136};
constexpr Color solidEdgeColor{40, 44, 54};
constexpr Color plateColor{34, 39, 52};

Color dulled(Color color, bool dimmed)
{
    const auto toward = [](int channel, int grey) { return static_cast<std::uint8_t>((channel + 2 * grey) / 3); };
    return dimmed ? Color{toward(color.red, 76), toward(color.green, 86), toward(color.blue, 112), color.alpha} : color;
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
            // A door without a material must still stand out from its wall.
            const bool isBareModel = face.material.empty() && map.roleOf(brush) == Role::Model;
            color = inPlay ? (isBareModel ? map.entity(brush.owner)->definition().color : materialTint(face.material))
                           : hiddenFaceColor;
        }
        mesh.addPolygon(solid.polygonOf(side), side.plane.normal, dulled(color, dimmed).withAlpha(look.color.alpha),
                        pattern);
    }
    edges.addEdges(solid, look.isOpaque() ? solidEdgeColor : dulled(look.color, dimmed).withAlpha(255));
}

void ChunkMeshes::addEntity(const Map& map, const Entity& entity)
{
    const Color color = dulled(entity.definition().color, dimmed);
    if (entity.role() == Role::Actor) {
        addActor(map.isOmitted(entity) ? opaqueAids : opaque, ActorShape(entity), color);
    } else if (entity.definition().behaviour == Behaviour::Sign) {
        addSign(map.isOmitted(entity) ? opaqueAids : opaque, SignShape(entity), color);
    } else if (entity.definition().behaviour == Behaviour::Goal) {
        addGem(map.isOmitted(entity) ? opaqueAids : opaque, *map.markerBounds(entity), color);
    } else {
        for (const Polygon& side : sidesOf(*map.markerBounds(entity))) {
            opaqueAids.addPolygon(side, color, Pattern::Plain);
        }
    }
}

} // namespace brushwalk
