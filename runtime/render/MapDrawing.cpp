#include "runtime/render/MapDrawing.h"

#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>

namespace brushwalk {
namespace {

/// Qt3D spends about 20 microseconds a frame on each batch, and an edit rebuilds a whole chunk: this balances the two.
constexpr double chunkSize = 2048;

} // namespace

MapDrawing::Mount::Mount(Qt3DCore::QEntity* parent) : m_node(new Qt3DCore::QEntity(parent)) {}

MapDrawing::Mount::~Mount()
{
    delete m_node;
}

void MapDrawing::Mount::place(const PosedEntity& posed)
{
    if (m_transform == nullptr) {
        m_transform = new Qt3DCore::QTransform(m_node);
        m_node->addComponent(m_transform);
    }
    const glm::vec3 origin = posed.pose.apply(Vec3{0});
    const glm::quat turn(posed.pose.turn);
    m_transform->setTranslation({origin.x, origin.y, origin.z});
    m_transform->setRotation({turn.w, turn.x, turn.y, turn.z});
    m_node->setEnabled(!posed.absent);
}

MapDrawing::Chunk::Chunk(const MapDrawing& drawing)
    : scene(drawing.m_scene), aids(drawing.m_aids), opaque(drawing.m_pipeline, scene.node(), Pass::Opaque),
      seeThrough(drawing.m_pipeline, scene.node(), Pass::SeeThrough),
      opaqueAids(drawing.m_pipeline, aids.node(), Pass::Opaque),
      seeThroughAids(drawing.m_pipeline, aids.node(), Pass::SeeThrough),
      edges(drawing.m_pipeline, aids.node(), Pass::Edges)
{
}

void MapDrawing::Chunk::rebuild(const Map& map, const PresenceOf& presence)
{
    ChunkMeshes meshes;
    for (const Id id : objects) {
        meshes.dimmed = presence && presence(id) == Presence::Locked;
        if (const Brush* brush = map.brush(id)) {
            meshes.addBrush(map, *brush);
        } else {
            meshes.addEntity(map, *map.entity(id));
        }
    }
    opaque.show(meshes.opaque);
    seeThrough.show(meshes.seeThrough);
    opaqueAids.show(meshes.opaqueAids);
    seeThroughAids.show(meshes.seeThroughAids);
    edges.show(meshes.edges);
}

MapDrawing::MapDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* scene, Qt3DCore::QEntity* aids)
    : m_pipeline(pipeline), m_scene(scene), m_aids(aids)
{
}

std::optional<MapDrawing::Cell> MapDrawing::cellOf(const Map& map, Id id) const
{
    // A spawn's colour depends on the brushes around it, so the editor draws spawns as an overlay.
    const Entity* const entity = map.entity(id);
    const std::optional<Bounds> bounds =
        entity != nullptr && entity->role() == Role::Spawn ? std::nullopt : map.boundsOf(id);
    if (!bounds || (m_presence && m_presence(id) == Presence::Hidden)) {
        return std::nullopt;
    }
    const Brush* const brush = map.brush(id);
    const Id owner = brush == nullptr ? id : (map.roleOf(*brush) == Role::WorldPart ? noId : brush->owner);
    if (m_moving.contains(owner)) {
        return Cell{.moving = owner};
    }
    const glm::ivec3 cube = glm::round(bounds->center() / chunkSize);
    return Cell{.ofEntities = owner != noId, .cube = {cube.x, cube.y, cube.z}};
}

void MapDrawing::show(const Map& map)
{
    m_chunks.clear();
    m_cells.clear();
    m_moving.clear();
    update(map, {map.allIds()});
}

void MapDrawing::update(const Map& map, const Touched& touched)
{
    std::set<Cell> stale;
    for (const Id id : touched.ids) {
        if (const auto held = m_cells.extract(id)) {
            m_chunks.at(held.mapped()).objects.erase(id);
            stale.insert(held.mapped());
        }
        if (const std::optional<Cell> cell = cellOf(map, id)) {
            m_chunks.try_emplace(*cell, *this).first->second.objects.insert(id);
            m_cells.emplace(id, *cell);
            stale.insert(*cell);
        }
    }
    for (const Cell& cell : stale) {
        m_chunks.at(cell).rebuild(map, m_presence);
    }
}

void MapDrawing::setPoses(const Map& map, Poses poses)
{
    Touched freed;
    for (const PosedEntity& posed : poses) {
        if (m_moving.try_emplace(posed.entity, PosedEntity{posed.entity}).second) {
            freed.ids.insert(posed.entity);
            freed.ids.insert(map.membersOf(posed.entity).begin(), map.membersOf(posed.entity).end());
        }
    }
    update(map, freed);
    for (auto& [entity, shown] : m_moving) {
        const auto listed = std::ranges::find(poses, entity, &PosedEntity::entity);
        const PosedEntity wanted = listed != poses.end() ? *listed : PosedEntity{entity};
        if (const auto chunk = m_chunks.find({.moving = entity}); wanted != shown && chunk != m_chunks.end()) {
            shown = wanted;
            chunk->second.scene.place(wanted);
            chunk->second.aids.place(wanted);
        }
    }
}

} // namespace brushwalk
