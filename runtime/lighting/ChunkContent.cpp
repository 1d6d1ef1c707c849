#include "runtime/lighting/ChunkContent.h"

#include "runtime/lighting/CurveMesh.h"
#include "runtime/lighting/Lightmap.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/Materials.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/map/Texturing.h"

namespace brushwalk {
namespace {

using Key = ChunkContent::Key;
using Runs = std::vector<ChunkContent::Geometry::Run>;

constexpr std::uint8_t noGrid = 3;
/// Added to the grid's axis, it draws a face a little further away, behind one that is flush with it.
constexpr std::uint8_t setback = 4;
constexpr Color white{255, 255, 255};

/// Each of the six axial directions gets its own brightness, so that no corner of a room vanishes. `face.vert` agrees.
std::uint8_t shadeOf(const Vec3& normal)
{
    const double light = 0.74 + 0.22 * glm::dot(normal, Vec3{0.26, 0.86, 0.50}) + 0.05 * std::abs(normal.x);
    return static_cast<std::uint8_t>(std::clamp(light * 1.06, 0.0, 1.0) * 255);
}

/// For terrain. Slopes are exaggerated, or a gentle hill could not be seen.
std::uint8_t reliefShadeOf(const Vec3& normal)
{
    const double facing = glm::dot(normal, Vec3{0.6, 0, 0.8});
    const double share = 0.45 + 0.45 * std::abs(normal.y) + 0.3 * facing;
    return static_cast<std::uint8_t>(std::clamp(share, 0.3, 1.0) * shadeOf(normal.y > 0 ? worldUp : -worldUp));
}

std::uint8_t gridAxisOf(const Vec3& normal)
{
    const Vec3 size = glm::abs(normal);
    return size.y + 0.01 >= std::max(size.x, size.z) ? 1 : (size.x + 0.01 >= size.z ? 0 : 2);
}

/// The brushes whose faces overlap a face in its own plane.
struct FlushNeighbours {
    FlushNeighbours(const Brush& brush, const Polygon& face, const Vec3& normal, std::span<const Brush* const> around)
    {
        for (const Brush* other : around) {
            if (sideFlushWith(face, normal, *other) != nullptr) {
                (drawOrderOf(*other) > drawOrderOf(brush) ? later : earlier).push_back(other);
            }
        }
    }

    std::vector<const Brush*> earlier;
    std::vector<const Brush*> later;
};

glm::u16vec2 packed(const Vec2& coordinates)
{
    return glm::round(coordinates * 65535.0);
}

struct SurfaceMesh {
    std::vector<SurfaceVertex> vertices;
    std::vector<std::uint32_t> indices;
};

class ChunkBuilder {
public:
    ChunkBuilder(ChunkAssets& assets, const Occluders* occluders, const Lightmap* lightmap)
        : m_assets(assets), m_occluders(occluders), m_lightmap(lightmap)
    {
    }

    void add(const Map& map, const ChunkObject& object)
    {
        m_plain.dimmed = object.dimmed;
        m_silhouette = {object.id, Bounds::none()};
        m_lit = m_lightmap != nullptr ? m_lightmap->objectOf(object.id) : nullptr;
        if (const Brush* brush = map.brush(object.id)) {
            addBrush(map, *brush);
        } else if (const Patch* patch = map.patch(object.id); patch != nullptr && patch->terrain) {
            addTerrain(map, *patch);
        } else if (patch != nullptr) {
            addPatch(map, *patch);
        } else {
            addEntity(map, *map.entity(object.id));
        }
        endRuns(object.id);
        m_content.silhouettes.push_back(std::move(m_silhouette));
    }

    void addModel(const Model& model, const Pose& stance, double scale, bool inPlay)
    {
        const Bounds bounds = model.bounds();
        include(stance.apply(Bounds{bounds.min * scale, bounds.max * scale}));
        for (const Model::Part& part : model.parts) {
            const MaterialSlots::Slot slot = m_assets.places.slotOf(part.image);
            SurfaceMesh& mesh = m_surfaces[{slot.hasHoles ? Pass::CutOut : Pass::Textured, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Model::Vertex& vertex : part.vertices) {
                mesh.vertices.push_back(vertexOf(stance.apply(Vec3(vertex.position) * scale),
                                                 stance.turn * Vec3(vertex.normal), Vec2(vertex.uv) / slot.repeats,
                                                 slot, part.color));
                mesh.vertices.back().lightUv = lightUvOnBall(stance.turn * Vec3(vertex.normal));
            }
            std::ranges::transform(part.indices, std::back_inserter(mesh.indices),
                                   [&](std::uint32_t index) { return first + index; });
        }
    }

    ChunkContent finish()
    {
        forEachMesh([&](const Key& key, const auto& mesh) {
            if (key.inPlay || m_assets.hasAids) {
                m_content.geometries[key] = {bytesOf(mesh.vertices), bytesOf(mesh.indices), std::move(m_runs[key])};
            }
        });
        return std::move(m_content);
    }

private:
    template <typename Visit>
    void forEachMesh(const Visit& visit) const
    {
        for (const auto& [key, mesh] : {std::pair(Key{Pass::Opaque}, &m_plain.opaque),
                                        {{Pass::SeeThrough}, &m_plain.seeThrough},
                                        {{Pass::Opaque, false}, &m_plain.opaqueAids},
                                        {{Pass::SeeThrough, false}, &m_plain.seeThroughAids},
                                        {{Pass::Edges, false}, &m_plain.edges},
                                        {{Pass::SkyFaces}, &m_sky}}) {
            if (!mesh->indices.empty()) {
                visit(key, *mesh);
            }
        }
        for (const auto& [key, mesh] : m_surfaces) {
            visit(key, mesh);
        }
    }

    void include(const Bounds& bounds)
    {
        m_content.bounds.include(bounds);
        m_silhouette.bounds.include(bounds);
    }

    void noteOpaque(const Brush& brush, const ConvexSolid::Side& side)
    {
        if (const std::ptrdiff_t index = &side - brush.shape.solid()->sides().data(); index < 64) {
            m_silhouette.opaqueSides |= std::uint64_t{1} << index;
        }
    }

    void endRuns(Id id)
    {
        forEachMesh([&](const Key& key, const auto& mesh) {
            if (Runs& runs = m_runs[key]; runs.empty() || runs.back().end != mesh.indices.size()) {
                runs.push_back({id, static_cast<std::uint32_t>(mesh.indices.size())});
            }
        });
    }

    void lightOnCurve(SurfaceVertex& drawn, const CurveMesh::Vertex& vertex) const
    {
        if (const Sheet* const sheet = vertex.sheet) {
            const Vec2 place = vertex.across * Vec2(sheet->whole->size() - 1) - sheet->first;
            drawn.lightUv = packed(m_lightmap->coordinatesOf(*sheet, place));
        } else if (m_lit != nullptr) {
            drawn.lightUv = packed(m_lightmap->coordinatesOfShade());
            drawn.gridAndSetback += setback;
        }
    }

    glm::u16vec2 lightUvOnBall(const Vec3& normal) const
    {
        const Vec2 place = placeOnBall(normal);
        return packed(m_lit != nullptr ? m_lightmap->coordinatesOf(*m_lit->sheets.front(), place)
                                       : (place + 0.5) / double{ballSide});
    }

    const MaterialSlots::Slot& slotOf(const std::string& material)
    {
        if (!m_latestSlot || m_latestSlot->first != material) {
            m_latestSlot.emplace(material, m_assets.places.slotOf(material));
        }
        return m_latestSlot->second;
    }

    SurfaceVertex vertexOf(const Vec3& position, const Vec3& normal, const Vec2& uv, const MaterialSlots::Slot& slot,
                           Color tint) const
    {
        return {
            position,        uv,     {}, m_plain.dimmed ? dulled(tint) : tint, static_cast<std::uint8_t>(slot.layer),
            shadeOf(normal), noGrid, 0};
    }

    void addBrush(const Map& map, const Brush& brush)
    {
        const ConvexSolid& solid = *brush.shape.solid();
        const BrushLook look = lookOf(map, brush);
        const bool isModel = map.roleOf(brush) == Role::Model;
        const std::vector<const Brush*> around = m_occluders != nullptr && look.drawnInPlay && !isModel
                                                     ? m_occluders->around(map, brush)
                                                     : std::vector<const Brush*>();
        // A door without a material must still stand out from its wall.
        const Color bare = isModel ? map.entity(brush.owner)->definition().color : materialTint({});
        include(solid.bounds());
        m_silhouette.shape = brush.shape;
        for (const ConvexSolid::Side& side : solid.sides()) {
            const Face& face = brush.shape.faces()[side.face];
            if (isTextured(look, face)) {
                addFace(map, brush, side, around,
                        (face.material.empty() ? bare : white).withAlpha(opacityOf(brush.contents)));
            } else if (look.drawnInPlay && face.surface == Surface::Sky) {
                m_sky.addPolygon(solid.polygonOf(side), side.plane.normal, white, Pattern::Flat);
                m_content.skyMaterial = face.material;
                noteOpaque(brush, side);
            } else {
                m_plain.addSide(map, brush, side);
            }
        }
        if (m_assets.hasAids) {
            m_plain.addEdges(map, brush);
        }
    }

    struct FacePart {
        Polygon polygon;
        /// Null for a part that is covered, and in a chunk that is not lit.
        const Sheet* sheet = nullptr;
    };

    /// What is drawn of a face in play; none when other brushes cover all of it.
    std::vector<FacePart> partsOfFace(const Polygon& whole, const ConvexSolid::Side& side,
                                      std::span<const Brush* const> around, bool isOpaque) const
    {
        std::vector<FacePart> parts;
        if (m_lit == nullptr) {
            std::vector<Polygon> uncovered =
                around.empty() ? std::vector<Polygon>{whole} : uncoveredParts(whole, side.plane.normal, around);
            for (Polygon& polygon :
                 isOpaque && !uncovered.empty() ? std::vector<Polygon>{whole} : std::move(uncovered)) {
                parts.push_back({std::move(polygon)});
            }
            return parts;
        }
        const std::vector<Polygon>& covered = m_lit->sides[side.face].covered;
        const std::span<const std::shared_ptr<Sheet>> sheets = m_lit->sheetsOf(side.face);
        // An edit that uncovers these shows no hole, and neither does a camera that cuts through a wall.
        for (const Polygon& polygon : covered) {
            parts.push_back({polygon});
        }
        const bool isCut = isOpaque && sheets.size() + covered.size() > 1;
        for (const std::shared_ptr<Sheet>& sheet : sheets) {
            parts.push_back({isCut ? overlapping(sheet->polygon, side.plane.normal) : sheet->polygon, sheet.get()});
        }
        return parts;
    }

    void addFace(const Map& map, const Brush& brush, const ConvexSolid::Side& side,
                 std::span<const Brush* const> around, Color tint)
    {
        const Face& face = brush.shape.faces()[side.face];
        const Vec3& normal = side.plane.normal;
        const Polygon whole = brush.shape.solid()->polygonOf(side);
        const bool isOpaque = tint.alpha == 255;
        std::vector<FacePart> parts = partsOfFace(whole, side, around, isOpaque);
        const bool inPlay = !parts.empty();
        if (!inPlay && !isOpaque) {
            return;
        }
        if (!inPlay) {
            parts.push_back({whole});
        }
        const MaterialSlots::Slot& slot = slotOf(face.material);
        const bool isWavy = (brush.contents & contents::wavy) != 0;
        const Pass pass = !isOpaque ? Pass::Translucent : (slot.hasHoles || isWavy ? Pass::CutOut : Pass::Textured);
        if (pass == Pass::Textured && inPlay) {
            noteOpaque(brush, side);
        }
        SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
        const Alignment alignment = alignmentOn(face, normal);
        const auto uvOf = [&](const Vec3& point) {
            return textureCoordinates(alignment, point, slot.size) / slot.repeats;
        };
        // Far from the origin floats cannot resolve a texel, so whole repeats of the layer are subtracted.
        const Vec2 wholeLayers = glm::floor(uvOf(whole[0]));
        SurfaceVertex vertex = vertexOf({}, normal, {}, slot, tint);
        vertex.waves = isWavy ? 255 : 0;
        m_content.hasWaves |= isWavy;
        const std::optional<SmoothNormals> smooth = SmoothNormals::of(map, brush, side, around);
        const auto addPolygon = [&](const Polygon& polygon, const Sheet* sheet, bool isSetBack) {
            vertex.gridAndSetback = static_cast<std::uint8_t>(gridAxisOf(normal) + (isSetBack ? setback : 0));
            const auto start = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Vec3& point : polygon) {
                vertex.position = point;
                vertex.uv = uvOf(point) - wholeLayers;
                vertex.shade = smooth ? shadeOf(smooth->at(point)) : vertex.shade;
                if (m_lit != nullptr) {
                    vertex.lightUv = packed(sheet != nullptr ? m_lightmap->coordinatesOf(*sheet, sheet->placeOf(point))
                                                             : m_lightmap->coordinatesOfShade());
                }
                mesh.vertices.push_back(vertex);
            }
            for (std::uint32_t corner = 2; corner < polygon.size(); ++corner) {
                mesh.indices.insert(mesh.indices.end(), {start, start + corner - 1, start + corner});
            }
        };
        const FlushNeighbours flush(brush, whole, normal, around);
        for (const auto& [polygon, sheet] : parts) {
            // What is covered stands back, or it would flicker where the parts beside it overlap it.
            addPolygon(polygon, sheet, !flush.later.empty() || (sheet == nullptr && m_lit != nullptr && inPlay));
            // A face between two others is set back as far as the earlier one, so what shows of it is drawn again in
            // front.
            if (isOpaque && !flush.later.empty() && !flush.earlier.empty() &&
                (sheet != nullptr || m_lit == nullptr || !inPlay)) {
                for (const Polygon& beside : partsBeside(polygon, normal, flush.later)) {
                    addPolygon(beside, sheet, false);
                }
            }
        }
    }

    void addPatch(const Map& map, const Patch& patch)
    {
        const PatchSurface surface(patch);
        const PatchFlags flags(map, patch);
        const bool inPlay = !flags.omitted && flags.role != Role::Volume && flags.surface != Surface::Hidden;
        const Color tint = white.withAlpha(opacityOf(flags.contents));
        const MaterialSlots::Slot& slot = slotOf(patch.material);
        include(surface.bounds);
        const Pass pass = tint.alpha < 255 ? Pass::Translucent : (slot.hasHoles ? Pass::CutOut : Pass::Textured);
        // A translucent surface is two-sided already, and needs no back.
        for (int face = 0; face < (pass == Pass::Translucent ? 1 : 2); ++face) {
            const CurveMesh side(patch, surface, face, m_lit, pass != Pass::Translucent);
            SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const CurveMesh::Vertex& vertex : side.vertices) {
                mesh.vertices.push_back(vertexOf(vertex.position, vertex.normal, vertex.uv / slot.repeats, slot, tint));
                lightOnCurve(mesh.vertices.back(), vertex);
            }
            for (const auto& [a, b, c] : side.triangles) {
                mesh.indices.insert(mesh.indices.end(), {first + a, first + b, first + c});
            }
        }
    }

    void addTerrain(const Map& map, const Patch& patch)
    {
        const TerrainTile& tile = *patch.terrain;
        const PatchSurface surface(patch);
        const PatchFlags flags(map, patch);
        const bool inPlay = !flags.omitted && flags.role != Role::Volume;
        const Alignment alignment = defaultAlignment(worldUp);
        include(surface.bounds);
        const auto addSheet = [&](const std::string& material, bool isPaint, const CurveMesh& side) {
            const MaterialSlots::Slot slot = slotOf(material);
            const Pass pass = isPaint ? Pass::Overpaint : (slot.hasHoles ? Pass::CutOut : Pass::Textured);
            SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            const auto uvOf = [&](const Vec3& point) {
                return textureCoordinates(alignment, point, slot.size) / slot.repeats;
            };
            const Vec2 wholeLayers = glm::floor(uvOf(surface.bounds.min));
            for (const CurveMesh::Vertex& vertex : side.vertices) {
                mesh.vertices.push_back(vertexOf(vertex.position, vertex.normal, uvOf(vertex.position) - wholeLayers,
                                                 slot, white.withAlpha(isPaint ? vertex.blend : 255)));
                mesh.vertices.back().shade = reliefShadeOf(vertex.normal);
                mesh.vertices.back().gridAndSetback = gridAxisOf(worldUp);
                lightOnCurve(mesh.vertices.back(), vertex);
            }
            for (const auto& [a, b, c] : side.triangles) {
                if (!isPaint || side.vertices[a].blend + side.vertices[b].blend + side.vertices[c].blend > 0) {
                    mesh.indices.insert(mesh.indices.end(), {first + a, first + b, first + c});
                }
            }
        };
        for (const int face : {0, 1}) {
            const CurveMesh side(patch, surface, face, m_lit, true);
            addSheet(patch.material, false, side);
            if (face == 0 && !tile.secondMaterial.empty() && std::ranges::max(tile.blend) > 0) {
                addSheet(tile.secondMaterial, true, side);
            }
        }
    }

    void addEntity(const Map& map, const Entity& entity)
    {
        const Bounds marker = map.markerBounds(entity).value_or(Bounds::none());
        include(marker);
        if (entity.definition().behaviour == Behaviour::Item && !marker.isNone()) {
            include(Bounds::around(marker.center(), marker.size().x / 2 * ItemLook(entity).scale));
        }
        if (const std::optional<StandingModel> standing = modelOf(map, entity, m_assets)) {
            addModel(*standing->model, standing->stance, standing->scale, !map.isOmitted(entity));
        } else if (m_lit != nullptr) {
            addLitShape(map, entity);
        } else {
            m_plain.addEntity(map, entity);
        }
    }

    /// The built-in shape of an item or an actor, as a white model that is tinted.
    void addLitShape(const Map& map, const Entity& entity)
    {
        ChunkMeshes plain;
        plain.addEntity(map, entity);
        const MaterialSlots::Slot slot = m_assets.places.slotOf(QImage());
        SurfaceMesh& mesh = m_surfaces[{Pass::Textured, true, slot.page}];
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Mesh::Vertex& vertex : plain.opaque.vertices) {
            mesh.vertices.push_back(vertexOf(vertex.position, vertex.normal, Vec2{0}, slot, vertex.color));
            mesh.vertices.back().lightUv = lightUvOnBall(vertex.normal);
        }
        std::ranges::transform(plain.opaque.indices, std::back_inserter(mesh.indices),
                               [&](std::uint32_t index) { return first + index; });
    }

    ChunkAssets& m_assets;
    const Occluders* m_occluders;
    const Lightmap* m_lightmap;
    /// The object that is being added; null if it takes no light.
    const LitObject* m_lit = nullptr;
    ChunkMeshes m_plain;
    Mesh m_sky;
    std::map<Key, SurfaceMesh> m_surfaces;
    std::map<Key, Runs> m_runs;
    std::optional<std::pair<std::string, MaterialSlots::Slot>> m_latestSlot;
    /// The silhouette of the object that is being added.
    Silhouette m_silhouette;
    ChunkContent m_content;
};

} // namespace

ChunkContent buildChunk(const Map& map, std::span<const ChunkObject> objects, ChunkAssets& assets,
                        const ChunkSurroundings& surroundings)
{
    ChunkBuilder builder(assets, surroundings.occluders, surroundings.lightmap);
    for (const ChunkObject& object : objects) {
        if (surroundings.stop.stop_requested()) {
            return {};
        }
        builder.add(map, object);
    }
    return builder.finish();
}

ChunkContent buildModel(const Model& model, ChunkAssets& assets)
{
    ChunkBuilder builder(assets, nullptr, nullptr);
    builder.addModel(model, {}, 1, true);
    return builder.finish();
}

} // namespace brushwalk
