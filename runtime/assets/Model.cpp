#include "runtime/assets/Model.h"

#include "runtime/assets/ByteReader.h"
#include "runtime/assets/TextureFile.h"
#include "runtime/base/Paths.h"
#include "runtime/base/Text.h"
#include "runtime/map/AssetPath.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace brushwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostVertices = 4'000'000;
constexpr int deepestNode = 256;

fs::path unescaped(const char* name)
{
    return QByteArray::fromPercentEncoding(name).toStdString();
}

/// Assimp 5.2 counts the numbers of an OBJ's vertex by their first characters, and misses one such as `.5`. It also
/// skips a line that is indented.
std::string plainObj(std::string_view obj)
{
    std::string text;
    text.reserve(obj.size());
    // The first letter of the line; 0 before it.
    char statement = 0;
    for (const char letter : obj) {
        if (letter == '.' && statement == 'v' && isBlank(text.back())) {
            text += '0';
        }
        if ((letter == '\n' || letter == '\r') && !text.ends_with('\\') && !text.ends_with("\\\r")) {
            statement = 0;
        } else if (statement == 0 && isBlank(letter)) {
            continue;
        } else if (statement == 0) {
            statement = letter;
        }
        text += letter;
    }
    return text;
}

/// Records the files that a model refers to, and opens only regular files: reading a pipe might never end.
class NotingFiles : public Assimp::DefaultIOSystem {
public:
    explicit NotingFiles(std::vector<fs::path>& files) : m_files(files) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override
    {
        std::error_code ignored;
        // glTF escapes a name as a URI does, and Assimp takes it as written.
        const fs::path path = fs::exists(file, ignored) ? fs::path(file) : unescaped(file);
        if (std::ranges::find(m_files, path) == m_files.end()) {
            m_files.push_back(path);
        }
        if (!fs::is_regular_file(path, ignored)) {
            return nullptr;
        }
        if (!hasExtension(path, ".obj")) {
            return DefaultIOSystem::Open(path.string().c_str(), mode);
        }
        if (!m_objTexts.contains(path)) {
            const Result<std::string> text = readFile(path);
            if (!text) {
                return nullptr;
            }
            m_objTexts.emplace(path, plainObj(*text));
        }
        const std::string& text = m_objTexts.at(path);
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    }

private:
    std::vector<fs::path>& m_files;
    /// The streams point into them.
    std::map<fs::path, std::string> m_objTexts;
};

/// glTF lets a skin leave these out, but Assimp 5.2 then crashes.
void checkSkinsAreBound(const fs::path& path)
{
    const std::string bytes = readFile(path).value_or("");
    if (!bytes.contains("\"skins\"")) {
        return;
    }
    const std::string_view json = bytes.starts_with("glTF")
                                      ? ByteReader(bytes, 20).take(ByteReader(bytes, 12).number(4))
                                      : std::string_view(bytes);
    const QJsonDocument document = QJsonDocument::fromJson(QByteArrayView(json).toByteArray());
    for (const QJsonValue skin : document["skins"].toArray()) {
        if (!skin["inverseBindMatrices"].isDouble()) {
            throw ReadFailure(0, "has a skin with no inverseBindMatrices; export it with them, or without its skin");
        }
    }
}

aiMatrix4x4 placementOf(const aiNode* node)
{
    aiMatrix4x4 placement;
    for (; node != nullptr; node = node->mParent) {
        placement = node->mTransformation * placement;
    }
    return placement;
}

/// What places each vertex of a skinned mesh: its joints as the file poses them. glTF ignores the transform of the
/// mesh's own node.
std::vector<aiMatrix4x4> skinOf(const aiMesh& mesh, const aiNode& root)
{
    std::vector<aiMatrix4x4> sums(mesh.mNumVertices, aiMatrix4x4() * 0.0F);
    std::vector<float> weights(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiMatrix4x4 joint = placementOf(root.FindNode(bone->mName)) * bone->mOffsetMatrix;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            sums[weight.mVertexId] = sums[weight.mVertexId] + joint * weight.mWeight;
            weights[weight.mVertexId] += weight.mWeight;
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        sums[vertex] = weights[vertex] > 0 ? sums[vertex] * (1 / weights[vertex]) : aiMatrix4x4();
    }
    return sums;
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, fs::path path, Model& model)
        : m_scene(scene), m_path(std::move(path)), m_model(model)
    {
    }

    void addNode(const aiNode& node, const aiMatrix4x4& outer, int depth)
    {
        if (depth > deepestNode) {
            throw ReadFailure(0, "has nodes nested over " + std::to_string(deepestNode) + " deep");
        }
        const aiMatrix4x4 placement = outer * node.mTransformation;
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            addMesh(*m_scene.mMeshes[mesh], placement);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            addNode(*child, placement, depth + 1);
        }
    }

private:
    void addMesh(const aiMesh& mesh, const aiMatrix4x4& placement)
    {
        m_vertexCount += mesh.mNumVertices;
        if (m_vertexCount > mostVertices) {
            throw ReadFailure(0, "has over " + std::to_string(mostVertices) + " vertices");
        }
        Model::Part part;
        const std::vector<aiMatrix4x4> skin =
            mesh.HasBones() ? skinOf(mesh, *m_scene.mRootNode) : std::vector<aiMatrix4x4>();
        const bool isMirrored = (skin.empty() ? placement : skin.front()).Determinant() < 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                part.indices.insert(part.indices.end(), {face.mIndices[0], face.mIndices[isMirrored ? 2 : 1],
                                                         face.mIndices[isMirrored ? 1 : 2]});
            }
        }
        if (part.indices.empty()) {
            return;
        }
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            const aiMatrix4x4& own = skin.empty() ? placement : skin[index];
            const aiMatrix3x3 forNormals = aiMatrix3x3(own).Inverse().Transpose();
            const aiVector3D position = own * mesh.mVertices[index];
            const aiVector3D normal = mesh.HasNormals() ? forNormals * mesh.mNormals[index] : aiVector3D();
            const aiVector3D uv = mesh.HasTextureCoords(0) ? mesh.mTextureCoords[0][index] : aiVector3D();
            if (!std::isfinite(position.SquareLength()) || !std::isfinite(uv.SquareLength())) {
                throw ReadFailure(0, "has a vertex that is not a number");
            }
            const glm::vec3 direction{normal.x, normal.y, normal.z};
            part.vertices.push_back(
                {{position.x, position.y, position.z},
                 std::isnormal(normal.SquareLength()) ? glm::normalize(direction) : glm::vec3{0, 1, 0},
                 {uv.x, 1 - uv.y}});
        }
        paint(part, *m_scene.mMaterials[mesh.mMaterialIndex]);
        m_model.parts.push_back(std::move(part));
    }

    void paint(Model::Part& part, const aiMaterial& material)
    {
        if (aiString name; material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
            const auto [held, isNew] = m_images.try_emplace(name.C_Str());
            if (isNew) {
                held->second = imageNamed(held->first);
            }
            part.image = held->second;
        }
        aiColor4D color(1, 1, 1, 1);
        material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        // glTF's colours are linear, and those of an OBJ are sRGB.
        const bool isObj = equalIgnoringCase(m_path.extension().string(), ".obj");
        const auto byteOf = [&](float share) {
            return static_cast<std::uint8_t>(
                std::lround(255 * std::pow(share > 0 ? std::min(share, 1.0F) : 0, isObj ? 1 : 1 / 2.2)));
        };
        if (!isObj || part.image.isNull()) {
            part.color = {byteOf(color.r), byteOf(color.g), byteOf(color.b)};
        }
    }

    QImage imageNamed(const std::string& name)
    {
        Result<QImage> image;
        if (const aiTexture* embedded = m_scene.GetEmbeddedTexture(name.c_str())) {
            const std::string_view bytes(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
            image = readingFile({}, [&] { return decodeImage(bytes, false); });
        } else {
            const fs::path folder = m_path.parent_path();
            m_model.files.push_back(
                findFile(name, folder).value_or(findFile(unescaped(name.c_str()), folder).value_or(folder / name)));
            image = loadImage(m_model.files.back());
        }
        if (!image) {
            m_model.warnings.push_back(
                {m_path.string(), 0, "its texture " + inQuotes(name) + " " + image.error().what});
        }
        return image.value_or(QImage());
    }

    const aiScene& m_scene;
    fs::path m_path;
    Model& m_model;
    std::map<std::string, QImage> m_images;
    std::size_t m_vertexCount = 0;
};

Bounds boundsOf(const Model::Part& part)
{
    Bounds all = Bounds::none();
    for (const Model::Vertex& vertex : part.vertices) {
        all.include(Vec3(vertex.position));
    }
    return all;
}

} // namespace

Bounds Model::bounds() const
{
    Bounds all = Bounds::none();
    for (const Part& part : parts) {
        all.include(boundsOf(part));
    }
    return all;
}

std::vector<Sphere> Model::spheres() const
{
    std::vector<Sphere> all;
    for (const Part& part : parts) {
        Sphere& sphere = all.emplace_back(Sphere{boundsOf(part).center()});
        for (const Vertex& vertex : part.vertices) {
            sphere.radius = std::max(sphere.radius, glm::distance(Vec3(vertex.position), sphere.center));
        }
    }
    return all;
}

Result<Model> loadModel(const fs::path& path)
{
    return readingFile(path.string(), [&] {
        const std::string extension = lowerCase(path.extension().string());
        if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
            throw ReadFailure(0, "cannot be found");
        }
        if (extension != ".gltf" && extension != ".glb" && extension != ".obj") {
            throw ReadFailure(0, "is not a model that Brushwalk reads; use .gltf, .glb or .obj");
        }
        if (extension != ".obj") {
            checkSkinsAreBound(path);
        }
        Model model;
        Assimp::Importer importer;
        importer.SetIOHandler(new NotingFiles(model.files));
        const aiScene* const scene =
            importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                 aiProcess_GenNormals | aiProcess_JoinIdenticalVertices);
        std::error_code ignored;
        const auto missing =
            std::ranges::find_if(model.files, [&](const fs::path& file) { return !fs::exists(file, ignored); });
        const std::string lack = missing != model.files.end()
                                     ? "needs " + inQuotes(missing->filename().string()) + ", which cannot be found"
                                     : "";
        if (scene == nullptr || scene->mRootNode == nullptr) {
            const std::string reason = decodeText(importer.GetErrorString());
            throw ReadFailure(0, !lack.empty() ? lack
                                               : "is cut short or damaged (" +
                                                     reason.substr(0, reason.find_last_not_of(". \n") + 1) + ")");
        }
        if (!lack.empty()) {
            model.warnings.push_back({path.string(), 0, lack});
        }
        SceneReader(*scene, path, model).addNode(*scene->mRootNode, {}, 0);
        if (model.parts.empty()) {
            throw ReadFailure(0, "has no triangles");
        }
        return model;
    });
}

fs::path modelPathOf(const Map& map, const Entity& actor)
{
    return assetPathIn(map, actor.definition().takesModel() ? actor.file() : "");
}

fs::path avatarPathOf(const Map& map)
{
    return assetPathIn(map, map.look().avatar);
}

} // namespace brushwalk
