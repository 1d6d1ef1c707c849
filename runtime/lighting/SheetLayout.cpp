#include "runtime/lighting/SheetLayout.h"

#include "runtime/base/Hasher.h"
#include "runtime/lighting/CurveCutter.h"
#include "runtime/map/Lights.h"
#include "runtime/map/Materials.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/map/Texturing.h"
#include "runtime/scene/BrushLook.h"

#include <numeric>

namespace brushwalk {
namespace {

Light sharesIn(Color color)
{
    return Light{color.red, color.green, color.blue} / 255.0F;
}

bool isInPlay(const Patch& patch, const PatchFlags& flags)
{
    return !flags.omitted && flags.role != Role::Volume && (patch.terrain || flags.surface != Surface::Hidden);
}

/// The middle of a body or, if that is sunk into the ground or a wall, of its longest stretch that sticks out.
Vec3 middleInTheOpen(const Bounds& body, const Occluders& occluders)
{
    const Vec3 middle = body.center();
    const bool isBuried = occluders.isInside(middle);
    Vec3 best = middle;
    double longest = 0;
    for (int side = 0; side < 6; ++side) {
        const Vec3 outwards = AmbientCube::normalOf(side);
        const Vec3 rim = middle + outwards * body.size() / 2.0;
        const Trace met = occluders.trace(rim, middle);
        const bool isUnderGround = met.isPatch && outwards == worldUp && met.plane.normal.y > 0;
        if (met.hit && !met.startSolid && (isBuried || isUnderGround) && met.ratio > longest) {
            longest = met.ratio;
            best = glm::mix(rim, met.impact, 0.5);
        }
    }
    return best;
}

} // namespace

SheetLayout::SheetLayout(const Map& map, ChunkAssets& assets, const Occluders& occluders)
    : m_map(map), m_assets(assets), m_occluders(occluders), m_library(assets.places.library())
{
}

void SheetLayout::Finish::applyTo(Sheet& sheet) const
{
    if (glow) {
        sheet.glows = true;
        sheet.size = glm::ivec2{1};
        sheet.emission = reflectance * static_cast<float>(*glow);
    } else {
        sheet.reflectance = reflectance;
    }
}

SheetLayout::Finish SheetLayout::finishOf(const std::string& material, Contents flags) const
{
    const ImageInfo image = m_library.infoOf(material);
    return {sharesIn(material.empty() ? materialTint({}) : image.mean), glowOf(m_map, flags, material), image};
}

std::optional<LitObject> SheetLayout::describe(Id id) const
{
    LitObject object{id};
    Hasher hasher;
    const auto addFinish = [&](const std::string& material, Contents flags) {
        const Finish finish = finishOf(material, flags);
        hasher.addAll(Vec3(finish.reflectance), finish.glow.value_or(-1), finish.image.digestOfHoles);
        return finish.image.hasHoles;
    };
    if (const Brush* brush = m_map.brush(id)) {
        const BrushLook look = lookOf(m_map, *brush);
        if (!drawnBounds(m_map, id) || !look.drawnInPlay) {
            return std::nullopt;
        }
        object.bounds = brush->shape.solid()->bounds();
        object.isOfModel = m_map.roleOf(*brush) != Role::WorldPart;
        object.isScenery = !object.isOfModel || glows(m_map, *brush);
        hasher.addAll(brush->contents, isShadedSmoothly(m_map, *brush));
        for (const ConvexSolid::Side& side : brush->shape.solid()->sides()) {
            const Face& face = brush->shape.faces()[side.face];
            hasher.addAll(side.face, side.plane.normal, side.plane.distance, static_cast<int>(face.surface),
                          face.material.empty());
            // An export leaves out the images that are not shown.
            if (isTextured(look, face) && addFinish(face.material, brush->contents)) {
                const Alignment alignment = alignmentOn(face, side.plane.normal);
                hasher.addAll(alignment.uAxis, alignment.vAxis, Vec3(alignment.offset, 0), Vec3(alignment.scale, 0));
            }
        }
    } else if (const Patch* patch = m_map.patch(id)) {
        const PatchSurface surface(*patch);
        const PatchFlags flags(m_map, *patch);
        if (surface.triangles.empty() || !isInPlay(*patch, flags)) {
            return std::nullopt;
        }
        object.bounds = surface.bounds;
        object.isScenery = flags.role == Role::WorldPart;
        for (const PatchSurface::Vertex& vertex : surface.vertices) {
            hasher.addAll(vertex.position, vertex.normal, vertex.uv.x, vertex.uv.y);
        }
        for (const auto& [a, b, c] : surface.triangles) {
            hasher.add(a + b + c);
        }
        hasher.addAll(flags.contents, static_cast<int>(flags.surface));
        std::ranges::for_each(patch->materials(), [&](const std::string& material) { addFinish(material, 0); });
        hasher.add(patch->terrain ? std::reduce(patch->terrain->blend.begin(), patch->terrain->blend.end(), 0) : 0);
    } else {
        const Entity* const entity = m_map.entity(id);
        if (entity == nullptr || !isLitAsBody(*entity) || m_map.isOmitted(*entity) || !drawnBounds(m_map, id)) {
            return std::nullopt;
        }
        const std::optional<StandingModel> standing = modelOf(m_map, *entity, m_assets);
        if (!standing && (hasClassicLight(m_map) || entity->isProp())) {
            return std::nullopt;
        }
        object.bounds = standing ? standing->bounds() : *drawnBounds(m_map, id);
        object.isScenery = entity->isProp() && !hasClassicLight(m_map);
        // An export holds the model in another format, which rounds differently.
        hasher.addAll(glm::round(object.bounds.min * 8.0), glm::round(object.bounds.max * 8.0), entity->yaw);
        std::size_t corners = 0;
        for (const Model::Part& part : standing ? std::span(standing->model->parts) : std::span<const Model::Part>()) {
            corners += part.indices.size();
        }
        hasher.add(corners);
    }
    hasher.add(object.isScenery ? 1 + static_cast<int>(object.isOfModel) : 0);
    object.stamp = hasher.value();
    return object;
}

void SheetLayout::layOut(LitObject& object) const
{
    if (const Brush* brush = m_map.brush(object.id); brush != nullptr && brush->shape.solid() != nullptr) {
        layOutBrush(*brush, object);
    } else if (m_map.patch(object.id) != nullptr) {
        layOutPatch(m_map.patches().at(object.id), object);
    } else {
        layOutBody(object);
    }
    for (const std::shared_ptr<Sheet>& sheet : object.sheets) {
        sheet->object = object.id;
    }
    object.isLaidOut = true;
}

std::vector<Polygon> SheetLayout::curvesAcross(const LitObject& object) const
{
    std::vector<Polygon> triangles;
    if (!object.isScenery || object.isOfModel || hasClassicLight(m_map) || m_occluders.map().patches().empty()) {
        return triangles;
    }
    const Patch* const own = m_map.patch(object.id);
    const Bounds region = object.bounds.grown(2 * sampleLift);
    for (const Patch* other : m_occluders.patchesWithin(region)) {
        const bool isSameTerrain =
            own != nullptr && own->terrain && other->terrain && own->terrain->lattice == other->terrain->lattice;
        if (other->id == object.id || isSameTerrain) {
            continue;
        }
        const PatchSurface surface(*other);
        for (const Curve::Triangle& triangle : surface.triangles) {
            if (Polygon corners = cornersOf(surface, triangle); boundsOf(corners).meets(region)) {
                triangles.push_back(std::move(corners));
            }
        }
    }
    return triangles;
}

std::vector<Bounds> SheetLayout::detailsOn(const Plane& plane, const Bounds& face, double luxelSize) const
{
    // The light of a lamp that reaches further changes slowly.
    constexpr double widestPool = 768;
    std::vector<Bounds> details;
    for (const Brush* other : m_occluders.within(m_map, face.grown(reachOfDetail))) {
        const ConvexSolid& solid = *other->shape.solid();
        const auto isBehind = [&](const Vec3& vertex) { return plane.heightOf(vertex) < -sampleLift; };
        if (!isVast(solid.bounds(), luxelSize) && !std::ranges::all_of(solid.vertices(), isBehind)) {
            details.push_back(solid.bounds());
        }
    }
    for (const auto& [id, entity] : m_map.entities()) {
        if (const std::optional<PointLight> lamp = lightOf(*entity);
            lamp && plane.heightOf(lamp->position) > 0 && !m_map.isOmitted(*entity)) {
            details.push_back(Bounds::around(lamp->position, std::clamp(lamp->range - reachOfDetail, 0.0, widestPool)));
        } else if (const std::optional<LitObject> prop = entity->isProp() ? describe(id) : std::nullopt) {
            details.push_back(prop->bounds);
        }
    }
    return details;
}

void SheetLayout::layOutBrush(const Brush& brush, LitObject& object) const
{
    const ConvexSolid& solid = *brush.shape.solid();
    const BrushLook look = lookOf(m_map, brush);
    const FaceCutter::Brushes around = object.isOfModel ? FaceCutter::Brushes() : m_occluders.around(m_map, brush);
    const std::vector<Polygon> curves = curvesAcross(object);
    const bool isOpaque = opacityOf(brush.contents) == 255;
    object.sides.resize(brush.shape.faces().size());
    for (const ConvexSolid::Side& side : solid.sides()) {
        const Face& face = brush.shape.faces()[side.face];
        LitObject::Side& own = object.sides[side.face];
        own.isSky = face.surface == Surface::Sky;
        if (!isTextured(look, face)) {
            continue;
        }
        const Finish finish = finishOf(face.material, brush.contents);
        const Polygon whole = solid.polygonOf(side);
        const Bounds bounds = boundsOf(whole);
        double coarse = object.luxelSize;
        while (largestComponent(bounds.size()) > coarse * longestSheet) {
            coarse *= 2;
        }
        FaceCutter cutter(side.plane.normal, std::max(object.luxelSize, coarse / 8), coarse,
                          finish.glow ? Crossings() : Crossings(whole, side.plane.normal, curves));
        if (hasClassicLight(m_map) || finish.glow) {
            std::vector<Polygon> parts = uncoveredParts(whole, side.plane.normal, around);
            cutter.addAll(isOpaque && !parts.empty() ? std::vector<Polygon>{whole} : std::move(parts), coarse);
        } else {
            cutter.cut(whole, around,
                       isVast(bounds, object.luxelSize) ? detailsOn(side.plane, bounds, object.luxelSize)
                                                        : std::vector<Bounds>());
        }
        const std::optional<SmoothNormals> normals = SmoothNormals::of(m_map, brush, side, around);
        const auto smooth = normals ? std::make_shared<const SmoothNormals>(*normals) : nullptr;
        own.first = static_cast<std::uint32_t>(object.sheets.size());
        for (Sheet& sheet : cutter.sheets) {
            sheet.face = side.face;
            sheet.smooth = smooth;
            finish.applyTo(sheet);
            object.sheets.push_back(std::make_shared<Sheet>(std::move(sheet)));
        }
        own.end = static_cast<std::uint32_t>(object.sheets.size());
        if (isOpaque && !cutter.sheets.empty()) {
            own.covered = std::move(cutter.covered);
        }
    }
}

void SheetLayout::layOutPatch(const std::shared_ptr<const Patch>& patch, LitObject& object) const
{
    Finish finish = finishOf(patch->material, 0);
    if (const std::optional<TerrainTile>& tile = patch->terrain; tile && !tile->secondMaterial.empty()) {
        const double painted =
            std::reduce(tile->blend.begin(), tile->blend.end(), 0.0) / 255 / static_cast<double>(tile->blend.size());
        finish.reflectance = glm::mix(finish.reflectance, finishOf(tile->secondMaterial, 0).reflectance, painted);
    }
    // A translucent surface is drawn from both sides by its front.
    const bool hasBack = patch->terrain || opacityOf(PatchFlags(m_map, *patch).contents) == 255;
    const auto curve = std::make_shared<const Curve>(patch, object.luxelSize, longestSheet + 2, hasClassicLight(m_map));
    const bool isCut = object.isScenery && !hasClassicLight(m_map) && !finish.glow;
    const Obstacles walls =
        isCut ? Obstacles{m_occluders.within(m_map, object.bounds.grown(1)), curvesAcross(object)} : Obstacles();
    for (int face = 0; face < (hasBack ? 2 : 1); ++face) {
        isCut ? cutCurve(object, curve, walls) : coverCurve(object, curve);
    }
    std::ranges::for_each(object.sheets, [&](const std::shared_ptr<Sheet>& sheet) { finish.applyTo(*sheet); });
}

void SheetLayout::layOutBody(LitObject& object) const
{
    Vec3 middle = object.bounds.center();
    if (hasClassicLight(m_map)) {
        const auto atMiddle = [middle](const Vec2& /*place*/) { return SurfacePoint{middle}; };
        object.sheets.push_back(std::make_shared<Sheet>(
            Sheet{.bounds = object.bounds, .kind = Sheet::Kind::Spot, .step = object.luxelSize, .curve = atMiddle}));
        return;
    }
    middle = middleInTheOpen(object.bounds, m_occluders);
    std::array<Vec3, 6> reaches{};
    for (int side = 0; side < 6; ++side) {
        const Vec3 way = AmbientCube::normalOf(side) * object.bounds.size() / 4.0;
        reaches[side] = way * (m_occluders.trace(middle, middle + way * 2.0).ratio);
    }
    const auto onBall = [middle, reaches](const Vec2& place) {
        SurfacePoint sample{middle, normalOnBall(place)};
        for (int axis = 0; axis < 3; ++axis) {
            sample.point += reaches[2 * axis + (sample.normal[axis] > 0 ? 1 : 0)] * std::abs(sample.normal[axis]);
        }
        return sample;
    };
    object.sheets.push_back(std::make_shared<Sheet>(Sheet{.bounds = object.bounds,
                                                          .kind = Sheet::Kind::Ball,
                                                          .size = glm::ivec2{ballSide},
                                                          .step = object.luxelSize,
                                                          .curve = onBall}));
}

} // namespace brushwalk
