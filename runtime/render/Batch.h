#pragma once

#include "runtime/render/ChunkContent.h"

namespace Qt3DCore {
class QBuffer;
} // namespace Qt3DCore

namespace Qt3DRender {
class QGeometryRenderer;
} // namespace Qt3DRender

namespace brushwalk {

/// One draw call: a mesh in a pass. It makes its Qt3D entity when it first has something to draw.
class Batch {
public:
    /// The parent must outlive the batch.
    Batch(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass);
    ~Batch();
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    void show(const Mesh& mesh);
    /// The vertices are of the kind that the pass draws.
    void show(const QByteArray& vertices, const QByteArray& indices);
    /// Blanks the indices from each first up to each second.
    void erase(std::span<const std::pair<std::uint32_t, std::uint32_t>> ranges);
    /// For a pass that has textures, once something is shown. Without a lightmap it is in the working light.
    void setTextures(Qt3DRender::QParameter* images, Qt3DRender::QParameter* lightmap);

private:
    void createEntity();

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_parent;
    Pass m_pass;
    Qt3DCore::QEntity* m_entity = nullptr;
    Qt3DCore::QBuffer* m_vertices = nullptr;
    Qt3DCore::QBuffer* m_indices = nullptr;
    Qt3DRender::QGeometryRenderer* m_renderer = nullptr;
    Qt3DRender::QMaterial* m_material = nullptr;
};

} // namespace brushwalk
