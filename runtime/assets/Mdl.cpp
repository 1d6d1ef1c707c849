#include "runtime/assets/Mdl.h"

#include "runtime/assets/ByteReader.h"
#include "runtime/assets/GameFiles.h"
#include "runtime/assets/TextureFile.h"

#include <array>
#include <bit>

namespace brushwalk {
namespace {

constexpr std::size_t mostMdlElements = 65536;

/// The model's forward, left and up are our +Z, +X and +Y.
glm::vec3 uprighted(const glm::vec3& point)
{
    return {point.y, point.z, point.x};
}

glm::vec3 floatsIn(ByteReader& reader)
{
    glm::vec3 numbers{0};
    for (int axis = 0; axis < 3; ++axis) {
        numbers[axis] = std::bit_cast<float>(reader.number(4));
        if (!std::isfinite(numbers[axis]) || std::abs(numbers[axis]) > worldLimit) {
            throw ReadFailure(0, "has a damaged header");
        }
    }
    return numbers;
}

std::size_t countIn(ByteReader& reader, std::size_t most, const std::string& what)
{
    const std::size_t count = reader.number(4);
    if (count == 0 || count > most) {
        throw ReadFailure(0, "must have 1 to " + std::to_string(most) + " " + what);
    }
    return count;
}

/// Skins come singly or in groups, which have a time for each.
std::string_view firstSkinIn(ByteReader& reader, std::size_t skins, std::size_t size)
{
    std::string_view first;
    for (std::size_t skin = 0; skin < skins; ++skin) {
        const bool isGroup = reader.number(4) != 0;
        const std::size_t count = isGroup ? countIn(reader, mostMdlElements, "skins in a group") : 1;
        reader.take(isGroup ? 4 * count : 0);
        const std::string_view images = reader.take(count * size);
        first = skin == 0 ? images.substr(0, size) : first;
    }
    return first;
}

} // namespace

Model decodeMdl(std::string_view bytes, std::string_view palette)
{
    constexpr std::uint32_t version = 6;
    ByteReader reader(bytes);
    if (reader.take(4) != "IDPO" || reader.number(4) != version) {
        throw ReadFailure(0, "is not one of Quake's models");
    }
    const glm::vec3 scale = floatsIn(reader);
    const glm::vec3 offset = floatsIn(reader);
    reader.take(16);
    const std::size_t skins = countIn(reader, mostMdlElements, "skins");
    const std::size_t width = countIn(reader, largestImageSide, "texels across");
    const std::size_t height = countIn(reader, largestImageSide, "texels down");
    const std::size_t vertices = countIn(reader, mostMdlElements, "vertices");
    const std::size_t triangles = countIn(reader, mostMdlElements, "triangles");
    reader.take(16);

    Model::Part part;
    part.image = imageFromIndices(firstSkinIn(reader, skins, width * height),
                                  {static_cast<int>(width), static_cast<int>(height)}, colorsOf(palette), false);
    const std::string_view onSkin = reader.take(12 * vertices);
    ByteReader corners(reader.take(16 * triangles));
    if (reader.number(4) != 0) {
        const std::size_t frames = countIn(reader, mostMdlElements, "frames in a group");
        reader.take(8 + 4 * frames);
    }
    reader.take(24);
    const std::string_view places = reader.take(4 * vertices);

    while (!corners.rest().empty()) {
        const bool isFront = corners.number(4) != 0;
        std::array<Model::Vertex, 3> triangle;
        for (Model::Vertex& vertex : triangle) {
            const std::size_t index = corners.number(4);
            if (index >= vertices) {
                throw ReadFailure(0, "has a triangle with a vertex that it lacks");
            }
            ByteReader place(places, 4 * index);
            vertex.position = uprighted(offset + scale * glm::vec3{place.number(1), place.number(1), place.number(1)});
            // The back of a vertex on the seam is half of the skin further right.
            ByteReader texel(onSkin, 12 * index);
            const float shift = texel.number(4) != 0 && !isFront ? 0.5F : 0;
            vertex.uv =
                (glm::vec2{texel.number(4), texel.number(4)} + 0.5F) / glm::vec2{width, height} + glm::vec2{shift, 0};
        }
        // Its triangles are clockwise.
        std::swap(triangle[1], triangle[2]);
        const glm::vec3 normal =
            glm::cross(triangle[1].position - triangle[0].position, triangle[2].position - triangle[0].position);
        for (Model::Vertex& vertex : triangle) {
            vertex.normal = std::isnormal(glm::length(normal)) ? glm::normalize(normal) : vertex.normal;
            part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
            part.vertices.push_back(vertex);
        }
    }
    return {.parts = {std::move(part)}};
}

Result<Model> loadMdl(const std::filesystem::path& path)
{
    GameFile file{path};
    std::string palette;
    constexpr int mostFolders = 4;
    std::filesystem::path above = path.parent_path();
    for (int level = 0; level < mostFolders && palette.empty(); ++level, above = above.parent_path()) {
        if (std::error_code ignored; isArchive(above) && std::filesystem::is_regular_file(above, ignored)) {
            file = GameFiles(std::array{above}).find(path.lexically_relative(above).generic_string()).value_or(file);
        } else if (const std::optional<GameFile> found = GameFiles::in(above).find("gfx/palette.lmp")) {
            palette = found->read().value_or("");
        }
    }
    const Result<std::string> bytes = file.read();
    if (!bytes) {
        return std::unexpected(bytes.error());
    }
    return readingFile(path.string(), [&] {
        Model model = decodeMdl(*bytes, palette.size() >= paletteSize ? palette : "");
        model.files = {file.holder};
        return model;
    });
}

} // namespace brushwalk
