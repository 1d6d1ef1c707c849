#pragma once

#include "runtime/collision/Query.h"
#include "runtime/map/Presence.h"
#include "runtime/render/Batch.h"

#include <unordered_map>

namespace Qt3DCore {
class QTransform;
} // namespace Qt3DCore

namespace brushwalk {

/// Draws a map in a few batches for each cube of space, and rebuilds only the cubes that an edit touches.
class MapDrawing {
public:
    /// What is seen only while editing goes under `aids`.
    MapDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* scene, Qt3DCore::QEntity* aids);

    /// It holds for the objects that are shown or updated from now on. Null shows all.
    void setPresence(PresenceOf presence) { m_presence = std::move(presence); }
    void show(const Map& map);
    void update(const Map& map, const Touched& touched);
    /// Entities that are not listed go back to where they were drawn.
    void setPoses(const Map& map, Poses poses);

private:
    /// An entity gets batches of its own only once it moves. Until then it shares them with the other entities of its
    /// cube, apart from the world, so that setting it free rebuilds little.
    struct Cell {
        Id moving = noId;
        bool ofEntities = false;
        std::array<int, 3> cube{};

        auto operator<=>(const Cell&) const = default;
    };

    /// A node that can be moved and hidden.
    class Mount {
    public:
        explicit Mount(Qt3DCore::QEntity* parent);
        ~Mount();
        Mount(const Mount&) = delete;
        Mount& operator=(const Mount&) = delete;

        Qt3DCore::QEntity* node() const { return m_node; }
        void place(const PosedEntity& posed);

    private:
        Qt3DCore::QEntity* m_node;
        Qt3DCore::QTransform* m_transform = nullptr;
    };

    struct Chunk {
        explicit Chunk(const MapDrawing& drawing);
        void rebuild(const Map& map, const PresenceOf& presence);

        std::set<Id> objects;
        Mount scene;
        Mount aids;
        Batch opaque;
        Batch seeThrough;
        Batch opaqueAids;
        Batch seeThroughAids;
        Batch edges;
    };

    std::optional<Cell> cellOf(const Map& map, Id id) const;

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_scene;
    Qt3DCore::QEntity* m_aids;
    PresenceOf m_presence;
    std::map<Cell, Chunk> m_chunks;
    std::unordered_map<Id, Cell> m_cells;
    /// The entities that have ever moved, as they are shown.
    std::map<Id, PosedEntity> m_moving;
};

} // namespace brushwalk
