#include "editor/document/SolidEdits.h"

#include "editor/document/DrawOrderEdits.h"
#include "editor/document/Edits.h"
#include "editor/modelling/Carving.h"
#include "editor/modelling/VertexEdits.h"
#include "runtime/map/ConvexHull.h"
#include "runtime/map/DrawOrder.h"

#include <utility>

namespace brushwalk {
namespace {

/// Adds to the pieces brushes of these shapes in place of the original, whose id the first takes, and selects them.
void replaceBrush(Document& document, const Brush& original, std::span<const BrushShape> shapes, Pieces& pieces)
{
    pieces.objects.brushes[original.id] = nullptr;
    for (const BrushShape& shape : shapes) {
        Brush brush = original;
        if (&shape != shapes.data()) {
            static_cast<Identity&>(brush) = document.newIdentity();
        }
        brush.shape = shape;
        inheritDrawOrder(document, std::span(&original, 1), brush);
        pieces.selection.insert(brush.id);
        pieces.objects.put(std::move(brush));
    }
}

/// A combined brush takes each face from the first shape that has one in its plane, so visible ones must come first.
std::vector<BrushShape> shapesToCombine(std::vector<Brush> brushes)
{
    const auto overlapsAnother = [&](const Brush& brush) {
        return std::ranges::any_of(
            brushes, [&](const Brush& other) { return other.id != brush.id && haveFlushFaces(brush, other); });
    };
    if (std::ranges::any_of(brushes, overlapsAnother)) {
        std::ranges::sort(brushes, std::greater(), drawOrderOf);
    }
    std::vector<BrushShape> shapes;
    std::ranges::transform(brushes, std::back_inserter(shapes), &Brush::shape);
    return shapes;
}

/// A selected group stays selected, instead of the new pieces in it.
void commit(Document& document, const QString& name, Pieces pieces, bool keepsHolders)
{
    const Map& map = document.map();
    removeEmptiedEntities(map, pieces.objects);
    Selection selection;
    for (const Id id : keepsHolders ? document.selection() : Selection()) {
        if (!pieces.objects.brushes.contains(id)) {
            selection.insert(id);
        }
    }
    for (const Id id : pieces.selection) {
        if (!covers(map, selection, pieces.objects.brushes.at(id)->owner)) {
            selection.insert(id);
        }
    }
    document.edit(name, pieces.objects, selection);
}

Result<void> combineSelection(Document& document, const QString& name,
                              Result<BrushShape> (*combine)(std::span<const BrushShape>), const char* subject)
{
    const std::vector<Brush> brushes = selectedSolids(document);
    if (brushes.size() < 2) {
        return refusal("Select two brushes or more");
    }
    const Result<BrushShape> shape = combine(shapesToCombine(brushes));
    if (!shape) {
        return refusal(subject + shape.error().what);
    }
    Brush combined = brushes.front();
    combined.shape = *shape;
    inheritDrawOrder(document, brushes, combined);
    Pieces pieces{.selection = {combined.id}};
    for (const Brush& brush : brushes) {
        pieces.objects.remove(document.map(), brush.id);
    }
    pieces.objects.put(std::move(combined));
    commit(document, name, std::move(pieces), false);
    return {};
}

} // namespace

Identity IdentityPool::next()
{
    if (m_used == m_identities.size()) {
        m_identities.push_back(m_document.newIdentity());
    }
    return m_identities[m_used++];
}

Result<MapChange> reshaped(std::span<const Brush> brushes, const Reshape& reshape)
{
    MapChange change;
    for (const Brush& original : brushes) {
        const std::optional<Result<BrushShape>> shape = reshape(original.shape);
        if (shape && !*shape) {
            return refusalOf(original.id, shape->error());
        }
        if (shape) {
            Brush brush = original;
            brush.shape = **shape;
            change.put(std::move(brush));
        }
    }
    return change;
}

std::vector<Brush> selectedSolids(const Document& document)
{
    std::vector<Brush> brushes;
    for (const Brush* brush : solidsIn(document.map(), document.selection())) {
        brushes.push_back(*brush);
    }
    return brushes;
}

Result<void> clipSelection(Document& document, const PlanePoints& plane, ClipKeep keep)
{
    document.interruptGesture();
    Pieces pieces;
    bool cuts = false;
    for (const Brush& brush : selectedSolids(document)) {
        const std::optional<BrushShape> back = clipped(brush.shape, plane);
        const std::optional<BrushShape> front = clipped(brush.shape, flipped(plane));
        cuts = cuts || (back && front);
        std::vector<BrushShape> kept;
        if (back && keep != ClipKeep::Front) {
            kept.push_back(*back);
        }
        if (front && keep != ClipKeep::Back) {
            kept.push_back(*front);
        }
        replaceBrush(document, brush, kept, pieces);
    }
    if (!cuts) {
        return refusal("The plane does not pass through a selected brush");
    }
    commit(document, Document::tr("Clip"), std::move(pieces), true);
    return {};
}

Result<void> subtractSelection(Document& document)
{
    document.interruptGesture();
    const Map& map = document.map();
    Pieces pieces;
    std::map<Id, std::vector<BrushShape>> remains;
    for (const Brush& cutter : selectedSolids(document)) {
        pieces.objects.remove(map, cutter.id);
        for (const ObjectIndex::Entry& entry : document.index().near(cutter.shape.solid()->bounds())) {
            const Brush* const brush = map.brush(entry.id);
            if (brush == nullptr || brush->isDerived() || !document.isEditable(entry.id) ||
                covers(map, document.selection(), entry.id) || map.roleOf(*brush) == Role::Volume) {
                continue;
            }
            std::vector<BrushShape>& parts = remains.try_emplace(entry.id, std::vector{brush->shape}).first->second;
            for (const BrushShape& part : std::exchange(parts, {})) {
                std::ranges::move(subtracted(part, cutter.shape), std::back_inserter(parts));
            }
        }
    }
    std::erase_if(remains,
                  [&](const auto& entry) { return entry.second == std::vector{map.brush(entry.first)->shape}; });
    if (remains.empty()) {
        return refusal("The selection overlaps no brush that can be carved");
    }
    for (const auto& [id, parts] : remains) {
        replaceBrush(document, *map.brush(id), parts, pieces);
    }
    // With the pieces selected, the next drag would move a wall by accident.
    pieces.selection.clear();
    commit(document, Document::tr("Subtract"), std::move(pieces), false);
    return {};
}

Result<void> hollowSelection(Document& document, double thickness)
{
    document.interruptGesture();
    Pieces pieces;
    for (const Brush& brush : selectedSolids(document)) {
        const Result<std::vector<BrushShape>> walls = hollowed(brush.shape, thickness);
        if (!walls) {
            return refusalOf(brush.id, walls.error());
        }
        replaceBrush(document, brush, *walls, pieces);
    }
    commit(document, Document::tr("Hollow"), std::move(pieces), true);
    return {};
}

Result<void> mergeSelection(Document& document)
{
    document.interruptGesture();
    if (document.focus().faces.empty()) {
        return combineSelection(document, Document::tr("Merge"), merged, "The merged brush ");
    }
    std::vector<Vec3> points;
    std::vector<BrushShape> models;
    for (const FaceRef& face : document.focus().faces) {
        const ConvexSolid& solid = *models.emplace_back(document.map().brush(face.brush)->shape).solid();
        std::ranges::copy(solid.polygonOf(*solid.sideOfFace(face.face)), std::back_inserter(points));
    }
    return addBrush(document, Document::tr("Merge"), hullOf(points, models));
}

Result<void> intersectSelection(Document& document)
{
    document.interruptGesture();
    return combineSelection(document, Document::tr("Intersect"), intersected, "The intersection ");
}

Result<void> snapSelection(Document& document, double step)
{
    document.interruptGesture();
    Result<MapChange> change =
        reshaped(selectedSolids(document), [&](const BrushShape& shape) { return snappedToGrid(shape, step); });
    if (!change) {
        return std::unexpected(change.error());
    }
    const Pieces selected = selectedPieces(document);
    for (const auto& [id, original] : selected.objects.entities) {
        if (original->position) {
            Entity entity = *original;
            entity.position = glm::round(*entity.position / step) * step + 0.0;
            change->put(std::move(entity));
        }
    }
    document.edit(Document::tr("Snap to Grid"), *change);
    return {};
}

Result<void> addBrush(Document& document, const QString& name, const Result<BrushShape>& shape)
{
    if (!shape) {
        return refusal("The brush " + shape.error().what);
    }
    if (Result<void> allowed = document.mayAdd(); !allowed) {
        return allowed;
    }
    const Brush brush{document.newIdentity(), document.container(), *shape};
    MapChange change;
    change.put(brush);
    document.edit(name, change, Selection{brush.id});
    return {};
}

} // namespace brushwalk
