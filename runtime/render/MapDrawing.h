#pragma once

#include "runtime/render/Batch.h"

#include <unordered_map>

namespace brushwalk {

/// Draws a map in a few batches for each cube of space, and rebuilds only the cubes that an edit touches.
class MapDrawing {
public:
    /// What is seen only while editing goes under `aids`.
    MapDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* scene, Qt3DCore::QEntity* aids);

    void show(const Map& map);
    void update(const Map& map, const Touched& touched);

private:
    using Cell = std::array<int, 3>;

    struct Chunk {
        explicit Chunk(const MapDrawing& drawing);
        void rebuild(const Map& map);

        std::set<Id> objects;
        Batch opaque;
        Batch seeThrough;
        Batch opaqueAids;
        Batch seeThroughAids;
        Batch edges;
    };

    static std::optional<Cell> cellOf(const Map& map, Id id);

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_scene;
    Qt3DCore::QEntity* m_aids;
    std::map<Cell, Chunk> m_chunks;
    std::unordered_map<Id, Cell> m_cells;
};

} // namespace brushwalk
