#include "runtime/render/Textures.h"

#include "runtime/render/Graphics.h"

#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>

#include <bit>

namespace brushwalk {
namespace {

using namespace Qt3DRender;

QByteArray texelsOf(const QImage& image)
{
    return QByteArrayView(image.constBits(), image.sizeInBytes()).toByteArray();
}

void send(QAbstractTexture& texture, const QByteArray& texels, int layer, int mipLevel)
{
    const auto data = QTextureImageDataPtr::create();
    data->setTarget(static_cast<QOpenGLTexture::Target>(texture.target()));
    data->setWidth(std::max(texture.width() >> mipLevel, 1));
    data->setHeight(std::max(texture.height() >> mipLevel, 1));
    data->setDepth(1);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setFormat(QOpenGLTexture::RGBA8_UNorm);
    data->setPixelFormat(QOpenGLTexture::RGBA);
    data->setPixelType(QOpenGLTexture::UInt8);
    data->setData(texels, 4, false);
    QTextureDataUpdate update;
    update.setLayer(layer);
    update.setMipLevel(mipLevel);
    update.setData(data);
    texture.updateData(update);
}

QImage halved(const QImage& image)
{
    QImage half(std::max(image.width() / 2, 1), std::max(image.height() / 2, 1), image.format());
    const int right = image.width() > 1 ? 1 : 0;
    for (int row = 0; row < half.height(); ++row) {
        const auto* const upper = reinterpret_cast<const std::uint32_t*>(image.constScanLine(2 * row));
        const auto* const lower =
            reinterpret_cast<const std::uint32_t*>(image.constScanLine(std::min(2 * row + 1, image.height() - 1)));
        auto* const result = reinterpret_cast<std::uint32_t*>(half.scanLine(row));
        for (std::ptrdiff_t x = 0, count = half.width(); x < count; ++x) {
            // Every second channel at once, which leaves each the room for a sum.
            const auto mean = [&](int shift) {
                constexpr std::uint32_t mask = 0x00FF00FF;
                const auto of = [&](std::uint32_t texel) { return (texel >> shift) & mask; };
                const std::uint32_t sum =
                    of(upper[2 * x]) + of(upper[2 * x + right]) + of(lower[2 * x]) + of(lower[2 * x + right]);
                return (((sum + 0x00020002) >> 2) & mask) << shift;
            };
            result[x] = mean(0) | mean(8);
        }
    }
    return half;
}

void prepare(QAbstractTexture& texture, const QSize& size)
{
    texture.setFormat(QAbstractTexture::RGBA8_UNorm);
    texture.setSize(size.width(), size.height());
    texture.setMinificationFilter(QAbstractTexture::Linear);
    texture.setMagnificationFilter(QAbstractTexture::Linear);
}

} // namespace

QAbstractTexture* makeArrayTexture(const QSize& size, int layers, Qt3DCore::QNode* parent)
{
    auto* texture = new QTexture2DArray(parent);
    prepare(*texture, size);
    texture->setLayers(layers);
    // We make the mipmaps ourselves: Qt3D would regenerate those of every layer for each layer that it uploads.
    texture->setMipLevels(
        static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width(), size.height())))));
    texture->setWrapMode(QTextureWrapMode(QTextureWrapMode::Repeat));
    // Blending two mipmaps doubles what a software renderer spends on a texture.
    texture->setMinificationFilter(isSoftwareRenderer() ? QAbstractTexture::LinearMipMapNearest
                                                        : QAbstractTexture::LinearMipMapLinear);
    texture->setMaximumAnisotropy(isSoftwareRenderer() ? 1 : 8);
    return texture;
}

QAbstractTexture* makeTexture(const QImage& image, Qt3DCore::QNode* parent)
{
    auto* texture = new QTexture2D(parent);
    prepare(*texture, image.size());
    send(*texture, texelsOf(image), 0, 0);
    return texture;
}

void repaintTexture(QAbstractTexture& texture, const QImage& image)
{
    send(texture, texelsOf(image), 0, 0);
}

Mipmaps mipmapsOf(QImage image)
{
    Mipmaps levels{texelsOf(image)};
    while (image.width() > 1 || image.height() > 1) {
        image = halved(image);
        levels.push_back(texelsOf(image));
    }
    return levels;
}

void repaintLayer(QAbstractTexture& array, int layer, const Mipmaps& mipmaps)
{
    for (int level = 0; level < array.mipLevels(); ++level) {
        send(array, mipmaps.at(level), layer, level);
    }
}

} // namespace brushwalk
