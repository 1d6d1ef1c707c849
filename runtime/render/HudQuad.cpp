#include "runtime/render/HudQuad.h"

#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace brushwalk {

HudQuad::HudQuad(Pipeline& pipeline, Qt3DCore::QEntity* root, Pass pass, QString name)
    : m_pipeline(pipeline), m_root(root), m_name(std::move(name)), m_quad(pipeline, root, pass)
{
}

void HudQuad::show(const QImage& image)
{
    if (image.isNull() != (m_quad.drawCalls() == 0)) {
        m_quad.show(image.isNull() ? Mesh{} : unitSquare());
    }
    if (image.isNull()) {
        return;
    }
    const QImage pixels = image.convertToFormat(QImage::Format_RGBA8888);
    if (m_texture != nullptr && QSize(m_texture->width(), m_texture->height()) == image.size()) {
        repaintTexture(*m_texture, pixels);
    } else {
        const std::unique_ptr<Qt3DRender::QAbstractTexture> former(
            std::exchange(m_texture, makeTexture(pixels, m_root)));
        m_pipeline.setUniform(m_name + "Image", QVariant::fromValue(m_texture));
    }
    const QSizeF size = image.deviceIndependentSize();
    m_pipeline.setUniform(m_name + "Size", QVector2D(QPointF(size.width(), size.height())));
}

} // namespace brushwalk
