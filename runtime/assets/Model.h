#pragma once

#include "runtime/base/Problem.h"
#include "runtime/map/Map.h"
#include "runtime/map/Properties.h"

#include <QImage>

namespace brushwalk {

/// A glTF, GLB or OBJ file at rest, in the file's own units, with every node's transform and every skin applied.
struct Model {
    struct Vertex {
        glm::vec3 position{0};
        glm::vec3 normal{0, 1, 0};
        /// In whole images, with v running down the image.
        glm::vec2 uv{0};
    };
    struct Part {
        std::vector<Vertex> vertices;
        /// Three to a triangle, anticlockwise seen from outside.
        std::vector<std::uint32_t> indices;
        /// It multiplies the image.
        Color color{255, 255, 255};
        /// In `QImage::Format_RGBA8888`; null for none.
        QImage image;
    };

    /// One for each mesh.
    std::vector<Part> parts;
    /// The model's own file and those that it refers to.
    std::vector<std::filesystem::path> files;
    /// Such as a texture that cannot be read.
    std::vector<Problem> warnings;

    Bounds bounds() const;
    /// A bounding sphere for each part.
    std::vector<Sphere> spheres() const;
};

Result<Model> loadModel(const std::filesystem::path& path);

/// Where the file of an actor's `model` is, found as `findFile` finds it or else as it was named. Empty for none.
std::filesystem::path modelPathOf(const Map& map, const Entity& actor);
std::filesystem::path avatarPathOf(const Map& map);

} // namespace brushwalk
