#include "runtime/lighting/Screens.h"

#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/map/Texturing.h"
#include "runtime/scene/BrushLook.h"

namespace brushwalk {
namespace {

QImage blurredHolesOf(const QImage& image)
{
    constexpr int texelsInOne = 8;
    const QSize size = (image.size() / texelsInOne).expandedTo({1, 1}).boundedTo({64, 64});
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_Alpha8);
}

double opacityAt(const QImage& mask, const glm::vec2& uv)
{
    const glm::ivec2 size{mask.width(), mask.height()};
    const glm::ivec2 texel = glm::clamp(glm::ivec2(glm::fract(uv) * glm::vec2(size)), glm::ivec2{0}, size - 1);
    return mask.constScanLine(texel.y)[texel.x] / 255.0;
}

} // namespace

int Screens::Shape::addMask(const QImage& mask)
{
    if (mask.isNull()) {
        return -1;
    }
    masks.push_back(mask);
    return static_cast<int>(masks.size()) - 1;
}

void Screens::Shape::plant()
{
    std::vector<BoundsTree::Leaf> leaves;
    leaves.reserve(triangles.size());
    for (const Triangle& triangle : triangles) {
        Bounds bounds = Bounds::between(triangle.corners[0], triangle.corners[1]);
        bounds.include(Vec3(triangle.corners[2]));
        leaves.push_back({static_cast<std::int32_t>(leaves.size()), bounds});
    }
    tree = BoundsTree(leaves);
}

double Screens::Shape::transmittance(const Vec3& from, const Vec3& to, bool onlyFacingLight) const
{
    const Vec3 way = to - from;
    double share = 1;
    tree.sweep(BoxProbe(from, to, {}), [&](std::int32_t index) {
        // Möller and Trumbore's test.
        const Triangle& triangle = triangles[index];
        const Vec3 first = triangle.corners[1] - triangle.corners[0];
        const Vec3 second = triangle.corners[2] - triangle.corners[0];
        const Vec3 across = glm::cross(way, second);
        const double determinant = glm::dot(first, across);
        if (determinant == 0 || (onlyFacingLight && determinant > 0)) {
            return 1.0;
        }
        const Vec3 start = from - Vec3(triangle.corners[0]);
        const Vec3 along = glm::cross(start, first);
        const Vec3 found = Vec3{glm::dot(start, across), glm::dot(way, along), glm::dot(second, along)} / determinant;
        if (found.x >= 0 && found.y >= 0 && found.x + found.y < 1 && found.z > 0 && found.z < 1) {
            const glm::vec2 weights = found;
            const glm::vec2 uv = triangle.uvs[0] * (1 - weights.x - weights.y) + triangle.uvs[1] * weights.x +
                                 triangle.uvs[2] * weights.y;
            share *= triangle.mask < 0 ? 0 : 1 - opacityAt(masks[triangle.mask], uv);
        }
        return share > 0 ? 1.0 : 0.0;
    });
    return share;
}

double Screens::transmittance(const Vec3& from, const Vec3& to, Id ignored) const
{
    double share = 1;
    if (m_screens.bounds().isNone()) {
        return share;
    }
    m_screens.sweep(BoxProbe(from, to, {}), [&](const Screen& screen) {
        if (screen.id != ignored) {
            // A lamp shines out of the lantern that it is in.
            share *= screen.shape->transmittance(screen.stance.undo(from) / screen.scale,
                                                 screen.stance.undo(to) / screen.scale,
                                                 screen.shape->isClosed || screen.bounds.contains(to));
        }
        return share > 0 ? 1.0 : 0.0;
    });
    return share;
}

void Screens::update(const Map& map, Id id, ChunkAssets& assets)
{
    m_screens.replace(id, screenOf(map, id, assets));
}

std::optional<Screens::Screen> Screens::screenOf(const Map& map, Id id, ChunkAssets& assets)
{
    if (const Entity* entity = map.entity(id)) {
        const std::optional<StandingModel> standing =
            entity->isProp() && !map.isOmitted(*entity) ? modelOf(map, *entity, assets) : std::nullopt;
        if (!standing || standing->scale <= 0) {
            return std::nullopt;
        }
        std::shared_ptr<const Shape>& shape = m_models[standing->model];
        shape = shape ? shape : std::make_shared<const Shape>(shapeOf(*standing->model));
        return Screen{id, standing->bounds(), shape, standing->stance, standing->scale};
    }
    const Brush* const brush = map.brush(id);
    const Patch* const patch = map.patch(id);
    if (brush == nullptr && patch == nullptr) {
        return std::nullopt;
    }
    const MaterialLibrary library = assets.places.library();
    Shape shape = brush != nullptr ? shapeOf(map, *brush, library) : shapeOf(map, *patch, library);
    if (shape.triangles.empty()) {
        return std::nullopt;
    }
    shape.plant();
    const Bounds bounds = shape.tree.bounds();
    return Screen{id, bounds, std::make_shared<const Shape>(std::move(shape))};
}

QImage Screens::maskOf(const MaterialLibrary& library, const std::string& material)
{
    if (!library.infoOf(material).hasHoles) {
        return {};
    }
    const auto [held, isNew] = m_masks.try_emplace(library.keyOf(material));
    if (const QImage image = isNew ? library.image(material) : QImage(); !image.isNull()) {
        held->second = blurredHolesOf(image);
    }
    return held->second;
}

Screens::Shape Screens::shapeOf(const Map& map, const Brush& brush, const MaterialLibrary& library)
{
    Shape shape{.isClosed = true};
    const BrushLook look = lookOf(map, brush);
    const auto hasHoles = [&](const Face& face) {
        return isTextured(look, face) && library.infoOf(face.material).hasHoles;
    };
    if (brush.shape.solid() == nullptr || map.roleOf(brush) != Role::WorldPart || opacityOf(brush.contents) < 255 ||
        ((brush.contents & contents::solid) != 0 && std::ranges::none_of(brush.shape.faces(), hasHoles))) {
        return shape;
    }
    for (const ConvexSolid::Side& side : brush.shape.solid()->sides()) {
        const Face& face = brush.shape.faces()[side.face];
        if (!isTextured(look, face)) {
            shape.isClosed = false;
            continue;
        }
        const Polygon polygon = brush.shape.solid()->polygonOf(side);
        const Alignment alignment = alignmentOn(face, side.plane.normal);
        const Vec2 texels = library.sizeOf(face.material);
        const auto uvOf = [&](const Vec3& point) { return glm::vec2(textureCoordinates(alignment, point, texels)); };
        const int mask = shape.addMask(maskOf(library, face.material));
        for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
            shape.triangles.push_back({{polygon[0], polygon[corner - 1], polygon[corner]},
                                       {uvOf(polygon[0]), uvOf(polygon[corner - 1]), uvOf(polygon[corner])},
                                       mask});
        }
    }
    return shape;
}

Screens::Shape Screens::shapeOf(const Map& map, const Patch& patch, const MaterialLibrary& library)
{
    Shape shape;
    const PatchFlags flags(map, patch);
    if (flags.omitted || flags.role != Role::WorldPart || flags.surface != Surface::Normal ||
        opacityOf(flags.contents) < 255 ||
        (flags.contents == contents::solid && !library.infoOf(patch.material).hasHoles)) {
        return shape;
    }
    const int mask = shape.addMask(maskOf(library, patch.material));
    const PatchSurface surface(patch);
    const Vec2 texels = library.sizeOf(patch.material);
    for (const std::array<std::uint32_t, 3>& indices : surface.triangles) {
        Triangle& triangle = shape.triangles.emplace_back(Triangle{.mask = mask});
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            const PatchSurface::Vertex& vertex = surface.vertices[indices[corner]];
            triangle.corners[corner] = vertex.position;
            triangle.uvs[corner] =
                patch.terrain ? textureCoordinates(defaultAlignment(worldUp), vertex.position, texels) : vertex.uv;
        }
    }
    return shape;
}

Screens::Shape Screens::shapeOf(const Model& model)
{
    Shape shape;
    for (const Model::Part& part : model.parts) {
        const bool hasHoles = !part.image.isNull() && ImageInfo::of(part.image).hasHoles;
        const int mask = shape.addMask(hasHoles ? blurredHolesOf(part.image) : QImage());
        for (std::size_t index = 0; index + 2 < part.indices.size(); index += 3) {
            const Model::Vertex& a = part.vertices[part.indices[index]];
            const Model::Vertex& b = part.vertices[part.indices[index + 1]];
            const Model::Vertex& c = part.vertices[part.indices[index + 2]];
            shape.triangles.push_back({{a.position, b.position, c.position}, {a.uv, b.uv, c.uv}, mask});
        }
    }
    shape.plant();
    return shape;
}

} // namespace brushwalk
