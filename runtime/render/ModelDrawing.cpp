#include "runtime/render/ModelDrawing.h"

#include "runtime/lighting/Lightmap.h"

namespace brushwalk {

ModelDrawing::ModelDrawing(const Pipeline& pipeline, TexturePages& pages, Qt3DCore::QEntity* root)
    : m_pages(pages), m_transform(root), m_drawing(pipeline, pages, m_transform.node(), m_transform.node())
{
    hide();
}

void ModelDrawing::setModel(const std::shared_ptr<const Model>& model, ChunkAssets& assets)
{
    if (std::exchange(m_model, model) != model) {
        const ChunkContent content = model ? buildModel(*model, assets) : ChunkContent();
        m_pages.follow(assets.places);
        m_drawing.show(content);
        m_lightImage = {};
        showLight();
    }
}

void ModelDrawing::place(const Pose& pose, double scale)
{
    m_transform.place(pose, scale);
    m_transform.setShown(true);
    if (std::exchange(m_turn, pose.turn) != pose.turn) {
        showLight();
    }
}

void ModelDrawing::setLight(const std::optional<AmbientCube>& light)
{
    if (std::exchange(m_light, light) != light) {
        showLight();
    }
}

void ModelDrawing::showLight()
{
    if (const QImage image = m_light && m_model ? ballLightmap(*m_light, m_turn) : QImage(); image != m_lightImage) {
        m_lightImage = image;
        m_drawing.setLightImage(image);
    }
}

void ModelDrawing::fitToBody(BodyKind kind, const Vec3& position, const Bounds& box, const Orientation& axes)
{
    constexpr double thinnest = 1e-9;
    const Bounds& own = m_drawing.bounds();
    const bool walks = kind == BodyKind::Walker;
    const double scale = walks ? box.size().y / std::max(own.size().y, thinnest)
                               : largestComponent(box.size()) / std::max(largestComponent(own.size()), thinnest);
    // A model faces +Z.
    const glm::dquat turn = glm::quat_cast(glm::dmat3(-axes.right, axes.up, axes.forward));
    place({.offset = position + box.center() - turn * (own.center() * scale), .turn = turn}, scale);
}

} // namespace brushwalk
