#pragma once

#include <QImage>

namespace Qt3DCore {
class QNode;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
} // namespace Qt3DRender

namespace brushwalk {

// Every image is in `QImage::Format_RGBA8888`.

/// A filtered texture without mipmaps.
Qt3DRender::QAbstractTexture* makeTexture(const QImage& image, Qt3DCore::QNode* parent);
/// Replaces the image with another of the same size. Unlike a change to a texture image node, this makes Qt3D rebuild
/// nothing.
void repaintTexture(Qt3DRender::QAbstractTexture& texture, const QImage& image);

/// The texels of an image and of each of its halvings, down to one texel.
using Mipmaps = std::vector<QByteArray>;

/// Any thread may call it.
Mipmaps mipmapsOf(QImage image);
/// A mipmapped array texture that repeats.
Qt3DRender::QAbstractTexture* makeArrayTexture(const QSize& size, int layers, Qt3DCore::QNode* parent);
void repaintLayer(Qt3DRender::QAbstractTexture& array, int layer, const Mipmaps& mipmaps);

} // namespace brushwalk
