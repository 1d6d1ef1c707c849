#pragma once

#include "runtime/scene/MaterialSlots.h"

namespace Qt3DCore {
class QNode;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
class QParameter;
} // namespace Qt3DRender

namespace brushwalk {

/// A filtered texture without mipmaps, from an image in `QImage::Format_RGBA8888`.
Qt3DRender::QAbstractTexture* makeTexture(const QImage& image, Qt3DCore::QNode* parent);
/// Replaces the image with another of the same size and format. Unlike a change to a texture image node, this makes
/// Qt3D rebuild nothing.
void repaintTexture(Qt3DRender::QAbstractTexture& texture, const QImage& image);

/// The pages of `MaterialSlots` as mipmapped array textures.
class TexturePages {
public:
    explicit TexturePages(Qt3DCore::QNode* parent) : m_parent(parent) {}

    /// Uploads the layers that are new or changed.
    void follow(const MaterialSlots& places);
    void clear();
    /// The uniform `images` for a page that has been uploaded.
    Qt3DRender::QParameter* parameterOf(int page) const { return m_pages.at(page).parameter; }

private:
    struct Page {
        Qt3DRender::QParameter* parameter = nullptr;
        Qt3DRender::QAbstractTexture* texture = nullptr;
        std::vector<qint64> imageKeys;
    };

    void upload(Page& page, const MaterialSlots::Page& wanted);

    Qt3DCore::QNode* m_parent;
    std::vector<Page> m_pages;
    int m_revision = 0;
};

} // namespace brushwalk
