#include "runtime/lighting/ChunkContent.h"

#include "runtime/assets/ActorModels.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/Materials.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/Texturing.h"

namespace brushwalk {
namespace {

using Key = ChunkContent::Key;
using Runs = std::vector<ChunkContent::Geometry::Run>;

constexpr double finestLuxel = 16;
/// The limit for one chunk. It bounds the time and the memory that lighting a vast floor takes.
constexpr double mostLuxels = 600'000;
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

double luxelSizeFor(const Map& map, std::span<const ChunkObject> objects)
{
    double area = 0;
    for (const ChunkObject& object : objects) {
        const Vec3 size = drawnBounds(map, object.id).value_or(Bounds{}).size();
        area += 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
    }
    double size = finestLuxel;
    while (area > mostLuxels * size * size) {
        size *= 2;
    }
    return size;
}

struct SurfaceMesh {
    std::vector<SurfaceVertex> vertices;
    std::vector<std::uint32_t> indices;
};

class ChunkBuilder {
public:
    ChunkBuilder(ChunkAssets& assets, const Occluders* occluders, Lightmap* lightmap)
        : m_assets(assets), m_occluders(occluders), m_lightmap(lightmap)
    {
    }

    void add(const Map& map, const ChunkObject& object)
    {
        m_plain.dimmed = object.dimmed;
        m_silhouette = {object.id, Bounds::none()};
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
        const Bounds bounds = stance.apply(Bounds{model.bounds().min * scale, model.bounds().max * scale});
        include(bounds);
        for (const Model::Part& part : model.parts) {
            const MaterialSlots::Slot slot = m_assets.places.slotOf(part.image);
            SurfaceMesh& mesh = m_surfaces[{slot.hasHoles ? Pass::CutOut : Pass::Textured, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Model::Vertex& vertex : part.vertices) {
                mesh.vertices.push_back(vertexOf(stance.apply(Vec3(vertex.position) * scale),
                                                 stance.turn * Vec3(vertex.normal), Vec2(vertex.uv) / slot.repeats,
                                                 slot, part.color));
            }
            std::ranges::transform(part.indices, std::back_inserter(mesh.indices),
                                   [&](std::uint32_t index) { return first + index; });
            light(mesh, first, [&] { return m_lightmap->addSpot(bounds.center()); });
        }
    }

    ChunkContent finish()
    {
        if (m_lightmap != nullptr) {
            m_content.lightmap = m_lightmap->pack();
        }
        for (const Lit& lit : m_lit) {
            for (std::size_t vertex = 0; vertex < lit.count; ++vertex) {
                const Vec2 place = lit.chart.places.empty() ? Vec2{0} : lit.chart.places[vertex];
                lit.mesh->vertices[lit.first + vertex].lightUv =
                    glm::round(m_lightmap->coordinatesOf(lit.chart.index, place) * 65535.0);
            }
        }
        forEachMesh([&](const Key& key, const auto& mesh) {
            m_content.geometries[key] = {bytesOf(mesh.vertices), bytesOf(mesh.indices), std::move(m_runs[key])};
        });
        return std::move(m_content);
    }

private:
    /// Vertices that wait for the lightmap to be packed.
    struct Lit {
        SurfaceMesh* mesh = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
        Lightmap::Chart chart;
    };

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

    template <typename MakeChart>
    void light(SurfaceMesh& mesh, std::size_t first, const MakeChart& makeChart)
    {
        if (m_lightmap != nullptr) {
            m_lit.push_back({&mesh, first, mesh.vertices.size() - first, makeChart()});
        }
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
                addFace(brush, side, around,
                        (face.material.empty() ? bare : white).withAlpha(opacityOf(brush.contents)));
            } else if (look.drawnInPlay && face.surface == Surface::Sky) {
                m_sky.addPolygon(solid.polygonOf(side), side.plane.normal, white, Pattern::Flat);
                m_content.skyMaterial = face.material;
                noteOpaque(brush, side);
            } else {
                m_plain.addSide(map, brush, side);
            }
        }
        m_plain.addEdges(map, brush);
    }

    void addFace(const Brush& brush, const ConvexSolid::Side& side, std::span<const Brush* const> around, Color tint)
    {
        const Face& face = brush.shape.faces()[side.face];
        const Vec3& normal = side.plane.normal;
        const Polygon whole = brush.shape.solid()->polygonOf(side);
        const bool isOpaque = tint.alpha == 255;
        const std::vector<Polygon> parts =
            around.empty() ? std::vector<Polygon>() : uncoveredParts(whole, normal, around);
        const bool inPlay = around.empty() || !parts.empty();
        if (!inPlay && !isOpaque) {
            return;
        }
        const MaterialSlots::Slot& slot = slotOf(face.material);
        const bool isWavy = (brush.contents & contents::wavy) != 0;
        const Pass pass = !isOpaque ? Pass::Translucent : (slot.hasHoles || isWavy ? Pass::CutOut : Pass::Textured);
        if (pass == Pass::Textured && inPlay) {
            noteOpaque(brush, side);
        }
        SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
        const std::size_t first = mesh.vertices.size();
        const Alignment alignment = alignmentOn(face, normal);
        const auto uvOf = [&](const Vec3& point) {
            return textureCoordinates(alignment, point, slot.size) / slot.repeats;
        };
        // Far from the origin floats cannot resolve a texel, so whole repeats of the layer are subtracted.
        const Vec2 wholeLayers = glm::floor(uvOf(whole[0]));
        SurfaceVertex vertex = vertexOf({}, normal, {}, slot, tint);
        vertex.waves = isWavy ? 255 : 0;
        m_content.hasWaves |= isWavy;
        Polygon corners;
        const auto addPolygon = [&](const Polygon& polygon, bool isSetBack) {
            vertex.gridAndSetback = static_cast<std::uint8_t>(gridAxisOf(normal) + (isSetBack ? setback : 0));
            const auto start = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Vec3& point : polygon) {
                vertex.position = point;
                vertex.uv = uvOf(point) - wholeLayers;
                mesh.vertices.push_back(vertex);
            }
            for (std::uint32_t corner = 2; corner < polygon.size(); ++corner) {
                mesh.indices.insert(mesh.indices.end(), {start, start + corner - 1, start + corner});
            }
            if (m_lightmap != nullptr) {
                corners.insert(corners.end(), polygon.begin(), polygon.end());
            }
        };
        const FlushNeighbours flush(brush, whole, normal, around);
        for (const Polygon& polygon : isOpaque || around.empty() ? std::span(&whole, 1) : std::span(parts)) {
            addPolygon(polygon, !flush.later.empty());
        }
        // A face between two others is set back as far as the earlier one, so what shows of it is drawn again in front.
        if (isOpaque && !flush.later.empty() && !flush.earlier.empty()) {
            for (const Polygon& polygon : partsBeside(whole, normal, flush.later)) {
                addPolygon(polygon, false);
            }
        }
        const bool glows = (brush.contents & contents::lava) != 0;
        if (inPlay) {
            light(mesh, first,
                  [&] { return glows ? m_lightmap->addFullLight() : m_lightmap->addFace(whole, normal, corners); });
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
        for (const double side : pass == Pass::Translucent ? std::vector{1.0} : std::vector{1.0, -1.0}) {
            SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const PatchSurface::Vertex& vertex : surface.vertices) {
                mesh.vertices.push_back(
                    vertexOf(vertex.position, vertex.normal * side, vertex.uv / slot.repeats, slot, tint));
            }
            for (const auto& [a, b, c] : surface.triangles) {
                mesh.indices.insert(mesh.indices.end(),
                                    {first + a, first + (side > 0 ? b : c), first + (side > 0 ? c : b)});
            }
            light(mesh, first, [&] { return m_lightmap->addPatch(surface, side); });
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
        const auto addSheet = [&](const std::string& material, bool isPaint, double side,
                                  const Lightmap::Chart& chart) {
            const MaterialSlots::Slot slot = slotOf(material);
            const Pass pass = isPaint ? Pass::Overpaint : (slot.hasHoles ? Pass::CutOut : Pass::Textured);
            SurfaceMesh& mesh = m_surfaces[{pass, inPlay, slot.page}];
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            const auto uvOf = [&](const Vec3& point) {
                return textureCoordinates(alignment, point, slot.size) / slot.repeats;
            };
            const Vec2 wholeLayers = glm::floor(uvOf(surface.bounds.min));
            for (std::size_t index = 0; index < surface.vertices.size(); ++index) {
                const PatchSurface::Vertex& vertex = surface.vertices[index];
                mesh.vertices.push_back(vertexOf(vertex.position, vertex.normal * side,
                                                 uvOf(vertex.position) - wholeLayers, slot,
                                                 white.withAlpha(isPaint ? tile.blend[index] : 255)));
                mesh.vertices.back().shade = reliefShadeOf(vertex.normal * side);
                mesh.vertices.back().gridAndSetback = gridAxisOf(worldUp);
            }
            for (const auto& [a, b, c] : surface.triangles) {
                if (!isPaint || tile.blend[a] + tile.blend[b] + tile.blend[c] > 0) {
                    mesh.indices.insert(mesh.indices.end(),
                                        {first + a, first + (side > 0 ? b : c), first + (side > 0 ? c : b)});
                }
            }
            light(mesh, first, [&] { return chart; });
        };
        for (const double side : {1.0, -1.0}) {
            const Lightmap::Chart chart =
                m_lightmap != nullptr ? m_lightmap->addTerrain(tile, side) : Lightmap::Chart();
            addSheet(patch.material, false, side, chart);
            if (side > 0 && !tile.secondMaterial.empty() && std::ranges::max(tile.blend) > 0) {
                addSheet(tile.secondMaterial, true, side, chart);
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
        if (const std::shared_ptr<const Model> model = m_assets.models.modelAt(modelPathOf(map, entity))) {
            const Pose stance{.offset = entity.origin(), .turn = turnAbout(worldUp, entity.yaw) * modelToActor()};
            addModel(*model, stance, Properties(entity).number("scale"), !map.isOmitted(entity));
        } else {
            m_plain.addEntity(map, entity);
        }
    }

    ChunkAssets& m_assets;
    const Occluders* m_occluders;
    Lightmap* m_lightmap;
    ChunkMeshes m_plain;
    Mesh m_sky;
    std::map<Key, SurfaceMesh> m_surfaces;
    std::map<Key, Runs> m_runs;
    std::vector<Lit> m_lit;
    std::optional<std::pair<std::string, MaterialSlots::Slot>> m_latestSlot;
    /// The silhouette of the object that is being added.
    Silhouette m_silhouette;
    ChunkContent m_content;
};

} // namespace

ChunkContent buildChunk(const Map& map, std::span<const ChunkObject> objects, ChunkAssets& assets,
                        const ChunkSurroundings& surroundings)
{
    std::optional<Lightmap> lightmap;
    if (surroundings.lighting != nullptr && surroundings.occluders != nullptr) {
        lightmap.emplace(*surroundings.lighting, *surroundings.occluders, luxelSizeFor(map, objects));
    }
    ChunkBuilder builder(assets, surroundings.occluders, lightmap ? &*lightmap : nullptr);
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
