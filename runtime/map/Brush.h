#pragma once

#include "runtime/base/KeyValues.h"
#include "runtime/geometry/ConvexSolid.h"
#include "runtime/map/Flags.h"
#include "runtime/map/Id.h"
#include "runtime/map/Terrain.h"

#include <memory>

namespace brushwalk {

/// Texture coordinates of a point p: `dot(p, uAxis) / scale.x + offset.x`, and likewise for v.
struct Alignment {
    Vec3 uAxis{1, 0, 0};
    Vec3 vAxis{0, 0, 1};
    Vec2 offset{0};
    Vec2 scale{1};
    /// Degrees. The axes are already turned by it.
    double rotation = 0;
    /// The coordinates count whole images instead of texels.
    bool inImages = false;

    bool operator==(const Alignment&) const = default;
};

enum class Surface : std::uint8_t { Normal, Sky, Hidden };

inline constexpr std::array<std::string_view, 3> surfaceNames{"normal", "sky", "hidden"};

struct Face {
    PlanePoints points{};
    std::string material;
    Surface surface = Surface::Normal;
    std::optional<Alignment> alignment;
    /// The numbers that followed the alignment in an imported `.map`: contents, flags, value and colour.
    std::vector<double> quakeNumbers;
    KeyValues unknownKeys;

    bool operator==(const Face&) const = default;
};

/// A brush's faces with the solid that they enclose. It cannot be changed, so copies share it.
class BrushShape {
public:
    explicit BrushShape(std::vector<Face> faces = {});
    /// Its faces are in the order -X, +X, -Y, +Y, -Z, +Z.
    static BrushShape box(const Bounds& bounds, const std::string& material = {});

    const std::vector<Face>& faces() const { return m_data->faces; }
    /// Null when the faces enclose no usable solid. Such a brush is kept and saved, but not rendered or collided with.
    const ConvexSolid* solid() const { return m_data->solid ? &*m_data->solid : nullptr; }
    /// Only for a shape without a solid.
    SolidFault fault() const { return m_data->solid.error(); }

    /// The box, when `box` made this shape and it can still be written as one without loss.
    std::optional<Bounds> asBox() const;

    BrushShape withFaces(std::vector<Face> faces) const;
    BrushShape moved(const Vec3& offset) const;
    /// Moves one face along its normal; outwards for a positive distance.
    BrushShape withFacePushed(int face, double distance) const;

    bool operator==(const BrushShape& other) const { return m_data == other.m_data || faces() == other.faces(); }

private:
    struct Data {
        std::vector<Face> faces;
        std::expected<ConvexSolid, SolidFault> solid;
    };

    std::shared_ptr<const Data> m_data;
    bool m_madeAsBox = false;
};

struct Brush : Identity {
    /// The entity that it belongs to.
    Id owner = noId;
    BrushShape shape;
    Contents contents = contents::solid;
    /// Empty for the default, which depends on the owner: see `Map::collideOf`.
    std::optional<Collide> collide;
    KeyValues unknownKeys;

    bool operator==(const Brush&) const = default;
};

/// A sheet with no inside: a Quake 3 curved surface, or a tile of terrain. `PatchSurface` has its triangles.
struct Patch : Identity {
    struct ControlPoint {
        Vec3 position{0};
        Vec2 uv{0};

        bool operator==(const ControlPoint&) const = default;
    };

    Id owner = noId;
    std::string material;
    std::vector<std::vector<ControlPoint>> rows;
    /// The numbers that followed the grid's size in the imported `.map`.
    std::vector<double> quakeNumbers;
    KeyValues unknownKeys;
    /// In place of the rows.
    std::optional<TerrainTile> terrain;

    /// Its material and, for painted terrain, the second.
    std::vector<std::string> materials() const;

    bool operator==(const Patch&) const = default;
};

} // namespace brushwalk
