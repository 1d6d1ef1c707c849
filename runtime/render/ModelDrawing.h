#pragma once

#include "runtime/lighting/Luxel.h"
#include "runtime/render/ChunkDrawing.h"
#include "runtime/render/TransformNode.h"

namespace brushwalk {

/// One model that is no part of a chunk, such as the player's avatar.
class ModelDrawing {
public:
    ModelDrawing(const Pipeline& pipeline, TexturePages& pages, Qt3DCore::QEntity* root);

    /// Null for none.
    void setModel(const std::shared_ptr<const Model>& model, ChunkAssets& assets);
    bool hasModel() const { return m_model != nullptr; }
    /// It is scaled before it is posed.
    void place(const Pose& pose, double scale);
    /// As tall as a walker's box and standing on its floor, or filling a flying body's. `box` is from the position.
    void fitToBody(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes);
    /// Empty renders it unlit.
    void setLight(const std::optional<AmbientCube>& light);
    void hide() { m_transform.setShown(false); }
    int drawCalls() const { return m_transform.isShown() ? m_drawing.drawCalls(true) : 0; }

private:
    void showLight();

    TexturePages& m_pages;
    TransformNode m_transform;
    ChunkDrawing m_drawing;
    std::shared_ptr<const Model> m_model;
    Quaternion m_turn = noTurn;
    std::optional<AmbientCube> m_light;
    QImage m_lightImage;
};

} // namespace brushwalk
