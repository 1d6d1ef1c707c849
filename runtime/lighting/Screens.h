#pragma once

#include "runtime/collision/SpatialIndex.h"
#include "runtime/lighting/ChunkAssets.h"

namespace brushwalk {

/// What casts shadows without being one of the `Occluders`: props, and brushes and patches that do not block or have
/// cut-out materials.
class Screens {
public:
    /// Takes the object as it now is in the map, which may have lost it.
    void update(const Map& map, Id id, ChunkAssets& assets);

    /// The share of the light from `to` that gets through to `from`. One object is passed over.
    double transmittance(const Vec3& from, const Vec3& to, Id ignored) const;

private:
    struct Triangle {
        std::array<glm::vec3, 3> corners{};
        /// In whole images.
        std::array<glm::vec2, 3> uvs{};
        /// An index of the shape's masks; -1 for a triangle without holes.
        int mask = -1;
    };
    struct Shape {
        std::vector<Triangle> triangles;
        /// In `QImage::Format_Alpha8`, blurred, since a luxel is wider than the bar of a grate.
        std::vector<QImage> masks;
        BoundsTree tree = BoundsTree();
        /// It has a front and a back, of which only one may dim a ray.
        bool isClosed = false;

        int addMask(const QImage& mask);
        void plant();
        double transmittance(const Vec3& from, const Vec3& to, bool onlyFacingLight) const;
    };
    struct Screen {
        Id id = noId;
        Bounds bounds;
        std::shared_ptr<const Shape> shape;
        Pose stance;
        double scale = 1;
    };

    std::optional<Screen> screenOf(const Map& map, Id id, ChunkAssets& assets);
    /// Null for a material without holes.
    QImage maskOf(const MaterialLibrary& library, const std::string& material);
    Shape shapeOf(const Map& map, const Brush& brush, const MaterialLibrary& library);
    Shape shapeOf(const Map& map, const Patch& patch, const MaterialLibrary& library);
    static Shape shapeOf(const Model& model);

    SpatialIndex<Screen> m_screens;
    /// By the library's key.
    std::map<qint64, QImage> m_masks;
    std::map<std::shared_ptr<const Model>, std::shared_ptr<const Shape>> m_models;
};

} // namespace brushwalk
