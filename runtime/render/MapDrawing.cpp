#include "runtime/render/MapDrawing.h"

namespace brushwalk {
namespace {

/// Qt3D spends about 20 microseconds a frame on each batch, and an edit rebuilds a whole chunk: this balances the two.
constexpr double chunkSize = 2048;

} // namespace

MapDrawing::Chunk::Chunk(const MapDrawing& drawing)
    : opaque(drawing.m_pipeline, drawing.m_scene, Pass::Opaque),
      seeThrough(drawing.m_pipeline, drawing.m_scene, Pass::SeeThrough),
      opaqueAids(drawing.m_pipeline, drawing.m_aids, Pass::Opaque),
      seeThroughAids(drawing.m_pipeline, drawing.m_aids, Pass::SeeThrough),
      edges(drawing.m_pipeline, drawing.m_aids, Pass::Edges)
{
}

void MapDrawing::Chunk::rebuild(const Map& map)
{
    ChunkMeshes meshes;
    for (const Id id : objects) {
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

std::optional<MapDrawing::Cell> MapDrawing::cellOf(const Map& map, Id id)
{
    // A spawn's colour depends on the brushes around it, so the editor draws spawns as an overlay.
    const Entity* const entity = map.entity(id);
    const std::optional<Bounds> bounds =
        entity != nullptr && entity->role() == Role::Spawn ? std::nullopt : map.boundsOf(id);
    if (!bounds) {
        return std::nullopt;
    }
    const glm::ivec3 cell = glm::round(bounds->center() / chunkSize);
    return Cell{cell.x, cell.y, cell.z};
}

void MapDrawing::show(const Map& map)
{
    m_chunks.clear();
    m_cells.clear();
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
        m_chunks.at(cell).rebuild(map);
    }
}

} // namespace brushwalk
