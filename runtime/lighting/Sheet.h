#pragma once

#include "runtime/lighting/Curve.h"
#include "runtime/lighting/Luxel.h"
#include "runtime/lighting/SmoothNormals.h"
#include "runtime/scene/Occluders.h"

namespace brushwalk {

/// Units off a surface and in from its edge, so that a ray does not start in the brush or in the wall beside it.
inline constexpr double sampleLift = 0.5;
/// Without it a ray along the grid's diagonal would slip between two brushes that share only an edge.
inline constexpr Vec3 offTheGrid{0.0031, 0.0017, 0.0053};

/// What `Radiosity` keeps for a sheet. Its nodes stand on every second luxel, and its elements in the cells between.
struct Gathering {
    /// A small piece of surface that gathers light, and gives it off again.
    struct Element {
        glm::vec3 point{0};
        glm::vec3 normal{0};
        glm::vec2 place{0};
        float area = 0;
        std::uint32_t firstLink = 0;
        std::uint16_t linkCount = 0;
        bool isBuried = false;
    };

    std::vector<Element> elements;
    std::vector<std::uint16_t> elementOfCell;
    /// The number of its first element among those of all sheets; 0 until it has any.
    std::uint32_t first = 0;
    /// For each ray, the number of the element that it has met. Empty until they are traced.
    std::vector<std::uint32_t> links;
    /// Sorted: the `first` of each sheet that they have met.
    std::vector<std::uint32_t> seen;
    /// Around all of the rays.
    Bounds sight = Bounds::none();
    /// The rays that pass through it must be traced again.
    Bounds disturbed = Bounds::none();
    /// A bit for each bounce at which its light must be summed again.
    std::uint64_t staleBounces = 0;
    /// For each element, what arrives after all bounces.
    std::vector<Light> gathered;
    bool needsFilter = false;
    /// For each node, the filtered light.
    std::vector<Light> nodes;
};

/// A grid of luxels over one surface. A place in it counts luxels from the middle of the first.
struct Sheet {
    enum class Kind : std::uint8_t {
        /// A convex part of a brush's face.
        Face,
        /// A part of one side of a patch or of a tile of terrain.
        Curve,
        /// The light around a model, by the direction that a surface faces: see `placeOnBall`.
        Ball,
        /// One luxel for a whole model, in classic light.
        Spot,
    };

    /// A face's luxels keep to one lattice with those of all others, so that no seam shows between two in one plane.
    static Sheet onFace(Polygon polygon, const Vec3& normal, double step);
    /// It keeps to the curve's lattice. The outline is convex, and in the curve's places. `face` is 1 for the back.
    static Sheet onCurve(std::shared_ptr<const Curve> whole, int face, std::span<const Vec2> outline,
                         const Bounds& bounds);

    /// For a point on a face or on a curve.
    Vec2 placeOf(const Vec3& point) const;

    // These four work in the polygon's plane.

    /// Whether or not that is in the polygon.
    Vec3 pointAt(const Vec2& place) const;
    Vec2 placeInPlane(const Vec3& point) const;
    /// The point itself if it is in the polygon, or else the nearest one on its rim; either way a little off the rim.
    Vec3 nearestWithin(const Vec3& point) const;
    bool contains(const Vec3& point) const;

    /// Just off the surface, and within it.
    SurfacePoint sampleAt(const Vec2& place) const;
    Vec3 normalAt(const Vec2& place) const;
    /// Where the light of a place is measured. Past the polygon's edge that is the place itself only if no wall is in
    /// between, so a sheet never holds the light of another room. Empty inside a solid.
    std::optional<Vec3> locate(const Vec2& place, const Occluders& occluders) const;

    int luxelCount() const { return size.x * size.y; }
    Vec2 placeOfLuxel(int index) const { return glm::ivec2{index % size.x, index / size.x}; }
    /// 1 along an axis on which the first luxel is an odd one of the lattice.
    glm::ivec2 parity() const { return glm::ivec2(first) & 1; }
    glm::ivec2 nodeCounts() const { return (size + parity()) / 2 + 1; }
    Vec2 placeOfNode(const glm::ivec2& node) const { return node * 2 - parity(); }
    /// Between values on its nodes.
    Light amongNodes(std::span<const Light> nodes, const Vec2& place) const;
    /// Around all the points at which its light is measured.
    Bounds reach() const { return bounds.grown(3 * step); }

    /// The direct and the bounced light, without the ambient.
    Light lightOfLuxel(int index) const;
    /// Makes the luxels from that.
    void encode(const Light& ambient);
    const std::vector<Color>& shownLuxels() const { return posedLuxels.empty() ? luxels : posedLuxels; }

    Bounds bounds;
    Kind kind = Kind::Face;
    /// It has one luxel then.
    bool glows = false;
    Id object = noId;
    glm::ivec2 size{1};
    /// Units from luxel to luxel.
    double step = 0;
    /// The share of the light that it gives off again, and what it adds of its own.
    Light reflectance{0};
    Light emission{0};

    // A face's or a curve's.

    int face = noFace;
    /// A curve is unrolled onto the plane of X and Y, with `step` units to a luxel.
    Polygon polygon;
    Vec3 normal{worldUp};
    /// The first luxel's place in the lattice.
    Vec2 first{0};
    std::shared_ptr<const SmoothNormals> smooth;
    /// What a curve's sheet is a part of.
    std::shared_ptr<const Curve> whole;

    // Any but a face's.

    std::function<SurfacePoint(const Vec2&)> curve;

    // Its light.

    bool needsDirect = true;
    /// Where the corners between the luxels are located, row by row; NaN inside a solid. They are kept only within
    /// reach of a lamp, which may be dragged.
    std::vector<glm::vec3> corners;
    /// For each luxel. Empty where no direct light falls on any.
    std::vector<Light> direct;
    Gathering gathering;
    std::vector<Color> luxels;
    /// In place of those, while its entity is away from where it was built.
    std::vector<Color> posedLuxels;
    /// Rises whenever `shownLuxels` may have changed.
    std::uint32_t revision = 0;
};

void sortNearestLast(std::vector<Sheet*>& sheets, const Vec3& eye);

/// Luxels each way in a ball, which has straight up in its middle and straight down on its rim.
inline constexpr int ballSide = 9;

Vec2 placeOnBall(const Vec3& normal);
Vec3 normalOnBall(const Vec2& place);

/// Between the four values of a grid that are around the place, which is held within it.
Light interpolated(std::span<const Light> values, const glm::ivec2& size, const Vec2& place);

using Measurements = std::vector<std::optional<Light>>;

/// Calls `visit(light)` for a luxel and those around it, where they have a value.
template <typename Visit>
void forEachAround(const Measurements& values, const glm::ivec2& size, int index, const Visit& visit)
{
    const glm::ivec2 place{index % size.x, index / size.x};
    for (int y = std::max(place.y - 1, 0); y <= std::min(place.y + 1, size.y - 1); ++y) {
        for (int x = std::max(place.x - 1, 0); x <= std::min(place.x + 1, size.x - 1); ++x) {
            if (const std::optional<Light>& value = values[y * size.x + x]) {
                visit(*value);
            }
        }
    }
}

/// A value under another brush is filled in from its neighbours: filtering would otherwise spread its darkness.
std::vector<Light> filledIn(const Measurements& values, const glm::ivec2& size);

} // namespace brushwalk
