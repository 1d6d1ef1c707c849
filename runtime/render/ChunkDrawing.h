#pragma once

#include "runtime/render/Batch.h"
#include "runtime/render/TexturePages.h"

namespace brushwalk {

struct Highlight {
    /// Sorted.
    std::vector<Id> ids;
    Color color;
};

/// The batches of one `ChunkContent`.
class ChunkDrawing {
public:
    /// Editing aids go under `aids`. All four arguments must outlive the drawing.
    ChunkDrawing(const Pipeline& pipeline, const TexturePages& pages, Qt3DCore::QEntity* scene,
                 Qt3DCore::QEntity* aids);
    ~ChunkDrawing();
    ChunkDrawing(const ChunkDrawing&) = delete;
    ChunkDrawing& operator=(const ChunkDrawing&) = delete;

    void show(const ChunkContent& content);
    /// Gives it another image for the same lightmap. A null one renders it unlit.
    void setLightImage(const QImage& image);
    /// Stops drawing these objects, and builds nothing.
    void erase(std::span<const Id> ids);
    /// Draws only these, in their order, until the next `show`.
    void restrictTo(ClusterVisibility seen);
    /// The highlight lasts until the next `show`.
    void highlight(const Highlight& highlight);
    /// False renders unlit, even when there is a lightmap.
    void setLit(bool lit);

    bool shows(const Lightmap& lightmap) const { return m_lightmap.get() == &lightmap; }
    const Bounds& bounds() const { return m_bounds; }
    const std::vector<Silhouette>& silhouettes() const { return m_silhouettes; }
    int drawCalls(bool inPlay) const;

private:
    struct Held {
        Held(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass) : batch(pipeline, parent, pass) {}

        /// Empty for an object that has nothing in the batch.
        std::optional<Batch::Range> rangeOf(Id id) const;

        Batch batch;
        std::vector<ChunkContent::Geometry::Run> runs;
    };

    void dress();

    const Pipeline& m_pipeline;
    const TexturePages& m_pages;
    Qt3DCore::QEntity* m_scene;
    Qt3DCore::QEntity* m_aids;
    std::map<ChunkContent::Key, Held> m_batches;
    std::shared_ptr<const Lightmap> m_lightmap;
    Qt3DRender::QParameter* m_light = nullptr;
    Qt3DRender::QAbstractTexture* m_lightTexture = nullptr;
    bool m_lit = true;
    Bounds m_bounds = Bounds::none();
    std::vector<Silhouette> m_silhouettes;
    /// Empty after an `erase`.
    std::optional<ClusterVisibility> m_seen;
};

} // namespace brushwalk
