#pragma once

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
    /// The parent must outlive the batch.
    Batch(const Pipeline& pipeline, Qt3DCore::QEntity* parent, Pass pass);
    ~Batch();
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    void show(const Mesh& mesh);

private:
    void createEntity();

    const Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_parent;
    Pass m_pass;
    Qt3DCore::QEntity* m_entity = nullptr;
    Qt3DCore::QBuffer* m_vertices = nullptr;
    Qt3DCore::QBuffer* m_indices = nullptr;
    Qt3DRender::QGeometryRenderer* m_renderer = nullptr;
};

} // namespace brushwalk
