#include "editor/formats/mesh/ScenePhysics.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/parts/EntityGraph.h"

namespace brushwalk {
namespace {

using Body = MeshScene::Body;
using Shape = MeshScene::Shape;

/// What acts on a player who is inside it.
constexpr Contents sensedContents = contents::water | contents::lava | contents::ladder;

bool isAxialBox(const ConvexSolid& solid)
{
    return std::ranges::all_of(solid.sides(), [](const ConvexSolid::Side& side) {
        const Vec3& normal = side.plane.normal;
        return std::ranges::count(std::array{normal.x, normal.y, normal.z}, 0.0) == 2;
    });
}

/// A shape in metres about its centre, which is in the map's units and axes.
struct PlacedShape {
    Shape shape;
    Vec3 center{0};
};

class PhysicsBuilder {
public:
    PhysicsBuilder(MeshScene& scene, const Map& map, const Progress& progress)
        : m_scene(scene), m_map(map), m_graph(map), m_progress(progress), m_metres(1 / unitsPerMetre(map))
    {
    }

    void run()
    {
        const auto count = static_cast<int>(m_scene.nodes.size());
        addMembers(0, noId, false);
        for (int node = 0; node < count; ++node) {
            if (const Entity* const entity = m_map.entity(m_scene.nodes[node].entity)) {
                addEntity(node, *entity);
            }
        }
    }

private:
    PlacedShape boxOf(const Bounds& bounds) const
    {
        return {{.type = Shape::Type::Box, .size = (bounds.max - bounds.min) * m_metres}, bounds.center()};
    }

    PlacedShape shapeOf(const ConvexSolid& solid) const
    {
        if (isAxialBox(solid)) {
            return boxOf(solid.bounds());
        }
        PlacedShape placed{{.type = Shape::Type::Convex}, solid.bounds().center()};
        std::ranges::transform(solid.vertices(), std::back_inserter(placed.shape.vertices),
                               [&](const Vec3& corner) { return glm::vec3((corner - placed.center) * m_metres); });
        for (const ConvexSolid::Side& side : solid.sides()) {
            const std::span<const std::uint16_t> corners = solid.cornersOf(side);
            for (std::size_t corner = 2; corner < corners.size(); ++corner) {
                placed.shape.indices.insert(placed.shape.indices.end(),
                                            {corners[0], corners[corner - 1], corners[corner]});
            }
        }
        return placed;
    }

    PlacedShape shapeOf(const PatchSurface& surface) const
    {
        PlacedShape placed{{.type = Shape::Type::Trimesh}, surface.bounds.center()};
        std::ranges::transform(surface.vertices, std::back_inserter(placed.shape.vertices),
                               [&](const PatchSurface::Vertex& vertex) {
                                   return glm::vec3((vertex.position - placed.center) * m_metres);
                               });
        for (const std::array<std::uint32_t, 3>& triangle : surface.triangles) {
            placed.shape.indices.insert(placed.shape.indices.end(), triangle.begin(), triangle.end());
        }
        return placed;
    }

    int add(MeshScene::Node node)
    {
        node.name = m_scene.nodeNames.unusedLike(node.name);
        m_scene.nodes.push_back(std::move(node));
        return static_cast<int>(m_scene.nodes.size()) - 1;
    }

    /// The shape keeps to the world's axes, however its body is turned.
    void addShape(int body, PlacedShape placed, const std::string& name, const std::string& extras = {})
    {
        // A body is an entity's node, which only groups at the origin hold, or lies at the origin of one.
        const MeshScene::Node& own = m_scene.nodes[body];
        const MeshScene::Node& frame = own.entity != noId ? own : m_scene.nodes[own.parent];
        m_scene.shapes.push_back(std::move(placed.shape));
        add({.name = name,
             .parent = body,
             .offset = turnAbout(worldUp, -frame.yaw) * (placed.center * m_metres - frame.offset),
             .yaw = -frame.yaw,
             .extras = extras,
             .shape = static_cast<int>(m_scene.shapes.size()) - 1});
    }

    /// With `isOwnBody`, the owner's node is the body of what blocks, or of all of a volume.
    void addMembers(int node, Id owner, bool isOwnBody)
    {
        const std::string name = owner == noId ? "world" : m_scene.nodes[node].name;
        const bool isVolume = m_scene.nodes[node].body == Body::Trigger;
        // By what a trigger senses; 0 for what blocks.
        std::map<Contents, int> bodies;
        if (isOwnBody) {
            bodies[0] = node;
        }
        const auto addMember = [&](const std::string& kind, Id id, Contents flags, Collide collide, const auto& form) {
            const bool isHeld = isVolume || (flags & contents::blocking) != 0;
            const Contents sensed = isHeld ? 0 : flags & sensedContents;
            if (!isVolume && (collide == 0 || (!isHeld && sensed == 0))) {
                return;
            }
            if (!bodies.contains(sensed)) {
                const std::string word =
                    isHeld ? "collision" : joined(contentsFlags().namesOf(sensed), "_") + "_trigger";
                bodies[sensed] =
                    add({.name = name + "_" + word, .parent = node, .body = isHeld ? Body::Static : Body::Trigger});
            }
            JsonObject extras;
            extras.add("id", id).addRaw("contents", contentsFlags().toJson(flags));
            addShape(bodies[sensed], shapeOf(form), kind + toJson(id),
                     extras.addRaw("collide", brushCollideFlags().toJson(collide)).text());
        };
        for (const Id id : m_map.membersOf(owner)) {
            m_progress.pass(shareOf(m_done++, m_map.brushes().size() + m_map.patches().size()));
            if (const Brush* const brush = m_map.brush(id)) {
                if (const ConvexSolid* const solid = brush->shape.solid()) {
                    addMember("brush_", id, brush->contents, m_map.collideOf(*brush), *solid);
                }
            } else if (const PatchSurface surface(*m_map.patch(id)); !surface.triangles.empty()) {
                const PatchFlags flags(m_map, *m_map.patch(id));
                addMember(m_map.patch(id)->terrain ? "terrain_" : "patch_", id, flags.contents, flags.collide, surface);
            }
        }
    }

    void addActor(int node, const Entity& entity, const std::string& name)
    {
        const ActorShape actor(entity);
        for (const Sphere& sphere : actor.spheres) {
            addShape(
                node,
                {{.type = Shape::Type::Sphere, .radius = sphere.radius * m_metres}, actor.stance.apply(sphere.center)},
                name);
        }
        if (actor.spheres.empty()) {
            addBox(node, actor.boundsAfter(), name);
        }
    }

    /// An engine takes no flat box.
    void addBox(int node, const Bounds& bounds, const std::string& name)
    {
        if (glm::all(glm::greaterThan(bounds.max, bounds.min))) {
            addShape(node, boxOf(bounds), name);
        }
    }

    void addEntity(int node, const Entity& entity)
    {
        const Role role = entity.role();
        if (role == Role::WorldPart) {
            addMembers(node, entity.id, false);
            return;
        }
        const Part* const part = m_graph.partOf(entity.id);
        const bool hasMembers = !m_map.membersOf(entity.id).empty();
        const bool isSensingPoint = !hasMembers && role != Role::Actor && part != nullptr && !part->volume.empty();
        const bool moves = part != nullptr && part->isMover();
        const std::string shapeName = m_scene.nodes[node].name + "_shape";
        const std::size_t nodesBefore = m_scene.nodes.size();
        m_scene.nodes[node].body =
            role == Role::Volume || isSensingPoint ? Body::Trigger : (moves ? Body::Kinematic : Body::Static);
        addMembers(node, entity.id, true);
        if (role == Role::Actor) {
            addActor(node, entity, shapeName);
        } else if (isSensingPoint) {
            for (const Collider& collider : part->volume) {
                addBox(node, collider.bounds(), shapeName);
            }
        }
        const auto isOwnShape = [&](const MeshScene::Node& each) {
            return each.parent == node && each.shape != MeshScene::none;
        };
        if (std::ranges::none_of(std::span(m_scene.nodes).subspan(nodesBefore), isOwnShape)) {
            m_scene.nodes[node].body = Body::None;
        }
    }

    MeshScene& m_scene;
    const Map& m_map;
    EntityGraph m_graph;
    const Progress& m_progress;
    /// Metres per map unit.
    double m_metres;
    std::size_t m_done = 0;
};

} // namespace

void addPhysics(MeshScene& scene, const Map& map, const Progress& progress)
{
    PhysicsBuilder(scene, map, progress).run();
}

} // namespace brushwalk
