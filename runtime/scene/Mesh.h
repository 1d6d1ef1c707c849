#pragma once

#include "runtime/scene/BrushLook.h"
#include "runtime/scene/Overlay.h"

namespace brushwalk {

/// Triangles or lines, ready to upload.
struct Mesh {
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        Color color;
        /// A face's Pattern, or a line's width in pixels.
        float style;

        bool operator==(const Vertex&) const = default;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    void addPolygon(const Polygon& polygon, const Vec3& normal, Color color, Pattern pattern);
    void addPolygon(const Polygon& polygon, Color color, Pattern pattern);
    void addLine(const Overlay::Line& line);
    void addEdges(const ConvexSolid& solid, Color color);
};

/// From (0, 0) to (1, 1), for shaders that spread it over the view.
Mesh unitSquare();

/// The colour of something that cannot be edited.
Color dulled(Color color);

/// The meshes of the objects in one chunk of space, without images.
struct ChunkMeshes {
    Mesh opaque;
    Mesh seeThrough;
    // Shown only while editing.
    Mesh opaqueAids;
    Mesh seeThroughAids;
    Mesh edges;
    /// What is added while this is set is drawn dull, as something that cannot be edited.
    bool dimmed = false;

    void addBrush(const Map& map, const Brush& brush);
    // The two halves of `addBrush`.
    void addSide(const Map& map, const Brush& brush, const ConvexSolid::Side& side);
    void addEdges(const Map& map, const Brush& brush);
    void addEntity(const Map& map, const Entity& entity);
};

} // namespace brushwalk
