#include "editor/formats/mesh/Gltf.h"

#include "runtime/base/JsonWriter.h"
#include "runtime/geometry/Angles.h"

#include <bit>
#include <cstddef>

// Assimp's exporter cannot write nested extras.

namespace brushwalk {
namespace {

static_assert(std::endian::native == std::endian::little && sizeof(Model::Vertex) == 8 * sizeof(float),
              "vertices and indices are written as they lie in memory");

constexpr int unsignedIntType = 5125;
constexpr int floatType = 5126;
constexpr int verticesTarget = 34962;
constexpr int indicesTarget = 34963;
constexpr int linearFilter = 9729;
constexpr int mipmapFilter = 9987;
constexpr std::string_view lightsExtension = "KHR_lights_punctual";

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
        addMeshes(root);
        addNodes(root);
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
        JsonObject indices;
        indices.add("bufferView", addView(bytesOf(part.indices), JsonObject().add("target", indicesTarget)));
        indices.add("componentType", unsignedIntType).add("count", part.indices.size()).add("type", "SCALAR");
        JsonObject primitive;
        primitive.addRaw("attributes", attributes.text()).add("indices", indexOfAdded(m_accessors, indices));
        return primitive.add("material", part.material);
    }

    void addMeshes(JsonObject& root)
    {
        List meshes;
        for (const MeshScene::Mesh& mesh : m_scene.meshes) {
            List primitives;
            for (const MeshScene::Part& part : mesh.parts) {
                indexOfAdded(primitives, primitiveOf(part));
            }
            JsonObject object;
            addList(object.add("name", mesh.name), "primitives", primitives);
            indexOfAdded(meshes, object);
        }
        addList(root, "meshes", meshes);
    }

    JsonObject nodeJson(const MeshScene::Node& node)
    {
        JsonObject object;
        object.add("name", node.name);
        if (node.offset != Vec3{0}) {
            object.add("translation", node.offset);
        }
        if (const double half = wrapDegrees(node.yaw) / 2; half != 0) {
            object.addRaw("rotation", jsonArray(std::array{0.0, sinDegrees(half), 0.0, cosDegrees(half)}));
        }
        if (node.scale != 1) {
            object.add("scale", Vec3{node.scale});
        }
        if (node.mesh != MeshScene::none) {
            object.add("mesh", node.mesh);
        }
        if (node.light) {
            const double strongest = largestComponent(node.light->color);
            JsonObject light;
            light.add("name", node.name).add("type", "point").add("color", node.light->color / strongest);
            light.add("intensity", strongest).add("range", node.light->range);
            const std::string use = JsonObject().add("light", indexOfAdded(m_lights, light)).text();
            object.addRaw("extensions", JsonObject().addRaw(lightsExtension, use).text());
        }
        return node.extras.empty() ? object : object.addRaw("extras", node.extras);
    }

    void addNodes(JsonObject& root)
    {
        std::map<int, List> children;
        for (std::size_t index = 0; index < m_scene.nodes.size(); ++index) {
            children[m_scene.nodes[index].parent].push_back(toJson(index));
        }
        List nodes;
        for (const MeshScene::Node& node : m_scene.nodes) {
            JsonObject object = nodeJson(node);
            addList(object, "children", children[static_cast<int>(nodes.size())]);
            indexOfAdded(nodes, object);
        }
        addList(root, "nodes", nodes);
        JsonObject scene;
        addList(scene, "nodes", children[MeshScene::none]);
        addList(root.add("scene", 0), "scenes", {scene.text()});
        if (!m_lights.empty()) {
            JsonObject lights;
            addList(lights, "lights", m_lights);
            root.addRaw("extensions", JsonObject().addRaw(lightsExtension, lights.text()).text());
            addList(root, "extensionsUsed", {toJson(lightsExtension)});
        }
    }

    const MeshScene& m_scene;
    std::string m_buffer;
    List m_views;
    List m_accessors;
    List m_lights;
};

} // namespace

std::string writeGlb(const MeshScene& scene, const Progress& progress)
{
    return GlbWriter(scene).write(progress);
}

} // namespace brushwalk
