#include "ui/panels/ModelPicture.h"

#include "runtime/geometry/Angles.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/scene/BrushLook.h"

#include <cmath>

namespace brushwalk {
namespace {

/// Fills triangles into an image, nearest on top.
class Rasterizer {
public:
    Rasterizer(const Model& model, int pixels)
        : m_image(pixels, pixels, QImage::Format_ARGB32_Premultiplied),
          m_depths(static_cast<std::size_t>(pixels) * pixels, std::numeric_limits<double>::infinity())
    {
        m_image.fill(Qt::transparent);
        Bounds seen = Bounds::none();
        for (const Model::Part& part : model.parts) {
            for (const Model::Vertex& vertex : part.vertices) {
                seen.include(inView(vertex.position));
            }
        }
        m_middle = seen.center();
        m_scale = 0.94 * pixels / std::max({seen.size().x, seen.size().y, 1e-9});
    }

    void fill(const Model::Part& part, const std::array<const Model::Vertex*, 3>& corners)
    {
        std::array<Vec3, 3> at{};
        Bounds around = Bounds::none();
        for (int corner = 0; corner < 3; ++corner) {
            at.at(corner) = (inView(corners.at(corner)->position) - m_middle) * m_scale + m_image.width() / 2.0;
            around.include(at.at(corner));
        }
        const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
        if (!std::isnormal(normal.z)) {
            return;
        }
        const Vec3 towardsLight = glm::normalize(Vec3{-0.35, -0.7, -0.6});
        const double shade = 0.68 + 0.34 * glm::dot(glm::normalize(normal.z < 0 ? normal : -normal), towardsLight);
        const glm::ivec3 low = glm::max(glm::floor(around.min), 0.0);
        const glm::ivec3 high = glm::min(glm::ceil(around.max), m_image.width() - 1.0);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec3 point{x + 0.5, y + 0.5, 0};
                const auto weightOpposite = [&](int a, int b) {
                    return glm::cross(at.at(a) - point, at.at(b) - point).z / normal.z;
                };
                const Vec3 weights{weightOpposite(1, 2), weightOpposite(2, 0), weightOpposite(0, 1)};
                const double depth = glm::dot(weights, Vec3{at[0].z, at[1].z, at[2].z});
                double& nearest = m_depths[static_cast<std::size_t>(y) * m_image.width() + x];
                if (glm::any(glm::lessThan(weights, Vec3{0})) || depth >= nearest) {
                    continue;
                }
                const QColor texel =
                    texelAt(part.image, Vec2(corners[0]->uv) * weights.x + Vec2(corners[1]->uv) * weights.y +
                                            Vec2(corners[2]->uv) * weights.z);
                if (texel.alpha() >= 128) {
                    nearest = depth;
                    const glm::ivec3 lit = glm::min(Vec3{texel.red() * part.color.red, texel.green() * part.color.green,
                                                         texel.blue() * part.color.blue} *
                                                        (shade / 255),
                                                    255.0);
                    m_image.setPixel(x, y, qRgb(lit.x, lit.y, lit.z));
                }
            }
        }
    }

    const QImage& image() const { return m_image; }

private:
    static QColor texelAt(const QImage& image, const Vec2& uv)
    {
        if (image.isNull() || !std::isfinite(uv.x + uv.y)) {
            return Qt::white;
        }
        const glm::ivec2 size{image.width(), image.height()};
        const glm::ivec2 texel = glm::min(glm::ivec2(glm::fract(uv) * Vec2(size)), size - 1);
        return image.pixelColor(texel.x, texel.y);
    }

    /// Right, down and away.
    Vec3 inView(const Vec3& point) const
    {
        return {glm::dot(point, m_axes.right), -glm::dot(point, m_axes.up), glm::dot(point, m_axes.forward)};
    }

    Orientation m_axes = Orientation::fromAngles(35, -28);
    QImage m_image;
    std::vector<double> m_depths;
    Vec3 m_middle{0};
    double m_scale = 1;
};

Model::Part partOf(const ConvexSolid& solid, Color color)
{
    Model::Part part{.color = color};
    for (const Vec3& vertex : solid.vertices()) {
        part.vertices.push_back({vertex});
    }
    for (const ConvexSolid::Side& side : solid.sides()) {
        const std::span<const std::uint16_t> corners = solid.cornersOf(side);
        for (std::size_t corner = 2; corner < corners.size(); ++corner) {
            part.indices.insert(part.indices.end(), {corners[0], corners[corner - 1], corners[corner]});
        }
    }
    return part;
}

} // namespace

QImage pictureOf(const Model& model, int pixels)
{
    // Drawn larger and scaled down, which smooths the edges.
    Rasterizer rasterizer(model, 2 * pixels);
    for (const Model::Part& part : model.parts) {
        for (std::size_t index = 0; index + 2 < part.indices.size(); index += 3) {
            rasterizer.fill(part, {&part.vertices[part.indices[index]], &part.vertices[part.indices[index + 1]],
                                   &part.vertices[part.indices[index + 2]]});
        }
    }
    return rasterizer.image().scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

Model modelOf(const Map& map)
{
    Model model;
    for (const auto& [id, brush] : map.brushes()) {
        if (const BrushLook look = lookOf(map, *brush); brush->shape.solid() != nullptr && look.drawnInPlay) {
            const bool isModel = map.roleOf(*brush) == Role::Model;
            model.parts.push_back(
                partOf(*brush->shape.solid(), isModel ? map.entity(brush->owner)->definition().color : look.color));
        }
    }
    for (const auto& [id, patch] : map.patches()) {
        const PatchSurface surface(*patch);
        Model::Part& part = model.parts.emplace_back(Model::Part{.color = lookOf(contents::solid).color});
        for (const PatchSurface::Vertex& vertex : surface.vertices) {
            part.vertices.push_back({vertex.position});
        }
        for (const auto& corners : surface.triangles) {
            part.indices.insert(part.indices.end(), corners.begin(), corners.end());
        }
    }
    for (const auto& [id, entity] : map.entities()) {
        if (const auto box = ConvexSolid::fromBox(map.markerBounds(*entity).value_or(Bounds{}))) {
            model.parts.push_back(partOf(*box, entity->definition().color));
        }
    }
    return model;
}

} // namespace brushwalk
