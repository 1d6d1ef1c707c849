#pragma once

#include "runtime/map/Lights.h"
#include "runtime/render/Batch.h"
#include "runtime/render/Textures.h"
#include "runtime/render/TransformNode.h"

namespace brushwalk {

/// What shows on sky faces and, in play, beyond the level: a gradient, drifting clouds or a box of six images.
class SkyDrawing {
public:
    SkyDrawing(Pipeline& pipeline, Qt3DCore::QEntity* root);

    /// `materials` is as `Look::sky` has it. Without an image for any of them, the sky is the gradient.
    void show(const std::vector<std::string>& materials, const MaterialLibrary& library);
    /// While editing, the background is a dark gradient, against which edges and marks stand out.
    void setEditing(bool editing);
    /// The look's fog, and the gradient's colours if it has a sky light. Either shows the real sky while editing too.
    void setAtmosphere(const Look& look, const Daylight& daylight);
    void setBackgroundShown(bool shown) { m_transform.setShown(shown); }
    bool drifts() const { return m_variant == "CLOUDS"; }

private:
    void chooseShaders();

    Pipeline& m_pipeline;
    Qt3DCore::QEntity* m_root;
    TransformNode m_transform;
    Batch m_background;
    Qt3DRender::QAbstractTexture* m_texture = nullptr;
    std::vector<qint64> m_imageKeys;
    std::string m_variant;
    bool m_editing = true;
    bool m_isFoggy = false;
    bool m_isDaylit = false;
};

} // namespace brushwalk
