#pragma once

#include "editor/formats/Losses.h"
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
    };

    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
};

/// An entity's properties, less those in which an imported map lists files of its author's machine.
KeyValues withoutFolders(const Entity& entity);

/// The scale at which the map's player is about as tall as a person.
double unitsPerMetre(const Map& map);

/// All that is in play, in metres, under one root. Throws ReadFailure when cancelled.
MeshScene sceneOf(const Map& map, const std::string& name, Losses& losses, const Progress& progress = {});
/// In its own units, with a mesh for each part.
MeshScene sceneOf(const Model& model);

/// Gives out names of letters, digits, `_` and `-` that differ in more than letter case.
class PlainNames {
public:
    std::string unusedLike(std::string_view wanted);

private:
    std::map<std::string, int> m_taken;
};

std::string encodePng(const QImage& image);

} // namespace brushwalk
