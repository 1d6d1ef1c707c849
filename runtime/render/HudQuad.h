#pragma once

#include "runtime/render/Batch.h"
#include "runtime/render/Textures.h"

namespace brushwalk {

/// An image over a corner of the view, pixel for pixel.
class HudQuad {
public:
    /// The pass's shaders know it by the uniforms NAMEImage and NAMESize.
    HudQuad(Pipeline& pipeline, Qt3DCore::QEntity* root, Pass pass, QString name);

    /// A null image removes it.
    void show(const QImage& image);
    int drawCalls() const { return m_quad.drawCalls(); }

private:
    Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_root;
    QString m_name;
    Batch m_quad;
    Qt3DRender::QAbstractTexture* m_texture = nullptr;
};

} // namespace brushwalk
