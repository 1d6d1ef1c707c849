#pragma once

#include "runtime/lighting/ChunkContent.h"
#include "runtime/render/Pipeline.h"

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
    /// Indices from the first up to the second.
    using Range = std::pair<std::uint32_t, std::uint32_t>;

    /// The parent must outlive the batch.
    Batch(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass);
    ~Batch();
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    void show(const Mesh& mesh);
    /// The vertices are of the kind that the pass draws.
    void show(const QByteArray& vertices, const QByteArray& indices);
    /// Stops drawing these ranges permanently, and ends any `restrictTo`.
    void erase(std::span<const Range> ranges);
    /// Draws only these, in their order, until the next `show`. Without any list it draws all again.
    void restrictTo(std::optional<std::vector<Range>> ranges);
    /// Blends the colour of these ranges towards `color` by `share`, and restores that of the rest.
    void tint(std::span<const Range> ranges, Color color, double share);
    /// For a pass that has textures, once something is shown. Without a lightmap the batch is rendered unlit.
    void setTextures(Qt3DRender::QParameter* images, Qt3DRender::QParameter* lightmap);

    int drawCalls() const { return m_isDrawn && (!m_restriction || !m_restriction->empty()) ? 1 : 0; }

private:
    void createEntity();
    void setDrawn(bool drawn);

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_parent;
    Pass m_pass;
    bool m_isDrawn = false;
    QByteArray m_plainVertices;
    bool m_isTinted = false;
    QByteArray m_allIndices;
    std::optional<std::vector<Range>> m_restriction;
    Qt3DCore::QEntity* m_entity = nullptr;
    Qt3DCore::QBuffer* m_vertices = nullptr;
    Qt3DCore::QBuffer* m_indices = nullptr;
    Qt3DRender::QGeometryRenderer* m_renderer = nullptr;
    Qt3DRender::QMaterial* m_material = nullptr;
};

} // namespace brushwalk
