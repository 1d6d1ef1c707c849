#include "runtime/render/Textures.h"

#include "runtime/render/Graphics.h"

#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>

namespace brushwalk {
namespace {

using namespace Qt3DRender;

void send(QAbstractTexture& texture, const QImage& image, int layer, int mipLevel)
{
    const auto data = QTextureImageDataPtr::create();
    data->setTarget(static_cast<QOpenGLTexture::Target>(texture.target()));
    data->setWidth(image.width());
    data->setHeight(image.height());
    data->setDepth(1);
    data->setLayers(1);
    data->setFaces(1);
    data->setMipLevels(1);
    data->setFormat(QOpenGLTexture::RGBA8_UNorm);
    data->setPixelFormat(QOpenGLTexture::RGBA);
    data->setPixelType(QOpenGLTexture::UInt8);
    data->setData(QByteArrayView(image.constBits(), image.sizeInBytes()).toByteArray(), 4, false);
    QTextureDataUpdate update;
    update.setLayer(layer);
    update.setMipLevel(mipLevel);
    update.setData(data);
    texture.updateData(update);
}

QImage halved(const QImage& image)
{
    QImage half(std::max(image.width() / 2, 1), std::max(image.height() / 2, 1), image.format());
    const std::ptrdiff_t right = image.width() > 1 ? 4 : 0;
    for (int row = 0; row < half.height(); ++row) {
        const uchar* const upper = image.constScanLine(2 * row);
        const uchar* const lower = image.constScanLine(std::min(2 * row + 1, image.height() - 1));
        uchar* const result = half.scanLine(row);
        for (std::ptrdiff_t byte = 0, count = half.bytesPerLine(); byte < count; ++byte) {
            const std::ptrdiff_t left = 2 * byte - byte % 4;
            result[byte] =
                static_cast<uchar>((upper[left] + upper[left + right] + lower[left] + lower[left + right] + 2) / 4);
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

QAbstractTexture* makeArray(const QSize& size, int layers, Qt3DCore::QNode* parent)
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

} // namespace

QAbstractTexture* makeTexture(const QImage& image, Qt3DCore::QNode* parent)
{
    auto* texture = new QTexture2D(parent);
    prepare(*texture, image.size());
    send(*texture, image, 0, 0);
    return texture;
}

void repaintTexture(QAbstractTexture& texture, const QImage& image)
{
    send(texture, image, 0, 0);
}

void TexturePages::follow(const MaterialSlots& places)
{
    if (const int revision = places.revision(); std::exchange(m_revision, revision) == revision) {
        return;
    }
    const std::vector<MaterialSlots::Page> pages = places.pages();
    m_pages.resize(pages.size());
    for (std::size_t index = 0; index < pages.size(); ++index) {
        upload(m_pages[index], pages[index]);
    }
}

void TexturePages::clear()
{
    for (const Page& page : std::exchange(m_pages, {})) {
        delete page.parameter;
    }
}

void TexturePages::upload(Page& page, const MaterialSlots::Page& wanted)
{
    const auto count = static_cast<int>(wanted.layers.size());
    if (page.parameter == nullptr) {
        page.parameter = new QParameter("images", QVariant(), m_parent);
    }
    if (page.texture == nullptr || page.texture->layers() < count) {
        QAbstractTexture* const outgrown = page.texture;
        page.texture = makeArray(wanted.size, static_cast<int>(std::bit_ceil(wanted.layers.size())), page.parameter);
        page.parameter->setValue(QVariant::fromValue(page.texture));
        page.imageKeys.clear();
        delete outgrown;
    }
    page.imageKeys.resize(count);
    for (int layer = 0; layer < count; ++layer) {
        if (const qint64 key = wanted.layers[layer].cacheKey(); std::exchange(page.imageKeys[layer], key) == key) {
            continue;
        }
        QImage image = MaterialSlots::fitted(wanted.layers[layer], wanted.size);
        for (int level = 0; level < page.texture->mipLevels(); ++level) {
            send(*page.texture, image, layer, level);
            image = halved(image);
        }
    }
}

} // namespace brushwalk
