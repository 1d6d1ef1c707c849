#pragma once

#include "runtime/render/Mesh.h"

#include <QVariant>

namespace Qt3DCore {
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QCamera;
class QFrameGraphNode;
class QLayer;
class QMaterial;
class QParameter;
class QRenderCapture;
} // namespace Qt3DRender

namespace brushwalk {

/// A way of drawing a mesh: its shaders, its states and its turn in the frame.
enum class Pass : std::uint8_t { Opaque, Edges, Sky, SeeThrough, Highlight, Lines, LinesOnTop, FillsOnTop, Hud };

/// The frame graph and a material for each pass. The Qt3D nodes belong to the root entity.
class Pipeline {
public:
    Pipeline(Qt3DCore::QEntity* root, Qt3DRender::QCamera* camera);

    Qt3DRender::QFrameGraphNode* frameGraph() const { return m_frameGraph; }
    Qt3DRender::QRenderCapture* capture() const { return m_capture; }

    /// Makes the entity draw in the pass.
    void enrol(Qt3DCore::QEntity* entity, Pass pass) const;
    static bool drawsLines(Pass pass);

    /// Sets a uniform of every shader that has it.
    void setUniform(const QString& name, const QVariant& value);

private:
    struct Stage {
        Qt3DRender::QMaterial* material = nullptr;
        Qt3DRender::QLayer* layer = nullptr;
    };

    std::vector<Stage> m_stages;
    std::map<QString, Qt3DRender::QParameter*> m_uniforms;
    Qt3DRender::QFrameGraphNode* m_frameGraph = nullptr;
    Qt3DRender::QRenderCapture* m_capture = nullptr;
};

} // namespace brushwalk
