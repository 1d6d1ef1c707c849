#pragma once

#include "editor/formats/Losses.h"
#include "editor/formats/mesh/PlainNames.h"
#include "runtime/assets/Model.h"
#include "runtime/base/Progress.h"
#include "runtime/map/Lights.h"

namespace brushwalk {

/// Triangles in a tree of nodes, as glTF and OBJ are written from. Each name is unique in its list, and is safe as the
/// name of a file, of a node in any engine, and as a word of an OBJ.
struct MeshScene {
    static constexpr int none = -1;

    struct Image {
        std::string name;
        QImage pixels;
    };
    struct Material {
        enum class Alpha : std::uint8_t { Opaque, CutOut, Blended };

        std::string name;
        /// It multiplies the image.
        Color color{255, 255, 255};
        int image = none;
        Alpha alpha = Alpha::Opaque;
        bool twoSided = false;
        /// JSON; empty for none.
        std::string extras;
    };
    struct Part {
        int material = 0;
        std::vector<Model::Vertex> vertices;
        std::vector<std::uint32_t> indices;
    };
    struct Mesh {
        std::string name;
        std::vector<Part> parts;
    };
    /// For physics, and not drawn.
    struct Shape {
        enum class Type : std::uint8_t { Box, Sphere, Convex, Trimesh };

        Type type = Type::Box;
        Vec3 size{0};
        double radius = 0;
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
    };
    enum class Body : std::uint8_t { None, Static, Kinematic, Trigger };
    struct Node {
        std::string name;
        /// An index into the nodes; a parent comes before its children.
        int parent = none;
        // Within its parent: scaled, turned and then moved.
        Vec3 offset{0};
        double yaw = 0;
        double scale = 1;
        int mesh = none;
        /// At the node's own origin.
        std::optional<PointLight> light;
        /// JSON; empty for none.
        std::string extras;
        /// The entity that it stands for.
        Id entity = noId;
        Body body = Body::None;
        /// An index into the shapes, for a child of a body.
        int shape = none;
    };

    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Shape> shapes;
    std::vector<Node> nodes;
    PlainNames nodeNames{PlainNames::Of::Nodes};
};

/// An entity's properties, less those in which an imported map lists files of its author's machine.
KeyValues withoutFolders(const Entity& entity);

/// The scale at which the map's player is about as tall as a person.
double unitsPerMetre(const Map& map);

/// All that is in play, in metres, under one root, which is the first node. Throws ReadFailure when cancelled.
MeshScene sceneOf(const Map& map, const std::string& name, Losses& losses, const Progress& progress = {});
/// In its own units, with a mesh for each part.
MeshScene sceneOf(const Model& model);

std::string encodePng(const QImage& image);

} // namespace brushwalk
