#include "runtime/lighting/CurveMesh.h"

namespace brushwalk {
namespace {

CurveMesh::Vertex vertexWithin(const Patch& patch, const PatchSurface& surface, const Curve::Triangle& triangle,
                               const Vec3& point)
{
    const Vec3 weights = weightsIn(surface, triangle, point);
    CurveMesh::Vertex mixed{{point, Vec3{0}}};
    double blend = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const PatchSurface::Vertex& vertex = surface.vertices[triangle[corner]];
        mixed.normal += vertex.normal * weights[corner];
        mixed.uv += vertex.uv * weights[corner];
        mixed.across += vertex.across * weights[corner];
        blend += patch.terrain ? patch.terrain->blend[triangle[corner]] * weights[corner] : 0;
    }
    mixed.blend = static_cast<std::uint8_t>(std::clamp(std::round(blend), 0.0, 255.0));
    return mixed;
}

} // namespace

CurveMesh::CurveMesh(const Patch& patch, const PatchSurface& surface, int face, const LitObject* lit, bool isOpaque)
{
    const double side = face == 0 ? 1 : -1;
    const auto add = [&](Vertex vertex, const Sheet* sheet) {
        vertex.normal *= side;
        vertex.sheet = sheet;
        vertices.push_back(vertex);
        return static_cast<std::uint32_t>(vertices.size() - 1);
    };
    // Of each vertex of the surface, its latest copy. Triangles share that if they share a sheet.
    std::vector<std::optional<std::uint32_t>> copies(surface.vertices.size());
    const auto addWhole = [&](Curve::Triangle triangle, const Sheet* sheet) {
        for (std::uint32_t& index : triangle) {
            std::optional<std::uint32_t>& copy = copies[index];
            if (!copy || vertices[*copy].sheet != sheet) {
                copy = add({surface.vertices[index], patch.terrain ? patch.terrain->blend[index] : std::uint8_t{0}},
                           sheet);
            }
            index = *copy;
        }
        triangles.push_back({triangle[0], triangle[1 + face], triangle[2 - face]});
    };
    if (lit == nullptr || lit->sides.at(face).pieces.empty()) {
        for (const Curve::Triangle& triangle : surface.triangles) {
            addWhole(triangle, lit != nullptr ? lit->sheetsOf(face).front().get() : nullptr);
        }
        return;
    }
    for (const LitObject::Piece& piece : lit->sides[face].pieces) {
        const Curve::Triangle& triangle = surface.triangles[piece.triangle];
        const Sheet* const sheet = piece.sheet ? lit->sheets[*piece.sheet].get() : nullptr;
        if (piece.part.empty()) {
            addWhole(triangle, sheet);
        } else if (sheet != nullptr || isOpaque) {
            const auto first = static_cast<std::uint32_t>(vertices.size());
            const bool overlaps = sheet != nullptr && isOpaque;
            for (const Vec3& point :
                 overlaps ? overlapping(piece.part, normalOf(surface, triangle) * side) : piece.part) {
                if (const std::uint32_t last = add(vertexWithin(patch, surface, triangle, point), sheet);
                    last >= first + 2) {
                    triangles.push_back({first, last - 1, last});
                }
            }
        }
    }
}

Polygon overlapping(const Polygon& part, const Vec3& normal)
{
    constexpr double overlap = 0.03;
    const auto outwardsOf = [&](std::size_t edge) {
        const Vec3 way = glm::cross(part[(edge + 1) % part.size()] - part[edge], normal);
        return way / std::max(glm::length(way), 1e-9);
    };
    Polygon grown = part;
    for (std::size_t corner = 0; corner < part.size(); ++corner) {
        const Vec3 before = outwardsOf((corner + part.size() - 1) % part.size());
        const Vec3 after = outwardsOf(corner);
        grown[corner] += (before + after) * (overlap / std::max(1 + glm::dot(before, after), 0.1));
    }
    return grown;
}

} // namespace brushwalk
