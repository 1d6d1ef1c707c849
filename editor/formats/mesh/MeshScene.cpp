#include "editor/formats/mesh/MeshScene.h"

#include "runtime/assets/MaterialLibrary.h"
#include "runtime/base/JsonWriter.h"
#include "runtime/base/Text.h"
#include "runtime/collision/CollisionWorld.h"
#include "runtime/map/DrawOrder.h"
#include "runtime/map/Facing.h"
#include "runtime/map/Materials.h"
#include "runtime/map/PatchFlags.h"
#include "runtime/map/PatchSurface.h"
#include "runtime/map/Texturing.h"

#include <QBuffer>

namespace brushwalk {
namespace {

using Alpha = MeshScene::Material::Alpha;

constexpr std::uint8_t translucentAlpha = 150;

Alpha alphaOf(const QImage& image)
{
    Alpha found = Alpha::Opaque;
    for (int row = 0; row < image.height(); ++row) {
        const uchar* const bytes = image.constScanLine(row);
        for (int index = 3; index < 4 * image.width(); index += 4) {
            if (bytes[index] == 0) {
                return Alpha::CutOut;
            }
            found = bytes[index] < 255 ? Alpha::Blended : found;
        }
    }
    return found;
}

template <typename Item>
int added(std::vector<Item>& list, Item item)
{
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// Keeps a scene's names unique, and stores each image once.
class SceneBuilder {
public:
    MeshScene scene;

    int add(MeshScene::Node node) { return added(scene.nodes, named(std::move(node), scene.nodeNames)); }
    int add(MeshScene::Mesh mesh) { return added(scene.meshes, named(std::move(mesh), m_meshNames)); }

    int add(MeshScene::Material material, const QImage& image)
    {
        if (!image.isNull()) {
            const auto [entry, isNew] = m_images.try_emplace(image.cacheKey());
            if (isNew) {
                entry->second = {added(scene.images, {m_imageNames.unusedLike(material.name), image}), alphaOf(image)};
            }
            material.image = entry->second.first;
            material.alpha = std::max(material.alpha, entry->second.second);
        }
        return added(scene.materials, named(std::move(material), m_materialNames));
    }

    MeshScene::Part partOf(const Model::Part& part, const std::string& name)
    {
        return {add({.name = name, .color = part.color}, part.image), part.vertices, part.indices};
    }

private:
    template <typename Item>
    static Item named(Item item, PlainNames& names)
    {
        item.name = names.unusedLike(item.name);
        return item;
    }

    PlainNames m_meshNames{PlainNames::Of::Meshes};
    PlainNames m_materialNames{PlainNames::Of::Materials};
    PlainNames m_imageNames;
    std::map<qint64, std::pair<int, Alpha>> m_images;
};

/// The members of one owner that an engine would treat alike, which become one node.
struct Batch {
    using Key = std::tuple<Contents, Collide, bool>;

    std::map<int, MeshScene::Part> partsByMaterial;
    std::vector<Id> ids;
    /// JSON: the corners of each brush that the mesh does not show whole.
    std::vector<std::string> hulls;
};

class LevelScene {
public:
    LevelScene(const Map& map, Losses& losses, const Progress& progress)
        : m_map(map), m_world(map), m_library(map), m_losses(losses), m_progress(progress),
          m_metres(1 / unitsPerMetre(map))
    {
    }

    MeshScene build(const std::string& name)
    {
        JsonObject extras;
        extras.add("unitsPerMetre", unitsPerMetre(m_map)).addRaw("player", m_map.playerSettings().toJson());
        const int root = m_builder.add(MeshScene::Node{.name = name, .extras = extras.text()});
        addMembers(noId, "world", root, Vec3{0});
        for (const Entity* entity : inFileOrder(m_map.entities())) {
            if (m_map.entity(entity->parent) == nullptr) {
                addEntity(*entity, root);
            }
        }
        return std::move(m_builder.scene);
    }

private:
    static std::string extrasOf(const Entity& entity, const std::filesystem::path& model)
    {
        JsonObject properties;
        const KeyValues portable = withoutFolders(entity);
        for (const KeyValues::Entry& entry : portable.entries()) {
            // Absolute paths mean nothing on another computer.
            const bool isModel = entry.key == "model" && !model.empty();
            properties.addRaw(entry.key, isModel ? toJson(model.filename().string()) : entry.json);
        }
        JsonObject extras;
        extras.add("id", entity.id).add("class", entity.className).add("name", entity.targetName());
        return extras.addRaw("properties", properties.text()).text();
    }

    void addEntity(const Entity& entity, int parent)
    {
        if (entity.omitted) {
            m_losses.note("What is left out of play is left out", entity);
            return;
        }
        const std::string name =
            entity.targetName().empty() ? entity.className + "_" + toJson(entity.id) : entity.targetName();
        const Bounds members = m_map.boundsOfMembers(entity.id);
        const bool hasMembers = !m_map.membersOf(entity.id).empty();
        const Vec3 origin =
            entity.role() == Role::WorldPart ? Vec3{0} : (members.isNone() ? entity.origin() : members.center());
        const std::filesystem::path model = modelPathOf(m_map, entity);
        // In a map of our own, a marker of an unknown class does not face along Quake's default angle.
        const bool hasFacing =
            hasFacingKey(entity) || (m_map.worldspawn() != nullptr && entity.position && !lightOf(entity));
        MeshScene::Node node{
            .name = name,
            .parent = parent,
            .offset = origin * m_metres,
            .yaw = hasMembers || entity.isContainer() ? 0 : (hasFacing ? facingOf(entity).yaw : entity.yaw),
            .light = m_aiming.lightOf(entity),
            .extras = extrasOf(entity, model),
            .entity = entity.id};
        if (node.light) {
            node.light->range *= m_metres;
        }
        const int index = m_builder.add(std::move(node));
        if (const int mesh = model.empty() ? MeshScene::none : meshOf(model); mesh != MeshScene::none) {
            m_builder.add(MeshScene::Node{.name = name + "_model",
                                          .parent = index,
                                          .scale = Properties(entity).number("scale") * m_metres,
                                          .mesh = mesh});
        }
        addMembers(entity.id, name, index, origin);
        for (const Id child : m_map.childrenOf(entity.id)) {
            addEntity(*m_map.entity(child), index);
        }
    }

    int meshOf(const std::filesystem::path& path)
    {
        const auto [entry, isNew] = m_models.try_emplace(path, MeshScene::none);
        if (!isNew) {
            return entry->second;
        }
        const Result<Model> model = loadModel(path);
        if (!model) {
            m_losses.note("These models cannot be read, and are left out", inQuotes(path.filename().string()));
            return MeshScene::none;
        }
        MeshScene::Mesh mesh{path.stem().string()};
        for (const Model::Part& part : model->parts) {
            mesh.parts.push_back(m_builder.partOf(part, mesh.name));
        }
        return entry->second = m_builder.add(std::move(mesh));
    }

    int materialFor(const std::string& name, Contents flags)
    {
        const bool isClear = (flags & (contents::translucent | contents::window | contents::water)) != 0;
        // A brush that does not block can be entered, and so is seen from within.
        const bool twoSided = (flags & contents::blocking) == 0;
        const auto [entry, isNew] = m_materials.try_emplace({lowerCase(name), isClear, twoSided});
        if (isNew) {
            // Materials that share an image must be given the same copy, for it to be stored once.
            QImage& image = m_decoded[m_library.keyOf(name)];
            if (image.isNull()) {
                image = m_library.image(name);
            }
            if (!m_library.has(name)) {
                m_losses.note("These materials have no image, and get a plain colour", inQuotes(name));
            }
            const Color color = image.isNull() ? materialTint(name) : Color{255, 255, 255};
            entry->second = m_builder.add({.name = (name.empty() ? "plain" : name) + (isClear ? "_translucent" : ""),
                                           .color = color.withAlpha(isClear ? translucentAlpha : 255),
                                           .alpha = isClear ? Alpha::Blended : Alpha::Opaque,
                                           .twoSided = twoSided,
                                           .extras = JsonObject().add("material", name).text()},
                                          image);
        }
        return entry->second;
    }

    Model::Vertex vertexAt(const Vec3& offset, const Vec3& normal, const Vec2& uv) const
    {
        constexpr double largest = 1e9;
        const bool isSane = std::abs(uv.x) < largest && std::abs(uv.y) < largest;
        const bool hasNormal = std::isnormal(glm::length(normal));
        return {offset * m_metres, hasNormal ? glm::normalize(normal) : worldUp, isSane ? uv : Vec2{0}};
    }

    /// The opaque brushes of the static world that show in place of this one where they are flush with it. Only those
    /// with its flags count, so that an engine which collides with a mesh finds no gap in it.
    std::vector<const Brush*> brushesOver(const Brush& brush)
    {
        std::vector<const Brush*> over;
        if (m_map.roleOf(brush) != Role::WorldPart) {
            return over;
        }
        const Bounds region = brush.shape.solid()->bounds();
        for (const Candidate& near : m_world.allAlong({Vec3{0}, Vec3{0}, region, {.contents = contents::solid}})) {
            const Brush* const other = m_map.brush(near.brush);
            if (other == nullptr || drawOrderOf(*other) <= drawOrderOf(brush) ||
                m_map.roleOf(*other) != Role::WorldPart ||
                ((other->contents ^ brush.contents) & ~contents::detail) != 0 ||
                m_map.collideOf(*other) != m_map.collideOf(brush)) {
                continue;
            }
            const auto isOpaque = [&](const ConvexSolid::Side& side) {
                const Face& face = other->shape.faces()[side.face];
                return face.surface == Surface::Hidden ||
                       m_builder.scene.materials[materialFor(face.material, other->contents)].alpha == Alpha::Opaque;
            };
            if (std::ranges::all_of(other->shape.solid()->sides(), isOpaque)) {
                over.push_back(other);
            }
        }
        return over;
    }

    /// A mesh has no order of faces, so what a flush face covers is cut away.
    void addSide(const Brush& brush, const ConvexSolid::Side& side, std::span<const Brush* const> over,
                 const Vec3& origin, Batch& batch)
    {
        const Face& face = brush.shape.faces()[side.face];
        MeshScene::Part& part = batch.partsByMaterial[materialFor(face.material, brush.contents)];
        const Alignment alignment = alignmentOn(face, side.plane.normal);
        const Vec2 size = m_library.sizeOf(face.material);
        const Polygon whole = brush.shape.solid()->polygonOf(side);
        // Whole repeats change nothing, and would cost a float its precision far from the origin.
        const Vec2 repeats = glm::floor(textureCoordinates(alignment, whole.front(), size));
        for (const Polygon& corners : partsBeside(whole, side.plane.normal, over)) {
            const auto first = static_cast<std::uint32_t>(part.vertices.size());
            for (const Vec3& corner : corners) {
                part.vertices.push_back(vertexAt(corner - origin, side.plane.normal,
                                                 textureCoordinates(alignment, corner, size) - repeats));
            }
            for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
                part.indices.insert(part.indices.end(), {first, first + corner - 1, first + corner});
            }
        }
    }

    void addBrush(const Brush& brush, const Vec3& origin, std::map<Batch::Key, Batch>& batches)
    {
        const ConvexSolid* const solid = brush.shape.solid();
        if (solid == nullptr) {
            m_losses.note("Brushes with no volume are left out", brush);
            return;
        }
        const bool isDrawn = (brush.contents & contents::drawn) != 0 && m_map.roleOf(brush) != Role::Volume;
        const auto batchFor = [&](bool isSky) -> Batch& {
            return batches[{brush.contents, m_map.collideOf(brush), isSky}];
        };
        const std::vector<const Brush*> over = isDrawn ? brushesOver(brush) : std::vector<const Brush*>();
        bool isWhole = true;
        for (const ConvexSolid::Side& side : solid->sides()) {
            if (const Surface surface = brush.shape.faces()[side.face].surface; isDrawn && surface != Surface::Hidden) {
                addSide(brush, side, over, origin, batchFor(surface == Surface::Sky));
            } else {
                isWhole = false;
            }
        }
        batchFor(false).ids.push_back(brush.id);
        if (!isWhole) {
            batchFor(false).hulls.push_back(jsonArray(solid->vertices(), [&](const Vec3& corner) {
                constexpr double perMetre = 1e5;
                return toJson(glm::round((corner - origin) * m_metres * perMetre) / perMetre);
            }));
        }
    }

    void addTerrain(const Patch& patch, const Vec3& origin, Batch& batch)
    {
        const TerrainTile& tile = *patch.terrain;
        const Alignment alignment = defaultAlignment(worldUp);
        const std::vector<TerrainTile::Triangle> triangles = tile.triangles();
        for (const bool isPaint : {false, true}) {
            const auto belongs = [&](const auto& triangle) { return tile.isMostlyPainted(triangle) == isPaint; };
            if (std::ranges::none_of(triangles, belongs)) {
                continue;
            }
            if (isPaint) {
                m_losses.note("Each triangle of a terrain takes the material that covers most of it, with no blend");
            }
            const std::string& material = isPaint ? tile.secondMaterial : patch.material;
            MeshScene::Part& part = batch.partsByMaterial[materialFor(material, contents::solid)];
            const Vec2 size = m_library.sizeOf(material);
            const Vec2 repeats = glm::floor(textureCoordinates(alignment, tile.positionOf({0, 0}), size));
            std::map<std::uint32_t, std::uint32_t> indices;
            for (const TerrainTile::Triangle& triangle : triangles) {
                for (const LatticePoint& point : belongs(triangle) ? triangle : std::span<const LatticePoint>()) {
                    const auto [index, isNew] = indices.try_emplace(tile.indexOf(point), part.vertices.size());
                    if (const Vec3 position = tile.positionOf(point); isNew) {
                        part.vertices.push_back(vertexAt(position - origin, tile.normalAt(point),
                                                         textureCoordinates(alignment, position, size) - repeats));
                    }
                    part.indices.push_back(index->second);
                }
            }
        }
    }

    void addPatch(const Patch& patch, const Vec3& origin, std::map<Batch::Key, Batch>& batches)
    {
        const PatchFlags flags(m_map, patch);
        const PatchSurface surface(patch);
        if ((flags.contents & contents::drawn) == 0 || flags.surface == Surface::Hidden || flags.role == Role::Volume ||
            surface.triangles.empty()) {
            return;
        }
        Batch& batch = batches[{flags.contents, flags.collide, false}];
        batch.ids.push_back(patch.id);
        if (patch.terrain) {
            addTerrain(patch, origin, batch);
            return;
        }
        MeshScene::Part& part = batch.partsByMaterial[materialFor(patch.material, flags.contents)];
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        for (const PatchSurface::Vertex& vertex : surface.vertices) {
            part.vertices.push_back(vertexAt(vertex.position - origin, vertex.normal, vertex.uv));
        }
        for (const auto& [a, b, c] : surface.triangles) {
            part.indices.insert(part.indices.end(), {first + a, first + b, first + c});
        }
    }

    void addMembers(Id owner, const std::string& name, int parent, const Vec3& origin)
    {
        std::map<Batch::Key, Batch> batches;
        for (const Id id : m_map.membersOf(owner)) {
            m_progress.pass(shareOf(m_done++, m_map.brushes().size() + m_map.patches().size()));
            if (const Brush* brush = m_map.brush(id)) {
                addBrush(*brush, origin, batches);
            } else {
                addPatch(*m_map.patch(id), origin, batches);
            }
        }
        const bool isVolume = owner != noId && m_map.entity(owner)->role() == Role::Volume;
        for (auto& [key, batch] : batches) {
            const auto& [flags, collide, isSky] = key;
            const std::string kind =
                isVolume ? "volume" : (flags == 0 ? "inert" : joined(contentsFlags().namesOf(flags), "_"));
            JsonObject extras;
            extras.addRaw("contents", contentsFlags().toJson(flags))
                .addRaw("collide", brushCollideFlags().toJson(collide));
            if (isSky) {
                extras.add("sky", true);
            } else {
                extras.addRaw("ids", jsonArray(batch.ids));
            }
            if (!batch.hulls.empty()) {
                extras.addRaw("hulls", jsonArray(batch.hulls, std::identity()));
            }
            MeshScene::Node node{
                .name = name + "_" + (isSky ? "sky" : kind), .parent = parent, .extras = extras.text()};
            MeshScene::Mesh mesh{node.name};
            for (auto& [material, part] : batch.partsByMaterial) {
                part.material = material;
                mesh.parts.push_back(std::move(part));
            }
            std::erase_if(mesh.parts, [](const MeshScene::Part& part) { return part.indices.empty(); });
            node.mesh = mesh.parts.empty() ? MeshScene::none : m_builder.add(std::move(mesh));
            m_builder.add(std::move(node));
        }
    }

    const Map& m_map;
    LightAiming m_aiming{m_map};
    CollisionWorld m_world;
    MaterialLibrary m_library;
    std::map<qint64, QImage> m_decoded;
    Losses& m_losses;
    const Progress& m_progress;
    /// Metres per map unit.
    double m_metres;
    SceneBuilder m_builder;
    std::map<std::tuple<std::string, bool, bool>, int> m_materials;
    std::map<std::filesystem::path, int> m_models;
    std::size_t m_done = 0;
};

} // namespace

KeyValues withoutFolders(const Entity& entity)
{
    KeyValues properties = entity.properties;
    if (entity.definition().name == "worldspawn") {
        for (const std::string_view key : {"wad", "_wad", "_tb_def", "_tb_textures"}) {
            properties.erase(key);
        }
    } else if (entity.definition().isSound() && !entity.file().empty()) {
        properties.setJson("file", toJson(std::filesystem::path(entity.file()).filename().string()));
    }
    return properties;
}

double unitsPerMetre(const Map& map)
{
    const std::string& preset = map.playerSettings().preset();
    return preset.starts_with("quake") || preset == "halflife" ? 32 : 100;
}

MeshScene sceneOf(const Map& map, const std::string& name, Losses& losses, const Progress& progress)
{
    return LevelScene(map, losses, progress).build(name);
}

MeshScene sceneOf(const Model& model)
{
    SceneBuilder builder;
    const int root = builder.add(MeshScene::Node{.name = "model"});
    for (const Model::Part& part : model.parts) {
        const int mesh = builder.add(MeshScene::Mesh{"part", {builder.partOf(part, "part")}});
        builder.add(MeshScene::Node{.name = "part", .parent = root, .mesh = mesh});
    }
    return std::move(builder.scene);
}

std::string encodePng(const QImage& image)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    (alphaOf(image) == Alpha::Opaque ? image.convertToFormat(QImage::Format_RGB888) : image).save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace brushwalk
