#include "editor/formats/mesh/Gltf.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/geometry/Angles.h"

#include <bit>
#include <cstddef>
#include <numbers>

// Assimp's exporter cannot write nested extras.

namespace brushwalk {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Model::Vertex) == 8 * sizeof(float) &&
                  sizeof(glm::vec3) == 3 * sizeof(float),
              "vertices and indices are written as they lie in memory");

constexpr int unsignedIntType = 5125;
constexpr int floatType = 5126;
constexpr int verticesTarget = 34962;
constexpr int indicesTarget = 34963;
constexpr int linearFilter = 9729;
constexpr int mipmapFilter = 9987;
constexpr std::string_view lightsExtension = "KHR_lights_punctual";
constexpr std::string_view shapesExtension = "OMI_physics_shape";
constexpr std::string_view bodiesExtension = "OMI_physics_body";

/// The JSON of each item of one of the file's lists.
using List = std::vector<std::string>;

std::size_t indexOfAdded(List& list, const JsonObject& item)
{
    list.push_back(item.text());
    return list.size() - 1;
}

/// The format allows no empty list.
void addList(JsonObject& object, std::string_view key, const List& list)
{
    if (!list.empty()) {
        object.addRaw(key, jsonArray(list, std::identity()));
    }
}

std::string word(std::size_t number)
{
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
    return {bytes.begin(), bytes.end()};
}

void padToWords(std::string& bytes, char filler)
{
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

template <typename Item>
std::string_view bytesOf(const std::vector<Item>& items)
{
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

JsonObject materialJson(const MeshScene::Material& material)
{
    const auto linear = [](std::uint8_t byte) { return std::pow(byte / 255.0, 2.2); };
    const auto [red, green, blue, alpha] = material.color;
    JsonObject surface;
    surface.addRaw("baseColorFactor", jsonArray(std::array{linear(red), linear(green), linear(blue), alpha / 255.0}));
    if (material.image != MeshScene::none) {
        surface.addRaw("baseColorTexture", JsonObject().add("index", material.image).text());
    }
    constexpr std::array<std::string_view, 3> modes{"OPAQUE", "MASK", "BLEND"};
    JsonObject object;
    object.add("name", material.name).addRaw("pbrMetallicRoughness", surface.add("metallicFactor", 0).text());
    object.add("alphaMode", modes.at(static_cast<std::size_t>(material.alpha))).add("doubleSided", material.twoSided);
    return material.extras.empty() ? object : object.addRaw("extras", material.extras);
}

/// Ours fades evenly and glTF's with the square of the distance, so they can agree at only one distance: a quarter of
/// the range, which is about how far a lamp is from what it lights. A matt surface shows 1 / pi of what falls on it.
double candelaOf(const PointLight& light)
{
    constexpr double share = 0.25;
    const double distance = share * light.range;
    return std::numbers::pi * largestComponent(light.color) * (1 - share) * distance * distance;
}

JsonObject lightJson(const std::string& name, const PointLight& light)
{
    JsonObject object;
    object.add("name", name)
        .add("type", light.cone > 0 ? "spot" : "point")
        .add("color", light.color / largestComponent(light.color));
    if (light.cone > 0) {
        const double outer = std::min(light.cone / 2, 90.0) / degreesPerRadian;
        object.addRaw("spot",
                      JsonObject().add("innerConeAngle", outer * innerCone).add("outerConeAngle", outer).text());
    }
    return object.add("intensity", candelaOf(light)).add("range", light.range);
}

class GlbWriter {
public:
    explicit GlbWriter(const MeshScene& scene) : m_scene(scene) {}

    std::string write(const Progress& progress)
    {
        JsonObject root;
        root.addRaw("asset", R"({"version": "2.0", "generator": "Brushwalk"})");
        addImages(root, progress);
        List materials;
        for (const MeshScene::Material& material : m_scene.materials) {
            indexOfAdded(materials, materialJson(material));
        }
        addList(root, "materials", materials);
        addMeshes();
        addShapes();
        addList(root, "meshes", m_meshes);
        addNodes(root);
        addExtensions(root);
        addList(root, "accessors", m_accessors);
        addList(root, "bufferViews", m_views);
        if (!m_buffer.empty()) {
            addList(root, "buffers", {JsonObject().add("byteLength", m_buffer.size()).text()});
        }
        std::string json = root.text();
        padToWords(json, ' ');
        const std::string binaryHead = m_buffer.empty() ? "" : word(m_buffer.size()) + std::string("BIN\0", 4);
        constexpr std::size_t heads = 20;
        const std::size_t size = heads + json.size() + binaryHead.size() + m_buffer.size();
        if (size > std::numeric_limits<std::uint32_t>::max()) {
            throw ReadFailure(0, "would be over 4 GB, which is the most that binary glTF holds");
        }
        return "glTF" + word(2) + word(size) + word(json.size()) + "JSON" + json + binaryHead + m_buffer;
    }

private:
    std::size_t addView(std::string_view bytes, JsonObject view = JsonObject())
    {
        view.add("buffer", 0).add("byteOffset", m_buffer.size()).add("byteLength", bytes.size());
        m_buffer += bytes;
        padToWords(m_buffer, '\0');
        return indexOfAdded(m_views, view);
    }

    void addImages(JsonObject& root, const Progress& progress)
    {
        List images;
        List textures;
        for (const MeshScene::Image& image : m_scene.images) {
            progress.pass(shareOf(images.size(), m_scene.images.size()));
            JsonObject object;
            object.add("name", image.name)
                .add("mimeType", "image/png")
                .add("bufferView", addView(encodePng(image.pixels)));
            indexOfAdded(textures, JsonObject().add("source", indexOfAdded(images, object)).add("sampler", 0));
        }
        addList(root, "images", images);
        addList(root, "textures", textures);
        if (!images.empty()) {
            addList(root, "samplers",
                    {JsonObject().add("magFilter", linearFilter).add("minFilter", mipmapFilter).text()});
        }
    }

    std::size_t addIndices(const std::vector<std::uint32_t>& indices)
    {
        JsonObject accessor;
        accessor.add("bufferView", addView(bytesOf(indices), JsonObject().add("target", indicesTarget)));
        accessor.add("componentType", unsignedIntType).add("count", indices.size()).add("type", "SCALAR");
        return indexOfAdded(m_accessors, accessor);
    }

    JsonObject primitiveOf(const MeshScene::Part& part)
    {
        const std::size_t vertices =
            addView(bytesOf(part.vertices),
                    JsonObject().add("byteStride", sizeof(Model::Vertex)).add("target", verticesTarget));
        const auto attribute = [&](std::size_t offset, std::string_view type) {
            JsonObject accessor;
            accessor.add("bufferView", vertices).add("byteOffset", offset).add("componentType", floatType);
            return accessor.add("count", part.vertices.size()).add("type", type);
        };
        Bounds bounds = Bounds::none();
        for (const Model::Vertex& vertex : part.vertices) {
            bounds.include(Vec3(vertex.position));
        }
        JsonObject attributes;
        attributes.add(
            "POSITION",
            indexOfAdded(
                m_accessors,
                attribute(offsetof(Model::Vertex, position), "VEC3").add("min", bounds.min).add("max", bounds.max)));
        attributes.add("NORMAL", indexOfAdded(m_accessors, attribute(offsetof(Model::Vertex, normal), "VEC3")));
        attributes.add("TEXCOORD_0", indexOfAdded(m_accessors, attribute(offsetof(Model::Vertex, uv), "VEC2")));
        JsonObject primitive;
        primitive.addRaw("attributes", attributes.text()).add("indices", addIndices(part.indices));
        return primitive.add("material", part.material);
    }

    void addMeshes()
    {
        for (const MeshScene::Mesh& mesh : m_scene.meshes) {
            List primitives;
            for (const MeshScene::Part& part : mesh.parts) {
                indexOfAdded(primitives, primitiveOf(part));
            }
            JsonObject object;
            addList(object.add("name", mesh.name), "primitives", primitives);
            indexOfAdded(m_meshes, object);
        }
    }

    /// No node has this mesh, so it is not drawn.
    std::size_t addMeshOf(const MeshScene::Shape& shape)
    {
        Bounds bounds = Bounds::none();
        for (const glm::vec3& vertex : shape.vertices) {
            bounds.include(Vec3(vertex));
        }
        JsonObject positions;
        positions.add("bufferView", addView(bytesOf(shape.vertices), JsonObject().add("target", verticesTarget)));
        positions.add("componentType", floatType).add("count", shape.vertices.size()).add("type", "VEC3");
        positions.add("min", bounds.min).add("max", bounds.max);
        JsonObject primitive;
        primitive.addRaw("attributes", JsonObject().add("POSITION", indexOfAdded(m_accessors, positions)).text());
        JsonObject mesh;
        addList(mesh, "primitives", {primitive.add("indices", addIndices(shape.indices)).text()});
        return indexOfAdded(m_meshes, mesh);
    }

    void addShapes()
    {
        using Type = MeshScene::Shape::Type;
        constexpr std::array<std::string_view, 4> types{"box", "sphere", "convex", "trimesh"};
        for (const MeshScene::Shape& shape : m_scene.shapes) {
            JsonObject details;
            if (shape.type == Type::Box) {
                details.add("size", shape.size);
            } else if (shape.type == Type::Sphere) {
                details.add("radius", shape.radius);
            } else {
                details.add("mesh", addMeshOf(shape));
            }
            const std::string_view type = types.at(static_cast<std::size_t>(shape.type));
            indexOfAdded(m_shapes, JsonObject().add("type", type).addRaw(type, details.text()));
        }
    }

    /// Only for a body, or a shape of one.
    JsonObject physicsJson(const MeshScene::Node& node, std::span<const int> children) const
    {
        using Body = MeshScene::Body;
        if (node.shape != MeshScene::none) {
            return JsonObject().addRaw(m_scene.nodes[node.parent].body == Body::Trigger ? "trigger" : "collider",
                                       JsonObject().add("shape", node.shape).text());
        }
        if (node.body != Body::Trigger) {
            return JsonObject().addRaw(
                "motion", JsonObject().add("type", node.body == Body::Kinematic ? "kinematic" : "static").text());
        }
        std::vector<int> shapes;
        std::ranges::copy_if(children, std::back_inserter(shapes),
                             [&](int child) { return m_scene.nodes[child].shape != MeshScene::none; });
        return JsonObject().addRaw("trigger", JsonObject().addRaw("nodes", jsonArray(shapes)).text());
    }

    JsonObject nodeJson(const MeshScene::Node& node, std::span<const int> children)
    {
        JsonObject object;
        object.add("name", node.name);
        if (node.offset != Vec3{0}) {
            object.add("translation", node.offset);
        }
        if (node.light && node.light->cone > 0) {
            const Vec3& way = node.light->direction;
            const Quaternion turn = turnAbout(worldUp, yawOf(way)) *
                                    turnAbout({1, 0, 0}, atan2Degrees(way.y, glm::length(horizontal(way))));
            object.addRaw("rotation", jsonArray(std::array{turn.x, turn.y, turn.z, turn.w}));
        } else if (const double half = wrapDegrees(node.yaw) / 2; half != 0) {
            object.addRaw("rotation", jsonArray(std::array{0.0, sinDegrees(half), 0.0, cosDegrees(half)}));
        }
        if (node.scale != 1) {
            object.add("scale", Vec3{node.scale});
        }
        if (node.mesh != MeshScene::none) {
            object.add("mesh", node.mesh);
        }
        if (!children.empty()) {
            object.addRaw("children", jsonArray(children));
        }
        const bool hasPhysics = node.body != MeshScene::Body::None || node.shape != MeshScene::none;
        JsonObject extensions;
        if (node.light) {
            const std::size_t light = indexOfAdded(m_lights, lightJson(node.name, *node.light));
            extensions.addRaw(lightsExtension, JsonObject().add("light", light).text());
        }
        if (hasPhysics) {
            extensions.addRaw(bodiesExtension, physicsJson(node, children).text());
        }
        if (node.light || hasPhysics) {
            object.addRaw("extensions", extensions.text());
        }
        return node.extras.empty() ? object : object.addRaw("extras", node.extras);
    }

    void addNodes(JsonObject& root)
    {
        std::map<int, std::vector<int>> children;
        for (int index = 0; index < std::ssize(m_scene.nodes); ++index) {
            children[m_scene.nodes[index].parent].push_back(index);
        }
        List nodes;
        for (const MeshScene::Node& node : m_scene.nodes) {
            indexOfAdded(nodes, nodeJson(node, children[static_cast<int>(nodes.size())]));
        }
        addList(root, "nodes", nodes);
        addList(root.add("scene", 0), "scenes",
                {JsonObject().addRaw("nodes", jsonArray(children[MeshScene::none])).text()});
    }

    void addExtensions(JsonObject& root) const
    {
        JsonObject extensions;
        List used;
        if (!m_lights.empty()) {
            extensions.addRaw(lightsExtension,
                              JsonObject().addRaw("lights", jsonArray(m_lights, std::identity())).text());
            used.push_back(toJson(lightsExtension));
        }
        if (!m_shapes.empty()) {
            extensions.addRaw(shapesExtension,
                              JsonObject().addRaw("shapes", jsonArray(m_shapes, std::identity())).text());
            used.insert(used.end(), {toJson(bodiesExtension), toJson(shapesExtension)});
        }
        if (!used.empty()) {
            addList(root.addRaw("extensions", extensions.text()), "extensionsUsed", used);
        }
    }

    const MeshScene& m_scene;
    std::string m_buffer;
    List m_views;
    List m_accessors;
    List m_meshes;
    List m_shapes;
    List m_lights;
};

} // namespace

std::string writeGlb(const MeshScene& scene, const Progress& progress)
{
    return GlbWriter(scene).write(progress);
}

} // namespace brushwalk
