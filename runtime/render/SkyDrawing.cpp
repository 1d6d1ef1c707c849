#include "runtime/render/SkyDrawing.h"

#include <QPainter>
#include <QVector2D>
#include <QVector3D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace brushwalk {
namespace {

constexpr int largestSide = 1024;

/// The far layer beside the near one. Quake draws the near one on the left, with black for its gaps.
QImage cloudSheet(const QImage& image)
{
    const bool hasTwoLayers = image.width() == 2 * image.height();
    const int side = image.height();
    QImage near = hasTwoLayers ? image.copy(0, 0, side, side) : QImage(side, side, QImage::Format_RGBA8888);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (!hasTwoLayers || (near.pixel(x, y) & RGB_MASK) == 0) {
                near.setPixel(x, y, 0);
            }
        }
    }
    QImage sheet(2 * side, side, QImage::Format_RGBA8888_Premultiplied);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.drawImage(QRect(0, 0, side, side), image, hasTwoLayers ? QRect(side, 0, side, side) : image.rect());
    painter.drawImage(side, 0, near);
    return sheet;
}

/// The six sides of the skybox in a row.
QImage boxSheet(const std::vector<QImage>& images)
{
    const int side = std::min(std::ranges::max(images, {}, &QImage::height).height(), largestSide);
    QImage sheet(6 * side, side, QImage::Format_RGBA8888_Premultiplied);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int index = 0; index < 6; ++index) {
        painter.drawImage(QRect(index * side, 0, side, side), images[index]);
    }
    return sheet;
}

} // namespace

SkyDrawing::SkyDrawing(Pipeline& pipeline, Qt3DCore::QEntity* root)
    : m_pipeline(pipeline), m_root(root), m_transform(root), m_background(pipeline, m_transform.node(), Pass::Sky)
{
    m_background.show(unitSquare());
    setEditing(true);
}

void SkyDrawing::show(const std::vector<std::string>& materials, const MaterialLibrary& library)
{
    std::vector<qint64> keys;
    keys.reserve(materials.size());
    for (const std::string& name : materials) {
        keys.push_back(library.keyOf(name));
    }
    if (std::exchange(m_imageKeys, keys) == keys) {
        return;
    }
    std::vector<QImage> images(materials.size());
    std::ranges::transform(materials, images.begin(), [&](const std::string& name) { return library.image(name); });
    m_variant = std::ranges::all_of(images, &QImage::isNull) ? "" : (images.size() == 6 ? "BOX" : "CLOUDS");
    if (!m_variant.empty()) {
        const std::unique_ptr<Qt3DRender::QAbstractTexture> former(std::exchange(
            m_texture, makeTexture(images.size() == 6 ? boxSheet(images) : cloudSheet(images[0]), m_root)));
        m_pipeline.setUniform("skyImage", QVariant::fromValue(m_texture));
    }
    chooseShaders();
}

void SkyDrawing::setEditing(bool editing)
{
    m_editing = editing;
    m_pipeline.setUniform("horizonColor", editing ? QVector3D(0.25F, 0.28F, 0.34F) : QVector3D(0.76F, 0.83F, 0.90F));
    chooseShaders();
}

void SkyDrawing::setAtmosphere(const Look& look, const Daylight& daylight)
{
    const auto setVector = [this](const char* name, const glm::vec3& vector) {
        m_pipeline.setUniform(name, QVector3D(vector.x, vector.y, vector.z));
    };
    const auto setColor = [&](const char* name, Color color) {
        setVector(name, Vec3{color.red, color.green, color.blue} / 255.0);
    };
    m_isFoggy = look.fog.has_value();
    m_isDaylit = look.skyLight.has_value();
    if (look.fog) {
        setColor("fogColor", look.fog->color);
        m_pipeline.setUniform("fogRange", QVector2D(QPointF(look.fog->start, 1 / (look.fog->end - look.fog->start))));
    }
    if (look.skyLight) {
        setColor("zenithColor", *look.skyLight);
        setVector("sunColor", daylight.sunColor);
        setVector("towardsSun", daylight.towardsSun);
    }
    m_pipeline.setFoggy(m_isFoggy);
    chooseShaders();
}

void SkyDrawing::chooseShaders()
{
    const std::string variant = m_variant.empty() && m_isDaylit ? "DAYLIT" : m_variant;
    m_pipeline.setVariant(Pass::SkyFaces, variant);
    m_pipeline.setVariant(Pass::Sky, m_editing && !m_isFoggy && !m_isDaylit ? "EDITING" : variant);
}

} // namespace brushwalk
