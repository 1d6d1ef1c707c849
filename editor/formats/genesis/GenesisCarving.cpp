#include "editor/formats/genesis/GenesisCarving.h"

#include "editor/modelling/Carving.h"
#include "runtime/base/Text.h"
#include "runtime/map/Affine.h"
#include "runtime/map/Solids.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace brushwalk::genesis {
namespace {

/// The original editor takes a corner this near a plane to be on it, and so cuts off nothing thinner.
constexpr double onPlane = 0.1;

/// The least and the greatest height of the corners above the plane.
std::pair<double, double> spanOf(const BrushShape& shape, const Plane& plane)
{
    const auto height = [&](const Vec3& vertex) { return plane.heightOf(vertex); };
    const auto [low, high] = std::ranges::minmax(shape.solid()->vertices(), {}, height);
    return {height(low), height(high)};
}

/// The part behind the face, without the faces that no longer bound it.
BrushShape behind(const BrushShape& shape, const Face& face)
{
    std::vector<Face> faces = shape.faces();
    faces.push_back(face);
    BrushShape part(std::move(faces));
    if (part.solid() == nullptr || part.solid()->sides().size() == part.faces().size()) {
        return part;
    }
    std::vector<Face> used;
    for (const ConvexSolid::Side& side : part.solid()->sides()) {
        used.push_back(part.faces()[side.face]);
    }
    const BrushShape trimmed(std::move(used));
    return trimmed.solid() != nullptr ? trimmed : part;
}

/// The new faces take the cutter's textures. Empty when the cutter takes nothing away.
std::optional<std::vector<BrushShape>> remainsOf(const BrushShape& shape, const BrushShape& cutter)
{
    if (!shape.solid()->bounds().grown(-onPlane).meets(cutter.solid()->bounds())) {
        return std::nullopt;
    }
    // Horizontal cuts come first, to leave a room's floor in one piece. Slanted ones come last, so that they do not run
    // across a wall.
    std::vector<ConvexSolid::Side> sides = cutter.solid()->sides();
    std::ranges::stable_sort(sides, {}, [](const ConvexSolid::Side& side) {
        return side.plane.isAxial() ? (side.plane.normal.y != 0 ? 0 : 1) : 2;
    });
    std::vector<BrushShape> remains;
    BrushShape rest = shape;
    for (const ConvexSolid::Side& side : sides) {
        const auto [low, high] = spanOf(rest, side.plane);
        if (high <= onPlane) {
            continue;
        }
        if (low >= -onPlane) {
            return std::nullopt;
        }
        const Face& inner = cutter.faces()[side.face];
        Face outer = inner;
        outer.points = flipped(inner.points);
        if (const BrushShape outside = behind(rest, outer); outside.solid() != nullptr) {
            remains.push_back(outside);
        }
        rest = behind(rest, inner);
        if (rest.solid() == nullptr) {
            return std::nullopt;
        }
    }
    return remains;
}

void subtract(std::vector<Piece>& pieces, const BrushShape& cutter)
{
    for (auto piece = pieces.begin(); piece != pieces.end();) {
        const std::optional<std::vector<BrushShape>> remains = remainsOf(piece->shape, cutter);
        if (!remains) {
            ++piece;
            continue;
        }
        std::vector<Piece> parts;
        for (const BrushShape& shape : *remains) {
            parts.push_back({shape, piece->contents, piece->group});
        }
        piece = pieces.insert(pieces.erase(piece), parts.begin(), parts.end()) + std::ssize(parts);
    }
}

bool isInsideOfHollow(const StoredBrush& brush)
{
    return brush.isLeaf && brush.has(brushFlag::hollowCut);
}

} // namespace

std::optional<BrushShape> Carver::shapeOf(const StoredBrush& leaf, const Pose& shown, double inset)
{
    std::vector<Face> faces;
    for (StoredFace face : leaf.faces) {
        for (Vec3& point : face.points) {
            point = shown.undo(point);
        }
        if (std::optional<PlanePoints> plane = m_planes.planeOf(face.points)) {
            const Vec3 normal = Plane::through(*plane).value_or(Plane{}).normal;
            for (Vec3& point : *plane) {
                point = tidy(point - normal * ((face.flags & faceFlag::fixedHull) != 0 ? 0 : inset));
            }
            faces.push_back(faceOf(face, *plane));
        }
    }
    if (leaf.has(brushFlag::sheet)) {
        showAsSheet(faces);
    }
    BrushShape shape(std::move(faces));
    if (shape.solid() == nullptr && inset == 0) {
        warnings.push_back({.line = leaf.line,
                            .what = "the brush " + inQuotes(leaf.name) + " " + std::string(describe(shape.fault())) +
                                    "; it is left out"});
    }
    return shape.solid() != nullptr ? std::optional(shape) : std::nullopt;
}

std::vector<Piece> Carver::matterOf(const StoredBrush& brush, const Pose& shown, bool isInCut)
{
    std::vector<Piece> matter;
    if (const std::optional<BrushShape> shape = brush.isLeaf ? shapeOf(brush, shown) : std::nullopt) {
        matter.push_back({*shape, contentsOf(brush), brush.group});
    }
    const bool hasInside = std::ranges::any_of(brush.children, isInsideOfHollow);
    for (const StoredBrush& child : brush.children) {
        if (isInsideOfHollow(child)) {
            if (const std::optional<BrushShape> inside = shapeOf(child, shown)) {
                subtract(matter, *inside);
            }
        } else if (isInCut || !child.has(brushFlag::cut)) {
            std::vector<Piece> own = matterOf(child, shown, isInCut);
            if (child.isLeaf && child.has(brushFlag::hollow) && !hasInside) {
                subtractInside(own, child, shown);
            }
            matter.insert(matter.end(), own.begin(), own.end());
        }
    }
    return matter;
}

void Carver::subtractInside(std::vector<Piece>& matter, const StoredBrush& hollow, const Pose& shown)
{
    if (const std::optional<BrushShape> inside = shapeOf(hollow, shown, hollow.hullSize)) {
        subtract(matter, *inside);
    }
}

void Carver::dropDuplicates()
{
    using Corners = std::set<std::array<double, 3>>;
    for (auto& [id, model] : pieces) {
        std::set<std::pair<Contents, Corners>> seen;
        std::vector<Piece> kept;
        for (const Piece& piece : std::views::reverse(model)) {
            Corners corners;
            for (const Vec3& vertex : piece.shape.solid()->vertices()) {
                const Vec3 rounded = glm::round(vertex / onPlane);
                corners.insert({rounded.x, rounded.y, rounded.z});
            }
            if (seen.emplace(piece.contents, std::move(corners)).second) {
                kept.push_back(piece);
            }
        }
        model.assign(kept.rbegin(), kept.rend());
    }
}

void Carver::add(const StoredBrush& brush, const Pose& shown)
{
    const bool cuts = brush.has(brushFlag::cut);
    std::vector<Piece> matter = matterOf(brush, shown, cuts);
    if (brush.isLeaf && brush.has(brushFlag::hollow)) {
        subtractInside(matter, brush, shown);
    }
    std::vector<Piece>& model = pieces[brush.model];
    for (const Piece& piece : matter) {
        if (!cuts) {
            model.push_back({piece.shape, piece.contents, brush.group});
        } else if (!brush.has(brushFlag::hidden)) {
            subtract(model, piece.shape);
        }
    }
}

} // namespace brushwalk::genesis
