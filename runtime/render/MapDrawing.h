#pragma once

#include "runtime/collision/Query.h"
#include "runtime/lighting/Cells.h"
#include "runtime/lighting/ChunkBaker.h"
#include "runtime/map/Presence.h"
#include "runtime/render/ChunkDrawing.h"
#include "runtime/render/TransformNode.h"
#include "runtime/scene/Frustum.h"

#include <QTimer>

#include <unordered_map>

namespace brushwalk {

/// Draws a map in a few batches for each cube of space. An edit blanks its objects there and drafts them alone, so its
/// cost does not depend on the map. After a pause the `ChunkBaker` rebuilds the chunks that the edit can have changed.
class MapDrawing {
public:
    /// What is seen only while editing goes under `aids`.
    MapDrawing(const Pipeline& pipeline, Qt3DCore::QEntity* scene, Qt3DCore::QEntity* aids);
    ~MapDrawing();

    /// Applies to the objects that are shown or updated from now on. Null shows all.
    void setPresence(PresenceOf presence) { m_presence = std::move(presence); }
    /// With the file of a bake, nothing is drawn unlit first: `cull` waits for the chunks.
    void show(const Map& map, const std::filesystem::path& bakeFile = {});
    /// Draws nothing, and lets go of every image. Nothing else may be drawn with its pages.
    void clear();
    /// Builds every chunk anew, after a change to the assets.
    void showAgain();
    /// The images have changed, but their slots have not.
    void doubtMaterials();
    void update(const Map& map, const Touched& touched);
    /// Entities that are not listed return to their authored pose.
    void setPoses(const Map& map, Poses poses);
    /// By rising id: the lights that are on or off unlike at the start.
    void setSwitchedLights(const std::vector<Id>& lights);
    /// The box whose light `avatarLit` is told; empty for none.
    void setAvatar(const std::optional<Bounds>& box);
    /// Without a view, no chunk is culled.
    void setView(const std::optional<Frustum>& view);
    /// Hides the chunks that are out of sight, and shows the rest. False when nothing has changed since the last call.
    bool cull();
    bool awaitsBake() const { return m_awaitsBake; }
    /// As of the last `cull`: false when faces fill the view.
    bool seesBackground() const { return m_seesBackground; }
    void setHighlight(Highlight highlight);
    void setLit(bool lit);
    bool isLit() const { return m_lit; }

    ChunkAssets& assets() { return m_assets; }
    TexturePages& pages() { return m_pages; }
    /// The material of a sky face; empty if there has been none.
    const std::string& skyMaterial() const { return m_skyMaterial; }
    bool hasWaves() const { return m_hasWaves; }
    int drawCalls(bool inPlay) const;

    /// Calls back from the event loop once every chunk is finished, with all of its light.
    void whenFinished(std::function<void()> done);

    // As `ChunkBaker::Listeners` has them.
    std::function<void(const std::optional<AmbientCube>&)> avatarLit;
    std::function<void(double)> lightProgressed;

private:
    /// In the editing, before chunks are finished.
    static constexpr std::chrono::milliseconds pause{150};

    struct Chunk {
        explicit Chunk(const MapDrawing& drawing);
        Bounds bounds() const;

        std::set<Id> objects;
        /// The objects that have changed since `whole` was built.
        std::set<Id> edited;
        TransformNode scene;
        TransformNode aids;
        ChunkDrawing whole;
        ChunkDrawing draft;
        bool isShown = true;
        /// Set while the baker has the chunk.
        std::optional<std::stop_source> finishing;
        /// Stops the draft that the baker makes of it, for a large map or a large edit.
        std::stop_source drafting;
    };
    struct Placed {
        Cell cell;
        Bounds bounds;
        /// A point entity, which covers no face of another chunk.
        bool isMarker = false;
    };

    std::optional<Placed> placeOf(const Map& map, Id id) const;
    Chunk& chunkAt(const Cell& cell);
    std::vector<ChunkObject> listed(const std::set<Id>& ids) const;
    void display(ChunkDrawing& drawing, const ChunkContent& content);
    /// In the order of the chunks, on every core.
    std::vector<ChunkContent> drafts(const Map& map, std::span<const std::set<Id>* const> chunks);
    void draftAside(const Cell& cell);
    /// The edited objects are blanked and drafted at once.
    void updateAtOnce(const Map& map, const Touched& touched);
    /// The chunks stay as they are until the baker has drafted them anew.
    void updateAside(const Map& map, const Touched& touched);
    /// Stops whatever the baker is doing for the chunk.
    void outdate(const Cell& cell);
    void unfinish(const Cell& cell);
    void startFinishing();
    void reportIfFinished();
    ChunkBaker::Listeners listeners();
    /// Has the baker light the moving entities that are in sight.
    void sendPoses();

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_scene;
    Qt3DCore::QEntity* m_aids;
    PresenceOf m_presence;
    ChunkAssets m_assets;
    TexturePages m_pages;
    double m_cubeSize = 0;
    std::map<Cell, Chunk> m_chunks;
    std::unordered_map<Id, Placed> m_placed;
    /// The entities that have batches of their own, as they are shown. In an unlit map, one gets those once it moves.
    std::map<Id, PosedEntity> m_moving;
    std::optional<Frustum> m_view;
    Highlight m_highlight;
    bool m_cullOutdated = true;
    bool m_seesBackground = true;
    bool m_lit = true;
    std::string m_skyMaterial;
    bool m_hasWaves = false;

    std::filesystem::path m_bakeFile;
    bool m_awaitsBake = false;
    std::vector<PosedEntity> m_sentPoses;
    std::vector<Id> m_switchedLights;
    std::optional<Bounds> m_avatar;
    /// Around what has been edited since the last pause.
    Bounds m_disturbed = Bounds::none();
    /// Out of sight when a large edit changed them, and so left until the pause.
    std::set<Cell> m_undrafted;
    std::set<Cell> m_unfinished;
    QTimer m_pause;
    std::vector<std::function<void()>> m_waiting;
    /// Declared last, so that its thread is joined before the other members are destroyed.
    ChunkBaker m_baker{m_assets, listeners()};
};

} // namespace brushwalk
